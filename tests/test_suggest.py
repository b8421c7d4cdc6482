"""End-to-end tests of `embed` and `suggest`."""

import math
import re
import signal
import subprocess
import sys

import pytest

import r2o2
from commandline import EXAMPLE, Command, wait_until, write_ontology
from r2o2 import cli, jvm


@pytest.fixture
def command(tmp_path):
    return Command(tmp_path)


@pytest.fixture
def load(tmp_path):
    return lambda *axioms: r2o2.load(write_ontology(tmp_path / "o.ofn", *axioms))


def get_superclass_labels(suggestions):
    return {suggestion.superclass.label for suggestion in suggestions}


def test_superclasses_that_cause_incoherence_or_inconsistency_are_filtered(load):
    ontology = load(
        "SubClassOf(:A :Known)",
        "SubClassOf(:Child :A)",
        "DisjointClasses(:A :Disjoint)",
        "DisjointClasses(:Child :DisjointWithChild)",
        "SubClassOf(:Owner ObjectSomeValuesFrom(:r :A))",
        "SubClassOf(:Owner ObjectAllValuesFrom(:r ObjectComplementOf(:ExcludedByOwner)))",
        "ClassAssertion(ObjectIntersectionOf(:A ObjectComplementOf(:ExcludedByIndividual)) :a)",
        "SubClassOf(:Empty owl:Nothing)",
        "DisjointClasses(:Either :Or)",
        "Declaration(Class(:Obsolete))",
        'AnnotationAssertion(owl:deprecated :Obsolete "true"^^xsd:boolean)',
    )
    before = ontology.hierarchy()
    assert get_superclass_labels(ontology.suggest("A", min_score=0)) == {"Either", "Or", "Owner"}
    assert ontology.suggest("A", limit=2, min_score=0) == ontology.suggest("A", min_score=0)[:2]
    ontology.add()  # Invalidates the cached hierarchy.
    assert ontology.hierarchy() == before
    for name, cause in [("Empty", "unsatisfiable"), ("Obsolete", "deprecated"), ("Z", "Z")]:
        with pytest.raises(r2o2.BadInputError, match=cause):
            ontology.suggest(name)


def test_unsuitable_ontologies_are_rejected(load):
    with pytest.raises(r2o2.InconsistentOntologyError):
        load("ClassAssertion(owl:Nothing :a)").suggest()
    with pytest.raises(r2o2.BadInputError, match="nothing to learn from"):
        load("Declaration(Class(:A))", "Declaration(Class(:B))").suggest()
    with pytest.raises(r2o2.BadInputError, match="need exact answers"):
        r2o2.load(EXAMPLE, component="elk").suggest()


def test_the_input_is_never_overwritten(load, tmp_path):
    ontology, path = load("SubClassOf(:A :B)"), tmp_path / "o.ofn"
    content = path.read_bytes()
    with pytest.raises(r2o2.BadInputError, match="part of the input"):
        ontology.suggest(output=path)
    with pytest.raises(r2o2.BadInputError, match="exists and is not an embedding"):
        ontology.embed(path)
    assert path.read_bytes() == content


def test_the_time_limit_stops_training_and_leaves_the_ontology_usable():
    bikes = r2o2.load(EXAMPLE)
    bikes.embed(epochs=1)
    bikes.timeout = 0.5
    with pytest.raises(r2o2.TimeLimitError):
        bikes.embed(epochs=10**9)
    bikes.timeout = 60
    assert bikes.is_consistent()


def test_suggest_with_a_stored_embedding_writes_an_ontology(command, tmp_path):
    embedding_path, output_path = tmp_path / "bicycles.safetensors", tmp_path / "review.owl"
    trained = command.run_json("embed", EXAMPLE, "-o", embedding_path, "--no-split")
    assert (trained["axioms"], trained["left_out"]) == (10, 5)
    options = "--embedding", embedding_path, "-o", output_path, "--limit", 4, "--min-score", 0
    result = command.run_json("suggest", EXAMPLE, *options)
    suggestions = r2o2.load(EXAMPLE).suggest(limit=4, min_score=0)
    assert len(suggestions) == 4
    assert [(s["subclass"]["iri"], s["superclass"]["label"]) for s in result["suggestions"]] == [
        (s.subclass.iri, s.superclass.label) for s in suggestions
    ]
    saved = r2o2.load(output_path)
    assert all(
        s.superclass in saved.superclasses(s.subclass) | saved.equivalents(s.subclass)
        for s in suggestions
    )
    assert "suggestion 1, score" in output_path.read_text()
    assert {path.name for path in tmp_path.iterdir()} == {
        "scratch",
        embedding_path.name,
        output_path.name,
    }


def test_text_output(tmp_path, capsys):
    # In this process, because each new one takes seconds to import PyTorch.
    def run_command(*arguments):
        return cli.run([str(argument) for argument in arguments]), capsys.readouterr().out

    jvm.start_jvm()
    path = write_ontology(
        tmp_path / "o.ofn",
        *(f"SubClassOf(:C{n} :C{n // 5})" for n in range(1, 40)),
        "SymmetricObjectProperty(:r)",
        'AnnotationAssertion(rdfs:label :C39 "red \x1b[31m")',
    )
    status, out = run_command("embed", path, "--model", "emel")
    assert status == 0
    assert all(part in out for part in ("1 of 40 axioms", "39 nf1", "overlap", "by frequency"))
    status, out = run_command("suggest", path, ":C39", "--limit", 2, "--min-score", 0)
    assert (status, out.count("red \\x1b[31m")) == (0, 2)
    assert "1 of 40 axioms" in out
    status, out = run_command("suggest", path, ":C39")
    assert (status, "No suggestions with a score of at least 0.1" in out) == (0, True)
    assert run_command("suggest", path, "--min-score", 2) == (2, "")
    write_ontology(path, "ClassAssertion(owl:Nothing :a)")
    assert run_command("suggest", path) == (1, "")


def test_ctrl_c_keeps_the_checkpoint(command, tmp_path):
    checkpoint = tmp_path / "out.checkpoint"
    process = command.start("embed", EXAMPLE, "-o", tmp_path / "out", "--epochs", 10**9)
    try:
        wait_until(lambda: checkpoint.exists() or process.poll() is not None)
    finally:
        process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30)[0] == ""
    assert process.returncode == 130
    assert {path.name for path in tmp_path.iterdir()} == {"scratch", checkpoint.name}
    command.assert_cleaned_up()


@pytest.mark.parametrize("name", ["embed", "suggest"])
def test_missing_pytorch_error_names_the_install_command(name):
    program = "import sys; sys.modules['torch'] = None; from r2o2.cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", program, name, EXAMPLE], capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 2
    assert re.search('needs torch: pip install .*"torch>=', result.stderr)


def test_importing_the_commands_does_not_import_pytorch():
    program = (
        "import importlib, sys, r2o2.cli\n"
        "for name in r2o2.cli.COMMANDS: importlib.import_module(f'r2o2.cli.{name}')\n"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0


def test_removed_superclasses_of_a_real_ontology_are_recovered(shared):
    ontology = r2o2.load(shared / "originals/obo/xenopus_anatomy.obo")
    parents = ontology.hierarchy()
    removed = {c: next(iter(parents[c])) for c in sorted(parents)[::25] if len(parents[c]) == 1}
    removed = {c: parent for c, parent in removed.items() if parent.label != "Thing"}
    ontology.remove(*(f"{c} SubClassOf {parent}" for c, parent in removed.items()))
    result = [
        parent.label in get_superclass_labels(ontology.suggest(c, min_score=0))
        for c, parent in removed.items()
    ]
    assert sum(result) > len(result) / 2 > 5
    listed = ontology.suggest(limit=1000)
    hit_count = sum(removed.get(s.subclass) == s.superclass for s in listed)
    assert min(s.score for s in listed) >= 0.1
    assert 0.5 < hit_count / sum(s.score for s in listed) < 2


def test_a_class_that_misses_nothing_gets_no_suggestions_by_default(shared):
    pizza = r2o2.load(shared / "originals/rdfxml/pizza.owl", offline=True)
    assert pizza.suggest(":Margherita") == []
    improbable = pizza.suggest(":Margherita", min_score=0)
    assert 0 < max(s.score for s in improbable) < 0.1


@pytest.mark.parametrize("min_score", [-0.1, 1.5, math.nan])
def test_invalid_minimum_scores_are_rejected(load, min_score):
    with pytest.raises(r2o2.BadInputError, match="minimum score must be a number from 0 to 1"):
        load("SubClassOf(:A :B)").suggest(min_score=min_score)


@pytest.fixture
def encoder_directory(tmp_path):
    """A bag-of-words model in the format of the pretrained one, so that nothing is downloaded."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import BoW

    SentenceTransformer(modules=[BoW(["barks", "purrs"])]).save(
        str(tmp_path / "encoder"), create_model_card=False
    )
    return tmp_path / "encoder"


@pytest.mark.parametrize(("sound", "expected"), [("barks", "Dog"), ("purrs", "Cat")])
def test_the_encoder_compares_definitions(load, encoder_directory, sound, expected):
    ontology = load(
        *(f"SubClassOf(:{kind} :Animal)" for kind in ("Cat", "Dog")),
        *(f"SubClassOf(:X{n} :{kind})" for n, kind in enumerate(["Cat", "Dog"] * 8)),
        'AnnotationAssertion(rdfs:comment :Dog "It barks")',
        'AnnotationAssertion(<http://www.w3.org/2004/02/skos/core#definition> :Cat "It purrs")',
        'AnnotationAssertion(rdfs:comment :Cat "It never barks")',
        "Declaration(Class(:Stray))",
        f'AnnotationAssertion(<http://purl.obolibrary.org/obo/IAO_0000115> :Stray "It {sound}")',
    )
    assert ontology.suggest("Stray", encoder=encoder_directory)[0].superclass.label == expected


def test_an_unusable_encoder_directory_is_rejected(load, tmp_path):
    ontology = load("SubClassOf(:A :B)")
    with pytest.raises(r2o2.BadInputError, match=r"has no modules\.json"):
        ontology.suggest(encoder=tmp_path)
    (tmp_path / "modules.json").write_text("[")
    with pytest.raises(r2o2.BadInputError, match="cannot load the encoder"):
        ontology.suggest(encoder=tmp_path)


def test_only_the_encoder_needs_its_extra(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    ontology = load("SubClassOf(:A :B)", "SubClassOf(:C :B)")
    assert ontology.suggest(min_score=0)
    with pytest.raises(r2o2.BadInputError, match="encoder needs sentence_transformers"):
        ontology.suggest(encoder=True)
