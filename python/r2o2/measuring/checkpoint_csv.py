"""An append-only CSV file from which an interrupted run resumes."""

import csv
import fcntl
import io
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from r2o2.errors import BadInputError


class CheckpointCsv:
    def __init__(self, file: BinaryIO, records: list[dict[str, str]]) -> None:
        self._file = file
        self.records = records
        """The rows from earlier runs, as dicts by column name."""

    def append(self, cells: Sequence[str]) -> None:
        self._file.write(_encode_row(cells))
        self._file.flush()
        os.fsync(self._file.fileno())


@contextmanager
def open_checkpoint(
    path: Path, header: Sequence[str], expected_settings: Mapping[str, str]
) -> Iterator[CheckpointCsv]:
    """Open or create `path`. Refuses a file whose header or settings differ, unchanged."""
    with path.open("a+b") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInputError(f"another run is writing {path}") from None
        file.seek(0)
        content = file.read()
        if _encode_row(header).startswith(content):  # The file is empty or has at most the header.
            file.truncate(0)
            checkpoint = CheckpointCsv(file, [])
            checkpoint.append(header)
        else:
            complete_lines = content[: content.rfind(b"\n") + 1]
            checkpoint = CheckpointCsv(
                file, _parse_records(path, complete_lines, header, expected_settings)
            )
            file.truncate(len(complete_lines))
        yield checkpoint


def read_header(path: Path) -> list[str]:
    """Return the column names of `path`, or none without a complete header."""
    if not path.is_file():
        return []
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        header = file.readline()
    return header.rstrip("\n").split(",") if header.endswith("\n") else []


def read_reasoner_names(path: Path) -> list[str]:
    return _get_reasoner_names(read_header(path))


def _encode_row(cells: Sequence[str]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue().encode()


def _parse_records(
    path: Path, content: bytes, header: Sequence[str], expected_settings: Mapping[str, str]
) -> list[dict[str, str]]:
    def create_error(reason: str) -> BadInputError:
        return BadInputError(f"cannot resume {path}: {reason}; choose another file for -o")

    try:
        lines = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), strict=True))
    except (UnicodeDecodeError, csv.Error) as error:
        raise create_error("it is not a UTF-8 CSV file") from error
    stored_header = lines[0] if lines else []
    if stored_header != list(header):
        stored_reasoners, expected_reasoners = (
            ",".join(_get_reasoner_names(columns)) for columns in (stored_header, header)
        )
        if stored_reasoners not in ("", expected_reasoners):
            raise create_error(f"it measures {stored_reasoners}, not {expected_reasoners}")
        raise create_error("this command did not write it")
    records = []
    for line_number, line in enumerate(lines[1:], 2):
        if len(line) != len(header):
            raise create_error(f"line {line_number} is damaged")
        record = dict(zip(header, line, strict=True))
        for column, expected in expected_settings.items():
            if record[column] != expected:
                raise create_error(f"its {column} is {record[column]}, not {expected}")
        records.append(record)
    return records


def _get_reasoner_names(header: Sequence[str]) -> list[str]:
    return [name.removesuffix("_status") for name in header if name.endswith("_status")]
