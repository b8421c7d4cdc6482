"""A measurement table as NumPy arrays for training."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GroupKFold

from r2o2 import table
from r2o2.table import Row, Status, Task

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

METRIC_COUNT = 91
MIN_ROWS = 10
FAILURE_PENALTY = 2
"""The cost of a failure in multiples of the time limit; it exceeds that of any success."""

_SEED_RANGE = range(2**32)
# Names are used in file names and in the manifest's space-separated lists.
_NAME_PATTERN = re.compile(r"[\w-]+", re.ASCII)


@dataclass(frozen=True)
class Dataset:
    metric_names: tuple[str, ...]
    components: tuple[str, ...]
    left_out: tuple[str, ...]
    """Components that are untrusted on every row."""
    metrics: Floats
    """Ontologies by metrics."""
    seconds: Floats
    """Ontologies by components: failures at their penalty, NaN where untrusted."""
    families: NDArray[np.str_]
    rows: tuple[Row, ...]
    probe_names: tuple[str, ...] = ()

    def subset(self, rows: Indices) -> Dataset:
        return replace(
            self,
            metrics=self.metrics[rows],
            seconds=self.seconds[rows],
            families=self.families[rows],
            rows=tuple(self.rows[row] for row in rows),
        )

    @cached_property
    def features(self) -> Floats:
        """The regressors' input: the metrics, followed by the features of the engine probe."""
        return np.hstack([self.metrics, np.array([row.probe for row in self.rows])])

    @cached_property
    def megabytes(self) -> Floats:
        """Like `seconds`, for peak memory. An unfinished run would have needed more than it had."""
        peaks = np.array(
            [[row.runs[name].peak_mb or 0.0 for name in self.components] for row in self.rows]
        )
        is_unfinished = self.has_status(Status.TIMEOUT, Status.ERROR)
        return np.where(is_unfinished, FAILURE_PENALTY * peaks, peaks)

    def find_rows(self, task: Task) -> Indices:
        return np.flatnonzero([row.task is task for row in self.rows])

    @cached_property
    def time_limits(self) -> Floats:
        return np.array([row.limit_s for row in self.rows])

    @cached_property
    def penalized_seconds(self) -> Floats:
        """Like `seconds`, but failed and untrusted runs cost exactly the time limit (PAR1)."""
        limits: Floats = self.time_limits[:, None]
        return np.fmin(self.seconds, limits)

    def has_status(self, *statuses: Status) -> NDArray[np.bool_]:
        """A mask of ontologies by components: whether the run has one of `statuses`."""
        return np.array(
            [[row.runs[name].status in statuses for name in self.components] for row in self.rows]
        )

    def split_folds(self, max_fold_count: int, seed: int) -> list[tuple[Indices, Indices]]:
        """Training and test row indices, grouped by family unless there is only one."""
        has_multiple_families = len(set(self.families)) > 1
        groups = self.families if has_multiple_families else np.arange(len(self.families))
        splitter = GroupKFold(
            min(max_fold_count, len(set(groups))), shuffle=True, random_state=seed
        )
        return list(splitter.split(self.metrics, groups=groups))


def read_dataset(path: Path) -> tuple[Dataset, bytes]:
    """The dataset, and the file content that it was parsed from."""
    source_table = table.read(path)
    content = path.read_bytes()
    try:
        if table.read(path) != source_table:
            raise ValueError("the file changed while it was being read")
        return to_dataset(source_table), content
    except ValueError as error:
        raise ValueError(f"cannot train on {path}: {error}") from error


def to_dataset(source_table: table.Table) -> Dataset:
    """Raises ValueError if the table is unsuitable for training."""
    rows = source_table.rows
    _check_shape(source_table)
    for row in rows:
        if row.limit_s <= 0:
            raise ValueError(f"{row.ontology} has no time limit: limit_s is {row.limit_s:g}")
    components = tuple(
        name
        for name in source_table.components
        if any(row.runs[name].status is not Status.UNTRUSTED for row in rows)
    )
    if len(components) < 2:
        raise ValueError(f"ranking needs runs of two components, and it has {len(components)}")
    if len({row.metrics for row in rows}) < 2:
        raise ValueError("all of its ontologies have the same metrics")
    return Dataset(
        metric_names=source_table.metric_names,
        components=components,
        left_out=tuple(name for name in source_table.components if name not in components),
        metrics=np.array([row.metrics for row in rows]),
        seconds=np.array(
            [[_get_penalized_seconds(row, name) for name in components] for row in rows]
        ),
        families=np.array([row.family or row.ontology for row in rows]),
        rows=rows,
        probe_names=source_table.probe_names,
    )


def check_seed(seed: int) -> None:
    if seed not in _SEED_RANGE:
        raise ValueError(f"the seed must be between 0 and {_SEED_RANGE[-1]}, not {seed}")


def _check_shape(source_table: table.Table) -> None:
    if len(source_table.rows) < MIN_ROWS:
        raise ValueError(f"it has {len(source_table.rows)} rows, and training needs {MIN_ROWS}")
    if len(source_table.metric_names) != METRIC_COUNT:
        raise ValueError(
            f"it has {len(source_table.metric_names)} metrics instead of {METRIC_COUNT}"
        )
    for names in (source_table.metric_names, source_table.probe_names, source_table.components):
        for name in names:
            if not _NAME_PATTERN.fullmatch(name):
                raise ValueError(f"the name {name!r} may contain only letters, digits, - and _")
            if names.count(name) > 1:
                raise ValueError(f"it lists {name} twice")


def _get_penalized_seconds(row: Row, component: str) -> float:
    run = row.runs[component]
    if run.status is Status.UNTRUSTED:
        return math.nan
    if run.status is Status.OK and run.seconds is not None:
        return run.seconds
    return FAILURE_PENALTY * row.limit_s
