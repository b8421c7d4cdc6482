"""Seeded synthetic ontologies, which warm up a JVM without exposing it to the measured ones."""

import random
from collections.abc import Iterator
from enum import Enum, auto


class Kind(Enum):
    EL = auto()
    EXPRESSIVE = auto()
    """Adds disjunction, negation, cardinality restrictions and inverses."""
    ASSERTIONS = auto()
    """Adds individuals and data values to those."""
    MIXED = auto()
    """Adds chains, domains, ranges, nominals and restrictions on data values to those."""


def generate_ontology(kind: Kind, class_count: int, seed: int = 0) -> str:
    """A consistent ontology in functional syntax."""
    rng = random.Random(seed)
    axioms = list(_generate_el_axioms(class_count, rng))
    if kind is not Kind.EL:
        axioms += _generate_expressive_axioms(class_count, rng)
    if kind in (Kind.ASSERTIONS, Kind.MIXED):
        axioms += _generate_assertions(class_count, rng)
    if kind is Kind.MIXED:
        axioms += _generate_mixed_axioms(class_count, rng)
    base = f"http://example.org/generated/{kind.name}/{class_count}/{seed}"
    return "\n".join([f"Prefix(:=<{base}#>)", f"Ontology(<{base}>", *axioms, ")\n"])


def _generate_el_axioms(class_count: int, rng: random.Random) -> Iterator[str]:
    yield from (f"Declaration(ObjectProperty(:{name}))" for name in ("r", "s", "t"))
    yield "SubObjectPropertyOf(:s :r)"
    yield "TransitiveObjectProperty(:r)"
    for index in range(class_count):
        yield f"Declaration(Class(:C{index}))"
        if index < 2:
            continue
        # Pointing only at much earlier classes keeps the models shallow and acyclic.
        parent, filler = index // 3, rng.randrange(1 + index // 10)
        existential = f"ObjectSomeValuesFrom(:{rng.choice('rst')} :C{filler})"
        if index % 7 == 0:
            yield f"EquivalentClasses(:C{index} ObjectIntersectionOf(:C{parent} {existential}))"
        else:
            yield f"SubClassOf(:C{index} :C{parent})"
            if index % 3 == 0:
                yield f"SubClassOf(:C{index} {existential})"


def _generate_expressive_axioms(class_count: int, rng: random.Random) -> Iterator[str]:
    yield from (f"Declaration(ObjectProperty(:{name}))" for name in ("p", "q"))
    yield "InverseObjectProperties(:p :q)"
    for index in range(0, class_count, 10):
        covered, left, right = (f":{letter}{index}" for letter in "DEF")
        yield from (f"Declaration(Class({name}))" for name in (covered, left, right))
        yield f"DisjointClasses({left} {right})"
        yield f"SubClassOf({covered} ObjectUnionOf({left} {right}))"
        yield f"SubClassOf({left} ObjectAllValuesFrom(:p ObjectComplementOf({right})))"
        yield f"SubClassOf({right} ObjectMaxCardinality(2 :p))"
        yield f"SubClassOf({covered} ObjectSomeValuesFrom(:p :C{rng.randrange(class_count)}))"


def _generate_assertions(class_count: int, rng: random.Random) -> Iterator[str]:
    yield "Declaration(DataProperty(:d))"
    yield "DataPropertyRange(:d xsd:integer)"
    for index in range(class_count // 4):
        yield f"Declaration(NamedIndividual(:i{index}))"
        yield f"ClassAssertion(:C{rng.randrange(class_count)} :i{index})"
        yield f"ObjectPropertyAssertion(:p :i{index} :i{index // 2})"
        yield f'DataPropertyAssertion(:d :i{index} "{index}"^^xsd:integer)'


def _generate_mixed_axioms(class_count: int, rng: random.Random) -> Iterator[str]:
    yield "SubObjectPropertyOf(ObjectPropertyChain(:t :r) :t)"
    yield "FunctionalDataProperty(:d)"
    yield "DifferentIndividuals(:i0 :i1 :i2)"
    yield "EquivalentClasses(:Few ObjectOneOf(:i0 :i1 :i2))"
    for index in range(0, class_count, 5):
        subject, role, filler = f":G{index}", f":u{index}", f":C{rng.randrange(class_count)}"
        yield f"Declaration(Class({subject}))"
        yield f"Declaration(ObjectProperty({role}))"
        yield f"InverseObjectProperties({role} :v{index})"
        yield f"ObjectPropertyDomain({role} :C0)"
        yield f"ObjectPropertyRange({role} :C{index // 10})"
        yield f"SubClassOf({subject} ObjectSomeValuesFrom({role} {filler}))"
        yield rng.choice(
            [
                f"FunctionalObjectProperty({role})",
                f"SubClassOf({subject} ObjectExactCardinality(1 {role}))",
                f"SubClassOf({subject} ObjectHasValue({role} :i{rng.randrange(3)}))",
                f"SubClassOf({subject} DataExactCardinality(1 :d xsd:integer))",
                f"EquivalentClasses(:H{index} ObjectIntersectionOf({subject} "
                f"ObjectAllValuesFrom({role} {filler})))",
            ]
        )
