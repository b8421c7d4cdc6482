"""`r2o2 profile --scheduler` on a real Dask scheduler and real workers, all on loopback."""

import json
import signal
import socket
import subprocess
import sys
from pathlib import Path

import distributed
import psutil
import pytest
from rdflib import RDF

from commandline import Command, wait_until, write_ontology, write_pigeonhole
from data_commands import EX, write_turtle
from r2o2 import table
from r2o2.table import Status

pytestmark = pytest.mark.slow

LOOPBACK_OPTIONS = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class DaskCluster:
    def __init__(self, corpus_directory):
        corpus_directory.mkdir()
        self.directory = corpus_directory
        self.marker = Command(corpus_directory)
        self.dask_processes = []
        scheduler_file = corpus_directory / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", 0, "--scheduler-file", scheduler_file)
        wait_until(
            lambda: scheduler_file.exists() and scheduler_file.read_text().rstrip().endswith("}")
        )
        self.address = json.loads(scheduler_file.read_text())["address"]

    def start(self, *arguments, **environment):
        process = psutil.Popen(
            [Path(sys.executable).with_name("dask"), *map(str, arguments), *LOOPBACK_OPTIONS],
            cwd=self.directory,
            env={**self.marker.environment, **environment},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.dask_processes.append(process)
        return process

    def start_worker(self, name, **environment):
        options = ("--name", name, "--nthreads", 1, "--no-nanny")
        return self.start("worker", self.address, *options, **environment)

    def has_worker(self, name):
        with distributed.Client(self.address, set_as_default=False) as client:
            workers = client.scheduler_info()["workers"]
            return any(info["name"] == name for info in workers.values())

    def is_measuring(self, name):
        """Whether this worker is measuring an ontology."""
        with distributed.Client(self.address, set_as_default=False) as client:
            workers = client.scheduler_info()["workers"]
            addresses = [address for address, info in workers.items() if info["name"] == name]
            return bool(addresses) and any(
                key.startswith("profile-") for key in client.call_stack().get(addresses[0], ())
            )

    def assert_no_reasoner_process(self):
        dask = {process.pid for process in self.dask_processes}
        wait_until(lambda: {process.pid for process in self.marker.list_processes()} <= dask, 10)
        wait_until(lambda: not list(self.marker.temporary_directory.glob("r2o2-*")), 10)


@pytest.fixture
def dask(tmp_path):
    cluster = DaskCluster(tmp_path / "dask")
    yield cluster
    for process in cluster.dask_processes:
        if process.poll() is None:
            process.kill()
        process.wait()


@pytest.fixture
def corpus_directory(tmp_path, monkeypatch):
    """A relative path, which does not exist in the workers' working directory."""
    monkeypatch.chdir(tmp_path)
    Path("ontologies").mkdir()
    return Path("ontologies")


def test_a_killed_worker_loses_no_row(dask, corpus_directory, tmp_path):
    # Each runs until the timeout, so that both workers are busy for a while.
    names = [write_pigeonhole(corpus_directory / f"hard{number}.ofn").name for number in range(6)]
    names += [
        write_ontology(corpus_directory / f"easy{n}.ofn", "SubClassOf(:A :B)").name
        for n in range(6)
    ]
    (corpus_directory / "broken.ofn").write_text("Ontology(SubClassOf(")
    killed_worker = dask.start_worker("killed")
    command, path = Command(tmp_path), tmp_path / "table.csv"
    options = ("--components", "hermit", "--timeout", 1, "--memory", "512M", "--json")

    client = command.start(
        "profile", corpus_directory, "-o", path, "--scheduler", dask.address, *options
    )
    wait_until(lambda: path.exists() and "killed" in path.read_text())
    # While suspended, it keeps an ontology unfinished however long the other worker takes to join.
    wait_until(lambda: dask.is_measuring("killed"))
    killed_worker.suspend()
    initial_rows = table.read(path).rows
    dask.start_worker("remaining")
    # Dask may have given all the work to the suspended worker, which cannot release any.
    wait_until(lambda: dask.has_worker("remaining"))
    assert client.poll() is None
    killed_worker.kill()
    out, err = client.communicate(timeout=300)

    assert client.returncode == 0, err
    assert list(json.loads(out)["skipped"]) == ["broken.ofn"]
    rows = table.read(path).rows
    assert sorted(row.ontology for row in rows) == sorted(names)
    assert rows[: len(initial_rows)] == initial_rows
    assert {row.machine.split(", ")[-1] for row in rows} == {
        f"worker {name} on {socket.gethostname()}" for name in ("killed", "remaining")
    }
    for row in rows:
        expected = Status.TIMEOUT if "hard" in row.ontology else Status.OK
        assert row.runs["hermit"].status is expected
    command.assert_cleaned_up()
    dask.assert_no_reasoner_process()


def test_a_run_ends_cleanly_on_an_interrupt_and_without_its_scheduler(
    dask, corpus_directory, tmp_path
):
    write_pigeonhole(corpus_directory / "hard.ofn")
    dask.start_worker("only")
    command = Command(tmp_path)
    options = ("--scheduler", dask.address, "--components", "hermit", "--timeout", 600)

    client = command.start("profile", corpus_directory, "-o", "table.csv", *options)
    wait_until(lambda: dask.is_measuring("only"))
    client.send_signal(signal.SIGINT)
    client.communicate(timeout=60)
    assert client.returncode == 128 + signal.SIGINT
    dask.assert_no_reasoner_process()

    wait_until(lambda: not dask.is_measuring("only"))
    client = command.start("profile", corpus_directory, "-o", "table.csv", *options)
    wait_until(lambda: dask.is_measuring("only"))
    dask.scheduler.kill()
    _, err = client.communicate(timeout=120)
    assert client.returncode == 3
    assert "lost the scheduler" in err
    assert "Traceback" not in err
    assert table.read(Path("table.csv")).rows == ()


@pytest.mark.parametrize("address", ["", "nonsense://127.0.0.1:1"])
def test_an_invalid_address_is_reported(address, corpus_directory, tmp_path):
    write_ontology(corpus_directory / "a.ofn")
    status, _, err = Command(tmp_path).run(
        "profile", corpus_directory, "-o", "t", "--scheduler", address
    )
    assert (status, Path("t").exists()) == (2, False)
    assert (address or "needs an address") in err


def test_materialize_distributes_data_files(dask, tmp_path):
    schema = write_ontology(tmp_path / "schema.ofn", "SubClassOf(:A :B)")
    files = [write_turtle(tmp_path / f"{name}.ttl", f":{name} a :A .") for name in "xyz"]
    dask.start_worker("w1")
    directory = tmp_path / "out"
    options = ("-o", directory, "--new", "--scheduler", dask.address)
    report = Command(tmp_path).run_json("materialize", schema, "--each", *files, *options)
    assert [entry["counts"]["types"] for entry in report["files"]] == [2, 2, 2]
    assert sorted(path.name for path in directory.iterdir()) == ["x.nt", "y.nt", "z.nt"]
    assert f"<{EX.y}> <{RDF.type}> <{EX.B}> .\n" in (directory / "y.nt").read_text()
    dask.assert_no_reasoner_process()
