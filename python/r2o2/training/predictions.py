"""The models' predictions for their training table, stored as the reference for Java.

A refit cannot serve as the reference: rounding differs between processors and changes the trees.
"""

import csv
import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from r2o2.training import rankers
from r2o2.training.dataset import Dataset, Floats
from r2o2.training.selector import Selector

_FLOAT32_TOLERANCE = 1e-5


def to_csv(data: Dataset, selector: Selector, r2: Sequence[float]) -> bytes:
    """A row for each row of `data`. `r2` breaks ties between components, as in Java."""
    names, tie_breakers = np.array(data.components), -np.array(r2)
    seconds = np.expm1(selector.predict_log_times(data.features)) / 1000
    outputs = selector.predict_ranker_outputs(data.metrics)
    neighbour_ties = _find_neighbour_ties(selector, data.metrics)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*(f"{name}_s" for name in names), "order", "trusted_order", "near_tie"])
    for row, near_tie in enumerate(neighbour_ties):
        orders = []
        for candidates in (np.arange(len(names)), np.flatnonzero(~np.isnan(data.seconds[row]))):
            if len(candidates) == 0:
                orders.append("")
                continue
            scores = [
                rankers.compute_scores(n, out[row], len(names), candidates)
                for n, out in outputs.items()
            ]
            rank_sums = np.sum([rankers.compute_ranks(values) for values in scores], axis=0)
            orders.append(
                " ".join(names[candidates][np.lexsort((tie_breakers[candidates], rank_sums))])
            )
            near_tie |= any(map(_is_near_tie_threshold, scores))
        writer.writerow([*(f"{value:.6g}" for value in seconds[row]), *orders, int(near_tie)])
    return text.getvalue().encode("ascii")


def _find_neighbour_ties(selector: Selector, metrics: Floats) -> NDArray[np.bool_]:
    """By row, whether neighbours k and k + 1 are equidistant at float32 precision."""
    knn = selector.rankers["knn"]
    if knn.n_samples_fit_ == knn.n_neighbors:
        return np.zeros(len(metrics), dtype=np.bool_)
    distances, _ = knn.kneighbors(
        selector.features.transform_for_rankers(metrics), knn.n_neighbors + 1
    )
    return np.asarray(
        np.isclose(distances[:, -2], distances[:, -1], rtol=_FLOAT32_TOLERANCE, atol=0)
    )


def _is_near_tie_threshold(scores: Floats) -> bool:
    gaps = np.diff(np.sort(scores))
    return bool(np.isclose(gaps, rankers.TIE_TOLERANCE, rtol=0, atol=_FLOAT32_TOLERANCE).any())
