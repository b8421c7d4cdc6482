"""The state of an `Ontology`, and the ways in which its methods call Java."""

import json
import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from r2o2 import jvm, results
from r2o2.api.arguments import check_timeout
from r2o2.results import Entity
from r2o2.sources import SourceSummary
from r2o2.workspace_client import WorkspaceClient

if TYPE_CHECKING:
    from r2o2.embedding.suggesting import Suggester

_PACKAGE_PREFIX = str(Path(__file__).parents[1]) + os.sep


class OntologyBase:
    def __init__(
        self, workspace: Any, timeout: float | None, lenient: bool, sources: SourceSummary
    ) -> None:
        self.timeout = timeout
        """The timeout of each call, in seconds."""
        self._open_client: WorkspaceClient | None = WorkspaceClient(workspace)
        # Bulk results by relation and directness, which answer single queries without Java.
        # An edit replaces the dict, so that a concurrent query cannot store a stale result in it.
        self._relations: dict[tuple[str, bool], dict[Entity, set[Entity]]] = {}
        self._sources = sources
        self._omissions: list[str] = []
        # After loading, only lenient reasoning adds omissions.
        self._lenient = lenient
        # At most one entry, keyed by the ontology's state and the source of the embedding.
        self._suggesters: dict[object, Suggester] = {}

    def get_omissions(self) -> list[str]:
        """The statements and imports omitted so far, which may make any answer incomplete."""
        return list(self._omissions)

    def find_ill_formed_literals(self) -> list[str]:
        """The literals that their datatypes reject, each with its axiom."""
        return list(self._query_json(self._client.ontology_queries.findIllFormedLiterals))

    def close(self) -> None:
        """Free the ontology's memory now rather than when this object is collected."""
        client, self._open_client = self._open_client, None
        self._relations, self._suggesters = {}, {}
        if client is not None:
            client.workspace.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _workspace(self) -> Any:
        return self._client.workspace

    @property
    def _client(self) -> WorkspaceClient:
        if self._open_client is None:
            raise ValueError("the ontology is closed")
        return self._open_client

    def _run_query[T](self, query: Callable[..., T], *arguments: object) -> T:
        check_timeout(self.timeout)
        result = query(*arguments, self.timeout)
        if self._lenient:
            self._update_omissions()
        return result

    def _query_json(self, query: Callable[..., Any], *arguments: object) -> Any:
        """Call the bridge method `query`, and parse its JSON reply."""
        return json.loads(self._run_task(lambda: str(query(*arguments))))

    def _run_task[T](self, task: Callable[[], T]) -> T:
        result: T = self._run_query(self._client.run_task, task)
        return result

    def _update_omissions(self) -> None:
        """Fetch the omissions, and issue a warning if there are new ones."""
        known_count = len(self._omissions)
        with jvm.translate_java_errors():
            queries = self._client.ontology_queries
            if queries.getOmissionCount() == known_count:
                return
            self._omissions = json.loads(str(queries.getOmissions()))
        added = self._omissions[known_count:]
        message = f"answers may be incomplete: {results.combine_doubts(None, added)}"
        warn_with_example(message, added[0])


def warn_with_example(message: str, example: str) -> None:
    warnings.warn(f"{message}, such as {example}", skip_file_prefixes=(_PACKAGE_PREFIX,))
