"""Write a web page with the hierarchy, the root causes and the inferences that ELK misses."""

import argparse
from pathlib import Path
from typing import Any

from r2o2 import outputs, results
from r2o2.cli import options, output_job, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_count, print_report
from r2o2.errors import BadInputError
from r2o2.jvm import load_java_class

_MAX_JAVA_INT = 2**31 - 1
_STATED, _MISSED = 0, 2  # The statuses of an edge; 1 is for an inference that ELK finds too.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="the page, as .html"
    )
    parser.add_argument(
        "--roots",
        type=options.parse_positive_int,
        default=10,
        metavar="N",
        help="root classes to prove unsatisfiable (default: 10)",
    )
    options.add_selection(parser)
    options.add_ontology(parser)


def run(arguments: argparse.Namespace) -> ExitStatus:
    if arguments.output.suffix.lower() not in (".html", ".htm"):
        raise BadInputError(f"cannot write {arguments.output}: the extension must be .html")
    outputs.require_writable(arguments.output)
    report_data = output_job.run_job(arguments, lambda job: _write_report(job, arguments))
    lines = [
        summary.format_consistency(report_data),
        *summary.format_incompleteness(report_data),
        _describe_elk(report_data),
        f"Wrote the report to {arguments.output}.",
    ]
    print_report(report_data, lines, as_json=arguments.json)
    return ExitStatus.DONE if report_data["consistent"] else ExitStatus.INCONSISTENT


def _write_report(job: Job, arguments: argparse.Namespace) -> dict[str, Any]:
    from r2o2.html import report

    workspace = output_job.open_workspace(job, arguments, check_output=lambda _: None)
    result = results.parse_classification(
        job.run_query("classifying", workspace.getTaxonomyQueries().classify)
    )
    queries = load_java_class("org.r2o2.bridge.ReportQueries")(workspace)
    hierarchy = job.run_query("comparing with ELK", queries.describeHierarchy)
    causes = _render_causes(job, workspace, result.consistent, min(arguments.roots, _MAX_JAVA_INT))
    statuses = [status for _, _, status in hierarchy["edges"]]
    report_data = {
        **summary.summarise_classification(arguments, result, job.omissions),
        "inferred_edges": len(statuses) - statuses.count(_STATED),
        "elk": {
            "consistent": hierarchy["elk_consistent"],
            "missed_edges": statuses.count(_MISSED),
            "missed_equivalences": len(hierarchy["missed_equivalences"]),
            "missed_unsatisfiable": len(hierarchy["missed_unsatisfiable"]),
        },
        "output": str(arguments.output),
    }
    job.stage = f"writing {arguments.output.name}"
    name, elk_summary = arguments.file.name, _describe_elk(report_data)
    # The page may be published, so it names the file without its directory.
    headline = summary.format_consistency({**report_data, "file": name})
    if result.consistent:
        headline += f" Inferred subclass edges: {report_data['inferred_edges']:,}."
    warnings = list(summary.format_incompleteness(report_data))
    page = report.render_page(
        name, headline, warnings, causes, {**hierarchy, "elk_summary": elk_summary}
    )
    outputs.write_atomically(arguments.output, page.encode(errors="replace"))
    return report_data


def _render_causes(job: Job, workspace: Any, consistent: bool, max_roots: int) -> str:
    from r2o2.html import report
    from r2o2.proofs import Proof, parse_proofs

    queries = workspace.getExplanationQueries()

    def find_proofs(axiom: str | None) -> list[Proof]:
        return parse_proofs(job.run_query("proving", queries.findProofs, axiom, 1))

    if not consistent:
        return report.render_inconsistency(find_proofs(None))
    diagnosis = results.parse_diagnosis(
        job.run_query("finding the root causes", queries.diagnoseIncoherence, max_roots, 1)
    )
    proofs = {root: find_proofs(f"{root} SubClassOf owl:Nothing") for root in diagnosis.roots}
    return report.render_root_causes(diagnosis, proofs)


def _describe_elk(report_data: dict[str, Any]) -> str:
    elk = report_data["elk"]
    if not report_data["consistent"]:
        return f"ELK {'misses' if elk['consistent'] else 'also finds'} the inconsistency."
    if not elk["consistent"]:
        return "ELK reports an inconsistency, so its hierarchy cannot be compared."
    counts = (
        format_count(elk["missed_unsatisfiable"], "unsatisfiable class", "unsatisfiable classes"),
        format_count(elk["missed_equivalences"], "equivalence", "equivalences"),
        format_count(elk["missed_edges"], "direct subclass edge", "direct subclass edges"),
    )
    return "ELK misses {}, {} and {}.".format(*counts)
