"""Queries about classes, properties and individuals."""

from collections.abc import Callable
from typing import Any

from r2o2 import results
from r2o2.api.arguments import Name, to_text
from r2o2.api.base import OntologyBase
from r2o2.errors import BadInputError
from r2o2.results import Classification, DataValue, Entity, Hierarchy

_NOTHING_IRI = "http://www.w3.org/2002/07/owl#Nothing"


class QueryMethods(OntologyBase):
    def classes(self) -> set[Entity]:
        return self._get_entities("Class")

    def individuals(self) -> set[Entity]:
        return self._get_entities("NamedIndividual")

    def get_object_properties(self) -> set[Entity]:
        return self._get_entities("ObjectProperty")

    def get_data_properties(self) -> set[Entity]:
        return self._get_entities("DataProperty")

    def entity(self, name: str) -> Entity:
        """The class, property or individual with this IRI, CURIE or label."""
        matches = results.parse_entities(
            self._query_json(self._client.ontology_queries.findEntities, to_text(name))
        )
        if not matches:
            raise BadInputError(f"the ontology has nothing called {name!r}")
        if len(matches) > 1:
            raise BadInputError(
                f"{name!r} is ambiguous; use one of {', '.join(sorted(map(str, matches)))}"
            )
        return matches.pop()

    def is_consistent(self) -> bool:
        return bool(self._query_json(self._client.taxonomy_queries.isConsistent))

    def is_satisfiable(self, expression: Name) -> bool:
        return self._query_boolean("satisfiable", expression)

    def classify(self) -> Classification:
        """Compute the hierarchy, and return the outcome. The ontology may be inconsistent."""
        return results.parse_classification(
            self._query_json(self._client.taxonomy_queries.classify), self._omissions
        )

    def unsatisfiable(self) -> set[Entity]:
        """The classes that can have no instance, without owl:Nothing."""
        return {c for c in self.equivalents(f"<{_NOTHING_IRI}>") if c.iri != _NOTHING_IRI}

    def hierarchy(self) -> Hierarchy:
        """The direct superclasses of every satisfiable class, owl:Thing included."""
        query = self._client.taxonomy_queries.getHierarchy
        return Hierarchy(self._get_relation("superclasses", True, query))

    def subclasses(self, expression: Name, *, direct: bool = False) -> set[Entity]:
        """The satisfiable classes strictly below."""
        return self._query_entities("subclasses", expression, direct)

    def superclasses(self, expression: Name, *, direct: bool = False) -> set[Entity]:
        """The classes strictly above, owl:Thing included."""
        return self._query_entities("superclasses", expression, direct)

    def equivalents(self, expression: Name) -> set[Entity]:
        """The equivalent classes. A named class is among its own."""
        return self._query_entities("equivalents", expression, False)

    def get_subproperties(self, name: Name, *, direct: bool = False) -> set[Entity]:
        """The named properties strictly below, without those that can have no value."""
        return self._query_entities("subproperties", name, direct)

    def get_superproperties(self, name: Name, *, direct: bool = False) -> set[Entity]:
        """The named properties strictly above, the top property included."""
        return self._query_entities("superproperties", name, direct)

    def get_equivalent_properties(self, name: Name) -> set[Entity]:
        """The equivalent named properties, this one included."""
        return self._query_entities("equivalentProperties", name, False)

    def get_inverse_properties(self, object_property: Name) -> set[Entity]:
        return self._query_entities("inverseProperties", object_property, False)

    def get_property_hierarchy(self) -> Hierarchy:
        """The direct superproperties of every object and data property."""
        query = self._client.request_handler.getPropertyHierarchy
        return Hierarchy(results.parse_relation(self._query_json(query)))

    def instances(self, expression: Name, *, direct: bool = False) -> set[Entity]:
        return self._query_entities("instances", expression, direct)

    def types(self, individual: Name, *, direct: bool = False) -> set[Entity]:
        return self._query_entities("types", individual, direct)

    def get_same_individuals(self, individual: Name) -> set[Entity]:
        """The individuals that are entailed to be equal to this one, itself included."""
        return self._query_entities("same", individual, False)

    def get_object_values(self, individual: Name, object_property: Name) -> set[Entity]:
        """The named individuals to which the property is entailed to relate this one."""
        names = to_text(individual), to_text(object_property)
        return self._run_query(self._client.query_object_values, *names)

    def get_data_values(self, individual: Name, data_property: Name) -> set[DataValue]:
        """The entailed values that the ontology writes as literals or that its rules compute."""
        names = to_text(individual), to_text(data_property)
        return self._run_query(self._client.query_data_values, *names)

    def realize(self, *, direct: bool = True) -> dict[Entity, set[Entity]]:
        """The types of every individual."""
        return self._get_relation(
            "types", direct, self._client.taxonomy_queries.getTypes, bool(direct)
        )

    def entails(self, axiom: str) -> bool:
        """Whether an axiom in Manchester syntax is entailed, such as "Tandem SubClassOf Cycle"."""
        return self._query_boolean("entailed", axiom)

    def _get_entities(self, type_name: str) -> set[Entity]:
        query = self._client.ontology_queries.getEntities
        return results.parse_entities(self._query_json(query, type_name))

    def _get_relation(
        self, name: str, direct: bool, query: Callable[..., Any], *arguments: object
    ) -> dict[Entity, set[Entity]]:
        relations = self._relations
        if (name, direct) not in relations:
            relations[name, direct] = results.parse_relation(self._query_json(query, *arguments))
        return {key: values.copy() for key, values in relations[name, direct].items()}

    def _query_entities(self, name: str, subject: Name, direct: bool) -> set[Entity]:
        relation = self._relations.get((name, direct))
        if relation is not None and isinstance(subject, Entity) and subject in relation:
            return relation[subject].copy()
        return self._run_query(self._client.query_entities, name, to_text(subject), bool(direct))

    def _query_boolean(self, name: str, subject: Name) -> bool:
        return self._run_query(self._client.query_boolean, name, to_text(subject))
