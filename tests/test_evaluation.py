"""`r2o2 evaluate`: its scores, its two protocols and its HTML report."""

import base64
import csv
import json
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest

import synthetic_table
from r2o2 import cli
from r2o2.evaluation import evaluate, paper, report, strict, tables
from r2o2.table import Run, Status

pytestmark = pytest.mark.slow

COMPONENTS = ("konclude", "hermit", "jfact")
MARKUP = '</td><script>alert("x")</script> & {{ 7*7 }} $x^2$'


@pytest.fixture(autouse=True, scope="module")
def small_forests():
    with synthetic_table.use_small_forests():
        yield


def generate_rows():
    """Four families. Konclude times out on every fifth row, and JFact fails on the large ones."""
    for index, row in enumerate(synthetic_table.generate_rows(80)):
        timeouts = {"konclude": Run(Status.TIMEOUT, row.limit_s)} if index % 5 == 0 else {}
        yield replace(
            row,
            ontology=f"{MARKUP}{index}",
            family=f"{MARKUP}{index % 4}",
            runs={**row.runs, **timeouts},
        )


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return synthetic_table.write_table(
        tmp_path_factory.mktemp("table") / "t.csv", generate_rows(), COMPONENTS
    )


@pytest.fixture(scope="module")
def evaluation(table, small_forests):
    return evaluate(table, repeats=2)


def get_penalized_seconds(row, name):
    return row.runs[name].seconds if row.runs[name].status is Status.OK else row.limit_s


def test_failures_cost_the_time_limit(evaluation):
    for score in evaluation.components:
        assert score.mean_s == pytest.approx(
            np.mean([get_penalized_seconds(r, score.name) for r in generate_rows()])
        )
    best = np.mean(
        [min(get_penalized_seconds(row, name) for name in COMPONENTS) for row in generate_rows()]
    )
    assert evaluation.virtual_best.mean_s == pytest.approx(best)
    assert evaluation.components[0].unsolved == 16


def test_paper_protocol_tests_only_error_free_rows(evaluation):
    error_free = [row for row in generate_rows() if row.runs["jfact"].status is Status.OK]
    results = evaluation.paper
    assert results.rows == len(error_free) < 80
    scores = {score.name: score for score in results.table_1}
    assert list(scores) == [*COMPONENTS, "PR", "R2O2", "virtual best"]
    assert scores["jfact"].mean_s == pytest.approx(
        np.mean([get_penalized_seconds(r, "jfact") for r in error_free])
    )
    assert scores["R2O2"].p_at_1 > 0.5 > scores["konclude"].p_at_1
    assert results.regressor_r2["hermit"] > 0.3 > results.regressor_r2["jfact"], (
        "JFact's times are random"
    )
    assert len(results.ranker_p_at_1) == 5
    assert results.without == "hermit"
    assert [score.name for score in results.table_2[:2]] == ["konclude", "jfact"]
    assert sum(shares["all"] for shares in results.table_3.values()) == pytest.approx(1)
    assert results.table_3["hermit"]["from 100 s"] is None


def test_strict_protocol_includes_metric_time_and_reports_gap_closed(evaluation):
    results = evaluation.strict
    strategies = {strategy.name: strategy for strategy in results.strategies}
    assert strategies[strict.BEST_SINGLE].gap_closed == [0, 0]
    assert strategies[strict.VIRTUAL_BEST].gap_closed == [1, 1]
    best = results.seconds[strict.VIRTUAL_BEST]
    assert (results.seconds["lowest predicted time"] >= best + 0.01).all()
    assert (results.seconds[strict.RACE] >= best).all()
    assert strategies[strict.RACE].unsolved == 0
    assert sum(results.importance.values()) == pytest.approx(1)


def test_models_gain_where_only_the_probe_shows_the_winner(tmp_path):
    rows, components = synthetic_table.generate_probed_rows(40), synthetic_table.PROBED_COMPONENTS
    rows = [replace(row, family=str(index // 14)) for index, row in enumerate(rows)]
    result = evaluate(synthetic_table.write_table(tmp_path / "t.csv", rows, components), repeats=1)
    totals = {name: seconds.sum() for name, seconds in result.strict.seconds.items()}
    gain = result.strict.gain
    assert gain.speed_up == pytest.approx(totals[strict.UNRANKED_RACE] / totals[strict.RACE])
    assert gain.speed_up > 1.2 and 0.3 < gain.gap_closed < 1
    assert result.paper.rows == 20, "the paper's protocol is about classification"


def test_held_out_families_do_not_leak_into_fitting_or_tuning(table, monkeypatch):
    evaluate_fold, tune_schedule, fit = (
        strict._evaluate_fold,
        strict.tune_schedule,
        strict.Selector.fit,
    )
    seen, tested_rows = set(), []

    def spy(function):
        def record_families(data, other):
            seen.update(data.families)
            return function(data, other)

        return record_families

    def check_fold(training_data, test_data, seed):
        seen.clear()
        result = evaluate_fold(training_data, test_data, seed)
        assert len(seen) == 3 and seen.isdisjoint(test_data.families)
        tested_rows.extend(row.ontology for row in test_data.rows)
        return result

    monkeypatch.setattr(strict, "tune_schedule", spy(tune_schedule))
    monkeypatch.setattr(strict.Selector, "fit", spy(fit))
    monkeypatch.setattr(strict, "_evaluate_fold", check_fold)
    evaluate(table, protocols=["strict"], repeats=1)
    assert sorted(tested_rows) == sorted(row.ontology for row in generate_rows())


def test_results_are_independent_of_the_job_count(table, evaluation, capsys):
    arguments = ["--protocol", "strict", "--repeats", "2", "--jobs", "2", "--json"]
    assert cli.run(["evaluate", str(table), *arguments]) == 0
    expected = json.dumps(tables.to_json(replace(evaluation, paper=None)), allow_nan=False)
    assert json.loads(capsys.readouterr().out) == json.loads(expected)


class PageParser(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        self.texts.append(text)


def test_report_is_self_contained_and_escapes_names(evaluation):
    page = PageParser(report.render_page(evaluation, MARKUP))
    assert "script" not in page.tags
    assert evaluation.strict.mistakes[0].ontology in page.texts
    assert MARKUP in page.texts
    assert len(page.links) == 4
    for link in page.links:
        svg = base64.b64decode(link.removeprefix("data:image/svg+xml;base64,"), validate=True)
        assert ElementTree.fromstring(svg).tag.endswith("svg")


def test_table_without_gap_or_error_free_rows_is_evaluated(tmp_path, capsys):
    runs = {"konclude": Run(Status.OK, 0.0), "_mine": Run(Status.ERROR)}
    rows = [replace(row, runs=runs) for row in synthetic_table.generate_rows(paper.FOLD_COUNT)]
    table = synthetic_table.write_table(tmp_path / "t.csv", rows, list(runs))
    page = tmp_path / "page.html"
    assert cli.run(["evaluate", str(table), "--repeats", "1", "--report", str(page)]) == 0
    assert "skipped, because it needs 10 ontologies" in capsys.readouterr().out
    assert "The race lost no time" in page.read_text(encoding="utf-8")
    assert sorted(tmp_path.iterdir()) == [page, table]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--components", "hermit,pellet"], "it has no pellet"),
        (["--components", "hermit"], "two components"),
        (["--seed", "-1"], "the seed must be"),
        (["--report", "t.csv"], "is the table"),
        (["--report", "."], "not a regular file"),
        (["--report", "nowhere/page.html"], "not a writable directory"),
    ],
)
def test_invalid_arguments_are_rejected(table, arguments, message, capsys, monkeypatch):
    monkeypatch.chdir(table.parent)
    assert cli.run(["evaluate", str(table), *arguments]) == 2
    assert message in capsys.readouterr().err


def test_published_table_and_its_spreadsheet_export_give_published_means(shared, tmp_path):
    original, saved = shared / "published" / "ore2015_runtimes.csv", tmp_path / "saved.csv"
    with (
        original.open(newline="") as source,
        saved.open("w", encoding="utf-8-sig", newline="") as target,
    ):
        lines = ([cell.replace(".", ",") for cell in line] for line in csv.reader(source))
        csv.writer(target, delimiter=";").writerows(lines)
    for path in (original, saved):
        means = {row[0]: row[1] for row in tables.build_overview(evaluate(path, protocols=[])).rows}
        assert (means["konclude"], means["virtual best"]) == ("25.1 s", "15.4 s")
        assert "elk" not in means
    with_elk = evaluate(original, components=["konclude", "elk"], protocols=[])
    assert with_elk.components[1].unsolved == 1920 - 761
