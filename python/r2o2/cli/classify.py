"""Compute an ontology's class hierarchy."""

import argparse
import time
from collections.abc import Iterator
from typing import Any

from r2o2 import results
from r2o2.cli import options, output_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, print_report
from r2o2.jvm import to_java_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, "the hierarchy")
    options.add_selection(parser)
    options.add_ontology(parser)


def run(arguments: argparse.Namespace) -> ExitStatus:
    report_data = output_job.run_job(arguments, lambda job: _classify_ontology(job, arguments))
    print_report(report_data, _format_report(report_data), as_json=arguments.json)
    return ExitStatus.DONE if report_data["consistent"] else ExitStatus.INCONSISTENT


def _classify_ontology(job: Job, arguments: argparse.Namespace) -> dict[str, Any]:
    start_time = time.perf_counter()
    queries = output_job.open_workspace(job, arguments).getTaxonomyQueries()
    load_end_time = time.perf_counter()
    result = results.parse_classification(job.run_query("classifying", queries.classify))
    classification_end_time = time.perf_counter()

    # The hierarchy of an inconsistent ontology is trivial, and would overwrite a useful one.
    output = arguments.output if result.consistent else None
    if output is not None:
        job.stage = f"writing {output.name}"
        queries.writeHierarchy(to_java_path(output))
    return {
        **summary.summarise_classification(arguments, result, job.omissions),
        # Only JSON shows it, and it costs a sort of all the classes.
        "digest": job.run_query("computing the digest", queries.computeDigest)
        if arguments.json
        else None,
        "load_s": round(load_end_time - start_time, 4),
        "classify_s": round(classification_end_time - load_end_time, 4),
        "output": None if output is None else str(output),
    }


def _format_report(report_data: dict[str, Any]) -> Iterator[str]:
    yield summary.format_consistency(report_data)
    yield from summary.truncate_lines(
        [summary.format_entity(entry) for entry in report_data["unsatisfiable"]]
    )
    yield from summary.format_incompleteness(report_data)
    for failure in report_data["failures"]:
        yield f"Failed first: {failure}"
    yield (
        f"Answered by {report_data['component']} in {report_data['classify_s']:.2f} s, "
        f"after {report_data['load_s']:.2f} s of loading."
    )
    if report_data["output"] is not None:
        yield f"Wrote the hierarchy to {report_data['output']}."
