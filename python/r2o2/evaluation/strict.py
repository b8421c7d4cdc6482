"""The strict protocol: repeated cross-validation by family, with failure and metric costs.

The best single component, the models and the schedule are all selected on the training folds.
"""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from joblib import Parallel, delayed

from r2o2.evaluation.scores import get_selected_seconds
from r2o2.training.dataset import Dataset, Floats, Indices
from r2o2.training.replay import RaceResult, build_race_inputs, replay
from r2o2.training.schedule import Schedule
from r2o2.training.selector import Selector, to_log_time
from r2o2.training.tuning import tune_schedule
from r2o2.training.validation import compute_r_squared, select_components

FOLD_COUNT = 10
BEST_SINGLE, RACE, VIRTUAL_BEST = "best single", "race", "virtual best"
SEQUENTIAL, UNRANKED_RACE = "defaults in turn", "race without models"

_VOTE, _LOWEST_TIME = "rankers' vote", "lowest predicted time"
_MAX_REGRETS = 10


@dataclass(frozen=True)
class Strategy:
    name: str
    mean_s: float
    spread_s: float
    """The standard deviation of the repeats' means."""
    unsolved: float
    gap_closed: list[float] | None
    """By repeat; None if no choice could beat the best single component."""


@dataclass(frozen=True)
class Regret:
    """The race's loss against the fastest component on one ontology, in the median repeat."""

    ontology: str
    family: str
    race_s: float
    winner: str | None
    starts: tuple[tuple[float, str], ...]
    best: str
    best_s: float


@dataclass(frozen=True)
class ModelGain:
    """What the models add to the race."""

    baseline: str
    """The fastest strategy that uses no model."""
    speed_up: float | None
    """The baseline's total time divided by the race's; None if the race takes no time."""
    gap_closed: float | None
    """The share of the gap between the race without models and the virtual best, if any."""


@dataclass(frozen=True)
class Results:
    folds: int
    repeats: int
    strategies: list[Strategy]
    gain: ModelGain
    schedules: dict[str, dict[str, int]]
    """By setting and value, the number of folds that selected it."""
    importance: dict[str, float]
    """By feature, its share of the variance that the time regressors explain; largest first."""
    mistakes: list[Regret]
    seconds: dict[str, Floats]
    """By strategy, repeats by ontologies."""


@dataclass(frozen=True)
class _Fold:
    seconds: dict[str, Floats]
    races: list[RaceResult]
    schedule: Schedule
    importance: Floats


def run_protocol(
    data: Dataset, repeats: int, seed: int, jobs: int, on_progress: Callable[[str], None]
) -> Results:
    splits = [
        (n, *split) for n in range(repeats) for split in data.split_folds(FOLD_COUNT, seed + n)
    ]
    on_progress("the strict protocol")
    start_time = time.monotonic()
    fold_results = Parallel(jobs, prefer="threads", return_as="generator")(
        delayed(_evaluate_fold)(data.subset(training_rows), data.subset(test_rows), seed + repeat)
        for repeat, training_rows, test_rows in splits
    )
    seconds: dict[str, Floats] = {}
    races: list[list[RaceResult]] = [[] for _ in data.rows]
    folds: list[_Fold] = []
    for (repeat, _, test_rows), fold in zip(splits, fold_results, strict=True):
        folds.append(fold)
        remaining_s = (time.monotonic() - start_time) * (len(splits) / len(folds) - 1)
        on_progress(
            f"the strict protocol, {len(folds)} of {len(splits)} folds, "
            f"about {remaining_s:.0f} s left"
        )
        for name, fold_seconds in fold.seconds.items():
            matrix = seconds.setdefault(name, np.empty((repeats, len(data.rows))))
            matrix[repeat, test_rows] = fold_seconds
        for row, race in zip(test_rows, fold.races, strict=True):
            races[row].append(race)
    importance = np.mean([fold.importance for fold in folds], axis=0)
    feature_names = (*data.metric_names, *data.probe_names)
    return Results(
        folds=len(splits) // repeats,
        repeats=repeats,
        strategies=[_summarize_strategy(name, seconds, data.time_limits) for name in seconds],
        gain=compute_gain(seconds),
        schedules=_count_settings([fold.schedule for fold in folds]),
        importance={feature_names[c]: float(importance[c]) for c in np.argsort(-importance)},
        mistakes=_find_largest_regrets(data, races),
        seconds=seconds,
    )


def _evaluate_fold(training_data: Dataset, test_data: Dataset, seed: int) -> _Fold:
    selector = Selector.fit(training_data, seed)
    predicted = selector.predict_log_times(test_data.features)
    megabytes = selector.predict_megabytes(test_data.features)
    schedule = tune_schedule(training_data, selector.out_of_bag)
    unranked_schedule = tune_schedule(training_data, None)
    defaults = unranked_schedule.defaults
    sequential_schedule = Schedule(defaults, dict.fromkeys(defaults, np.inf))
    races = [replay(race, schedule) for race in build_race_inputs(test_data, predicted, megabytes)]
    unranked = build_race_inputs(test_data, None)
    metrics_s = np.array([row.metrics_s for row in test_data.rows])
    probing_s = np.array([row.probing_s for row in test_data.rows])
    overheads = {_VOTE: metrics_s, _LOWEST_TIME: metrics_s + probing_s}
    selections = _run_selectors(training_data, test_data, selector, predicted)
    best_column = training_data.penalized_seconds.mean(axis=0).argmin()
    limits = test_data.time_limits
    seconds = {
        BEST_SINGLE: test_data.penalized_seconds[:, best_column],
        **{
            name: np.minimum(overheads[name] + get_selected_seconds(test_data, columns), limits)
            for name, columns in selections.items()
        },
        SEQUENTIAL: np.array([replay(r, sequential_schedule).seconds for r in unranked]),
        UNRANKED_RACE: np.array([replay(r, unranked_schedule).seconds for r in unranked]),
        RACE: np.array([race.seconds for race in races]),
        VIRTUAL_BEST: test_data.penalized_seconds.min(axis=1),
    }
    importance = np.mean([f.feature_importances_ for f in selector.regressors.values()], axis=0)
    return _Fold(
        seconds, races, schedule, np.broadcast_to(importance, training_data.features.shape[1])
    )


def _run_selectors(
    training_data: Dataset, test_data: Dataset, selector: Selector, predicted: Floats
) -> dict[str, Indices]:
    """The columns that the paper's two selectors pick, using the models that `train` fits."""
    pairs = zip(to_log_time(training_data.seconds).T, selector.out_of_bag.T, strict=True)
    r2 = np.array([compute_r_squared(*pair) for pair in pairs])
    outputs = selector.predict_ranker_outputs(test_data.metrics)
    selections = []
    for row, trusted in enumerate(~np.isnan(test_data.seconds)):
        candidates = np.flatnonzero(trusted | ~trusted.any())
        row_outputs = {name: output[row] for name, output in outputs.items()}
        selections.append(select_components(candidates, predicted[row], row_outputs, r2))
    return {
        _VOTE: np.array([choice["mean"] for choice in selections]),
        _LOWEST_TIME: np.array([choice["regressors"] for choice in selections]),
    }


def _summarize_strategy(name: str, seconds: dict[str, Floats], limits: Floats) -> Strategy:
    means, single, best = (seconds[n].mean(axis=1) for n in (name, BEST_SINGLE, VIRTUAL_BEST))
    return Strategy(
        name,
        float(means.mean()),
        float(means.std(ddof=1)) if len(means) > 1 else 0.0,
        float((seconds[name] >= limits).sum(axis=1).mean()),
        ((single - means) / (single - best)).tolist() if (single > best).all() else None,
    )


def compute_gain(seconds: dict[str, Floats]) -> ModelGain:
    """`seconds` is `Results.seconds`, or the same columns of each of its matrices."""
    totals = {name: float(matrix.sum()) for name, matrix in seconds.items()}
    baseline = min((UNRANKED_RACE, SEQUENTIAL, BEST_SINGLE), key=totals.__getitem__)
    gap = totals[UNRANKED_RACE] - totals[VIRTUAL_BEST]
    return ModelGain(
        baseline,
        totals[baseline] / totals[RACE] if totals[RACE] > 0 else None,
        (totals[UNRANKED_RACE] - totals[RACE]) / gap if gap > 0 else None,
    )


def _count_settings(schedules: list[Schedule]) -> dict[str, dict[str, int]]:
    """Counts only the first default, because the others rarely run."""
    settings = [replace(s, defaults=s.defaults[:1]).describe() for s in schedules]
    return {key: dict(Counter(s[key] for s in settings).most_common()) for key in settings[0]}


def _find_largest_regrets(data: Dataset, races: list[list[RaceResult]]) -> list[Regret]:
    regrets = []
    for row, seconds, results in zip(data.rows, data.penalized_seconds, races, strict=True):
        race = sorted(results, key=lambda result: result.seconds)[len(results) // 2]
        best, best_s = data.components[seconds.argmin()], float(seconds.min())
        if race.seconds > best_s:
            regrets.append(
                Regret(row.label, row.family, race.seconds, race.winner, race.starts, best, best_s)
            )
    return sorted(regrets, key=lambda regret: regret.best_s - regret.race_s)[:_MAX_REGRETS]
