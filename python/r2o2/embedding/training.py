"""Trains an embedding, keeps its best state, and resumes after an interruption."""

import math
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

from r2o2.embedding import Progress, storage
from r2o2.embedding.forms import Split
from r2o2.embedding.optimization import SparseAdam
from r2o2.embedding.sampling import sample_batches
from r2o2.embedding.settings import Settings
from r2o2.embedding.tensors import Tables, get_device
from r2o2.embedding.trained import Embedding, create_model
from r2o2.errors import BadInputError

CHECKPOINT_INTERVAL_S = 10.0

_EPOCHS_PER_VALIDATION = 10
_MAX_VALIDATION_PAIRS = 2000
# The names of `SparseAdam.state` in a checkpoint.
_STATE_NAMES = "now", "mean", "square"


class Trainer:
    def __init__(self, split: Split, settings: Settings, checkpoint: Path | None = None) -> None:
        """Resumes from `checkpoint` if that file exists."""
        self.epoch = 0
        self._forms = forms = split.training
        self._validation = split.validation[:_MAX_VALIDATION_PAIRS]
        self._settings = settings
        self._checkpoint = checkpoint
        model = create_model(settings)
        initial = model.init_parameters(forms, torch.Generator().manual_seed(settings.seed))
        first_batch = next(sample_batches(forms, settings, 0))
        row_counts = {form: len(rows) for form, rows in first_batch.items()}
        self._optimizer = SparseAdam(model, initial, row_counts, settings.rate)
        self._best_tables: Tables = {}
        self._best_epoch, self._best_rank = 0, math.inf
        if checkpoint is not None and checkpoint.exists():
            self._load_checkpoint(checkpoint)

    def run(self, progress: Progress) -> Embedding:
        """Train, and return the epoch with the best median validation rank, or else the last."""
        epochs = self._settings.epochs
        last_save_time = -math.inf
        while self.epoch < epochs:
            self.run_epoch(progress)
            if self.epoch % _EPOCHS_PER_VALIDATION == 0 or self.epoch == epochs:
                self._validate(progress)
            if self._checkpoint and time.monotonic() - last_save_time >= CHECKPOINT_INTERVAL_S:
                self._save_checkpoint(self._checkpoint)
                last_save_time = time.monotonic()
        if self._best_tables:
            return self._build_embedding(self._best_tables, self._best_epoch)
        return self._build_embedding(self._read_parameters(), self.epoch)

    def run_epoch(self, progress: Progress) -> None:
        for batch in sample_batches(self._forms, self._settings, self.epoch):
            progress(self._describe_stage())
            self._optimizer.step(batch)
        self.epoch += 1

    def _describe_stage(self) -> str:
        stage = f"training, {self.epoch} of {self._settings.epochs} epochs done"
        if self._best_tables:
            stage += f", median validation rank {self._best_rank:,.0f}"
        return stage

    def _validate(self, progress: Progress) -> None:
        tables = self._read_parameters()
        if not tables["concepts"].square().sum().isfinite():
            if self._checkpoint:
                self._checkpoint.unlink(missing_ok=True)
            raise BadInputError("the training diverged; choose a lower rate or a smaller margin")
        if len(self._validation):
            scorer = self._build_embedding(tables, self.epoch).create_scorer()
            ranks = scorer.compute_ranks(
                scorer.compute_scores, self._validation, lambda _: progress(self._describe_stage())
            )
            if (rank := float(ranks.median())) <= self._best_rank:
                self._best_tables = tables
                self._best_epoch, self._best_rank = self.epoch, rank

    def _build_embedding(self, tables: Tables, epoch: int) -> Embedding:
        forms = self._forms
        counts = np.bincount(forms.get_class_pairs()[:, 1], minlength=len(forms.classes))
        return Embedding(
            self._settings,
            [entity.iri for entity in forms.classes],
            [entity.iri for entity in forms.properties],
            tables,
            torch.tensor(counts, dtype=torch.float32, device=get_device()),
            epoch,
        )

    def _read_parameters(self) -> Tables:
        return self._optimizer.read_tables(self._optimizer.state[0])

    def _save_checkpoint(self, path: Path) -> None:
        metadata = {
            "settings": self._settings._asdict(),
            "forms": self._forms.compute_fingerprint(),
            "state": [self.epoch, self._optimizer.step_count, self._best_epoch, self._best_rank],
        }
        state = map(self._optimizer.read_tables, self._optimizer.state)
        groups = dict(zip(_STATE_NAMES, state, strict=True), best=self._best_tables)
        tensors = {
            f"{group}.{name}": table
            for group, tables in groups.items()
            for name, table in tables.items()
        }
        storage.write_tensors(path, "checkpoint", metadata, tensors)

    def _load_checkpoint(self, path: Path) -> None:
        try:
            metadata, tensors = storage.read_tensors(path, "checkpoint")
            for name, value in self._settings._asdict().items():
                if (stored := metadata["settings"][name]) != value:
                    raise BadInputError(f"{path} is from a run with {name} {stored}, not {value}")
            if metadata["forms"] != self._forms.compute_fingerprint():
                raise BadInputError(f"{path} is from another ontology, or another version of it")
        except BadInputError as error:
            raise BadInputError(f"{error}; delete it to restart the training") from None
        state = metadata["state"]
        self.epoch, self._optimizer.step_count, self._best_epoch, self._best_rank = state
        groups: dict[str, Tables] = defaultdict(dict)
        for key, tensor in tensors.items():
            group, _, name = key.partition(".")
            groups[group][name] = tensor
        self._best_tables = groups["best"]
        for group, matrix in zip(_STATE_NAMES, self._optimizer.state, strict=True):
            self._optimizer.write_tables(matrix, groups[group])
