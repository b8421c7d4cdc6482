"""A trained embedding."""

from dataclasses import dataclass

import torch
from torch import Tensor

from r2o2.embedding.balls import ELEm, EmEL
from r2o2.embedding.boxes import Box2EL
from r2o2.embedding.geometry import Model
from r2o2.embedding.scoring import Scorer
from r2o2.embedding.settings import Settings
from r2o2.embedding.tensors import Tables

_MODELS: dict[str, type[Model]] = {"box2el": Box2EL, "emel": EmEL, "elem": ELEm}


def create_model(settings: Settings) -> Model:
    return _MODELS[settings.model](settings)


@dataclass(frozen=True)
class Embedding:
    settings: Settings
    classes: list[str]
    """The IRIs of the first concepts."""
    properties: list[str]
    tables: Tables
    subclass_counts: Tensor
    """For each class, how many training pairs have it as their superclass."""
    epoch: int
    """The epoch after which `tables` was recorded."""

    def create_scorer(self, class_indices: list[int] | None = None) -> Scorer:
        """A scorer for the classes at `class_indices`, in that order, or for all classes."""
        rows = (
            torch.arange(len(self.classes))
            if class_indices is None
            else torch.tensor(class_indices)
        )
        centres = self.tables["concepts"][rows, : self.settings.dimensions]
        return Scorer(centres, self.subclass_counts[rows])
