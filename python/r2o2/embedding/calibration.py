"""Estimates the probability that a retrieved pair is a missing axiom.

A small network gives each pair a logit, and a softmax runs over a class's shortlist and the
alternative that none of it is missing. scripts/measure-suggestions.py fits the parameters.
"""

import json
import math
from pathlib import Path
from typing import NamedTuple, Self

import torch
from torch import Tensor

from r2o2.embedding.tensors import get_device


def get_parameter_path(*, uses_encoder: bool) -> Path:
    return Path(__file__).with_name(f"calibration-{'encoder' if uses_encoder else 'words'}.json")


class Calibration(NamedTuple):
    minimum: Tensor
    maximum: Tensor
    """The range of each feature in the fit. Values are clamped, so nothing is extrapolated."""
    linear_weights: Tensor
    hidden_weights: Tensor
    hidden_biases: Tensor
    output_weights: Tensor
    output_bias: Tensor

    @classmethod
    def load(cls, *, uses_encoder: bool) -> Self:
        values = json.loads(get_parameter_path(uses_encoder=uses_encoder).read_bytes())
        return cls(*(torch.tensor(values[name], device=get_device()) for name in cls._fields))

    def compute_logits(self, features: Tensor) -> Tensor:
        inputs = features.clamp(self.minimum, self.maximum)
        hidden = (inputs @ self.hidden_weights + self.hidden_biases).tanh()
        return inputs @ self.linear_weights + hidden @ self.output_weights + self.output_bias

    def compute_probabilities(self, features: Tensor, retrieval_scores: Tensor) -> Tensor:
        """A probability for each of `retrieval_scores`, which is 0 for padding.

        Pairs beyond the shortlist, which have no `features`, follow it in their retrieval order.
        """
        size = features.shape[1]
        is_padding = retrieval_scores.isinf()
        logits = self.compute_logits(features).double().masked_fill(is_padding[:, :size], -math.inf)
        tail = retrieval_scores[:, size:] - retrieval_scores[:, size - 1 : size]
        extended = torch.cat([logits, tail + logits.amin(dim=1, keepdim=True)], dim=1)
        return (extended - compute_log_normalizer(logits)).exp().masked_fill(is_padding, 0)


def compute_log_normalizer(logits: Tensor) -> Tensor:
    """The alternative that no pair of a row is missing has the logit 0."""
    return torch.nn.functional.pad(logits, (0, 1)).logsumexp(dim=1, keepdim=True)
