import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import synthetic_table
from r2o2.table import Run, Status
from r2o2.training import model_directory, rankers, train
from r2o2.training.features import Features


@pytest.fixture(autouse=True, scope="module")
def small_forests():
    with synthetic_table.use_small_forests():
        yield


def read_files(path):
    return {file.name: file.read_bytes() for file in path.iterdir()}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    root = tmp_path_factory.mktemp("training")
    table = synthetic_table.write_table(root / "table.csv", synthetic_table.generate_rows(60))
    return table, root / "models", train(table, root / "models", seed=7)


def test_summary_is_json_with_high_validation_scores(trained):
    summary = json.loads(json.dumps(trained[2], allow_nan=False))
    assert summary["rows"] == 60
    assert summary["left_out"] == ["trowl"]
    assert summary["regressor_r2"]["hermit"] > 0.9
    assert summary["regressor_r2"]["factpp"] == 0, "constant times have no variance to explain"
    assert len(summary["ranker_p_at_1"]) == 7
    assert summary["ranker_p_at_1"]["mean"] > 0.75


def test_training_preserves_the_qtableau_policy(trained, tmp_path):
    output_directory = shutil.copytree(Path(__file__).parents[1] / "models", tmp_path / "models")
    policy = (output_directory / "qtableau.properties").read_bytes()
    train(trained[0], output_directory)
    assert (output_directory / "qtableau.properties").read_bytes() == policy
    assert not (output_directory / "time-qtableau.onnx").exists()


def test_model_directory_contains_the_table_and_onnx_models(trained):
    table, models, _ = trained
    files = read_files(models)
    assert files.pop("measurements.csv") == table.read_bytes()
    assert len(files.pop("predictions.csv").splitlines()) == 1 + 60
    assert b"\nformat=1\nseed=7\n" in files.pop("manifest.properties")
    assert [Path(name).suffix for name in files] == [".onnx"] * 10


def test_retraining_from_the_stored_table_is_byte_identical(trained):
    _, models, summary = trained
    before = read_files(models)
    assert train(models / "measurements.csv", models, seed=7) == summary
    assert read_files(models) == before
    assert sorted(file.name for file in models.parent.iterdir()) == ["models", "table.csv"]


@pytest.mark.parametrize("name", ["thesis.tex", "measurements.csv", "manifest.properties"])
def test_unrelated_directory_is_not_replaced(trained, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match=f"contains {name}"):
        train(trained[0], tmp_path)
    assert read_files(tmp_path) == {name: b"mine"}


def test_unrelated_file_in_a_model_directory_is_not_deleted(trained, tmp_path):
    model_directory.write_atomically(
        tmp_path / "models", {**read_files(trained[1]), "mine.onnx": b"mine"}
    )
    with pytest.raises(ValueError, match=r"contains mine\.onnx"):
        train(trained[0], tmp_path / "models")


def test_interrupted_rename_restores_the_previous_models(trained, tmp_path, monkeypatch):
    original_files = read_files(trained[1])
    model_directory.write_atomically(tmp_path / "models", original_files)
    rename = Path.rename

    def interrupt_rename(source, target):
        if source.name == "new":
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", interrupt_rename)
    with pytest.raises(KeyboardInterrupt):
        model_directory.write_atomically(tmp_path / "models", {"other": b""})
    assert read_files(tmp_path / "models") == original_files
    assert list(tmp_path.iterdir()) == [tmp_path / "models"]


@pytest.mark.parametrize(
    ("row_count", "change", "components", "message"),
    [
        (9, {}, ("konclude", "elk"), "has 9 rows"),
        (12, {}, ("konclude", "trowl"), "two components"),
        (12, {"metrics": (1,) * 91}, ("konclude", "elk"), "same metrics"),
        (12, {"metrics": (float("nan"),) * 91}, ("konclude", "elk"), "not a finite number"),
        (12, {"limit_s": 0}, ("konclude", "elk"), "no time limit"),
        (12, {}, ("konclude", "elk", "elk"), "elk twice"),
        (12, {"runs": {"a/b": Run(Status.OK, 1)}}, ("a/b",), "'a/b' may contain only letters"),
    ],
)
def test_invalid_table_is_rejected(tmp_path, row_count, change, components, message):
    rows = [replace(row, **change) for row in synthetic_table.generate_rows(row_count)]
    table = synthetic_table.write_table(tmp_path / "table.csv", rows, components)
    with pytest.raises(ValueError, match=message):
        train(table, tmp_path / "models")
    assert list(tmp_path.iterdir()) == [table]


def test_preprocessing_follows_the_paper():
    counts = np.arange(100.0)
    fractions = np.random.default_rng(0).random(100)
    metrics = np.column_stack([counts, counts * 1.01, fractions, counts % 2, np.full(100, 3.0)])
    features = Features.fit(metrics)
    assert features.logarithmic.tolist() == [True, True, False, False, False]
    assert features.ranker_columns.tolist() in ([0, 2], [1, 2])
    scaled = features.transform_for_regressors(metrics)
    assert scaled.min(axis=0).tolist() == [0] * 5
    assert scaled.max(axis=0).tolist() == [1, 1, 1, 1, 0]


@given(st.lists(st.integers(0, 5), min_size=1, max_size=9))
def test_tied_scores_get_their_mean_rank(levels):
    scores = np.array(levels) + np.linspace(0, rankers.TIE_TOLERANCE / 2, len(levels))
    expected = [sum(o < level for o in levels) + (levels.count(level) + 1) / 2 for level in levels]
    assert rankers.compute_ranks(scores).tolist() == expected
