"""The classification workload of `r2o2 bench`."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from r2o2.cli import options, progress
from r2o2.cli.output import ExitStatus, format_columns, format_count, print_report, print_warning
from r2o2.errors import BadInputError, NoAnswerError
from r2o2.measuring import checkpoint_csv, classification, classification_results
from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import Limits
from r2o2.table import format_number_cell


def run_classification(
    arguments: argparse.Namespace, entries: Sequence[Entry], limits: Limits
) -> ExitStatus:
    options.check_choices("peer", arguments.peers or (), classification.PEERS)
    options.check_choices("rival", arguments.rivals, classification.RIVALS)
    peers = tuple(
        name for name in classification.PEERS if name in (arguments.peers or classification.PEERS)
    )
    rivals = tuple(r for r in classification.RIVALS if r in arguments.rivals and r not in peers)
    mode = arguments.mode.lower()
    stored_settings = {
        "format": str(classification_results.FORMAT),
        "limit_s": format_number_cell(limits.seconds),
        "mode": mode,
    }

    skipped = {}
    with ExitStack() as resources:
        benchmark = resources.enter_context(
            classification.open_benchmark(peers, rivals, mode, limits)
        )
        checkpoint = None
        if arguments.output is not None:
            header = classification_results.build_header(benchmark.systems)
            checkpoint = resources.enter_context(
                checkpoint_csv.open_checkpoint(arguments.output, header, stored_settings)
            )
        try:
            stored_results = [
                classification_results.parse_row(r, benchmark.systems)
                for r in (checkpoint.records if checkpoint else ())
            ]
        except ValueError as error:
            raise BadInputError(f"cannot resume {arguments.output}: {error}") from error
        results_by_name = {result.ontology: result for result in stored_results}
        pending = [entry for entry in entries if entry.name not in results_by_name]
        counter = progress.ProgressCounter(len(entries) - len(pending), len(entries))
        resources.enter_context(
            progress.show_progress(lambda: f"{counter.describe()}; {benchmark.activity}")
        )
        for entry in pending:
            try:
                results_by_name[entry.name] = benchmark.measure(entry)
            except (BadInputError, NoAnswerError) as error:
                skipped[entry.name] = str(error)
                print_warning(f"skipped {entry.name}: {error}")
            else:
                if checkpoint is not None:
                    checkpoint.append(
                        classification_results.format_row(
                            results_by_name[entry.name], benchmark.systems
                        )
                    )
            counter.done += 1

    measured = [results_by_name[entry.name] for entry in entries if entry.name in results_by_name]
    if not measured:
        paths = ", ".join(map(str, arguments.paths))
        raise BadInputError(f"no ontology in {paths} could be loaded")
    systems = [name for name in benchmark.systems if name not in rivals]
    summary = {
        **classification_results.summarise_results(measured, systems, rivals),
        "skipped": skipped,
    }
    print_report(summary, _format_report(summary), as_json=arguments.json)
    return ExitStatus.DONE


def _format_report(summary: dict[str, Any]) -> Iterator[str]:
    count_text = format_count(summary["ontologies"], "ontology", "ontologies")
    yield (
        f"{count_text}, mode {summary['mode']}, on "
        f"{' and '.join(summary['machines'])}. A failure costs the limit, {summary['limit_s']:g} s."
    )
    yield ""
    yield from _format_systems(summary["systems"])
    if fastest := summary.get("fastest_peer"):
        win_counts = ", ".join(f"{name} {wins}" for name, wins in fastest["wins"].items())
        yield ""
        yield (
            f"The fastest correct peer on each ontology solves {fastest['solved']} and takes "
            f"{fastest['total_s']:.2f} s; R2O2's speed-up is {fastest['speed_up']:.2f} "
            f"({win_counts})."
        )
    if "where_konclude_solves" in summary:
        yield ""
        yield "On the ontologies that Konclude solves:"
        totals = summary["where_konclude_solves"].items()
        rows = [(name, str(t["solved"]), f"{t['total_s']:.2f}") for name, t in totals]
        yield from format_columns([("system", "solved", "total s"), *rows], "<>>")
    for peer, metrics in summary["systems"].items():
        if "worst" in metrics:
            yield ""
            yield from _format_worst_cases(peer, metrics["worst"])
    yield ""
    answers = ", ".join(f"{name} {wins}" for name, wins in summary["answered_by"].items())
    yield f"Answered for R2O2: {answers or 'none'}"
    if summary["unchecked"]:
        yield f"No complete peer answered, so unchecked: {', '.join(summary['unchecked'])}"
    for entry in summary["disagreements"]:
        kind = "Disagreement" if entry["settled"] else "Unsettled disagreement"
        wrong = ", ".join(entry["wrong"]) or "none"
        yield f"{kind} on {entry['ontology']}, counted against {wrong}:"
        yield from (f"  {note}" for note in entry["notes"])
    if summary["skipped"]:
        yield f"Skipped: {', '.join(summary['skipped'])}"


def _format_systems(systems: dict[str, Any]) -> list[str]:
    counts = ("solved", "timeout", "error", "wrong")
    rows = [
        (
            name,
            *(str(metrics[key]) for key in counts),
            f"{metrics['total_s']:.2f}",
            f"{metrics['speed_up']:.2f}" if "speed_up" in metrics else "",
            f"{metrics['peak_mb']:.0f}",
        )
        for name, metrics in systems.items()
    ]
    return format_columns(
        [("system", *counts, "total s", "R2O2's speed-up", "peak MB"), *rows], "<>>>>>>>"
    )


def _format_worst_cases(peer: str, worst: list[dict[str, Any]]) -> list[str]:
    rows = [
        (w["ontology"], f"{w['r2o2_s']:.3f}", f"{w['peer_s']:.3f}", f"{w['speed_up']:.3g}")
        for w in worst
    ]
    return format_columns(
        [(f"worst against {peer}", "r2o2 s", f"{peer} s", "speed-up"), *rows], "<>>>"
    )
