"""Java's `Models` on model directories that Python trained."""

import csv
import json
import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from jpype import JArray, JDouble

import synthetic_table
from commandline import EXAMPLE
from r2o2 import cli
from r2o2.jvm import load_java_class
from r2o2.table import Run, Status
from r2o2.training import train
from r2o2.training.dataset import read_dataset

SHIPPED = Path(__file__).parents[1] / "models"


def get_models_class():
    return load_java_class("org.r2o2.ranking.Models")


def rank_components(models, metrics, candidates):
    names = load_java_class("java.util.ArrayList")(list(candidates))
    return [str(name) for name in models.rank(JArray(JDouble)(metrics), names)]


def predict_seconds(models, metrics):
    seconds = models.predictSeconds(JArray(JDouble)(metrics))
    return {str(name): float(value) for name, value in seconds.items()}


def make_metrics(size, unions):
    return synthetic_table.generate_metrics(random.Random(1), size, unions)


def train_models(root, rows, components=synthetic_table.COMPONENTS):
    table = synthetic_table.write_table(root / "table.csv", rows, components)
    # The models have their full size. test_training.py covers the five-fold cross-validation.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("r2o2.training.validation._FOLD_COUNT", 2)
        train(table, root / "models", seed=3)
    return root / "models"


@pytest.fixture(scope="module")
def synthetic_models(tmp_path_factory):
    return train_models(tmp_path_factory.mktemp("synthetic"), synthetic_table.generate_rows(240))


@pytest.fixture(scope="module")
def minimal_models(tmp_path_factory):
    """The fewest rows, of one family, and a component that was trusted only once."""
    rows = [replace(row, family="one") for row in synthetic_table.generate_rows(10)]
    rows[0] = replace(rows[0], runs={**rows[0].runs, "trowl": Run(Status.OK, 0.0)})
    return train_models(tmp_path_factory.mktemp("tiny"), rows, ("trowl", "factpp"))


@pytest.fixture(scope="module")
def probed_models(tmp_path_factory):
    rows, components = synthetic_table.generate_probed_rows(60), synthetic_table.PROBED_COMPONENTS
    return train_models(tmp_path_factory.mktemp("probed"), rows, components)


@pytest.fixture
def models_copy(synthetic_models, tmp_path):
    return shutil.copytree(synthetic_models, tmp_path / "models")


@pytest.fixture(params=["synthetic_models", "minimal_models", "probed_models", "shipped"])
def models_and_predictions(request):
    """Java's models, their training table, and the predictions that training stored for it."""
    shipped = request.param == "shipped"
    directory = SHIPPED if shipped else request.getfixturevalue(request.param)
    models = get_models_class().shipped() if shipped else get_models_class().load(directory)
    data, _ = read_dataset(directory / "measurements.csv")
    with (directory / "predictions.csv").open() as file:
        return models, data, list(csv.DictReader(file))


def test_java_ranking_matches_stored_predictions(models_and_predictions):
    models, data, stored = models_and_predictions
    near_tie_rows = set()
    for row, (metrics, record) in enumerate(zip(data.metrics, stored, strict=True)):
        assert sorted(record["order"].split()) == sorted(data.components)
        for expected in (record["order"].split(), record["trusted_order"].split()):
            candidates = [name for name in reversed(data.components) if name in expected]
            actual = rank_components(models, metrics, candidates)
            if actual != expected and record["near_tie"] == "1":
                near_tie_rows.add(row)
            else:
                assert actual == expected, f"row {row}"
    assert len(near_tie_rows) <= len(stored) // 100, (
        "too many mismatches are attributed to near ties"
    )


def test_java_times_match_stored_predictions(models_and_predictions):
    models, data, stored = models_and_predictions
    assert tuple(map(str, models.components())) == data.components
    actual = [list(predict_seconds(models, features).values()) for features in data.features]
    expected = [[float(record[f"{name}_s"]) for name in data.components] for record in stored]
    np.testing.assert_allclose(actual, expected, rtol=1e-4)


def test_probe_features_predict_time_and_memory(probed_models):
    models = get_models_class().load(probed_models)
    for row in synthetic_table.generate_probed_rows(60):
        features = JArray(JDouble)(row.metrics + row.probe)
        winner, loser = sorted(("hermit", "konclude"), key=lambda name: row.runs[name].seconds)
        for costs in (
            models.predictSeconds(features),
            models.predictMegabytes(features, models.components()),
        ):
            assert costs[winner] < costs[loser]


@pytest.mark.parametrize("mode", ["race", "paper"])
def test_rank_runs_the_probe_and_shows_memory(probed_models, mode, capsys):
    arguments = ["rank", str(EXAMPLE), "--mode", mode, "--models", str(probed_models), "--json"]
    assert cli.run(arguments) == 0
    entries = {e["component"]: e for e in json.loads(capsys.readouterr().out)["ranking"]}
    assert entries["saturation"]["predicted_mb"] > 0
    assert entries["more"]["predicted_s"] is None


def test_shipped_models_are_valid_and_under_10_mb():
    get_models_class().check(SHIPPED)
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 10_000_000


def test_fastest_component_ranks_first_and_failing_ones_last(synthetic_models):
    models = get_models_class().load(synthetic_models)
    complete = ["factpp", "jfact", "hermit", "konclude"]
    assert rank_components(models, make_metrics(30, 0.5), complete) == [
        "hermit",
        "konclude",
        "jfact",
        "factpp",
    ]
    assert rank_components(models, make_metrics(50_000, 0.5), complete)[:2] == [
        "konclude",
        "hermit",
    ]
    assert rank_components(models, make_metrics(50_000, 0), [*complete, "elk"])[0] == "elk"


def test_predictions_keep_milliseconds_and_penalties_and_ignore_untrusted_cells(synthetic_models):
    models = get_models_class().load(synthetic_models)
    small, large = (
        predict_seconds(models, make_metrics(30, 0.5)),
        predict_seconds(models, make_metrics(50_000, 0.5)),
    )
    assert small["hermit"] == pytest.approx(0.0016, rel=0.3)
    assert small["elk"] == pytest.approx(0.004, rel=0.3)
    assert large["jfact"] == pytest.approx(2 * synthetic_table.LIMIT_S, rel=0.3)
    assert "trowl" not in small


def test_unknown_components_rank_last_in_input_order(synthetic_models):
    models = get_models_class().load(synthetic_models)
    order = rank_components(models, make_metrics(30, 0), ["trowl", "factpp", "new", "hermit"])
    assert order == ["hermit", "factpp", "trowl", "new"]
    assert rank_components(models, make_metrics(30, 0), []) == []


@pytest.mark.parametrize("metrics", [[1.0] * 90, [float("nan")] * 91])
def test_invalid_metrics_are_rejected(synthetic_models, metrics):
    with pytest.raises(load_java_class("java.lang.IllegalArgumentException")):
        predict_seconds(get_models_class().load(synthetic_models), metrics)


def test_concurrent_predictions_match_sequential_ones(models_copy, synthetic_models):
    inputs = [make_metrics(10 * 2**power, 0.5) for power in range(12)] * 4
    expected = [
        predict_seconds(get_models_class().load(synthetic_models), metrics) for metrics in inputs
    ]
    with ThreadPoolExecutor(4) as pool:
        assert (
            list(
                pool.map(lambda m: predict_seconds(get_models_class().load(models_copy), m), inputs)
            )
            == expected
        )


def test_models_are_cached_until_the_manifest_changes(models_copy, minimal_models):
    first = get_models_class().load(models_copy)
    before = predict_seconds(first, make_metrics(30, 0))
    assert get_models_class().load(models_copy) == first
    shutil.copytree(minimal_models, models_copy, dirs_exist_ok=True)
    assert list(predict_seconds(get_models_class().load(models_copy), make_metrics(30, 0))) == [
        "trowl",
        "factpp",
    ]
    assert predict_seconds(first, make_metrics(30, 0)) == before


def make_manifest_edit(old, new):
    def corrupt(directory):
        manifest = directory / "manifest.properties"
        manifest.write_text(manifest.read_text().replace(old, new))

    return corrupt


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (shutil.rmtree, "no such directory"),
        (lambda f: (f / "manifest.properties").unlink(), "manifest.properties is missing"),
        (lambda f: (f / "manifest.properties").write_text(""), "lacks format"),
        (lambda f: (f / "time-elk.onnx").unlink(), "time-elk.onnx is missing"),
        (lambda f: os.truncate(f / "rank-knn.onnx", 100), "rank-knn.onnx is damaged"),
        (make_manifest_edit("format=1", "format=3"), "newer release"),
        (make_manifest_edit("format=1", "format=2\nprobe=x"), "probe features differ"),
        (make_manifest_edit("metrics=SOV", "metrics=SIZE"), "metrics differ"),
        (make_manifest_edit("components=konclude", "components=../x"), "not a component's name"),
        (make_manifest_edit("features.scale=", "features.scale=x"), "not a finite number"),
        (make_manifest_edit("r2=", "r2=1 "), "6 values instead of 5"),
        (make_manifest_edit("race.third-place=", "race.third-place=-"), "not a positive time"),
        (make_manifest_edit("race.defaults=", "race.defaults=x"), "unknown component 'x"),
        (make_manifest_edit("race.head-starts=", "race.head-starts=1 "), "6 values instead of 5"),
        (make_manifest_edit("seed=", "seed=\\u"), "manifest.properties is damaged"),
    ],
)
def test_corrupt_model_directory_raises_model_exception(models_copy, corrupt, message):
    corrupt(models_copy)
    for method in (get_models_class().check, get_models_class().load):
        with pytest.raises(
            load_java_class("org.r2o2.ranking.ModelException"), match=message
        ) as error:
            method(models_copy)
        assert str(models_copy) in str(error.value)


LOAD_SCRIPT = """
import sys
from pathlib import Path
from r2o2 import jvm
jvm.start_jvm(*sys.argv[2:])
Models = jvm.load_java_class("org.r2o2.ranking.Models")
Models.check(Path(sys.argv[1]))
for attempt in range(2):
    try:
        print(len(Models.load(Path(sys.argv[1])).predictSeconds([0.0] * 91)))
    except jvm.load_java_class("org.r2o2.ranking.ModelsUnavailableException"):
        print("unavailable")
"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], "5"), (["-Dos.arch=sparc"], "unavailable"), (["-Dos.arch=ppc64"], "unavailable")],
)
def test_loading_onnx_runtime_leaves_no_temporary_files(
    synthetic_models, tmp_path, options, expected
):
    command = [sys.executable, "-c", LOAD_SCRIPT, synthetic_models, f"-Djava.io.tmpdir={tmp_path}"]
    result = subprocess.run([*command, *options], capture_output=True, text=True, timeout=120)
    assert (result.stdout.split(), result.stderr, result.returncode) == ([expected] * 2, "", 0)
    assert list(tmp_path.iterdir()) == []
