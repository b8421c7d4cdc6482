"""The features of retrieved pairs, from which `calibration` estimates probabilities."""

import math

import numpy as np
import torch
from torch import Tensor

from r2o2.embedding.evidence import Evidence
from r2o2.embedding.retrieval import Shortlists
from r2o2.embedding.tensors import to_tensor

SHORTLIST_SIZE = 32
"""How many of a class's candidates get features."""

_MAX_SCORE_GAP = 10


class FeatureExtractor:
    """A change to the features needs a new fit by scripts/measure-suggestions.py."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        hierarchy = evidence.hierarchy
        parent_counts = hierarchy.parents.counts
        self._is_root = parent_counts == 0
        self._log_parent_counts = np.log(parent_counts.clip(min=1))
        self._log_subsumee_counts = np.log(hierarchy.subsumees.counts.clip(min=1))
        self._first_parents = np.full(evidence.class_count, -1)
        children, parents = hierarchy.parents.gather(np.arange(evidence.class_count), max_count=1)
        self._first_parents[children] = parents
        eligible_count = max(1, int(hierarchy.is_eligible.sum()))
        self._ontology_features = [
            math.log(eligible_count),
            math.log((np.sum(self._is_root & hierarchy.is_eligible) + 1) / eligible_count),
            math.log((np.sum(parent_counts > 1) + 1) / eligible_count),
        ]

    def compute_features(self, shortlists: Shortlists) -> Tensor:
        """A tensor of subjects by shortlist by features. Those of padding are arbitrary."""
        labels, scorer = self._evidence.labels, self._evidence.scorer
        sub, sup = shortlists.subjects[:, None], shortlists.superclasses[:, :SHORTLIST_SIZE]
        is_padding = shortlists.scores[:, :SHORTLIST_SIZE].isinf()
        scores = shortlists.scores[:, :SHORTLIST_SIZE].masked_fill(is_padding, -1e4)
        log_distance, coverage, *text = (s[:, :SHORTLIST_SIZE] for s in shortlists.signals)
        distinct, positions = np.unique(sup, return_inverse=True)
        subject_coverage = labels.compute_coverage(distinct, shortlists.subjects)
        known_gap = (shortlists.known_scores[:, None] - scores).clamp(
            -_MAX_SCORE_GAP, _MAX_SCORE_GAP
        )
        tensors = [
            scores.log_softmax(dim=1),
            known_gap * to_tensor(~self._is_root[sub]),
            log_distance,
            scorer.prior[to_tensor(sup)],
            scorer.subclass_counts[to_tensor(sup)] == 0,
            coverage,
            coverage > 0.999,
            subject_coverage.gather(1, to_tensor(positions)),
        ]
        for similarity in text:
            best = similarity.masked_fill(is_padding, -1).amax(dim=1, keepdim=True)
            tensors += [similarity, similarity - best]
        arrays = [
            (labels.last_words[sub] == labels.last_words[sup]) & (labels.last_words[sub] >= 0),
            np.log(labels.word_counts[sub] / labels.word_counts[sup]),
            (self._first_parents[sub] == self._first_parents[sup]) & ~self._is_root[sub],
            self._log_parent_counts[sub],
            *(self._is_root[side] for side in (sub, sup)),
            *(self._log_subsumee_counts[side] for side in (sub, sup)),
            *self._ontology_features,
        ]
        tensors += to_tensor(np.stack(np.broadcast_arrays(*arrays), dtype=np.float32)).unbind()
        return torch.stack(tensors, dim=-1)
