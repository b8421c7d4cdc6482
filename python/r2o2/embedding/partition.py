"""Partitions points into small cells of near neighbours, in O(n log n) time."""

import torch
from torch import Tensor

from r2o2.embedding.tensors import compute_norm

_TWO_MEANS_ITERATIONS = 4


def partition_points(points: Tensor, max_cell_size: int) -> list[Tensor]:
    """The indices of the points in each leaf of a 2-means tree."""
    cells, pending = [], [torch.arange(len(points), device=points.device)]
    while pending:
        members = pending.pop()
        if len(members) <= max_cell_size:
            cells.append(members)
            continue
        centred = points.index_select(0, members)
        centred -= centred.mean(dim=0)
        projections = centred @ centred[compute_norm(centred).argmax()]
        for _ in range(_TWO_MEANS_ITERATIONS):
            projections = centred @ (projections.sign() @ centred)
        # Each side gets at least a quarter, which bounds the depth even if the points coincide.
        min_size = max(1, len(members) // 4)
        size = min(max(int((projections < 0).sum()), min_size), len(members) - min_size)
        ordered = members[projections.argsort(stable=True)]
        pending += [ordered[size:], ordered[:size]]
    return cells
