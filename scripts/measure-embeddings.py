"""Reproduces the measurements of training in docs/embeddings.md.

measure-embeddings.py table RESULTS.jsonl FILE...    all models on each ontology; it resumes
measure-embeddings.py speed PYTHON FILE...           epochs beside mOWL, which PYTHON must have
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from itertools import product
from pathlib import Path
from subprocess import PIPE

import numpy as np
import torch

import r2o2
from r2o2.embedding import forms, metrics, settings, storage
from r2o2.embedding.sampling import sample_batches
from r2o2.embedding.training import Trainer

TIMED_EPOCHS = 3
MAX_MOWL_STEPS = 8
BATCH_SIZES = 64, 512, 4096, 32768


def print_metrics_table(results_path: str, *files: str) -> None:
    path = Path(results_path)
    path.touch()
    completed_runs = {(r["file"], r["settings"]["model"]) for r in map(json.loads, path.open())}
    for file in files:
        with r2o2.load(file, offline=True) as ontology:
            for model in settings.DEFAULTS:
                if (file, model) not in completed_runs:
                    line = json.dumps({"file": file, **evaluate_embedding(ontology, model)})
                    with path.open("a") as output:
                        print(line, file=output)
    for result in map(json.loads, path.open()):
        print(
            Path(result["file"]).stem, result["settings"]["model"], f"{result['training_s']:.0f} s"
        )
        for name, row in {
            **result["accuracy"],
            "precision": result["precision"],
            **result["ranking"],
        }.items():
            print(f"  {name:21}", *(f"{k}={v and round(v, 2)}" for k, v in row.items()))


def evaluate_embedding(ontology: r2o2.Ontology, model: str) -> dict:
    """Also ranks only the undefined classes, since one half of a definition predicts the other."""
    with tempfile.TemporaryDirectory() as directory:
        result = ontology.embed(Path(directory, "embedding"), model=model)
        embedding = storage.load(Path(directory, "embedding"))
    split = forms.split_pairs(read_forms(ontology), embedding.settings.seed)
    undefined = split.test[~np.isin(split.test[:, 0], split.training.tables["nf2"][:, 2])]
    if len(undefined) < len(split.test):
        ranking = metrics.compute_ranking_metrics(embedding, undefined, lambda _: None)
        result["ranking"] |= {f"undefined {rule}": ranking[rule] for rule in ("score", "frequency")}
    return result


def compare_epoch_times(python: str, *files: str) -> None:
    """Measures the processor time of an epoch in R2O2 and in mOWL, each on one thread."""
    torch.set_num_threads(1)
    # mOWL bundles its own OWL API, so it runs in another process.
    command = [python, Path(__file__).with_name("time-mowl.py")]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as mowl:
        for file in files:
            with r2o2.load(file, offline=True) as ontology:
                split = forms.split_pairs(read_forms(ontology), 0)
            for model, batch_size in product(["box2el", "elem"], BATCH_SIZES):
                model_settings = settings.resolve_settings(model, batch_size=batch_size)
                mowl_seconds = time_mowl_epoch(mowl, split.training, model_settings)
                r2o2_seconds = time_r2o2_epoch(split, model_settings)
                print(
                    f"{Path(file).stem} {model} batch {batch_size}: R2O2 {r2o2_seconds:.3g} s, "
                    f"mOWL {mowl_seconds:.3g} s, ratio {mowl_seconds / r2o2_seconds:.1f}",
                    flush=True,
                )


def time_r2o2_epoch(split: forms.Split, model_settings: settings.Settings) -> float:
    trainer = Trainer(split, model_settings)
    seconds = timeit.repeat(
        lambda: trainer.run_epoch(lambda _: None),
        timer=time.process_time,
        repeat=1 + TIMED_EPOCHS,
        number=1,
    )
    return statistics.median(seconds[1:])


def time_mowl_epoch(
    mowl: subprocess.Popen[str], data: forms.NormalForms, model_settings: settings.Settings
) -> float:
    """Extrapolates from the first steps of each epoch, since all steps do the same work."""
    epochs = [list(sample_batches(data, model_settings, n)) for n in range(1 + TIMED_EPOCHS)]
    job = {
        **model_settings._asdict(),
        "concepts": data.concept_count,
        "properties": data.property_count,
        "batches": [
            [
                {form: torch.from_numpy(rows) for form, rows in batch.items()}
                for batch in epoch[:MAX_MOWL_STEPS]
            ]
            for epoch in epochs
        ],
    }
    with tempfile.NamedTemporaryFile() as file:
        torch.save(job, file.name)
        print(file.name, file=mowl.stdin, flush=True)
        reply = mowl.stdout.readline()
    if not reply:
        sys.exit(f"time-mowl.py failed with exit status {mowl.wait()}")
    return statistics.median(json.loads(reply)[1:]) * len(epochs[0])


def read_forms(ontology: r2o2.Ontology) -> forms.NormalForms:
    return forms.read_normal_forms(ontology._workspace.getEmbeddingQueries())


if __name__ == "__main__":
    commands = {
        "table": print_metrics_table,
        "speed": compare_epoch_times,
    }
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](*sys.argv[2:])
