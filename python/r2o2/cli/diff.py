"""Show the inferences that a new version gains and loses, and the changed axioms behind them."""

import argparse
import copy
import time
from pathlib import Path
from typing import Any

from r2o2 import results
from r2o2.cli import diff_report, options, release_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, print_report
from r2o2.errors import BadInputError, TimeLimitError
from r2o2.jvm import load_java_class

_DEFAULT_LIMIT = 50
_MAX_JAVA_INT = 2**31 - 1
_MIN_TIMEOUT_S = 0.001
_SECTIONS_BY_CONDITION = {
    "unsatisfiable": "became_unsatisfiable",
    "gained": "gained",
    "lost": "lost",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="the earlier version")
    parser.add_argument("new", type=Path, metavar="NEW", help="the later version")
    parser.add_argument("--markdown", action="store_true", help="report in Markdown")
    parser.add_argument(
        "--fail-on",
        type=options.parse_names,
        default=(),
        metavar="KINDS",
        help=f"exit with status 4 on such a difference: {','.join(_SECTIONS_BY_CONDITION)}",
    )
    parser.add_argument("--all", action="store_true", help="indirect subsumptions too")
    parser.add_argument(
        "--limit",
        type=options.parse_positive_int,
        metavar="N",
        help=f"differences of each kind to list (default: {_DEFAULT_LIMIT}; with --json, all)",
    )
    parser.add_argument("--no-causes", action="store_true", help="skip finding the changed axioms")
    parser.set_defaults(data=[])
    options.add_loading(parser)
    options.add_selection(parser)


def run(arguments: argparse.Namespace) -> ExitStatus:
    options.check_choices("kind of difference", arguments.fail_on, list(_SECTIONS_BY_CONDITION))
    if arguments.json and arguments.markdown:
        raise BadInputError("choose either --json or --markdown")
    try:
        report_data = _compare_versions(arguments)
    except TimeLimitError:
        raise TimeLimitError(
            f"no answer within {arguments.timeout:g} s; allow more with --timeout, "
            "or try --no-causes"
        ) from None
    format_report = diff_report.format_markdown if arguments.markdown else diff_report.format_text
    print_report(report_data, format_report(report_data), as_json=arguments.json)
    return _get_exit_status(report_data, arguments.fail_on)


def _get_exit_status(report_data: dict[str, Any], conditions: tuple[str, ...]) -> ExitStatus:
    if not report_data["new"]["consistent"]:
        return ExitStatus.INCONSISTENT
    if any(report_data[_SECTIONS_BY_CONDITION[name]]["count"] for name in conditions):
        return ExitStatus.DIFFERENCE_FOUND
    # An untrusted component or an omission may hide a difference, so the check must not pass.
    return ExitStatus.NO_ANSWER if conditions and not report_data["complete"] else ExitStatus.DONE


def _compare_versions(arguments: argparse.Namespace) -> dict[str, Any]:
    """Run one job for each version. The second compares them, in the time that remains."""
    start_time = time.monotonic()
    old_job = _create_job(arguments, arguments.old, arguments.timeout)
    old_workspace, old_version = old_job.run(lambda job: _classify_version(job, arguments))

    def classify_and_compare(job: Job) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        workspace, version = _classify_version(job, arguments)
        limit = arguments.limit or (_MAX_JAVA_INT if arguments.json else _DEFAULT_LIMIT)
        return version, [
            job.run_query(
                "comparing",
                load_java_class("org.r2o2.bridge.DiffQueries")(*pair, workspace).findDifferences,
                not arguments.all,
                not arguments.no_causes,
                min(limit, _MAX_JAVA_INT),
            )
            for pair in ((workspace, old_workspace), (old_workspace, workspace))
        ]

    remaining_s = arguments.timeout and max(
        arguments.timeout - (time.monotonic() - start_time), _MIN_TIMEOUT_S
    )
    new_job = _create_job(arguments, arguments.new, remaining_s)
    new_version, (only_new, only_old) = new_job.run(classify_and_compare)
    return {
        "old": {"file": str(arguments.old), **old_version},
        "new": {"file": str(arguments.new), **new_version},
        "added_axioms": only_new["changed_axioms"],
        "removed_axioms": only_old["changed_axioms"],
        "became_inconsistent": _parse_section(only_new["inconsistency"]),
        "became_consistent": _parse_section(only_old["inconsistency"]),
        "became_unsatisfiable": _parse_section(only_new["unsatisfiable"]),
        "became_satisfiable": _parse_section(only_old["unsatisfiable"]),
        "gained": _parse_section(only_new["subsumptions"]),
        "lost": _parse_section(only_old["subsumptions"]),
        **summary.summarise_trust(arguments, [*old_job.omissions, *new_job.omissions]),
    }


def _create_job(arguments: argparse.Namespace, file: Path, timeout_s: float | None) -> Job:
    job_arguments = copy.copy(arguments)
    job_arguments.file, job_arguments.timeout = file, timeout_s
    return Job(job_arguments)


def _classify_version(job: Job, arguments: argparse.Namespace) -> tuple[Any, dict[str, Any]]:
    workspace = job.open_workspace(options.get_settings(arguments).to_java())
    result = release_job.classify_ontology(job, workspace)
    return workspace, {
        "consistent": result.consistent,
        "classes": result.classes,
        "unsatisfiable": summary.serialise_entities(result.unsatisfiable),
    }


def _parse_section(section: dict[str, Any]) -> dict[str, Any]:
    items = [
        item | {key: results.Entity(*item[key])._asdict() for key in ("subclass", "superclass")}
        for item in section["items"]
    ]
    return {"count": section["count"], "items": items}
