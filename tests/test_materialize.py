"""`r2o2 materialize` on one ontology, and the writers that `realize` shares with it."""

import csv
import gzip
import json
import re
import signal
import tempfile
from pathlib import Path

import psutil
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rdflib import OWL, RDF, Graph, Literal, URIRef

from commandline import Command, wait_until, write_ontology, write_pigeonhole
from data_commands import DATA, EX, SCHEMA, run_command, write_family, write_turtle

SYNTAXES = ("nt", "ttl", "rdf", "owl", "ofn", "owx", "omn")
XSD_DATE = URIRef("http://www.w3.org/2001/XMLSchema#date")


def materialize(output, *arguments):
    status, out, err = run_command("materialize", *arguments, "-o", output, "--json")
    assert status == 0, err
    return json.loads(out)


def compute_triples(directory, *arguments):
    materialize(directory / "triples.nt", *arguments)
    return set(Graph().parse(directory / "triples.nt"))


def read_table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="," if path.suffix == ".csv" else "\t"))


def write_literals(directory, literals):
    graph = Graph()
    graph.add((EX.name, RDF.type, OWL.DatatypeProperty))
    graph += [(EX.x, EX.name, literal) for literal in literals]
    graph.serialize(directory / "literals.nt", "nt", encoding="utf-8")
    return directory / "literals.nt"


def test_it_writes_each_kind_of_entailed_assertion(tmp_path):
    report = materialize(tmp_path / "out.nt", *write_family(tmp_path))
    mothers = (EX.bea, EX.beatrice)
    children = [(EX.ann, mother) for mother in mothers] + [(mother, EX.cy) for mother in mothers]
    expected = {
        (EX.cy, RDF.type, OWL.Thing),
        *(
            (parent, RDF.type, class_iri)
            for parent in (EX.ann, *mothers)
            for class_iri in (OWL.Thing, EX.Person, EX.Parent, EX.Progenitor)
        ),
        *((parent, EX.hasChild, child) for parent, child in children),
        *((child, EX.hasParent, parent) for parent, child in children),
        *((a, EX.hasDescendant, b) for a, b in [*children, (EX.ann, EX.cy)]),
        *((EX.cy, EX.hasMother, mother) for mother in mothers),
        (EX.cy, EX.age, Literal(7)),
        (EX.ann, EX.nickname, Literal("Annie")),
        (EX.ann, EX.name, Literal("Annie")),
        (EX.bea, OWL.sameAs, EX.beatrice),
        (EX.beatrice, OWL.sameAs, EX.bea),
    }
    assert set(Graph().parse(tmp_path / "out.nt")) == expected
    assert len((tmp_path / "out.nt").read_text().splitlines()) == len(expected)
    assert report["counts"] == {
        "individuals": 4,
        "assertions": len(expected),
        "types": 13,
        "object_values": 15,
        "data_values": 3,
        "same_as": 2,
        "blank_nodes": 0,
    }


def test_a_blank_node_is_reasoned_with_and_reported(tmp_path):
    source = write_turtle(tmp_path / "all.ttl", SCHEMA + ":dan :hasChild [] .")
    out = run_command("materialize", source, "-o", tmp_path / "out.nt")[1]
    assert "also has 1 blank node" in out
    assert (EX.dan, RDF.type, EX.Parent) in Graph().parse(tmp_path / "out.nt")


def test_new_and_include_select_assertions(tmp_path):
    family = write_family(tmp_path)
    triples = compute_triples(tmp_path, *family)
    stated = set(Graph().parse(family[2]))
    assert compute_triples(tmp_path, *family, "--new") == triples - stated != triples
    assert compute_triples(tmp_path, *family, "--include", "same-as,data-values") == {
        (s, p, o) for s, p, o in triples if p == OWL.sameAs or isinstance(o, Literal)
    }
    direct_types = compute_triples(tmp_path, *family, "--include", "direct-types")
    assert {o for s, _, o in direct_types if s == EX.ann} == {EX.Parent, EX.Progenitor}


@pytest.mark.parametrize("extension", SYNTAXES)
def test_each_syntax_reads_back(tmp_path, extension):
    extra = r'<urn:x:a&b%20é> :age 2 . :x :name "a\"b\\c\r\n<&>\t😀", "Tag"@de-ch, "01"^^xsd:int .'
    source = write_turtle(tmp_path / "all.ttl", SCHEMA + DATA + extra + f"<{EX}-x> :age 1 .")
    expected = compute_triples(tmp_path, source)
    output = tmp_path / f"out.{extension}"
    materialize(output, source)
    if extension in ("nt", "ttl", "rdf"):
        assert set(Graph().parse(output)) == expected
        assert (EX.x, EX.name, Literal('a"b\\c\r\n<&>\t😀')) in expected
    else:
        assert compute_triples(tmp_path, output) == expected


@pytest.mark.parametrize("extension", SYNTAXES)
def test_realize_writes_an_ontology_in_each_syntax(tmp_path, extension):
    family = write_family(tmp_path)
    output = tmp_path / f"types.{extension}"
    status, out, _ = run_command("realize", *family, "--all", "-o", output)
    assert (status, "4 individuals" in out) == (0, True)
    expected = compute_triples(tmp_path, *family, "--include", "types")
    assert compute_triples(tmp_path, output) == expected


@settings(max_examples=15)
@given(st.sets(st.text(st.characters(codec="utf-8")) | st.text("=+-@'\t\r\n\",; 1eA"), max_size=20))
@example({"=1+1", "+1", "-1", "@A1", "\t=1", " =1", "\uff1d1", "'", 'a",=1', "a;=1", "a\t=1", ""})
def test_any_text_is_restored_and_never_starts_a_formula(texts):
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        source = write_literals(directory, map(Literal, texts))
        for output in (directory / "out.csv", directory / "out.tsv"):
            materialize(output, source, "--include", "data-values")
            cells = [row["object"] for row in read_table(output)]
            assert not [cell for cell in cells if re.match(r"\s|[=+\-@\uff1d]", cell)]
            assert sorted(cell.removeprefix("'") for cell in cells) == sorted(texts)
        materialize(directory / "out.ttl", source, "--include", "data-values")
        assert set(map(str, Graph().parse(directory / "out.ttl").objects())) == texts


def test_only_numbers_and_dates_are_left_to_a_spreadsheet_to_convert(tmp_path):
    converted = ["007", "1e5", "1/2", "50%", "2024-01-02", "SEPT2", "12:30 pm", "TRUE", "#N/A"]
    expected = {
        **{Literal(text): f"'{text}" for text in converted},
        **{Literal(text): text for text in ("221B Baker Street", "Mary", "e", "x1")},
        Literal(-5): "-5",
        Literal("2024-03-04", datatype=XSD_DATE): "2024-03-04",
        Literal("=1+1", datatype=XSD_DATE, normalize=False): "'=1+1",
        Literal("Haus", lang="de"): "Haus",
    }
    materialize(
        tmp_path / "out.csv", write_literals(tmp_path, expected), "--include", "data-values"
    )
    rows = read_table(tmp_path / "out.csv")
    assert sorted(row["object"] for row in rows) == sorted(expected.values())
    assert {
        "subject": str(EX.x),
        "predicate": str(EX.name),
        "object": "Haus",
        "datatype": str(RDF.langString),
        "language": "de",
    } in rows


def test_gz_compresses_and_format_overrides_the_extension(tmp_path):
    family = write_family(tmp_path)
    materialize(tmp_path / "out.csv", *family)
    materialize(tmp_path / "out.txt.gz", *family, "--format", "csv")
    lines = gzip.decompress((tmp_path / "out.txt.gz").read_bytes()).splitlines()
    assert sorted(lines) == sorted((tmp_path / "out.csv").read_bytes().splitlines())


def test_standard_output_gets_only_the_triples(tmp_path):
    family = write_family(tmp_path)
    status, out, err = Command(tmp_path).run("materialize", *family, "-o", "/dev/stdout")
    assert (status, "Wrote 33 assertions" in err) == (0, True)
    assert set(Graph().parse(data=out, format="nt")) == compute_triples(tmp_path, *family)


@pytest.mark.parametrize(
    ("axioms", "expected_status", "expected_message"),
    [
        ("ClassAssertion(owl:Nothing :x)", 1, "is inconsistent"),
        ("ClassAssertion(:A <http://example.org/a b>)", 2, "malformed IRI http://example.org/a b"),
    ],
)
def test_a_failure_leaves_the_earlier_output(tmp_path, axioms, expected_status, expected_message):
    source = write_ontology(tmp_path / "o.ofn", axioms)
    output = tmp_path / "out.nt"
    output.write_text("earlier")
    status, out, err = run_command("materialize", source, "-o", output)
    assert (status, expected_message in out + err) == (expected_status, True)
    assert (output.read_text(), set(tmp_path.iterdir())) == ("earlier", {source, output})


def test_bad_arguments_are_refused(tmp_path):
    family = write_family(tmp_path)
    output = tmp_path / "out.nt"
    for arguments, message in (
        (("-o", family[2]), "is part of the input"),
        (("-o", tmp_path / "out.xlsx"), "unknown extension; use one of .nt, .ttl"),
        (("-o", output, "--include", "labels"), "unknown kind of assertion 'labels'"),
        (("-o", output, "--jobs", 2), "--each"),
        (("-o", output, "--data", tmp_path / "absent.ttl"), "absent.ttl"),
    ):
        status, _, err = run_command("materialize", *family, *arguments)
        assert (status, message in err) == (2, True), err
    assert not output.exists()


@pytest.mark.parametrize("name", ["check", "classify", "realize", "explain"])
def test_every_command_reasons_with_the_data(tmp_path, name):
    clash = write_turtle(tmp_path / "clash.ttl", ":ann a :Rock .")
    family = write_family(tmp_path)
    assert "inconsistent" not in run_command(name, *family)[1]
    assert "inconsistent" in run_command(name, *family, "--data", clash)[1]


def test_metrics_count_the_data(tmp_path):
    family = write_family(tmp_path)
    with_data, schema_alone = (
        json.loads(run_command("metrics", *arguments, "--json")[1])["metrics"]
        for arguments in (family, family[:1])
    )
    assert with_data != schema_alone


def test_past_the_memory_limit_one_message_ends_the_command(tmp_path):
    schema = write_turtle(tmp_path / "schema.ttl", SCHEMA)
    padding = "x" * 4000
    data = write_turtle(
        tmp_path / "data.ttl",
        "".join(f':p{i} :hasMother :m{i} ; :name "{i}{padding}" .\n' for i in range(20_000)),
    )
    directory = tmp_path / "output"
    directory.mkdir()
    output = directory / "out.nt"
    output.write_text("earlier")
    command = Command(tmp_path)
    status, out, err = command.run(
        "materialize", schema, "--data", data, "-o", output, "--memory=64M"
    )
    messages = [line for line in err.splitlines() if not re.match(r"\[\d+:\d\d\] ", line)]
    assert (status, out, len(messages)) == (3, "", 1), err
    assert "out of memory" in messages[0] and "--memory" in messages[0]
    assert (list(directory.iterdir()), output.read_text()) == ([output], "earlier")
    command.assert_cleaned_up()


@pytest.mark.parametrize(
    ("signal_number", "expected_status"), [(signal.SIGINT, 130), (signal.SIGKILL, 3)]
)
def test_a_stopped_process_leaves_no_partial_file(tmp_path, signal_number, expected_status):
    source = write_pigeonhole(tmp_path / "o.ofn")
    source.write_text(source.read_text().removesuffix(")") + "ClassAssertion(:Flock :x))")
    directory = tmp_path / "output"
    directory.mkdir()
    command = Command(tmp_path)
    process = command.start("materialize", source, "-o", directory / "out.nt")
    wait_until(lambda: list(directory.iterdir()))
    (child,) = psutil.Process(process.pid).children()
    child.send_signal(signal_number)
    process.communicate(timeout=60)
    assert (process.returncode, list(directory.iterdir())) == (expected_status, [])
    command.assert_cleaned_up()


def test_a_file_of_many_buffers_is_complete_and_a_full_disk_is_reported(tmp_path):
    texts = {str(index) * 300_000 for index in range(9)}
    source = write_literals(tmp_path, map(Literal, texts))
    materialize(tmp_path / "out.nt", source, "--include", "data-values")
    lines = (tmp_path / "out.nt").read_text().splitlines()
    assert sorted(lines) == sorted(f'<{EX.x}> <{EX.name}> "{text}" .' for text in texts)
    status, _, err = run_command("materialize", source, "-o", "/dev/full")
    assert (status, "/dev/full: cannot write it: No space left" in err) == (2, True), err
