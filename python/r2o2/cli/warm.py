"""Build the archive of classes now, which otherwise follows the first command."""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from r2o2 import archive, jvm, jvm_locator
from r2o2.cli import jvm_launcher, shutdown
from r2o2.cli.output import ExitStatus, print_report, print_warning
from r2o2.errors import JavaUnavailableError, NoAnswerError

DISABLING_VARIABLE = "R2O2_NO_WARM"

# These only report on the installation.
_SKIPPING_ARGUMENTS = {"-h", "--help", "classpath", "doctor"}
_STEP_TIMEOUT_S = 120
_RETRY_INTERVAL_S = 24 * 3600
_MIN_FREE_BYTES = 256 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """This command has no options."""


def run(arguments: argparse.Namespace) -> ExitStatus:
    path = jvm.get_archive_path()
    if not path.is_file():
        _build_archive(path)
    line = f"Commands will start from {path} ({path.stat().st_size >> 20} MB)."
    print_report({"archive": str(path)}, [line], as_json=arguments.json)
    return ExitStatus.DONE


def build_archive_after_command(argv: Sequence[str], status: int) -> None:
    """Build a missing archive if the command answered. Neither failure nor a signal is an error.

    The build runs in the foreground, so that no process outlives the command.
    """
    has_answered = status in (ExitStatus.DONE, ExitStatus.INCONSISTENT)
    if not has_answered or _SKIPPING_ARGUMENTS & {*argv} or os.environ.get(DISABLING_VARIABLE):
        return
    with suppress(OSError, JavaUnavailableError, shutdown.SignalExit):
        shutdown.raise_on_signals()
        path = jvm.get_archive_path()
        if not path.is_file() and _claim_attempt(path):
            print_warning(
                "preparing a faster start for later commands, once; Ctrl-C or "
                f"{DISABLING_VARIABLE}=1 skips this"
            )
            try:
                _build_archive(path)
            except NoAnswerError as error:
                print_warning(str(error))
        shutdown.ignore_signals()


def _claim_attempt(path: Path) -> bool:
    """Whether this process may build `path`: among concurrent ones only one may, once a day."""
    if not path.is_absolute():  # The user has no home directory.
        return False
    if not str(jvm.JAR_DIRECTORY).isascii():  # JPype then disables every archive.
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    if shutil.disk_usage(path.parent).free < _MIN_FREE_BYTES:
        return False
    marker = path.with_suffix(".attempt")
    if marker.exists() and time.time() - marker.stat().st_mtime > _RETRY_INTERVAL_S:
        marker.unlink()
    try:
        marker.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def _build_archive(path: Path) -> None:
    """Record the classes that a warm-up run loads and links, and write them to `path`."""
    home = jvm_locator.find_java_home(jvm_locator.find_jvm_library())
    if home is None:
        raise NoAnswerError("cannot find the java program that belongs to the JVM in use")
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_stale_files(path)
    # The archive serves every later command, so the settings of this one must not affect it.
    excluded = (*jvm.OPTION_VARIABLES, "JDK_JAVA_OPTIONS", "R2O2_REASONERS")
    environment = {name: value for name, value in os.environ.items() if name not in excluded}
    environment[archive.RECORDING_VARIABLE] = "1"
    options = [archive.OBJECT_LAYOUT_OPTION, "-XX:AOTConfiguration=configuration"]
    # Recorded profiles would confine hot methods to the first compiler in every later JVM.
    options += ["-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTRecordTraining"]
    environment[jvm_launcher.OPTIONS_VARIABLE] = " ".join([*options, "-XX:AOTMode=record"])
    with tempfile.TemporaryDirectory(prefix=f"{path.stem}.", dir=path.parent) as directory:
        environment["TMPDIR"] = directory
        _run_step([sys.executable, "-P", "-m", "r2o2.cli.warmup"], directory, environment)
        environment["CLASSPATH"] = os.fsdecode(Path(directory, "classpath").read_bytes())
        options += ["-XX:AOTMode=create", "-XX:AOTCache=new.aot", "-XX:-UsePerfData"]
        java = str(home / "bin" / "java")
        _run_step([java, *jvm_locator.ACCESS_OPTIONS, *options], directory, environment)
        new_archive = Path(directory, "new.aot")
        new_archive.chmod(0o644)  # Java makes it read-only, which on Windows bars its removal.
        with new_archive.open("r+b") as file:
            os.fsync(file.fileno())
        new_archive.replace(path)
    path.with_suffix(".attempt").unlink(missing_ok=True)


def _remove_stale_files(path: Path) -> None:
    """Remove this installation's other archives, and the directories of killed builds."""
    installation = path.name.partition("-")[0]
    for entry in [*path.parent.glob(f"{installation}-*"), *path.parent.glob("classes-*.jsa")]:
        with suppress(OSError):
            if not entry.is_dir():
                if entry.stem != path.stem:
                    entry.unlink()
            elif time.time() - entry.stat().st_mtime > 2 * _STEP_TIMEOUT_S:
                shutil.rmtree(entry)


def _run_step(command: list[str], directory: str, environment: dict[str, str]) -> None:
    import subprocess

    try:
        subprocess.run(
            command,
            cwd=directory,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_STEP_TIMEOUT_S,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise NoAnswerError(f"cannot build the archive within {_STEP_TIMEOUT_S} s") from None
    except subprocess.CalledProcessError as error:
        last_lines = error.stdout.decode(errors="replace").splitlines()[-3:]
        raise NoAnswerError("\n".join(["cannot build the archive:", *last_lines])) from None
