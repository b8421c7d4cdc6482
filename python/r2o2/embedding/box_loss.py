"""The loss of Box²EL: the sum of each term's mean over its axioms, with an explicit gradient.

Most terms depend on the norm of an excess, `relu(|centre difference| + width sum ± margin)`.
"""

from collections.abc import Mapping
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from r2o2.embedding.forms import Rows
from r2o2.embedding.linear import BatchLayout, Combination, LinearMap, Operand
from r2o2.embedding.tensors import MIN_NORM, compute_norm, get_device

_NEGATIVE_DISTANCE = 5.0
_BUMP_PENALTY = 0.4
# Not in the paper. Scoring uses only the centres, which otherwise carry little signal.
_CENTRE_DISTANCE_WEIGHT = 2.0
# The intermediate results for this many axioms of each form stay in the processor's cache.
_CPU_CHUNK_SIZE = 1024
# A smaller gradient stays in the cache as a whole.
_MIN_PREFETCH_BYTES = 4 << 20

_WIDTH_FIELD = 1

type _Box = tuple[str, int]
type _Comparison = tuple[Combination, Combination]


def _compare_boxes(
    form: str,
    left: _Box,
    right: _Box,
    width_signs: tuple[int, int] = (1, -1),
    bumps: Mapping[int, int] | None = None,
) -> _Comparison:
    """The centre difference and the width sum. The default `width_signs` test inclusion.

    `bumps` translate `left`, and map a column to a sign.
    """
    translation = {Operand("bumps", column): sign for column, sign in (bumps or {}).items()}
    widths = Operand(*left, _WIDTH_FIELD), Operand(*right, _WIDTH_FIELD)
    return (
        Combination(form, {Operand(*left): 1, **translation, Operand(*right): -1}),
        Combination(form, dict(zip(widths, width_signs, strict=True))),
    )


_COMPARISONS: list[list[_Comparison]] = [
    # The loss is the squared norm of the excess.
    [_compare_boxes("nf1", ("concepts", 0), ("concepts", 1))],
    [_compare_boxes("nf4", ("heads", 0), ("concepts", 2), bumps={1: -1})],
    [_compare_boxes("disjoint", ("concepts", 0), ("concepts", 1), (1, 1))],
    # The loss is the squared mean of two norms, one from each of these groups.
    [
        _compare_boxes("nf3", ("concepts", 0), ("heads", 1), bumps={2: 1}),
        _compare_boxes("subproperty", ("heads", 0), ("heads", 1)),
        _compare_boxes("chain", ("heads", 0), ("heads", 2)),
    ],
    [
        _compare_boxes("nf3", ("concepts", 2), ("tails", 1), bumps={0: 1}),
        _compare_boxes("subproperty", ("tails", 0), ("tails", 1)),
        _compare_boxes("chain", ("tails", 1), ("tails", 2)),
    ],
    # Negative samples. The loss is (_NEGATIVE_DISTANCE - norm)² / 2.
    [
        _compare_boxes("nf3", ("concepts", concept), (table, 1), (-1, -1), {bump: 1})
        for concept, bump, table in [
            (3, 2, "heads"),
            (2, 3, "tails"),
            (0, 4, "heads"),
            (4, 0, "tails"),
        ]
    ],
]
_PENALISED_BUMPS = [Combination("nf3", {Operand("bumps", column): 1}) for column in (3, 4)]
# The lower and the negated upper corner of each conjunct, then the superclass's centre and widths.
_INTERSECTIONS = [
    *(
        Combination(
            "nf2",
            {Operand("concepts", column): sign, Operand("concepts", column, _WIDTH_FIELD): -1},
        )
        for column in (0, 1)
        for sign in (1, -1)
    ),
    *(Combination("nf2", {Operand("concepts", 2, field): 1}) for field in (0, _WIDTH_FIELD)),
]
_GROUPS = [
    *([difference for difference, _ in group] for group in _COMPARISONS),
    [width_sum for _, width_sum in chain(*_COMPARISONS)],
    _PENALISED_BUMPS,
    _INTERSECTIONS,
]
COMBINATIONS = list(chain(*_GROUPS))


class BoxLoss:
    def __init__(self, layout: BatchLayout, margin: float) -> None:
        self._margin = margin
        self._first_width_id = min(
            offset for (_, field), offset in layout.field_offsets.items() if field == _WIDTH_FIELD
        )
        axiom_count = max(layout.row_counts.values())
        size = _CPU_CHUNK_SIZE if get_device().type == "cpu" else axiom_count
        self._chunks = [
            LinearMap(layout, _GROUPS, slice(start, start + size))
            for start in range(0, axiom_count, size)
        ]

    def compute_gradient(
        self, rows: Tensor, row_ids: Rows, indices: Tensor, gradient: Tensor
    ) -> None:
        # A half-width is the absolute value of its parameter. Decoding in place avoids a copy.
        width_slice = slice(int(np.searchsorted(row_ids, self._first_width_id)), None)
        widths = rows[width_slice]
        signs = widths.sign()
        widths.abs_()
        gradient.zero_()
        for chunk in self._chunks:
            outputs = chunk.apply(rows, indices)
            scales = self._differentiate(outputs, chunk.group_sizes)
            if gradient.is_cpu and gradient.nbytes > _MIN_PREFETCH_BYTES:
                chunk.prefetch(gradient)
            chunk.backpropagate(outputs, scales.div_(chunk.batch_sizes), gradient)
        widths.mul_(signs)
        gradient[width_slice].mul_(signs)

    def _differentiate(self, outputs: Tensor, group_sizes: list[int]) -> Tensor:
        """Replace each output by the direction of its gradient, and return the scale factors."""
        *comparison_sizes, comparison_count, bump_count, intersection_count = group_sizes
        differences, width_sums, bumps, intersections = outputs.split_with_sizes(
            [comparison_count, comparison_count, bump_count, intersection_count]
        )
        scales = self._differentiate_comparisons(differences, width_sums, comparison_sizes)
        parts = [scales, scales]
        if bump_count:
            parts.append(_BUMP_PENALTY / 2 / compute_norm(bumps).clamp_(min=MIN_NORM))
        if intersection_count:
            self._differentiate_intersections(intersections)
            parts.append(outputs.new_ones(intersection_count))
        return torch.cat(parts)

    def _differentiate_comparisons(
        self, differences: Tensor, width_sums: Tensor, sizes: list[int]
    ) -> Tensor:
        nf1_count, nf4_count, disjoint_count, pair_count, _, negative_count = sizes
        single_count = nf1_count + nf4_count + disjoint_count
        positive_count = len(differences) - negative_count
        signs = differences.sign()
        if disjoint_count:
            signs[single_count - disjoint_count : single_count].neg_()
        excess = width_sums.addcmul_(differences, signs)
        excess[:positive_count].sub_(self._margin)
        excess[positive_count:].add_(self._margin)
        excess.relu_()
        differences[:nf1_count].mul_(_CENTRE_DISTANCE_WEIGHT).addcmul_(
            signs[:nf1_count], excess[:nf1_count]
        )
        torch.mul(signs[nf1_count:], excess[nf1_count:], out=differences[nf1_count:])

        norms = compute_norm(excess[single_count:]).clamp_(min=MIN_NORM)
        first, second, negative = norms.split_with_sizes([pair_count, pair_count, negative_count])
        mean = first.lerp(second, 0.5)
        slopes = torch.cat([mean, mean, negative - _NEGATIVE_DISTANCE])
        return torch.cat([norms.new_full((single_count,), 2), slopes.div_(norms)])

    def _differentiate_intersections(self, outputs: Tensor) -> None:
        """The loss is (‖excess of the intersection‖ + ‖relu(lower - upper)‖)²."""
        left, right, (centre, widths) = outputs.view(3, 2, -1, outputs.shape[1])
        # 1 where the left conjunct bounds the intersection, 0 where the right one does.
        left_share = (left - right).sign_().add_(1).mul_(0.5)
        lower, negated_upper = torch.maximum(left, right)
        gap = lower + negated_upper
        difference = lower.sub_(gap, alpha=0.5).sub_(centre)
        gap_signs, difference_signs = gap.sign(), difference.sign()
        excess = difference.abs_().addcmul_(gap, gap_signs, value=0.5).sub_(widths)
        excess.sub_(self._margin).relu_()
        excess_norm = compute_norm(excess).clamp_(min=MIN_NORM).unsqueeze(1)
        gap_norm = compute_norm(gap.relu_()).clamp_(min=MIN_NORM).unsqueeze(1)
        slope = (excess_norm + gap_norm).mul_(2)

        torch.mul(excess, -slope / excess_norm, out=widths)
        torch.mul(widths, difference_signs, out=centre)
        gap_gradient = gap.mul_(slope / gap_norm).addcmul_(widths, gap_signs, value=-0.5)
        torch.sub(gap_gradient, centre, alpha=0.5, out=right[0])
        torch.add(gap_gradient, centre, alpha=0.5, out=right[1])
        right.sub_(torch.mul(right, left_share, out=left))
