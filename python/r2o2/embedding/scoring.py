"""Ranks the possible superclasses of a class."""

from collections.abc import Callable, Iterator

import torch
from torch import Tensor

from r2o2.embedding import Progress
from r2o2.embedding.forms import Rows

DISTANCE_WEIGHT = 5.0

# A distance floor, so that near-identical siblings ("left lung", "right lung") do not dominate.
_DISTANCE_FLOOR_FRACTION = 0.2
_PSEUDOCOUNT = 0.1
_MAX_CHUNK_SCORES = 1 << 22


class Scorer:
    """Scores B for A by log(subclass count of B) - DISTANCE_WEIGHT * log(squared distance).

    The logarithm flattens large distances. So if A has no close class, the classes with the most
    subclasses rank first.
    """

    def __init__(self, centres: Tensor, subclass_counts: Tensor) -> None:
        centres = centres - centres.mean(dim=0)
        squares = centres.square().sum(dim=1, keepdim=True)
        self.centres = centres
        self.variance = squares.mean() + 1e-12
        floor = _DISTANCE_FLOOR_FRACTION * self.variance
        ones = torch.ones_like(squares)
        # One matrix product of these gives the squared distances, plus the floor.
        self.queries = torch.cat([-2 * centres, squares + floor, ones], dim=1)
        self.keys = torch.cat([centres, ones, squares], dim=1)
        self.prior = (subclass_counts + _PSEUDOCOUNT).log()
        self.subclass_counts = subclass_counts

    def compute_scores(self, classes: Tensor) -> Tensor:
        """A row for each of the classes, with a column for every class."""
        distances = (self.queries[classes] @ self.keys.T).log_()
        return torch.add(self.prior, distances, alpha=-DISTANCE_WEIGHT, out=distances)

    def compute_similarity(self, classes: Tensor) -> Tensor:
        return (self.queries[classes] @ self.keys.T).neg_()

    def get_frequencies(self, classes: Tensor) -> Tensor:
        return self.subclass_counts.repeat(len(classes), 1)

    def iter_chunks(self, count: int) -> Iterator[slice]:
        """Slices of `range(count)` with at most `_MAX_CHUNK_SCORES` scores each."""
        size = max(1, _MAX_CHUNK_SCORES // len(self.prior))
        return (slice(start, min(start + size, count)) for start in range(0, count, size))

    def compute_ranks(
        self, score_function: Callable[[Tensor], Tensor], pairs: Rows, progress: Progress
    ) -> Tensor:
        """The rank of each pair's second class for its first. Ties get their mean rank."""
        ranks = []
        for chunk in self.iter_chunks(len(pairs)):
            progress(f"ranking, {chunk.start / len(pairs):.0%}")
            subjects, targets = torch.from_numpy(pairs[chunk].copy()).to(self.prior.device).T
            scores = score_function(subjects).scatter_(1, subjects[:, None], -torch.inf)
            # Each better class adds 1 and each worse one -1.
            sign_sum = scores.sub_(scores.gather(1, targets[:, None])).sign_().sum(dim=1)
            ranks.append((sign_sum + len(self.prior) + 1) / 2)
        return torch.cat(ranks)
