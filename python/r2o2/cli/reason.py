"""Write the ontology with its inferences."""

import argparse
from collections.abc import Iterator
from typing import Any

from r2o2 import results
from r2o2.cli import release_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_count, print_warning
from r2o2.jvm import load_java_class, to_java_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    release_job.add_arguments(parser, "the ontology: .owl, .ofn, .ttl, .owx, .omn or .obo")
    for option, description in {
        "--reduce": "remove redundant subclass axioms, unless they are annotated",
        "--types": "also add the direct types of individuals",
        "--annotate": "mark each new axiom with oboInOwl:is_inferred",
        "--merge": "include the axioms of the imports instead of importing them",
    }.items():
        parser.add_argument(option, action="store_true", help=description)


def run(arguments: argparse.Namespace) -> ExitStatus:
    return release_job.run_command(arguments, _write_release, _format_counts)


def _write_release(
    job: Job, arguments: argparse.Namespace
) -> tuple[results.Classification, dict[str, Any]]:
    workspace = release_job.open_workspace(job, arguments, "org.r2o2.io.ReleaseWriter")
    queries = load_java_class("org.r2o2.bridge.ReleaseQueries")(workspace)
    queries.copyOntology(arguments.merge)
    classification = release_job.classify_ontology(job, workspace)
    if not classification.consistent:
        return classification, {}
    added_count = job.run_query("collecting inferences", queries.addInferences, arguments.types)
    removed_count = (
        job.run_query("reducing", queries.removeRedundantAxioms) if arguments.reduce else 0
    )
    losses = job.run_query(
        f"writing {arguments.output.name}",
        queries.writeOntology,
        to_java_path(arguments.output),
        arguments.annotate,
        arguments.lenient,
    )
    if losses:
        print_warning(f"The syntax of {arguments.output} cannot represent, and it lacks:")
        for line in summary.truncate_lines(losses):
            print_warning(line)
    return classification, {"added": added_count, "removed": removed_count, "unwritten": losses}


def _format_counts(report_data: dict[str, Any]) -> Iterator[str]:
    added_text = format_count(report_data["added"], "inferred axiom", "inferred axioms")
    removed_text = format_count(report_data["removed"], "redundant axiom", "redundant axioms")
    suffix = f", and without {removed_text}" if report_data["removed"] else ""
    yield f"Wrote {report_data['output']} with {added_text}{suffix}."
