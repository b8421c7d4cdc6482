package org.r2o2.io.rdfmapping;

import java.util.ArrayDeque;
import java.util.ArrayList;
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

/**
 * Materialises what RDFS entails from specialisations of OWL's own vocabulary, which no axiom can
 * express: a subproperty of rdf:type or rdfs:subClassOf, or a subclass of owl:TransitiveProperty.
 */
final class RdfsMaterializer {
  private RdfsMaterializer() {}

  static void materialize(List<RdfGraph> graphs) {
    Set<List<Object>> derived = new HashSet<>();
    int previousCount;
    do {
      previousCount = derived.size();
      Map<IRI, Set<IRI>> predicates = findSpecializations(graphs, "rdfs:subPropertyOf");
      Map<IRI, Set<IRI>> types = findSpecializations(graphs, "rdfs:subClassOf");
      if (predicates.isEmpty() && types.isEmpty()) {
        return;
      }
      for (RdfGraph graph : graphs) {
        for (Triple triple : List.copyOf(graph.getTriples())) {
          if (!(triple.object instanceof IRI)) {
            continue;
          }
          for (IRI predicate : predicates.getOrDefault(triple.predicate, Set.of())) {
            addTriple(graph, new Triple(triple.subject, predicate, triple.object), derived);
          }
          if (triple.term.equals("rdf:type")) {
            for (IRI type : types.getOrDefault(triple.object, Set.of())) {
              addTriple(graph, new Triple(triple.subject, triple.predicate, type), derived);
            }
          }
        }
      }
    } while (derived.size() > previousCount);
  }

  private static void addTriple(RdfGraph graph, Triple triple, Set<List<Object>> derived) {
    if (derived.add(List.of(triple.subject, triple.predicate, triple.object))) {
      graph.append(triple);
    }
  }

  /** For each user-defined term, the logical terms above it in the hierarchy {@code relation}. */
  private static Map<IRI, Set<IRI>> findSpecializations(List<RdfGraph> graphs, String relation) {
    String equivalence =
        relation.equals("rdfs:subClassOf") ? "owl:equivalentClass" : "owl:equivalentProperty";
    List<Triple> links = new ArrayList<>();
    Set<IRI> roots = new HashSet<>();
    for (RdfGraph graph : graphs) {
      for (Triple triple : graph.getVocabularyTriples()) {
        if (triple.object instanceof IRI
            && (triple.term.equals(relation) || triple.term.equals(equivalence))) {
          links.add(triple);
          if (triple.term.equals(equivalence)) {
            links.add(new Triple((IRI) triple.object, triple.predicate, triple.subject));
          }
        }
      }
    }
    links.stream()
        .filter(link -> isLogicalTerm(RdfTerms.getTerm(link.object)))
        .forEach(link -> roots.add((IRI) link.object));
    Map<IRI, Set<IRI>> ancestors = new HashMap<>();
    if (roots.isEmpty()) {
      return ancestors;
    }
    Map<Object, List<IRI>> children = new HashMap<>();
    for (Triple link : links) {
      if (RdfTerms.getTerm(link.subject).isEmpty()) {
        children.computeIfAbsent(link.object, parent -> new ArrayList<>()).add(link.subject);
      }
    }
    for (IRI root : roots) {
      Deque<IRI> queue = new ArrayDeque<>(List.of(root));
      while (!queue.isEmpty()) {
        for (IRI child : children.getOrDefault(queue.poll(), List.of())) {
          if (ancestors.computeIfAbsent(child, term -> new HashSet<>()).add(root)) {
            queue.add(child);
          }
        }
      }
    }
    return ancestors;
  }

  private static boolean isLogicalTerm(String term) {
    return RdfTerms.AXIOMS.contains(term) && !term.equals("owl:imports")
        || RdfTerms.OBJECT_CHARACTERISTICS.contains(term)
        || RdfTerms.FUNCTIONAL_CHARACTERISTICS.contains(term);
  }
}
