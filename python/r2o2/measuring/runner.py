"""The work that a backend distributes: a plan, whose runners process one file at a time."""

from typing import ClassVar, Protocol

from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import JvmWorker


class Runner[R](Protocol):
    @property
    def worker(self) -> JvmWorker:
        """Closing it kills the running task."""

    def process_entry(self, entry: Entry) -> R | str:
        """Return the result, or an error message. An exception ends the whole run."""


class RunnerPlan[R](Protocol):
    """Picklable settings."""

    task_name: ClassVar[str]
    """The prefix of its tasks on a Dask scheduler."""

    def create_runner(self, machine_name: str | None = None) -> Runner[R]: ...
