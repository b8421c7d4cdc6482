"""The losses of ELEm and EmEL++, with an explicit gradient.

As in the reference implementations, the terms are summed per batch row and then squared. Forms
with fewer rows than the batch are repeated. Each ball adds a penalty of |‖centre‖ - 1|.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, relu

from r2o2.embedding.forms import Rows
from r2o2.embedding.linear import BatchLayout, Combination, LinearMap, Operand
from r2o2.embedding.tensors import MIN_NORM, compute_norm, to_tensor

_TOP_RADIUS = 5.0


class _Hinge(NamedTuple):
    """`weight * relu(sign * (distance - margin) + radius_signs · radii)` for two balls."""

    form: str
    columns: tuple[int, int]
    radius_signs: tuple[int, int]
    translation: tuple[int, int] | None = None
    """The column and the sign of the property that translates the first ball."""
    penalty_weights: tuple[float, float] = (1, 1)
    sign: int = 1
    weight: float = 1

    def get_difference(self) -> Combination:
        first, second = (Operand("concepts", column) for column in self.columns)
        coefficients = {first: 1, second: -1}
        if self.translation:
            coefficients[Operand("properties", self.translation[0])] = self.translation[1]
        return Combination(self.form, coefficients)


_HINGES = [
    _Hinge("nf1", (0, 1), (1, -1)),
    _Hinge("nf2", (0, 1), (-1, -1)),
    _Hinge("nf2", (0, 2), (-1, 0), penalty_weights=(0, 1)),
    _Hinge("nf2", (1, 2), (-1, 0), penalty_weights=(0, 0)),
    _Hinge("nf3", (0, 2), (1, -1), translation=(1, 1)),
    # The reference implementations do not clip the negative samples at 0. The sum can then be
    # negative, and its square rewards violating the axioms.
    *(
        _Hinge("nf3", columns, (1, 1), (1, 1), penalty_weights=(0.5, 0.5), sign=-1, weight=0.5)
        for columns in [(3, 2), (0, 4)]
    ),
    _Hinge("nf4", (1, 2), (-1, -1), translation=(0, -1)),
    _Hinge("disjoint", (0, 1), (1, 1), sign=-1),
]
ELEM_COMBINATIONS = [hinge.get_difference() for hinge in _HINGES]
_EMEL_LOOKUPS = [
    Combination(form, {Operand(table, column): 1})
    for form, table, column_count in [
        ("top", "concepts", 1),
        ("nf2", "concepts", 3),
        ("subproperty", "properties", 2),
        ("chain", "properties", 3),
    ]
    for column in range(column_count)
]
EMEL_COMBINATIONS = ELEM_COMBINATIONS + _EMEL_LOOKUPS


class ELEmLoss:
    """The last column of a row is the parameter of a radius, or padding for a property."""

    def __init__(self, layout: BatchLayout, margin: float) -> None:
        self._margin = margin
        self._differences = LinearMap(layout, [ELEM_COMBINATIONS])
        counts = layout.row_counts
        starts = np.cumsum([0, *counts.values()])
        self._axiom_count = int(starts[-1])
        axiom_ids = {form: starts[n] + np.arange(counts[form]) for n, form in enumerate(counts)}
        self._axiom_ids = {form: to_tensor(ids) for form, ids in axiom_ids.items()}
        # For each form and each batch row, the axiom that the row has.
        self._tiling = to_tensor(
            np.concatenate([np.resize(ids, max(counts.values())) for ids in axiom_ids.values()])
        )
        hinges = [hinge for hinge in _HINGES if hinge.form in counts]

        def repeat_per_axiom(values: Sequence[object]) -> Tensor:
            repeated = np.array(values, float).T.repeat([counts[h.form] for h in hinges], axis=-1)
            return to_tensor(repeated)

        self._hinge_axioms = to_tensor(np.concatenate([axiom_ids[h.form] for h in hinges]))
        self._ball_positions = to_tensor(
            np.concatenate(
                [
                    layout.get_positions(hinge.form, Operand("concepts", hinge.columns[side]))
                    for side in (0, 1)
                    for hinge in hinges
                ]
            )
        )
        # The weights are positive, so they can be applied inside of relu.
        self._distance_weights = repeat_per_axiom([h.weight * h.sign for h in hinges])
        self._radius_weights = repeat_per_axiom([h.radius_signs for h in hinges])
        self._radius_weights *= self._distance_weights.abs()
        self._penalty_weights = repeat_per_axiom([h.penalty_weights for h in hinges])

    def compute_gradient(
        self, rows: Tensor, row_ids: Rows, indices: Tensor, gradient: Tensor
    ) -> None:
        self._compute_gradient(rows, indices, rows.new_zeros(self._axiom_count), gradient)

    def _compute_gradient(
        self, rows: Tensor, indices: Tensor, axiom_losses: Tensor, gradient: Tensor
    ) -> Tensor:
        """Add the hinges to `axiom_losses`, and return the loss's derivative by each of those."""
        parameters = rows[:, -1].contiguous()
        norms = compute_norm(rows[:, :-1]).clamp_(min=MIN_NORM)
        deviations = norms - 1
        radii, penalties = self._decode_radii(parameters, deviations.abs())
        differences = self._differences.apply(rows, indices)
        distances = compute_norm(differences[:, :-1]).clamp_(min=MIN_NORM)
        balls = indices.index_select(0, self._ball_positions)

        def sum_over_balls(values: Tensor, weights: Tensor) -> Tensor:
            return torch.add(*values.index_select(0, balls).view_as(weights).mul_(weights).unbind())

        def sum_per_row(slopes: Tensor, weights: Tensor) -> Tensor:
            return torch.zeros_like(norms).scatter_add_(0, balls, (slopes * weights).view(-1))

        hinges = sum_over_balls(radii, self._radius_weights)
        hinges.addcmul_(distances - self._margin, self._distance_weights).relu_()
        terms = sum_over_balls(penalties, self._penalty_weights).add_(hinges)
        axiom_slopes = self._differentiate_total(
            axiom_losses.scatter_add_(0, self._hinge_axioms, terms)
        )

        term_slopes = axiom_slopes.index_select(0, self._hinge_axioms)
        hinge_slopes = hinges.sign_().mul_(term_slopes)
        penalty_slopes = sum_per_row(term_slopes, self._penalty_weights)
        radius_slopes = sum_per_row(hinge_slopes, self._radius_weights)
        scales = deviations.sign_().mul_(penalty_slopes).div_(norms)
        torch.mul(rows, scales.unsqueeze(1), out=gradient)
        scales = hinge_slopes.mul_(self._distance_weights).div_(distances)
        self._differences.backpropagate(differences, scales, gradient)
        gradient[:, -1] = self._differentiate_radii(parameters, radius_slopes, penalty_slopes)
        return axiom_slopes

    def _differentiate_total(self, axiom_losses: Tensor) -> Tensor:
        tiled = axiom_losses.index_select(0, self._tiling).view(len(self._axiom_ids), -1)
        row_slopes = tiled.sum(dim=0).mul_(2 / tiled.shape[1])
        return axiom_losses.zero_().scatter_add_(0, self._tiling, tiled.copy_(row_slopes).view(-1))

    def _decode_radii(self, parameters: Tensor, penalties: Tensor) -> tuple[Tensor, Tensor]:
        return parameters.abs(), penalties

    def _differentiate_radii(
        self, parameters: Tensor, radius_slopes: Tensor, penalty_slopes: Tensor
    ) -> Tensor:
        return radius_slopes.mul_(parameters.sign())


class EmELLoss(ELEmLoss):
    """Adds a penalty for negative radii, and terms that are no hinges, which use autograd."""

    def __init__(self, layout: BatchLayout, margin: float) -> None:
        super().__init__(layout, margin)
        terms: Mapping[str, Callable[..., Tensor]] = {
            "top": self._compute_top_term,
            "nf2": self._compute_intersection_term,
            "subproperty": self._compute_property_term,
            "chain": self._compute_property_term,
        }
        self._terms = {form: term for form, term in terms.items() if form in layout.row_counts}
        self._lookups = LinearMap(
            layout, [[c for c in _EMEL_LOOKUPS if c.form == form] for form in self._terms]
        )
        self._term_axioms = torch.cat([self._axiom_ids[form] for form in self._terms])

    @torch.enable_grad()
    def compute_gradient(
        self, rows: Tensor, row_ids: Rows, indices: Tensor, gradient: Tensor
    ) -> None:
        operands = self._lookups.apply(rows, indices).requires_grad_()
        groups = zip(
            self._terms.items(), operands.split_with_sizes(self._lookups.group_sizes), strict=True
        )
        terms = torch.cat(
            [
                term(group.view(-1, len(self._axiom_ids[form]), rows.shape[1]))
                for (form, term), group in groups
            ]
        )
        losses = rows.new_zeros(self._axiom_count).scatter_(0, self._term_axioms, terms.detach())
        slopes = self._compute_gradient(rows, indices, losses, gradient)
        (directions,) = torch.autograd.grad(terms, operands, slopes[self._term_axioms])
        self._lookups.backpropagate(directions, rows.new_ones(len(directions)), gradient)

    def _decode_radii(self, parameters: Tensor, penalties: Tensor) -> tuple[Tensor, Tensor]:
        return relu(parameters), penalties + relu(-parameters)

    def _differentiate_radii(
        self, parameters: Tensor, radius_slopes: Tensor, penalty_slopes: Tensor
    ) -> Tensor:
        return radius_slopes * (parameters > 0) - penalty_slopes * (parameters < 0)

    def _compute_top_term(self, balls: Tensor) -> Tensor:
        (top,) = balls
        radius, penalty = self._decode_radii(top[:, -1], _compute_norm_penalty(top[:, :-1]))
        return (radius - _TOP_RADIUS).abs() + penalty

    def _compute_intersection_term(self, balls: Tensor) -> Tensor:
        """The ELEm paper has this term too, but its reference implementation omits it."""
        left, right, result = relu(balls[..., -1])
        return relu(torch.minimum(left, right) - result - self._margin)

    def _compute_property_term(self, properties: Tensor) -> Tensor:
        """The sum of all but the last property should equal the last."""
        vectors = properties[..., :-1]
        left, right = vectors[:-1].sum(dim=0), vectors[-1]
        hinge = relu(compute_norm(right - left) - self._margin)
        penalties = _compute_norm_penalty(vectors).sum(dim=0)
        return hinge + 1 - torch.cosine_similarity(left, right) + penalties


def _compute_norm_penalty(vectors: Tensor) -> Tensor:
    return (compute_norm(vectors) - 1).abs()
