"""`diff`, `reason` and `relations`. RandomReleasesTest and RandomRelationsTest check the logic."""

import csv
import json
import re
import shlex
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import r2o2
from commandline import EXAMPLE, QUICK_JVM_ENVIRONMENT, Command, write_ontology, write_pigeonhole
from pages import read_code_blocks
from r2o2.cli.diff_report import format_code_span
from r2o2.cli.output import escape_unprintable

NAMESPACE = "http://example.org/t#"
PART_AXIOMS = [
    "TransitiveObjectProperty(:partOf) InverseObjectProperties(:partOf :hasPart)",
    "SubClassOf(:Valve ObjectSomeValuesFrom(:partOf :Heart)) SubClassOf(:Heart :Organ)",
    "SubClassOf(:Heart ObjectSomeValuesFrom(:partOf :Body))",
    "EquivalentClasses(:BodyPart ObjectSomeValuesFrom(:partOf :Body))",
]


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = Command(tmp_path)
    command.environment |= QUICK_JVM_ENVIRONMENT
    return command


@pytest.mark.parametrize(
    "transcript", read_code_blocks("release.md", "console"), ids=lambda text: text.split()[2]
)
def test_the_transcripts_of_the_manual(command, tmp_path, transcript):
    shutil.copytree(EXAMPLE.parent, tmp_path / "examples")
    line, _, rest = transcript.partition("\n")
    expected_output, _, expected_status = rest.partition("$ echo $?\n")
    status, out, err = command.run(*shlex.split(line)[2:])
    assert (status, out) == (int(expected_status or 0), expected_output), err


def test_the_pull_request_check(command, tmp_path):
    """The change is in an import, so each version must be loaded with its own catalog."""
    shutil.copytree(EXAMPLE.parent, tmp_path / "repository")
    script = f"""
        git init -q . && git add . && git -c user.name=t -c user.email=t@example.org commit -qm t
        git update-ref refs/remotes/origin/main HEAD
        sed -i 's/^SubClassOf(:HubMotor :Motor)/& SubClassOf(:CrankMotor :Wheel)/' bicycles.ofn
        {read_code_blocks("release.md", "sh")[0]}"""
    variables = {
        "PATH": f"{command.program[0].parent}:{command.environment['PATH']}",
        "GITHUB_BASE_REF": "main",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        "ONTOLOGY": "fleet.ofn",
    }
    process = subprocess.run(
        ["bash", "-ec", script], cwd="repository", env=command.environment | variables, timeout=300
    )
    assert process.returncode == 4
    assert (tmp_path / "summary.md").read_text().splitlines()[-3:] == [
        "### Became unsatisfiable (1)",
        "- `'crank motor' SubClassOf owl:Nothing`",
        "  - added: `'crank motor' SubClassOf wheel`",
    ]


def test_diff_names_the_removed_axiom_behind_a_lost_inference(command, tmp_path):
    old = write_ontology(tmp_path / "old.ofn", *PART_AXIOMS)
    new = write_ontology(tmp_path / "new.ofn", *PART_AXIOMS[1:], "SubClassOf(:Organ :Thing2)")
    report = command.run_json("diff", old, new, "--all", "--fail-on", "unsatisfiable")
    [lost] = report["lost"]["items"]
    assert lost["subclass"] == {"iri": f"{NAMESPACE}Valve", "label": "Valve"}
    assert lost["statement"] == "Valve SubClassOf BodyPart"
    assert lost["causes"] == ["Transitive: partOf"]
    assert len(lost["justification"]) == 4
    gained = [item["statement"] for item in report["gained"]["items"]]
    assert gained == ["Heart SubClassOf Thing2", "Organ SubClassOf Thing2"]


def test_diff_explains_an_inconsistency_and_its_repair(command, tmp_path):
    axioms = ["ClassAssertion(:A :a) ClassAssertion(:B :a)"]
    consistent = write_ontology(tmp_path / "consistent.ofn", *axioms)
    inconsistent = write_ontology(tmp_path / "inconsistent.ofn", *axioms, "DisjointClasses(:A :B)")
    status, out, _ = command.run("diff", consistent, inconsistent)
    assert (status, out.splitlines()[-1]) == (1, "    added: A DisjointWith B")
    status, out, _ = command.run("diff", inconsistent, consistent)
    assert (status, out.splitlines()[-1]) == (0, "    removed: A DisjointWith B")


def test_an_incomplete_comparison_does_not_pass_a_check(command):
    status, out, _ = command.run(
        "diff", EXAMPLE, EXAMPLE, "--component", "elk", "--fail-on", "lost"
    )
    assert status == 3
    assert "may be incomplete" in out


def test_diff_stops_at_the_timeout(command, tmp_path):
    hard = write_pigeonhole(tmp_path / "pigeons.ofn")
    status, out, err = command.run("diff", EXAMPLE, hard, "--timeout", "2")
    assert (status, out) == (3, "")
    assert "no answer within 2 s" in err
    command.assert_cleaned_up()


@given(st.text("`*_[]()<>!#@&\\|~ \n\tab", min_size=1).filter(str.strip))
def test_any_text_stays_text_in_markdown(text):
    [inline] = MarkdownIt().parseInline(format_code_span(text))
    assert [(token.type, token.content) for token in inline.children] == [
        ("code_inline", escape_unprintable(text))
    ]


def test_reason_keeps_the_ontology_and_removes_only_plain_redundant_axioms(command, tmp_path):
    imported = write_ontology(tmp_path / "parts.ofn", *PART_AXIOMS)
    kept_lines = [
        f"Import(<{imported.as_uri()}>)",
        'Annotation(rdfs:comment "Valves"@en)',
        'AnnotationAssertion(rdfs:label :Mitral "mitral valve")',
        'SubClassOf(Annotation(rdfs:comment "cited") :Mitral :BodyPart)',
        "SubClassOf(:Mitral :Valve)",
    ]
    redundant_line = "SubClassOf(:Mitral ObjectSomeValuesFrom(:partOf :Body))"
    header = f"Prefix(:=<{NAMESPACE}>) Ontology(<urn:valves> <urn:valves:1>"
    (tmp_path / "valves.ofn").write_text("\n".join([header, *kept_lines, redundant_line, ")"]))

    report = command.run_json("reason", "valves.ofn", "-o", "out.ofn", "--reduce", "--annotate")

    text = (tmp_path / "out.ofn").read_text().replace("^^xsd:string", "")
    assert (report["added"], report["removed"]) == (2, 1)
    assert re.search(r"Ontology\(<urn:valves>\s+<urn:valves:1>", text)
    assert [line for line in [*kept_lines, redundant_line] if line in text] == kept_lines
    assert re.search(r'is_inferred> "true"\) :Valve :BodyPart\)', text)


def test_obo_has_stanzas_and_the_same_meaning(command, tmp_path):
    fleet = EXAMPLE.with_name("fleet.ofn")
    command.run_json("reason", fleet, "-o", "fleet.obo", "--merge", "--types")
    text = (tmp_path / "fleet.obo").read_text()
    assert re.search(r"id: ns1:Tandem\nname: tandem\n(is_a: .*\n)*is_a: ns1:SharedCycle", text)
    assert re.search(r"ClassAssertion\(\S+AssistedCycle> \S+Betsy>\)", text)
    report = command.run_json("diff", fleet, "fleet.obo", "--fail-on", "gained,lost,unsatisfiable")
    assert report["removed_axioms"] == 0


def test_reason_refuses_to_lose_an_annotation(command, tmp_path):
    (tmp_path / "anonymous.ofn").write_text(
        'Ontology(Annotation(rdfs:comment "note"@en) SubClassOf(<urn:a> <urn:b>))'
    )
    status, _, err = command.run("reason", "anonymous.ofn", "-o", "out.obo")
    assert (status, (tmp_path / "out.obo").exists()) == (2, False)
    assert '"note"@en' in err


def test_an_inconsistent_ontology_gives_no_file(command, tmp_path):
    source = write_ontology(tmp_path / "bad.ofn", "ClassAssertion(owl:Nothing :a)")
    status, out, _ = command.run("relations", source, "-o", "out.tsv", "--json")
    assert (status, json.loads(out)["output"], (tmp_path / "out.tsv").exists()) == (1, None, False)


def test_relations_are_sorted_and_labels_are_no_formulas(command, tmp_path):
    label = 'AnnotationAssertion(rdfs:label :Body "=1+1,\\"x\\"")'
    source = write_ontology(tmp_path / "parts.ofn", *PART_AXIOMS, label)
    assert command.run_json("relations", source, "-o", "out.csv", "--labels")["rows"] == 6
    with (tmp_path / "out.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["subject_label"], row["object"].removeprefix(NAMESPACE)) for row in rows] == [
        ("BodyPart", "Body"),
        ("Heart", "Body"),
        ("Valve", "Body"),
        ("Valve", "BodyPart"),
        ("Valve", "Heart"),
        ("Valve", "Organ"),
    ]
    assert rows[0]["object_label"] == '\'=1+1,"x"'


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["relations", EXAMPLE, "-o", "out.tsv", "--property", "partOf"], "'partOf'"),
        (["relations", EXAMPLE, "-o", "out.owl"], "use one of .csv, .tsv"),
        (["reason", EXAMPLE, "-o", EXAMPLE], "is part of the input"),
        (["diff", EXAMPLE, EXAMPLE, "--fail-on", "moved"], "unknown kind of difference 'moved'"),
    ],
)
def test_bad_usage_is_named(command, arguments, message):
    status, out, err = command.run(*arguments)
    assert (status, out) == (2, "")
    assert message in err


def test_python_writes_the_same_products(tmp_path):
    with r2o2.load(write_ontology(tmp_path / "parts.ofn", *PART_AXIOMS)) as ontology:
        ontology.save_release(tmp_path / "out.ofn", reduce=True)
        ontology.save_relations(tmp_path / "out.tsv", properties=[ontology.entity("partOf")])
        ontology.add("Thing SubClassOf Nothing")
        with pytest.raises(r2o2.InconsistentOntologyError):
            ontology.save_release(tmp_path / "out.ofn")
    assert "SubClassOf(:Valve :BodyPart)" in (tmp_path / "out.ofn").read_text()
    assert len((tmp_path / "out.tsv").read_text().splitlines()) == 7
