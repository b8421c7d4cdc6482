"""The archive of classes, which the first command builds."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from commandline import EXAMPLE, Command
from r2o2 import archive, jvm
from r2o2.cli import warm
from r2o2.errors import NoAnswerError

NOTICE = "preparing a faster start"
# As the `r2o2` script, but outside a virtual environment, so that the cache is below HOME.
PROGRAM = "import sys; sys.base_prefix = sys.prefix; from r2o2.cli import main; main()"


@pytest.fixture
def command(tmp_path):
    command = Command(tmp_path)
    command.program = [sys.executable, "-c", PROGRAM]
    command.environment["HOME"] = str(tmp_path)
    del command.environment["R2O2_NO_WARM"]
    return command


def list_cache(home):
    return sorted(path.suffix for path in (home / ".cache/r2o2").iterdir())


@pytest.mark.slow
def test_one_of_two_first_commands_builds_the_archive_that_the_next_uses(command, tmp_path):
    processes = [command.start("classify", EXAMPLE) for _ in range(2)]
    errors = [process.communicate(timeout=300)[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0]
    assert sorted(NOTICE in text for text in errors) == [False, True]
    assert list_cache(tmp_path) == [".aot"]
    command.assert_cleaned_up()

    log = tmp_path / "classes.log"
    # On a large machine, half of the memory is a heap on which Java would ignore the archive.
    command.environment["R2O2_JAVA_OPTIONS"] = f"-XX:MaxRAM=256g -Xlog:class+load:file={log}"
    assert command.run("classify", EXAMPLE)[::2] == (0, "")
    assert "org.r2o2.R2O2Reasoner source: shared objects file" in log.read_text()

    (path,) = (tmp_path / ".cache/r2o2").iterdir()
    os.truncate(path, 1 << 20)
    assert command.run_json("classify", EXAMPLE)["classes"] == 13


def test_growth_in_python_does_not_collect_the_heap_of_java(tmp_path):
    log = tmp_path / "gc.log"
    program = f"""
import gc, r2o2
r2o2.start_java(options=["-Xlog:gc:file={log}"])
blocks = []
for _ in range(5):
    blocks.append(b"x" * (50 << 20))
    gc.collect()
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)
    assert "Using" in log.read_text()
    assert "System.gc()" not in log.read_text()


def test_ctrl_c_skips_the_build_and_keeps_the_exit_status(command, tmp_path):
    process = command.start("check", EXAMPLE)
    assert NOTICE in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=10)
    assert (process.returncode, err) == (1, "")
    assert "1 unsatisfiable" in out
    assert list_cache(tmp_path) == [".attempt"]
    command.assert_cleaned_up()


@pytest.fixture
def attempts(tmp_path, monkeypatch):
    """The builds that were attempted, which all fail."""
    paths = []

    def fail_build(path):
        paths.append(path)
        raise NoAnswerError("cannot build the archive")

    monkeypatch.delenv("R2O2_NO_WARM")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(jvm, "get_archive_path", lambda: tmp_path / "cache" / "a-b.aot")
    monkeypatch.setattr(warm, "_build_archive", fail_build)
    return paths


def test_a_failed_build_is_repeated_after_a_day(attempts):
    for _ in range(2):
        warm.build_archive_after_command(["classify"], 0)
    assert len(attempts) == 1
    os.utime(attempts[0].with_suffix(".attempt"), (time.time() - 25 * 3600,) * 2)
    warm.build_archive_after_command(["classify"], 0)
    assert len(attempts) == 2


def test_no_build_follows_a_failure_or_help(attempts):
    warm.build_archive_after_command(["classify"], 2)
    warm.build_archive_after_command(["classify", "--help"], 0)
    assert attempts == []


def test_a_full_or_unusable_directory_is_no_error(attempts, tmp_path, monkeypatch, capsys):
    (tmp_path / "cache").touch()
    warm.build_archive_after_command(["classify"], 0)
    (tmp_path / "cache").unlink()
    usage = shutil.disk_usage(tmp_path)._replace(free=1 << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    warm.build_archive_after_command(["classify"], 0)
    assert (attempts, capsys.readouterr().err) == ([], "")


def test_a_read_only_environment_uses_the_home_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "environment"))
    monkeypatch.setattr(os, "access", lambda _, mode: mode == os.F_OK)  # Root may write anywhere.
    path = archive.get_archive_path(Path(sys.executable), [EXAMPLE])
    assert path.parent == tmp_path / ".cache/r2o2"
