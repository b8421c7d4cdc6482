"""Rank superclasses that may be missing, and that would make no class unsatisfiable."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from r2o2 import extras, outputs
from r2o2.cli import options, output_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, escape_unprintable, format_columns, print_report
from r2o2.embedding import settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    parser.add_argument(
        "subject", nargs="?", metavar="CLASS", help="its label, CURIE or IRI (default: all classes)"
    )
    parser.add_argument(
        "--limit",
        type=options.parse_positive_int,
        default=10,
        metavar="N",
        help="how many (default: 10)",
    )
    parser.add_argument(
        "--min-score",
        type=float,
        default=settings.DEFAULT_MIN_SCORE,
        metavar="P",
        help="the lowest estimated probability to list (default: %(default)s)",
    )
    parser.add_argument(
        "--encoder",
        action="store_true",
        help=f"also compare labels and definitions with {settings.ENCODER_MODEL} (downloads it)",
    )
    parser.add_argument(
        "--encoder-directory",
        type=Path,
        metavar="DIR",
        help="--encoder with a local copy of the model",
    )
    parser.add_argument(
        "--embedding", type=Path, metavar="STORED", help="from `r2o2 embed` (default: train one)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the training")
    options.add_output(parser, "the suggestions as an ontology")
    parser.set_defaults(mode=None, component=None, models=None)


def run(arguments: argparse.Namespace) -> ExitStatus:
    extras.require_extra("embed", "suggesting")
    settings.check_min_score(arguments.min_score)
    if _uses_encoder(arguments):
        extras.require_extra("encoder", "the sentence encoder")
    if arguments.output is not None:
        outputs.require_not_input(arguments.output, [arguments.embedding])
    result = output_job.run_job(arguments, lambda job: _compute_suggestions(job, arguments))
    print_report(result, _format_result(result), as_json=arguments.json)
    return ExitStatus.DONE


def _uses_encoder(arguments: argparse.Namespace) -> bool:
    return arguments.encoder or arguments.encoder_directory is not None


def _compute_suggestions(job: Job, arguments: argparse.Namespace) -> dict[str, Any]:
    workspace = output_job.open_workspace(job, arguments)
    job.stage = "classifying"
    queries = workspace.getEmbeddingQueries()
    job.stage = "loading PyTorch"
    from r2o2.embedding.encoder import SentenceEncoder
    from r2o2.embedding.suggesting import Suggester

    encoder = None
    if _uses_encoder(arguments):
        job.stage = "loading the sentence encoder"
        encoder = SentenceEncoder(arguments.encoder_directory, offline=arguments.offline)
    suggester = Suggester(queries, arguments.embedding, arguments.seed, encoder)
    suggestions = suggester.suggest(
        arguments.subject, arguments.limit, arguments.min_score, job.set_stage
    )
    if arguments.output is not None:
        job.stage = f"writing {arguments.output.name}"
        suggester.write(suggestions, arguments.output)
    forms = suggester.trained_on
    return {
        "omitted": job.omissions,
        "file": str(arguments.file),
        "axioms": forms and forms.axioms,
        "left_out": forms and forms.left_out,
        "min_score": arguments.min_score,
        "suggestions": [
            {"subclass": sub._asdict(), "superclass": sup._asdict(), "score": score}
            for sub, sup, score in suggestions
        ],
        "output": arguments.output and str(arguments.output),
    }


def _format_result(result: dict[str, Any]) -> Iterator[str]:
    if result["suggestions"]:
        rows = [
            (
                f"{entry['score']:.2g}",
                *(escape_unprintable(entry[side]["label"]) for side in ("subclass", "superclass")),
            )
            for entry in result["suggestions"]
        ]
        yield from format_columns([("score", "class", "may be below"), *rows], "<<<")
    elif result["min_score"] > 0:
        yield (
            f"No suggestions with a score of at least {result['min_score']:g}; "
            "--min-score 0 lists the improbable ones too."
        )
    else:
        yield "No suggestions: every candidate is already related or would cause incoherence."
    if result["left_out"]:
        yield summary.format_omitted_axioms(result["left_out"], result["axioms"])
    if result["output"]:
        yield f"Wrote the suggestions to {result['output']}."
