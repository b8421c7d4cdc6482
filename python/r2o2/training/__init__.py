"""Trains the component selection models on a measurement table and exports them for Java."""

from pathlib import Path

from r2o2.training import export, model_directory, predictions
from r2o2.training.dataset import check_seed, read_dataset
from r2o2.training.selector import Selector
from r2o2.training.tuning import tune_schedule
from r2o2.training.validation import cross_validate


def train(table: Path, out: Path, seed: int = 0) -> dict[str, object]:
    """Fit the regressors, the five rankers and the race's schedule, and write them to `out`.

    Returns a JSON-ready summary. Raises ValueError if the table cannot be learned from, or if
    `out` holds any file that is not part of a model directory.
    """
    check_seed(seed)
    model_directory.require_replaceable(out)
    data, measurements = read_dataset(table)
    scores = cross_validate(data, seed)
    selector = Selector.fit(data, seed)
    schedule = tune_schedule(data, selector.out_of_bag)
    models = export.to_onnx(selector)
    manifest = export.build_manifest(data, selector, schedule, scores.r2, seed, models)
    documents = {
        model_directory.MANIFEST: manifest,
        model_directory.MEASUREMENTS: measurements,
        model_directory.PREDICTIONS: predictions.to_csv(data, selector, scores.r2),
    }
    model_directory.write_atomically(out, models | documents)
    return {
        "rows": len(data.metrics),
        "folds": scores.folds,
        "seed": seed,
        "components": list(data.components),
        "left_out": list(data.left_out),
        "regressor_r2": dict(zip(data.components, scores.r2, strict=True)),
        "ranker_p_at_1": scores.p_at_1,
        "schedule": schedule.describe(),
        "fixed_schedule": tune_schedule(data, None).describe(),
        "model_bytes": sum(map(len, models.values())),
    }
