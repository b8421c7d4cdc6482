"""Formats an evaluation as text tables, for the terminal and the HTML report, and as JSON."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from statistics import fmean

from r2o2.evaluation import Evaluation, paper, strict
from r2o2.evaluation.scores import Score
from r2o2.training.schedule import RANKING


@dataclass(frozen=True)
class TextTable:
    caption: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    alignments: str
    """By column, `<` for left-aligned text and `>` for right-aligned numbers."""


def to_json(evaluation: Evaluation) -> dict[str, object]:
    result: dict[str, object] = {
        "rows": len(evaluation.data.rows),
        "families": len(set(evaluation.data.families)),
        "components": [asdict(score) for score in evaluation.components],
        "virtual_best": asdict(evaluation.virtual_best),
    }
    if isinstance(evaluation.paper, str):
        result["paper"] = {"skipped_because": evaluation.paper}
    elif evaluation.paper is not None:
        result["paper"] = asdict(evaluation.paper)
    if evaluation.strict is not None:
        result["strict"] = {k: v for k, v in asdict(evaluation.strict).items() if k != "seconds"}
    return result


def build_overview(evaluation: Evaluation) -> TextTable:
    data = evaluation.data
    ontology_count = len({row.ontology for row in data.rows})
    problems = f"{len(data.rows):,} problems on " if ontology_count < len(data.rows) else ""
    caption = (
        f"{problems}{ontology_count:,} ontologies in {len(set(data.families)):,} families;"
        " a failed or untrusted run costs the time limit"
    )
    rows: list[tuple[str, ...]] = [
        (
            s.name,
            format_seconds(s.mean_s),
            format_seconds(s.median_s),
            format_percent(s.p_at_1),
            f"{s.unsolved:,}",
        )
        for s in (*evaluation.components, evaluation.virtual_best)
    ]
    return TextTable(caption, ("component", "mean", "median", "P@1", "unsolved"), rows, "<>>>>")


def build_paper_tables(results: paper.Results) -> list[TextTable]:
    r2: list[tuple[str, ...]] = [(n, f"{value:.2f}") for n, value in results.regressor_r2.items()]
    hits: list[tuple[str, ...]] = [(n, format_percent(p)) for n, p in results.ranker_p_at_1.items()]
    wins = [
        (name, *map(format_percent, shares.values())) for name, shares in results.table_3.items()
    ]
    text_tables = [
        TextTable("Time regressors", ("component", "R2"), r2, "<>"),
        TextTable("Rankers", ("ranker", "P@1"), hits, "<>"),
        _build_comparison_table("Table 1: all components", results.table_1),
    ]
    if results.without is not None:
        text_tables.append(
            _build_comparison_table(f"Table 2: without {results.without}", results.table_2)
        )
    caption = "Table 3: the fastest component, by virtual best time"
    return [*text_tables, TextTable(caption, ("component", *paper.BINS, "all"), wins, "<>>>>>")]


def build_strict_tables(results: strict.Results) -> list[TextTable]:
    rows: list[tuple[str, ...]] = []
    for s in results.strategies:
        gaps = s.gap_closed
        gap_statistics = [fmean(gaps), min(gaps), max(gaps)] if gaps else [None] * 3
        times = map(format_seconds, (s.mean_s, round(s.spread_s, 9)))
        rows.append((s.name, *times, f"{s.unsolved:,.1f}", *map(format_percent, gap_statistics)))
    header = ("strategy", "mean", "deviation", "unsolved", "gap closed", "minimum", "maximum")
    settings: list[tuple[str, ...]] = [
        (setting if index == 0 else "", value, str(folds))
        for setting, values in results.schedules.items()
        for index, (value, folds) in enumerate(values.items())
    ]
    gain = results.gain
    speed_up = "-" if gain.speed_up is None else f"{gain.speed_up:.2f}x"
    gains: list[tuple[str, ...]] = [
        (f"speed-up over the best strategy without models ({gain.baseline})", speed_up),
        ("gap closed from the race without models", format_percent(gain.gap_closed)),
    ]
    return [
        TextTable("Strategies, with their spread over the repeats", header, rows, "<>>>>>>"),
        TextTable("What the models add to the race", ("measure", "value"), gains, "<>"),
        TextTable(
            "The schedules that the folds chose", ("setting", "value", "folds"), settings, "<<>"
        ),
    ]


def build_regret_table(regrets: Iterable[strict.Regret]) -> TextTable:
    rows: list[tuple[str, ...]] = [
        (
            regret.ontology,
            regret.family,
            regret.winner or "none",
            format_seconds(regret.race_s),
            regret.best,
            format_seconds(regret.best_s),
            ", ".join(
                f"{name} at {format_seconds(time)}"
                for time, name in regret.starts
                if name != RANKING
            ),
        )
        for regret in regrets
    ]
    header = ("ontology", "family", "winner", "race", "fastest", "its time", "started")
    return TextTable("The race's largest regrets", header, rows, "<<<><><")


def format_seconds(value: float) -> str:
    decimals = 0 if value == 0 else 3 if value < 1 else 2 if value < 10 else 1
    return f"{value:,.{decimals}f} s"


def format_percent(fraction: float | None) -> str:
    return "-" if fraction is None else f"{fraction:.1%}"


def _build_comparison_table(caption: str, scores: list[Score]) -> TextTable:
    rows: list[tuple[str, ...]] = [
        (
            s.name,
            format_seconds(s.mean_s),
            format_percent(s.p_at_1),
            f"{s.unsolved / paper.FOLD_COUNT:.1f}",
        )
        for s in scores
    ]
    return TextTable(caption, ("reasoner", "mean", "P@1", "unsolved per fold"), rows, "<>>>")
