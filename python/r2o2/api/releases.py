"""The products of a release: the ontology with its inferences, and the table of its relations."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from r2o2 import jvm
from r2o2.api.arguments import to_text
from r2o2.api.data import DataMethods
from r2o2.results import Entity


class ReleaseMethods(DataMethods):
    def save_release(
        self,
        output: str | os.PathLike[str],
        *,
        reduce: bool = False,
        types: bool = False,
        annotate: bool = False,
        merge: bool = False,
    ) -> None:
        """Write the ontology with its inferences, as `r2o2 reason` does with these options.

        If there are data files, they and the imports are always merged.
        """
        path = Path(output)
        merges_imports = bool(merge) or len(self._sources.names) > 1

        def write_release() -> None:
            java_path = self._check_output(path)
            jvm.load_java_class("org.r2o2.io.ReleaseWriter").check(java_path)
            queries = self._create_release_queries()
            queries.copyOntology(merges_imports)
            queries.addInferences(bool(types))
            if reduce:
                queries.removeRedundantAxioms()
            queries.writeOntology(java_path, bool(annotate), False)

        self._run_task(write_release)

    def save_relations(
        self,
        output: str | os.PathLike[str],
        *,
        properties: Iterable[Entity | str] = (),
        direct: bool = False,
        subclasses: bool = False,
        labels: bool = False,
    ) -> None:
        """Write the table of `r2o2 relations`, for some object properties or by default for all."""
        path = Path(output)
        selected = [properties] if isinstance(properties, str | Entity) else properties
        names = [to_text(name) for name in selected]

        def write_relations() -> None:
            java_path = self._check_output(path)
            jvm.load_java_class("org.r2o2.io.TableWriter").check(java_path)
            queries = self._create_release_queries()
            queries.selectProperties(names)
            queries.findRelations()
            queries.writeRelations(java_path, bool(direct), bool(subclasses), bool(labels))

        self._run_task(write_relations)

    def _create_release_queries(self) -> Any:
        return jvm.load_java_class("org.r2o2.bridge.ReleaseQueries")(self._workspace)
