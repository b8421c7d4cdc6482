"""Ends a child process whose heap is exhausted, with a status that its parent reports."""

from collections.abc import Iterator
from contextlib import contextmanager

from r2o2.jvm import load_java_class

EXIT_STATUS = 12
MESSAGE = "Java ran out of memory; allow more, as in --memory 8G"


@contextmanager
def exit_on_full_heap() -> Iterator[None]:
    watchdog = load_java_class("org.r2o2.bridge.HeapWatchdog").start(EXIT_STATUS)
    try:
        yield
    finally:
        watchdog.stop()
