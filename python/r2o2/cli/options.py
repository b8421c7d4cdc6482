"""Options that several commands share."""

import argparse
import os
import re
from collections.abc import Sequence
from pathlib import Path

from r2o2.errors import BadInputError
from r2o2.jvm import MIN_HEAP_MB
from r2o2.reasoning import REASONERS_VARIABLE, Models, Settings, parse_models

_MAX_TIMEOUT_S = 365 * 24 * 3600
_MAX_OPERATIONS = 100_000


def add_ontology(parser: argparse.ArgumentParser) -> None:
    """Add the options that `Job` reads."""
    parser.add_argument("file", type=Path, metavar="FILE", help="the ontology")
    parser.add_argument(
        "--data",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="DATA",
        help="files with assertions in the vocabulary of FILE, loaded together with it",
    )
    add_loading(parser)


def add_loading(parser: argparse.ArgumentParser) -> None:
    """Add the options that `Job` reads, except the files."""
    parser.add_argument(
        "--catalog",
        type=Path,
        metavar="XML",
        help="where imports are (default: catalog-v001.xml beside FILE)",
    )
    parser.add_argument("--offline", action="store_true", help="never download an import")
    parser.add_argument(
        "--lenient",
        action="store_true",
        help="omit unsupported input, and list it; the answer may be incomplete",
    )
    parser.add_argument(
        "--timeout", type=parse_seconds, metavar="SECONDS", help="limit on the whole command"
    )
    add_memory(parser, None, "default for the heap: half of the machine's")


def add_output(parser: argparse.ArgumentParser, description: str) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help=f"write {description}, in the syntax that the extension names",
    )


def add_format(parser: argparse.ArgumentParser, *names: str) -> None:
    parser.add_argument(
        "--format", choices=names, help="the format of OUT, if not that of its extension"
    )


def add_selection(parser: argparse.ArgumentParser) -> None:
    """Add the options that select components and models."""
    add_mode(parser)
    parser.add_argument("--component", metavar="NAME", help="use only this; doctor lists them")
    add_models(parser)


def get_settings(arguments: argparse.Namespace) -> Settings:
    return Settings(
        mode=arguments.mode,
        component=arguments.component,
        memory_mb=arguments.memory,
        models=arguments.models,
    )


def add_mode(parser: argparse._ActionsContainer, default: str | None = None) -> None:
    parser.add_argument(
        "--mode", default=default, help="race (the default), paper, verify or approximate"
    )


def add_models(parser: argparse.ArgumentParser) -> None:
    add_model_directory(parser)
    add_reasoners(parser)


def add_model_directory(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--models",
        type=parse_models,
        metavar="DIR",
        help="models from `r2o2 train` instead of the shipped ones, or none to disable all",
    )


def get_absolute_models(arguments: argparse.Namespace) -> Models:
    """The value of --models, for a process with another working directory."""
    models: Models = arguments.models
    return models.absolute() if isinstance(models, Path) else models


def add_reasoners(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--reasoners",
        type=_use_reasoners,
        default=os.environ.get(REASONERS_VARIABLE) or None,
        metavar="FILE",
        help=f"lists reasoners of your own (default: ${REASONERS_VARIABLE})",
    )


def _use_reasoners(text: str) -> Path:
    """External reasoners are configured for the process, before Java starts."""
    path = Path(text).absolute()
    os.environ[REASONERS_VARIABLE] = str(path)
    return path


def add_memory(parser: argparse.ArgumentParser, default_mb: int | None, default: str) -> None:
    parser.add_argument(
        "--memory",
        type=parse_megabytes,
        default=default_mb,
        metavar="SIZE",
        help=f"limit on Java's heap and on each child process, as 512M or 4G ({default})",
    )


def add_corpus(parser: argparse.ArgumentParser, limit_s: int) -> None:
    """Add the options of the commands that time reasoners over a corpus."""
    parser.add_argument(
        "--manifest", type=Path, metavar="TSV", help="selects files, by columns id, split, family"
    )
    parser.add_argument("--split", help="only the manifest's rows of this split")
    parser.add_argument(
        "--timeout",
        type=parse_seconds,
        default=float(limit_s),
        metavar="SECONDS",
        help=f"limit on each run (default: {limit_s})",
    )
    add_memory(parser, 4096, "default: 4G")
    parser.add_argument("--online", action="store_true", help="download imports where needed")


def parse_seconds(text: str) -> float:
    try:
        if 0 < float(text) <= _MAX_TIMEOUT_S:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, from above 0 to a year")


def parse_megabytes(text: str) -> int:
    import psutil

    match = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?(?:([mg])i?b?)?", text.lower())
    size = int(float(match[1]) * (1024 if match[2] == "g" else 1)) if match else 0
    if size < MIN_HEAP_MB:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a size of at least {MIN_HEAP_MB}M, such as 512M or 4G"
        )
    # A limit above what the machine has restricts nothing, but could keep the JVM from starting.
    return min(size, psutil.virtual_memory().total >> 20)


def parse_positive_int(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def parse_operation_count(text: str) -> int:
    if parse_positive_int(text) > _MAX_OPERATIONS:
        raise argparse.ArgumentTypeError(f"{text} exceeds the limit of {_MAX_OPERATIONS:,}")
    return int(text)


def parse_individual_count(text: str) -> int:
    if not 20 <= parse_positive_int(text) <= 1_000_000:
        raise argparse.ArgumentTypeError(f"{text} is not from 20 to 1,000,000")
    return int(text)


def parse_seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**63:
        raise argparse.ArgumentTypeError(f"{text!r} is not an integer from 0 to 2^63 - 1")
    return int(text)


def check_choices(kind: str, selected: Sequence[str], choices: Sequence[str]) -> None:
    if unknown := [name for name in selected if name not in choices]:
        raise BadInputError(f"unknown {kind} {unknown[0]!r}; choose from {', '.join(choices)}")


def parse_names(text: str) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in text.split(","))
    if not all(names) or len(set(names)) < len(names):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of different names, such as a,b")
    return names
