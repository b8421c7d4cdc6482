"""Runs `r2o2` as users do, and finds leaked processes and files."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

EXAMPLE = Path(__file__).parents[1] / "examples" / "bicycles.ofn"
# For commands that start several JVMs on tiny inputs, where the optimising compiler is a loss.
QUICK_JVM_ENVIRONMENT = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1"}


class Command:
    """The command's own temporary directory also identifies every process that descends from it."""

    def __init__(self, directory):
        self.temporary_directory = directory / "scratch"
        self.temporary_directory.mkdir()
        self.program = [Path(sys.executable).with_name("r2o2")]
        self.environment = {**os.environ, "TMPDIR": str(self.temporary_directory)}

    def start(self, *arguments):
        return subprocess.Popen(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A test run in the background would make the child inherit SIG_IGN.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, *arguments):
        """The exit status, standard output and standard error."""
        process = self.start(*arguments)
        out, err = process.communicate(timeout=300)
        return process.returncode, out, err

    def run_json(self, *arguments):
        status, out, err = self.run(*arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    def list_processes(self):
        processes = []
        for process in psutil.process_iter(["name", "ppid"]):
            with suppress(psutil.Error):
                if process.environ().get("TMPDIR", "").startswith(str(self.temporary_directory)):
                    processes.append(process)
        return processes

    def assert_cleaned_up(self):
        wait_until(lambda: not self.list_processes(), 5)
        assert list(self.temporary_directory.iterdir()) == []


def wait_until(condition, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline, "the condition was not met before the timeout"
        time.sleep(0.02)


def write_ontology(path, *axioms):
    lines = ["Prefix(:=<http://example.org/t#>)", "Ontology(<http://example.org/t>", *axioms, ")"]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def write_pigeonhole(path, hole_count=16):
    """Whether :Flock is satisfiable takes every tableau exponential time."""
    pigeons = range(hole_count + 1)
    axioms = [
        f"SubClassOf(:Flock ObjectUnionOf({' '.join(f':P{p}H{h}' for h in range(hole_count))}))"
        for p in pigeons
    ]
    axioms += [
        f"DisjointClasses({' '.join(f':P{p}H{h}' for p in pigeons)})" for h in range(hole_count)
    ]
    return write_ontology(path, *axioms)
