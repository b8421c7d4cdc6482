"""Box²EL, by Jackermeier, Chen and Horrocks (WWW 2024).

A concept is a box and a bump vector (the paper's term), which translates related concepts. A
property is a head box and a tail box.
"""

import torch
from torch import Tensor

from r2o2.embedding import box_loss
from r2o2.embedding.forms import NormalForms
from r2o2.embedding.geometry import Loss, Model, Shape
from r2o2.embedding.linear import BatchLayout
from r2o2.embedding.tensors import Tables, compute_norm, normalize_rows, sample_uniform


class Box2EL(Model):
    COMBINATIONS = box_loss.COMBINATIONS

    @property
    def field_width(self) -> int:
        return self.dimensions

    def init_parameters(self, forms: NormalForms, generator: torch.Generator) -> Tables:
        def sample_vectors(count: int) -> Tensor:
            return normalize_rows(sample_uniform(count, self.dimensions, generator))

        def sample_boxes(count: int) -> Tensor:
            return torch.cat([sample_vectors(count), sample_vectors(count)], dim=1)

        return {
            "concepts": sample_boxes(forms.concept_count),
            "bumps": sample_vectors(forms.concept_count),
            "heads": sample_boxes(forms.property_count),
            "tails": sample_boxes(forms.property_count),
        }

    def create_loss(self, layout: BatchLayout) -> Loss:
        return box_loss.BoxLoss(layout, self.margin)

    def decode_shape(self, concepts: Tensor) -> Shape:
        centre, widths = concepts.chunk(2, dim=1)
        return centre, widths.abs()

    def is_nested(self, sub: Shape, sup: Shape) -> Tensor:
        return ((sub[0] - sup[0]).abs() + sub[1] <= sup[1]).all(dim=1)

    def overlaps(self, sub: Shape, sup: Shape) -> Tensor:
        intersects = ((sub[0] - sup[0]).abs() <= sub[1] + sup[1]).all(dim=1)
        return intersects & (compute_norm(sub[1]) <= compute_norm(sup[1]))
