"""Processes files on this machine."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from queue import Empty, SimpleQueue
from threading import Thread

from r2o2.measuring import profiling
from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import Limits
from r2o2.measuring.runner import Runner, RunnerPlan
from r2o2.measuring.worker_tasks import Inventory


class LocalBackend:
    def __init__(self, job_count: int) -> None:
        self._job_count = job_count

    def get_inventory(self, limits: Limits) -> Inventory:
        return profiling.get_inventory(limits)

    @contextmanager
    def process_entries[R](
        self, entries: Sequence[Entry], plan: RunnerPlan[R]
    ) -> Iterator[Iterator[tuple[Entry, R | str]]]:
        """Yield each entry on completion, with its result or an error message.

        Leaving the block kills the running tasks.
        """
        pending: SimpleQueue[Entry] = SimpleQueue()
        finished: SimpleQueue[tuple[Entry, R | str | Exception]] = SimpleQueue()
        for entry in entries:
            pending.put(entry)

        def process_pending(runner: Runner[R]) -> None:
            while True:
                try:
                    entry = pending.get_nowait()
                except Empty:
                    return
                try:
                    finished.put((entry, runner.process_entry(entry)))
                except Exception as error:
                    finished.put((entry, error))

        def yield_results() -> Iterator[tuple[Entry, R | str]]:
            for _ in entries:
                entry, result = finished.get()
                if isinstance(result, Exception):
                    raise result
                yield entry, result

        with ExitStack() as workers:
            for _ in range(min(self._job_count, len(entries))):
                runner = plan.create_runner()
                workers.enter_context(runner.worker)
                Thread(target=process_pending, args=(runner,), daemon=True).start()
            yield yield_results()
