"""The `embed` pipeline: normalises, trains, writes the output files and computes the metrics."""

import time
from pathlib import Path
from typing import Any

from r2o2 import outputs
from r2o2.embedding import Progress, forms, metrics, storage
from r2o2.embedding.settings import Settings
from r2o2.embedding.tensors import get_device
from r2o2.embedding.training import Trainer
from r2o2.errors import BadInputError


def check_outputs(output: Path | None, onnx: Path | None) -> None:
    if output is not None:
        storage.require_replaceable(output)
    if onnx is not None:
        outputs.require_writable(onnx)
        if onnx.suffix.lower() != ".onnx":
            raise BadInputError(f"the scorer's file must end in .onnx: {onnx}")
        if output is not None and output.resolve() == onnx.resolve():
            raise BadInputError(f"the embedding and the scorer have the same output path: {onnx}")


def embed(
    workspace: Any, settings: Settings, output: Path | None, onnx: Path | None, progress: Progress
) -> dict[str, Any]:
    """Call `check_outputs` first."""
    progress("classifying")
    queries = workspace.getEmbeddingQueries()
    progress("normalising")
    normal_forms = forms.read_normal_forms(queries)
    split = (
        forms.split_pairs(normal_forms, settings.seed)
        if settings.split
        else forms.without_holdout(normal_forms)
    )
    checkpoint = output and output.with_name(f"{output.name}.checkpoint")
    trainer = Trainer(split, settings, checkpoint)
    resumed_epoch, start_time = trainer.epoch, time.monotonic()
    embedding = trainer.run(progress)
    training_s = time.monotonic() - start_time
    if output is not None:
        progress(f"writing {output.name}")
        storage.save(embedding, output)
    if onnx is not None:
        from r2o2.embedding.export import to_onnx

        outputs.write_atomically(onnx, to_onnx(embedding))
    result = {
        "settings": settings._asdict(),
        "classes": len(normal_forms.classes),
        "axioms": normal_forms.axioms,
        "left_out": normal_forms.left_out,
        "normal_forms": {form: len(rows) for form, rows in normal_forms.tables.items()},
        "validation_pairs": len(split.validation),
        "device": get_device().type,
        "resumed_after_epoch": resumed_epoch,
        "kept_epoch": embedding.epoch,
        "training_s": training_s,
        **metrics.compute_accuracy(embedding, split, queries, progress),
        "ranking": metrics.compute_ranking_metrics(embedding, split.test, progress),
        "output": output and str(output),
        "onnx": onnx and str(onnx),
    }
    if checkpoint is not None:
        checkpoint.unlink(missing_ok=True)
    return result
