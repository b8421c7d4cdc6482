"""Materialises data files one at a time against a schema that a warm JVM has parsed once."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from r2o2 import heap_watchdog, reasoning
from r2o2.errors import BadInputError, InconsistentOntologyError, MemoryLimitError, NoAnswerError
from r2o2.jvm import load_java_class, to_java_path
from r2o2.measuring.child_process import ChildExitError
from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import JvmWorker, Limits
from r2o2.reasoning import Settings

_workspaces: list[Any] = []
"""In the child process: the one workspace, which holds the parsed schema."""


@dataclass(frozen=True)
class FileResult:
    error: BadInputError | InconsistentOntologyError | NoAnswerError | None = None
    counts: dict[str, int] | None = None
    notices: tuple[str, ...] = ()
    omissions: tuple[str, ...] = ()
    ill_formed_literals: tuple[str, ...] = ()
    documents: tuple[Path, ...] = ()
    """The files that were read, including imports."""


@dataclass(frozen=True)
class MaterializationPlan:
    """All paths are absolute. An entry's name is that of its file in `output_directory`."""

    task_name: ClassVar[str] = "materialize"

    schema: Path
    common_data: tuple[Path, ...]
    catalog: Path | None
    lenient: bool
    settings: Settings
    limits: Limits
    kind_names: tuple[str, ...]
    only_new: bool
    output_directory: Path

    def create_runner(self, machine_name: str | None = None) -> Materializer:
        return Materializer(self, machine_name)


class Materializer:
    def __init__(self, plan: MaterializationPlan, machine_name: str | None) -> None:
        self.worker = JvmWorker(plan.limits)
        self._plan = plan
        self._error_prefix = f"{machine_name}: " if machine_name else ""

    def process_entry(self, entry: Entry) -> FileResult:
        """Raises if the schema does not load, because every other entry would fail too."""
        plan = self._plan
        try:
            self.worker.call(partial(_parse_schema_once, plan), plan.limits.seconds)
        except BadInputError as error:
            raise BadInputError(f"{self._error_prefix}{error}") from None
        try:
            return self.worker.call(partial(_materialize_file, plan, entry), plan.limits.seconds)
        except ChildExitError as error:
            is_heap_full = error.return_code == heap_watchdog.EXIT_STATUS
            return FileResult(MemoryLimitError(heap_watchdog.MESSAGE) if is_heap_full else error)
        except (BadInputError, InconsistentOntologyError, NoAnswerError) as error:
            return FileResult(error)


def _parse_schema_once(plan: MaterializationPlan) -> None:
    if _workspaces:
        return
    if not plan.output_directory.is_dir():
        raise BadInputError(
            f"it cannot write to {plan.output_directory.parent}, which must be shared"
        )
    workspace = reasoning.create_workspace(plan.settings.to_java())
    catalog = None if plan.catalog is None else to_java_path(plan.catalog)
    workspace.parseSchema(to_java_path(plan.schema), catalog, plan.limits.offline, plan.lenient)
    _workspaces.append(workspace)


@heap_watchdog.exit_on_full_heap()
def _materialize_file(plan: MaterializationPlan, entry: Entry) -> FileResult:
    (workspace,) = _workspaces
    workspace.loadData([to_java_path(path) for path in (*plan.common_data, entry.path)])
    data_queries = load_java_class("org.r2o2.bridge.DataQueries")(workspace)
    counts = data_queries.writeAssertions(
        to_java_path(plan.output_directory / entry.name), None, list(plan.kind_names), plan.only_new
    )
    queries = workspace.getOntologyQueries()
    return FileResult(
        counts={**json.loads(str(counts)), "blank_nodes": int(data_queries.countBlankNodes())},
        notices=tuple(json.loads(str(queries.getNotices()))),
        omissions=tuple(json.loads(str(queries.getOmissions()))),
        ill_formed_literals=tuple(json.loads(str(queries.findIllFormedLiterals()))),
        documents=tuple(reasoning.get_documents(workspace)),
    )
