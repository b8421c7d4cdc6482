"""Candidate generation: pairs small blocks of classes with the classes that may subsume them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch

from r2o2.embedding.evidence import Evidence
from r2o2.embedding.forms import Rows
from r2o2.embedding.hierarchy import Adjacency
from r2o2.embedding.partition import partition_points
from r2o2.embedding.retrieval import get_retrieval_weights
from r2o2.embedding.tensors import compute_norm

_BLOCK_SIZE = 64
_NEIGHBOUR_CELL_COUNT = 16
_FREQUENT_CLASS_COUNT = 256
_MAX_POSTINGS_PER_WORD = 32


class Block(NamedTuple):
    subjects: Rows
    candidates: Rows


def iter_exhaustive_blocks(evidence: Evidence, subjects: Rows) -> Iterator[Block]:
    candidates = np.arange(evidence.class_count)
    for chunk in evidence.scorer.iter_chunks(len(subjects)):
        yield Block(subjects[chunk], candidates)


def iter_indexed_blocks(evidence: Evidence) -> Iterator[Block]:
    """Every class once as a subject, with a bounded number of candidates.

    There is a source of candidates for each term of the retrieval score: the nearest cells, the
    classes with the most subclasses, and an inverted index of the labels.
    """
    scorer, labels = evidence.scorer, evidence.labels
    points = scorer.centres / scorer.variance.sqrt()
    if evidence.text_vectors is not None:
        points = torch.cat([points, evidence.text_vectors], dim=1)
    prior = scorer.prior.cpu().numpy()
    frequent = np.argsort(-prior, kind="stable")[:_FREQUENT_CLASS_COUNT]
    classes = labels.occurrences[:, 0]
    impacts = prior[classes] + get_retrieval_weights(evidence).coverage * labels.weights
    postings = Adjacency(
        labels.occurrences[np.argsort(-impacts, kind="stable"), ::-1], labels.vocabulary_size
    )
    cells = partition_points(points, _BLOCK_SIZE)
    centroids = torch.stack([points[cell].mean(dim=0) for cell in cells])
    members = [cell.cpu().numpy() for cell in cells]
    for subjects, centroid in zip(members, centroids, strict=True):
        distances = compute_norm(centroids - centroid)
        nearest = distances.topk(min(_NEIGHBOUR_CELL_COUNT, len(cells)), largest=False).indices
        _, matches = postings.gather(labels.list_words(subjects), _MAX_POSTINGS_PER_WORD)
        # The known superclasses are no candidates, but their scores are features.
        _, known = evidence.hierarchy.subsumers.gather(subjects)
        sources = [frequent, matches, known, *(members[cell] for cell in nearest.tolist())]
        yield Block(subjects, np.unique(np.concatenate(sources)))
