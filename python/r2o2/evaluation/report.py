"""An evaluation as one HTML page, which has no scripts and loads nothing."""

import base64
import tempfile
from pathlib import Path

import jinja2
import numpy as np

from r2o2.evaluation import Evaluation, paper, plots, strict, tables

_TEMPLATE = Path(__file__).with_name("report.html")


def render_page(evaluation: Evaluation, title: str) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    environment.filters["data_uri"] = _to_data_uri
    data, results = evaluation.data, evaluation.strict
    best = (strict.VIRTUAL_BEST, data.penalized_seconds.min(axis=1))
    race = None
    context: dict[str, object] = {}
    if results is not None:
        race, single = (
            (name, np.median(results.seconds[name], axis=0))
            for name in (strict.RACE, strict.BEST_SINGLE)
        )
        context = {
            "strict_tables": tables.build_strict_tables(results),
            "against_single": plots.plot_scatter(single, race),
            "against_best": plots.plot_scatter(best, race),
            "importance": plots.plot_importance(results.importance),
            "regrets": tables.build_regret_table(results.mistakes),
        }
    if isinstance(evaluation.paper, paper.Results):
        context["paper_tables"] = tables.build_paper_tables(evaluation.paper)
    components = list(zip(data.components, data.penalized_seconds.T, strict=True))
    return environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        title=title,
        overview=tables.build_overview(evaluation),
        cactus=plots.plot_cactus(components, race, best, data.time_limits),
        paper=evaluation.paper,
        strict=results,
        **context,
    )


def write_page(evaluation: Evaluation, title: str, output_path: Path) -> None:
    """Write the page to `output_path` atomically."""
    content = render_page(evaluation, title).encode("utf-8", "replace")
    output_path = output_path.resolve()
    with tempfile.TemporaryDirectory(prefix=".r2o2-", dir=output_path.parent) as staging_directory:
        temporary_path = Path(staging_directory, output_path.name)
        temporary_path.write_bytes(content)
        temporary_path.replace(output_path)


def _to_data_uri(svg: bytes) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode("ascii")
