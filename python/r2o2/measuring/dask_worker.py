"""The tasks of a Dask worker, which reuses its warm runners."""

import socket
import threading
from dataclasses import dataclass, field
from typing import Any

import distributed

from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import describe_machine
from r2o2.measuring.profiling import MachineSetupError
from r2o2.measuring.runner import Runner, RunnerPlan

# A killed client cannot release its run, so idle runners close after this time.
_IDLE_TIMEOUT_S = 30.0


@dataclass
class _RunState:
    busy: set[Runner[Any]] = field(default_factory=set)
    idle: dict[Runner[Any], threading.Timer] = field(default_factory=dict)
    released: bool = False


_runs: dict[str, _RunState] = {}
_lock = threading.Lock()


def process_entry[R](run_id: str, plan: RunnerPlan[R], entry: Entry) -> R | str:
    worker = distributed.get_worker()
    name = f"{describe_machine()}, worker {worker.name} on {socket.gethostname()}"
    if not entry.path.is_file():
        raise MachineSetupError(f"{name}: it cannot read {entry.path}, which must be shared")
    with _lock:
        run = _runs.setdefault(run_id, _RunState())
        if run.released:
            return "the run has ended"
        if run.idle:
            runner, timer = run.idle.popitem()
            timer.cancel()
        else:
            runner = plan.create_runner(name)
        run.busy.add(runner)
    try:
        result: R | str = runner.process_entry(entry)
    finally:
        _mark_idle(run, runner)
    if worker.status.name.startswith("clos"):
        # The worker's shutdown may have killed the reasoner, which must not count as its failure.
        raise distributed.Reschedule
    return result


def release_run(run_id: str) -> None:
    """Kill the processes of a run, also those that are busy."""
    with _lock:
        run = _runs.setdefault(run_id, _RunState())
        run.released = True
        runners = [*run.busy, *run.idle]
        while run.idle:
            run.idle.popitem()[1].cancel()
    for runner in runners:
        runner.worker.close()


def _mark_idle(run: _RunState, runner: Runner[Any]) -> None:
    def close_if_idle() -> None:
        with _lock:
            if run.idle.pop(runner, None) is not None:
                runner.worker.close()

    with _lock:
        run.busy.remove(runner)
        if not run.released:
            run.idle[runner] = timer = threading.Timer(_IDLE_TIMEOUT_S, close_if_idle)
            timer.daemon = True
            timer.start()
