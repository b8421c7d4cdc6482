"""Fail unless the ontology is consistent and all of its classes are satisfiable."""

import argparse
from collections.abc import Iterator
from typing import Any

from r2o2 import results
from r2o2.cli import options, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_count, print_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_selection(parser)
    options.add_ontology(parser)


def run(arguments: argparse.Namespace) -> ExitStatus:
    job = Job(arguments)
    result = job.run(lambda job: _classify_ontology(job, arguments))
    report_data = summary.summarise_classification(arguments, result, job.omissions)
    is_incoherent = not result.consistent or bool(result.unsatisfiable)
    # An untrusted component or an omission may hide a fault, and then the check must not pass.
    coherent = False if is_incoherent else True if report_data["complete"] else None
    report_data["coherent"] = coherent
    report_data["ill_formed_literals"] = job.ill_formed_literals
    print_report(report_data, _format_report(report_data), as_json=arguments.json)
    if is_incoherent:
        return ExitStatus.INCONSISTENT
    if job.ill_formed_literals:
        return ExitStatus.BAD_INPUT
    return ExitStatus.DONE if coherent else ExitStatus.NO_ANSWER


def _classify_ontology(job: Job, arguments: argparse.Namespace) -> results.Classification:
    queries = job.open_workspace(options.get_settings(arguments).to_java()).getTaxonomyQueries()
    return results.parse_classification(job.run_query("classifying", queries.classify))


def _format_report(report_data: dict[str, Any]) -> Iterator[str]:
    if report_data["coherent"] is None:
        yield f"No fault was found in {report_data['file']}, but one may have been overlooked."
    else:
        yield summary.format_consistency(report_data)
    yield from summary.truncate_lines(
        [summary.format_entity(entry) for entry in report_data["unsatisfiable"]]
    )
    yield from summary.format_incompleteness(report_data)
    if report_data["coherent"] is False:
        yield "The check failed; `r2o2 explain` says why."
    elif literals := report_data["ill_formed_literals"]:
        count_text = format_count(len(literals), "literal is", "literals are")
        yield f"The check failed: {count_text} ill-formed."
