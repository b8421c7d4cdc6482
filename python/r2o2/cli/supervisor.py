"""Runs the command in a child process, so that only an answer yields exit status 0 or 1.

A JVM that cannot start, or that aborts, ends its process with status 1 from native code, and no
handler in that process can change this. The child therefore adds `_STATUS_OFFSET` to the statuses
that it chooses itself, and the supervisor reports every other termination as a failure.
"""

import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from r2o2 import heap_watchdog, jvm
from r2o2.cli import jvm_launcher, shutdown
from r2o2.cli.output import ExitStatus, print_warning

type Command = Callable[[], int]

_STATUS_OFFSET = 64
_OUTPUT_RECORD_PREFIX = "output-of-"
# Windows has no fork, and macOS's system libraries are not safe to use after one.
_USES_FORK = sys.platform == "linux"
_SPAWNED_PROGRAM = "from r2o2 import cli; cli.supervisor.run_spawned(cli.run_command_line)"

_record_directories: list[Path] = []
"""In a child: the temporary directory that its supervisor reads after a crash."""


def supervise_command(command: Command) -> int:
    """Run `command` in a child process, forward signals to it, and return the exit status."""
    temporary_directory = tempfile.mkdtemp(prefix="r2o2-")
    try:
        return_code = (
            _fork_child(command, temporary_directory)
            if _USES_FORK
            else _spawn_child(temporary_directory)
        )
        return _get_exit_status(return_code, Path(temporary_directory))
    finally:
        _remove_unfinished_outputs(Path(temporary_directory))
        shutil.rmtree(temporary_directory, ignore_errors=True)


def is_supervised() -> bool:
    return bool(_record_directories)


def register_output(path: Path) -> None:
    """In the child: have the supervisor remove the temporary files of an unfinished `path`."""
    for directory in _record_directories:
        (directory / f"{_OUTPUT_RECORD_PREFIX}{os.getpid()}").write_bytes(bytes(path.resolve()))


def _remove_unfinished_outputs(temporary_directory: Path) -> None:
    """A child that was killed or has crashed could not remove them itself."""
    with suppress(OSError):
        for record in temporary_directory.glob(f"{_OUTPUT_RECORD_PREFIX}*"):
            pid = record.name.removeprefix(_OUTPUT_RECORD_PREFIX)
            for file in Path(os.fsdecode(record.read_bytes())).parent.glob(f".r2o2-{pid}-*.tmp"):
                file.unlink()


def run_spawned(command: Command) -> NoReturn:
    """The entry point of a spawned child. Its first two arguments come from `_spawn`."""
    import psutil

    supervisor = psutil.Process(int(sys.argv.pop(1)))
    _run_child(command, sys.argv.pop(1), supervisor.wait)


def _fork_child(command: Command, temporary_directory: str) -> int:
    # Nothing is written to the pipe: it closes when the supervisor ends, even by SIGKILL.
    read_end, write_end = os.pipe()
    if (pid := os.fork()) == 0:
        os.close(write_end)
        _run_child(command, temporary_directory, partial(os.read, read_end, 1))
    shutdown.forward_signals(partial(os.kill, pid))
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _spawn_child(temporary_directory: str) -> int:
    import subprocess

    arguments = [_SPAWNED_PROGRAM, str(os.getpid()), temporary_directory, *sys.argv[1:]]
    # Inherited descriptors stay open, because an argument may name one, as in /dev/fd/63.
    child = subprocess.Popen([sys.executable, "-P", "-c", *arguments], close_fds=False)
    if sys.platform == "win32":
        shutdown.ignore_signals()  # The console sends Ctrl-C to both processes.
    else:
        shutdown.forward_signals(child.send_signal)
    return child.wait()


def _run_child(
    command: Command, temporary_directory: str, wait_for_supervisor: Callable[[], object]
) -> NoReturn:
    def exit_after_supervisor() -> None:
        wait_for_supervisor()
        shutdown.exit_process(ExitStatus.NO_ANSWER)

    status: int = ExitStatus.NO_ANSWER
    try:
        jvm.skip_thread_detaching()
        shutdown.set_temporary_directory(temporary_directory)
        _record_directories.append(Path(temporary_directory))
        threading.Thread(target=exit_after_supervisor, daemon=True).start()
        status = command()
    finally:
        shutdown.exit_process(_STATUS_OFFSET + status)


def _get_exit_status(return_code: int, temporary_directory: Path) -> int:
    status = return_code - _STATUS_OFFSET
    if status in ExitStatus or status - 128 in shutdown.SIGNALS:
        return status
    if -return_code in shutdown.SIGNALS:  # It arrived before the child had a handler.
        return 128 - return_code
    if return_code == heap_watchdog.EXIT_STATUS:
        print_warning(heap_watchdog.MESSAGE)
        return ExitStatus.NO_ANSWER
    if (temporary_directory / shutdown.JAVA_STARTING_MARKER).exists():
        print_warning(jvm.describe_start_failure(jvm_launcher.OPTIONS_VARIABLE))
        return ExitStatus.BAD_INPUT
    cause = f"exit status {return_code}"
    with suppress(ValueError):
        cause = signal.Signals(-return_code).name
    print_warning(f"no answer: the reasoning process crashed or was killed ({cause})")
    return ExitStatus.NO_ANSWER
