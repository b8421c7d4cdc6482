"""Formats output. Results go to standard output, and everything else to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import IntEnum

# Control characters, line separators, overrides of text direction, and undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class ExitStatus(IntEnum):
    DONE = 0
    INCONSISTENT = 1
    BAD_INPUT = 2
    NO_ANSWER = 3
    DIFFERENCE_FOUND = 4
    BROKEN_PIPE = 141


def escape_unprintable(text: str) -> str:
    """Escape line breaks and terminal control characters in `text`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def print_report(data: object, lines: Iterable[str], *, as_json: bool) -> None:
    if as_json:
        text = json.dumps(data, indent=2, allow_nan=False)
    else:
        text = "\n".join(map(escape_unprintable, lines))
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def print_warning(message: str) -> None:
    lines = map(escape_unprintable, message.split("\n"))
    with suppress(OSError):  # A closed or full standard error must not change the exit status.
        print("r2o2: " + "\n".join(lines), file=sys.stderr, flush=True)


def format_columns(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """The rows as lines, each column aligned by its character of `alignments`, `<` or `>`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{alignment}{width}" for alignment, width in zip(alignments, widths, strict=True)]
    return ["  ".join(map(format, row, formats, strict=True)).rstrip() for row in rows]


def format_count(number: int, singular: str, plural: str) -> str:
    return f"{number:,} {singular if number == 1 else plural}"
