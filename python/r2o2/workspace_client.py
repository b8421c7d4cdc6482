"""Thread-safe, cancellable access to a Java `Workspace`."""

import itertools
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import Any

from r2o2 import jvm
from r2o2.calls import CancellableCall
from r2o2.results import DataValue, Entity

# Python cannot handle a signal during this wait. A longer request continues on a thread.
_INLINE_WAIT_S = 0.02


class WorkspaceClient:
    """Single queries and edits take one call into Java; other tasks get a Python thread."""

    def __init__(self, workspace: Any) -> None:
        self.workspace = workspace
        self.ontology_queries = workspace.getOntologyQueries()
        self.taxonomy_queries = workspace.getTaxonomyQueries()
        self.explanation_queries = workspace.getExplanationQueries()
        self._executor = workspace.getRequestExecutor()
        self.request_handler = workspace.createRequestHandler()
        self._submit_query = self.request_handler.submitQuery
        self._submit_triple_edit = self.request_handler.submitTripleEdit
        self._request_ids = itertools.count()
        self._entities_by_id: list[Entity] = []

    @cached_property
    def data_queries(self) -> Any:
        return jvm.load_java_class("org.r2o2.bridge.DataQueries")(self.workspace)

    @cached_property
    def sparql_queries(self) -> Any:
        """Created on first use, because it loads the SPARQL engine."""
        return jvm.load_java_class("org.r2o2.bridge.SparqlQueries")(self.workspace)

    def run_task[T](
        self,
        task: Callable[[], T],
        timeout_s: float | None,
        interrupt: Callable[[], object] | None = None,
    ) -> T:
        """Run `task` with exclusive access to the workspace."""
        jvm.check_not_forked()
        interrupt = interrupt or self.workspace.interrupt
        return CancellableCall(task, interrupt, self._hold_lock(), self._describe_activity).run(
            timeout_s
        )

    def query_boolean(self, query_name: str, text: str, timeout_s: float | None) -> bool:
        return bool(self._run_request(self._submit_query, timeout_s, query_name, text, False))

    def query_entities(
        self, query_name: str, text: str, direct: bool, timeout_s: float | None
    ) -> set[Entity]:
        id_array = self._run_request(self._submit_query, timeout_s, query_name, text, direct)
        return self._resolve_entities(id_array)

    def query_object_values(
        self, individual: str, property_name: str, timeout_s: float | None
    ) -> set[Entity]:
        submit = self.request_handler.submitValueQuery
        id_array = self._run_request(submit, timeout_s, individual, property_name, False)
        return self._resolve_entities(id_array)

    def query_data_values(
        self, individual: str, property_name: str, timeout_s: float | None
    ) -> set[DataValue]:
        submit = self.request_handler.submitValueQuery
        reply = self._run_request(submit, timeout_s, individual, property_name, True)
        return set(map(DataValue._make, json.loads(str(reply))))

    def edit_axioms(self, add: bool, axiom_texts: list[str], timeout_s: float | None) -> None:
        self._run_request(self.request_handler.submitEdit, timeout_s, add, axiom_texts)

    def edit_triples(self, add: bool, text: str, timeout_s: float | None) -> None:
        self._run_request(self._submit_triple_edit, timeout_s, self.workspace, add, text)

    def describe_size(self, timeout_s: float) -> str:
        return str(self._run_request(self.request_handler.submitSizeQuery, timeout_s))

    def _describe_activity(self) -> str:
        with suppress(Exception):  # The task itself reports an exhausted heap.
            if activity := self.workspace.activity():
                return f"reasoning: {activity}"
        return "working"

    def _resolve_entities(self, id_array: Any) -> set[Entity]:
        ids = memoryview(bytes(memoryview(id_array))).cast("i")
        try:
            return set(map(self._entities_by_id.__getitem__, ids))
        except IndexError:
            self._fetch_new_entities()
            return set(map(self._entities_by_id.__getitem__, ids))

    def _run_request(
        self, submit: Callable[..., Any], timeout_s: float | None, *arguments: object
    ) -> Any:
        jvm.check_not_forked()
        request_id = next(self._request_ids)
        wait_s = min(timeout_s or _INLINE_WAIT_S, _INLINE_WAIT_S)
        try:
            result = submit(request_id, int(wait_s * 1e9), *arguments)
            if result is None:
                wait = partial(self._executor.awaitResult, request_id)
                cancel = partial(self._executor.cancel, request_id)
                result = CancellableCall(wait, cancel, describe=self._describe_activity).run(
                    timeout_s, wait_s
                )
            return result
        except BaseException:
            with jvm.translate_java_errors():
                self._executor.cancel(request_id)
                raise

    def _fetch_new_entities(self) -> None:
        first_id = len(self._entities_by_id)
        with jvm.translate_java_errors():
            reply = str(self.request_handler.getEntities(first_id))
        entities = list(map(Entity._make, json.loads(reply)))
        # The slice assignment is idempotent, so that concurrent fetches need no lock.
        self._entities_by_id[first_id : first_id + len(entities)] = entities

    @contextmanager
    def _hold_lock(self) -> Iterator[None]:
        self._executor.lock()
        try:
            yield
        finally:
            self._executor.unlock()
