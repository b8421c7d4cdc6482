"""R2O2 on third-party ontologies."""

import csv

import pytest

from commandline import Command
from r2o2 import reasoning
from r2o2.jvm import load_java_class
from r2o2.reasoning import Settings

COMPLETE_COMPONENTS = ["factpp", "hermit", "jfact", "konclude", "more"]


def require_component(component):
    if (missing := reasoning.get_components()[component]) is not None:
        pytest.skip(f"{component} is not installed: {missing}")


def classify_file(path, **settings):
    ontology = reasoning.load_ontology(path, offline=True)
    with reasoning.open_reasoner(ontology, Settings(limit_s=120, **settings).to_java()) as reasoner:
        return reasoner.classify()


def classify_with_peer(path, factory):
    ontology = reasoning.load_ontology(path, offline=True)
    reasoner = load_java_class(factory)().createReasoner(ontology)
    return load_java_class("org.r2o2.taxonomy.ClassTaxonomies").read(reasoner, ontology)


def get_corpus_file(shared, name):
    return shared / "corpus" / "ontologies" / f"{name}.ofn.xz"


@pytest.mark.parametrize("component", [*COMPLETE_COMPONENTS, "elk", "trowl"])
@pytest.mark.parametrize("name", ["ms", "nmrml-nmrcv-local", "to-merge-patterns"])
def test_all_components_agree_on_el(shared, name, component):
    require_component(component)
    path = get_corpus_file(shared, name)
    result = classify_file(path, component=component)

    assert result.isComplete()
    expected = classify_with_peer(path, "org.semanticweb.elk.owlapi.ElkReasonerFactory")
    assert result.taxonomy().digest() == expected.digest()


@pytest.mark.parametrize("component", COMPLETE_COMPONENTS)
def test_the_complete_components_agree_on_pizza(shared, component):
    require_component(component)
    path = shared / "originals" / "rdfxml" / "pizza.owl"
    taxonomy = classify_file(path, component=component).taxonomy()

    unsatisfiable = {str(c.getIRI().getShortForm()) for c in taxonomy.unsatisfiable()}
    assert unsatisfiable == {"IceCream", "CheeseyVegetableTopping"}
    expected = classify_with_peer(path, "org.semanticweb.HermiT.ReasonerFactory")
    assert taxonomy.digest() == expected.digest()


@pytest.mark.parametrize("name", ["pizza", "galen-el", "goext", "obi-edit"])
def test_the_command_writes_a_hierarchy_that_loads_again(shared, tmp_path, name):
    pizza = shared / "originals" / "rdfxml" / "pizza.owl"
    if name == "obi-edit":
        require_component("konclude")
    command = Command(tmp_path)
    out = tmp_path / "hierarchy.owl"
    first = command.run_json(
        "classify", pizza if name == "pizza" else get_corpus_file(shared, name), "-o", out
    )
    reloaded = command.run_json("classify", out)

    assert first["complete"]
    assert (reloaded["digest"], reloaded["classes"]) == (first["digest"], first["classes"])


def check_expectation(reasoner, row):
    factory = reasoner.getRootOntology().getOWLOntologyManager().getOWLDataFactory()
    iri = load_java_class("org.semanticweb.owlapi.model.IRI")
    first, second = iri.create(row["arg1"]), iri.create(row["arg2"])
    check = row["check"].removeprefix("not_")
    if check == "consistent":
        result = reasoner.isConsistent()
    elif check == "instance":
        types = reasoner.getTypes(factory.getOWLNamedIndividual(first), False)
        result = types.containsEntity(factory.getOWLClass(second))
    elif check == "subclass":
        taxonomy = reasoner.classify().taxonomy()
        result = taxonomy.isSubsumed(factory.getOWLClass(first), factory.getOWLClass(second))
    else:
        is_unsatisfiable = reasoner.getUnsatisfiableClasses().contains(factory.getOWLClass(first))
        result = is_unsatisfiable == (check == "unsatisfiable")
    return result != row["check"].startswith("not_")


@pytest.fixture(params=["with natives", "without natives"])
def natives(request, tmp_path):
    system = load_java_class("java.lang.System")
    keys = ["r2o2.konclude", "r2o2.factpp"] if request.param == "without natives" else []
    for key in keys:
        system.setProperty(key, str(tmp_path / "absent"))
    yield
    for key in keys:
        system.clearProperty(key)


def add_padding_classes(ontology):
    """A tiny ontology goes straight to HermiT; a larger one goes to the default."""
    manager = ontology.getOWLOntologyManager()
    factory = manager.getOWLDataFactory()
    iri = load_java_class("org.semanticweb.owlapi.model.IRI")
    classes = [factory.getOWLClass(iri.create(f"urn:padding#C{i}")) for i in range(400)]
    for i, sub in enumerate(classes[1:]):
        manager.addAxiom(ontology, factory.getOWLSubClassOfAxiom(sub, classes[i // 4]))


@pytest.mark.parametrize("size", ["tiny", "padded"])
@pytest.mark.parametrize("mode", ["race", "paper", "verify"])
def test_known_component_bugs_do_not_affect_answers(shared, natives, mode, size):
    with (shared / "faults" / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", restval=""))
    wrong, confirmed_count = [], 0
    for row in rows:
        ontology = reasoning.load_ontology(shared / "faults" / row["file"], offline=True)
        if size == "padded":
            add_padding_classes(ontology)
        with reasoning.open_reasoner(
            ontology, Settings(mode=mode, limit_s=120).to_java()
        ) as reasoner:
            try:
                if check_expectation(reasoner, row):
                    confirmed_count += 1
                else:
                    wrong.append(row)
            except load_java_class("org.r2o2.NoAnswerException") as error:
                # Some input leaves verify mode without a second component.
                assert mode == "verify"
                assert "no independent" in str(error.getMessage())

    assert wrong == []
    assert confirmed_count >= 10
