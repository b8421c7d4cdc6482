"""Exit status 1 means an inconsistent ontology, whatever happens to the JVM or to Python."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from commandline import EXAMPLE, Command, wait_until, write_ontology, write_pigeonhole

# The supervisor's code path for macOS and Windows.
SPAWNING_PROGRAM = "from r2o2 import cli; cli.supervisor._USES_FORK = False; cli.main()"


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A JVM that crashes writes its report there.
    return Command(tmp_path)


@pytest.fixture(params=["fork", "spawn"])
def supervised_command(request, command):
    if request.param == "spawn":
        command.program = [sys.executable, "-c", SPAWNING_PROGRAM]
    return command


def start_endless_classification(command, directory):
    """The command's process and the child that holds the JVM, once a worker runs."""
    path = write_pigeonhole(directory / "endless.ofn")
    process = command.start("classify", path, "--component", "jfact")
    wait_until(lambda: len(command.list_processes()) > 2)
    (child,) = psutil.Process(process.pid).children()
    return process, child


def test_answers_keep_their_statuses(supervised_command, tmp_path):
    inconsistent = write_ontology(tmp_path / "o.ofn", "ClassAssertion(owl:Nothing :a)")
    assert supervised_command.run("classify", EXAMPLE)[0] == 0
    assert supervised_command.run("classify", inconsistent)[0] == 1
    assert supervised_command.run("classify", "--no-such-option")[0] == 2
    status, out, _ = supervised_command.run("--help")
    assert (status, out.split()[:2]) == (0, ["usage:", "r2o2"])
    supervised_command.assert_cleaned_up()


@pytest.mark.parametrize(
    ("variable", "options"),
    [
        ("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -XX:+UseSerialGC"),
        ("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption"),
        ("JAVA_TOOL_OPTIONS", "-javaagent:missing.jar"),
        ("_JAVA_OPTIONS", "-Xmx1k"),
        ("R2O2_JAVA_OPTIONS", "-Xms4g -Xmx64m"),
        ("R2O2_JAVA_OPTIONS", "--add-modules=no.such.module"),
        ("R2O2_JAVA_OPTIONS", "'-Dunclosed"),
    ],
)
def test_a_jvm_that_does_not_start_exits_with_2(command, variable, options):
    command.environment[variable] = options
    status, _, err = command.run("check", EXAMPLE)
    assert status == 2
    assert variable in err.splitlines()[-1]
    command.assert_cleaned_up()


def test_a_measuring_jvm_that_does_not_start_exits_with_2(command):
    command.environment["_JAVA_OPTIONS"] = "-Xmx1k"
    status, _, err = command.run("profile", EXAMPLE.parent, "-o", "table.csv")
    assert status == 2
    assert "Java did not start" in err


@pytest.mark.parametrize(
    ("signal_number", "cause"), [(signal.SIGKILL, "SIGKILL"), (signal.SIGILL, "exit status 1")]
)
def test_a_crash_exits_with_3(supervised_command, tmp_path, signal_number, cause):
    # With this option, a fatal error ends the JVM with status 1 instead of SIGABRT.
    supervised_command.environment["R2O2_JAVA_OPTIONS"] = "-XX:-CreateCoredumpOnCrash"
    process, child = start_endless_classification(supervised_command, tmp_path)
    child.send_signal(signal_number)
    _, err = process.communicate(timeout=60)
    assert process.returncode == 3
    assert f"crashed or was killed ({cause})" in err
    supervised_command.assert_cleaned_up()


@pytest.mark.parametrize(
    ("signal_number", "expected"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_a_signal_to_the_command_ends_every_process(
    supervised_command, tmp_path, signal_number, expected
):
    process, _ = start_endless_classification(supervised_command, tmp_path)
    process.send_signal(signal_number)
    process.wait(timeout=60)
    process.communicate(timeout=60)
    assert process.returncode == expected
    supervised_command.assert_cleaned_up()


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("raise RuntimeError", 3),
        ("raise BaseException", 3),
        ("import os; os._exit(1)", 3),
        ("import os; os._exit(0)", 3),
        ("raise SystemExit(1)", 2),
    ],
)
def test_a_library_that_fails_on_import_never_exits_with_0_or_1(
    command, tmp_path, statement, expected
):
    (tmp_path / "sklearn.py").write_text(statement)
    command.environment["PYTHONPATH"] = str(tmp_path)
    assert command.run("train", "table.csv", "-o", "models")[0] == expected


def test_an_unwritable_standard_error_does_not_change_the_status(command):
    with Path("/dev/full").open("w") as full:
        arguments = [*command.program, "classify", "missing.ofn"]
        assert subprocess.run(arguments, stderr=full, timeout=60).returncode == 2


def test_a_closed_output_pipe_exits_with_141(command):
    read_end, write_end = os.pipe()
    os.close(read_end)
    process = subprocess.run([*command.program, "classpath"], stdout=write_end, timeout=60)
    os.close(write_end)
    assert process.returncode == 141
