"""Runs the commands with `-o`, which write atomically and never overwrite their input."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from r2o2.cli import options, supervisor
from r2o2.cli.job import Job
from r2o2.cli.output import print_report
from r2o2.jvm import load_java_class, to_java_path
from r2o2.outputs import require_not_input
from r2o2.reasoning import get_documents


def run_job[T](arguments: argparse.Namespace, task: Callable[[Job], T]) -> T:
    if arguments.output is not None:
        supervisor.register_output(arguments.output)
    try:
        return Job(arguments).run(task)
    except BaseException:
        if arguments.output is not None or getattr(arguments, "onnx", None):
            _remove_unfinished_output()
        raise


def open_workspace(
    job: Job, arguments: argparse.Namespace, check_output: Callable[[Any], object] | None = None
) -> Any:
    """Check that the output is writable and is not an input, and load the ontology.

    `check_output` validates the output's Java path. By default it must suit an ontology.
    """
    output = arguments.output
    configuration = options.get_settings(arguments).to_java()
    if output is not None:
        require_not_input(output, [arguments.file, arguments.catalog, *arguments.data])
        (check_output or load_java_class("org.r2o2.io.OntologyWriter").check)(to_java_path(output))
    workspace = job.open_workspace(configuration)
    if output is not None and output.exists():
        default_catalog = arguments.file.with_name("catalog-v001.xml")
        require_not_input(output, [default_catalog, *get_documents(workspace)])
    return workspace


def print_summary(arguments: argparse.Namespace, data: object, lines: Iterable[str]) -> None:
    """As `print_report`, but to standard error if `-o` has written to standard output."""
    with redirect_stdout(sys.stderr if _is_standard_output(arguments.output) else sys.stdout):
        print_report(data, lines, as_json=arguments.json)


def _is_standard_output(path: Path | None) -> bool:
    with suppress(OSError, ValueError):
        return path is not None and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    return False


def _remove_unfinished_output() -> None:
    """The process ends without waiting for the writer, which would remove its own file."""
    import psutil

    for file in psutil.Process().open_files():
        if Path(file.path).match(".r2o2-*.tmp"):
            Path(file.path).unlink(missing_ok=True)
