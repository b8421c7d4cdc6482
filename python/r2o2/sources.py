"""Converts the sources that `r2o2.load` accepts into files."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from r2o2.errors import BadInputError

if TYPE_CHECKING:
    from rdflib import Graph

type Source = str | os.PathLike[str] | Graph


class SourceSummary(NamedTuple):
    """What the files that Java reads do not tell about the sources."""

    names: list[str]
    prefixes: dict[str, str]
    """Those of the graphs. If two bind one prefix, the earlier one counts."""
    blank_nodes: set[object]
    """The anonymous individuals of the graphs, which lose their identifiers in loading."""


@contextmanager
def open_as_files(sources: Sequence[Source]) -> Iterator[tuple[list[Path], SourceSummary]]:
    """Yield a file with the content of each source."""
    paths: list[Path] = []
    summary = SourceSummary([], {}, set())
    graph_names: dict[Path, str] = {}
    has_graphs = not all(isinstance(source, str | os.PathLike) for source in sources)
    with (
        tempfile.TemporaryDirectory(prefix="r2o2-") if has_graphs else nullcontext("") as directory
    ):
        for index, source in enumerate(sources):
            if isinstance(source, str | os.PathLike):
                paths.append(Path(source))
                summary.names.append(paths[-1].name)
            # Java refuses an empty file, but data may start as an empty graph.
            elif index == 0 or not hasattr(source, "namespaces") or len(source) > 0:
                paths.append(Path(directory, f"graph{index}.nt"))
                graph_names[paths[-1]] = f"data graph {index}" if index else "the graph"
                summary.names.append("a graph")
                _copy_graph(source, paths[-1], summary)
        try:
            yield paths, summary
        except BadInputError as error:
            message = str(error)
            for path, name in graph_names.items():
                message = message.replace(str(path), name)
            raise BadInputError(message) from None


def list_graphs(source: Graph) -> list[Graph]:
    """The graphs of a dataset, or else the graph itself."""
    return list(source.graphs()) if hasattr(source, "graphs") else [source]


def _copy_graph(source: Graph, path: Path, summary: SourceSummary) -> None:
    if not hasattr(source, "namespaces"):
        raise TypeError(f"expected a path or an rdflib graph, not {type(source).__name__}")
    with path.open("wb") as file:
        # N-Triples preserves lexical forms, and concatenation merges the graphs of a dataset.
        for graph in list_graphs(source):
            try:
                graph.serialize(file, format="nt", encoding="utf-8")
            except Exception as error:  # rdflib raises the base class for a malformed IRI.
                raise BadInputError(f"cannot copy the graph: {error}") from error
            summary.blank_nodes.update(_find_anonymous_individuals(graph))
    for prefix, namespace in source.namespaces():
        summary.prefixes.setdefault(prefix, str(namespace))


def _find_anonymous_individuals(graph: Graph) -> Iterator[object]:
    """The blank nodes that are not lists or parts of OWL's syntax."""
    from rdflib import OWL, RDF, BNode

    for node in graph.all_nodes():
        if isinstance(node, BNode):
            predicates = set(graph.predicates(node)) - {OWL.sameAs, OWL.differentFrom}
            if not any(each == RDF.first or str(each).startswith(str(OWL)) for each in predicates):
                yield node
