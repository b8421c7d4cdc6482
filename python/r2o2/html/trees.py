"""Draws hierarchies and proofs as nested lists that fold without a script."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from html import escape
from pathlib import PurePath

from r2o2.html import wrap_output
from r2o2.proofs import Proof, format_notes
from r2o2.results import Entity

_MAX_NODE_COUNT = 2000
_MAX_DEPTH = 100  # Browsers flatten elements that are nested more than 512 deep.
_OPEN_NODE_COUNT = 30
_LEAF = '<div style="padding-left:1.1em">{}</div>'
_BRANCH_START = '<details{}><summary>{}</summary><div style="padding-left:1.2em">'
_BRANCH_END = "</div></details>"


def render_hierarchy(parents: Mapping[Entity, Set[Entity]]) -> str:
    """Draw the top levels, up to 2,000 entries. An entity is expanded at its first occurrence."""
    children: defaultdict[Entity | None, list[Entity]] = defaultdict(list)
    entities = {*parents, *(parent for each in parents.values() for parent in each)}
    for entity in sorted(entities, key=lambda entity: (entity.label.casefold(), entity.iri)):
        for parent in parents.get(entity) or [None]:
            children[parent].append(entity)
    # Breadth first, so that the limit omits the lowest levels.
    first_parents: dict[Entity, Entity | None] = {}
    shown_counts: dict[Entity | None, int] = {}
    open_entities: set[Entity | None] = set()
    queue: list[tuple[Entity | None, int]] = [(None, 0)]
    node_count = 0
    for parent, depth in queue:
        shown = children[parent][: _MAX_NODE_COUNT - node_count] if depth < _MAX_DEPTH else []
        shown_counts[parent] = len(shown)
        node_count += len(shown)
        if node_count <= _OPEN_NODE_COUNT or depth <= 1:
            open_entities.add(parent)
        for child in shown:
            if child not in first_parents:
                first_parents[child] = parent
                queue.append((child, depth + 1))

    def render_children(parent: Entity | None) -> Iterator[str]:
        for child in children[parent][: shown_counts[parent]]:
            label = f'<span title="{escape(child.iri)}">{escape(child.label)}</span>'
            if not children[child]:
                yield _LEAF.format(label)
            elif first_parents[child] != parent:
                yield _LEAF.format(f"{label} <small>(expanded elsewhere)</small>")
            else:
                yield _BRANCH_START.format(" open" if child in open_entities else "", label)
                yield from render_children(child)
                yield _BRANCH_END
        if omitted_count := len(children[parent]) - shown_counts[parent]:
            yield _LEAF.format(f"<small>{omitted_count:,} not shown</small>")

    return wrap_output("".join(render_children(None)))


def render_proof(proof: Proof) -> str:
    """Draw each step above its premises. A step that recurs is expanded once."""
    parts: list[str] = []
    expanded: set[str] = set()
    stack: list[tuple[Proof, int] | str] = [(proof, 0)]
    while stack:
        if isinstance(entry := stack.pop(), str):
            parts.append(entry)
            continue
        step, depth = entry
        is_repeated = bool(step.premises) and step.conclusion in expanded
        remarks = ["proved above"] if is_repeated else []
        # A page may be published, so it names files without their directories.
        remarks += [f"stated in {PurePath(source).name}" for source in step.sources]
        text = escape(step.conclusion)
        text = f"<b>{text}</b>" if step.sources else text
        text += "".join(f" <small>({escape(remark)})</small>" for remark in remarks)
        if is_repeated or not step.premises:
            parts.append(_LEAF.format(text))
            continue
        expanded.add(step.conclusion)
        if depth < _MAX_DEPTH:
            parts.append(_BRANCH_START.format(" open", text))
            stack.append(_BRANCH_END)
        else:
            parts.append(_LEAF.format(f"{text} <small>(from the following)</small>"))
        stack.extend((premise, depth + 1) for premise in reversed(step.premises))
    parts += [f"<p>{escape(note)}</p>" for note in format_notes(proof.notes)]
    return wrap_output("".join(parts))
