package org.r2o2.core.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.model.Element;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;

/** The unnamed elements that outlive queries, with the indexes that queries and edits need. */
public final class ModelGraph {
  private final List<SatisfiabilityNode> nodes = new ArrayList<>();

  /** By context id, the head of a linked list. */
  private SatisfiabilityNode[] nodesByCore = {};

  /** By atom, the nodes that have it outside their core. */
  private final Map<Integer, List<SatisfiabilityNode>> nodesByAtom = new HashMap<>();

  private final Map<EdgeLabel, List<ExistentialEdge>> edgesToIndividuals = new LinkedHashMap<>();
  private int indexedCount;
  private int discardedCount;

  public int size() {
    return nodes.size();
  }

  public int getDiscardedCount() {
    return discardedCount;
  }

  public SatisfiabilityNode getNode(int id) {
    return nodes.get(id);
  }

  /** The edges from unnamed elements to individuals, by label. Some may be obsolete. */
  public Map<EdgeLabel, List<ExistentialEdge>> getEdgesToIndividuals() {
    return edgesToIndividuals;
  }

  public void forEachWithCore(Context core, Consumer<SatisfiabilityNode> action) {
    SatisfiabilityNode previous = null;
    for (SatisfiabilityNode node = core.id < nodesByCore.length ? nodesByCore[core.id] : null;
        node != null;
        node = node.nextWithSameCore) {
      if (!node.isDiscarded) {
        action.accept(node);
        previous = node;
      } else if (previous != null) {
        previous.nextWithSameCore = node.nextWithSameCore;
      } else {
        nodesByCore[core.id] = node.nextWithSameCore;
      }
    }
  }

  /** Reports the nodes to which the search has added the atom. */
  public void forEachWithSearchedAtom(int atom, Consumer<SatisfiabilityNode> action) {
    for (; indexedCount < nodes.size(); indexedCount++) {
      indexLabel(nodes.get(indexedCount));
    }
    for (SatisfiabilityNode node : nodesByAtom.getOrDefault(atom, List.of())) {
      if (!node.isDiscarded) {
        action.accept(node);
      }
    }
  }

  /** Discards the nodes and all that lead to them, and returns all of those. */
  public List<SatisfiabilityNode> discardWithPredecessors(List<SatisfiabilityNode> roots) {
    List<SatisfiabilityNode> discarded = new ArrayList<>();
    Consumer<SatisfiabilityNode> discard =
        node -> {
          if (!node.isDiscarded) {
            node.isDiscarded = true;
            discarded.add(node);
          }
        };
    roots.forEach(discard);
    for (int i = 0; i < discarded.size(); i++) {
      for (ExistentialEdge edge : discarded.get(i).getIncomingEdges()) {
        if (edge.source instanceof SatisfiabilityNode) {
          discard.accept((SatisfiabilityNode) edge.source);
        }
      }
    }
    discarded.forEach(ModelGraph::detachEdges);
    discardedCount += discarded.size();
    return discarded;
  }

  static void detachEdges(Element element) {
    element.edges.forEach(edge -> ((ExistentialEdge) edge).source = null);
  }

  void addNode(SatisfiabilityNode node) {
    node.id = nodes.size();
    nodes.add(node);
    if (node.core.id >= nodesByCore.length) {
      nodesByCore = Arrays.copyOf(nodesByCore, 2 * node.core.id + 16);
    }
    node.nextWithSameCore = nodesByCore[node.core.id];
    nodesByCore[node.core.id] = node;
  }

  void addEdgeToIndividual(ExistentialEdge edge) {
    edgesToIndividuals.computeIfAbsent(edge.label, unused -> new ArrayList<>()).add(edge);
  }

  private void indexLabel(SatisfiabilityNode node) {
    for (ConceptSet layer = node.label; layer != null && layer != node.core; layer = layer.base) {
      for (int i = 0; i < layer.atoms.size(); i++) {
        if (!ClauseIndex.isSearchAtom(layer.atoms.get(i))) {
          nodesByAtom.computeIfAbsent(layer.atoms.get(i), unused -> new ArrayList<>()).add(node);
        }
      }
    }
  }
}
