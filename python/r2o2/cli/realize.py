"""Find the classes that each individual belongs to."""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from r2o2 import jvm, results
from r2o2.cli import options, output_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_count
from r2o2.errors import InconsistentOntologyError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, "the types as class assertions")
    parser.add_argument("--all", action="store_true", help="all types, not only the most specific")
    options.add_selection(parser)
    options.add_ontology(parser)
    parser.set_defaults(is_data_task=True)


def run(arguments: argparse.Namespace) -> ExitStatus:
    result, omissions = output_job.run_job(
        arguments, lambda job: (_compute_types(job, arguments), job.omissions)
    )
    individual_count, types = result or (0, {})
    report_data = {
        "file": str(arguments.file),
        "consistent": result is not None,
        "individuals": [
            {**individual._asdict(), "types": summary.serialise_entities(classes)}
            for individual, classes in sorted(
                types.items(), key=lambda item: summary.get_sort_key(item[0])
            )
        ],
        **summary.summarise_trust(arguments, omissions),
        "output": None if result is None or arguments.output is None else str(arguments.output),
    }
    output_job.print_summary(arguments, report_data, _format_report(report_data, individual_count))
    return ExitStatus.DONE if report_data["consistent"] else ExitStatus.INCONSISTENT


def _compute_types(
    job: Job, arguments: argparse.Namespace
) -> tuple[int, dict[results.Entity, set[results.Entity]]] | None:
    """The number of individuals, and their types if the report lists them; None if inconsistent."""
    queries_class = jvm.load_java_class("org.r2o2.bridge.DataQueries")
    workspace = output_job.open_workspace(job, arguments, queries_class.checkTypesOutput)
    direct = not arguments.all
    with suppress(InconsistentOntologyError), jvm.translate_java_errors():
        types = {}
        if arguments.output is None or arguments.json:
            get_types = workspace.getTaxonomyQueries().getTypes
            types = results.parse_relation(job.run_query("realising", get_types, direct))
        if arguments.output is None:
            return len(types), types
        queries = queries_class(workspace)
        job.count_assertions = queries.getProgress
        path = jvm.to_java_path(arguments.output)
        return job.run_query("realising", queries.writeTypes, path, direct)["individuals"], types
    return None


def _format_report(report_data: dict[str, Any], individual_count: int) -> Iterator[str]:
    if not report_data["consistent"]:
        yield f"{report_data['file']} is inconsistent; `r2o2 explain` says why."
        return
    count_text = format_count(individual_count, "individual", "individuals")
    yield f"{report_data['file']} is consistent: {count_text}."
    if report_data["output"] is None:
        for entry in report_data["individuals"]:
            type_labels = ", ".join(named_type["label"] for named_type in entry["types"])
            yield f"  {entry['label']}: {type_labels}"
    yield from summary.format_incompleteness(report_data)
    if report_data["output"] is not None:
        yield f"Wrote the types to {report_data['output']}."
