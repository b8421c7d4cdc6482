"""The report's plots, as SVG."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from r2o2.training.dataset import Floats

Curve = tuple[str, Floats]
"""A name, and a time for each ontology."""

_MIN_SECONDS = 0.001
_MAX_PLOTTED_METRICS = 15
_STYLE: dict[Any, object] = {
    # Names from the table must not be parsed as math text.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "r2o2",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.alpha": 0.3,
}


def plot_cactus(
    components: Sequence[Curve], race: Curve | None, best: Curve, limits: Floats
) -> bytes:
    """A cactus plot: the number of ontologies that each curve solves within a given time."""
    with matplotlib.rc_context(_STYLE):
        axes = _create_axes(9, 4.6)
        curves: list[tuple[Curve, dict[str, object]]] = [(c, {"lw": 1.2}) for c in components]
        if race is not None:
            # Drawn as a band behind the lines, because it mostly coincides with the best component.
            curves.append((race, {"color": "gold", "lw": 7, "alpha": 0.6, "zorder": 1}))
        curves.append((best, {"color": "black", "ls": ":", "lw": 1.5}))
        lines = []
        for (_, seconds), style in curves:
            solved = np.sort(np.maximum(seconds[seconds < limits], _MIN_SECONDS))
            (line,) = axes.plot(np.arange(1, len(solved) + 1), solved)
            lines.append(line)
            line.set(**style)
        axes.set(xlabel="ontologies solved", ylabel="seconds for each, at most", yscale="log")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter("")
        axes.grid()
        axes.legend(
            lines, [name for (name, _), _ in curves], loc="upper left", bbox_to_anchor=(1, 1)
        )
        return _render_svg(axes)


def plot_scatter(x_curve: Curve, y_curve: Curve) -> bytes:
    """A point for each ontology."""
    with matplotlib.rc_context(_STYLE):
        axes = _create_axes(4.5, 4.5)
        x, y = (np.maximum(seconds, _MIN_SECONDS) for _, seconds in (x_curve, y_curve))
        axis_limits = (min(x.min(), y.min()) / 1.5, max(x.max(), y.max()) * 1.5)
        axes.plot(axis_limits, axis_limits, color="gray", lw=0.8)
        axes.scatter(x, y, s=12, alpha=0.5, linewidths=0)
        axes.set(xscale="log", yscale="log", xlim=axis_limits, ylim=axis_limits)
        axes.set(xlabel=f"{x_curve[0]}, seconds", ylabel=f"{y_curve[0]}, seconds")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter("")
        axes.grid()
        return _render_svg(axes)


def plot_importance(importances: Mapping[str, float]) -> bytes:
    with matplotlib.rc_context(_STYLE):
        axes = _create_axes(9, 3.8)
        names = list(importances)[:_MAX_PLOTTED_METRICS]
        axes.barh(range(len(names)), [100 * importances[name] for name in names], tick_label=names)
        axes.invert_yaxis()
        axes.set(xlabel="% of the explained variance")
        return _render_svg(axes)


def _create_axes(width: float, height: float) -> Axes:
    return Figure((width, height), layout="constrained").add_subplot()


def _render_svg(axes: Axes) -> bytes:
    figure, svg = axes.get_figure(root=True), io.BytesIO()
    assert figure is not None
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()
