"""Samples the minibatches of an epoch. All batches of a run have the same shape."""

import math
from collections.abc import Iterator

import numpy as np

from r2o2.embedding.forms import NormalForms
from r2o2.embedding.linear import Batch
from r2o2.embedding.settings import Settings


def sample_batches(forms: NormalForms, settings: Settings, epoch: int) -> Iterator[Batch]:
    """Rows of every form, sampled with replacement unless all fit; seeded by seed and `epoch`."""
    rng = np.random.default_rng([settings.seed, epoch])
    size = settings.batch_size
    tables = {form: rows for form, rows in forms.tables.items() if len(rows)}
    tables["top"] = np.array([[len(forms.classes)]])
    for _ in range(math.ceil(max(map(len, tables.values())) / size)):
        batch = {
            form: rows if len(rows) <= size else rows.take(rng.integers(len(rows), size=size), 0)
            for form, rows in tables.items()
        }
        if "nf3" in batch:
            negatives = rng.integers(forms.concept_count, size=(len(batch["nf3"]), 2))
            batch["nf3"] = np.concatenate([batch["nf3"], negatives], axis=1)
        yield batch
