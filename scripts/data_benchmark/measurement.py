"""Measures one cold process and its descendants."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_SAMPLE_INTERVAL_S = 0.2
_GRACE_SAMPLE_COUNT = 10


@dataclass(frozen=True)
class Measurement:
    status: str
    """ok, error, timeout or memory."""
    seconds: float
    cpu_s: float
    peak_mb: float


def measure_command(
    command: Sequence[str | Path], log_file: Path, timeout_s: float, memory_limit_mb: float
) -> Measurement:
    """The peak is the larger of the kernel's figure for one process and the sampled total."""
    finished = threading.Event()
    exceeded_limits = []
    peak_mb = 0.0

    def signal_processes(signal_number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal_number)

    def enforce_limits() -> None:
        nonlocal peak_mb
        while not finished.wait(_SAMPLE_INTERVAL_S):
            with suppress(psutil.Error):
                root = psutil.Process(process.pid)
                tree = [root, *root.children(recursive=True)]
                peak_mb = max(peak_mb, sum(member.memory_info().rss for member in tree) / 2**20)
            if peak_mb > memory_limit_mb or time.perf_counter() - start_time > timeout_s:
                exceeded_limits.append("memory" if peak_mb > memory_limit_mb else "timeout")
                # SIGTERM lets R2O2 remove its files, and account for the CPU time of its child.
                is_overdue = len(exceeded_limits) > _GRACE_SAMPLE_COUNT
                signal_processes(signal.SIGKILL if is_overdue else signal.SIGTERM)

    with log_file.open("wb") as log:
        start_time = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
        )
        threading.Thread(target=enforce_limits, daemon=True).start()
        try:
            _, wait_status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start_time
        finally:
            finished.set()
            signal_processes(signal.SIGKILL)
    process.returncode = os.waitstatus_to_exitcode(wait_status)
    status = next(iter(exceeded_limits), "error" if process.returncode else "ok")
    kernel_peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measurement(
        status, seconds, usage.ru_utime + usage.ru_stime, max(peak_mb, kernel_peak_mb)
    )
