"""Tunes the race's schedule by coordinate search, replaying the training rows."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from r2o2.table import Status
from r2o2.training.dataset import Dataset, Floats
from r2o2.training.replay import RaceInput, build_race_inputs, replay
from r2o2.training.schedule import SLOT_BACKOFF_FACTOR, Schedule

# Candidate values are ordered from the least to the most interference with the default.
_HEAD_STARTS = (30.0, 10.0, 3.0, 1.0, 0.3, 0.1)
# The replay omits that saturation uses the second core itself, and that later queries lose its
# engine if a rival wins.
_MIN_SATURATION_HEAD_START = 1.0
_SUCCESS_QUANTILE = 0.99
_PROBE_LIMITS = (0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
# Even with a short limit, the best fixed partner of the default may precede the ranking this long.
_SHORT_PROBE_LIMIT = 3.0
_THIRD_SLOT_FRACTIONS = (1.0, 0.25, 0.0625)
# A table with a short limit cannot show what stopping a default costs on larger ontologies.
_DEFAULT_LIMITS = (math.inf, 400.0, 200.0, 100.0)

_REORDERED_POSITIONS = 3
# The later defaults rarely run, so a sample of the rows is enough for their head starts.
_MAX_ROWS_FOR_LATER_DEFAULTS = 100

_LIMIT_SCALES = (0.7, 1.4)
"""Limits are evaluated at these multiples of their value, to avoid overfitting a few rows."""

_TOLERANCE = 0.01
"""A more aggressive setting must close this fraction of the gap to the virtual best.

The replay models neither memory or cache contention nor multithreaded components.
"""


def tune_schedule(data: Dataset, predicted: Floats | None) -> Schedule:
    """`predicted` holds out-of-sample predictions; None tunes a race without models."""
    limit = float(data.time_limits.max())
    defaults = _order_defaults(data)
    initial = {name: _list_head_starts(name, limit / 100)[0] for name in defaults}
    schedule = Schedule(defaults, initial, third_slot_start=limit)
    races = build_race_inputs(data, predicted)
    evaluator = _ScheduleEvaluator(data, races, defaults)
    schedule = evaluator.select_best(_generate_probe_options(schedule, limit))
    # The best partner of a default solves what that one fails, whatever its own total time.
    for index in range(1, min(len(defaults), 1 + _REORDERED_POSITIONS)):
        schedule = evaluator.select_best(_generate_order_options(schedule, index))
    defaults = schedule.defaults
    schedule = evaluator.select_best([replace(schedule, probes={}), schedule])
    schedule = evaluator.select_best(
        replace(schedule, default_limit=default_limit, third_slot_start=fraction * limit)
        for default_limit in _DEFAULT_LIMITS
        if default_limit == math.inf or default_limit < limit
        for fraction in _THIRD_SLOT_FRACTIONS
    )
    for index, name in enumerate(defaults):
        # Few rows reach a later default, so evaluate it on all rows without its predecessors.
        stride = math.ceil(len(races) / _MAX_ROWS_FOR_LATER_DEFAULTS) if index else 1
        sample = data.subset(np.arange(0, len(races), stride))
        evaluator = _ScheduleEvaluator(sample, races[::stride], defaults[index:], name)
        schedule = evaluator.select_best(
            replace(schedule, head_starts={**schedule.head_starts, name: seconds})
            for seconds in _list_head_starts(name, min(limit, _compute_max_head_start(data, name)))
        )
    return schedule


class _ScheduleEvaluator:
    """Compares schedules on races among `candidates`, which are in the order of the defaults."""

    def __init__(
        self,
        data: Dataset,
        races: list[RaceInput],
        candidates: Sequence[str],
        required_default: str | None = None,
    ) -> None:
        self._races: list[RaceInput] = []
        for race in races:
            trusted = tuple(name for name in candidates if name in race.trusted)
            if trusted and required_default in (None, trusted[0]):
                self._races.append(replace(race, trusted=trusted))
        self._groups_by_order: dict[tuple[str, ...], dict[str, _RaceGroup]] = {}
        seconds = data.penalized_seconds[:, [data.components.index(name) for name in candidates]]
        self._tolerance = _TOLERANCE * (seconds.sum(axis=0).min() - seconds.min(axis=1).sum())

    def select_best(self, options: Iterable[Schedule]) -> Schedule:
        """The first option whose cost is within the tolerance of the minimum."""
        totals = [(self._compute_smoothed_cost(option), option) for option in options]
        threshold = min(total for total, _ in totals) + self._tolerance
        return next(option for total, option in totals if total <= threshold)

    def _compute_smoothed_cost(self, schedule: Schedule) -> float:
        if not schedule.probes and schedule.default_limit == math.inf:
            return self._compute_total_seconds(schedule)
        return fmean(
            self._compute_total_seconds(
                replace(
                    schedule,
                    probes={name: scale * limit for name, limit in schedule.probes.items()},
                    default_limit=scale * schedule.default_limit,
                )
            )
            for scale in _LIMIT_SCALES
        )

    def _compute_total_seconds(self, schedule: Schedule) -> float:
        if schedule.defaults not in self._groups_by_order:
            races_by_default = defaultdict(list)
            for race in self._races:
                races_by_default[schedule.sort_components(race.trusted)[0]].append(race)
            self._groups_by_order[schedule.defaults] = {
                name: _RaceGroup(name, races) for name, races in races_by_default.items()
            }
        groups = self._groups_by_order[schedule.defaults].values()
        return sum(group.compute_total_seconds(schedule) for group in groups)


class _RaceGroup:
    """Races with the same default. Most are decided without a replay, which is slow."""

    def __init__(self, default: str, races: Sequence[RaceInput]) -> None:
        self._default = default
        self._races = races
        self._default_seconds = np.array(
            [
                race.get_duration(default)
                if race.row.runs[default].status is Status.OK
                and race.get_duration(default) <= race.row.limit_s
                else math.inf
                for race in races
            ]
        )
        self._rival_seconds = np.array([self._get_rival_seconds(race) for race in races])

    def _get_rival_seconds(self, race: RaceInput) -> float:
        """The shortest time after which another component gives an answer, right or wrong."""
        return min(
            (
                race.get_duration(name)
                for name in race.trusted
                if name != self._default and race.row.runs[name].status is not Status.ERROR
            ),
            default=math.inf,
        )

    def compute_total_seconds(self, schedule: Schedule) -> float:
        # The default wins at full speed if no rival, third run or preemption can come first.
        head_start = schedule.head_starts[self._default]
        third_start = max(SLOT_BACKOFF_FACTOR * head_start, schedule.third_slot_start)
        deadlines = np.minimum(
            head_start + self._rival_seconds, min(third_start, schedule.default_limit)
        )
        is_decided = self._default_seconds < deadlines
        undecided = itertools.compress(self._races, ~is_decided)
        replayed_seconds = math.fsum(replay(race, schedule).seconds for race in undecided)
        return float(self._default_seconds[is_decided].sum()) + replayed_seconds


def _order_defaults(data: Dataset) -> tuple[str, ...]:
    """Sorts by pairwise wins in total time, on the rows where both components are trusted."""
    trusted = ~np.isnan(data.seconds)
    totals = (data.penalized_seconds * trusted).T @ trusted
    wins = (totals < totals.T).sum(axis=1)
    ranked = [data.components[column] for column in np.argsort(-wins, kind="stable")]
    return tuple(Schedule((), {}).sort_components(ranked))


def _generate_order_options(schedule: Schedule, index: int) -> Iterator[Schedule]:
    """The schedules in which each default from `index` on moves to `index`."""
    head, tail = schedule.defaults[:index], schedule.defaults[index:]
    orders = ((*head, name, *(other for other in tail if other != name)) for name in tail)
    for order in dict.fromkeys(tuple(Schedule(o, {}).sort_components(o)) for o in orders):
        yield replace(schedule, defaults=order)


def _generate_probe_options(schedule: Schedule, limit: float) -> Iterator[Schedule]:
    yield schedule
    for seconds in _PROBE_LIMITS:
        for name in schedule.defaults[1:]:
            if limit / 1000 <= seconds <= max(limit / 10, min(limit, _SHORT_PROBE_LIMIT)):
                yield replace(schedule, probes={name: seconds})


def _compute_max_head_start(data: Dataset, default: str) -> float:
    """The shortest head start that covers `_SUCCESS_QUANTILE` of the default's successful runs.

    A longer run is likely to fail, even if no row shows that another component would succeed.
    """
    runs = (row.runs[default] for row in data.rows)
    successes = [run.seconds or 0.0 for run in runs if run.status is Status.OK]
    quantile_seconds = np.quantile(successes, _SUCCESS_QUANTILE) if successes else 0
    return min((start for start in _HEAD_STARTS if start >= quantile_seconds), default=math.inf)


def _list_head_starts(default: str, max_seconds: float) -> list[float]:
    min_seconds = _MIN_SATURATION_HEAD_START if default == "saturation" else _HEAD_STARTS[-1]
    return [start for start in _HEAD_STARTS if min_seconds <= start <= max_seconds] or [min_seconds]
