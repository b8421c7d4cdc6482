"""The page that `r2o2 report` writes, as data and in a browser."""

import json
import os
import re
import shutil
import subprocess
from urllib.parse import quote

import pytest

from commandline import EXAMPLE, write_ontology
from pages import ParsedHtml
from r2o2 import cli

MARKUP = "</script><img src=x onerror=alert(1)><!-- $title"
AXIOMS = (
    "SubClassOf(:Stated ObjectIntersectionOf(:Top ObjectSomeValuesFrom(:r :Top)))",
    "EquivalentClasses(:Defined ObjectSomeValuesFrom(:r :Top))",
    "SubClassOf(:Cases ObjectUnionOf(:Left :Right)) SubClassOf(:Left :Top) SubClassOf(:Right :Top)",
    "EquivalentClasses(:Twin ObjectComplementOf(ObjectComplementOf(:Left)))",
    "SubClassOf(:Root ObjectIntersectionOf(:Stated ObjectAllValuesFrom(:r owl:Nothing)))",
    "SubClassOf(:Derived :Root)",
    f'AnnotationAssertion(rdfs:label :Root "root{MARKUP}")',
    f'AnnotationAssertion(rdfs:label :Cases "{MARKUP}")',
)


@pytest.fixture
def write_report(tmp_path, capsys):
    def run_command(*axioms):
        source, output = write_ontology(tmp_path / "o.ofn", *axioms), tmp_path / "o.html"
        status = cli.run(["report", str(source), "-o", str(output), "--json"])
        return status, json.loads(capsys.readouterr().out), output.read_text(encoding="utf-8")

    return run_command


def test_edges_are_compared_with_the_axioms_and_with_elk(write_report, tmp_path):
    status, summary, page = write_report(*AXIOMS)
    data = json.loads(re.search('application/json">(.*?)</script>', page)[1])
    names = [min(iri.partition("#")[2] for iri, _ in members) for members in data["nodes"]]
    statuses = {(names[child], names[parent]): code for child, parent, code in data["edges"]}
    assert statuses["Stated", "Top"] == statuses["Top", "Thing"] == 0
    assert {edge: code for edge, code in statuses.items() if code} == {
        ("Stated", "Defined"): 1,
        ("Cases", "Top"): 2,
    }
    assert [names[index] for index in data["missed_equivalences"]] == ["Left"]
    assert (status, summary["inferred_edges"], summary["elk"]["missed_unsatisfiable"]) == (0, 2, 2)
    html = ParsedHtml(page)
    assert {f"root{MARKUP}", "Unsatisfiable because of this root: 1"} <= set(html.texts)
    assert "img" not in html.tags
    assert str(tmp_path) not in page


def test_an_inconsistency_is_proved(write_report):
    status, summary, page = write_report(*AXIOMS, "ClassAssertion(:Derived :x)")
    assert (status, summary["elk"]["consistent"]) == (1, True)
    assert {"The ontology is inconsistent", "x Type Derived"} <= set(ParsedHtml(page).texts)


@pytest.mark.parametrize("name", ["report.ofn", "missing/report.html"])
def test_an_unusable_output_is_refused(tmp_path, capsys, name):
    assert cli.run(["report", str(EXAMPLE), "-o", str(tmp_path / name)]) == 2
    assert "cannot write" in capsys.readouterr().err


@pytest.mark.slow
def test_a_browser_draws_the_linked_class_with_its_label_as_text(write_report, tmp_path):
    if (browser := shutil.which("chromium")) is None:
        pytest.skip("chromium is not on the PATH")
    write_report(*AXIOMS)
    address = f"{(tmp_path / 'o.html').as_uri()}#{quote('http://example.org/t#Cases', safe='')}"
    options = ["--headless", "--dump-dom", "--disable-gpu", "--disable-quic", "--no-first-run"]
    options += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    options += ["--no-sandbox"] if os.geteuid() == 0 else []
    command = [browser, *options, f"--user-data-dir={tmp_path / 'profile'}", address]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    hierarchy = ParsedHtml(re.search('<main id="hierarchy">.*?</main>', dom, re.S)[0])
    assert hierarchy.texts.count(MARKUP) == 2  # In the tree and in the heading.
    assert "missed by ELK" in hierarchy.texts
    assert hierarchy.tags.count("rect") == 3
    assert "img" not in ParsedHtml(dom).tags
    assert "Direct subclass edges: 1" in ParsedHtml(dom).texts
