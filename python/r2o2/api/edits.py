"""Adds and removes axioms and triples."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from r2o2 import ntriples
from r2o2.api.arguments import check_timeout
from r2o2.api.base import OntologyBase
from r2o2.ntriples import Triple

if TYPE_CHECKING:
    from rdflib import Graph


class EditMethods(OntologyBase):
    def add(self, *statements: str | Triple | Graph) -> None:
        """Add axioms in Manchester syntax, or triples and graphs: all or, if one is invalid, none.

        In an axiom, a new name is declared first, as in "Class: Tricycle". A rule is written as in
        Protégé: "Person(?p) ^ age(?p, ?a) ^ swrlb:greaterThan(?a, 17) -> Adult(?p)".
        No file changes.
        """
        self._edit_statements(statements, add=True)

    def remove(self, *statements: str | Triple | Graph) -> None:
        """Remove stated axioms or triples, from imports too: all or, if one is invalid, none.

        An axiom that is not stated is invalid. Such a triple is ignored, as it is in rdflib.
        """
        self._edit_statements(statements, add=False)

    def _edit_statements(self, statements: Sequence[str | Triple | Graph], *, add: bool) -> None:
        check_timeout(self.timeout)
        axioms = [str(statement) for statement in statements if isinstance(statement, str)]
        try:
            if len(axioms) == len(statements):
                self._client.edit_axioms(add, axioms, self.timeout)
            elif axioms:
                raise TypeError("one call takes either axioms as strings, or triples and graphs")
            else:
                text = ntriples.format_statements(statements, self._sources.blank_nodes)
                self._client.edit_triples(add, text, self.timeout)
        finally:
            self._relations, self._suggesters = {}, {}
