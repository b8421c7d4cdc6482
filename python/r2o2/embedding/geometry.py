"""The base class of the embedding models: parameter tables, and the gradient of a loss."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Protocol

import torch
from torch import Tensor

from r2o2.embedding.forms import NormalForms, Rows
from r2o2.embedding.linear import BatchLayout, Combination
from r2o2.embedding.settings import Settings
from r2o2.embedding.tensors import Tables

Shape = tuple[Tensor, Tensor]
"""Centres, and radii or half-widths."""


class Loss(Protocol):
    """A model's loss for batches of one layout."""

    def compute_gradient(
        self, rows: Tensor, row_ids: Rows, indices: Tensor, gradient: Tensor
    ) -> None:
        """Overwrite `gradient` with the gradient with respect to `rows`.

        `rows` are the rows of the parameter matrix at the ascending `row_ids`, and `indices` is a
        flattened batch that indexes `rows`.
        """


class Model(ABC):
    COMBINATIONS: ClassVar[Sequence[Combination]]
    """All that the loss reads. The form "top" has one row, with owl:Thing."""

    def __init__(self, settings: Settings) -> None:
        self.dimensions = settings.dimensions
        self.margin = settings.margin

    @property
    @abstractmethod
    def field_width(self) -> int:
        """The tables are split into fields of this many columns, the rows of the optimizer."""

    @abstractmethod
    def init_parameters(self, forms: NormalForms, generator: torch.Generator) -> Tables: ...

    @abstractmethod
    def create_loss(self, layout: BatchLayout) -> Loss: ...

    @abstractmethod
    def decode_shape(self, concepts: Tensor) -> Shape:
        """The shapes of some rows of the table "concepts"."""

    @abstractmethod
    def is_nested(self, sub: Shape, sup: Shape) -> Tensor: ...

    @abstractmethod
    def overlaps(self, sub: Shape, sup: Shape) -> Tensor:
        """Whether the shapes intersect and `sub` is no larger than `sup`."""
