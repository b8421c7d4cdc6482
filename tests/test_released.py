"""Files that released versions stored keep opening. Each directory is named after its commit."""

import shutil
from pathlib import Path

import pytest

import r2o2
from commandline import EXAMPLE, Command
from r2o2 import table
from r2o2.jvm import load_java_class
from r2o2.table import Status
from r2o2.training import train

RELEASE = Path(__file__).parent / "released" / "b9dc1cb"


@pytest.fixture
def command(tmp_path):
    return Command(tmp_path)


def test_a_measurement_table_opens():
    rows = table.read(RELEASE / "measurements.csv").rows
    assert [row.ontology for row in rows] == ["bicycles.ofn", "fleet.ofn"]
    assert [len(row.metrics) for row in rows] == [91, 91]
    assert [row.runs["hermit"].status for row in rows] == [Status.OK, Status.OK]


def test_a_measurement_table_is_resumed_in_its_own_format(command, tmp_path):
    (corpus := tmp_path / "corpus").mkdir()
    shutil.copy(EXAMPLE, corpus / "later.ofn")
    path = Path(shutil.copy(RELEASE / "measurements.csv", tmp_path))
    stored = table.read(path)
    arguments = ("profile", corpus, "-o", path, "--timeout", stored.rows[0].limit_s)
    command.run_json(*arguments)
    resumed = table.read(path)
    assert (resumed.rows[:2], len(resumed.rows), resumed.probe_names) == (stored.rows, 3, ())
    status, _, err = command.run(*arguments, "--tasks", "realisation")
    assert (status, "format 1" in err) == (2, True)


def test_benchmark_results_are_resumed(command, tmp_path):
    (corpus := tmp_path / "corpus").mkdir()
    for name in ("bicycles.ofn", "fleet.ofn"):
        shutil.copy(EXAMPLE.with_name(name), corpus)
    results = Path(shutil.copy(RELEASE / "bench-results.csv", tmp_path))
    summary = command.run_json("bench", corpus, "--peers", "elk", "-o", results)
    assert (summary["ontologies"], summary["answered_by"]) == (2, {"saturation": 2})
    assert results.read_bytes() == (RELEASE / "bench-results.csv").read_bytes()


def test_a_model_directory_predicts_as_it_did(command):
    models = load_java_class("org.r2o2.ranking.Models").load(RELEASE / "models")
    seconds = {str(name): float(value) for name, value in models.predictSeconds([0.0] * 91).items()}
    assert seconds == pytest.approx({"hermit": 0.00610796, "konclude": 0.0217786}, rel=1e-5)
    result = command.run_json(
        "classify", EXAMPLE, "--mode", "paper", "--models", RELEASE / "models"
    )
    assert result["classes"] == 13
    ranking = command.run_json("rank", EXAMPLE, "--models", RELEASE / "models")["ranking"]
    assert {e["component"] for e in ranking if e["predicted_s"]} <= {"hermit", "konclude"}
    assert [e["predicted_mb"] for e in ranking if e["component"] == "hermit"] == [None]


def test_a_model_directory_can_be_retrained(tmp_path):
    directory = shutil.copytree(RELEASE / "models", tmp_path / "models")
    assert train(directory / "measurements.csv", directory)["rows"] == 10
    assert "\nformat=1\n" in (directory / "manifest.properties").read_text()


@pytest.mark.pytorch
def test_an_embedding_gives_suggestions(command):
    ontology, embedding = EXAMPLE.with_name("fleet.ofn"), RELEASE / "fleet.safetensors"
    result = command.run_json(
        "suggest", ontology, "--embedding", embedding, "--limit", 2, "--min-score", 0
    )
    labels = [suggestion["superclass"]["label"] for suggestion in result["suggestions"]]
    assert labels == ["courier's bike", "bicycle"]
    bikes = r2o2.load(ontology)
    bikes.remove("'crank motor' SubClassOf motor")
    (suggestion,) = bikes.suggest("crank motor", limit=1, min_score=0, embedding=embedding)
    assert suggestion.superclass.label == "motor"
