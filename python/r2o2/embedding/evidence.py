"""What is known about the classes of an ontology when suggestions are ranked."""

from typing import NamedTuple

from torch import Tensor

from r2o2.embedding.hierarchy import Hierarchy
from r2o2.embedding.scoring import Scorer
from r2o2.embedding.words import LabelIndex


class Evidence(NamedTuple):
    scorer: Scorer
    labels: LabelIndex
    hierarchy: Hierarchy
    text_vectors: Tensor | None = None
    """From the sentence encoder, if it is used: a unit vector for each class, or zeros."""

    @property
    def class_count(self) -> int:
        return len(self.hierarchy.is_eligible)
