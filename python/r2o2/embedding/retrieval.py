"""Retrieves each class's best candidate superclasses by a cheap, linear score."""

import math
from typing import NamedTuple

import numpy as np
from torch import Tensor

from r2o2.embedding.evidence import Evidence
from r2o2.embedding.forms import Rows
from r2o2.embedding.tensors import to_tensor


class RetrievalWeights(NamedTuple):
    """Relative to the log of the subclass count. They are rounded maximum-likelihood estimates."""

    log_distance: float
    coverage: float
    text_similarity: float


class Shortlists(NamedTuple):
    """A row for each subject, with its candidates by descending retrieval score."""

    subjects: Rows
    superclasses: Rows
    scores: Tensor
    """Minus infinity pads a row that has too few candidates."""
    signals: list[Tensor]
    """The values that `RetrievalWeights` multiply."""
    known_scores: Tensor
    """For each subject, the best score of a strict subsumer among the candidates."""


def get_retrieval_weights(evidence: Evidence) -> RetrievalWeights:
    if evidence.text_vectors is None:
        return RetrievalWeights(-2, 6, 0)
    return RetrievalWeights(-2, 2, 7)


def retrieve(evidence: Evidence, subjects: Rows, candidates: Rows, depth: int) -> Shortlists:
    """The best `depth` of the ascending `candidates` that the hierarchy does not relate."""
    scorer, hierarchy = evidence.scorer, evidence.hierarchy
    rows, columns = to_tensor(subjects), to_tensor(candidates)
    signals = [
        ((scorer.queries[rows] / scorer.variance) @ scorer.keys[columns].T).log_(),
        evidence.labels.compute_coverage(subjects, candidates).T,
    ]
    if evidence.text_vectors is not None:
        signals.append(evidence.text_vectors[rows] @ evidence.text_vectors[columns].T)
    scores = scorer.prior[columns].repeat(len(subjects), 1)
    for signal, weight in zip(signals, get_retrieval_weights(evidence), strict=False):
        scores.add_(signal, alpha=weight)

    def find_entries(row_indices: Rows, classes: Rows) -> tuple[Tensor, Tensor]:
        positions = np.searchsorted(candidates, classes).clip(max=len(candidates) - 1)
        is_candidate = candidates[positions] == classes
        return to_tensor(row_indices[is_candidate]), to_tensor(positions[is_candidate])

    scores[find_entries(*hierarchy.subsumees.gather(subjects))] = -math.inf
    known = find_entries(*hierarchy.subsumers.gather(subjects))
    known_scores = scores.new_full((len(subjects),), -math.inf)
    known_scores.scatter_reduce_(0, known[0], scores[known], "amax")
    scores[known] = -math.inf
    for dimension, classes in enumerate([subjects, candidates]):
        excluded = to_tensor(np.flatnonzero(~hierarchy.is_eligible[classes]))
        scores.index_fill_(dimension, excluded, -math.inf)
    scores, best = scores.topk(min(depth, len(candidates)))
    signals = [signal.gather(1, best) for signal in signals]
    return Shortlists(subjects, candidates[best.cpu().numpy()], scores, signals, known_scores)
