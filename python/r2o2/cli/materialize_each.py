"""`materialize --each`: independent data files against one schema, with an output for each."""

import argparse
import math
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from r2o2.cli import backend, options, progress, summary
from r2o2.cli.output import ExitStatus, format_count, print_report, print_warning
from r2o2.errors import BadInputError, InconsistentOntologyError, NoAnswerError
from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import Limits
from r2o2.measuring.materializing import FileResult, MaterializationPlan
from r2o2.outputs import require_writable

_STATUS_BY_OUTCOME = {
    "written": ExitStatus.DONE,
    "inconsistent": ExitStatus.INCONSISTENT,
    "bad input": ExitStatus.BAD_INPUT,
    "no answer": ExitStatus.NO_ANSWER,
}


def materialize_files(arguments: argparse.Namespace, kind_names: Sequence[str]) -> ExitStatus:
    """Return the highest status of any file. A file that fails does not stop the others."""
    entries = _create_entries(arguments)
    directory: Path = arguments.output
    if directory.exists() and not directory.is_dir():
        raise BadInputError(f"{directory} is a file, but with --each the output is a directory")
    directory.mkdir(exist_ok=True)
    default_catalog = arguments.file.with_name("catalog-v001.xml")
    inputs = _identify_files(
        [arguments.file, arguments.catalog or default_catalog, *arguments.data, *arguments.each]
    )
    for entry in entries:
        _check_output(directory / entry.name, inputs)

    reports = {}
    counter = progress.ProgressCounter(0, len(entries), "data files")
    # A killed worker leaves its partial file here. Only this process moves files into place.
    with (
        tempfile.TemporaryDirectory(
            prefix=".r2o2-", dir=directory, ignore_cleanup_errors=True
        ) as staging_name,
        backend.create_backend(arguments) as selected_backend,
        progress.show_progress(counter.describe),
    ):
        staging_directory = Path(staging_name).absolute()
        # Workers under other accounts get the access that the output directory gives them.
        shutil.copymode(directory, staging_directory)
        plan = _create_plan(arguments, kind_names, staging_directory)
        with selected_backend.process_entries(entries, plan) as results:
            for entry, reply in results:
                counter.done += 1
                result = FileResult(NoAnswerError(reply)) if isinstance(reply, str) else reply
                if result.error is None:
                    inputs |= _identify_files(result.documents)
                    _publish_file(staging_directory / entry.name, directory / entry.name, inputs)
                _print_warnings(entry, result)
                reports[entry.name] = _describe_result(arguments, entry, result)

    files = [reports[entry.name] for entry in entries]
    report_data = {"file": str(arguments.file), "files": files, "output": str(directory)}
    print_report(report_data, _format_report(report_data), as_json=arguments.json)
    return max(_STATUS_BY_OUTCOME[report["outcome"]] for report in files)


def _create_entries(arguments: argparse.Namespace) -> list[Entry]:
    """Each entry has the name of its output file."""
    entries: dict[str, Entry] = {}
    for path in arguments.each:
        if not path.is_file():
            raise BadInputError(f"{path}: no such file")
        stem = Path(path.stem).stem if path.suffix.lower() in (".gz", ".xz") else path.stem
        name = f"{stem}.{arguments.format or 'nt'}"
        # Some file systems ignore case.
        if other := entries.get(name.casefold()):
            raise BadInputError(f"{other.path} and {path} would both be written to {name}")
        entries[name.casefold()] = Entry(name, name, path)
    return list(entries.values())


def _create_plan(
    arguments: argparse.Namespace, kind_names: Sequence[str], output_directory: Path
) -> MaterializationPlan:
    timeout_s = arguments.timeout or math.inf
    return MaterializationPlan(
        schema=arguments.file.absolute(),
        common_data=tuple(path.absolute() for path in arguments.data),
        catalog=arguments.catalog and arguments.catalog.absolute(),
        lenient=arguments.lenient,
        settings=options.get_settings(arguments)._replace(
            models=options.get_absolute_models(arguments)
        ),
        limits=Limits(timeout_s, arguments.memory or 4096, arguments.offline, arguments.reasoners),
        kind_names=tuple(kind_names),
        only_new=arguments.new,
        output_directory=output_directory,
    )


def _identify_files(paths: Sequence[Path]) -> set[tuple[int, int]]:
    """The device and inode of each existing file, so that a comparison takes constant time."""
    statuses = (path.stat() for path in paths if path.exists())
    return {(status.st_dev, status.st_ino) for status in statuses}


def _check_output(output: Path, inputs: set[tuple[int, int]]) -> None:
    require_writable(output)
    if _identify_files([output]) & inputs:
        raise BadInputError(f"{output} is part of the input; choose another directory for -o")


def _publish_file(staged_file: Path, output: Path, inputs: set[tuple[int, int]]) -> None:
    _check_output(output, inputs)
    if output.exists():
        shutil.copymode(output, staged_file)
    staged_file.replace(output)


def _print_warnings(entry: Entry, result: FileResult) -> None:
    messages = [
        *result.notices,
        *(f"Read as an unknown value: {literal}" for literal in result.ill_formed_literals),
        *(f"Left out: {omission}" for omission in result.omissions),
    ]
    for message in [*messages, *([result.error] if result.error else [])]:
        print_warning(f"{entry.path}: {message}")


def _describe_result(
    arguments: argparse.Namespace, entry: Entry, result: FileResult
) -> dict[str, Any]:
    match result.error:
        case None:
            outcome = "written"
        case InconsistentOntologyError():
            outcome = "inconsistent"
        case BadInputError():
            outcome = "bad input"
        case _:
            outcome = "no answer"
    return {
        "data": str(entry.path),
        "outcome": outcome,
        "error": None if result.error is None else str(result.error),
        "counts": result.counts,
        **summary.summarise_trust(arguments, list(result.omissions)),
        "output": None if result.error else str(arguments.output / entry.name),
    }


def _format_report(report_data: dict[str, Any]) -> Iterator[str]:
    files = report_data["files"]
    written = [report for report in files if report["output"]]
    assertion_count = sum(report["counts"]["assertions"] for report in written)
    yield (
        f"Wrote {format_count(assertion_count, 'assertion', 'assertions')} for {len(written):,} of "
        f"{format_count(len(files), 'data file', 'data files')} to {report_data['output']}."
    )
    yield from summary.truncate_lines(
        [
            f"{report['data']}: may be incomplete: {report['doubt']}"
            if report["output"]
            else f"{report['data']}: {report['outcome']}"
            for report in files
            if not (report["output"] and report["complete"])
        ]
    )
