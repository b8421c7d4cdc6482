"""`r2o2 derive`."""

import pytest

import r2o2
from commandline import QUICK_JVM_ENVIRONMENT, Command
from r2o2.measuring import corpus, synthetic

pytestmark = pytest.mark.slow


def test_variants_are_consistent_repeatable_and_keep_their_family(tmp_path):
    (sources := tmp_path / "sources").mkdir()
    (sources / "a.ofn").write_text(synthetic.generate_ontology(synthetic.Kind.ASSERTIONS, 150))
    (sources / "broken.ofn").write_text("Ontology(SubClassOf(")
    (manifest := tmp_path / "manifest.tsv").write_text("id\tfamily\na\tgenerated\nbroken\t\n")
    command = Command(tmp_path)
    command.environment |= QUICK_JVM_ENVIRONMENT
    arguments = ("derive", sources, "--manifest", manifest, "--min-steps", 300, "-o")
    contents = []
    for directory in (tmp_path / "first", tmp_path / "second"):
        assert list(command.run_json(*arguments, directory)["skipped"]) == ["broken"]
        contents.append({path.name: path.read_bytes() for path in directory.iterdir()})
    assert contents[0] == contents[1]
    entries = corpus.find_entries(directory, directory / "manifest.tsv")
    assert {entry.family for entry in entries} == {"generated"}
    assert all(r2o2.load(entry.path, offline=True).is_consistent() for entry in entries)
    status, _, err = command.run(*arguments, directory)
    assert (status, "not an empty directory" in err) == (2, True)
