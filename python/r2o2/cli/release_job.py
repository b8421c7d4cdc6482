"""What `reason` and `relations` share: they classify an ontology, and write one file from it."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from r2o2 import results
from r2o2.cli import options, output_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus
from r2o2.jvm import load_java_class

type Task = Callable[[Job, argparse.Namespace], tuple[results.Classification, dict[str, Any]]]
"""Writes the output if the ontology is consistent, and returns fields for the report."""


def add_arguments(parser: argparse.ArgumentParser, output_help: str) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the ontology")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=output_help)
    parser.set_defaults(data=[])
    options.add_loading(parser)
    options.add_selection(parser)


def run_command(
    arguments: argparse.Namespace,
    task: Task,
    format_fields: Callable[[dict[str, Any]], Iterable[str]],
) -> ExitStatus:
    (classification, fields), omissions = output_job.run_job(
        arguments, lambda job: (task(job, arguments), job.omissions)
    )
    report_data = {
        **summary.summarise_classification(arguments, classification, omissions),
        **summary.summarise_trust(arguments, omissions),
        **fields,
        "output": str(arguments.output) if classification.consistent else None,
    }
    lines = [
        summary.format_consistency(report_data),
        *summary.truncate_lines(list(map(summary.format_entity, report_data["unsatisfiable"]))),
        *summary.format_incompleteness(report_data),
        *(
            format_fields(report_data)
            if classification.consistent
            else ["Nothing was written; `r2o2 explain` says why."]
        ),
    ]
    output_job.print_summary(arguments, report_data, lines)
    return ExitStatus.DONE if classification.consistent else ExitStatus.INCONSISTENT


def open_workspace(job: Job, arguments: argparse.Namespace, writer_class: str) -> Any:
    """Load the ontology, after the Java class `writer_class` has accepted the output path."""
    return output_job.open_workspace(job, arguments, load_java_class(writer_class).check)


def classify_ontology(job: Job, workspace: Any) -> results.Classification:
    return results.parse_classification(
        job.run_query("classifying", workspace.getTaxonomyQueries().classify)
    )
