package org.r2o2.io.rdfmapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdf.StructureException;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationValue;

/** The triples of an imports closure's expression, list and axiom nodes, by subject. */
final class NodeIndex {

  private final Map<Object, List<Triple>> bySubject = new HashMap<>();
  private final Set<Object> listCells = new HashSet<>();

  NodeIndex(List<RdfGraph> graphs) {
    for (RdfGraph graph : graphs) {
      Set<IRI> namedNodes = new HashSet<>();
      for (Triple triple : graph.getVocabularyTriples()) {
        if (!RdfGraph.isBlank(triple.subject) && startsNode(triple)) {
          namedNodes.add(triple.subject);
        }
      }
      for (Triple triple : graph.getTriples()) {
        if (RdfGraph.isBlank(triple.subject) || namedNodes.contains(triple.subject)) {
          bySubject.computeIfAbsent(triple.subject, node -> new ArrayList<>(4)).add(triple);
        }
      }
    }
  }

  static boolean startsNode(Triple triple) {
    switch (triple.term) {
      case "rdf:type":
        String type = triple.typeTerm;
        return RdfTerms.AXIOM_TYPES.contains(type) || type.equals("swrl:Variable");
      case "owl:onProperty":
      case "owl:members":
      case "owl:distinctMembers":
      case "swrl:head":
        return true;
      default:
        return RdfTerms.isStructural(triple.term) && !RdfTerms.AXIOMS.contains(triple.term);
    }
  }

  List<Triple> getTriples(Object node) {
    return bySubject.getOrDefault(node, List.of());
  }

  boolean hasType(Object node, String type) {
    for (Triple triple : getTriples(node)) {
      if (triple.hasType(type)) {
        return true;
      }
    }
    return false;
  }

  /** Any value of the predicate, or null. */
  OWLAnnotationValue findValue(Object node, String term) {
    for (Triple triple : getTriples(node)) {
      if (triple.term.equals(term)) {
        return triple.object;
      }
    }
    return null;
  }

  /** The only value of the first of the predicates that the node has. */
  OWLAnnotationValue getValue(Object node, String... terms) {
    for (String term : terms) {
      OWLAnnotationValue value = findValue(node, term);
      if (value != null) {
        for (Triple triple : getTriples(node)) {
          if (triple.term.equals(term) && !triple.object.equals(value)) {
            throw new StructureException("one node has two values for " + term);
          }
        }
        return value;
      }
    }
    throw new StructureException("a node is incomplete: it has no " + terms[0]);
  }

  /** The members of the list that is the value of the predicate {@code term}. */
  List<OWLAnnotationValue> getList(Object head, String term) {
    List<OWLAnnotationValue> members = new ArrayList<>();
    Set<Object> cells = new HashSet<>();
    for (Object cell = head; !RdfTerms.getTerm(cell).equals("rdf:nil"); ) {
      if (findValue(cell, "rdf:first") == null || findValue(cell, "rdf:rest") == null) {
        throw new StructureException("the value of " + term + " is not a complete list");
      }
      if (!cells.add(cell)) {
        throw new StructureException("the list of " + term + " loops");
      }
      members.add(getValue(cell, "rdf:first"));
      cell = getValue(cell, "rdf:rest");
    }
    listCells.addAll(cells);
    return members;
  }

  /** As {@link #getList}, but empty for a malformed list, which the translation reports later. */
  List<OWLAnnotationValue> findList(Object head) {
    try {
      return getList(head, "");
    } catch (StructureException e) {
      return List.of();
    }
  }

  /** Whether the node is a cell of a list that has been read as part of OWL's syntax. */
  boolean isSyntaxListCell(Object node) {
    return listCells.contains(node);
  }

  static IRI requireIri(Object node) {
    if (!(node instanceof IRI)) {
      throw new StructureException(
          "the literal " + RdfTerms.formatNode(node) + " occurs where an IRI is expected");
    }
    return (IRI) node;
  }
}
