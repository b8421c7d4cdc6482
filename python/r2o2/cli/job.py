"""Runs a command's Java work on another thread, so that the main thread can cancel it."""

import argparse
import json
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar

from r2o2 import jvm, reasoning
from r2o2.cli import progress, shutdown, summary, supervisor
from r2o2.cli.output import format_count, print_warning
from r2o2.errors import TimeLimitError
from r2o2.heap_watchdog import exit_on_full_heap
from r2o2.results import combine_doubts

T = TypeVar("T")

_POLL_INTERVAL_S = 0.05
_INTERRUPT_TIMEOUT_S = 0.4


class Job:
    """A task on the ontology that the options of `options.add_ontology` select."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.stage = "starting Java"
        self.omissions: list[str] = []
        """The statements and imports that loading and lenient reasoning have omitted."""
        self.ill_formed_literals: list[str] = []
        """Each with its axiom; set after the task has succeeded."""
        self.count_assertions: Callable[[], int] | None = None
        """Returns how many assertions the task has produced, for the progress line."""
        self._notices: list[str] = []
        self._workspace: Any = None
        self._arguments = arguments
        self._reasoner: Any = None
        # Not Thread.join: after a signal has interrupted it, it reports the thread as finished.
        self._finished = threading.Event()

    def run(self, task: Callable[[Job], T]) -> T:
        """Return the result of `task`. A timeout or a signal cancels it."""
        arguments = self._arguments
        timeout_s = arguments.timeout or math.inf
        deadline = time.monotonic() + timeout_s
        results: list[T] = []
        errors: list[Exception] = []

        def run_task() -> None:
            try:
                files = filter(None, [arguments.file, *arguments.data])
                largest_file = max(files, key=_get_file_size, default=None)
                shutdown.start_java(arguments.memory, largest_file)
                with jvm.translate_java_errors(), self._watch_heap():
                    results.append(task(self))
                    self._update_omissions()
                    if self._workspace is not None:
                        reply = self._workspace.getOntologyQueries().findIllFormedLiterals()
                        self.ill_formed_literals = json.loads(str(reply))
            except Exception as error:
                errors.append(error)
            finally:
                self._reasoner = self._workspace = self.count_assertions = None
                self._finished.set()

        try:
            jvm.start_thread(run_task)
            with progress.show_progress(self._describe_progress):
                while not self._finished.wait(_POLL_INTERVAL_S):
                    if time.monotonic() >= deadline:
                        raise TimeLimitError(
                            f"no answer within {timeout_s:g} s (still {self.stage}); "
                            "allow more with --timeout"
                        )
        finally:
            if not self._finished.is_set():
                shutdown.run_cleanup(self._interrupt_reasoner, _INTERRUPT_TIMEOUT_S)
            self._print_load_report()
        if errors:
            raise errors[0]
        return results[0]

    def set_stage(self, stage: str) -> None:
        self.stage = stage

    def load_ontology(self) -> Any:
        arguments = self._arguments
        self.stage = self._describe_loading()
        ontology = reasoning.load_ontology(
            arguments.file,
            catalog=arguments.catalog,
            offline=arguments.offline,
            lenient=arguments.lenient,
            data=arguments.data,
        )
        self._notices, self.omissions = reasoning.get_load_report(ontology)
        return ontology

    @contextmanager
    def open_reasoner(self, ontology: Any, configuration: Any, stage: str) -> Iterator[Any]:
        """Yield a reasoner that reports progress and is interrupted on cancellation."""
        self.stage = stage
        with reasoning.open_reasoner(ontology, configuration) as reasoner:
            self._reasoner = reasoner
            try:
                yield reasoner
            finally:
                self._reasoner = None

    def open_workspace(self, configuration: Any) -> Any:
        """Load a Workspace that reports progress and is interrupted on cancellation."""
        arguments = self._arguments
        self.stage = self._describe_loading()
        self._reasoner = workspace = reasoning.create_workspace(configuration)
        reasoning.load_workspace(
            workspace,
            arguments.file,
            arguments.catalog,
            arguments.offline,
            arguments.lenient,
            arguments.data,
        )
        self._workspace = workspace
        self._notices = json.loads(str(workspace.getOntologyQueries().getNotices()))
        self.omissions = json.loads(str(workspace.getOntologyQueries().getOmissions()))
        return workspace

    def run_query(self, stage: str, query: Callable[..., Any], *arguments: object) -> Any:
        """Call the bridge method `query`, and parse its JSON reply."""
        self.stage = stage
        try:
            return json.loads(str(query(*arguments)))
        finally:
            self._update_omissions()

    def _watch_heap(self) -> AbstractContextManager[None]:
        """Without data, a component that fills the heap can still move to a worker process."""
        is_data_task = self._arguments.data or getattr(self._arguments, "is_data_task", False)
        return exit_on_full_heap() if is_data_task and supervisor.is_supervised() else nullcontext()

    def _describe_loading(self) -> str:
        data_files = format_count(len(self._arguments.data), "data file", "data files")
        suffix = f" and {data_files}" if self._arguments.data else ""
        return f"loading {self._arguments.file.name}{suffix}"

    def _update_omissions(self) -> None:
        if self._workspace is not None and self._arguments.lenient:
            self.omissions = json.loads(str(self._workspace.getOntologyQueries().getOmissions()))

    def _print_load_report(self) -> None:
        for notice in self._notices:
            print_warning(notice)
        if self.ill_formed_literals:
            print_warning("These ill-formed literals were read as unknown values:")
            for line in summary.truncate_lines(self.ill_formed_literals, "r2o2 check --json"):
                print_warning(line)
        for omission in self.omissions:
            print_warning(f"Left out: {omission}")
        if self.omissions:
            print_warning(f"The answer may be incomplete: {combine_doubts(None, self.omissions)}")

    def _interrupt_reasoner(self) -> None:
        """Repeats, because an interrupt just before a query does not cancel that query."""
        while (reasoner := self._reasoner) is not None:
            reasoner.interrupt()
            self._finished.wait(_POLL_INTERVAL_S)

    def _describe_progress(self) -> str:
        if (reasoner := self._reasoner) is not None:
            with suppress(Exception):  # The task itself reports an exhausted heap.
                if self.count_assertions and (count := self.count_assertions()):
                    return f"{self.stage}: {count:,} assertions written"
                if activity := reasoning.to_optional_str(reasoner.activity()):
                    return f"{self.stage}: {activity}"
        return self.stage


def _get_file_size(path: Path) -> int:
    """0 for a file that cannot be read, which loading reports."""
    with suppress(OSError, ValueError):
        return path.stat().st_size
    return 0
