"""A warm JVM in a child process, which is started and warmed again only after it was killed."""

import os
import platform
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from r2o2 import jvm
from r2o2.errors import BadInputError, JavaUnavailableError, NoAnswerError, TimeLimitError
from r2o2.measuring import heap_usage, worker_tasks
from r2o2.measuring.child_process import ChildExitError, ChildProcess
from r2o2.reasoning import Models, Settings
from r2o2.table import Run, Status

T = TypeVar("T")

UNTIMED_TIMEOUT_S = 600.0
"""For loading and other untimed tasks."""
WARMUP_TIMEOUT_S = 10.0
# R2O2 stops itself within a second of its limit, and the digest is computed after that.
_GRACE_PERIOD_S = 3.0


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory_mb: int
    offline: bool = True
    reasoners: Path | None = None
    """The file that lists external reasoners; None uses the environment variable."""
    models: Models = None

    def create_settings(self, *, mode: str | None = None, component: str | None = None) -> Settings:
        return Settings(mode, component, self.seconds, self.memory_mb, self.models)

    def with_warmup_timeout(self) -> Limits:
        return replace(self, seconds=WARMUP_TIMEOUT_S)


@dataclass(frozen=True)
class RunResult:
    run: Run
    peak_mb: float = 0.0
    component: str = ""
    """The component that answered."""
    complete: bool = True
    failure: str = ""


class JvmWorker:
    def __init__(
        self,
        limits: Limits,
        warmup_tasks: Sequence[Callable[[], object]] = (),
        jars: Sequence[Path] = (),
    ) -> None:
        self.limits = limits
        self._jars = jars
        self.child = ChildProcess()
        self._warmup_tasks = warmup_tasks
        self._loaded_path: Path | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Kill the child process and prevent a restart. Thread-safe."""
        self.child.__exit__()

    def call(self, function: Callable[[], T], timeout_s: float = UNTIMED_TIMEOUT_S) -> T:
        """Run an untimed task in the child process."""
        self._ensure_started()
        return self.child.call(function, timeout_s)

    def load_ontology(self, path: Path) -> None:
        """Load the ontology at `path`, unless it is already loaded."""
        if not self.child.running or self._loaded_path != path:
            self._loaded_path = None
            self.call(partial(worker_tasks.load_ontology, path, self.limits.offline))
            self._loaded_path = path

    def run_warmup_task(self, task: Callable[[], object]) -> None:
        # A reasoner that fails here will also fail in the timed run, where that is recorded.
        with suppress(NoAnswerError, BadInputError):
            self.child.call(task, WARMUP_TIMEOUT_S + _GRACE_PERIOD_S)

    def classify(self, choice: worker_tasks.ReasonerChoice) -> RunResult:
        """Time one classification of the loaded ontology."""
        return run_timed(
            self.child, partial(worker_tasks.classify_ontology, choice), self.limits.seconds
        )

    def measure_run(self, task: Callable[[], worker_tasks.Answer], timeout_s: float) -> Run:
        """Time `task`, and record the memory that it adds to the heap and in other processes."""
        self.call(heap_usage.reset_peak)
        self.child.record_memory_baseline()
        result = run_timed(self.child, task, timeout_s)
        peak_mb = result.peak_mb  # All that is known of a process that was killed.
        if self.child.running:
            peak_mb = self.child.descendant_growth_mb
            peak_mb += self.call(heap_usage.get_growth_mb)
        return replace(result.run, peak_mb=round(peak_mb))

    def _ensure_started(self) -> None:
        if self.child.running:
            return
        self._loaded_path = None
        self._start_java()
        for task in self._warmup_tasks:
            self.run_warmup_task(task)
            if not self.child.running:
                self._start_java()

    def _start_java(self) -> None:
        start = partial(
            worker_tasks.start_worker_jvm,
            *(self.limits.memory_mb, self.limits.reasoners, self._jars, self.limits.models),
        )
        try:
            self.child.call(start, UNTIMED_TIMEOUT_S)
        except ChildExitError as error:
            if error.return_code < 0:
                raise
            raise JavaUnavailableError(jvm.describe_start_failure()) from None


def run_timed(
    child: ChildProcess, task: Callable[[], worker_tasks.Answer], timeout_s: float
) -> RunResult:
    start_time = time.perf_counter()
    try:
        answer = child.call(task, timeout_s + _GRACE_PERIOD_S)
    except TimeLimitError:
        return RunResult(Run(Status.TIMEOUT, timeout_s), child.peak_mb)
    except (NoAnswerError, BadInputError) as error:
        seconds = round(min(time.perf_counter() - start_time, timeout_s), 6)
        return RunResult(Run(Status.ERROR, seconds), child.peak_mb, failure=str(error))
    if answer.seconds > timeout_s:
        return RunResult(Run(Status.TIMEOUT, timeout_s), child.peak_mb)
    run = Run(Status.OK, round(answer.seconds, 6), answer.digest)
    return RunResult(run, child.peak_mb, answer.component, answer.complete)


def describe_machine() -> str:
    """Describe the hardware, without the host's or the user's name."""
    return f"{platform.system()} {platform.machine()}, {os.cpu_count()} processors"
