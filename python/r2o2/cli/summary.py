"""How the reasoning commands report entities and the outcome of a classification."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from r2o2.cli.output import format_count
from r2o2.results import Classification, Entity, combine_doubts

_MAX_LISTED_LINES = 20


def serialise_entities(entities: Iterable[Entity]) -> list[dict[str, str]]:
    return [entity._asdict() for entity in sorted(entities, key=get_sort_key)]


def get_sort_key(entity: Entity) -> tuple[str, str]:
    return entity.label, entity.iri


def format_entity(entry: dict[str, Any]) -> str:
    return f"{entry['label']}  <{entry['iri']}>"


def truncate_lines(lines: Sequence[str], full_listing_option: str = "--json") -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:_MAX_LISTED_LINES])
    if len(lines) > _MAX_LISTED_LINES:
        yield f"  and {len(lines) - _MAX_LISTED_LINES:,} more, which {full_listing_option} lists"


def summarise_classification(
    arguments: argparse.Namespace, result: Classification, omissions: list[str]
) -> dict[str, Any]:
    return {
        "file": str(arguments.file),
        **result._asdict(),
        "unsatisfiable": serialise_entities(result.unsatisfiable),
        **describe_completeness(result.doubt, omissions),
    }


def summarise_trust(arguments: argparse.Namespace, omissions: list[str]) -> dict[str, Any]:
    """For answers from several reasoning tasks, of which any may use an untrusted component."""
    doubt = None
    if arguments.component is not None:
        doubt = f"{arguments.component} was used whether trusted or not"
    elif (arguments.mode or "").lower() == "approximate":
        doubt = "the mode is approximate"
    return describe_completeness(doubt, omissions)


def describe_completeness(doubt: str | None, omissions: list[str]) -> dict[str, Any]:
    doubt = combine_doubts(doubt, omissions)
    return {"complete": doubt is None, "doubt": doubt, "omitted": omissions}


def format_consistency(summary: dict[str, Any]) -> str:
    if not summary["consistent"]:
        return f"{summary['file']} is inconsistent."
    number = f"{len(summary['unsatisfiable']):,}" if summary["unsatisfiable"] else "none"
    classes = format_count(summary["classes"], "class", "classes")
    return f"{summary['file']} is consistent: {classes}, {number} unsatisfiable."


def format_omitted_axioms(number: int, axioms: int) -> str:
    return f"Outside EL++, and not or only partly learned: {number:,} of {axioms:,} axioms."


def format_incompleteness(summary: dict[str, Any]) -> Iterator[str]:
    if not summary["complete"]:
        yield f"This answer may be incomplete: {summary['doubt']}"
