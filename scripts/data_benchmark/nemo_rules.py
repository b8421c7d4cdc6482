"""Translates the OWL 2 RL part of a schema into rules for Nemo.

The rules are specific to the schema, with a predicate for each property, which is faster in a
Datalog engine than the generic rules over triples. Nothing checks consistency.

usage: python nemo_rules.py SCHEMA.nt DATA.nt RULES.rls
"""

import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from rdflib import OWL, RDF, RDFS, Graph, Literal, URIRef
from rdflib.term import Node

type Atoms = list[str]

_INCLUSION = re.compile(r"(.* :- )(p\d+)\(\?x, \?y\) \.")


class RuleTranslator:
    def __init__(self, schema: Graph) -> None:
        self._schema = schema
        self._variables = (f"?v{index}" for index in itertools.count())
        self._auxiliary_predicates = (f"q{index}" for index in itertools.count())
        self._auxiliary_rules: list[str] = []
        self._object_properties = self._find_named(OWL.ObjectProperty)
        properties = self._object_properties + self._find_named(OWL.DatatypeProperty)
        self._predicates = {iri: f"p{index}" for index, iri in enumerate(properties)}

    def translate_schema(self) -> Iterator[str]:
        """Transitivity is a linear recursion over base edges, as joining two closures is slow."""
        transitive = [
            self._predicates[iri]
            for iri in self._object_properties
            if (iri, RDF.type, OWL.TransitiveProperty) in self._schema
        ]
        for rule in self._create_rules():
            if rule.partition("(")[0] not in transitive:
                yield rule
            elif (inclusion := _INCLUSION.fullmatch(rule)) and inclusion[2] in transitive:
                yield f"base_{inclusion[1]}base_{inclusion[2]}(?x, ?y) ."
            else:
                yield f"base_{rule}"
        for predicate in transitive:
            yield f"{predicate}(?x, ?y) :- base_{predicate}(?x, ?y) ."
            yield f"{predicate}(?x, ?z) :- {predicate}(?x, ?y), base_{predicate}(?y, ?z) ."

    def _create_rules(self) -> Iterator[str]:
        rules = [*self._translate_class_axioms(), *self._translate_property_axioms()]
        yield f"type(?x, ?c) :- input(?x, {RDF.type.n3()}, ?c) ."
        yield "type(?x, ?d) :- type(?x, ?c), subclass(?c, ?d) ."
        yield f"output(?x, {RDF.type.n3()}, ?c) :- type(?x, ?c) ."
        for iri, predicate in self._predicates.items():
            yield f"{predicate}(?x, ?y) :- input(?x, {iri.n3()}, ?y) ."
            yield f"output(?x, {iri.n3()}, ?y) :- {predicate}(?x, ?y) ."
        yield from rules
        yield from self._auxiliary_rules
        if any(rule.startswith("same(") for rule in rules):
            yield from self._create_equality_rules()

    def _find_named(self, entity_type: URIRef) -> list[Node]:
        return sorted(self._schema.subjects(RDF.type, entity_type), key=str)

    def _translate_class_axioms(self) -> Iterator[str]:
        schema = self._schema
        inclusions = list(schema.subject_objects(RDFS.subClassOf))
        for first, second in schema.subject_objects(OWL.equivalentClass):
            inclusions += [(first, second), (second, first)]
        for subclass, superclass in inclusions:
            if isinstance(subclass, URIRef) and isinstance(superclass, URIRef):
                yield f"subclass({subclass.n3()}, {superclass.n3()}) ."
            else:
                for body in self._translate_body(subclass, "?x"):
                    yield from self._translate_head(superclass, "?x", body)
        for iri in self._predicates:
            body = [self._format_atom(iri, "?x", "?y")]
            for domain in schema.objects(iri, RDFS.domain):
                yield from self._translate_head(domain, "?x", body)
            for range_class in schema.objects(iri, RDFS.range):
                if iri in self._object_properties:
                    yield from self._translate_head(range_class, "?y", body)

    def _translate_property_axioms(self) -> Iterator[str]:
        schema, atom = self._schema, self._format_atom
        inclusions = list(schema.subject_objects(RDFS.subPropertyOf))
        for first, second in schema.subject_objects(OWL.equivalentProperty):
            inclusions += [(first, second), (second, first)]
        for sub, sup in inclusions:
            if self._is_property(sub) and self._is_property(sup) and sub != sup:
                yield f"{atom(sup, '?x', '?y')} :- {atom(sub, '?x', '?y')} ."
        for first, second in schema.subject_objects(OWL.inverseOf):
            if isinstance(first, URIRef):
                yield f"{atom(second, '?y', '?x')} :- {atom(first, '?x', '?y')} ."
                yield f"{atom(first, '?y', '?x')} :- {atom(second, '?x', '?y')} ."
        for sup, chain in schema.subject_objects(OWL.propertyChainAxiom):
            first, *middle, last = schema.items(chain)
            prefix = atom(first, "?x", "?y")
            for link in middle:
                predicate = next(self._auxiliary_predicates)
                yield f"{predicate}(?x, ?z) :- {prefix}, {atom(link, '?y', '?z')} ."
                prefix = f"{predicate}(?x, ?y)"
            yield f"{atom(sup, '?x', '?z')} :- {prefix}, {atom(last, '?y', '?z')} ."
        templates = {
            OWL.SymmetricProperty: "P(?y, ?x) :- P(?x, ?y) .",
            OWL.FunctionalProperty: "same(?y, ?z) :- P(?x, ?y), P(?x, ?z), ?y != ?z .",
            OWL.InverseFunctionalProperty: "same(?y, ?z) :- P(?y, ?x), P(?z, ?x), ?y != ?z .",
        }
        for iri, (characteristic, template) in itertools.product(
            self._object_properties, templates.items()
        ):
            if (iri, RDF.type, characteristic) in schema:
                yield template.replace("P", self._predicates[iri])
        for first, second in schema.subject_objects(OWL.sameAs):
            yield f"same({first.n3()}, {second.n3()}) ."

    def _create_equality_rules(self) -> Iterator[str]:
        yield "same(?y, ?x) :- same(?x, ?y) ."
        yield "same(?x, ?z) :- same(?x, ?y), same(?y, ?z), ?x != ?z ."
        yield "type(?y, ?c) :- same(?x, ?y), type(?x, ?c) ."
        yield f"output(?x, {OWL.sameAs.n3()}, ?y) :- same(?x, ?y) ."
        for iri, predicate in self._predicates.items():
            yield f"{predicate}(?y, ?z) :- same(?x, ?y), {predicate}(?x, ?z) ."
            if iri in self._object_properties:
                yield f"{predicate}(?z, ?y) :- same(?x, ?y), {predicate}(?z, ?x) ."

    def _translate_body(self, expression: Node, variable: str) -> list[Atoms]:
        """The alternative conditions for membership. There are none outside OWL 2 RL."""
        schema = self._schema
        if isinstance(expression, URIRef):
            return [[] if expression == OWL.Thing else [f"type({variable}, {expression.n3()})"]]
        if operands := schema.value(expression, OWL.intersectionOf):
            parts = [self._translate_body(each, variable) for each in schema.items(operands)]
            return [list(itertools.chain(*choice)) for choice in itertools.product(*parts)]
        if operands := schema.value(expression, OWL.unionOf):
            return [
                b for each in schema.items(operands) for b in self._translate_body(each, variable)
            ]
        role = schema.value(expression, OWL.onProperty)
        if (value := schema.value(expression, OWL.hasValue)) is not None:
            return [[self._format_atom(role, variable, value.n3())]]
        if filler := schema.value(expression, OWL.someValuesFrom):
            # A predicate of its own projects the successor away before any further join.
            predicate = next(self._auxiliary_predicates)
            edge = self._format_atom(role, "?x", "?y")
            bodies = self._translate_body(filler, "?y")
            self._auxiliary_rules += [
                f"{predicate}(?x) :- {', '.join([edge, *body])} ." for body in bodies
            ]
            return [[f"{predicate}({variable})"]] if bodies else []
        return []

    def _translate_head(self, expression: Node, variable: str, body: Atoms) -> Iterator[str]:
        schema = self._schema
        role = schema.value(expression, OWL.onProperty)
        if not body or expression == OWL.Thing:
            return
        if isinstance(expression, URIRef):
            if (head := f"type({variable}, {expression.n3()})") not in body:
                yield f"{head} :- {', '.join(body)} ."
        elif operands := schema.value(expression, OWL.intersectionOf):
            for operand in schema.items(operands):
                yield from self._translate_head(operand, variable, body)
        elif (value := schema.value(expression, OWL.hasValue)) is not None:
            yield f"{self._format_atom(role, variable, value.n3())} :- {', '.join(body)} ."
        elif filler := schema.value(expression, OWL.allValuesFrom):
            successor = next(self._variables)
            edge = self._format_atom(role, variable, successor)
            yield from self._translate_head(filler, successor, [*body, edge])
        elif role in self._object_properties and self._has_at_most_one(expression):
            filler = schema.value(expression, OWL.onClass, default=OWL.Thing)
            edges = [self._format_atom(role, variable, each) for each in ("?a", "?b")]
            for first, second in itertools.product(
                self._translate_body(filler, "?a"), self._translate_body(filler, "?b")
            ):
                yield f"same(?a, ?b) :- {', '.join([*body, *edges, *first, *second])}, ?a != ?b ."

    def _has_at_most_one(self, restriction: Node) -> bool:
        bounds = self._schema.objects(restriction, OWL.maxCardinality | OWL.maxQualifiedCardinality)
        return any(isinstance(bound, Literal) and bound.value == 1 for bound in bounds)

    def _is_property(self, node: Node) -> bool:
        return node in self._predicates or not isinstance(node, URIRef)

    def _format_atom(self, role: Node | None, subject: str, value: str) -> str:
        if role in self._predicates:
            return f"{self._predicates[role]}({subject}, {value})"
        return self._format_atom(self._schema.value(role, OWL.inverseOf), value, subject)


def write_rules(schema_file: Path, data_file: Path, rule_file: Path) -> None:
    lines = [
        f'@import input :- ntriples {{resource = "{data_file}"}} .',
        '@export output :- ntriples {resource = "output.nt"} .',
        *dict.fromkeys(RuleTranslator(Graph().parse(schema_file)).translate_schema()),
    ]
    rule_file.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write_rules(*map(Path, sys.argv[1:]))
