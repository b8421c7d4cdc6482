"""Rows of RDF terms from a materialisation or a SPARQL query."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from r2o2 import extras
from r2o2.results import DataValue

if TYPE_CHECKING:
    from pandas import DataFrame
    from rdflib import Graph
    from rdflib.term import Node

_PREVIEW_ROW_COUNT = 20


class ResultTable:
    """Iteration yields tuples of rdflib terms, with None for an unbound variable.

    The rows are a copy, so they outlast an edit and the ontology.
    """

    def __init__(self, java_table: Any) -> None:
        self.columns: list[str] = json.loads(str(java_table.getColumnNames()))
        self._has_triples = str(java_table.getForm()) in ("construct", "describe")
        self._row_count = int(java_table.getRowCount())
        # Each distinct term is converted once. The id -1 stands for an unbound variable.
        self._term_ids = [
            memoryview(bytes(memoryview(java_table.getColumn(index)))).cast("i")
            for index in range(len(self.columns))
        ]
        self._texts, self._type_indices, self._types = json.loads(str(java_table.getTerms()))

    def to_graph(self, graph: Graph | None = None) -> Graph:
        """Add the triples to `graph`, by default a new one, and return it."""
        if not self._has_triples:
            raise TypeError("the result of SELECT has no triples; use CONSTRUCT")
        extras.require_extra("rdflib", "to_graph")
        from rdflib import Graph

        graph = Graph() if graph is None else graph
        rows: Iterator[Any] = iter(self)
        for triple in rows:
            graph.add(triple)
        return graph

    def to_dataframe(self, *, terms: bool = False) -> DataFrame:
        """Return a pandas dataframe of Booleans, numbers and strings, or else of rdflib `terms`."""
        extras.require_extra("pandas", "to_dataframe")
        import numpy as np
        import pandas as pd

        values = np.fromiter(self._convert_terms(_to_rdflib if terms else _to_python), dtype=object)
        frame = pd.DataFrame(
            {name: values[ids] for name, ids in zip(self.columns, self._term_ids, strict=True)},
            index=pd.RangeIndex(len(self)),
            dtype=object,
        )
        return frame if terms else frame.infer_objects()

    def __len__(self) -> int:
        return self._row_count

    def __iter__(self) -> Iterator[tuple[Node | None, ...]]:
        if not self.columns:
            return iter([()] * len(self))
        get_term = self._convert_terms(_to_rdflib).__getitem__
        return zip(*(map(get_term, ids) for ids in self._term_ids), strict=True)

    def __repr__(self) -> str:
        return f"<ResultTable: rows={len(self):,} columns={self.columns}>"

    def _repr_html_(self) -> str:
        from r2o2.html import tables

        rows = [
            ["" if ids[row] < 0 else self._texts[ids[row]] for ids in self._term_ids]
            for row in range(min(len(self), _PREVIEW_ROW_COUNT))
        ]
        return tables.render_table(self.columns, rows, len(self))

    def _convert_terms(self, convert: Callable[[str, str, str, str], Any]) -> list[Any]:
        """The terms by id, followed by None, which the index -1 selects."""
        entries = zip(self._texts, self._type_indices, strict=True)
        return [*(convert(text, *self._types[index]) for text, index in entries), None]


def _to_python(text: str, kind: str, datatype: str, language: str) -> object:
    if kind == "literal":
        with suppress(ValueError):  # An ill-formed literal stays text.
            return DataValue(text, datatype, language).to_python()
    return f"_:{text}" if kind == "bnode" else text


def _to_rdflib(text: str, kind: str, datatype: str, language: str) -> Node:
    import rdflib

    if kind == "literal":
        return DataValue(text, datatype, language).to_rdflib()
    return rdflib.BNode(text) if kind == "bnode" else rdflib.URIRef(text)
