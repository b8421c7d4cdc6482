"""Writes the triples of an edit as N-Triples, in which no term can be read as syntax."""

import json
import re
from collections.abc import Container, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from r2o2 import sources
from r2o2.errors import BadInputError
from r2o2.results import DataValue, Entity

if TYPE_CHECKING:
    from rdflib.term import Node

type Triple = tuple[Node | Entity, Node | Entity, Node | Entity | DataValue]

_ABSOLUTE_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*')
_LANGUAGE_TAG = re.compile(r"[A-Za-z]+(-[A-Za-z0-9]+)*")
_quote_string = json.JSONEncoder(ensure_ascii=False).encode  # N-Triples has all of JSON's escapes.


def format_statements(statements: Iterable[object], loaded_blank_nodes: Container[object]) -> str:
    """Format triples and graphs. A term in `loaded_blank_nodes` is an error."""
    return "".join(
        [
            f"{' '.join([_format_term(term, loaded_blank_nodes) for term in triple])} .\n"
            for triple in _iterate_triples(statements)
        ]
    )


def _iterate_triples(statements: Iterable[Any]) -> Iterator[tuple[object, ...]]:
    for statement in statements:
        if isinstance(statement, tuple) and len(statement) == 3:
            yield statement
        elif hasattr(statement, "namespaces"):
            for graph in sources.list_graphs(statement):
                yield from graph
        else:
            raise TypeError(
                f"expected a string, a triple or an rdflib graph, not {type(statement).__name__}"
            )


def _format_term(term: Any, loaded_blank_nodes: Container[object]) -> str:
    # Attributes identify rdflib's terms, because rdflib is optional and its isinstance is slow.
    if hasattr(term, "defrag"):
        return _format_iri(term)
    if isinstance(term, Entity):
        return _format_iri(term.iri)
    if isinstance(term, DataValue):
        return _format_literal(*term)
    if hasattr(term, "datatype"):
        return _format_literal(str(term), term.datatype, term.language)
    if not hasattr(term, "skolemize"):
        raise TypeError(
            "a triple consists of URIRef, BNode, Literal, Entity and DataValue, "
            f"not {type(term).__name__}: {term!r}"
        )
    if term in loaded_blank_nodes:
        raise BadInputError(
            f"the blank node _:{term} came from a loaded graph, so an edit cannot refer to it; "
            "load graph.skolemize(), or add the graph with add()"
        )
    return f"_:b{term.encode().hex()}"


def _format_iri(iri: str) -> str:
    if not _ABSOLUTE_IRI.fullmatch(iri):
        raise BadInputError(f"{str(iri)!r} is not an absolute IRI")
    return f"<{iri}>"


def _format_literal(lexical_form: str, datatype: str | None, language: str | None) -> str:
    text = _quote_string(lexical_form)
    if not language:
        return text if datatype is None else f"{text}^^{_format_iri(datatype)}"
    if not _LANGUAGE_TAG.fullmatch(language):
        raise BadInputError(f"{language!r} is not a language tag")
    return f"{text}@{language}"
