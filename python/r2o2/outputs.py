"""Writes output files atomically, and keeps them from overwriting an input."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from r2o2.errors import BadInputError


def require_not_input(output: Path, inputs: Iterable[Path | None]) -> None:
    if output.exists() and any(path and path.exists() and path.samefile(output) for path in inputs):
        raise BadInputError(f"{output} is part of the input; choose another file for the output")


def require_writable(path: Path) -> None:
    """Check before a long computation that its result can be written to `path`."""
    directory = path.resolve().parent
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise BadInputError(f"cannot write {path}: it is read-only or not a file")
    if not (directory.is_dir() and os.access(directory, os.W_OK)):
        raise BadInputError(
            f"cannot write {path}: the directory {directory} is missing or read-only"
        )


def write_atomically(path: Path, content: bytes) -> None:
    target = path.resolve()
    temporary_file = target.with_name(f".r2o2-{os.urandom(8).hex()}.tmp")
    try:
        with temporary_file.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary_file)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary_file.replace(target)
    finally:
        temporary_file.unlink(missing_ok=True)
