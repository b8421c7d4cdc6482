"""Schedules the components of a race. Mirrors Java's `Schedule` and `Agenda`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

RANKING = "(ranking)"
"""The task that computes the metrics and runs the models. It occupies a slot like a component."""

PRIORITY_COMPONENTS = ("saturation", "elk")
"""These precede all other trusted components, regardless of the training data."""

_SHARED_ENGINES = {"more": {"saturation", "hermit"}, "trowl": {"saturation"}, "jfact": {"factpp"}}

_ENTITIES_PER_HEAD_START = 10_000
_MAX_SCALED_HEAD_START = 10.0
SLOT_BACKOFF_FACTOR = 8
_OVERRUN_FACTOR = 3
_SLOWER_FACTOR = 3
_STRATEGY_PREFIX = "saturation-"


class Prediction(NamedTuple):
    """The predicted cost of one component on one problem."""

    seconds: float
    is_likely_failure: bool = False
    exhausts_memory: bool = False


_UNKNOWN = Prediction(math.inf, is_likely_failure=True)


@dataclass(frozen=True)
class Schedule:
    """The race's settings. Times are in seconds."""

    defaults: tuple[str, ...]
    """The order in which components are tried while there is no ranking."""
    head_starts: Mapping[str, float]
    """By component, how long it runs alone as the default on a small ontology."""
    probes: Mapping[str, float] = field(default_factory=dict)
    """Components that are tried before the ranking, each with its time limit."""
    third_slot_start: float = 0.0
    """The earliest time at which three components run together."""
    default_limit: float = math.inf
    """The time after which the default is preempted and requeued."""

    def sort_components(self, names: Iterable[str]) -> list[str]:
        positions = self._positions
        return sorted(names, key=lambda name: positions.get(name, len(positions)))

    @cached_property
    def _positions(self) -> dict[str, int]:
        order = dict.fromkeys((*PRIORITY_COMPONENTS, *self.defaults))
        return {name: index for index, name in enumerate(order)}

    def compute_head_start(self, default: str, entity_count: float) -> float:
        base = self.head_starts[default]
        scaled = base * (1 + entity_count / _ENTITIES_PER_HEAD_START)
        return max(base, min(scaled, _MAX_SCALED_HEAD_START))

    def describe(self) -> dict[str, str]:
        def format_times(times: Iterable[tuple[str, float]]) -> str:
            return ", ".join(f"{name} {seconds:g} s" for name, seconds in times) or "none"

        limit = self.default_limit
        return {
            "defaults and head starts": format_times(
                (c, self.head_starts[c]) for c in self.defaults
            ),
            "probes": format_times(self.probes.items()),
            "third place": f"{self.third_slot_start:g} s" if self.third_slot_start else "no delay",
            "default's limit": f"{limit:g} s" if limit < math.inf else "none",
        }


class Agenda:
    """The scheduler state of one race. `candidates[0]` starts at time 0."""

    def __init__(
        self, schedule: Schedule, candidates: Sequence[str], entity_count: float, uses_ranking: bool
    ) -> None:
        self._schedule = schedule
        self._entity_count = entity_count
        self._waiting = schedule.sort_components(candidates[1:])
        self._probes = list(schedule.probes)
        self._needs_ranking = uses_ranking
        self._slot_count = 1
        self._next_slot_delay = math.inf
        self._running: dict[str, float] = {}
        """By name, the time at which the run is preempted."""
        self._start_times: dict[str, float] = {}
        self._stalled: set[str] = set()
        self._predictions: Mapping[str, Prediction] = {}
        self._last_time = 0.0
        self._start_default(candidates[0], 0.0)

    def get_next_event_time(self) -> float:
        """The time of the next call to `reschedule`, unless a run ends earlier."""
        times = [self._default_start + self._next_slot_delay, *self._running.values()]
        if len(self._running) < self._slot_count and self._list_idle():
            times += map(self._get_overrun_time, self._list_leaders())
        return min(times)

    def record_failure(self, name: str) -> None:
        """Record that the component `name` has failed."""
        del self._running[name]
        if name in self._waiting:
            self._waiting.remove(name)

    def record_ranking(self, predictions: Mapping[str, Prediction]) -> None:
        del self._running[RANKING]
        self._predictions = predictions
        self._waiting.sort(
            key=lambda name: ((p := self._get_prediction(name)).exhausts_memory, p.seconds)
        )

    def record_stall(self, name: str) -> None:
        """Record that the run of `name` has stopped making progress."""
        self._stalled.add(name)

    def reschedule(self, now: float) -> tuple[list[str], list[str]]:
        """The runs to stop and the runs to start at time `now`."""
        self._last_time = now
        if self._slot_count == 1 and not self._running and self._waiting:
            self._start_default(self._waiting.pop(0), now)
            return [], [self._default]
        while self._default_start + self._next_slot_delay <= now:
            self._slot_count += 1
            self._next_slot_delay = max(
                SLOT_BACKOFF_FACTOR * self._next_slot_delay, self._schedule.third_slot_start
            )
        stopped = []
        for name, limit in list(self._running.items()):
            is_evicted = self._must_evict(name)
            if limit > now and not is_evicted:
                continue
            if is_evicted or self._list_idle():
                del self._running[name]
                stopped.append(name)
                if name not in self._waiting:
                    self._waiting.append(name)
            else:
                self._running[name] = math.inf
        started = []
        while len(self._running) < self._slot_count and (startable := self._list_startable()):
            name, seconds = self._select_next(startable)
            self._running[name] = now + seconds
            self._start_times[name] = now
            self._stalled.discard(name)
            started.append(name)
        return stopped, started

    def _start_default(self, default: str, now: float) -> None:
        self._default = default
        self._default_start = self._start_times[default] = now
        self._next_slot_delay = self._schedule.compute_head_start(default, self._entity_count)
        self._running[default] = now + self._schedule.default_limit

    def _list_idle(self) -> list[str]:
        return [name for name in self._waiting if name not in self._running]

    def _get_prediction(self, name: str) -> Prediction:
        return self._predictions.get(name, _UNKNOWN)

    def _get_overrun_time(self, name: str) -> float:
        return self._start_times[name] + _OVERRUN_FACTOR * self._predictions[name].seconds

    def _list_leaders(self) -> list[str]:
        """The runs that have not far exceeded their prediction, and so may defer others."""
        return [
            name
            for name in self._running
            if name in self._predictions and self._get_overrun_time(name) > self._last_time
        ]

    def _must_evict(self, name: str) -> bool:
        return (
            self._get_prediction(name).exhausts_memory
            and self._start_times[name] > 0
            and any(not self._predictions[n].exhausts_memory for n in self._list_leaders())
        )

    def _list_startable(self) -> list[str]:
        leaders = self._list_leaders()
        return [
            name
            for name in self._list_idle()
            if not any(self._is_deferred(name, leader) for leader in leaders)
        ]

    def _is_deferred(self, name: str, leader: str) -> bool:
        own = self._get_prediction(name)
        factor = 1 if own.is_likely_failure else _SLOWER_FACTOR
        is_slower = own.seconds >= factor * self._predictions[leader].seconds
        return own.exhausts_memory or (is_slower and leader not in self._stalled)

    def _select_next(self, startable: list[str]) -> tuple[str, float]:
        alternatives = [name for name in startable if name != self._default] or startable
        while len(alternatives) > 1 and self._probes:
            if (probe := self._probes.pop(0)) in alternatives:
                return probe, self._schedule.probes[probe]
        if self._needs_ranking and len(alternatives) + len(self._running) > 1:
            self._needs_ranking = False
            return RANKING, math.inf
        if self._predictions:
            return alternatives[0], math.inf
        # Components that share an engine tend to fail on the same inputs, so they go last.
        busy_engines = {engine for name in self._running for engine in get_engines(name)}
        independent = (
            name
            for name in alternatives
            if name.startswith(_STRATEGY_PREFIX) or busy_engines.isdisjoint(get_engines(name))
        )
        return next(independent, alternatives[0]), math.inf


def get_engines(name: str) -> set[str]:
    """The engines that the component `name` runs."""
    if name.startswith(_STRATEGY_PREFIX):
        return {"saturation"}
    return _SHARED_ENGINES.get(name, {name})
