"""The entailed class hierarchy as arrays over class indices."""

from typing import Any, Self

import numpy as np

from r2o2.embedding.forms import Rows, from_java


class Adjacency:
    """A binary relation in compressed sparse row format. It keeps the order of each row's pairs."""

    def __init__(self, pairs: Rows, row_count: int) -> None:
        self.counts = np.bincount(pairs[:, 0], minlength=row_count)
        self._starts = self.counts.cumsum() - self.counts
        self._targets = pairs[pairs[:, 0].argsort(kind="stable"), 1]

    def gather(self, rows: Rows, max_count: int | None = None) -> tuple[Rows, Rows]:
        """For the first `max_count` pairs of each of `rows`: the index in `rows` and the target."""
        counts = self.counts[rows] if max_count is None else self.counts[rows].clip(max=max_count)
        shifts = self._starts[rows] - counts.cumsum() + counts
        positions = np.arange(counts.sum()) + shifts.repeat(counts)
        return np.arange(len(rows)).repeat(counts), self._targets[positions]


class Hierarchy:
    def __init__(
        self,
        class_count: int,
        subsumer_pairs: Rows,
        direct_pairs: Rows,
        unsatisfiable: Rows,
        deprecated: Rows,
    ) -> None:
        """`subsumer_pairs` is reflexive, and neither kind of pair contains owl:Thing."""
        self.subsumers = Adjacency(subsumer_pairs, class_count)
        self.subsumees = Adjacency(subsumer_pairs[:, ::-1], class_count)
        self.parents = Adjacency(direct_pairs, class_count)
        self.unsatisfiable, self.deprecated = unsatisfiable, deprecated
        self.is_eligible = ~np.isin(np.arange(class_count), np.union1d(unsatisfiable, deprecated))
        """Whether a class may occur in a suggestion."""

    @classmethod
    def from_queries(cls, queries: Any, class_count: int) -> Self:
        subsumptions = queries.getSubsumptions()
        return cls(
            class_count,
            from_java(subsumptions.listSubsumerPairs(0, class_count), 2),
            from_java(subsumptions.listDirectPairs(), 2),
            from_java(subsumptions.listUnsatisfiable())[:, 0],
            from_java(queries.listDeprecated())[:, 0],
        )
