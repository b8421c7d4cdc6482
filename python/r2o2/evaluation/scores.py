"""Scores selection strategies. A failed or untrusted run costs the time limit."""

from dataclasses import dataclass

import numpy as np

from r2o2.training.dataset import Dataset, Floats, Indices


@dataclass(frozen=True)
class Score:
    name: str
    mean_s: float
    median_s: float
    unsolved: int
    p_at_1: float
    """The fraction of ontologies on which the selected component is a fastest one."""


def score_selection(name: str, data: Dataset, columns: Indices) -> Score:
    """Score the selection of `columns[i]` for ontology i."""
    seconds = get_selected_seconds(data, columns)
    return Score(
        name,
        float(seconds.mean()),
        float(np.median(seconds)),
        int((seconds >= data.time_limits).sum()),
        float(
            np.mean((seconds == data.penalized_seconds.min(axis=1)) & (seconds < data.time_limits))
        ),
    )


def get_selected_seconds(data: Dataset, columns: Indices) -> Floats:
    return data.penalized_seconds[np.arange(len(columns)), columns]


def score_components(data: Dataset) -> list[Score]:
    row_count = len(data.rows)
    return [
        score_selection(name, data, np.full(row_count, column))
        for column, name in enumerate(data.components)
    ]


def score_virtual_best(data: Dataset) -> Score:
    return score_selection("virtual best", data, data.penalized_seconds.argmin(axis=1))
