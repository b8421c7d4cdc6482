"""Proofs and repairs as plain data, their text form, and their parsers for Java's JSON replies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any


@dataclass(frozen=True)
class Proof:
    """A tree of inference steps, in Manchester syntax."""

    conclusion: str
    premises: tuple[Proof, ...]
    """They entail the conclusion, and all are needed. Empty for an axiom or a tautology."""
    sources: tuple[str, ...]
    """The paths or IRIs of the documents that assert the conclusion; empty if it is inferred."""
    notes: tuple[str, ...]
    """At the root, why literals and data ranges in the proof exclude each other."""

    def format_lines(self) -> list[str]:
        """The tree, with each conclusion above its premises, and then the notes."""
        names = _abbreviate_sources(self._list_sources())
        return [*self._format_tree("", "", names), *format_notes(self.notes)]

    def __str__(self) -> str:
        return "\n".join(self.format_lines())

    def _repr_html_(self) -> str:
        from r2o2.html import trees

        return trees.render_proof(self)

    def _list_sources(self) -> Iterator[str]:
        yield from self.sources
        for premise in self.premises:
            yield from premise._list_sources()

    def _format_tree(self, branch: str, indent: str, names: Mapping[str, str]) -> Iterator[str]:
        yield branch + _format_axiom(self.conclusion, self.sources, names)
        for number, premise in enumerate(self.premises, 1):
            child_branch, child_indent = (
                ("`- ", "   ") if number == len(self.premises) else ("|- ", "|  ")
            )
            yield from premise._format_tree(indent + child_branch, indent + child_indent, names)


@dataclass(frozen=True)
class Repair:
    """An axiom whose removal makes unsatisfiable classes satisfiable."""

    axiom: str
    sources: tuple[str, ...]
    """The paths or IRIs of the documents that assert it."""
    repaired_count: int

    def __str__(self) -> str:
        return _format_axiom(self.axiom, self.sources, _abbreviate_sources(self.sources))


def parse_proofs(reply: Iterable[Mapping[str, Any]]) -> list[Proof]:
    return [
        Proof(
            node["conclusion"],
            tuple(parse_proofs(node["premises"])),
            tuple(node["sources"]),
            tuple(node["notes"]),
        )
        for node in reply
    ]


def parse_repairs(reply: Iterable[Mapping[str, Any]]) -> list[Repair]:
    return [
        Repair(entry["axiom"], tuple(entry["sources"]), entry["repaired_count"]) for entry in reply
    ]


def format_notes(notes: Iterable[str]) -> list[str]:
    return [f"Note: {note}" for note in notes]


def _format_axiom(axiom: str, sources: tuple[str, ...], names: Mapping[str, str]) -> str:
    return f"{axiom}  [{', '.join(names[source] for source in sources)}]" if sources else axiom


def _abbreviate_sources(sources: Iterable[str]) -> dict[str, str]:
    """Maps each source to its file name, unless another source has the same one."""
    names = {source: PurePath(source).name for source in sources}
    counts = Counter(names.values())
    return {source: name if counts[name] == 1 else source for source, name in names.items()}
