"""Justifications, proofs, counterexamples, root causes and repairs."""

from r2o2 import proofs, results
from r2o2.api.arguments import MAX_JAVA_INT, to_text, validate_limit
from r2o2.api.base import OntologyBase
from r2o2.proofs import Proof, Repair
from r2o2.results import Diagnosis, Justification


class ProofList(list[Proof]):
    """A notebook draws each proof as a tree."""

    def _repr_html_(self) -> str | None:
        return "<hr>".join(proof._repr_html_() for proof in self) or None


class ExplanationMethods(OntologyBase):
    def explain(self, axiom: str, *, limit: int = 1) -> list[Justification]:
        """At most `limit` justifications of `axiom`; none if it is not entailed."""
        return self._find_justifications(to_text(axiom), limit)

    def explain_inconsistency(self, *, limit: int = 1) -> list[Justification]:
        """At most `limit` minimal inconsistent sets of axioms; none for a consistent ontology."""
        return self._find_justifications(None, limit)

    def diagnose(self, *, roots: int | None = None, limit: int = 1) -> Diagnosis:
        """Find at most `roots` root unsatisfiable classes, each with `limit` justifications."""
        limits = MAX_JAVA_INT if roots is None else validate_limit(roots), validate_limit(limit)
        reply = self._query_json(self._client.explanation_queries.diagnoseIncoherence, *limits)
        return results.parse_diagnosis(reply)

    def prove(self, axiom: str | None = None, *, limit: int = 1) -> list[Proof]:
        """At most `limit` proofs of `axiom` or of inconsistency; none if that is not entailed."""
        arguments = None if axiom is None else to_text(axiom), validate_limit(limit)
        reply = self._query_json(self._client.explanation_queries.findProofs, *arguments)
        return ProofList(proofs.parse_proofs(reply))

    def find_counterexample(self, axiom: str) -> list[str]:
        """Assertions from a model in which `axiom` is false, or else an empty list."""
        query = self._client.explanation_queries.findCounterexample
        return list(self._query_json(query, to_text(axiom)))

    def rank_repairs(self, *, roots: int = 10, limit: int = 5) -> list[Repair]:
        """The axioms behind `roots` root classes, by how many classes their removal repairs."""
        limits = validate_limit(roots), validate_limit(limit)
        return proofs.parse_repairs(
            self._query_json(self._client.explanation_queries.rankRepairs, *limits)
        )

    def _find_justifications(self, axiom: str | None, limit: int) -> list[Justification]:
        arguments = axiom, validate_limit(limit)
        return list(
            self._query_json(self._client.explanation_queries.findJustifications, *arguments)
        )
