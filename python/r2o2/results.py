"""The result types of queries, and their parsers for Java's JSON replies."""

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

    from rdflib import Literal, URIRef

_XSD = "http://www.w3.org/2001/XMLSchema#"
_INTEGER_TYPES = (
    *("integer", "nonNegativeInteger", "positiveInteger", "nonPositiveInteger", "negativeInteger"),
    *("long", "int", "short", "byte"),
    *("unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"),
)
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}


@functools.cache
def _get_parsers() -> dict[str, Callable[[str], bool | int | float | Decimal | Fraction | str]]:
    """By datatype. The imports are deferred because they would slow every command's start."""
    from decimal import Decimal
    from fractions import Fraction

    return {
        **{_XSD + name: int for name in _INTEGER_TYPES},
        _XSD + "boolean": lambda text: _BOOLEANS[text.strip()],
        _XSD + "decimal": Decimal,
        _XSD + "float": float,
        _XSD + "double": float,
        "http://www.w3.org/2002/07/owl#rational": Fraction,
    }


class Entity(NamedTuple):
    """A class, a property or an individual."""

    iri: str
    label: str
    """Its rdfs:label, by preference in English, or else the last part of its IRI."""

    def to_rdflib(self) -> URIRef:
        from rdflib import URIRef

        return URIRef(self.iri)

    def __str__(self) -> str:
        """Its name in Manchester syntax, so that an f-string can build an expression."""
        return f"<{self.iri}>"


class DataValue(NamedTuple):
    """A literal."""

    lexical_form: str
    datatype: str
    """An IRI."""
    language: str
    """The language tag, or the empty string."""

    def to_python(self) -> bool | int | float | Decimal | Fraction | str:
        """A Boolean or a number as Python's type for it, and any other value as its lexical form.

        Raises `ValueError` for an ill-formed Boolean or number.
        """
        try:
            return _get_parsers().get(self.datatype, str)(self.lexical_form)
        except (ArithmeticError, KeyError, ValueError) as error:
            raise ValueError(f"{self} is ill-formed") from error

    def to_rdflib(self) -> Literal:
        """An xsd:string gets no datatype, so that it equals rdflib's `Literal("text")`."""
        from rdflib import Literal

        if self.language or self.datatype == _XSD + "string":
            return Literal(self.lexical_form, lang=self.language or None)
        return Literal(self.lexical_form, datatype=self.datatype)

    def __str__(self) -> str:
        """The literal in Manchester syntax, so that an f-string can build an axiom."""
        escaped = self.lexical_form.replace("\\", "\\\\").replace('"', '\\"')
        return (
            f'"{escaped}"@{self.language}' if self.language else f'"{escaped}"^^<{self.datatype}>'
        )


class Hierarchy(dict[Entity, set[Entity]]):
    """The direct parents of each class or property. A notebook draws it as a tree."""

    def _repr_html_(self) -> str:
        from r2o2.html import trees

        return trees.render_hierarchy(self)


Justification = list[str]
"""Axioms in Manchester syntax that suffice for a statement, and are all needed for it."""


class Classification(NamedTuple):
    """The outcome of a classification."""

    consistent: bool
    classes: int
    unsatisfiable: set[Entity]
    """Empty if the ontology is inconsistent, in which case every class is."""
    component: str
    doubt: str | None
    """Why the hierarchy may be incomplete: omissions, approximate mode or a forced component."""
    failures: list[str]
    """The components that failed before one answered."""


class Diagnosis(NamedTuple):
    """Why classes are unsatisfiable. Each such class is in one of the three parts."""

    roots: dict[Entity, list[Justification]]
    """No part of a root's first justification makes any class unsatisfiable."""
    derived: dict[Entity, Entity]
    """Classes that are unsatisfiable because a root is, with that root."""
    unexamined: set[Entity]
    """The classes that remained when the limit on roots was reached."""


class Suggestion(NamedTuple):
    """A subclass axiom that does not follow, and that would make no class unsatisfiable."""

    subclass: Entity
    superclass: Entity
    score: float
    """The estimated probability that the ontology lacks exactly this axiom."""

    def __str__(self) -> str:
        """The axiom in Manchester syntax, as `Ontology.add` takes it."""
        return f"{self.subclass} SubClassOf {self.superclass}"


def parse_entities(reply: Any) -> set[Entity]:
    return set(map(Entity._make, reply))


def parse_relation(reply: Any) -> dict[Entity, set[Entity]]:
    entities, rows = reply
    get_entity = list(map(Entity._make, entities)).__getitem__
    return {get_entity(row[0]): set(map(get_entity, row[1:])) for row in rows}


def parse_classification(reply: Any, omissions: Sequence[str] = ()) -> Classification:
    doubt = combine_doubts(reply["doubt"], omissions)
    return Classification(
        **{**reply, "unsatisfiable": parse_entities(reply["unsatisfiable"]), "doubt": doubt}
    )


def combine_doubts(doubt: str | None, omissions: Sequence[str]) -> str | None:
    """Return why an answer may be incomplete, given the reasoner's `doubt` and `omissions`."""
    if not omissions:
        return doubt
    omitted = (
        "1 statement or import was left out"
        if len(omissions) == 1
        else f"{len(omissions):,} statements or imports were left out"
    )
    return omitted if doubt is None else f"{omitted}; {doubt}"


def parse_diagnosis(reply: Any) -> Diagnosis:
    roots, derived, unexamined = reply
    return Diagnosis(
        {Entity(*root): justifications for root, justifications in roots},
        {Entity(*member): Entity(*root) for member, root in derived},
        parse_entities(unexamined),
    )
