"""Runs the manual's page on knowledge graphs in a Jupyter kernel, and checks what results draw."""

import doctest
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from commandline import EXAMPLE, write_pigeonhole
from pages import ROOT, ParsedHtml
from r2o2 import Entity, Hierarchy

MARKUP = '</span><img src=x onerror="alert(1)"> & $x$'


@pytest.mark.slow
def test_the_page_on_knowledge_graphs_runs_in_a_kernel(tmp_path):
    shutil.copytree(EXAMPLE.parent, tmp_path / "examples")
    write_pigeonhole(tmp_path / "hard.ofn")
    examples = doctest.DocTestParser().get_examples((ROOT / "docs/knowledge-graphs.md").read_text())
    assert len(examples) > 15
    extra_sources = [
        "readings",
        "hierarchy",
        "proofs",
        "r2o2.load('hard.ofn', timeout=2.5, component='hermit').is_satisfiable('Flock')",
    ]
    sources = [example.source for example in examples] + extra_sources
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    client = NotebookClient(notebook, timeout=120, allow_errors=True)
    client.execute(cwd=tmp_path)

    *page_cells, table, tree, proof, slow_call = notebook.cells
    for example, cell in zip(examples, page_cells, strict=True):
        texts = [output.get("data", {}).get("text/plain", str(output)) for output in cell.outputs]
        assert "".join(texts) == example.want.rstrip("\n"), example.source
    assert "3 of 3 rows" in ParsedHtml(table.outputs[0].data["text/html"]).texts
    assert "HotRoom" in ParsedHtml(tree.outputs[0].data["text/html"]).texts
    assert "(stated in building.ttl)" in ParsedHtml(proof.outputs[0].data["text/html"]).texts
    progress, error = slow_call.outputs
    assert (progress.data, error.ename) == ({"text/plain": ""}, "TimeLimitError")


def test_a_label_in_a_hierarchy_stays_text():
    html = ParsedHtml(Hierarchy({Entity(MARKUP, MARKUP): {Entity("a:b", "b")}})._repr_html_())
    assert html.texts == ["b", MARKUP]
    assert "img" not in html.tags


@pytest.mark.parametrize(
    "list_parents",
    [lambda index: [0], lambda index: [index - 1], lambda index: {index // 2, index // 3}],
    ids=["wide", "deep", "multiple parents"],
)
def test_a_large_hierarchy_is_cut_off(list_parents):
    entities = [Entity(f"a:{index}", str(index)) for index in range(20_000)]
    hierarchy = Hierarchy(
        {entities[i]: {entities[j] for j in list_parents(i)} for i in range(1, len(entities))}
    )
    html = ParsedHtml(hierarchy._repr_html_())
    assert 100 <= html.tags.count("span") <= 2000
    assert any(text.endswith("not shown") for text in html.texts)
