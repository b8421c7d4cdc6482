"""The device that tensors are on, and basic operations on rows."""

from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

Tables = dict[str, Tensor]
"""Parameters by name. Every model has "concepts", whose first columns are the centres."""

MIN_NORM = 1e-20
"""A lower bound for norms that are divisors, which gives a zero vector a zero gradient."""


@cache
def get_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def to_tensor(array: NDArray[Any]) -> Tensor:
    """`array` on the device. Floating-point values get PyTorch's default precision."""
    dtype = torch.get_default_dtype() if array.dtype.kind == "f" else None
    return torch.from_numpy(array).to(get_device(), dtype)


def allocate_matrix(row_count: int, column_count: int) -> Tensor:
    """Zeros. Unlike PyTorch, NumPy asks for huge pages, which speeds up random row access."""
    dtype = torch.empty(0).numpy().dtype
    return to_tensor(np.zeros((row_count, column_count), dtype))


def write_rows(matrix: Tensor, row_indices: Tensor, rows: Tensor) -> None:
    """`matrix[row_indices] = rows`, for contiguous matrices."""
    if matrix.is_cpu:
        # PyTorch copies element by element, whereas NumPy copies a row at once.
        row_type = np.dtype((np.void, matrix.shape[1] * matrix.element_size()))
        matrix.numpy().view(row_type).put(row_indices.numpy(), rows.numpy().view(row_type))
    else:
        matrix.index_copy_(0, row_indices, rows)


def compute_norm(vectors: Tensor) -> Tensor:
    norms: Tensor = torch.linalg.vector_norm(vectors, dim=-1)
    return norms


def sample_uniform(row_count: int, column_count: int, generator: torch.Generator) -> Tensor:
    return 2 * torch.rand(row_count, column_count, generator=generator) - 1


def normalize_rows(vectors: Tensor) -> Tensor:
    return torch.nn.functional.normalize(vectors, dim=-1)
