package org.r2o2.io.rdfmapping;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;

/** Decides which nodes of an imports closure are data ranges rather than classes. */
final class DatatypeInference {
  private static final Set<String> BUILT_IN =
      Set.of(
          "rdfs:Literal",
          "rdf:PlainLiteral",
          "rdf:langString",
          "rdf:XMLLiteral",
          "rdf:HTML",
          "rdf:JSON",
          "owl:real",
          "owl:rational");

  private final NodeIndex index;
  private final Set<Object> datatypes = new HashSet<>();
  private final Set<Object> classes = new HashSet<>();
  private final Map<Object, Boolean> blankNodes = new HashMap<>();
  private final Map<IRI, List<IRI>> supertypes = new HashMap<>();

  DatatypeInference(Collection<OWLOntology> ontologies, List<RdfGraph> graphs, NodeIndex index) {
    this.index = index;
    Set<Object> dataProperties = new HashSet<>();
    for (OWLOntology ontology : ontologies) {
      ontology.getDatatypesInSignature().forEach(type -> datatypes.add(type.getIRI()));
      ontology.getClassesInSignature().forEach(type -> classes.add(type.getIRI()));
      ontology.getDataPropertiesInSignature().forEach(p -> dataProperties.add(p.getIRI()));
    }
    for (OWLOntology ontology : ontologies) {
      ontology.getObjectPropertiesInSignature().forEach(p -> dataProperties.remove(p.getIRI()));
    }
    List<Triple> links = new ArrayList<>();
    Set<Object> candidates = new HashSet<>();
    for (RdfGraph graph : graphs) {
      datatypes.addAll(graph.getLiteralDatatypes());
      for (Triple triple : graph.getVocabularyTriples()) {
        collectEvidence(triple, dataProperties, candidates, links);
      }
    }
    if (!candidates.isEmpty()) {
      graphs.forEach(graph -> graph.getTriples().forEach(t -> excludeClasses(t, candidates)));
      candidates.removeIf(node -> RdfGraph.isBlank(node) || !RdfTerms.getTerm(node).isEmpty());
      candidates.removeAll(classes);
      datatypes.addAll(candidates);
    }
    propagate(links);
  }

  /** Whether the node is a datatype or an anonymous data range. */
  boolean isDataRange(Object node) {
    if (datatypes.contains(node)) {
      return true;
    }
    if (!RdfGraph.isBlank(node)) {
      return isBuiltIn(node);
    }
    Boolean known = blankNodes.putIfAbsent(node, false);
    if (known != null) {
      return known;
    }
    for (Triple triple : index.getTriples(node)) {
      if (constructsDataRange(triple)) {
        blankNodes.put(node, true);
        return true;
      }
    }
    return false;
  }

  /** The nodes from which {@link #isDataRange} follows, apart from the built-in ones. */
  Set<Object> getInferredDatatypes() {
    return datatypes;
  }

  static boolean isBuiltIn(Object node) {
    String term = RdfTerms.getTerm(node);
    return term.startsWith("xsd:") || BUILT_IN.contains(term);
  }

  /** The data ranges of which the datatype is stated to be a subclass. */
  List<IRI> getSupertypes(IRI datatype) {
    return supertypes.getOrDefault(datatype, List.of());
  }

  private void collectEvidence(
      Triple triple, Set<Object> dataProperties, Set<Object> candidates, List<Triple> links) {
    switch (triple.term) {
      case "rdf:type":
        if (triple.hasType("rdfs:Datatype") || triple.hasType("owl:DataRange")) {
          datatypes.add(triple.subject);
        }
        break;
      case "rdfs:range":
        if (dataProperties.contains(triple.subject)) {
          candidates.add(triple.object);
        }
        break;
      case "owl:someValuesFrom":
      case "owl:allValuesFrom":
        if (dataProperties.contains(index.findValue(triple.subject, "owl:onProperty"))) {
          candidates.add(triple.object);
        }
        break;
      case "owl:onDataRange":
      case "owl:onDatatype":
      case "owl:datatypeComplementOf":
      case "swrl:dataRange":
        datatypes.add(triple.object);
        break;
      default:
        break;
    }
    if (triple.object instanceof IRI
        && (triple.term.equals("owl:equivalentClass")
            || triple.term.equals("rdfs:subClassOf")
            || RdfTerms.CONNECTIVES.contains(triple.term) && !RdfGraph.isBlank(triple.subject))) {
      links.add(triple);
    }
  }

  private void excludeClasses(Triple triple, Set<Object> candidates) {
    if (triple.term.equals("rdf:type") || triple.term.equals("rdfs:domain")) {
      candidates.remove(triple.object);
    }
    if (triple.hasType("rdfs:Class") || triple.term.equals("rdfs:subClassOf")) {
      candidates.remove(triple.subject);
    }
  }

  /** A name is a datatype if it is defined as a data range, or is undeclared and below one. */
  private void propagate(List<Triple> links) {
    Deque<Object> queue = new ArrayDeque<>();
    for (Triple link : links) {
      boolean equivalence = link.term.equals("owl:equivalentClass");
      if (RdfTerms.CONNECTIVES.contains(link.term)) {
        if (constructsDataRange(link) && datatypes.add(link.subject)) {
          queue.add(link.subject);
        }
      } else if (isDataRange(link.object)) {
        queue.add(link.object);
      } else if (equivalence && isDataRange(link.subject)) {
        queue.add(link.subject);
      }
    }
    if (queue.isEmpty()) {
      return;
    }
    Map<Object, List<Object>> subtypeLink = new HashMap<>();
    for (Triple link : links) {
      if (!RdfTerms.CONNECTIVES.contains(link.term)) {
        subtypeLink.computeIfAbsent(link.object, node -> new ArrayList<>()).add(link.subject);
      }
      if (link.term.equals("owl:equivalentClass")) {
        subtypeLink.computeIfAbsent(link.subject, node -> new ArrayList<>()).add(link.object);
      }
    }
    while (!queue.isEmpty()) {
      Object range = queue.poll();
      for (Object node : subtypeLink.getOrDefault(range, List.of())) {
        if ((RdfGraph.isBlank(range) || !classes.contains(node))
            && !RdfGraph.isBlank(node)
            && RdfTerms.getTerm(node).isEmpty()
            && datatypes.add(node)) {
          queue.add(node);
        }
      }
      subtypeLink.remove(range);
    }
    blankNodes.values().removeIf(known -> !known);
    for (Triple link : links) {
      if (link.term.equals("rdfs:subClassOf")
          && isDataRange(link.subject)
          && isDataRange(link.object)
          && !RdfTerms.getTerm(link.object).equals("rdfs:Literal")) {
        supertypes.computeIfAbsent(link.subject, type -> new ArrayList<>()).add((IRI) link.object);
      }
    }
  }

  private boolean constructsDataRange(Triple triple) {
    switch (triple.term) {
      case "owl:onDatatype":
      case "owl:datatypeComplementOf":
        return true;
      case "owl:oneOf":
        return index.findValue(triple.object, "rdf:first") instanceof OWLLiteral;
      case "owl:unionOf":
      case "owl:intersectionOf":
        List<OWLAnnotationValue> members = index.findList(triple.object);
        for (OWLAnnotationValue member : members) {
          if (!isDataRange(member)) {
            return false;
          }
        }
        return !members.isEmpty();
      default:
        return false;
    }
  }
}
