"""Simulates a race from recorded run times."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from r2o2.table import Row, Status
from r2o2.training.dataset import Dataset, Floats
from r2o2.training.schedule import RANKING, Agenda, Prediction, Schedule

CORE_COUNT = 2
"""Concurrent runs beyond this count share the cores equally."""

_MAX_TINY_WEIGHT = 600


@dataclass(frozen=True)
class RaceInput:
    """The inputs of a simulated race on one ontology."""

    row: Row
    trusted: tuple[str, ...]
    predictions: Mapping[str, Prediction] | None
    """By component; None in a race without a ranking."""

    @property
    def entity_count(self) -> float:
        """The vocabulary size (SOV), which is the first metric."""
        return max(0.0, self.row.metrics[0])

    def get_duration(self, name: str) -> float:
        """The recorded time; infinite for a timeout or for a failure without one."""
        if name == RANKING:
            return self.row.metrics_s + self.row.probing_s
        run = self.row.runs[name]
        return math.inf if run.status is Status.TIMEOUT or run.seconds is None else run.seconds


@dataclass(frozen=True)
class RaceResult:
    seconds: float
    """The time of the first correct answer, or else the time limit."""
    winner: str | None
    starts: tuple[tuple[float, str], ...]
    """The start time and name of each run."""


def build_race_inputs(
    data: Dataset, log_times: Floats | None, megabytes: Floats | None = None
) -> list[RaceInput]:
    """The predictions have ontologies by components. Without `log_times` there is no ranking."""
    # Only models of format 2 know the limit at which their predictions are censored.
    limit_s = float(data.time_limits.max()) if data.probe_names else math.inf
    race_inputs = []
    for index, row in enumerate(data.rows):
        columns = np.flatnonzero(~np.isnan(data.seconds[index])).tolist()
        weight = dict(zip(data.probe_names, row.probe, strict=True)).get("weight", math.inf)
        predictions = None
        if log_times is not None and weight > _MAX_TINY_WEIGHT:
            seconds = (np.expm1(log_times[index]) / 1000).tolist()
            free_mb = row.memory_mb or math.inf
            predictions = {
                data.components[column]: Prediction(
                    seconds[column],
                    seconds[column] >= limit_s,
                    megabytes is not None and bool(megabytes[index, column] > free_mb),
                )
                for column in columns
                if math.isfinite(seconds[column])
            }
        race_inputs.append(RaceInput(row, tuple(data.components[c] for c in columns), predictions))
    return race_inputs


def replay(
    race: RaceInput,
    schedule: Schedule,
    create_agenda: Callable[[Schedule, Sequence[str], float, bool], Agenda] = Agenda,
) -> RaceResult:
    limit = race.row.limit_s
    candidates = schedule.sort_components(race.trusted)
    if not candidates:
        return RaceResult(limit, None, ())
    agenda = create_agenda(schedule, candidates, race.entity_count, race.predictions is not None)
    now, starts = 0.0, [(0.0, candidates[0])]
    remaining = {candidates[0]: race.get_duration(candidates[0])}
    while remaining:
        speed = min(1.0, CORE_COUNT / len(remaining))
        next_finisher = min(remaining, key=remaining.__getitem__)
        finish_time = now + remaining[next_finisher] / speed
        event_time = min(finish_time, agenda.get_next_event_time())
        if finish_time > limit and event_time >= limit:
            break
        remaining = {
            name: max(0.0, duration - (event_time - now) * speed)
            for name, duration in remaining.items()
        }
        now = event_time
        if now == finish_time:
            del remaining[next_finisher]
            if next_finisher == RANKING:
                agenda.record_ranking(race.predictions or {})
            elif race.row.runs[next_finisher].status is Status.OK:
                return RaceResult(now, next_finisher, tuple(starts))
            elif race.row.runs[next_finisher].status is Status.WRONG:
                break  # The race cannot detect a wrong answer and returns it.
            else:
                agenda.record_failure(next_finisher)
        stopped, started = agenda.reschedule(now)
        for name in stopped:
            del remaining[name]
        for name in started:
            remaining[name] = race.get_duration(name)
            starts.append((now, name))
    return RaceResult(limit, None, tuple(starts))
