"""Write the entailed types, property values and equalities of the named individuals."""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from r2o2 import jvm
from r2o2.assertion_kinds import JAVA_KINDS
from r2o2.cli import backend, options, output_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_count
from r2o2.errors import BadInputError, InconsistentOntologyError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="the file to write, in the format that its extension names; with --each, a directory",
    )
    options.add_format(parser, "nt", "ttl", "rdf", "csv", "tsv", "owl", "ofn", "owx", "omn")
    parser.add_argument("--new", action="store_true", help="omit the assertions that are stated")
    parser.add_argument(
        "--include",
        type=options.parse_names,
        default="types,object-values,data-values,same-as",
        metavar="A,B",
        help="of types, direct-types, object-values, data-values and same-as (default: all)",
    )
    options.add_selection(parser)
    options.add_ontology(parser)
    parser.set_defaults(is_data_task=True)
    many_files = parser.add_argument_group("independent data files")
    many_files.add_argument(
        "--each",
        type=Path,
        nargs="+",
        action="extend",
        metavar="DATA",
        help="materialise each of these files on its own; --timeout and --memory apply to each",
    )
    backend.add_backend(many_files, "files")


def run(arguments: argparse.Namespace) -> ExitStatus:
    options.check_choices("kind of assertion", arguments.include, list(JAVA_KINDS))
    kind_names = [JAVA_KINDS[name] for name in arguments.include]
    if arguments.each:
        from r2o2.cli.materialize_each import materialize_files

        return materialize_files(arguments, kind_names)
    if arguments.jobs is not None or arguments.scheduler is not None:
        raise BadInputError(
            "--jobs and --scheduler distribute the files of --each, which is missing"
        )
    counts, omissions = output_job.run_job(
        arguments, lambda job: (_write_assertions(job, arguments, kind_names), job.omissions)
    )
    report_data = {
        "file": str(arguments.file),
        "consistent": counts is not None,
        "counts": counts,
        **summary.summarise_trust(arguments, omissions),
        "output": None if counts is None else str(arguments.output),
    }
    output_job.print_summary(arguments, report_data, _format_report(report_data, arguments.new))
    return ExitStatus.DONE if report_data["consistent"] else ExitStatus.INCONSISTENT


def _write_assertions(
    job: Job, arguments: argparse.Namespace, kind_names: list[str]
) -> dict[str, int] | None:
    """None if the ontology is inconsistent."""
    queries_class = jvm.load_java_class("org.r2o2.bridge.DataQueries")
    queries = queries_class(
        output_job.open_workspace(
            job, arguments, lambda path: queries_class.checkOutput(path, arguments.format)
        )
    )
    job.count_assertions = queries.getProgress
    path = jvm.to_java_path(arguments.output)
    with suppress(InconsistentOntologyError), jvm.translate_java_errors():
        counts: dict[str, int] = job.run_query(
            "materialising",
            queries.writeAssertions,
            path,
            arguments.format,
            kind_names,
            arguments.new,
        )
        return {**counts, "blank_nodes": int(queries.countBlankNodes())}
    return None


def _format_report(report_data: dict[str, Any], only_new: bool) -> Iterator[str]:
    if not report_data["consistent"]:
        yield f"{report_data['file']} is inconsistent; `r2o2 explain` says why."
        return
    counts = report_data["counts"]
    individuals = format_count(counts["individuals"], "individual", "individuals")
    yield f"{report_data['file']} is consistent: {individuals}."
    yield from summary.format_incompleteness(report_data)
    if counts["blank_nodes"]:
        blank_nodes = format_count(counts["blank_nodes"], "blank node", "blank nodes")
        yield f"Only named individuals are written; the input also has {blank_nodes}."
    noun = "new assertion" if only_new else "assertion"
    yield (
        f"Wrote {format_count(counts['assertions'], noun, f'{noun}s')} to {report_data['output']}: "
        f"{format_count(counts['types'], 'type', 'types')}, "
        f"{format_count(counts['object_values'], 'object value', 'object values')}, "
        f"{format_count(counts['data_values'], 'data value', 'data values')}, "
        f"{counts['same_as']:,} sameAs."
    )
