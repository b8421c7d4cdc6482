"""The protocol of Kang, Krishnaswamy and Li (2015).

It tests only on ontologies without errors, does not group folds by family, trains only on finished
runs and ignores the time to compute the metrics.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from sklearn.ensemble import RandomForestRegressor

from r2o2.evaluation.scores import Score, score_components, score_selection, score_virtual_best
from r2o2.table import Status, Task
from r2o2.training.dataset import Dataset, Floats, Indices
from r2o2.training.features import Features
from r2o2.training.rankers import fit_rankers
from r2o2.training.selector import MIN_OUT_OF_BAG_ROWS, to_log_time
from r2o2.training.validation import compute_r_squared, select_components

FOLD_COUNT = 10
BINS = {"under 1 s": 1.0, "1 to 10 s": 10.0, "10 to 100 s": 100.0, "from 100 s": np.inf}

_RANKER_FOLD_COUNT = 5
_TREE_COUNT = 100
_FEATURES_PER_SPLIT = 5


@dataclass(frozen=True)
class Results:
    rows: int
    """The number of ontologies without an error or wrong answer; each is tested once."""
    regressor_r2: dict[str, float]
    ranker_p_at_1: dict[str, float]
    table_1: list[Score]
    without: str | None
    """TrOWL as in the paper, else the best component; None if that would leave no choice."""
    table_2: list[Score]
    table_3: dict[str, dict[str, float | None]]
    """By component and bin of the virtual best time, its share of the wins; None if it is empty."""


@dataclass(frozen=True)
class _Fold:
    ranker_rows: Indices
    test_rows: Indices
    features: Floats
    predicted: Floats
    """Log times of all ontologies; out of sample only for `ranker_rows` and `test_rows`."""
    training_r2: Floats
    """Out of bag, so that the tie-break is independent of the test rows."""


def run_protocol(data: Dataset, seed: int, on_progress: Callable[[str], None]) -> Results | str:
    """The results, or the reason why the protocol cannot run on `data`."""
    classification_rows = data.find_rows(Task.CLASSIFICATION)
    if len(classification_rows) == 0:
        return "the table has no classification"
    data = data.subset(classification_rows)
    finished = data.has_status(Status.OK)
    error_free_rows = np.flatnonzero(~data.has_status(Status.ERROR, Status.WRONG).any(axis=1))
    if len(error_free_rows) < FOLD_COUNT:
        return (
            f"it needs {FOLD_COUNT} ontologies on which no component errs, "
            f"and there are {len(error_free_rows)}"
        )
    parts = np.array_split(np.random.default_rng(seed).permutation(error_free_rows), FOLD_COUNT)
    folds = []
    for fold_index, test_rows in enumerate(parts):
        on_progress(f"the paper's protocol, fold {fold_index + 1} of {FOLD_COUNT}")
        ranker_rows = np.concatenate(
            [parts[(fold_index + 1 + i) % FOLD_COUNT] for i in range(_RANKER_FOLD_COUNT)]
        )
        folds.append(_fit_regressors(data, ranker_rows, test_rows, seed))
    test_data = data.subset(np.concatenate(parts))
    all_columns = np.arange(len(data.components))
    selections = _run_selectors(data, folds, all_columns, seed)
    without, table_2 = None, []
    if len(all_columns) > 2:
        best = data.components[test_data.penalized_seconds.mean(axis=0).argmin()]
        without = "trowl" if "trowl" in data.components else best
        remaining_columns = np.delete(all_columns, data.components.index(without))
        table_2 = _build_comparison(
            _select_columns(test_data, remaining_columns),
            _run_selectors(data, folds, remaining_columns, seed),
        )
    measured = np.where(finished, to_log_time(data.seconds), np.nan)
    r2 = [
        [
            compute_r_squared(measured[f.test_rows, c], f.predicted[f.test_rows, c])
            for c in all_columns
        ]
        for f in folds
    ]
    return Results(
        rows=len(error_free_rows),
        regressor_r2=dict(zip(data.components, np.mean(r2, axis=0).tolist(), strict=True)),
        ranker_p_at_1={
            name: score_selection(name, test_data, columns).p_at_1
            for name, columns in selections.items()
            if name not in ("mean", "regressors")
        },
        table_1=_build_comparison(test_data, selections),
        without=without,
        table_2=table_2,
        table_3=_compute_wins_by_difficulty(test_data),
    )


def _fit_regressors(data: Dataset, ranker_rows: Indices, test_rows: Indices, seed: int) -> _Fold:
    training_rows = np.setdiff1d(np.arange(len(data.rows)), test_rows)
    features = Features.fit(data.metrics[training_rows]).transform_for_rankers(data.metrics)
    regressor_rows = np.setdiff1d(training_rows, ranker_rows)
    finished = data.has_status(Status.OK)
    predicted = np.full(data.seconds.shape, np.inf)
    r2 = np.zeros(len(data.components))
    for column in range(len(data.components)):
        rows = regressor_rows[finished[regressor_rows, column]]
        if len(rows) == 0:
            continue
        times = to_log_time(data.seconds[rows, column])
        forest = RandomForestRegressor(
            _TREE_COUNT,
            max_features=min(_FEATURES_PER_SPLIT, features.shape[1]),
            oob_score=len(rows) >= MIN_OUT_OF_BAG_ROWS,
            random_state=seed,
        ).fit(features[rows], times)
        predicted[:, column] = forest.predict(features)
        if forest.oob_score:
            r2[column] = compute_r_squared(times, forest.oob_prediction_)
    return _Fold(ranker_rows, test_rows, features, predicted, r2)


def _run_selectors(
    data: Dataset, folds: list[_Fold], columns: Indices, seed: int
) -> dict[str, Indices]:
    """By selector, the index into `columns` that it selects for each test row."""
    trusted = ~np.isnan(data.seconds[:, columns])
    selections = defaultdict(list)
    for fold in folds:
        predicted = fold.predicted[:, columns]
        rankers = fit_rankers(
            fold.features[fold.ranker_rows],
            predicted[fold.ranker_rows],
            trusted[fold.ranker_rows],
            seed,
        )
        outputs = {name: r.predict(fold.features[fold.test_rows]) for name, r in rankers.items()}
        for position, row in enumerate(fold.test_rows):
            candidates = np.flatnonzero(trusted[row] | ~trusted[row].any())
            output = {name: by_row[position] for name, by_row in outputs.items()}
            selected_columns = select_components(
                candidates, predicted[row], output, fold.training_r2[columns]
            )
            for name, column in selected_columns.items():
                selections[name].append(column)
    return {name: np.array(selected_columns) for name, selected_columns in selections.items()}


def _select_columns(data: Dataset, columns: Indices) -> Dataset:
    names = tuple(data.components[column] for column in columns)
    return replace(data, components=names, seconds=data.seconds[:, columns])


def _build_comparison(data: Dataset, selections: dict[str, Indices]) -> list[Score]:
    selectors = [
        score_selection("PR", data, selections["regressors"]),
        score_selection("R2O2", data, selections["mean"]),
    ]
    return [*score_components(data), *selectors, score_virtual_best(data)]


def _compute_wins_by_difficulty(data: Dataset) -> dict[str, dict[str, float | None]]:
    best = data.penalized_seconds.min(axis=1)
    solved = best < data.time_limits
    bin_indices = np.searchsorted(list(BINS.values()), best, side="right")
    bins = {name: solved & (bin_indices == index) for index, name in enumerate(BINS)}
    return {
        component: {
            name: float(np.mean(seconds[rows] == best[rows])) if rows.any() else None
            for name, rows in {**bins, "all": solved}.items()
        }
        for component, seconds in zip(data.components, data.penalized_seconds.T, strict=True)
    }
