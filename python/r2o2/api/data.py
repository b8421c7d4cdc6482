"""Materialisation, SPARQL and saving."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any, Literal

from r2o2 import jvm, outputs, reasoning
from r2o2.api.base import OntologyBase
from r2o2.assertion_kinds import JAVA_KINDS
from r2o2.errors import BadInputError
from r2o2.result_table import ResultTable

type AssertionKind = Literal["types", "direct-types", "object-values", "data-values", "same-as"]

_DEFAULT_KINDS: tuple[AssertionKind, ...] = ("types", "object-values", "data-values", "same-as")


class DataMethods(OntologyBase):
    def materialize(
        self, *, new: bool = False, include: Collection[AssertionKind] = _DEFAULT_KINDS
    ) -> ResultTable:
        """The entailed assertions about named individuals; with `new`, only the unstated ones."""
        kinds = _to_java_kinds(include)
        return self._run_task(
            lambda: ResultTable(self._client.data_queries.materialize(kinds, bool(new)))
        )

    def save_inferences(
        self,
        output: str | os.PathLike[str],
        *,
        new: bool = False,
        include: Collection[AssertionKind] = _DEFAULT_KINDS,
    ) -> None:
        """Stream the triples of `materialize` to a file, in the format that its extension names."""
        kinds, path = _to_java_kinds(include), Path(output)
        self._run_task(
            lambda: self._client.data_queries.writeAssertions(
                self._check_output(path), None, kinds, bool(new)
            )
        )

    def save(self, output: str | os.PathLike[str]) -> None:
        """Write the stated axioms, with the edits, the imports and the data, to one new file."""
        path = Path(output)
        self._run_task(lambda: self._client.data_queries.saveOntology(self._check_output(path)))

    def query(self, sparql: str) -> ResultTable | bool:
        """Evaluate a SPARQL query on the entailed triples. ASK gives a `bool`."""
        if not isinstance(sparql, str):
            raise TypeError(f"expected the query as a string, not {type(sparql).__name__}")

        def evaluate_query() -> ResultTable | bool:
            java_table = self._client.sparql_queries.evaluateQuery(str(sparql))
            table = ResultTable(java_table)
            return table._texts == ["true"] if java_table.getForm() == "ask" else table

        return self._run_task(evaluate_query)

    def _check_output(self, path: Path) -> Any:
        outputs.require_not_input(path, reasoning.get_documents(self._workspace))
        return jvm.to_java_path(path)


def _to_java_kinds(kinds: Collection[str]) -> list[str]:
    names = [kinds] if isinstance(kinds, str) else kinds
    if not names or not JAVA_KINDS.keys() >= set(names):
        raise BadInputError(f"include takes some of {', '.join(JAVA_KINDS)}, not {kinds!r}")
    return [JAVA_KINDS[name] for name in names]
