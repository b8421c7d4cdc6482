"""Processes files on a Dask cluster, which repeats a lost worker's work."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self

import distributed

from r2o2.errors import BadInputError, NoAnswerError
from r2o2.measuring import dask_worker, profiling
from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import Limits
from r2o2.measuring.runner import RunnerPlan
from r2o2.measuring.worker_tasks import Inventory

_RELEASE_TIMEOUT_S = 2.0


class ClusterBackend:
    def __init__(self, address: str, notify: Callable[[str], None]) -> None:
        self._address = address
        self._notify = notify
        self._client: Any = None

    def __enter__(self) -> Self:
        try:
            self._client = distributed.Client(self._address, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise BadInputError(f"no Dask scheduler answers at {self._address}: {error}") from None
        with self._translate_dask_errors():
            if not self._client.nthreads():
                self._notify(f"waiting for a worker to join {self._address}")
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._client.close(timeout=_RELEASE_TIMEOUT_S)

    def get_inventory(self, limits: Limits) -> Inventory:
        """Return a worker's inventory, because the client measures nothing."""
        with self._translate_dask_errors():
            inventory: Inventory = self._client.submit(
                profiling.get_inventory, limits, pure=False
            ).result()
            return inventory

    @contextmanager
    def process_entries[R](
        self, entries: Sequence[Entry], plan: RunnerPlan[R]
    ) -> Iterator[Iterator[tuple[Entry, R | str]]]:
        """See `LocalBackend.process_entries`."""
        run_id = uuid.uuid4().hex
        absolute_entries = [replace(entry, path=entry.path.absolute()) for entry in entries]
        keys = [f"{plan.task_name}-{run_id}{index:08x}" for index in range(len(entries))]
        with self._translate_dask_errors():
            futures = self._client.map(
                partial(dask_worker.process_entry, run_id, plan), absolute_entries, key=keys
            )
        pending = dict(zip(futures, entries, strict=True))

        def yield_results() -> Iterator[tuple[Entry, R | str]]:
            with self._translate_dask_errors():
                for future in distributed.as_completed(futures, loop=self._client.loop):
                    try:
                        # If its worker was lost just now, this waits until another is done.
                        result = future.result()
                    except distributed.KilledWorker:
                        result = "each worker that tried it was lost; run again to retry"
                    future.release()
                    yield pending.pop(future), result

        try:
            yield yield_results()
        finally:
            # Unreachable workers close their runners after the idle timeout.
            with suppress(Exception):
                self._client.sync(
                    self._release_run, list(pending), run_id, callback_timeout=_RELEASE_TIMEOUT_S
                )

    async def _release_run(self, futures: list[Any], run_id: str) -> None:
        await self._client.cancel(futures, asynchronous=True)
        await self._client.run(
            dask_worker.release_run, run_id, on_error="ignore", asynchronous=True
        )

    @contextmanager
    def _translate_dask_errors(self) -> Iterator[None]:
        try:
            yield
        except CancelledError, distributed.comm.CommClosedError:
            raise NoAnswerError(
                f"lost the scheduler at {self._address}; run the same command again"
            ) from None
        except ModuleNotFoundError as error:
            raise BadInputError(f"a worker lacks {error.name}: install R2O2 on each") from None
