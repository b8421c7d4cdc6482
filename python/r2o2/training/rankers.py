"""The paper's five rankers. Java's `Ranker` reads their output in the same way."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from r2o2.training.dataset import Floats, Indices

TIE_TOLERANCE = 0.001
"""Adjacent scores that differ by at most this value share a rank."""

_NEIGHBOUR_COUNT = 5
_FOREST_TREE_COUNT = 50
# Bounds file size and load time independently of the table size.
_FOREST_MAX_LEAVES = 64
_TREE_MAX_LEAVES = 256


class PairwiseRanker:
    """A decision stump for each pair of components; it outputs 1 if the first ranks better."""

    def __init__(self, features: Floats, ranks: Floats, trusted: NDArray[np.bool_], seed: int):
        self.stumps = []
        for first, second in _list_pairs(ranks.shape[1]):
            # A pair's vote is only used when both components are trusted.
            both_trusted = trusted[:, first] & trusted[:, second]
            rows = both_trusted if both_trusted.any() else ~both_trusted
            first_wins = (ranks[rows, first] < ranks[rows, second]).astype(np.int64)
            stump = DecisionTreeClassifier(max_depth=1, criterion="entropy", random_state=seed)
            self.stumps.append(stump.fit(features[rows], first_wins))

    def predict(self, features: Floats) -> Floats:
        return np.column_stack([stump.predict(features) for stump in self.stumps])


def fit_rankers(
    features: Floats, times: Floats, trusted: NDArray[np.bool_], seed: int
) -> dict[str, Any]:
    """Fit each ranker to the order of `times`, which like `trusted` has a column per component."""
    # Duplicate rows add no information and would make the nearest neighbours ambiguous.
    distinct = np.sort(np.unique(features, axis=0, return_index=True)[1])
    features, times, trusted = features[distinct], times[distinct], trusted[distinct]
    ranks = 1.0 + (times[:, None, :] < times[:, :, None]).sum(axis=2)
    knn = KNeighborsRegressor(min(_NEIGHBOUR_COUNT, len(features)), algorithm="brute")
    tree = DecisionTreeRegressor(max_leaf_nodes=_TREE_MAX_LEAVES, random_state=seed)
    forest = RandomForestRegressor(
        _FOREST_TREE_COUNT,
        max_features=min(features.shape[1], int(np.log2(features.shape[1] + 1)) + 1),
        max_leaf_nodes=_FOREST_MAX_LEAVES,
        random_state=seed,
    )
    return {
        "knn": knn.fit(features, ranks),
        "regression": Ridge(alpha=1e-8, solver="svd").fit(features, ranks),
        "pairwise": PairwiseRanker(features, ranks, trusted, seed),
        "tree": tree.fit(features, ranks),
        "forest": forest.fit(features, ranks),
    }


def compute_scores(
    ranker: str, output: Floats, component_count: int, candidates: Indices
) -> Floats:
    """The candidates' scores from one row of a ranker's output; lower is better."""
    if ranker == "pairwise":
        loss_counts = np.zeros(component_count)
        for (first, second), first_wins in zip(_list_pairs(component_count), output, strict=True):
            if first in candidates and second in candidates:
                loss_counts[second if first_wins else first] += 1
        return loss_counts[candidates]
    return np.clip(output[candidates], 0, component_count)


def compute_ranks(scores: Floats) -> Floats:
    """1 for the lowest score; tied scores get the mean of their ranks."""
    order = np.argsort(scores)
    groups = np.concatenate([[0], np.cumsum(np.diff(scores[order]) > TIE_TOLERANCE)])
    mean_ranks = np.bincount(groups, np.arange(1, len(scores) + 1)) / np.bincount(groups)
    ranks = np.empty(len(scores))
    ranks[order] = mean_ranks[groups]
    return ranks


def _list_pairs(component_count: int) -> list[tuple[int, int]]:
    return list(combinations(range(component_count), 2))
