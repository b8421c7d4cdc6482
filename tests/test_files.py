"""The loader and the writer on ontologies as their authors saved them."""

import csv
import gzip
import os
import re
import shutil
import subprocess
import sys

import pytest

from r2o2.jvm import load_java_class

# Files whose import is not among the originals, with that import.
MISSING_IMPORTS = {
    "rdfxml/cdao.owl": "http://purl.obolibrary.org/obo/iao/ontology-metadata.owl",
    "jsonld/CPV-AP_IT.jsonld": "https://w3id.org/italia/onto/CLV",
}
ONE_PER_SYNTAX = [
    "rdfxml/people+pets.owl",
    "turtle/DOLCEbasic-2.0.ttl",
    "owlxml/amino-acid.owl.xml",
    "manchester/glycolysis-tbox.omn",
    "obo/bspo.obo",
    "functional/ore_ont_541.owl",
    "jsonld/time.jsonld",
]


def to_java_path(path):
    return load_java_class("java.nio.file.Path").of(load_java_class("java.net.URI")(path.as_uri()))


def load_ontology(path):
    return load_java_class("org.r2o2.io.OntologyLoader")().offline(True).load(to_java_path(path))


def get_logical_axioms(ontology):
    """The logical axioms of the imports closure as text, without the names of blank nodes."""
    return {
        re.sub(r"_:[\w-]+", "_:", str(axiom.getAxiomWithoutAnnotations()))
        for member in ontology.getImportsClosure()
        for axiom in member.getLogicalAxioms()
    }


def get_load_error(path):
    with pytest.raises(load_java_class("org.r2o2.io.BadInputException")) as caught:
        load_ontology(path)
    message = str(caught.value.getMessage())
    assert message.startswith(str(path))
    assert len(message.splitlines()) <= 5
    return message


def test_every_original_loads_offline_or_names_its_missing_import(shared):
    with (shared / "originals/SOURCES.tsv").open(encoding="utf-8") as sources:
        rows = [row for row in csv.DictReader(sources, delimiter="\t") if row["role"] != "catalog"]
    assert len(rows) > 30
    for row in rows:
        path = shared / "originals" / row["file"]
        if row["file"] in MISSING_IMPORTS:
            assert MISSING_IMPORTS[row["file"]] in get_load_error(path)
        else:
            assert load_ontology(path).getAxiomCount() > 0, path


@pytest.mark.parametrize("name", ONE_PER_SYNTAX[:-1])
def test_axioms_equal_those_of_the_owl_api(shared, name):
    path = shared / "originals" / name
    manager = load_java_class(
        "org.semanticweb.owlapi.apibinding.OWLManager"
    ).createOWLOntologyManager()
    expected = manager.loadOntologyFromOntologyDocument(to_java_path(path).toFile())
    assert get_logical_axioms(load_ontology(path)) == get_logical_axioms(expected)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("bspo/bspo-edit.owl", 3),
        ("cco/cco-modules/GeospatialOntology.ttl", 3),
        ("soma/SOMA-ACT.owl", 6),
    ],
)
def test_catalogs_work_from_any_directory(shared, tmp_path, name, size):
    project = name.split("/")[0]
    directory = tmp_path / "Mes données #1 100%"
    shutil.copytree(shared / "originals/catalog" / project, directory / project)
    ontology = load_ontology(directory / name)
    assert ontology.getImportsClosure().size() == size
    assert get_logical_axioms(ontology) == get_logical_axioms(
        load_ontology(shared / "originals/catalog" / name)
    )


@pytest.mark.parametrize("name", ONE_PER_SYNTAX)
def test_windows_and_gzip_copies_give_the_same_axioms(shared, tmp_path, name):
    original = shared / "originals" / name
    content = original.read_bytes()
    copy = tmp_path / "copy.owl"
    expected = get_logical_axioms(load_ontology(original))
    for variant in (b"\xef\xbb\xbf" + re.sub(rb"\r?\n", b"\r\n", content), gzip.compress(content)):
        copy.write_bytes(variant)
        assert get_logical_axioms(load_ontology(copy)) == expected


@pytest.mark.parametrize("name", ONE_PER_SYNTAX)
def test_a_truncated_copy_is_refused(shared, tmp_path, name):
    content = (shared / "originals" / name).read_bytes()
    copy = tmp_path / "cut.owl"
    copy.write_bytes(content[: len(content) * 2 // 5])
    assert re.search("truncated|complete", get_load_error(copy))


@pytest.mark.parametrize("extension", ["owl", "ttl", "owx", "ofn", "omn"])
def test_written_axioms_load_again(shared, tmp_path, extension):
    ontology = load_ontology(shared / "originals/turtle/DOLCEbasic-2.0.ttl")
    out = tmp_path / f"out.{extension}"
    load_java_class("org.r2o2.io.OntologyWriter").write(
        ontology.getLogicalAxioms(), to_java_path(out)
    )
    assert get_logical_axioms(load_ontology(out)) == get_logical_axioms(ontology)


def test_non_ascii_paths_work_in_the_c_locale(tmp_path):
    directory = tmp_path / "données"
    directory.mkdir()
    (directory / "é.ofn").write_text("Ontology(Import(<urn:b>))", encoding="utf-8")
    (directory / "ü.ofn").write_text("Ontology(SubClassOf(<urn:A> <urn:B>))", encoding="utf-8")
    (directory / "catalog-v001.xml").write_text(
        '<catalog><uri name="urn:b" uri="ü.ofn"/></catalog>', encoding="utf-8"
    )
    script = """
import sys
from r2o2.jvm import load_java_class as j
main, out = (j("java.nio.file.Path").of(j("java.net.URI")(uri)) for uri in sys.argv[1:])
axioms = j("org.r2o2.io.OntologyLoader")().offline(True).load(main).getAxioms(True)
j("org.r2o2.io.OntologyWriter").write(axioms, out)
"""
    subprocess.run(
        [
            sys.executable,
            "-c",
            script,
            (directory / "é.ofn").as_uri(),
            (directory / "ö.ofn").as_uri(),
        ],
        env=os.environ | {"LC_ALL": "C"},
        check=True,
    )
    assert "SubClassOf(<urn:A> <urn:B>)" in (directory / "ö.ofn").read_text(encoding="utf-8")
