"""Draws the first rows of a table."""

from collections.abc import Sequence
from html import escape

from r2o2.html import wrap_output


def render_table(columns: Sequence[str], rows: Sequence[Sequence[str]], row_count: int) -> str:
    def render_row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(render_row("td", row) for row in rows)
    return wrap_output(
        f"<table><thead>{render_row('th', columns)}</thead><tbody>{body}</tbody></table>"
        f"<small>{len(rows):,} of {row_count:,} rows</small>"
    )
