"""Unit tests of the modules behind `profile` and `bench`."""

import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commandline import EXAMPLE, wait_until
from r2o2.errors import BadInputError, MemoryLimitError, NoAnswerError, TimeLimitError
from r2o2.measuring import checkpoint_csv, classification_results, corpus, konclude
from r2o2.measuring.adjudication import Agreement, adjudicate_digests
from r2o2.measuring.child_process import ChildProcess
from r2o2.measuring.jvm_worker import Limits
from r2o2.measuring.profiling import (
    MachineSetupError,
    Plan,
    Profiler,
    get_inventory,
    mark_wrong_runs,
)
from r2o2.table import Run, Status

pytestmark = pytest.mark.slow

HEADER = ["ontology", "limit_s", "elk_status"]
ROWS = [["café", "5", "ok"], ['a,"b"', "5", "error"], ["c", "5", "ok"]]


def write_rows(path):
    with checkpoint_csv.open_checkpoint(path, HEADER, {"limit_s": "5"}) as checkpoint:
        for row in ROWS[len(checkpoint.records) :]:
            checkpoint.append(row)


def test_a_checkpoint_resumes_after_truncation_at_any_byte(tmp_path):
    path = tmp_path / "t.csv"
    write_rows(path)
    complete_content = path.read_bytes()
    for length in range(len(complete_content) + 1):
        path.write_bytes(complete_content[:length])
        write_rows(path)
        assert path.read_bytes() == complete_content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"my notes", "did not write it"),
        (b"\xff\xfe\n", "UTF-8"),
        (b"ontology,limit_s,hermit_status\na,5,o", "measures hermit, not elk"),
        (b"ontology,limit_s,elk_status\na,9,ok\nb,", "limit_s is 9, not 5"),
        (b"ontology,limit_s,elk_status\na,5\n", "line 2"),
    ],
)
def test_an_incompatible_checkpoint_is_rejected_unchanged(tmp_path, content, cause):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(BadInputError, match=cause):
        write_rows(tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_bytes() == content


def test_a_checkpoint_has_one_writer(tmp_path):
    with (
        checkpoint_csv.open_checkpoint(tmp_path / "t.csv", HEADER, {}),
        pytest.raises(BadInputError, match="run"),
    ):
        write_rows(tmp_path / "t.csv")


def test_a_directory_and_a_manifest_select_files(tmp_path):
    for name in ("a.v1.ofn.xz", "b.owl", "b.ttl", "catalog-v001.xml", "notes.txt", ".hidden.owl"):
        (tmp_path / name).touch()
    assert [entry.name for entry in corpus.find_entries(tmp_path)] == [
        "a.v1.ofn.xz",
        "b.owl",
        "b.ttl",
    ]
    manifest = tmp_path / "m.tsv"
    manifest.write_text("id\tsplit\tfamily\na.v1\ttrain\tf\nb\tdev\tg\nc\tbench\th\n")
    only = corpus.Entry("a.v1", "f", tmp_path / "a.v1.ofn.xz")
    assert corpus.find_entries(tmp_path, manifest, "train") == [only]
    for split, cause in {"dev": "b.owl and b.ttl", "bench": "no such", "x": "no split"}.items():
        with pytest.raises(BadInputError, match=cause):
            corpus.find_entries(tmp_path, manifest, split)


def test_a_child_is_killed_with_its_processes_and_files_and_starts_again():
    with ChildProcess() as child:
        temporary_directory = Path(child.call(tempfile.gettempdir, 60))
        first = child.call(os.getpid, 60)
        with pytest.raises(ZeroDivisionError):
            child.call(partial(divmod, 1, 0), 60)
        assert child.call(os.getpid, 60) == first
        grandchild = psutil.Process(
            child.call(partial(os.posix_spawnp, "sleep", ["sleep", "600"], {}), 60)
        )
        with pytest.raises(TimeLimitError):
            child.call(partial(time.sleep, 600), 0.1)
        wait_until(lambda: not is_alive(grandchild), 5)
        assert not temporary_directory.exists()
        with pytest.raises(NoAnswerError, match="status 7"):
            child.call(partial(os._exit, 7), 60)
        assert child.call(os.getpid, 60) != first


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_memory_limit_covers_a_childs_children():
    allocating_command = ["python3", "-c", "import time; x = b'x' * (200 << 20); time.sleep(600)"]
    with ChildProcess(resident_limit_mb=100) as child, pytest.raises(MemoryLimitError):
        child.call(partial(subprocess.run, allocating_command), 60)


def test_an_error_line_fails_konclude_despite_its_exit_status(tmp_path):
    program = tmp_path / "program"
    program.write_text("#!/bin/sh\necho '{error} cannot parse'\n")
    program.chmod(0o755)
    with pytest.raises(NoAnswerError, match="cannot parse"):
        konclude.run_classification(str(program), tmp_path / "in", tmp_path / "out")


def test_finding_an_inconsistency_does_not_fail_konclude(tmp_path):
    program = tmp_path / "program"
    program.write_text(
        "#!/bin/sh\n"
        "echo \"{error} 'Consistency-Checking' processing step failed.\"\n"
        "echo \"{info} Ontology 'kb' for Query 'q' is inconsistent.\"\n"
    )
    program.chmod(0o755)
    assert konclude.run_classification(str(program), tmp_path / "in", tmp_path / "out").seconds > 0


@given(st.lists(st.sampled_from("abc"), max_size=7))
def test_only_a_strict_majority_keeps_the_status_ok(digests):
    runs = {str(i): Run(Status.OK, 1, digest) for i, digest in enumerate(digests)}
    marked = mark_wrong_runs({**runs, "slow": Run(Status.TIMEOUT, 5)})
    assert marked.pop("slow").status is Status.TIMEOUT
    for run in marked.values():
        has_majority = digests.count(run.digest) > len(digests) / 2
        assert run.status is (Status.OK if has_majority else Status.WRONG)


def test_external_reasoners_vote_only_where_no_component_answered():
    def find_wrong_systems(**digests):
        runs = {name: Run(Status.OK, 1, digest) for name, digest in digests.items()}
        marked = mark_wrong_runs(runs, external_reasoners={"one", "two", "three"})
        return {name for name, run in marked.items() if run.status is Status.WRONG}

    assert find_wrong_systems(hermit="a", one="b", two="b", three="a") == {"one", "two"}
    assert find_wrong_systems(one="b", two="b", three="a") == {"three"}


def test_a_machine_that_lacks_a_component_measures_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("R2O2_KONCLUDE", str(tmp_path / "absent"))
    limits = Limits(5, 512)
    profiler = Profiler(Plan(get_inventory(limits).metric_names, ("konclude",), limits), "node7")
    with profiler.worker, pytest.raises(MachineSetupError, match="node7: konclude is not inst"):
        profiler.process_entry(corpus.Entry("a", "a", EXAMPLE))


@pytest.mark.parametrize(
    ("digests", "answered_by", "tie_breakers", "agreement", "expected_wrong"),
    [
        ("aaab", "elk", {}, Agreement.AGREED, {"elk"}),
        ("a--b", "hermit", {}, Agreement.UNCHECKED, {"elk"}),
        ("aba-", "konclude", {}, Agreement.SETTLED, {"konclude"}),
        ("abba", "elk", {}, Agreement.SETTLED, {"r2o2", "elk"}),
        ("aba-", "hermit", {"jfact": "b"}, Agreement.SETTLED, {"r2o2", "hermit"}),
        ("ab--", "factpp", {"jfact": "c", "hermit": "a"}, Agreement.SETTLED, {"konclude"}),
        ("aba-", "hermit", {"hermit": "a"}, Agreement.UNSETTLED, {"r2o2"}),
        ("ab--", "saturation-restarts", {}, Agreement.UNSETTLED, {"r2o2"}),
        ("ab--", "hermit", {"konclude": "a"}, Agreement.SETTLED, {"konclude"}),
        ("ab--", "hermit", {"konclude": "b"}, Agreement.UNSETTLED, {"r2o2"}),
        ("ab--", "jfact", {"jfact": "a"}, Agreement.UNSETTLED, {"r2o2"}),
        ("-abc", "", {}, Agreement.UNSETTLED, {"elk"}),
    ],
)
def test_digests_are_adjudicated(digests, answered_by, tie_breakers, agreement, expected_wrong):
    answers = zip(("r2o2", "konclude", "hermit", "elk"), digests, strict=True)
    adjudication = adjudicate_digests(
        {name: d for name, d in answers if d != "-"}, answered_by, tie_breakers.get
    )
    assert (adjudication.agreement, adjudication.wrong) == (agreement, expected_wrong)


def test_the_summary_charges_the_limit_for_every_failure():
    systems = ("r2o2", "konclude")

    def create_result(name, *runs):
        by_system = dict(zip(systems, runs, strict=True))
        peaks = dict.fromkeys(systems, len(name))
        return classification_results.Result(
            name, "m", 60, "race", "elk", Agreement.AGREED, (), by_system, peaks
        )

    measured = [
        create_result("=easy", Run(Status.OK, 1, "a"), Run(Status.OK, 4, "a")),
        create_result("crash", Run(Status.OK, 15, "a"), Run(Status.ERROR, 0.1)),
        create_result("mistaken", Run(Status.WRONG, 1, "a"), Run(Status.OK, 30, "b")),
    ]
    for expected in measured:
        record = dict(
            zip(
                classification_results.build_header(systems),
                classification_results.format_row(expected, systems),
                strict=True,
            )
        )
        assert classification_results.parse_row(record, systems) == expected
    summary = classification_results.summarise_results(measured, systems)
    r2o2_metrics, konclude_metrics = summary["systems"].values()
    assert (
        r2o2_metrics["solved"],
        r2o2_metrics["total_s"],
        r2o2_metrics["wrong"],
        r2o2_metrics["peak_mb"],
    ) == (2, 76, 1, 8)
    assert (konclude_metrics["total_s"], konclude_metrics["speed_up"]) == (94, pytest.approx(2))
    assert konclude_metrics["worst"][0]["ontology"] == "mistaken"
    assert summary["where_konclude_solves"]["r2o2"] == {"solved": 1, "total_s": 61}
