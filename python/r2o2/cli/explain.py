"""Show why the ontology is inconsistent, its classes are unsatisfiable, or an axiom follows."""

import argparse
from collections.abc import Iterator
from typing import Any

from r2o2 import proofs, results
from r2o2.cli import options, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_count, print_report

_MAX_JAVA_INT = 2**31 - 1
_DEFAULT_REPAIR_COUNT = 3
# Each candidate repair classifies the classes that depend on it again, which can take minutes.
_MAX_CLASSES_FOR_DEFAULT_REPAIRS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)
    parser.add_argument(
        "statement",
        nargs="?",
        metavar="STATEMENT",
        help="an axiom in Manchester syntax, or an unsatisfiable class (default: all such classes)",
    )
    parser.add_argument(
        "--limit",
        type=options.parse_positive_int,
        default=1,
        metavar="N",
        help="justifications of each (default: 1)",
    )
    parser.add_argument(
        "--roots",
        type=options.parse_positive_int,
        default=10,
        metavar="N",
        help="root classes to find (default: 10)",
    )
    parser.add_argument(
        "--proof",
        action="store_true",
        help="show proofs with their source files, or a counterexample, and rank repairs",
    )
    parser.add_argument(
        "--repairs",
        type=options.parse_positive_int,
        metavar="N",
        help=f"axioms to rank as repairs (default with --proof: {_DEFAULT_REPAIR_COUNT})",
    )
    options.add_selection(parser)


def run(arguments: argparse.Namespace) -> ExitStatus:
    job = Job(arguments)
    report_data = {
        "file": str(arguments.file),
        **job.run(lambda job: _find_explanations(job, arguments)),
        **summary.summarise_trust(arguments, job.omissions),
    }
    print_report(
        report_data,
        [*_format_report(report_data), *summary.format_incompleteness(report_data)],
        as_json=arguments.json,
    )
    return ExitStatus.DONE if report_data["consistent"] else ExitStatus.INCONSISTENT


def _find_explanations(job: Job, arguments: argparse.Namespace) -> dict[str, Any]:
    workspace = job.open_workspace(options.get_settings(arguments).to_java())
    taxonomy, explanations = workspace.getTaxonomyQueries(), workspace.getExplanationQueries()
    limit = min(arguments.limit, _MAX_JAVA_INT)
    if arguments.statement is None:
        consistent = job.run_query("classifying", taxonomy.classify)["consistent"]
    else:
        statement = job.run_query(
            "reading the statement", explanations.convertToAxiom, arguments.statement
        )
        consistent = job.run_query("checking consistency", taxonomy.isConsistent)

    def explain_goal(activity: str, goal: str | None) -> dict[str, Any]:
        queries = {
            "justifications": explanations.findJustifications,
            "notes": explanations.describeClashes,
        }
        if arguments.proof:
            queries["proofs"] = explanations.findProofs
        return {key: job.run_query(activity, query, goal, limit) for key, query in queries.items()}

    if not consistent:
        return {"consistent": False, **explain_goal("explaining the inconsistency", None)}
    if arguments.statement is not None:
        explanation = explain_goal("explaining", statement)
        entailed = bool(explanation["justifications"])
        if arguments.proof and not entailed:
            explanation["counterexample"] = job.run_query(
                "finding a counterexample", explanations.findCounterexample, statement
            )
        return {"consistent": True, "statement": statement, "entailed": entailed, **explanation}
    root_count = min(arguments.roots, _MAX_JAVA_INT)
    roots, derived, unexamined = results.parse_diagnosis(
        job.run_query("explaining", explanations.diagnoseIncoherence, root_count, limit)
    )
    diagnosis = {
        "consistent": True,
        "roots": [
            {**root._asdict(), **explain_goal("explaining", f"{root} SubClassOf owl:Nothing")}
            for root in sorted(roots, key=summary.get_sort_key)
        ],
        "derived": [
            {**member._asdict(), "root": derived[member]._asdict()}
            for member in sorted(derived, key=summary.get_sort_key)
        ],
        "unexamined": summary.serialise_entities(unexamined),
    }
    class_count = len(roots) + len(derived) + len(unexamined)
    if arguments.repairs or (arguments.proof and class_count <= _MAX_CLASSES_FOR_DEFAULT_REPAIRS):
        repair_count = min(arguments.repairs or _DEFAULT_REPAIR_COUNT, _MAX_JAVA_INT)
        diagnosis["repairs"] = job.run_query(
            "ranking repairs", explanations.rankRepairs, root_count, repair_count
        )
    return diagnosis


def _format_report(report_data: dict[str, Any]) -> Iterator[str]:
    if not report_data["consistent"]:
        yield f"{report_data['file']} is inconsistent."
        yield from _format_justifications(report_data)
    elif "statement" in report_data:
        predicate = "follows" if report_data["entailed"] else "does not follow"
        yield f"{report_data['statement']} {predicate}."
        yield from _format_justifications(report_data)
        if report_data.get("counterexample"):
            yield "  Counterexample, from a model of the ontology:"
            yield from (f"    {assertion}" for assertion in report_data["counterexample"])
    else:
        yield from _format_diagnosis(report_data)


def _format_diagnosis(report_data: dict[str, Any]) -> Iterator[str]:
    roots, derived, unexamined = (
        report_data["roots"],
        report_data["derived"],
        report_data["unexamined"],
    )
    total = len(roots) + len(derived) + len(unexamined)
    if total == 0:
        yield f"{report_data['file']} is consistent and has no unsatisfiable class."
        return
    count_text = format_count(total, "unsatisfiable class", "unsatisfiable classes")
    yield f"{report_data['file']} has {count_text}."
    for root in roots:
        yield ""
        yield f"Root: {summary.format_entity(root)}"
        yield from _format_justifications(root)
    if derived:
        yield ""
        yield "Derived from a root:"
        yield from summary.truncate_lines(
            [f"{e['label']}, from {e['root']['label']}" for e in derived]
        )
    if unexamined:
        yield ""
        yield "Not examined; raise --roots to go on:"
        yield from summary.truncate_lines([summary.format_entity(entry) for entry in unexamined])
    if report_data.get("repairs"):
        yield ""
        yield "Removing one of these axioms repairs:"
        for repair in proofs.parse_repairs(report_data["repairs"]):
            yield f"  {repair.repaired_count} of {total}: {repair}"
    elif "repairs" not in report_data and any("proofs" in root for root in roots):
        yield ""
        yield "Add --repairs N to rank axioms by the classes that their removal repairs."


def _format_justifications(subject: dict[str, Any]) -> Iterator[str]:
    justifications = subject["justifications"]
    for index, axioms in enumerate(justifications):
        if len(justifications) > 1:
            yield f"  Justification {index + 1}:"
        if "proofs" in subject:
            lines = proofs.parse_proofs(subject["proofs"])[index].format_lines()
        else:
            lines = [
                *(axioms or ["(it needs no axiom)"]),
                *proofs.format_notes(subject["notes"][index]),
            ]
        yield from (f"    {line}" for line in lines)
