"""A schema and data for the tests of the data commands, and a way to run those in this process."""

import io
from contextlib import redirect_stderr, redirect_stdout

from rdflib import Namespace

from r2o2 import cli, jvm

EX = Namespace("http://example.org/t#")
PREFIXES = f"""
@prefix : <{EX}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
SCHEMA = """
:hasChild a owl:ObjectProperty ; owl:inverseOf :hasParent ; rdfs:subPropertyOf :hasDescendant .
:hasParent a owl:ObjectProperty ; rdfs:range :Person .
:hasDescendant a owl:ObjectProperty, owl:TransitiveProperty .
:hasMother a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:subPropertyOf :hasParent .
:name a owl:DatatypeProperty . :nickname a owl:DatatypeProperty ; rdfs:subPropertyOf :name .
:age a owl:DatatypeProperty .
:Person a owl:Class ; owl:disjointWith :Rock ; rdfs:label "person"@en .
:Rock a owl:Class .
:Golem a owl:Class ; rdfs:subClassOf :Person, :Rock .
:Parent a owl:Class ; owl:equivalentClass :Progenitor,
    [ a owl:Restriction ; owl:onProperty :hasChild ; owl:someValuesFrom owl:Thing ] .
:Progenitor a owl:Class .
"""
DATA = """
:cy :hasMother :bea, :beatrice ; :age 7 .
:ann :hasChild :bea ; :nickname "Annie" ; rdfs:label "Ann" .
"""


def write_turtle(path, text):
    path.write_text(PREFIXES + text, encoding="utf-8")
    return path


def write_family(directory):
    """The arguments that load the schema and the data."""
    schema = write_turtle(directory / "schema.ttl", SCHEMA)
    return schema, "--data", write_turtle(directory / "data.ttl", DATA)


def run_command(*arguments):
    """The exit status, standard output and standard error."""
    jvm.start_jvm()
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = cli.run([str(argument) for argument in arguments])
    return status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()
