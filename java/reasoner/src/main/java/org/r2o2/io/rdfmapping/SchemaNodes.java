package org.r2o2.io.rdfmapping;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;

/** The classes, properties, ontologies and axiom nodes that are not also named individuals. */
final class SchemaNodes {
  private static final Set<String> RELATIONS =
      Set.of(
          "rdfs:subClassOf",
          "owl:equivalentClass",
          "owl:disjointWith",
          "rdfs:subPropertyOf",
          "owl:equivalentProperty",
          "rdfs:domain",
          "rdfs:range");

  private final Collection<OWLOntology> ontologies;
  private final List<RdfGraph> graphs;

  /** Null until first needed; an ontology in OWL 2 DL never needs it. */
  private Set<Object> nodes;

  SchemaNodes(Collection<OWLOntology> ontologies, List<RdfGraph> graphs) {
    this.ontologies = ontologies;
    this.graphs = graphs;
  }

  boolean contains(Object node) {
    if (nodes == null) {
      nodes = new HashSet<>();
      graphs.forEach(graph -> graph.getVocabularyTriples().forEach(this::addNodes));
      for (OWLOntology ontology : ontologies) {
        for (OWLEntity entity : ontology.getSignature()) {
          nodes.add(entity.getIRI());
        }
      }
      for (OWLOntology ontology : ontologies) {
        ontology.getIndividualsInSignature().forEach(named -> nodes.remove(named.getIRI()));
      }
    }
    return nodes.contains(node);
  }

  private void addNodes(Triple triple) {
    String type = triple.typeTerm;
    if (RELATIONS.contains(triple.term)) {
      nodes.add(triple.subject);
      nodes.add(triple.object);
    } else if (RdfTerms.AXIOM_TYPES.contains(type)
        || RdfTerms.SCHEMA_TYPES.contains(type) && !type.equals("rdf:List")) {
      nodes.add(triple.subject);
    }
  }
}
