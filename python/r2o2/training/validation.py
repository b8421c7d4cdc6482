"""Cross-validation of the selection models."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from r2o2.training import rankers
from r2o2.training.dataset import Dataset, Floats, Indices
from r2o2.training.selector import Selector, to_log_time

_FOLD_COUNT = 5


@dataclass(frozen=True)
class ValidationScores:
    folds: int
    r2: list[float]
    """By component."""
    p_at_1: dict[str, float]
    """The fraction of rows on which each ranker, `mean` and `regressors` pick a fastest one."""


def cross_validate(data: Dataset, seed: int) -> ValidationScores:
    """Refit everything for each fold, keeping a family in one fold if there are several."""
    folds = data.split_folds(_FOLD_COUNT, seed)
    predicted = np.empty(data.seconds.shape)
    outputs: dict[int, dict[str, Floats]] = {}
    for training_rows, test_rows in folds:
        selector = Selector.fit(data.subset(training_rows), seed)
        predicted[test_rows] = selector.predict_log_times(data.features[test_rows])
        by_ranker = selector.predict_ranker_outputs(data.metrics[test_rows])
        for position, row in enumerate(test_rows):
            outputs[row] = {name: output[position] for name, output in by_ranker.items()}
    r2 = [
        compute_r_squared(*pair)
        for pair in zip(to_log_time(data.seconds).T, predicted.T, strict=True)
    ]
    hits = defaultdict(list)
    for row, seconds in enumerate(data.seconds):
        for name, hit in _compute_hits(seconds, predicted[row], outputs[row], np.array(r2)).items():
            hits[name].append(hit)
    return ValidationScores(
        len(folds), r2, {name: float(np.mean(values)) for name, values in hits.items()}
    )


def _compute_hits(
    seconds: Floats, predicted: Floats, outputs: dict[str, Floats], r2: Floats
) -> dict[str, bool]:
    """By selector, whether it picks a fastest trusted component for one ontology."""
    trusted = np.flatnonzero(~np.isnan(seconds))
    if len(trusted) == 0:
        return {}
    chosen = select_components(trusted, predicted, outputs, r2)
    return {name: bool(seconds[c] == seconds[trusted].min()) for name, c in chosen.items()}


def select_components(
    candidates: Indices, predicted: Floats, outputs: dict[str, Floats], r2: Floats
) -> dict[str, int]:
    """The column that each ranker, their `mean` and the `regressors` choose for one ontology."""
    orders = {
        name: rankers.compute_ranks(
            rankers.compute_scores(name, output, len(predicted), candidates)
        )
        for name, output in outputs.items()
    }
    orders["mean"] = np.sum(list(orders.values()), axis=0)
    orders["regressors"] = predicted[candidates]
    return {
        name: int(candidates[np.lexsort((-r2[candidates], order))[0]])
        for name, order in orders.items()
    }


def compute_r_squared(measured: Floats, predicted: Floats) -> float:
    """The paper's R², the squared correlation; 0 if the correlation is undefined or negative."""
    finite = np.isfinite(measured) & np.isfinite(predicted)
    measured, predicted = measured[finite], predicted[finite]
    if len(measured) < 3 or np.ptp(measured) == 0 or np.ptp(predicted) == 0:
        return 0.0
    return round(max(0.0, float(np.corrcoef(measured, predicted)[0, 1])) ** 2, 6)
