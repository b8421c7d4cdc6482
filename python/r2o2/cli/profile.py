"""Time each component on a directory of ontologies, for training."""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from r2o2 import table
from r2o2.cli import options, progress
from r2o2.cli.backend import add_backend, create_backend
from r2o2.cli.output import ExitStatus, format_columns, format_count, print_report, print_warning
from r2o2.errors import BadInputError
from r2o2.table import Row, Status, Task

if TYPE_CHECKING:
    from r2o2.measuring.cluster import ClusterBackend
    from r2o2.measuring.corpus import Entry
    from r2o2.measuring.local import LocalBackend


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="TABLE",
        help="the CSV file to write, or to resume",
    )
    parser.add_argument(
        "--components",
        type=options.parse_names,
        metavar="A,B",
        help="default: all that are installed",
    )
    parser.add_argument(
        "--tasks",
        type=options.parse_names,
        default=(Task.CLASSIFICATION,),
        metavar="A,B",
        help="classification (the default), realisation or both",
    )
    parser.add_argument(
        "--cutoff",
        type=options.parse_positive_int,
        metavar="FACTOR",
        help="stop a delegate at this multiple of saturation's time, but not before 1 s",
    )
    options.add_reasoners(parser)
    add_backend(parser, "ontologies")
    parser.add_argument("directory", type=Path, metavar="DIRECTORY", help="the ontologies")
    options.add_corpus(parser, limit_s=60)


def run(arguments: argparse.Namespace) -> ExitStatus:
    from r2o2.measuring import corpus

    options.check_choices("task", arguments.tasks, list(Task))
    entries = [
        replace(entry, task=Task(task))
        for entry in corpus.find_entries(arguments.directory, arguments.manifest, arguments.split)
        for task in arguments.tasks
    ]
    with create_backend(arguments) as backend:
        return _profile_corpus(arguments, entries, backend)


def _profile_corpus(
    arguments: argparse.Namespace, entries: list[Entry], backend: LocalBackend | ClusterBackend
) -> ExitStatus:
    from r2o2.measuring import checkpoint_csv
    from r2o2.measuring.jvm_worker import Limits
    from r2o2.measuring.profiling import Plan

    limits = Limits(arguments.timeout, arguments.memory, not arguments.online, arguments.reasoners)
    inventory = backend.get_inventory(limits)
    components = _select_components(arguments.components, inventory.components)
    # A table that predates a component's installation can still be completed.
    stored_components = checkpoint_csv.read_reasoner_names(arguments.output)
    if (
        arguments.components is None
        and stored_components
        and set(stored_components) < set(components)
    ):
        new_components = ", ".join(name for name in components if name not in stored_components)
        print_warning(
            f"{arguments.output} continues without {new_components}; a new file would measure all"
        )
        components = tuple(name for name in components if name in stored_components)
    probe_names = inventory.probe_names
    if stored_components and "task" not in checkpoint_csv.read_header(arguments.output):
        probe_names = ()
        if Task.REALISATION in arguments.tasks:
            raise BadInputError(
                f"cannot add realisation to {arguments.output}, which has format 1;"
                " choose another file for -o"
            )
    plan = Plan(inventory.metric_names, components, limits, probe_names, arguments.cutoff)
    header = table.build_header(inventory.metric_names, components, probe_names)
    stored_settings = {
        "format": str(table.get_format(probe_names)),
        "limit_s": table.format_number_cell(limits.seconds),
    }

    skipped = {}
    with checkpoint_csv.open_checkpoint(arguments.output, header, stored_settings) as checkpoint:
        stored_rows = table.read(arguments.output).rows
        measured = {(row.ontology, row.task) for row in stored_rows}
        pending = [entry for entry in entries if (entry.name, entry.task) not in measured]
        counter = progress.ProgressCounter(len(entries) - len(pending), len(entries), "problems")
        with (
            progress.show_progress(counter.describe),
            backend.process_entries(pending, plan) as results,
        ):
            for entry, result in results:
                counter.done += 1
                if isinstance(result, str):
                    skipped[entry.name] = result
                    print_warning(f"skipped {entry.name}: {result}")
                elif result is not None:
                    checkpoint.append(table.format_row_cells(result, components))

    rows = table.read(arguments.output).rows
    summary = {
        "table": str(arguments.output),
        "ontologies": len({row.ontology for row in rows}),
        "rows": len(rows),
        "measured_now": len(rows) - len(stored_rows),
        "statuses": {name: _count_statuses(rows, name) for name in components},
        "disagreements": [
            _describe_disagreement(row)
            for row in rows
            if _find_components_with_status(row, Status.WRONG)
        ],
        "skipped": skipped,
    }
    print_report(summary, _format_report(summary), as_json=arguments.json)
    return ExitStatus.DONE if rows else ExitStatus.BAD_INPUT


def _select_components(
    requested: tuple[str, ...] | None, inventory: Mapping[str, str | None]
) -> tuple[str, ...]:
    """In R2O2's own order, so that the order of the option does not matter to resuming."""
    for name in requested or ():
        if name not in inventory:
            raise BadInputError(f"unknown component {name!r}; choose from {', '.join(inventory)}")
        if inventory[name] is not None:
            raise BadInputError(f"{name} is not installed: {inventory[name]}")
    return tuple(
        name for name in inventory if inventory[name] is None and name in (requested or inventory)
    )


def _count_statuses(rows: tuple[Row, ...], component: str) -> dict[str, int]:
    status_counts = Counter(row.runs[component].status for row in rows)
    return {status: status_counts[status] for status in Status}


def _find_components_with_status(row: Row, status: Status) -> list[str]:
    return [name for name, run in row.runs.items() if run.status is status]


def _describe_disagreement(row: Row) -> dict[str, Any]:
    wrong, majority = (
        _find_components_with_status(row, Status.WRONG),
        _find_components_with_status(row, Status.OK),
    )
    return {"ontology": row.label, "wrong": wrong, "majority": majority}


def _format_report(summary: dict[str, Any]) -> Iterator[str]:
    ontologies = format_count(summary["ontologies"], "ontology", "ontologies")
    rows = format_count(summary["rows"], "row", "rows")
    yield f"{summary['table']} has {ontologies} in {rows}, {summary['measured_now']:,} of them new."
    counts = [
        (name, *map(str, status_counts.values()))
        for name, status_counts in summary["statuses"].items()
    ]
    yield from format_columns([("component", *Status), *counts], "<" + ">" * len(Status))
    for entry in summary["disagreements"]:
        wrong, majority = ", ".join(entry["wrong"]), ", ".join(entry["majority"])
        if majority:
            yield f"{entry['ontology']}: {wrong} lost against {majority}"
        else:
            yield f"{entry['ontology']}: no majority among {wrong}, so all count as wrong"
    if summary["skipped"]:
        yield f"Skipped: {', '.join(summary['skipped'])}"
