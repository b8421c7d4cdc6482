import shutil
import signal
import sys

import pytest

from commandline import (
    EXAMPLE,
    QUICK_JVM_ENVIRONMENT,
    Command,
    wait_until,
    write_ontology,
    write_pigeonhole,
)
from r2o2 import reasoning, table
from r2o2.measuring import worker_tasks
from r2o2.measuring.classification import open_benchmark
from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import Limits
from r2o2.measuring.profiling import Plan, get_run_limit
from r2o2.table import Run, Status

pytestmark = pytest.mark.slow

# The full warm-up repeats these two cases: below and above the size limit for rivals.
SHORT_WARMUP_PROGRAM = """
from r2o2 import cli
from r2o2.measuring import classification
assert classification._WARMUP_CLASS_COUNTS
classification._WARMUP_CLASS_COUNTS = (20, 210)
cli.main()
"""


@pytest.fixture
def corpus_directory(tmp_path):
    corpus_directory = tmp_path / "ontologies"
    corpus_directory.mkdir()
    shutil.copy(EXAMPLE, corpus_directory)
    (corpus_directory / "broken.ofn").write_text("Ontology(SubClassOf(")
    return corpus_directory


def test_profile_resumes_after_sigkill(tmp_path, corpus_directory):
    write_pigeonhole(corpus_directory / "hard.ofn")
    write_ontology(corpus_directory / "simple.ofn", "SubClassOf(:A :B)")
    command, path = Command(tmp_path), tmp_path / "table.csv"
    command.environment |= QUICK_JVM_ENVIRONMENT
    arguments = (
        "profile",
        corpus_directory,
        "-o",
        path,
        "--components",
        "hermit,elk",
        "--timeout",
        2,
    )

    process = command.start(*arguments)
    wait_until(lambda: path.exists() and "bicycles" in path.read_text())
    process.send_signal(signal.SIGKILL)
    process.communicate()
    command.assert_cleaned_up()
    first_row = table.read(path).rows[0]
    with path.open("a") as file:
        file.write("1,hard.ofn,truncated")

    summary = command.run_json(*arguments, "--jobs", 2)
    command.assert_cleaned_up()
    assert list(summary["skipped"]) == ["broken.ofn"]
    rows = {row.ontology: row for row in table.read(path).rows}
    assert (summary["ontologies"], rows["bicycles.ofn"]) == (3, first_row)
    assert len(first_row.metrics) == 91
    assert first_row.runs["hermit"].status is Status.OK
    assert first_row.runs["elk"].status is Status.UNTRUSTED
    assert rows["hard.ofn"].runs["hermit"].status is Status.TIMEOUT
    elk, hermit = (rows["simple.ofn"].runs[name] for name in ("elk", "hermit"))
    assert (elk.status, elk.digest) == (Status.OK, hermit.digest)


def test_a_resumed_table_keeps_its_components(tmp_path, corpus_directory):
    command, path = Command(tmp_path), tmp_path / "table.csv"
    command.run_json("profile", corpus_directory, "-o", path, "--components", "saturation")
    write_ontology(corpus_directory / "later.ofn", "SubClassOf(:A :B)")

    status, _, err = command.run("profile", corpus_directory, "-o", path)
    assert status == 0
    assert "qtableau" in err
    finished = table.read(path)
    assert (finished.components, len(finished.rows)) == (("saturation",), 2)


def test_profile_measures_realisation_where_there_are_individuals(tmp_path):
    (directory := tmp_path / "ontologies").mkdir()
    write_ontology(directory / "tbox.ofn", "SubClassOf(:A :B)")
    write_ontology(directory / "abox.ofn", "SubClassOf(:A :B) ClassAssertion(:A :a)")
    command, path = Command(tmp_path), tmp_path / "table.csv"
    command.environment |= QUICK_JVM_ENVIRONMENT
    options = ("--components", "saturation,elk", "--tasks", "classification,realisation")
    assert command.run_json("profile", directory, "-o", path, *options)["skipped"] == {}
    result = table.read(path)
    rows = {row.label: row for row in result.rows}
    assert list(rows) == ["abox.ofn", "abox.ofn (realisation)", "tbox.ofn"]
    assert [row.probe[result.probe_names.index("realisation")] for row in result.rows] == [0, 1, 0]
    runs = [run for row in result.rows[:2] for run in row.runs.values()]
    assert all(run.status is Status.OK and run.peak_mb >= 0 for run in runs)
    assert len({run.digest for run in runs}) == 2


def test_cutoff_limits_only_delegates_after_a_success_of_saturation():
    plan = Plan((), (), Limits(10, 64), cutoff_factor=3)
    limits = [get_run_limit(plan, "hermit", Run(Status.OK, s)) for s in (0.01, 2, 5)]
    assert limits == [1, 6, 10]
    assert get_run_limit(plan, "hermit", Run(Status.ERROR, 0.01)) == 10
    assert get_run_limit(plan, "saturation-other", Run(Status.OK, 0.01)) == 10


def test_bench_compares_hierarchies_and_resumes(tmp_path, corpus_directory):
    command, path = Command(tmp_path), tmp_path / "results.csv"
    command.environment |= QUICK_JVM_ENVIRONMENT
    command.program = [sys.executable, "-c", SHORT_WARMUP_PROGRAM]
    has_konclude = reasoning.get_components()["konclude"] is None
    complete_peer = "konclude" if has_konclude else "hermit"
    arguments = ("bench", corpus_directory, "-o", path, "--peers", f"elk,{complete_peer}")
    arguments += ("--rivals", "jfact")

    summary = command.run_json(*arguments)
    command.assert_cleaned_up()
    systems = summary["systems"]
    assert [systems[name]["solved"] for name in ("r2o2", complete_peer, "elk")] == [1, 1, 0]
    assert (systems["elk"]["wrong"], systems["elk"]["total_s"]) == (1, 60)
    assert "jfact" not in systems
    assert summary["fastest_peer"]["solved"] == 1
    assert summary["fastest_peer"]["total_s"] <= systems[complete_peer]["total_s"]
    assert all(metrics["peak_mb"] > 0 for metrics in systems.values())
    assert (summary["unchecked"], summary["disagreements"]) == ([], [])
    assert list(summary["skipped"]) == ["broken.ofn"]

    content = path.read_bytes()
    status, out, _ = command.run(*arguments)
    assert (status, path.read_bytes()) == (0, content)
    assert "worst against elk" in out


def test_a_tie_breaker_votes_only_where_it_is_trusted():
    entry = Entry("example", "example", EXAMPLE)
    with open_benchmark((), (), "race", Limits(60, 1024, True)) as benchmark:
        digest = benchmark._query_tie_breaker(entry, "hermit")
        assert digest and digest == benchmark._query_tie_breaker(entry, "saturation")
        assert benchmark._query_tie_breaker(entry, "elk") is None


def test_differences_between_saved_hierarchies_are_listed(tmp_path):
    worker_tasks.load_ontology(EXAMPLE, offline=True)
    for name in ("hermit", "elk"):
        digest = worker_tasks.classify_ontology(name).digest
        worker_tasks.write_hierarchy(tmp_path / f"{name}.ofn")
        assert worker_tasks.compute_digest(tmp_path / f"{name}.ofn") == digest
    differences = worker_tasks.find_differences(tmp_path / "hermit.ofn", tmp_path / "elk.ofn", 10)
    assert any(
        "Tandem" in line and "SharedCycle" in line and "first" in line for line in differences
    )
