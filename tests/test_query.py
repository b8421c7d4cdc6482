"""`r2o2 query`: what a SPARQL query sees, and what it cannot reach."""

import io
import itertools
import json
import random
import select
import socket
import time

import psutil
import pytest
from rdflib import OWL, RDF, Graph, Literal, URIRef
from rdflib.query import Result

from commandline import wait_until
from data_commands import DATA, EX, SCHEMA, run_command, write_family, write_turtle
from r2o2 import jvm, reasoning


@pytest.fixture
def family(tmp_path):
    return write_family(tmp_path)


def run_query(inputs, text, *options):
    query_file = inputs[0].with_name("query.rq")
    query_file.write_text(text, encoding="utf-8")
    return run_command("query", *inputs, "--sparql", query_file, *options)


def select_rows(inputs, text):
    """Parses the report with rdflib, as the standard JSON format."""
    status, out, err = run_query(inputs, text, "--json")
    assert status == 0, err
    return list(map(tuple, Result.parse(io.StringIO(out), format="json")))


def select_terms(inputs, pattern):
    return {term for (term,) in select_rows(inputs, f"SELECT ?x {{ {pattern} }}")}


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("?x a :Parent", {EX.ann, EX.bea, EX.beatrice}),
        (":ann :hasDescendant ?x", {EX.bea, EX.beatrice, EX.cy}),
        (":ann :name ?x", {Literal("Annie")}),
        ("?x :age ?age FILTER (?age < 10.5)", {EX.cy}),
        (":bea owl:sameAs ?x", {EX.beatrice}),
        ('?x rdfs:label "person"@EN', {EX.Person}),
        (":Parent rdfs:subClassOf ?x", {EX.Parent, EX.Progenitor, EX.Person, OWL.Thing}),
        (":Parent owl:equivalentClass ?x", {EX.Progenitor}),
        ("?x rdfs:subClassOf owl:Nothing", {EX.Golem}),
        ("?x rdfs:subPropertyOf :hasParent", {EX.hasMother, EX.hasParent}),
        (":nickname rdfs:subPropertyOf ?x", {EX.nickname, EX.name}),
        (":hasParent owl:inverseOf ?x", {EX.hasChild}),
        ("?x a owl:DatatypeProperty", {EX.name, EX.nickname, EX.age}),
        ("?x a owl:NamedIndividual FILTER NOT EXISTS { ?x :hasChild ?y }", {EX.cy}),
        (":cy :hasParent+/rdfs:label ?x", {Literal("Ann")}),
        ("{ SELECT ?x { ?x a :Parent } ORDER BY (EXISTS { ?x :hasParent ?y }) LIMIT 1 }", {EX.ann}),
        (
            "SELECT (SUM(IF(EXISTS { ?y :hasParent ?z }, 1, 0)) AS ?x) { ?y a :Parent }",
            {Literal(2)},
        ),
        ("SELECT (COUNT(*) AS ?x) { ?y a :Parent }", {Literal(3)}),
        ('BIND (xsd:integer("4") AS ?x)', {Literal(4)}),
        # Jena would run this predicate as a procedure.
        ('?x <http://jena.apache.org/ARQ/property#strSplit> ("a b" " ")', set()),
        ("?x (<http://jena.apache.org/ARQ/property#assign>|:name) 1", set()),
    ],
)
def test_a_query_sees_the_documented_entailments(family, pattern, expected):
    assert select_terms(family, pattern) == expected


def test_blank_nodes_appear_with_their_stated_assertions(tmp_path):
    extra = ':dan :hasChild [ a :Person ; :nickname "Kid" ] .'
    inputs = [write_turtle(tmp_path / "all.ttl", SCHEMA + DATA + extra)]
    assert select_terms(inputs, '?x a :Parent ; :hasChild [ a :Person ; :nickname "Kid" ]') == {
        EX.dan
    }


def test_every_triple_pattern_matches_as_in_rdflib(tmp_path):
    generator = random.Random(0)
    nodes = [EX[f"n{index}"] for index in range(5)]
    properties = [EX.p, EX.q, EX.r]
    triples = generator.sample(list(itertools.product(nodes, properties, nodes)), 30)
    text = "".join(f"<{p}> a owl:ObjectProperty . <{s}> <{p}> <{o}> .\n" for s, p, o in triples)
    inputs = [write_turtle(tmp_path / "random.ttl", text)]
    graph = Graph()
    graph += select_rows(inputs, "SELECT ?s ?p ?o { ?s ?p ?o }")
    assert set(triples) == {triple for triple in graph if triple[1] in properties}

    patterns = list(itertools.product([None, *nodes], [None, *properties], [None, *nodes]))
    rows = " ".join(
        f"({index} {' '.join(term.n3() if term else 'UNDEF' for term in pattern)})"
        for index, pattern in enumerate(patterns)
    )
    query = f"SELECT ?i ?s ?p ?o {{ VALUES (?i ?s ?p ?o) {{ {rows} }} ?s ?p ?o }}"
    assert sorted(select_rows(inputs, query)) == sorted(
        (Literal(index), *triple)
        for index, pattern in enumerate(patterns)
        for triple in graph.triples(pattern)
    )


def test_each_form_is_printed_and_written(family, tmp_path):
    query = 'SELECT ?x ?a ("=1" AS ?text) { ?x :age 7 OPTIONAL { ?x :name ?a } }'
    assert run_query(family, query)[1].split() == [
        "x",
        "a",
        "text",
        f"<{EX.cy}>",
        "=1",
        "(1",
        "row)",
    ]
    assert run_query(family, query, "-o", tmp_path / "out.csv")[0] == 0
    assert (tmp_path / "out.csv").read_text() == f"x,a,text\n{EX.cy},,'=1\n"
    assert "use one of .csv, .tsv" in run_query(family, query, "-o", tmp_path / "out.nt")[2]
    assert run_query(family, "ASK { :ann a :Person }")[1] == "true\n"
    assert json.loads(run_query(family, "ASK { :cy a :Person }", "--json")[1])["boolean"] is False

    for name in ("out.nt", "out.ttl", "out.rdf"):
        query = "CONSTRUCT { :cy a :Child . ?x :tag [] } { :cy :hasMother ?x }"
        assert run_query(family, query, "-o", tmp_path / name)[1].startswith("Wrote 3 rows")
        graph = Graph().parse(tmp_path / name)
        assert (len(graph), (EX.cy, RDF.type, EX.Child) in graph) == (3, True)
    assert (EX.ann, EX.name, Literal("Annie")) in select_rows(family, "DESCRIBE :ann")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * { SERVICE <URL> { ?s ?p ?o } }", "SERVICE"),
        ("ASK { FILTER EXISTS { SERVICE SILENT <URL> { ?s ?p ?o } } }", "SERVICE"),
        ("SELECT ?s { ?s ?p ?o } ORDER BY (EXISTS { SERVICE <URL> {} })", "SERVICE"),
        ("SELECT (COUNT(EXISTS { SERVICE <URL> {} }) AS ?n) {}", "SERVICE"),
        ("SELECT ?k {} GROUP BY (EXISTS { SERVICE <URL> {} } AS ?k)", "SERVICE"),
        ("ASK { ?s ?p ?o OPTIONAL { ?s ?p 1 FILTER EXISTS { SERVICE <URL> {} } } }", "SERVICE"),
        ("SELECT * FROM <URL> { ?s ?p ?o }", "FROM"),
        ("SELECT * FROM NAMED <URL> { ?s ?p ?o }", "FROM"),
        ("SELECT * { GRAPH <URL> { ?s ?p ?o } }", "GRAPH"),
        ("LOAD <URL>", "not a SPARQL 1.1 SELECT"),
        ("SELECT *\n{ ?s ?p }", "line 2, column 9"),
        ("SELECT * { ?s undeclared:p ?o }", "undeclared:p"),
        ("ASK { FILTER (<java:org.example.Function>(1)) }", "not a supported function"),
        ("SELECT (xsd:misspelt(1) AS ?x) {}", "not a supported function"),
        ("SELECT * { ?p rdfs:domain ?c }", "which the graph lacks"),
    ],
)
def test_a_query_that_leaves_the_graph_is_refused(family, query, message):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = URIRef(f"http://127.0.0.1:{server.getsockname()[1]}/")
        status, out, err = run_query(family, query.replace("URL", url), "--timeout", 20)
        assert (status, out, message in err) == (2, "", True), err
        assert select.select([server], [], [], 0)[0] == []


def test_an_inconsistent_ontology_has_no_answer(family, tmp_path):
    clash = write_turtle(tmp_path / "clash.ttl", ":ann a :Rock .")
    status, out, err = run_query([*family, clash], "ASK {}")
    assert (status, out, "inconsistent" in err) == (1, "", True)


def test_a_timeout_stops_the_evaluation(family):
    product = " ".join(f"?s{index} ?p{index} ?o{index} ." for index in range(8))
    start_time = time.monotonic()
    status, _, err = run_query(family, f"SELECT (COUNT(*) AS ?n) {{ {product} }}", "--timeout", 1)
    assert (status, "no answer within 1 s" in err) == (3, True)
    assert time.monotonic() - start_time < 5
    wait_until(lambda: psutil.Process().cpu_percent(0.2) < 10, 20)


def test_the_cached_graph_follows_edits(family):
    workspace = reasoning.create_workspace(reasoning.Settings().to_java())
    reasoning.load_workspace(workspace, family[0], None, True, False)
    queries = jvm.load_java_class("org.r2o2.bridge.SparqlQueries")(workspace)
    assert queries.evaluateQuery("SELECT * { ?x a :Parent }").getRowCount() == 0
    workspace.addTriples(f"<{EX.a}> <{EX.hasChild}> <{EX.b}> .")
    assert queries.evaluateQuery("SELECT * { ?x a :Parent }").getRowCount() == 1
    assert queries.evaluateQuery("SELECT * { ?x :hasParent ?y }").getRowCount() == 1
    workspace.dispose()
