"""Replay the selectors on a measurement table, by the paper's protocol and a strict one."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from r2o2 import extras
from r2o2.cli import options, progress
from r2o2.cli.output import ExitStatus, format_columns, format_count, print_report
from r2o2.errors import BadInputError

if TYPE_CHECKING:
    from r2o2.evaluation import Evaluation
    from r2o2.evaluation.tables import TextTable

_PROTOCOLS = ("paper", "strict")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "table", type=Path, metavar="TABLE", help="from `r2o2 profile`, or the R2O2 authors' table"
    )
    parser.add_argument("--report", type=Path, metavar="HTML", help="also write a page with plots")
    parser.add_argument("--protocol", choices=_PROTOCOLS, help="only this one (default: both)")
    parser.add_argument(
        "--components", type=options.parse_names, metavar="A,B", help="choose only among these"
    )
    parser.add_argument(
        "--repeats",
        type=options.parse_positive_int,
        default=10,
        metavar="N",
        help="of the strict protocol's ten folds (default: 10)",
    )
    parser.add_argument(
        "--seed", type=int, default=0, help="fixes every random choice (default: 0)"
    )
    parser.add_argument(
        "--jobs",
        type=options.parse_positive_int,
        default=os.process_cpu_count() or 1,
        metavar="N",
        help="folds at once (default: one for each processor)",
    )


def run(arguments: argparse.Namespace) -> ExitStatus:
    if arguments.report is not None:
        _check_report_path(arguments.report, arguments.table)
    stages = ["reading"]
    try:
        from r2o2.evaluation import evaluate, tables

        if arguments.report is not None:
            from r2o2.evaluation.report import write_page

        with progress.show_progress(lambda: stages[-1]):
            evaluation = evaluate(
                arguments.table,
                components=arguments.components,
                protocols=[arguments.protocol] if arguments.protocol else _PROTOCOLS,
                repeats=arguments.repeats,
                seed=arguments.seed,
                jobs=arguments.jobs,
                on_progress=stages.append,
            )
    except ModuleNotFoundError as error:
        command = extras.format_install_command("train")
        raise BadInputError(f"evaluating needs {error.name}: {command}") from error
    except ValueError as error:
        raise BadInputError(str(error)) from error
    try:
        print_report(
            tables.to_json(evaluation), _format_evaluation(evaluation), as_json=arguments.json
        )
    finally:
        # Write the report even if printing to standard output fails.
        if arguments.report is not None:
            write_page(evaluation, arguments.table.name, arguments.report)
    return ExitStatus.DONE


def _check_report_path(report_path: Path, table: Path) -> None:
    """Fail early, because the evaluation takes minutes."""
    if report_path.exists() and not report_path.is_file():
        raise BadInputError(f"{report_path} is not a regular file; choose another for --report")
    if report_path.exists() and table.exists() and report_path.samefile(table):
        raise BadInputError(f"{report_path} is the table; choose another file for --report")
    directory = report_path.resolve().parent
    if not directory.is_dir() or not os.access(directory, os.W_OK):
        raise BadInputError(f"cannot write {report_path}: {directory} is not a writable directory")


def _format_evaluation(evaluation: Evaluation) -> Iterator[str]:
    from r2o2.evaluation import tables

    yield from _format_tables([tables.build_overview(evaluation)])[1:]
    paper, strict = evaluation.paper, evaluation.strict
    if isinstance(paper, str):
        yield from ("", f"The paper's protocol was skipped, because {paper}.")
    elif paper is not None:
        yield from ("", f"The paper's protocol, on the {paper.rows:,} ontologies without errors")
        yield from _format_tables(tables.build_paper_tables(paper))
    if strict is not None:
        repeats = format_count(strict.repeats, "repeat", "repeats")
        yield from ("", f"The strict protocol: {strict.folds} folds by family, {repeats}")
        yield from _format_tables(tables.build_strict_tables(strict))


def _format_tables(text_tables: list[TextTable]) -> list[str]:
    lines = []
    for text_table in text_tables:
        rows = format_columns([text_table.header, *text_table.rows], text_table.alignments)
        lines += ["", text_table.caption, *("  " + row for row in rows)]
    return lines
