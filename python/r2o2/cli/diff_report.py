"""Formats the report of `r2o2 diff` as text or as Markdown."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from r2o2.cli import summary
from r2o2.cli.output import escape_unprintable, format_count

# By section: its title, and what happened to the axioms that cause its items.
_SECTIONS = {
    "became_inconsistent": ("Became inconsistent", "added"),
    "became_consistent": ("Became consistent", "removed"),
    "became_unsatisfiable": ("Became unsatisfiable", "added"),
    "became_satisfiable": ("No longer unsatisfiable", "removed"),
    "gained": ("Gained", "added"),
    "lost": ("Lost", "removed"),
}


class _Syntax(NamedTuple):
    heading_prefix: str
    summary_prefix: str
    item_prefix: str
    cause_prefix: str
    quote_text: Callable[[str], str]


def format_text(report_data: dict[str, Any]) -> Iterator[str]:
    return _format_report(report_data, _Syntax("", "", "  ", "    ", str))


def format_markdown(report_data: dict[str, Any]) -> Iterator[str]:
    return _format_report(report_data, _Syntax("### ", "- ", "- ", "  - ", format_code_span))


def format_code_span(text: str) -> str:
    """Quote `text` for Markdown. Unlike backslashes, this also prevents links and @mentions."""
    line = escape_unprintable(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    padding = " " if re.search("^[` ]|[` ]$", line) else ""
    return f"{fence}{padding}{line}{padding}{fence}"


def _format_report(report_data: dict[str, Any], syntax: _Syntax) -> Iterator[str]:
    for line in _format_summary(report_data, syntax.quote_text):
        yield syntax.summary_prefix + line
    for name, (title, change) in _SECTIONS.items():
        count, items = report_data[name]["count"], report_data[name]["items"]
        if count:
            yield ""
            yield f"{syntax.heading_prefix}{title} ({count:,})"
            for item in items:
                yield from _format_item(item, change, syntax)
            if count > len(items):
                yield f"{syntax.item_prefix}and {count - len(items):,} more; raise --limit"


def _format_summary(report_data: dict[str, Any], quote_text: Callable[[str], str]) -> Iterator[str]:
    versions = report_data["old"], report_data["new"]
    for version in versions:
        yield summary.format_consistency({**version, "file": quote_text(version["file"])})
    added_text = format_count(report_data["added_axioms"], "logical axiom", "logical axioms")
    yield f"{added_text} added, {report_data['removed_axioms']:,} removed."
    if not report_data["complete"]:
        yield from summary.format_incompleteness(
            {"complete": False, "doubt": quote_text(report_data["doubt"])}
        )
    if not all(version["consistent"] for version in versions):
        yield "An inconsistent ontology entails everything, so the hierarchies are not compared."
    elif not any(report_data[name]["count"] for name in _SECTIONS):
        yield "The class hierarchy is unchanged."


def _format_item(item: dict[str, Any], change: str, syntax: _Syntax) -> Iterator[str]:
    line = syntax.item_prefix + syntax.quote_text(item["statement"])
    causes = item.get("causes", [])
    if causes == [item["statement"]]:
        yield f"{line} ({change} as an axiom)"
    else:
        yield line
        yield from (f"{syntax.cause_prefix}{change}: {syntax.quote_text(each)}" for each in causes)
