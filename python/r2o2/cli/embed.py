"""Train an embedding of the ontology's EL++ part, and report how well it predicts."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from r2o2 import extras
from r2o2.cli import options, output_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_columns, format_count, print_report
from r2o2.embedding import settings

_NUMERIC_OPTIONS = {
    "dimensions": (int, "the dimension of the embedding space"),
    "epochs": (int, "passes over the most frequent normal form"),
    "batch_size": (int, "axioms of each form in a step"),
    "rate": (float, "Adam's learning rate"),
    "margin": (float, "the tolerance of the inclusion loss"),
    "seed": (int, "fixes the split and every other random choice"),
}
_RANKING_LABELS = {
    "score": "superclass, by score",
    "frequency": "superclass, by frequency",
    "distance": "superclass, by distance",
    "subclass_by_distance": "subclass, by distance",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="store the embedding, and keep checkpoints"
    )
    parser.add_argument("--onnx", type=Path, metavar="SCORER", help="export the scorer")
    parser.add_argument(
        "--model",
        choices=settings.DEFAULTS,
        default=settings.DEFAULT_MODEL,
        help=f"Box2EL, EmEL++ or ELEm (default: {settings.DEFAULT_MODEL})",
    )
    for name, (kind, help_text) in _NUMERIC_OPTIONS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, metavar="N", help=help_text)
    parser.add_argument(
        "--no-split", action="store_true", help="train on every axiom, which is best for suggest"
    )
    options.add_ontology(parser)
    parser.set_defaults(mode=None, component=None, models=None)


def run(arguments: argparse.Namespace) -> ExitStatus:
    overrides = {name: getattr(arguments, name) for name in _NUMERIC_OPTIONS}
    run_settings = settings.resolve_settings(
        arguments.model, split=not arguments.no_split, **overrides
    )
    extras.require_extra("embed", "embedding")

    def run_embedding(job: Job) -> dict[str, Any]:
        job.stage = "loading PyTorch"
        from r2o2.embedding.report import check_outputs, embed

        check_outputs(arguments.output, arguments.onnx)
        workspace = job.open_workspace(options.get_settings(arguments).to_java())
        result = embed(workspace, run_settings, arguments.output, arguments.onnx, job.set_stage)
        return {**result, "omitted": job.omissions}

    result = {"file": str(arguments.file), **output_job.run_job(arguments, run_embedding)}
    print_report(result, _format_result(result), as_json=arguments.json)
    return ExitStatus.DONE


def _format_result(result: dict[str, Any]) -> Iterator[str]:
    yield f"{result['file']} has {format_count(result['classes'], 'class', 'classes')}."
    yield summary.format_omitted_axioms(result["left_out"], result["axioms"])
    sizes = (f"{size:,} {form}" for form, size in result["normal_forms"].items() if size)
    yield f"Normal forms: {', '.join(sizes)}."
    run_settings = result["settings"]
    if result["resumed_after_epoch"]:
        yield f"Resumed after epoch {result['resumed_after_epoch']}."
    yield (
        f"Trained {run_settings['model']} on the {result['device']} "
        f"in {result['training_s']:.1f} s, "
        f"and kept epoch {result['kept_epoch']} of {run_settings['epochs']}."
    )
    yield from _format_accuracy(result)
    if result["ranking"]:
        yield from _format_ranking(result["ranking"])
    elif run_settings["split"]:
        yield "There are too few subclass axioms between classes for a test."
    for description, key in ("embedding", "output"), ("scorer", "onnx"):
        if result[key]:
            yield f"Wrote the {description} to {result[key]}."


def _format_accuracy(result: dict[str, Any]) -> list[str]:
    def format_fractions(entry: dict[str, Any]) -> list[str]:
        return ["-" if entry[d] is None else f"{entry[d]:.2f}" for d in ("nested", "overlap")]

    rows = [["accuracy", "pairs", "nested", "overlap"]]
    for kind, entry in result["accuracy"].items():
        if entry["pairs"]:
            rows.append([kind.replace("_", "-"), f"{entry['pairs']:,}", *format_fractions(entry)])
    if result["ranking"]:
        rows.append(["precision", "", *format_fractions(result["precision"])])
    return ["", *format_columns(rows, "<>>>"), ""]


def _format_ranking(ranking: dict[str, dict[str, float]]) -> list[str]:
    rows = [["rank of the test pairs'", "H@1", "H@10", "H@100", "median", "90%", "AUC"]]
    for method, entry in ranking.items():
        hits = (f"{entry[f'hits_at_{k}']:.2f}" for k in (1, 10, 100))
        ranks = (f"{entry[key]:,.0f}" for key in ("median", "percentile_90"))
        rows.append([_RANKING_LABELS[method], *hits, *ranks, f"{entry['auc']:.2f}"])
    return [*format_columns(rows, "<>>>>>>"), ""]
