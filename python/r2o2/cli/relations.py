"""Write each entailed `A SubClassOf r some B` as a row of a table."""

import argparse
from collections.abc import Iterator
from typing import Any

from r2o2 import results
from r2o2.cli import release_job
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_count
from r2o2.jvm import load_java_class, to_java_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    release_job.add_arguments(parser, "the table: .tsv or .csv, with .gz to compress")
    parser.add_argument(
        "--property",
        action="append",
        default=[],
        metavar="NAME",
        help="only this object property, by IRI, CURIE or label; repeatable",
    )
    for option, description in {
        "--direct": "only the most specific objects of each subject and property",
        "--subclasses": "also rows for rdfs:subClassOf",
        "--labels": "also three columns of labels",
    }.items():
        parser.add_argument(option, action="store_true", help=description)


def run(arguments: argparse.Namespace) -> ExitStatus:
    return release_job.run_command(arguments, _write_relations, _format_counts)


def _write_relations(
    job: Job, arguments: argparse.Namespace
) -> tuple[results.Classification, dict[str, Any]]:
    workspace = release_job.open_workspace(job, arguments, "org.r2o2.io.TableWriter")
    queries = load_java_class("org.r2o2.bridge.ReleaseQueries")(workspace)
    queries.selectProperties(arguments.property)
    classification = release_job.classify_ontology(job, workspace)
    if not classification.consistent:
        return classification, {}
    job.set_stage("finding relations")
    queries.findRelations()
    return classification, job.run_query(
        f"writing {arguments.output.name}",
        queries.writeRelations,
        to_java_path(arguments.output),
        arguments.direct,
        arguments.subclasses,
        arguments.labels,
    )


def _format_counts(report_data: dict[str, Any]) -> Iterator[str]:
    if report_data["unsatisfiable"]:
        yield "An unsatisfiable class is related to everything, and has no rows."
    yield f"Wrote {format_count(report_data['rows'], 'row', 'rows')} to {report_data['output']}."
