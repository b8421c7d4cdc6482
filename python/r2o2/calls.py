"""Calls into Java that Ctrl-C and a timeout can cancel.

Python handles a signal only between its own instructions, so the task runs on another thread.
"""

import math
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from r2o2 import jvm, notebook
from r2o2.errors import TimeLimitError

_POLL_INTERVAL_S = 0.05
_CANCELLATION_TIMEOUT_S = 0.9


class CancellableCall[T]:
    """Runs `task` once, while holding `lock`. Cancellation calls `interrupt` until it returns.

    During a long call, a notebook shows the text from `describe`.
    """

    def __init__(
        self,
        task: Callable[[], T],
        interrupt: Callable[[], object] = lambda: None,
        lock: AbstractContextManager[object] | None = None,
        describe: Callable[[], str] = lambda: "starting",
    ) -> None:
        self._describe = describe
        self._task = task
        self._lock = lock or nullcontext()
        self._interrupt = interrupt
        self._results: list[T] = []
        self._error: Exception | None = None
        self._cancelled = False
        # Not Thread.join: after a signal has interrupted it, it reports the thread as finished.
        self._finished = threading.Event()
        self._running = False
        # Keeps an interrupt from reaching the next holder of `lock`.
        self._running_lock = threading.Lock()

    def run(self, timeout_s: float | None, elapsed_s: float = 0.0) -> T:
        """Return the task's result. `elapsed_s` of the timeout have already been used."""
        jvm.check_not_forked()
        deadline = time.monotonic() + (timeout_s or math.inf) - elapsed_s
        progress = notebook.ProgressLine(self._describe)
        try:
            jvm.start_thread(self._run_task)
            while not self._finished.wait(min(_POLL_INTERVAL_S, deadline - time.monotonic())):
                if time.monotonic() >= deadline:
                    raise TimeLimitError(f"no answer within {timeout_s:g} s")
                progress.refresh()
        except BaseException:
            self._cancelled = True
            jvm.start_thread(self._interrupt_until_finished)
            self._finished.wait(_CANCELLATION_TIMEOUT_S)
            raise
        finally:
            progress.clear()
        if self._error is not None:
            raise self._error
        return self._results[0]

    def _run_task(self) -> None:
        try:
            with jvm.translate_java_errors(), self._lock:
                try:
                    self._running = True
                    if not self._cancelled:
                        self._results.append(self._task())
                finally:
                    with self._running_lock:
                        self._running = False
        except Exception as error:
            self._error = error
        finally:
            self._finished.set()

    def _interrupt_until_finished(self) -> None:
        """Repeats, because an interrupt just before a query does not cancel that query."""
        while True:
            with self._running_lock:
                if not self._running:
                    return
                self._interrupt()
            self._finished.wait(_POLL_INTERVAL_S)
