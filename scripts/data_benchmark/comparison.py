"""Compares R2O2's answer with a peer's, prints the counts as JSON, and writes the differences.

usage: python comparison.py KIND R2O2_OUTPUT PEER_OUTPUT DIFFERENCES [SCHEMA.nt]
"""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from rdflib import OWL, RDF, Graph, Literal
from rdflib.util import from_n3

_THING = OWL.Thing.n3()
_TYPE = RDF.type.n3()
_SAME_AS = OWL.sameAs.n3()


def read_functional_types(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            if match := re.match(r"ClassAssertion\((<.*?>) (<.*>)\)", line):
                yield f"{match[2]} {_TYPE} {match[1]}"


def read_konclude_types(path: Path) -> Iterator[str]:
    for _, element in ElementTree.iterparse(path):
        if element.tag.endswith("}ClassAssertion"):
            class_iri, individual = (f"<{child.get('IRI') or OWL.Thing}>" for child in element)
            yield f"{individual} {_TYPE} {class_iri}"
            element.clear()


def read_assertions(path: Path, schema: Graph) -> Iterator[str]:
    """The triples that assert something about named individuals in the schema's vocabulary."""
    classes, object_properties, data_properties = (
        {iri.n3() for iri in schema.subjects(RDF.type, entity_type)}
        for entity_type in (OWL.Class, OWL.ObjectProperty, OWL.DatatypeProperty)
    )
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            subject, predicate, value = line.rstrip().removesuffix(".").rstrip().split(" ", 2)
            if subject[0] != "<" or value[0] == "_":
                continue
            if value[0] == '"':
                if predicate in data_properties:
                    yield f"{subject} {predicate} {_normalize_literal(value)}"
            elif (
                predicate in object_properties
                or (predicate == _TYPE and value in classes)
                or (predicate == _SAME_AS and value != subject)
            ):
                yield f"{subject} {predicate} {value}"


def _normalize_literal(text: str) -> str:
    """Writers differ in escapes, and in how they spell a value."""
    text = text.removesuffix("^^<http://www.w3.org/2001/XMLSchema#string>")
    if text[-1] == '"' and "\\" not in text:
        return text
    literal = from_n3(text)
    assert isinstance(literal, Literal)
    if literal.datatype is None:
        return json.dumps(str(literal), ensure_ascii=False) + (literal.language or "").lower()
    return repr(str(literal) if literal.value is None else literal.value)


def compare_triples(own: Iterator[str], peer: Iterator[str], differences_file: Path) -> object:
    """Ignores owl:Thing, which only some systems list."""
    own_triples, peer_triples = (
        {triple for triple in triples if not triple.endswith(_THING)} for triples in (own, peer)
    )
    missing, further = peer_triples - own_triples, own_triples - peer_triples
    with differences_file.open("w", encoding="utf-8") as output:
        output.writelines(f"- {triple} .\n" for triple in sorted(missing))
        output.writelines(f"+ {triple} .\n" for triple in sorted(further))
    names = Counter(
        re.split("[#/]", value if predicate == _TYPE else predicate)[-1][:-1]
        for _, predicate, value in (triple.split(" ", 2) for triple in further)
    )
    return {
        "common": len(own_triples) - len(further),
        "only_peer": len(missing),
        "only_r2o2": len(further),
        "only_r2o2_by_name": dict(names.most_common(5)),
    }


def compare_hierarchies(*paths: Path) -> object:
    """Classifies both outputs, each of which has only subclass and equivalence axioms."""
    command = [Path(sys.executable).with_name("r2o2"), "classify", "--json", "--component", "elk"]
    digests = {json.loads(subprocess.check_output([*command, path]))["digest"] for path in paths}
    return {"equal": len(digests) == 1}


def main(kind: str, own_file: Path, peer_file: Path, differences_file: Path, *rest: Path) -> object:
    if kind == "classify":
        return compare_hierarchies(own_file, peer_file)
    if kind == "realise":
        own, peer = read_functional_types(own_file), read_konclude_types(peer_file)
    else:
        schema = Graph().parse(rest[0])
        own, peer = read_assertions(own_file, schema), read_assertions(peer_file, schema)
    return compare_triples(own, peer, differences_file)


if __name__ == "__main__":
    print(json.dumps(main(sys.argv[1], *map(Path, sys.argv[2:]))))
