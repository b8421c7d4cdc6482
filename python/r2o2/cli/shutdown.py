"""Ends the process promptly, whatever Java is doing, and leaves no child process behind."""

import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import NoReturn

from r2o2 import jvm
from r2o2.cli import jvm_launcher

SIGNALS = [
    signal.Signals[name] for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
# A signal that nohup or a shell's `&` has set to SIG_IGN stays ignored.
_HANDLED_SIGNALS = [number for number in SIGNALS if signal.getsignal(number) != signal.SIG_IGN]

JAVA_STARTING_MARKER = "java-starting"
"""This file exists in the temporary directory while the JVM starts, and remains if it aborts."""

_temporary_directories: list[str] = []


class SignalExit(BaseException):
    """A signal asked the command to stop."""

    def __init__(self, signal_number: int) -> None:
        self.exit_status = 128 + signal_number


def raise_on_signals() -> None:
    _set_handler(_raise_signal_exit)


def forward_signals(send_signal: Callable[[int], object]) -> None:
    def forward_signal(signal_number: int, _frame: FrameType | None) -> None:
        with suppress(ProcessLookupError):
            send_signal(signal_number)

    _set_handler(forward_signal)


def _set_handler(handler: Callable[[int, FrameType | None], None]) -> None:
    for signal_number in _HANDLED_SIGNALS:
        signal.signal(signal_number, handler)


def ignore_signals() -> None:
    for signal_number in SIGNALS:
        signal.signal(signal_number, signal.SIG_IGN)


def run_cleanup(cleanup: Callable[[], object], timeout_s: float) -> None:
    """Wait at most `timeout_s` for `cleanup`, which may hang if the JVM's heap is exhausted."""

    def run_ignoring_errors() -> None:
        with suppress(Exception):
            cleanup()

    jvm.start_thread(run_ignoring_errors).join(timeout_s)


def set_temporary_directory(directory: str) -> None:
    """Use this existing directory for the JVM's temporary files. `exit_process` removes it."""
    _temporary_directories.append(directory)


def start_java(heap_mb: int | None, source: Path | None) -> None:
    """Start the JVM, with a temporary directory that `exit_process` removes."""
    if jvm.is_running():
        return
    if not _temporary_directories:
        set_temporary_directory(tempfile.mkdtemp(prefix="r2o2-"))
    marker = Path(_temporary_directories[0], JAVA_STARTING_MARKER)
    marker.touch()
    jvm_launcher.start_command_jvm(heap_mb, _temporary_directories[0], source)
    marker.unlink()


def exit_process(status: int) -> NoReturn:
    """Exit without waiting for threads."""
    # JPype aborts the process if a thread uses it while Java's shutdown hooks run. So they never
    # run, and this function does their cleanup.
    try:
        kill_children()
        for directory in _temporary_directories:
            shutil.rmtree(directory, ignore_errors=True)
    finally:
        os._exit(status)


def kill_children() -> None:
    """Kill the worker processes that the JVM has started."""
    if jvm.is_running() and _may_have_children():
        import psutil

        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def _may_have_children() -> bool:
    """A check that is much faster than listing the child processes."""
    try:
        if sys.platform == "linux":
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def _raise_signal_exit(signal_number: int, _frame: FrameType | None) -> None:
    ignore_signals()  # A second Ctrl-C must not abort the cleanup.
    raise SignalExit(signal_number)
