"""The measurement table: a CSV row per ontology and task, with features and each component's run.

The R2O2 authors' published ORE 2015 table has nearly the same shape, and is read as one.
"""

import csv
import math
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from r2o2.errors import BadInputError

FORMAT = 2
"""Format 2 adds the task, the features of the engine probe, and memory."""
_PROBE_PREFIX = "probe_"
_FIRST_METRIC, _LAST_METRIC = "SOV", "ELPROP"
_REQUIRED_COLUMNS = {"ontology", "metrics_s", _FIRST_METRIC, _LAST_METRIC}
_DELIMITERS = ",;\t"
_PUBLISHED_LIMIT_S = 1800.0
# A spreadsheet evaluates a cell with one of these prefixes, unless an apostrophe precedes it.
_FORMULA_PREFIXES = ("=", "+", "-", "@", "\t", "\r", "'")


class TableError(BadInputError):
    """The file is not a measurement table; the message names the location and the cause."""


class Task(StrEnum):
    CLASSIFICATION = "classification"
    REALISATION = "realisation"


class Status(StrEnum):
    OK = "ok"
    TIMEOUT = "timeout"
    ERROR = "error"
    """A crash, an exception or an out-of-memory error."""
    WRONG = "wrong"
    """The answer's digest differs from that of the majority of components."""
    UNTRUSTED = "untrusted"
    """The trust rules exclude the component for this ontology, so its time is not used."""


@dataclass(frozen=True)
class Run:
    """One reasoner on one ontology. `seconds` is None if unknown, never if the status is OK."""

    status: Status
    seconds: float | None = None
    digest: str = ""
    peak_mb: float | None = None
    """The memory that the run added; None if unknown."""


@dataclass(frozen=True)
class Row:
    ontology: str
    family: str
    """Related ontologies share a family, which cross-validation never splits."""
    machine: str
    limit_s: float
    metrics_s: float
    metrics: tuple[float, ...]
    """In the order of `Table.metric_names`."""
    runs: Mapping[str, Run]
    """By component."""
    task: Task = Task.CLASSIFICATION
    memory_mb: float | None = None
    """The memory limit of each process; None in format 1."""
    probing_s: float = 0.0
    probe: tuple[float, ...] = ()
    """In the order of `Table.probe_names`."""

    @property
    def label(self) -> str:
        is_default = self.task is Task.CLASSIFICATION
        return self.ontology if is_default else f"{self.ontology} ({self.task})"


@dataclass(frozen=True)
class Table:
    metric_names: tuple[str, ...]
    components: tuple[str, ...]
    rows: tuple[Row, ...]
    extras: tuple[str, ...] = ()
    """Components that were timed but are not in the portfolio: ELK, in the published table."""
    probe_names: tuple[str, ...] = ()
    """The features of the engine probe; none in format 1."""


def read(path: Path) -> Table:
    """Read a table that `r2o2 profile` wrote, or the published one.

    Also accepts spreadsheet exports with semicolon or tab delimiters and decimal commas.
    """
    columns, lines = _read_lines(path)
    metrics = tuple(columns[columns.index(_FIRST_METRIC) : columns.index(_LAST_METRIC) + 1])
    components = tuple(c.removesuffix("_status") for c in columns if c.endswith("_status"))
    probe_names = tuple(
        name.removeprefix(_PROBE_PREFIX)
        for name in columns
        if name.startswith(_PROBE_PREFIX) and name.rpartition("_")[0] not in components
    )
    for line_number, line in lines.items():
        if len(line) != len(columns):
            raise TableError(
                f"{path}, line {line_number}: {len(line)} cells for {len(columns)} columns"
            )
    numeric_columns = {"format", "limit_s", "metrics_s", "memory_mb", "probing_s", *metrics}
    numeric_columns |= {f"{name}_{unit}" for name in components for unit in ("s", "mb")}
    numeric_columns |= {_PROBE_PREFIX + name for name in probe_names}
    _normalize_decimal_separators(
        lines.values(), [i for i, name in enumerate(columns) if name in numeric_columns]
    )
    rows = tuple(
        _parse_row(f"{path}, line {line_number}", columns, line, metrics, probe_names, components)
        for line_number, line in lines.items()
    )
    extras = ("elk",) if _is_published(columns) and "elk" in components else ()
    return Table(metrics, components, rows, extras, probe_names)


def get_format(probe_names: Sequence[str]) -> int:
    return FORMAT if probe_names else 1


def build_header(
    metric_names: Sequence[str], components: Sequence[str], probe_names: Sequence[str] = ()
) -> list[str]:
    """The column names of a table, which has format 1 if there are no `probe_names`."""
    fixed = ["format", "ontology", "family", "machine", "limit_s", "metrics_s"]
    columns = [*fixed, *metric_names, *(c for name in components for c in get_run_columns(name))]
    if probe_names:
        columns += ["task", "memory_mb", "probing_s", *(_PROBE_PREFIX + n for n in probe_names)]
        columns += [f"{name}_mb" for name in components]
    return columns


def format_row_cells(row: Row, components: Sequence[str]) -> list[str]:
    """The row's cells, in the order of `build_header`."""
    texts = map(format_text_cell, (row.ontology, row.family, row.machine))
    numbers = map(format_number_cell, (row.limit_s, row.metrics_s, *row.metrics))
    runs = (cell for name in components for cell in format_run_cells(row.runs[name]))
    cells = [str(FORMAT if row.probe else 1), *texts, *numbers, *runs]
    if row.probe:
        peaks = (row.runs[name].peak_mb for name in components)
        added = (row.memory_mb, row.probing_s, *row.probe, *peaks)
        cells += [row.task, *("" if n is None else format_number_cell(n) for n in added)]
    return cells


def get_run_columns(name: str) -> list[str]:
    return [f"{name}_s", f"{name}_status", f"{name}_digest"]


def format_run_cells(run: Run) -> list[str]:
    return ["" if run.seconds is None else format_number_cell(run.seconds), run.status, run.digest]


def parse_run(record: Mapping[str, str], name: str) -> Run:
    """The inverse of `format_run_cells`. The published table has no digests."""
    status = Status(record[f"{name}_status"])
    has_time = status is Status.OK or record[f"{name}_s"]
    seconds = _parse_non_negative(record, f"{name}_s") if has_time else None
    return Run(status, seconds, record.get(f"{name}_digest", ""))


def format_number_cell(number: float) -> str:
    """The shortest string that parses to exactly `number`."""
    return repr(float(number)).removesuffix(".0")


def format_text_cell(text: str) -> str:
    return "'" + text if text.startswith(_FORMULA_PREFIXES) else text


def parse_text(cell: str) -> str:
    return cell.removeprefix("'")


def _read_lines(path: Path) -> tuple[list[str], dict[int, list[str]]]:
    """The header, and the non-blank rows by line number."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            header_line = file.readline()
            delimiter = max(_DELIMITERS, key=header_line.count)
            columns = next(csv.reader([header_line], delimiter=delimiter), [])
            if missing := ", ".join(sorted(_REQUIRED_COLUMNS - set(columns))):
                raise TableError(f"{path} is not a measurement table: its header lacks {missing}")
            lines = csv.reader(file, delimiter=delimiter, strict=True)
            numbered_rows = [(lines.line_num + 1, line) for line in lines if any(line)]
            return columns, dict(numbered_rows)
    except OSError as error:
        raise TableError(f"cannot read {path}: {error.strerror}") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise TableError(f"{path} is not a UTF-8 CSV file: {error}") from error


def _normalize_decimal_separators(
    lines: Collection[list[str]], numeric_indices: Sequence[int]
) -> None:
    # If both separators occur, one is a thousands separator, and cells with a comma are rejected.
    if not any("." in line[column] for line in lines for column in numeric_indices):
        for line in lines:
            for column in numeric_indices:
                line[column] = line[column].replace(",", ".")


def _is_published(columns: Container[str]) -> bool:
    return "format" not in columns and "duplicate_group" in columns


def _parse_row(
    location: str,
    columns: Sequence[str],
    line: Sequence[str],
    metrics: Sequence[str],
    probe_names: Sequence[str],
    components: Sequence[str],
) -> Row:
    try:
        record = dict(zip(columns, line, strict=True))
        row = _parse_record(record, metrics, components, get_format(probe_names))
        return _parse_additions(record, row, probe_names) if probe_names else row
    except KeyError as error:
        raise TableError(f"{location}: there is no column {error}") from error
    except ValueError as error:
        raise TableError(f"{location}: {error}") from error


def _parse_record(
    record: Mapping[str, str], metrics: Sequence[str], components: Sequence[str], version: int
) -> Row:
    runs = {name: parse_run(record, name) for name in components}
    if _is_published(record):
        family, machine, limit_s = record["duplicate_group"], "published", _PUBLISHED_LIMIT_S
        # The authors timed ELK everywhere, but its answer is complete only on EL.
        if "elk" in runs and _parse_number(record, "in_el") != 1:
            runs["elk"] = Run(Status.UNTRUSTED)
    elif _parse_number(record, "format") == version:
        family, machine = parse_text(record["family"]), parse_text(record["machine"])
        limit_s = _parse_non_negative(record, "limit_s")
    else:
        raise ValueError(
            f"format {record['format']!r} does not match the columns, which are those of format"
            f" {version}; this release reads formats up to {FORMAT}"
        )
    return Row(
        ontology=parse_text(record["ontology"]),
        family=family,
        machine=machine,
        limit_s=limit_s,
        metrics_s=_parse_non_negative(record, "metrics_s"),
        metrics=tuple(_parse_number(record, name) for name in metrics),
        runs=runs,
    )


def _parse_additions(record: Mapping[str, str], row: Row, probe_names: Sequence[str]) -> Row:
    """Returns `row` with the columns that format 2 adds."""
    return replace(
        row,
        runs={
            name: replace(run, peak_mb=_parse_non_negative(record, f"{name}_mb"))
            if record[f"{name}_mb"]
            else run
            for name, run in row.runs.items()
        },
        task=Task(record["task"]),
        memory_mb=_parse_non_negative(record, "memory_mb"),
        probing_s=_parse_non_negative(record, "probing_s"),
        probe=tuple(_parse_number(record, _PROBE_PREFIX + name) for name in probe_names),
    )


def _parse_number(record: Mapping[str, str], column: str) -> float:
    try:
        number = float(record[column])
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{column} is {record[column]!r}, not a finite number")
    return number


def _parse_non_negative(record: Mapping[str, str], column: str) -> float:
    number = _parse_number(record, column)
    if number < 0:
        raise ValueError(f"{column} is negative: {number:g}")
    return number
