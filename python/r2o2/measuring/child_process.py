"""A child process that runs functions for its parent, and is killed with its descendants."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Self, TypeVar, cast

import psutil

from r2o2.errors import MemoryLimitError, NoAnswerError, TimeLimitError

T = TypeVar("T")

_SAMPLE_INTERVAL_S = 0.1
_IDLE_WINDOW_S = 0.05
_IDLE_CPU_S = 0.015


class ChildExitError(NoAnswerError):
    """The child ended during a call. A negative `return_code` is a signal's number."""

    def __init__(self, return_code: int) -> None:
        super().__init__(return_code)
        self.return_code = return_code

    def __str__(self) -> str:
        return f"the process ended with status {self.return_code}"


class ChildProcess:
    """Starts on the first call, and again on the first after it was killed."""

    def __init__(self, resident_limit_mb: int | None = None) -> None:
        self.peak_mb = 0.0
        """The sampled peak resident memory of the process tree during the last call."""
        self.descendant_growth_mb = 0.0
        """The same for what the child's descendants have added since the baseline."""
        self._baseline_bytes: dict[int, int] = {}
        self._resident_limit_mb = resident_limit_mb
        self._process: subprocess.Popen[bytes] | None = None
        self._connection: Connection
        self._temporary_directory: Path
        self._closed = False
        # Another thread may close this during a call.
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self.kill()

    @property
    def running(self) -> bool:
        process = self._process
        return process is not None and process.poll() is None

    def call(self, function: Callable[[], T], timeout_s: float) -> T:
        """Run a picklable `function` in the child, which a timeout or a lack of memory kills."""
        process, connection = self._ensure_started()
        deadline = time.monotonic() + timeout_s
        self.peak_mb = self.descendant_growth_mb = 0.0
        try:
            connection.send(function)
            while not connection.poll(min(_SAMPLE_INTERVAL_S, max(0, deadline - time.monotonic()))):
                self._sample_memory(process)
                if time.monotonic() >= deadline:
                    raise TimeLimitError(f"no answer within {timeout_s:g} s")
            result, error = connection.recv()
            self._sample_memory(process)
        except EOFError, OSError:
            self.kill()
            raise ChildExitError(process.wait()) from None
        except BaseException:
            self.kill()
            raise
        if isinstance(error, MemoryLimitError):
            self.kill()  # An OutOfMemoryError may have ended any of its threads.
        if error is not None:
            raise error
        return cast(T, result)

    def record_memory_baseline(self) -> None:
        """Record the resident memory that `descendant_growth_mb` does not count."""
        process = self._process
        self._baseline_bytes = {} if process is None else _get_resident_bytes(process)

    def wait_until_idle(self, timeout_s: float) -> bool:
        """Return whether the process tree became idle within `timeout_s`."""
        deadline = time.monotonic() + timeout_s
        while (process := self._process) is not None:
            tree = _list_process_tree(process)
            initial_cpu_s = _sum_over_processes(tree, lambda member: sum(member.cpu_times()[:2]))
            time.sleep(_IDLE_WINDOW_S)
            if (
                _sum_over_processes(tree, lambda member: sum(member.cpu_times()[:2]))
                - initial_cpu_s
                < _IDLE_CPU_S
            ):
                break
            if time.monotonic() >= deadline:
                return False
        return True

    def kill(self) -> None:
        with self._lock:
            process = self._process
            if process is None:
                return
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()
            shutil.rmtree(self._temporary_directory, ignore_errors=True)
            self._process = None

    def _ensure_started(self) -> tuple[subprocess.Popen[bytes], Connection]:
        if not self.running:
            self.kill()
        with self._lock:
            if self._closed:
                raise NoAnswerError("the measurement was stopped")
            if self._process is None:
                self._temporary_directory = Path(tempfile.mkdtemp(prefix="r2o2-"))
                self._connection, child_connection = Pipe()
                module = ["-P", "-m", "r2o2.measuring.child_main"]
                with child_connection:
                    self._process = subprocess.Popen(
                        [
                            sys.executable,
                            *module,
                            str(child_connection.fileno()),
                            self._temporary_directory,
                        ],
                        stdin=subprocess.PIPE,
                        stdout=subprocess.DEVNULL,
                        pass_fds=[child_connection.fileno()],
                        start_new_session=True,
                        env={**os.environ, "TMPDIR": str(self._temporary_directory)},
                    )
            return self._process, self._connection

    def _sample_memory(self, process: subprocess.Popen[bytes]) -> None:
        sizes = _get_resident_bytes(process)
        resident_mb = sum(sizes.values()) / 2**20
        growth = sum(
            max(0, size - self._baseline_bytes.get(pid, 0))
            for pid, size in sizes.items()
            if pid != process.pid
        )
        self.descendant_growth_mb = max(self.descendant_growth_mb, growth / 2**20)
        self.peak_mb = max(self.peak_mb, resident_mb)
        if self._resident_limit_mb is not None and resident_mb > self._resident_limit_mb:
            raise MemoryLimitError(f"it needed more than {self._resident_limit_mb} MB")


def _list_process_tree(process: subprocess.Popen[bytes]) -> list[psutil.Process]:
    try:
        root = psutil.Process(process.pid)
        return [root, *root.children(recursive=True)]
    except psutil.Error:
        return []


def _get_resident_bytes(process: subprocess.Popen[bytes]) -> dict[int, int]:
    """By process id, for the tree of `process`."""
    sizes = {}
    for member in _list_process_tree(process):
        with suppress(psutil.Error):
            sizes[member.pid] = member.memory_info().rss
    return sizes


def _sum_over_processes(
    tree: list[psutil.Process], get_value: Callable[[psutil.Process], float]
) -> float:
    total = 0.0
    for member in tree:
        with suppress(psutil.Error):
            total += get_value(member)
    return total
