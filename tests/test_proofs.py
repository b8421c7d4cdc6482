"""`r2o2 explain --proof`: proofs, source files, datatype notes, counterexamples and repairs."""

import json
import re
import shlex
from pathlib import Path

import pytest

from commandline import write_ontology
from data_commands import run_command
from r2o2 import proofs

ROOT = Path(__file__).parents[1]


def list_leaves(proof):
    return [leaf for premise in proof.premises for leaf in list_leaves(premise)] or [proof]


def test_a_proof_has_small_steps_and_names_the_file_of_each_axiom(tmp_path):
    (tmp_path / "with space").mkdir()
    imported = write_ontology(
        tmp_path / "with space" / "upper.ofn",
        *(f'SubClassOf(Annotation(rdfs:comment "c") :C{i} :C{i + 1})' for i in range(4, 9)),
    )
    imported.write_text(imported.read_text().replace("/t>", "/upper>"))
    path = write_ontology(
        tmp_path / "lower.ofn",
        f"Import(<{imported.as_uri()}>)",
        *(f"SubClassOf(:C{i} :C{i + 1})" for i in range(5)),
    )
    report = json.loads(run_command("explain", path, "C0 SubClassOf C9", "--proof", "--json")[1])
    (proof,) = proofs.parse_proofs(report["proofs"])
    assert 2 <= len(proof.premises) <= 3
    assert proof.sources == ()
    sources = {leaf.conclusion: set(leaf.sources) for leaf in list_leaves(proof)}
    assert set(sources) == set(report["justifications"][0])
    assert sources["C0 SubClassOf C1"] == {str(path)}
    assert sources["C4 SubClassOf C5"] == {str(path), str(imported)}
    assert "- C8 SubClassOf C9  [upper.ofn]" in str(proof)


def test_a_rule_can_need_the_declaration_of_an_individual(tmp_path):
    path = write_ontology(
        tmp_path / "o.ofn",
        "Declaration(NamedIndividual(:c))",
        "DLSafeRule(Body(ClassAtom(owl:Thing Variable(:x)))",
        "Head(ClassAtom(owl:Nothing Variable(:x))))",
    )
    report = json.loads(run_command("explain", path, "--proof", "--json")[1])
    (proof,) = proofs.parse_proofs(report["proofs"])
    assert [leaf.sources for leaf in list_leaves(proof)] == [(str(path),)] * 2
    assert "Individual: c" in report["justifications"][0]


def test_files_with_the_same_name_are_given_in_full():
    leaves = tuple(
        proofs.Proof("p", (), (source,), ()) for source in ("/a/o.owl", "/b/o.owl", "/c/n.owl")
    )
    assert proofs.Proof("q", leaves, (), ()).format_lines() == [
        "q",
        "|- p  [/a/o.owl]",
        "|- p  [/b/o.owl]",
        "`- p  [n.owl]",
    ]


@pytest.mark.parametrize(
    ("axioms", "expected_note"),
    [
        (
            'DataPropertyRange(:p xsd:double) DataPropertyAssertion(:p :a "0.058"^^xsd:decimal)',
            "0.058 has the datatype xsd:decimal, which shares no value with xsd:double.",
        ),
        (
            'DataPropertyRange(:p xsd:byte) DataPropertyAssertion(:p :a "300"^^xsd:integer)',
            "300 is not in xsd:byte.",
        ),
        (
            'FunctionalDataProperty(:p) DataPropertyAssertion(:p :a "x")'
            ' DataPropertyAssertion(:p :a "y")',
            " are different values.",
        ),
        (
            "SubDataPropertyOf(:p :q) DataPropertyRange(:q xsd:string)"
            " ClassAssertion(DataSomeValuesFrom(:p xsd:integer) :a)",
            " shares no value with xsd:",
        ),
    ],
)
def test_a_datatype_clash_is_described(tmp_path, axioms, expected_note):
    path = write_ontology(tmp_path / "o.ofn", axioms)
    for arguments in ([], ["--proof"]):
        status, out, _ = run_command("explain", path, *arguments)
        assert status == 1
        (note,) = re.findall("Note: .*", out)
        assert expected_note in note


def test_values_of_unrelated_properties_are_no_clash(tmp_path):
    path = write_ontology(
        tmp_path / "o.ofn",
        "SubClassOf(DataSomeValuesFrom(:p xsd:string) DataAllValuesFrom(:q xsd:boolean))",
        'DataPropertyAssertion(:p :a "x")',
    )
    out = run_command("explain", path, "a Type q only xsd:boolean")[1]
    assert "follows" in out
    assert "Note:" not in out


def test_a_counterexample_shows_the_neighbour_that_violates_the_statement(tmp_path):
    path = write_ontology(
        tmp_path / "o.ofn",
        "SubClassOf(:A ObjectSomeValuesFrom(:r ObjectUnionOf(:B :C))) SubClassOf(:C :D)",
    )
    report = json.loads(
        run_command("explain", path, "A SubClassOf r some B", "--proof", "--json")[1]
    )
    assert not report["entailed"]
    assert set(report["counterexample"]) == {
        "_:x1 Type A",
        "_:x1 Type not (r some B)",
        "_:x1 r _:x2",
        "_:x2 Type C",
    }


def test_repairs_are_ranked_by_the_classes_that_become_satisfiable(tmp_path):
    path = write_ontology(
        tmp_path / "o.ofn",
        "DisjointClasses(:P :Q) SubClassOf(:A :P) SubClassOf(:A :Q) SubClassOf(:B :A)",
        "SubClassOf(:C ObjectIntersectionOf(:P :Q))",
        # No single axiom repairs D.
        "SubClassOf(:D :A) SubClassOf(:D :E) SubClassOf(:E owl:Nothing)",
    )
    report = json.loads(run_command("explain", path, "--repairs", 9, "--json")[1])
    repairs = proofs.parse_repairs(report["repairs"])
    assert [repair.repaired_count for repair in repairs] == [3, 2, 2, 1, 1]
    assert str(repairs[0]) == "P DisjointWith Q  [o.ofn]"


def test_proof_alone_ranks_no_repairs_for_many_classes(tmp_path):
    axioms = [f"SubClassOf(:C{i} :C0)" for i in range(1, 101)]
    path = write_ontology(tmp_path / "o.ofn", "SubClassOf(:C0 owl:Nothing)", *axioms)
    assert "Add --repairs N" in run_command("explain", path, "--proof")[1]
    assert "101 of 101: C0 " in run_command("explain", path, "--proof", "--repairs", 1)[1]


def test_the_transcripts_of_the_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/explanations.md").read_text()
    transcripts = re.findall(r"```console\n\$ r2o2 (.*?)\n(.*?)```", page, re.S)
    assert transcripts
    for command, expected in transcripts:
        assert run_command(*shlex.split(command))[1] == expected
