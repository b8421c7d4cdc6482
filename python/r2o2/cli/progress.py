"""Progress on standard error: a live line on a terminal, an occasional plain line elsewhere."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from r2o2 import jvm
from r2o2.cli.output import escape_unprintable

_INITIAL_DELAY_S = 2.0
_REFRESH_INTERVAL_S = 0.1
_LOG_INTERVAL_S = 10.0


@contextmanager
def show_progress(describe: Callable[[], str]) -> Iterator[None]:
    """Display the text from `describe` while the block runs, after an initial delay."""
    start_time = time.monotonic()
    done = threading.Event()

    def format_line() -> str:
        minutes, seconds = divmod(int(time.monotonic() - start_time), 60)
        return f"[{minutes}:{seconds:02}] {escape_unprintable(describe())}"

    display = _animate_progress if sys.stderr.isatty() else _log_progress
    thread = jvm.start_thread(lambda: display(format_line, done))
    try:
        yield
    finally:
        done.set()
        # `describe` may be waiting for a busy JVM, which must not delay Ctrl-C.
        thread.join(2 * _REFRESH_INTERVAL_S)


class ProgressCounter:
    """Counts the finished files of a run, and estimates the remaining time."""

    def __init__(self, done: int, total: int, items: str = "ontologies") -> None:
        self._items = items
        self.done = done
        self._total = total
        self._resumed_count = done
        self._start_time = time.monotonic()

    def describe(self) -> str:
        text = f"{self.done} of {self._total} {self._items}"
        if self.done == self._resumed_count:
            return text
        seconds_per_file = (time.monotonic() - self._start_time) / (self.done - self._resumed_count)
        return f"{text}, about {seconds_per_file * (self._total - self.done) / 60:.0f} min left"


def _log_progress(format_line: Callable[[], str], done: threading.Event) -> None:
    while not done.wait(_LOG_INTERVAL_S):
        print(format_line(), file=sys.stderr, flush=True)


def _animate_progress(format_line: Callable[[], str], done: threading.Event) -> None:
    if done.wait(_INITIAL_DELAY_S):
        return
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    console = Console(stderr=True)
    spinner = Spinner("dots")
    with Live(spinner, console=console, auto_refresh=False, transient=True) as live:
        console.show_cursor()  # The process may end before this thread restores the cursor.
        while not done.wait(_REFRESH_INTERVAL_S):
            spinner.update(text=Text(format_line()))
            live.refresh()
