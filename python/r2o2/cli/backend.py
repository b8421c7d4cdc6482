"""Selects where a command processes many files: on this machine, or on a Dask cluster."""

import argparse
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from r2o2.cli import options
from r2o2.cli.output import print_warning
from r2o2.errors import BadInputError

if TYPE_CHECKING:
    from r2o2.measuring.cluster import ClusterBackend
    from r2o2.measuring.local import LocalBackend


def add_backend(parser: argparse._ActionsContainer, items: str) -> None:
    backend = parser.add_mutually_exclusive_group()
    backend.add_argument(
        "--jobs",
        type=options.parse_positive_int,
        metavar="N",
        help=f"{items} at once (default: 1)",
    )
    backend.add_argument(
        "--scheduler", metavar="ADDRESS", help="run on this Dask cluster, as tcp://host:8786"
    )


def create_backend(
    arguments: argparse.Namespace,
) -> AbstractContextManager[LocalBackend | ClusterBackend]:
    import logging

    from r2o2 import extras
    from r2o2.measuring.local import LocalBackend

    if arguments.scheduler is None:
        return nullcontext(LocalBackend(arguments.jobs or 1))
    if not arguments.scheduler.strip():
        raise BadInputError("--scheduler needs an address, such as tcp://host:8786")
    try:
        from r2o2.measuring.cluster import ClusterBackend
    except ModuleNotFoundError as error:
        command = extras.format_install_command("cluster")
        raise BadInputError(f"--scheduler needs Dask: {command}") from error
    logging.disable()  # Dask would log a traceback for each failure that is reported here.
    return ClusterBackend(arguments.scheduler, print_warning)
