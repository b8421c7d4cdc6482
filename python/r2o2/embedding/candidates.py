"""Ranks the class pairs that the hierarchy does not relate, by estimated probability."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from r2o2.embedding import Progress
from r2o2.embedding.blocking import Block, iter_exhaustive_blocks, iter_indexed_blocks
from r2o2.embedding.calibration import Calibration
from r2o2.embedding.evidence import Evidence
from r2o2.embedding.features import SHORTLIST_SIZE, FeatureExtractor
from r2o2.embedding.forms import Rows
from r2o2.embedding.retrieval import retrieve

# Up to this many classes, scoring all pairs takes under a second.
_MAX_EXHAUSTIVE_CLASS_COUNT = 8000
# Shared among the subjects, if pairs beyond the shortlists may reach the minimum score.
_MIN_PAIR_BUDGET = 1 << 19

type RankedPairs = tuple[Rows, NDArray[np.float64]]


class Candidates:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._extractor = FeatureExtractor(evidence)
        self._calibration = Calibration.load(uses_encoder=evidence.text_vectors is not None)

    def rank_pairs(
        self, subject: int | None, min_score: float, min_count: int, progress: Progress
    ) -> RankedPairs:
        """The pairs of `subject`, or of all classes, that reach `min_score`, best first.

        The improbable pairs may be cut off, but not so as to retrieve fewer than `min_count`.
        """
        evidence = self._evidence
        subjects = np.arange(evidence.class_count) if subject is None else np.array([subject])
        depth = SHORTLIST_SIZE
        if min_score < 1 / SHORTLIST_SIZE:
            depth = max(depth, max(_MIN_PAIR_BUDGET, min_count) // len(subjects) + 1)
        blocks = (
            iter_exhaustive_blocks(evidence, subjects)
            if len(subjects) <= _MAX_EXHAUSTIVE_CLASS_COUNT
            else iter_indexed_blocks(evidence)
        )
        return self.rank_blocks(
            blocks, depth, min_score, lambda n: progress(f"scoring, {n / len(subjects):.0%}")
        )

    def rank_blocks(
        self,
        blocks: Iterable[Block],
        depth: int,
        min_score: float,
        report_subject_count: Callable[[int], None],
    ) -> RankedPairs:
        pair_chunks, score_chunks, subject_count = [], [], 0
        for block in blocks:
            report_subject_count(subject_count)
            subject_count += len(block.subjects)
            shortlists = retrieve(self._evidence, *block, depth)
            features = self._extractor.compute_features(shortlists)
            scores = self._calibration.compute_probabilities(features, shortlists.scores)
            is_kept = ((scores >= min_score) & shortlists.scores.isfinite()).cpu().numpy()
            subclasses = block.subjects[is_kept.nonzero()[0]]
            pair_chunks.append(np.column_stack([subclasses, shortlists.superclasses[is_kept]]))
            score_chunks.append(scores.cpu().numpy()[is_kept])
        all_scores = np.concatenate(score_chunks)
        order = np.argsort(-all_scores, kind="stable")
        return np.concatenate(pair_chunks)[order], all_scores[order]
