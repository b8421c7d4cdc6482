"""Fits the network of `r2o2.embedding.calibration`, for `measure-suggestions.py fit`."""

import json
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from r2o2.embedding.blocking import iter_exhaustive_blocks
from r2o2.embedding.calibration import Calibration, compute_log_normalizer, get_parameter_path
from r2o2.embedding.evidence import Evidence
from r2o2.embedding.features import SHORTLIST_SIZE, FeatureExtractor
from r2o2.embedding.forms import Rows, contains_pairs
from r2o2.embedding.retrieval import retrieve

HIDDEN_SIZE = 12
WEIGHT_DECAY = 3e-3
ITERATIONS = 120
# Of one ontology's classes that miss nothing, about this many roots and as many others are kept.
NEGATIVE_SAMPLE_SIZE = 60


class Examples(NamedTuple):
    """A row for each subject."""

    features: Tensor
    is_padding: Tensor
    is_removed: Tensor
    weights: Tensor


def collect_examples(evidence: Evidence, removed: Rows) -> Examples:
    """An ontology's weight is the square root of its size, so that large ones do not dominate."""
    is_root = evidence.hierarchy.parents.counts == 0
    rates = (NEGATIVE_SAMPLE_SIZE / np.bincount(is_root)[is_root.astype(int)]).clip(max=1)
    rates[removed[:, 0]] = 1
    sample = np.flatnonzero(np.random.default_rng(0).random(len(rates)) < rates)
    extractor, parts = FeatureExtractor(evidence), []
    for block in iter_exhaustive_blocks(evidence, sample):
        shortlists = retrieve(evidence, *block, SHORTLIST_SIZE)
        superclasses = shortlists.superclasses
        pairs = np.column_stack(
            [block.subjects.repeat(superclasses.shape[1]), superclasses.ravel()]
        )
        is_padding = shortlists.scores.isinf().cpu()
        is_removed = torch.from_numpy(contains_pairs(pairs, removed)).view_as(is_padding)
        missing_count = SHORTLIST_SIZE - superclasses.shape[1]
        pad = torch.nn.functional.pad
        parts.append(
            Examples(
                pad(extractor.compute_features(shortlists).cpu(), (0, 0, 0, missing_count)),
                pad(is_padding, (0, missing_count), value=True),
                pad(is_removed & ~is_padding, (0, missing_count)),
                torch.from_numpy(1 / rates[block.subjects] / len(rates) ** 0.5).float(),
            )
        )
    return concatenate_examples(parts)


def concatenate_examples(parts: Iterable[Examples]) -> Examples:
    return Examples(*map(torch.cat, zip(*parts, strict=True)))


def fit_calibration(examples: Examples) -> Calibration:
    """Maximises the weighted likelihood, on standardised features."""
    valid = examples.features[~examples.is_padding]
    mean, deviation = valid.mean(dim=0), valid.std(dim=0)
    generator = torch.Generator().manual_seed(0)
    parameters = [
        torch.zeros(len(mean)),
        *(
            0.15 * torch.randn(shape, generator=generator)
            for shape in [(len(mean), HIDDEN_SIZE), (HIDDEN_SIZE,), (HIDDEN_SIZE,)]
        ),
        torch.tensor(-6.0),
    ]
    linear, hidden, hidden_biases, output, output_bias = (p.requires_grad_() for p in parameters)
    limits = valid.amin(dim=0), valid.amax(dim=0)
    # A subject with several removed superclasses divides its weight among them.
    targets = examples.is_removed / examples.is_removed.sum(dim=1, keepdim=True).clamp(min=1)
    weights = examples.weights / (examples.weights @ targets.sum(dim=1))
    optimizer = torch.optim.LBFGS(parameters, max_iter=ITERATIONS, line_search_fn="strong_wolfe")

    def build_calibration() -> Calibration:
        shift = mean / deviation
        return Calibration(
            *limits,
            linear / deviation,
            hidden / deviation[:, None],
            hidden_biases - shift @ hidden,
            output,
            output_bias - shift @ linear,
        )

    def compute_loss() -> Tensor:
        optimizer.zero_grad()
        logits = build_calibration().compute_logits(examples.features)
        logits = logits.masked_fill(examples.is_padding, -1e4)
        losses = compute_log_normalizer(logits)[:, 0] - (logits * targets).sum(dim=1)
        penalty = sum(p.square().sum() for p in (hidden, hidden_biases, output))
        loss = weights @ losses + WEIGHT_DECAY * penalty
        loss.backward()
        return loss

    optimizer.step(compute_loss)
    return build_calibration()


def write_calibration(calibration: Calibration, *, uses_encoder: bool) -> None:
    lines = [
        f' "{name}": {json.dumps(values.detach().double().round(decimals=5).tolist())}'
        for name, values in calibration._asdict().items()
    ]
    get_parameter_path(uses_encoder=uses_encoder).write_text("{\n" + ",\n".join(lines) + "\n}\n")
