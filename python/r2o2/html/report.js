// Text from the ontology reaches the page only through D3's text() and attr().
(() => {
  "use strict";
  const STATUSES = ["stated", "inferred", "missed"];
  const PAGE_SIZE = 200;
  const MAX_DRAWN_NEIGHBOURS = 12;
  const BOX = { width: 168, height: 22, columnWidth: 216, rowHeight: 38 };

  const data = JSON.parse(document.getElementById("data").textContent);
  const nodes = data.nodes.map((members) => ({
    members,
    label: members.map(([, label]) => label).join(" ≡ "),
    searchText: members.flat().join("\n").toLowerCase(),
    parents: [],
    children: [],
    restrictions: [],
  }));
  for (const [child, parent, code] of data.edges) {
    nodes[child].parents.push({ node: nodes[parent], status: STATUSES[code] });
    nodes[parent].children.push({ node: nodes[child], status: STATUSES[code] });
  }
  for (const [subject, property, filler] of data.restrictions) {
    const caption = `${data.properties[property][1]} some`;
    nodes[subject].restrictions.push({ node: nodes[filler], status: "restriction", caption });
  }
  const getLink = (node) => `#${encodeURIComponent(node.members[0][0].toWellFormed())}`;
  const nodesByLink = new Map(nodes.map((node) => [getLink(node), node]));
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const sortEdges = (edges) => edges.toSorted((a, b) => compare(a.node.label, b.node.label));

  function appendLink(parent, node) {
    return parent.append("a").attr("href", getLink(node)).text(node.label);
  }

  /** Appends a page of items, or more to reach `minCount`, and a button for the next page. */
  function appendPages(parent, items, appendItem, minCount = 0) {
    const count = Math.max(PAGE_SIZE, minCount);
    items.slice(0, count).forEach((item) => appendItem(parent.append("div"), item));
    if (items.length > count) {
      const button = parent.append("button").text(`${(items.length - count).toLocaleString("en")} more…`);
      button.on("click", () => {
        button.remove();
        appendPages(parent, items.slice(count), appendItem);
      });
    }
  }

  /** Subtrees are built when they open. `path` leads from this node down to the selected one. */
  function appendTreeNode(row, { node, status }, path) {
    const toggle = row.append("button").attr("class", "toggle");
    appendLink(row, node).classed("selected", path.length === 1);
    if (status !== "stated") {
      row.append("span").attr("class", `badge ${status}`).text(status === "missed" ? "missed by ELK" : status);
    }
    if (node.children.length === 0) return toggle.attr("disabled", true).attr("aria-hidden", true);
    const list = row.append("div").attr("class", "children");
    const setOpen = (isOpen) => {
      toggle.text(isOpen ? "▾" : "▸").attr("aria-expanded", isOpen).attr("aria-label", "Subclasses");
      toggle.on("click", () => setOpen(!isOpen));
      list.selectChildren().remove();
      const edges = isOpen ? sortEdges(node.children) : [];
      const appendChild = (item, edge) => appendTreeNode(item, edge, edge.node === path[1] ? path.slice(1) : []);
      appendPages(list, edges, appendChild, edges.findIndex((edge) => edge.node === path[1]) + 1);
    };
    setOpen(path.length > 0);
  }

  function showInTree(node) {
    const path = [node];
    while (path[0].parents.length > 0) path.unshift(path[0].parents[0].node);
    const tree = d3.select("#tree");
    tree.selectChildren().remove();
    appendTreeNode(tree.append("div"), { node: nodes[0], status: "stated" }, path);
    tree.select(".selected").node().scrollIntoView({ block: "center" });
  }

  /** Lays out two levels of neighbours, to the left or the right of `node`. */
  function layOutSide(node, direction) {
    const getNeighbours = (edge) => {
      if (!edge.node || edge.depth === 2 || edge.status === "restriction") return [];
      const edges = sortEdges(direction < 0 ? edge.node.parents : edge.node.children);
      if (direction < 0 && edge.depth === 0) edges.push(...edge.node.restrictions);
      const limit = edge.depth === 0 ? MAX_DRAWN_NEIGHBOURS : 3;
      if (edges.length > limit) {
        // The inferred edges are the ones to look at, so they are omitted last.
        edges.sort((a, b) => STATUSES.indexOf(b.status) - STATUSES.indexOf(a.status));
        const omitted = edges.splice(limit - 1);
        edges.push({ text: `${omitted.length.toLocaleString("en")} more`, status: "omitted" });
      }
      return edges.map((each) => ({ ...each, depth: edge.depth + 1 }));
    };
    const getSeparation = (a, b) => (a.data.caption || b.data.caption ? 1.05 : 0.72);
    const layout = d3.tree().nodeSize([BOX.rowHeight, direction * BOX.columnWidth]).separation(getSeparation);
    return layout(d3.hierarchy({ node, depth: 0 }, getNeighbours)).descendants();
  }

  function drawNeighbourhood(node) {
    const boxes = [...layOutSide(node, -1), ...layOutSide(node, 1).slice(1)];
    const [top, bottom] = d3.extent(boxes, (box) => box.x);
    const [left, right] = d3.extent(boxes, (box) => box.y);
    const width = right - left + BOX.width + 4;
    const picture = d3.select("#picture");
    picture.selectChildren().remove();
    const svg = picture.append("svg").attr("viewBox", [left - BOX.width / 2 - 2, top - 30, width, bottom - top + 50]);
    svg.style("max-width", `${1.15 * width}px`).style("min-width", `${0.75 * width}px`);
    const getOffset = (box) => (Math.sign(box.y) * BOX.width) / 2;
    const link = d3.linkHorizontal()
      .source((box) => [box.parent.y + getOffset(box), box.parent.x])
      .target((box) => [box.y - getOffset(box), box.x]);
    svg.selectAll("path").data(boxes.filter((box) => box.parent && box.data.node)).join("path")
      .attr("class", (box) => box.data.status).attr("d", link);
    for (const { x, y, depth, data: edge } of boxes) {
      const group = svg.append("a").attr("transform", `translate(${y},${x})`).classed("selected", depth === 0);
      if (edge.node) {
        group.attr("href", getLink(edge.node)).append("title").text(`${edge.caption ?? ""} ${edge.node.label}`);
        group.append("rect").attr("x", -BOX.width / 2).attr("y", -BOX.height / 2)
          .attr("width", BOX.width).attr("height", BOX.height).attr("rx", 4);
        fitText(group.append("text"), edge.node.label);
      }
      if (edge.caption || edge.text) {
        fitText(group.append("text").attr("class", "caption").attr("y", edge.text ? 0 : -18), edge.caption ?? edge.text);
      }
    }
  }

  function fitText(element, text) {
    const characters = [...text].slice(0, 60);
    element.text(characters.join(""));
    while (characters.length > 1 && element.node().getComputedTextLength() > BOX.width - 8) {
      characters.pop();
      element.text(`${characters.join("")}…`);
    }
  }

  function selectNode(node, isVisibleInTree = false) {
    showPanel("hierarchy");
    const selection = d3.select("#selection");
    selection.selectChildren().remove();
    selection.append("h2").text(node.label);
    selection.selectAll("div").data(node.members).join("div").attr("class", "iri").text(([iri]) => iri);
    drawNeighbourhood(node);
    if (!isVisibleInTree) showInTree(node);
  }

  function showMatches(text) {
    const query = text.trim().toLowerCase();
    d3.select("#tree").attr("hidden", query ? true : null);
    const list = d3.select("#matches").attr("hidden", query ? null : true);
    list.selectChildren().remove();
    if (!query) return d3.select("#tree .selected").node()?.scrollIntoView({ block: "center" });
    const matches = nodes.filter((node) => node.searchText.includes(query));
    list.append("small").text(`Satisfiable classes that match: ${matches.length.toLocaleString("en")}`);
    const isInLabel = (node) => node.label.toLowerCase().includes(query);
    appendPages(list, d3.sort(matches, (node) => !isInLabel(node), (node) => node.label.length), appendLink);
  }

  function listMissedInferences() {
    const panel = d3.select("#missed");
    panel.append("p").text(data.elk_summary);
    const appendSection = (title, items, appendItem) => {
      if (items.length === 0) return;
      panel.append("h2").text(`${title}: ${items.length.toLocaleString("en")}`);
      appendPages(panel.append("div"), items, appendItem);
    };
    appendSection("Unsatisfiable classes", d3.sort(data.missed_unsatisfiable, ([, label]) => label), (row, [iri, label]) => {
      row.text(`${label} `).append("span").attr("class", "iri").text(iri);
    });
    appendSection("Equivalences", data.missed_equivalences.map((index) => nodes[index]), appendLink);
    const edges = nodes.flatMap((node) =>
      node.parents.filter((edge) => edge.status === "missed").map((edge) => ({ node, parent: edge.node })));
    appendSection("Direct subclass edges", sortEdges(edges), (row, { node, parent }) => {
      appendLink(row, node);
      row.append("small").text(" SubClassOf ");
      appendLink(row, parent);
    });
  }

  function showPanel(id) {
    for (const panel of document.querySelectorAll("main")) panel.hidden = panel.id !== id;
    for (const button of document.querySelectorAll("nav button")) button.ariaPressed = button.dataset.panel === id;
  }

  const selectLinkedNode = () => selectNode(nodesByLink.get(location.hash) ?? nodes[0]);
  d3.selectAll("nav button").on("click", (event) => showPanel(event.target.dataset.panel));
  listMissedInferences();
  if (nodes.length === 0) {
    d3.select("[data-panel=hierarchy]").remove();
    return showPanel("causes");
  }
  d3.select("#search").on("input", (event) => showMatches(event.target.value));
  d3.select(window).on("popstate", selectLinkedNode);
  // A click in the tree keeps the branches that are open.
  d3.select("#tree").on("click", (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    history.pushState(null, "", link.hash);
    d3.selectAll("#tree .selected").classed("selected", false);
    link.classList.add("selected");
    selectNode(nodesByLink.get(link.hash), true);
  });
  selectLinkedNode();
})();
