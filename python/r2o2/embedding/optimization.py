"""A sparse optimizer, whose step cost depends on the batch and hardly on the ontology's size."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.optim.adam import adam

from r2o2.embedding.forms import Rows
from r2o2.embedding.geometry import Model
from r2o2.embedding.linear import Batch, BatchLayout
from r2o2.embedding.tensors import Tables, allocate_matrix, to_tensor, write_rows

_BETAS = 0.9, 0.999
_EPSILON = 1e-8
# Above this fraction of used rows, it is faster to update all rows and restore the unused ones.
_DENSE_FRACTION = 0.6


class SparseAdam:
    """Adam on only the rows that a batch uses.

    It computes what `torch.optim.SparseAdam` does. The fields of all tables are stacked into one
    matrix, first fields first, so that a step is a few large tensor operations.
    """

    def __init__(
        self, model: Model, tables: Tables, row_counts: Mapping[str, int], learning_rate: float
    ) -> None:
        """`row_counts` gives the rows of each form in every batch."""
        self.step_count = 0
        self._learning_rate = learning_rate
        self._width = width = model.field_width
        self._shapes = {name: table.shape for name, table in tables.items()}
        self._field_offsets: dict[tuple[str, int], int] = {}
        row_count = 0
        for field in range(math.ceil(max(t.shape[1] for t in tables.values()) / width)):
            for name, table in tables.items():
                if field * width < table.shape[1]:
                    self._field_offsets[name, field] = row_count
                    row_count += len(table)
        self._layout = BatchLayout(model.COMBINATIONS, row_counts, self._field_offsets)
        self._loss = model.create_loss(self._layout)
        self.state = [allocate_matrix(row_count, width) for _ in range(3)]
        """The parameters, the first moments and the second moments."""
        # Reused, because page faults in new allocations would take a large part of a step.
        self._gradient, *self._buffers = (allocate_matrix(row_count, width) for _ in range(4))
        self._row_ids = np.arange(row_count)
        self._local_indices = np.empty(row_count, np.int64)
        self.write_tables(self.state[0], tables)

    def read_tables(self, matrix: Tensor) -> Tables:
        """A copy of a member of `state`, as tables."""
        return {name: torch.cat(self._get_fields(matrix, name), dim=1) for name in self._shapes}

    def write_tables(self, matrix: Tensor, tables: Tables) -> None:
        for name, table in tables.items():
            fields = self._get_fields(matrix, name)
            for field, values in zip(fields, table.split(self._width, dim=1), strict=True):  # type: ignore[no-untyped-call]
                field.copy_(values)

    def step(self, batch: Batch) -> None:
        indices = self._layout.compute_indices(batch)
        is_used = np.zeros(len(self._row_ids), bool)
        is_used[indices] = True
        if np.count_nonzero(is_used) > _DENSE_FRACTION * len(is_used):
            copied_ids = to_tensor(np.flatnonzero(~is_used))
            copies = self._copy_rows(copied_ids)
            self._update_rows(self.state, self._row_ids, indices)
        else:
            used_ids = np.flatnonzero(is_used)
            self._local_indices[used_ids] = self._row_ids[: len(used_ids)]
            copied_ids = to_tensor(used_ids)
            copies = self._copy_rows(copied_ids)
            self._update_rows(copies, used_ids, self._local_indices.take(indices))
        for matrix, rows in zip(self.state, copies, strict=True):
            write_rows(matrix, copied_ids, rows)

    def _copy_rows(self, row_ids: Tensor) -> list[Tensor]:
        return [
            torch.index_select(matrix, 0, row_ids, out=buffer[: len(row_ids)])
            for matrix, buffer in zip(self.state, self._buffers, strict=True)
        ]

    def _update_rows(self, state: Sequence[Tensor], row_ids: Rows, indices: Rows) -> None:
        rows, first_moment, second_moment = state
        gradient = self._gradient[: len(rows)]
        self._loss.compute_gradient(rows, row_ids, to_tensor(indices), gradient)
        previous_step = torch.full((), self.step_count, dtype=torch.float32, device=rows.device)
        self.step_count += 1
        adam(
            [rows],
            [gradient],
            [first_moment],
            [second_moment],
            [],
            [previous_step],
            fused=True,
            amsgrad=False,
            beta1=_BETAS[0],
            beta2=_BETAS[1],
            lr=self._learning_rate,
            weight_decay=0,
            # SparseAdam adds epsilon before the bias correction, and Adam after it.
            eps=_EPSILON / math.sqrt(1 - _BETAS[1] ** self.step_count),
            maximize=False,
        )

    def _get_fields(self, matrix: Tensor, table: str) -> list[Tensor]:
        row_count, column_count = self._shapes[table]
        return [
            matrix[offset : offset + row_count, : column_count - field * self._width]
            for (name, field), offset in self._field_offsets.items()
            if name == table
        ]
