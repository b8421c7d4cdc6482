"""A concept is a ball and a property a translation.

ELEm is by Kulmanov et al. (2019), and EmEL++ by Mondal, Bhatia and Mutharaju (2021).
"""

import torch
from torch import Tensor, relu

from r2o2.embedding import ball_loss
from r2o2.embedding.forms import NormalForms
from r2o2.embedding.geometry import Loss, Model, Shape
from r2o2.embedding.linear import BatchLayout
from r2o2.embedding.tensors import Tables, compute_norm, normalize_rows, sample_uniform


class ELEm(Model):
    COMBINATIONS = ball_loss.ELEM_COMBINATIONS

    @property
    def field_width(self) -> int:
        return self.dimensions + 1

    def init_parameters(self, forms: NormalForms, generator: torch.Generator) -> Tables:
        concepts = sample_uniform(forms.concept_count, self.dimensions + 1, generator)
        concepts[:, -1].abs_()
        properties = sample_uniform(forms.property_count, self.dimensions, generator)
        return {"concepts": normalize_rows(concepts), "properties": normalize_rows(properties)}

    def create_loss(self, layout: BatchLayout) -> Loss:
        return ball_loss.ELEmLoss(layout, self.margin)

    def decode_shape(self, concepts: Tensor) -> Shape:
        return concepts[:, :-1], concepts[:, -1].abs()

    def is_nested(self, sub: Shape, sup: Shape) -> Tensor:
        return compute_norm(sub[0] - sup[0]) + sub[1] <= sup[1]

    def overlaps(self, sub: Shape, sup: Shape) -> Tensor:
        return (sub[1] <= sup[1]) & (compute_norm(sub[0] - sup[0]) <= sub[1] + sup[1])


class EmEL(ELEm):
    """Adds the property axioms, and a penalty for negative radii."""

    COMBINATIONS = ball_loss.EMEL_COMBINATIONS

    def create_loss(self, layout: BatchLayout) -> Loss:
        return ball_loss.EmELLoss(layout, self.margin)

    def decode_shape(self, concepts: Tensor) -> Shape:
        return concepts[:, :-1], relu(concepts[:, -1])
