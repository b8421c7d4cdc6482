"""Runs docs/own-corpus.md from top to bottom, with the real Openllet."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from commandline import EXAMPLE, QUICK_JVM_ENVIRONMENT, Command, write_ontology
from pages import ROOT, read_code_blocks
from r2o2 import table
from r2o2.measuring import synthetic
from r2o2.table import Status

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def working_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("own corpus")


@pytest.fixture(scope="module")
def outputs(working_directory):
    """The standard output of each block of commands."""
    shutil.copytree(
        ROOT / "examples", working_directory / "examples", ignore=shutil.ignore_patterns("target")
    )
    (working_directory / "ontologies").mkdir()
    for seed in range(10):
        text = synthetic.generate_ontology(synthetic.Kind.EL, 20 + 10 * seed, seed)
        (working_directory / "ontologies" / f"mine{seed}.ofn").write_text(text, encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    process = subprocess.run(
        ["bash", "-ec", "echo '<next>'\n".join(read_code_blocks("own-corpus.md", "sh"))],
        cwd=working_directory,
        env={**os.environ, **QUICK_JVM_ENVIRONMENT, "PATH": path},
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert process.returncode == 0, process.stdout + process.stderr
    return dict(
        zip(("train", "add", "trial", "trust"), process.stdout.split("<next>"), strict=True)
    )


@pytest.fixture
def command(working_directory, outputs, tmp_path):
    command = Command(tmp_path)
    command.environment |= QUICK_JVM_ENVIRONMENT
    command.environment["R2O2_REASONERS"] = str(working_directory / "reasoners.properties")
    return command


def test_the_outputs_match_the_page(working_directory, outputs):
    assert re.search(r"\d  saturation +\d+\.\d+ s", outputs["train"])
    assert "13 classes, 1 unsatisfiable" in outputs["train"]
    assert re.search(r"openllet \(guest, trust: none\) +ok", outputs["add"])
    assert outputs["trial"].rstrip().endswith("crowded.ofn: openllet lost against hermit")
    assert re.search(r"-  openllet +never .* ruled out: not reliable with", outputs["trust"])
    statuses = [
        row.runs["openllet"].status for row in table.read(working_directory / "trial.csv").rows
    ]
    assert sorted(statuses) == [Status.OK] * 10 + [Status.WRONG]


def test_a_trusted_external_reasoner_is_ranked_and_gives_a_complete_answer(
    working_directory, command, tmp_path
):
    axioms = ("SubClassOf(:A :B)", "SubClassOf(:A :C)", "DisjointClasses(:B :C)")
    path = write_ontology(tmp_path / "el.ofn", *axioms)
    ranking = command.run_json("rank", path, "--models", working_directory / "my-models")["ranking"]
    assert {entry["component"] for entry in ranking if entry["predicted_s"]} == {
        "hermit",
        "openllet",
    }
    status, out, _ = command.run("classify", path, "--component", "openllet")
    assert status == 0
    assert "1 unsatisfiable" in out
    assert "Answered by openllet" in out
    assert "incomplete" not in out
    command.assert_cleaned_up()


def test_an_external_reasoner_on_the_wrong_owl_api_is_reported(
    working_directory, command, tmp_path
):
    jars = sorted((working_directory / "examples/openllet/target/jars").glob("openllet-*.jar"))
    properties_file = tmp_path / "bare.properties"
    properties_file.write_text(
        "bare.factory = openllet.owlapi.OpenlletReasonerFactory\n"
        f"bare.jars = {', '.join(map(str, jars))}\n"
    )
    status = command.run_json("doctor", "--reasoners", properties_file)["components"]["bare"]
    assert "need another release of the OWL API" in status["problem"]


def truncate_model(models):
    model = models / "time-hermit.onnx"
    model.write_bytes(model.read_bytes()[:-1])


def rename_components(models):
    manifest = models / "manifest.properties"
    manifest.write_text(re.sub("hermit|openllet", r"old-\g<0>", manifest.read_text()))
    for path in (*models.glob("time-*.onnx"), *models.glob("memory-*.onnx")):
        path.rename(path.with_name(path.name.replace("-", "-old-", 1)))


@pytest.mark.parametrize(
    ("corrupt", "cause"),
    [
        (truncate_model, "time-hermit.onnx is damaged"),
        (rename_components, "R2O2 has none of these"),
    ],
)
def test_corrupt_models_are_rejected_even_if_not_needed(
    working_directory, command, tmp_path, corrupt, cause
):
    models = shutil.copytree(working_directory / "my-models", tmp_path / "corrupt-models")
    corrupt(models)
    status, out, err = command.run("classify", EXAMPLE, "--models", models)
    assert (status, out) == (2, "")
    assert f"cannot use the models in {models}" in err
    assert cause in err
