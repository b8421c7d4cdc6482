"""Schemas with data, triples as edits, and rdflib's terms in queries."""

import importlib.metadata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import OWL, RDF, RDFS, BNode, Graph, Literal, Namespace, URIRef

import r2o2
from commandline import EXAMPLE
from r2o2 import BadInputError, DataValue

EX = Namespace("http://example.org/t#")
SCHEMA = """
:knows a owl:ObjectProperty, owl:SymmetricProperty; rdfs:domain :Person .
:parent a owl:ObjectProperty; rdfs:subPropertyOf :ancestor; owl:inverseOf :child .
:mother a owl:ObjectProperty, owl:FunctionalProperty; rdfs:subPropertyOf :parent .
:ancestor a owl:ObjectProperty, owl:TransitiveProperty; rdfs:subPropertyOf :knows .
:name a owl:DatatypeProperty . :nickname a owl:DatatypeProperty; rdfs:subPropertyOf :name .
:Child owl:equivalentClass [ owl:onProperty :parent; owl:someValuesFrom :Person ] .
"""


def parse_graph(turtle):
    prefixes = {"": EX, "owl": OWL, "rdfs": RDFS}
    header = "".join(f"@prefix {prefix}: <{iri}> ." for prefix, iri in prefixes.items())
    return Graph().parse(data=header + turtle)


def get_labels(entities):
    return sorted(entity.label for entity in entities)


@pytest.fixture
def family():
    with r2o2.load(parse_graph(SCHEMA), parse_graph(":ann :mother :bea .")) as ontology:
        yield ontology


def test_files_and_graphs_are_read_with_the_declarations_of_the_schema(tmp_path):
    parse_graph(":bea :mother :cat .").serialize(tmp_path / "data.ttl")
    sources = parse_graph(SCHEMA), parse_graph(":ann :mother :bea ."), tmp_path / "data.ttl"
    ontology = r2o2.load(*sources)
    assert get_labels(ontology.get_object_values(EX.ann, EX.ancestor)) == ["bea", "cat"]
    size = "classes=2 properties=7 individuals=3"
    assert repr(ontology) == f"<Ontology of a graph, a graph, data.ttl: {size}>"
    ontology.close()
    assert repr(ontology).endswith(": closed>")


def test_a_graph_adds_prefixes_and_hides_none(tmp_path):
    (tmp_path / "o.ttl").write_text(f"@prefix schema: <{EX}> . schema:a a schema:A .")
    data = Graph().parse(data=f"@prefix my: <{EX}> . my:b a my:A .")
    ontology = r2o2.load(tmp_path / "o.ttl", data)
    assert get_labels(ontology.instances("schema:A and my:A")) == ["a", "b"]
    assert len(ontology.query("SELECT * { ?x a schema:A, my:A }")) == 2


def test_an_error_names_the_data_graph():
    with pytest.raises(BadInputError, match="data graph 2"):
        r2o2.load(
            parse_graph(SCHEMA),
            Graph(),
            parse_graph(":A rdfs:subClassOf [ owl:onProperty :knows; owl:minCardinality -1 ] ."),
        )


def test_property_hierarchies(family):
    assert get_labels(family.get_superproperties("mother", direct=True)) == ["parent"]
    assert get_labels(family.get_superproperties("parent")) == [
        "ancestor",
        "knows",
        "topObjectProperty",
    ]
    # Only the inverse of ancestor, which has no name, is between these two.
    assert get_labels(family.get_superproperties("child", direct=True)) == ["knows"]
    assert get_labels(family.get_subproperties("knows", direct=True)) == ["ancestor", "child"]
    assert get_labels(family.get_subproperties(EX["name"])) == ["nickname"]
    assert get_labels(family.get_inverse_properties("child")) == ["parent"]
    family.add((EX.alias, OWL.equivalentProperty, EX.nickname))
    assert get_labels(family.get_equivalent_properties("alias")) == ["alias", "nickname"]
    hierarchy = family.get_property_hierarchy()
    assert set(hierarchy) == family.get_object_properties() | family.get_data_properties()
    assert get_labels(hierarchy[family.entity("alias")]) == ["name"]
    with pytest.raises(BadInputError, match='no property called "Person"'):
        family.get_subproperties("Person")


def test_new_individuals_and_labels_can_be_named_at_once(family):
    assert get_labels(family.instances("Child")) == ["ann"]
    family.add((EX.ann, EX.mother, EX.beatrix))
    assert get_labels(family.get_same_individuals("beatrix")) == ["bea", "beatrix"]
    label = (EX.ann, RDFS.label, Literal("Ann Lee"))
    family.add(label)
    assert get_labels(family.instances("Child")) == ["Ann Lee"]
    assert family.entity("Ann Lee").to_rdflib() == EX.ann
    family.remove(label)
    assert get_labels(family.instances("Child")) == ["ann"]
    with pytest.raises(BadInputError, match="nothing called"):
        family.entity("Ann Lee")


NODES = st.sampled_from([EX.a, EX.b, EX.c, EX.d])
TRIPLES = st.tuples(NODES, st.sampled_from([EX.knows, EX.mother, EX.child]), NODES) | st.tuples(
    NODES, st.just(RDF.type), st.sampled_from([EX.Person, EX.Child])
)


@settings(max_examples=15)
@given(st.lists(TRIPLES, max_size=3), st.lists(st.tuples(st.booleans(), TRIPLES), max_size=8))
def test_edits_give_the_answers_of_a_new_load(initial_triples, edits):
    schema, data = parse_graph(SCHEMA), Graph()
    for triple in initial_triples:
        data.add(triple)
    edited = r2o2.load(schema, data)
    for is_addition, triple in [*edits, *((False, each) for each in initial_triples[:1])]:
        edited.instances("Child")
        (edited.add if is_addition else edited.remove)(triple)
        (data.add if is_addition else data.remove)(triple)
    expected = r2o2.load(schema, data)
    assert edited.realize(direct=False) == expected.realize(direct=False)
    for individual in expected.individuals():
        assert edited.get_object_values(individual, EX.knows) == expected.get_object_values(
            individual, EX.knows
        )


IRIS = st.sampled_from([EX.a, EX.b, EX.Child, EX.knows, EX.nickname, OWL.Thing, OWL.Class])
PREDICATES = st.sampled_from([RDF.type, EX.mother, EX.nickname, EX.unknown, RDFS.seeAlso])


@settings(max_examples=25)
@given(st.tuples(IRIS, PREDICATES, IRIS))
def test_a_single_triple_gives_the_axioms_of_a_batch(tmp_path_factory, triple):
    def add_and_save(*triples):
        ontology, path = r2o2.load(parse_graph(SCHEMA)), tmp_path_factory.mktemp("o") / "o.ofn"
        try:
            ontology.add(*triples)
        except BadInputError as error:
            return str(error)
        ontology.save(path)
        return path.read_text()

    assert add_and_save(triple) == add_and_save(triple, triple)


def test_literals_stay_literals(family):
    @settings(max_examples=40)
    @given(st.text(st.sampled_from('a"\\\n\r\t<>.#é😀\u2028 ')), st.sampled_from([None, "en"]))
    def check_round_trip(text, language):
        triple = (EX.ann, EX.nickname, Literal(text, lang=language))
        family.add(triple)
        (value,) = family.get_data_values(EX.ann, EX["name"])
        assert value.to_rdflib() == triple[2]
        family.remove((family.entity("ann"), EX.nickname, value))
        assert family.get_data_values(EX.ann, EX["name"]) == set()

    check_round_trip()


@pytest.mark.parametrize(
    ("statement", "error", "message"),
    [
        ((EX.x, EX.knows, URIRef("a:b> . <a:c")), BadInputError, "not an absolute IRI"),
        ((EX.x, EX.knows, URIRef("relative")), BadInputError, "not an absolute IRI"),
        ((EX.x, EX.nickname, DataValue("", "", "en .")), BadInputError, "language"),
        ((Literal(1), EX.knows, EX.x), BadInputError, "the triples"),
        ((EX.x, EX.knows, "text"), TypeError, "not str: 'text'"),
        ((EX.x, EX.knows), TypeError, "not tuple"),
        ("ann Type Child", TypeError, "either axioms"),
    ],
)
def test_an_invalid_statement_fails_the_whole_edit(family, statement, error, message):
    with pytest.raises(error, match=message):
        family.add((EX.new, RDF.type, EX.Person), statement)
    assert get_labels(family.individuals()) == ["ann", "bea"]


def test_a_graph_with_a_restriction_is_added_and_removed(family):
    graph = parse_graph(
        ":Child rdfs:subClassOf [ owl:onProperty :mother; owl:allValuesFrom :Mother ] ."
    )
    family.add(graph)
    assert get_labels(family.instances("Mother")) == ["bea"]
    family.remove(graph)
    assert not family.entails("bea Type inverse mother some (mother only Child)")
    assert "Mother" not in get_labels(family.classes())


def test_a_blank_node_is_one_individual_in_all_edits(family):
    node = BNode()
    family.add((EX.bea, EX.mother, node))
    family.add((node, EX.mother, EX.eve))
    assert get_labels(family.get_object_values("ann", "ancestor")) == ["bea", "eve"]


def test_an_edit_refuses_a_blank_node_of_a_loaded_graph():
    data = parse_graph(":ann :mother [] .")
    with pytest.raises(BadInputError, match="came from a loaded graph"):
        r2o2.load(parse_graph(SCHEMA), data).remove(data)


@pytest.mark.parametrize("text", ["hasPart som Motor", "Cycle and (hasPart som Motor)"])
def test_a_misspelt_quantifier_is_named(text):
    with pytest.raises(BadInputError, match=r'expected some, only.* but found "som"'):
        r2o2.load(EXAMPLE).subclasses(text)


def test_the_version():
    assert r2o2.__version__ == importlib.metadata.version("r2o2")


def test_a_table_has_python_values_and_unbound_variables(family):
    family.add((EX.ann, EX.nickname, Literal(7)), (EX.bea, EX.nickname, Literal("<b>", lang="en")))
    table = family.query("SELECT ?x ?n ?m { ?x :name ?n OPTIONAL { ?x :mother ?m } } ORDER BY ?x")
    family.close()
    assert list(table) == [(EX.ann, Literal(7), EX.bea), (EX.bea, Literal("<b>", lang="en"), None)]
    frame = table.to_dataframe()
    assert frame.n.tolist() == [7, "<b>"]
    assert frame.m.isna().tolist() == [False, True]
    assert table.to_dataframe(terms=True).x.tolist() == [EX.ann, EX.bea]
    assert "<td>&lt;b&gt;</td>" in table._repr_html_()
    with pytest.raises(TypeError, match="use CONSTRUCT"):
        table.to_graph()


def test_empty_results_and_bad_arguments(family):
    assert family.query("SELECT ?x { ?x :name ?n }").to_dataframe().shape == (0, 1)
    assert family.query("ASK { :bea :mother :ann }") is False
    with pytest.raises(BadInputError, match="line 1"):
        family.query("SELECT {")
    with pytest.raises(BadInputError, match="include takes some of types"):
        family.materialize(include=["values"])


def test_saved_files_hold_the_edits_and_never_replace_a_source(tmp_path):
    parse_graph(SCHEMA).serialize(tmp_path / "schema.ttl")
    parse_graph(":ann :mother :bea .").serialize(tmp_path / "data.ttl")
    ontology = r2o2.load(tmp_path / "schema.ttl", tmp_path / "data.ttl", Graph())
    ontology.add((EX.bea, EX.mother, EX.cat))
    ontology.save(tmp_path / "saved.ofn")
    ontology.save_inferences(tmp_path / "inferred.nt")
    expected = set(ontology.materialize().to_graph())
    assert (EX.cat, EX.knows, EX.ann) in expected
    assert set(Graph().parse(tmp_path / "inferred.nt")) == expected
    assert set(r2o2.load(tmp_path / "saved.ofn").materialize()) == expected
    for save in (ontology.save, ontology.save_inferences):
        with pytest.raises(BadInputError, match="part of the input"):
            save(tmp_path / "data.ttl")
