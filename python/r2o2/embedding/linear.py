"""Linear combinations of parameter rows, as sparse matrix products.

Every loss is a function of such combinations. One product computes them all, and the transposed
product accumulates their gradient, which is several times faster than autograd over row lookups.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from r2o2.embedding.forms import Rows
from r2o2.embedding.tensors import to_tensor

Batch = Mapping[str, Rows]
"""Rows of each form that has any. NF3 has two more columns: negative samples for either side."""


class Operand(NamedTuple):
    """The parameter row that `column` of an axiom selects from one field of `table`."""

    table: str
    column: int
    field: int = 0


class Combination(NamedTuple):
    """A weighted sum of operands, which is computed for each axiom of `form`."""

    form: str
    coefficients: Mapping[Operand, float]


class BatchLayout:
    """Flattens a batch into one vector of parameter row indices, with a segment per operand."""

    def __init__(
        self,
        combinations: Iterable[Combination],
        row_counts: Mapping[str, int],
        field_offsets: Mapping[tuple[str, int], int],
    ) -> None:
        operands: dict[str, dict[Operand, None]] = {}
        for form, coefficients in combinations:
            if form in row_counts:
                operands.setdefault(form, {}).update(dict.fromkeys(coefficients))
        self.row_counts = {form: row_counts[form] for form in operands}
        self.field_offsets = field_offsets
        self._segment_starts: dict[tuple[str, Operand], int] = {}
        self._selectors = {}
        start = 0
        for form, form_operands in operands.items():
            self._selectors[form] = (
                np.array([operand.column for operand in form_operands]),
                np.array([[field_offsets[table, field]] for table, _, field in form_operands]),
            )
            for operand in form_operands:
                self._segment_starts[form, operand] = start
                start += row_counts[form]

    def compute_indices(self, batch: Batch) -> Rows:
        segments = [
            batch[form].T[columns] + offsets for form, (columns, offsets) in self._selectors.items()
        ]
        return np.concatenate(segments, axis=None)

    def get_positions(self, form: str, operand: Operand) -> Rows:
        """The positions of `operand` in the result of `compute_indices`, one for each axiom."""
        return self._segment_starts[form, operand] + np.arange(self.row_counts[form])


class LinearMap:
    """Maps parameter rows to combinations, for the axioms of each form within `axiom_slice`.

    The outputs are ordered by group, then by combination, then by axiom. Combinations of forms
    that the batch lacks have no outputs.
    """

    def __init__(
        self,
        layout: BatchLayout,
        groups: Sequence[Sequence[Combination]],
        axiom_slice: slice = slice(None),
    ) -> None:
        self.group_sizes = [0] * len(groups)
        positions, coefficients, operand_counts, batch_sizes = [], [], [], []
        for group_index, group in enumerate(groups):
            for form, operands in group:
                if form in layout.row_counts:
                    block = np.stack([layout.get_positions(form, o)[axiom_slice] for o in operands])
                    axiom_count = block.shape[1]
                    positions.append(block.T)
                    coefficients.append(np.tile(list(operands.values()), axiom_count))
                    operand_counts.append(np.full(axiom_count, len(operands)))
                    batch_sizes.append(np.full(axiom_count, layout.row_counts[form]))
                    self.group_sizes[group_index] += axiom_count
        counts = np.concatenate(operand_counts)
        self.batch_sizes = to_tensor(np.concatenate(batch_sizes).astype(float))
        """For each output, the number of axioms of its form in the whole batch."""
        all_positions = np.concatenate(positions, axis=None)
        self._positions = to_tensor(all_positions)
        self._first_entries = to_tensor(np.unique(all_positions, return_index=True)[1])
        self._coefficients = to_tensor(np.concatenate(coefficients).astype(float))
        self._offsets = to_tensor(counts.cumsum() - counts)
        # The parameter row and the output of each nonzero entry; `apply` fills in the former.
        self._coordinates = to_tensor(np.tile(np.arange(len(counts)).repeat(counts), (2, 1)))
        self._row_indices, self._output_indices = self._coordinates

    def apply(self, rows: Tensor, indices: Tensor) -> Tensor:
        """The outputs, where `indices` is a flattened batch that indexes `rows`."""
        torch.index_select(indices, 0, self._positions, out=self._row_indices)
        return torch.nn.functional.embedding_bag(
            self._row_indices,
            rows,
            self._offsets,
            mode="sum",
            per_sample_weights=self._coefficients,
        )

    def prefetch(self, matrix: Tensor) -> None:
        """Load the rows of `matrix` that the last `apply` used into the processor's cache.

        `embedding_bag` overlaps its cache misses, whereas `backpropagate` would wait for each.
        """
        distinct = self._row_indices.index_select(0, self._first_entries)
        torch.nn.functional.embedding_bag(distinct, matrix, self._offsets[:1], mode="sum")

    def backpropagate(self, directions: Tensor, scales: Tensor, gradient: Tensor) -> None:
        """Add to `gradient`, given that of the last `apply`'s outputs as `scales * directions`."""
        weights = scales.index_select(0, self._output_indices).mul_(self._coefficients)
        transposed = torch.sparse_coo_tensor(
            self._coordinates, weights, (len(gradient), len(directions)), check_invariants=False
        )
        gradient.addmm_(transposed, directions)
