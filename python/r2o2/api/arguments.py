"""Validates and converts the arguments of the API."""

import math
import os
from pathlib import Path

from r2o2.errors import BadInputError
from r2o2.results import Entity

Name = Entity | str
"""An entity, or its IRI, CURIE or label. For a class, also an expression in Manchester syntax."""

MAX_JAVA_INT = 2**31 - 1


def to_text(name: Name) -> str:
    if not isinstance(name, (str, Entity)):
        raise TypeError(f"expected a string or an Entity, not {type(name).__name__}")
    # An rdflib URIRef is a string too, but never a label or a CURIE.
    return f"<{name}>" if hasattr(name, "defrag") else str(name)


def to_optional_path(file: str | os.PathLike[str] | None) -> Path | None:
    return None if file is None else Path(file)


def validate_limit(limit: int) -> int:
    if limit < 1:
        raise BadInputError(f"a limit must be 1 or more, not {limit}")
    return min(limit, MAX_JAVA_INT)


def check_timeout(seconds: float | None) -> None:
    if seconds is not None and not 0 < seconds <= math.inf:
        raise BadInputError(f"timeout must be a positive number of seconds, not {seconds}")
