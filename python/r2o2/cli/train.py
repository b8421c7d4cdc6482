"""Fit the ranking models to a measurement table."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from r2o2 import extras
from r2o2.cli import progress
from r2o2.cli.output import ExitStatus, format_columns, print_report
from r2o2.errors import BadInputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE", help="written by `r2o2 profile`")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="DIR",
        help="the directory for the models",
    )
    parser.add_argument(
        "--seed", type=int, default=0, help="fixes every random choice (default: 0)"
    )


def run(arguments: argparse.Namespace) -> ExitStatus:
    try:
        from r2o2.training import train

        with progress.show_progress(lambda: "training"):
            summary = train(arguments.table, arguments.output, arguments.seed)
    except ModuleNotFoundError as error:
        command = extras.format_install_command("train")
        raise BadInputError(f"training needs {error.name}: {command}") from error
    except ValueError as error:
        raise BadInputError(str(error)) from error
    print_report(summary, _format_summary(summary, arguments.output), as_json=arguments.json)
    return ExitStatus.DONE


def _format_summary(summary: dict[str, Any], output_directory: Path) -> Iterator[str]:
    yield f"Trained on {summary['rows']:,} ontologies. Cross-validated in {summary['folds']} folds:"
    for kind, measure, key in (
        ("regressor", "R2", "regressor_r2"),
        ("ranker", "P@1", "ranker_p_at_1"),
    ):
        scores = [(name, "-" if s is None else f"{s:.3f}") for name, s in summary[key].items()]
        yield from ("  " + line for line in format_columns([(kind, measure), *scores], "<>"))
    yield "The race's schedule:"
    yield from (f"  {setting}: {value}" for setting, value in summary["schedule"].items())
    yield "The best fixed schedule, for comparison:"
    yield from (f"  {setting}: {value}" for setting, value in summary["fixed_schedule"].items())
    if summary["left_out"]:
        yield f"Left out, because the table never trusts them: {', '.join(summary['left_out'])}"
    yield f"Wrote the models to {output_directory}; use them with --models."
