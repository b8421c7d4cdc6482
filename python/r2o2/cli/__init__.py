"""The `r2o2` command.

A subcommand is a module with `add_arguments(parser)` and `run(arguments)`, listed in `COMMANDS`;
its docstring is its help. It defers slow imports until it runs.
"""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from r2o2.cli import shutdown, supervisor, warm
from r2o2.cli.output import ExitStatus, print_warning
from r2o2.errors import (
    BadInputError,
    InconsistentOntologyError,
    JavaUnavailableError,
    NoAnswerError,
)

COMMANDS = (
    "classify",
    "check",
    "realize",
    "materialize",
    "query",
    "explain",
    "report",
    "reason",
    "relations",
    "diff",
    "metrics",
    "rank",
    "doctor",
    "warm",
    "classpath",
    "derive",
    "profile",
    "train",
    "evaluate",
    "bench",
    "embed",
    "suggest",
)


def main() -> NoReturn:
    status = _run_with_signal_handlers(lambda: supervisor.supervise_command(run_command_line))
    warm.build_archive_after_command(sys.argv[1:], status)
    shutdown.exit_process(status)


def run_command_line() -> int:
    """Run the subcommand in `sys.argv`, and return its exit status."""
    try:
        return _run_with_signal_handlers(lambda: _run_subcommand(sys.argv[1:]))
    except SystemExit as request:  # From argparse, after --help or a usage error.
        with suppress(OSError):
            sys.stdout.flush()
        return ExitStatus.BAD_INPUT if request.code else ExitStatus.DONE


def run(argv: Sequence[str]) -> int:
    """Run a subcommand in this process and return its exit status."""
    return _report_errors(lambda: _run_subcommand(argv))


def _run_subcommand(argv: Sequence[str]) -> int:
    parser = _create_parser([name for name in COMMANDS if name in argv[:1]] or COMMANDS)
    arguments, remaining_arguments = parser.parse_known_args(argv)
    if remaining_arguments:
        # Otherwise an optional positional argument could not follow an option.
        arguments = arguments.parser.parse_intermixed_args(argv[1:])
    return int(arguments.run(arguments))


def _run_with_signal_handlers(command: Callable[[], int]) -> int:
    try:
        shutdown.raise_on_signals()
        status = _report_errors(command)
        shutdown.ignore_signals()
    except shutdown.SignalExit as stop:
        print_warning("stopped")
        status = stop.exit_status
    return status


def _report_errors(command: Callable[[], int]) -> int:
    """The status that `command` returns, or the status for its exception, which is printed."""
    try:
        return command()
    except BrokenPipeError:
        return ExitStatus.BROKEN_PIPE
    except (BadInputError, JavaUnavailableError) as error:
        print_warning(str(error))
        return ExitStatus.BAD_INPUT
    except InconsistentOntologyError as error:
        print_warning(f"{error}; `r2o2 explain FILE` says why")
        return ExitStatus.INCONSISTENT
    except OSError as error:
        print_warning(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return ExitStatus.BAD_INPUT
    except NoAnswerError as error:
        print_warning(str(error))
        return ExitStatus.NO_ANSWER
    except Exception as error:
        # Python's own exit status, 1, would tell a script that the ontology is inconsistent.
        if os.environ.get("R2O2_DEBUG"):
            sys.excepthook(type(error), error, error.__traceback__)
        print_warning(f"internal error: {error!r}; set R2O2_DEBUG=1 for the traceback")
        return ExitStatus.NO_ANSWER


def _create_parser(names: Sequence[str]) -> argparse.ArgumentParser:
    """Create a parser for the subcommands `names`, and import only those."""
    parser = argparse.ArgumentParser(
        prog="r2o2",
        description="An OWL 2 reasoner that ranks other reasoners and delegates to them.",
        epilog="Exit status: 0 done; 1 inconsistent (for check, also incoherent); "
        "2 bad input, usage or set-up; 3 no answer; 4 a difference that diff --fail-on names.",
    )
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name in names:
        command = import_module(f"r2o2.cli.{name}")
        subparser = subparsers.add_parser(name, help=command.__doc__, description=command.__doc__)
        command.add_arguments(subparser)
        subparser.add_argument("--json", action="store_true", help="report in JSON")
        subparser.set_defaults(run=command.run, parser=subparser)
    return parser
