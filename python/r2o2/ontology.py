"""The Python interface to the reasoner."""

import json
import logging
import os
from collections.abc import Mapping
from typing import Literal

from r2o2 import reasoning, sources
from r2o2.api.arguments import check_timeout, to_optional_path
from r2o2.api.base import warn_with_example
from r2o2.api.edits import EditMethods
from r2o2.api.embeddings import EmbeddingMethods
from r2o2.api.explanations import ExplanationMethods
from r2o2.api.queries import QueryMethods
from r2o2.api.releases import ReleaseMethods
from r2o2.calls import CancellableCall
from r2o2.errors import TimeLimitError
from r2o2.sources import Source

_LOGGER = logging.getLogger("r2o2")
_REPR_TIMEOUT_S = 2


class Ontology(QueryMethods, ReleaseMethods, EditMethods, ExplanationMethods, EmbeddingMethods):
    """An ontology with its reasoner; `load` creates one. Calls from several threads are serialised.

    If the ontology is inconsistent, queries raise `InconsistentOntologyError`.
    """

    def __repr__(self) -> str:
        """The sources and the size of the signature, which need no reasoning."""
        try:
            state = (
                self._open_client.describe_size(_REPR_TIMEOUT_S) if self._open_client else "closed"
            )
        except TimeLimitError:
            state = "busy"
        return f"<Ontology of {', '.join(self._sources.names)}: {state}>"


def load(
    source: Source,
    *data: Source,
    catalog: str | os.PathLike[str] | None = None,
    offline: bool = False,
    lenient: bool = False,
    prefixes: Mapping[str, str] | None = None,
    timeout: float | None = None,
    mode: Literal["race", "paper", "verify", "approximate"] | None = None,
    component: str | None = None,
    models: str | os.PathLike[str] | None = None,
    memory_mb: int | None = None,
) -> Ontology:
    """Read an ontology and its imports from a file, or copy it from an rdflib graph.

    `data` are further files or graphs, which are read with the declarations of `source`.
    `timeout` limits this and each later call, in seconds; `memory_mb` each child process.
    `prefixes` adds to those that the source declares. With `lenient`, unsupported input is
    omitted; see `Ontology.get_omissions`.
    """
    check_timeout(timeout)
    settings = reasoning.Settings(
        mode, component, memory_mb=memory_mb, models=reasoning.parse_models(models)
    )
    catalog_path = to_optional_path(catalog)
    workspace = CancellableCall(lambda: reasoning.create_workspace(settings.to_java())).run(None)
    with sources.open_as_files([source, *data]) as (paths, summary):

        def create_ontology() -> Ontology:
            reasoning.load_workspace(workspace, paths[0], catalog_path, offline, lenient, paths[1:])
            for notice in json.loads(str(workspace.getOntologyQueries().getNotices())):
                _LOGGER.info("%s", notice)
            ontology = Ontology(workspace, timeout, lenient, summary)
            # rdflib binds common prefixes in every graph, which must not hide those of a file.
            has_prefix = ontology._client.request_handler.hasPrefix
            unbound = {key: iri for key, iri in summary.prefixes.items() if not has_prefix(key)}
            for prefix, namespace in {**unbound, **(prefixes or {})}.items():
                workspace.bindPrefix(prefix, str(namespace))
            return ontology

        call = CancellableCall(create_ontology, workspace.interrupt, describe=lambda: "loading")
        ontology = call.run(timeout)
        ontology._update_omissions()
        if literals := ontology.find_ill_formed_literals():
            message = f"ill-formed literals are read as unknown values: {len(literals):,}"
            warn_with_example(message, literals[0])
        return ontology
