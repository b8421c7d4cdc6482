"""`r2o2 materialize --each`: independent data files against one schema."""

import json

from rdflib import RDF, Graph

from data_commands import EX, SCHEMA, run_command, write_turtle


def test_each_file_is_independent_and_a_failure_stops_no_other(tmp_path):
    schema = write_turtle(tmp_path / "schema.ttl", SCHEMA)
    common = write_turtle(tmp_path / "common.ttl", ":stone a :Rock .")
    contents = {
        "a": ":x :hasChild :y .",
        "clash": ":stone :hasChild :y .",
        "broken": ":x :hasChild",
        "b": ":x a :Rock .",
    }
    files = [write_turtle(tmp_path / f"{name}.ttl", text) for name, text in contents.items()]
    directory = tmp_path / "out"
    directory.mkdir()
    (directory / "clash.nt").write_text("earlier")

    arguments = ("materialize", schema, "--data", common)
    status, out, err = run_command(*arguments, "--each", *files, "-o", directory, "--json")
    outcomes = [report["outcome"] for report in json.loads(out)["files"]]
    assert (status, outcomes) == (2, ["written", "inconsistent", "bad input", "written"])
    assert "clash.ttl: the ontology is inconsistent" in err
    assert {path.name for path in directory.iterdir()} == {"a.nt", "b.nt", "clash.nt"}
    assert (directory / "clash.nt").read_text() == "earlier"
    assert (EX.x, RDF.type, EX.Parent) in Graph().parse(directory / "a.nt")
    for name in "ab":
        run_command(*arguments, tmp_path / f"{name}.ttl", "-o", tmp_path / "single.nt")
        expected = set(Graph().parse(tmp_path / "single.nt"))
        assert set(Graph().parse(directory / f"{name}.nt")) == expected


def test_conflicting_outputs_and_a_bad_schema_are_refused(tmp_path):
    schema = write_turtle(tmp_path / "schema.ttl", ":A rdfs:subClassOf")
    files = [write_turtle(tmp_path / name, "") for name in ("a.ttl", "a.n3")]
    directory = tmp_path / "out"
    for arguments, message in (
        ((*files, "-o", directory), "would both be written to a.nt"),
        ((files[0], "-o", tmp_path, "--format", "ttl"), "is part of the input"),
        ((files[0], "-o", files[1]), "is a file"),
        ((files[0], "-o", directory), "schema.ttl"),
    ):
        status, out, err = run_command("materialize", schema, "--each", *arguments)
        assert (status, out, message in err) == (2, "", True), err
    assert list(directory.iterdir()) == []
