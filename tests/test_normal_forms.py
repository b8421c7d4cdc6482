"""The normal forms that embeddings are trained on, and the reasoner's candidate filter."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import r2o2
from commandline import write_ontology
from r2o2.embedding import forms

CLASSES = [f":{name}" for name in "ABCDE"]
DECLARATIONS = [f"Declaration(Class({name}))" for name in CLASSES]


def build_expression(constructor, *operands):
    return st.tuples(*operands).map(lambda parts: f"{constructor}({' '.join(parts)})")


names = st.sampled_from(CLASSES)
roles = st.sampled_from([":r", ":s"])
el = st.recursive(
    st.sampled_from([*CLASSES * 3, "owl:Thing"]),
    lambda inner: (
        build_expression("ObjectIntersectionOf", inner, inner)
        | build_expression("ObjectSomeValuesFrom", roles, inner)
    ),
    max_leaves=3,
)
el_axioms = st.one_of(
    build_expression("SubClassOf", names, el),
    build_expression("SubClassOf", el, names),
    build_expression("SubClassOf", el, el),
    build_expression("EquivalentClasses", names, el),
    build_expression("SubClassOf", build_expression("ObjectUnionOf", el, el), names),
    build_expression(
        "SubClassOf", build_expression("ObjectIntersectionOf", names, el), st.just("owl:Nothing")
    ),
    build_expression("SubClassOf", names, build_expression("ObjectComplementOf", el)),
    build_expression("ObjectPropertyDomain", roles, el),
    st.sampled_from(
        [
            "SubObjectPropertyOf(:r :s)",
            "TransitiveObjectProperty(:s)",
            "SubObjectPropertyOf(ObjectPropertyChain(:r :r :r) :s)",
        ]
    ),
)
beyond_el = st.one_of(
    build_expression("SubClassOf", names, build_expression("ObjectUnionOf", el, el)),
    build_expression(
        "EquivalentClasses", names, build_expression("ObjectAllValuesFrom", roles, el)
    ),
    build_expression(
        "SubClassOf",
        names,
        build_expression("ObjectSomeValuesFrom", roles, build_expression("ObjectComplementOf", el)),
    ),
    build_expression(
        "SubClassOf", names, st.sampled_from(["ObjectOneOf(:a :b)", "ObjectHasValue(:r :a)"])
    ),
    build_expression("ObjectPropertyRange", roles, el),
    build_expression("ClassAssertion", el, st.just(":a")),
    st.sampled_from(["SymmetricObjectProperty(:r)", "ObjectPropertyAssertion(:r :a :b)"]),
)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("forms") / "o.ofn"
    return lambda *axioms: r2o2.load(write_ontology(path, *axioms))


def read_forms(ontology):
    return forms.read_normal_forms(ontology._workspace.getEmbeddingQueries())


def compute_subsumptions(ontology):
    queries = ontology._workspace.getEmbeddingQueries()
    queries.normalise()
    pairs = [number for pair in itertools.product(range(5), repeat=2) for number in pair]
    both = queries.getSubsumptions(), queries.classifyWithout([])
    return [list(subsumptions.checkEntailment(pairs)) for subsumptions in both]


@given(st.lists(el_axioms, min_size=4, max_size=10))
@settings(max_examples=150)
def test_the_normal_forms_of_el_entail_the_same_subsumptions(load, axioms):
    with load(*DECLARATIONS, *axioms) as ontology:
        if ontology.is_consistent():
            expected, actual = compute_subsumptions(ontology)
            assert actual == expected


@given(st.lists(el_axioms | beyond_el, min_size=4, max_size=10))
@settings(max_examples=60)
def test_normal_forms_are_sound_beyond_el(load, axioms):
    with load(*DECLARATIONS, *axioms) as ontology:
        if ontology.is_consistent():
            expected, actual = compute_subsumptions(ontology)
            assert all(
                in_forms <= in_ontology
                for in_forms, in_ontology in zip(actual, expected, strict=True)
            )


def test_column_order_of_each_normal_form(load):
    actual = read_forms(
        load(
            "SubClassOf(:A :B)",
            "SubClassOf(ObjectIntersectionOf(:A :C) :D)",
            "SubClassOf(:C ObjectSomeValuesFrom(:s :D))",
            "SubClassOf(ObjectSomeValuesFrom(:t :B) :E)",
            "ObjectPropertyDomain(:r :E)",
            "DisjointClasses(:B :E)",
            "SubObjectPropertyOf(:s :r)",
            "SubObjectPropertyOf(ObjectPropertyChain(:r :s :r) :t)",
        )
    )
    assert {form: rows.tolist() for form, rows in actual.tables.items()} == {
        "nf1": [[0, 1]],
        "nf2": [[0, 2, 3]],
        "nf3": [[2, 1, 3]],
        "nf4": [[0, 5, 4], [2, 1, 4]],
        "disjoint": [[1, 4]],
        "subproperty": [[1, 0]],
        "chain": [[0, 1, 3], [3, 0, 2]],
    }
    assert (actual.concept_count, actual.property_count, actual.left_out) == (6, 4, 0)


def test_non_el_axioms_are_counted_once_and_keep_their_el_parts(load):
    actual = read_forms(
        load(
            "EquivalentClasses(:A ObjectIntersectionOf(:B ObjectAllValuesFrom(:r :C)))",
            "SubClassOf(:C ObjectIntersectionOf(:B DataSomeValuesFrom(:age xsd:integer)))",
            "InverseObjectProperties(:r :s)",
            "SubClassOf(:C ObjectSomeValuesFrom(owl:topObjectProperty :A))",
            "HasKey(:A (:r) ())",
            "SubObjectPropertyOf(:r owl:topObjectProperty)",
            "ClassAssertion(:A :a)",
        )
    )
    assert (actual.left_out, actual.axioms) == (5, 7)
    assert actual.tables["nf1"].tolist() == [[0, 1], [2, 1], [4, 0]]


@given(st.lists(el_axioms, min_size=4, max_size=10), st.randoms())
@settings(max_examples=15)
def test_normal_forms_are_independent_of_axiom_order(load, axioms, random):
    axioms = [*axioms, "SubClassOf(:Y :Z)"]
    original, shuffled = load(*axioms), load(*random.sample(axioms, len(axioms)))
    if original.is_consistent():
        assert (
            read_forms(original).compute_fingerprint() == read_forms(shuffled).compute_fingerprint()
        )


def test_split_is_seeded_and_disjoint(load):
    tree = [f"SubClassOf(:C{n} :C{n // 3})" for n in range(1, 101)]
    all_forms = read_forms(
        load(*tree, "EquivalentClasses(:X :Y)", "SubClassOf(:C7 ObjectIntersectionOf(:C2 :C2))")
    )
    split = forms.split_pairs(all_forms, 1)
    parts = [set(map(tuple, p.tolist())) for p in (split.training.get_class_pairs(), *split[1:])]
    assert list(map(len, parts)) == [72, 20, 10]
    assert set.union(*parts) == set(map(tuple, all_forms.get_class_pairs().tolist()))
    assert {(101, 102), (102, 101)} <= parts[0]
    assert forms.split_pairs(all_forms, 1).test.tolist() == split.test.tolist()
    assert forms.split_pairs(all_forms, 2).test.tolist() != split.test.tolist()


@pytest.mark.pytorch
@given(st.lists(el_axioms | beyond_el, min_size=3, max_size=8))
@settings(max_examples=25)
def test_suggestions_are_exactly_the_unrelated_pairs_that_preserve_coherence(
    load, embedding_path, axioms
):
    ontology = load(*DECLARATIONS, *axioms)
    if not ontology.is_consistent():
        return
    unsatisfiable, hierarchy = ontology.unsatisfiable(), ontology.classify()
    actual = {str(s) for s in ontology.suggest(limit=100, min_score=0, embedding=embedding_path)}
    assert ontology.classify().unsatisfiable == hierarchy.unsatisfiable
    assert len(ontology.classes()) == 5
    expected, reference = set(), load(*DECLARATIONS, *axioms)
    for sub, sup in itertools.permutations(reference.classes(), 2):
        axiom = f"{sub} SubClassOf {sup}"
        if (
            sup
            not in reference.superclasses(sub)
            | reference.subclasses(sub)
            | reference.equivalents(sub)
            and not {sub, sup} & unsatisfiable
        ):
            reference.add(axiom)
            if reference.classify().consistent and reference.unsatisfiable() == unsatisfiable:
                expected.add(axiom)
            reference.remove(axiom)
    assert actual == expected


@pytest.fixture(scope="module")
def embedding_path(load, tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "letters.safetensors"
    load(*DECLARATIONS, "SubClassOf(:A :B)").embed(path, epochs=1)
    return path
