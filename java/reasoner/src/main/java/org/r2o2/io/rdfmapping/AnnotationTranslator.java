package org.r2o2.io.rdfmapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.io.document.NestingLimit;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdf.StructureException;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLDataFactory;

/** Translates the annotations of one graph's ontology, axioms and annotations. */
final class AnnotationTranslator {
  private static final Set<String> REIFICATION_PARTS =
      Set.of("rdf:subject", "rdf:predicate", "rdf:object");

  private final OWLDataFactory factory;
  private final NodeIndex index;

  /** The owl:Annotation nodes, by the subject, predicate and object that they annotate. */
  private final Map<List<Object>, List<IRI>> nestedNodes = new HashMap<>();

  AnnotationTranslator(RdfGraph graph, OWLDataFactory factory, NodeIndex index) {
    this.factory = factory;
    this.index = index;
    for (Triple triple : graph.getVocabularyTriples()) {
      Triple target = triple.hasType("owl:Annotation") ? findTarget(triple.subject, index) : null;
      if (target != null) {
        nestedNodes
            .computeIfAbsent(createKey(target), key -> new ArrayList<>())
            .add(triple.subject);
      }
    }
  }

  /** Adds the triple that each owl:Axiom node annotates; a file need not also state it. */
  static void addAnnotatedTriples(RdfGraph graph, NodeIndex index) {
    List<Triple> targets = new ArrayList<>();
    for (Triple triple : graph.getVocabularyTriples()) {
      Triple target = triple.hasType("owl:Axiom") ? findTarget(triple.subject, index) : null;
      if (target != null) {
        targets.add(target);
      }
    }
    // They come first, so that the translation can skip their unannotated duplicates.
    if (!targets.isEmpty()) {
      graph.editTriples(triples -> triples.addAll(0, targets));
    }
  }

  private static Triple findTarget(IRI node, NodeIndex index) {
    Object source = findPart(node, index, "owl:annotatedSource", "rdf:subject");
    Object property = findPart(node, index, "owl:annotatedProperty", "rdf:predicate");
    OWLAnnotationValue target = findPart(node, index, "owl:annotatedTarget", "rdf:object");
    return source instanceof IRI && property instanceof IRI && target != null
        ? new Triple((IRI) source, (IRI) property, target, node)
        : null;
  }

  private static OWLAnnotationValue findPart(
      IRI node, NodeIndex index, String term, String legacy) {
    OWLAnnotationValue value = index.findValue(node, term);
    return value == null ? index.findValue(node, legacy) : value;
  }

  /** The annotations on an axiom node, or none if {@code node} is null. */
  Set<OWLAnnotation> translateNode(IRI node) {
    return node == null ? Set.of() : translateNode(node, 0);
  }

  OWLAnnotation translateTriple(Triple triple) {
    return translateTriple(triple, 0);
  }

  static OWLAnnotationValue translateValue(OWLDataFactory factory, OWLAnnotationValue value) {
    return RdfGraph.isBlank(value) ? factory.getOWLAnonymousIndividual(value.toString()) : value;
  }

  private Set<OWLAnnotation> translateNode(IRI node, int depth) {
    if (depth > NestingLimit.MAX_DEPTH) {
      throw new StructureException(NestingLimit.ERROR_MESSAGE);
    }
    Set<OWLAnnotation> annotations = new HashSet<>(4);
    for (Triple triple : index.getTriples(node)) {
      if (!RdfTerms.isStructural(triple.term) && !REIFICATION_PARTS.contains(triple.term)) {
        annotations.add(translateTriple(triple, depth));
      }
    }
    return annotations;
  }

  private OWLAnnotation translateTriple(Triple triple, int depth) {
    Set<OWLAnnotation> nested = new HashSet<>(0);
    if (!nestedNodes.isEmpty()) {
      for (IRI node : nestedNodes.getOrDefault(createKey(triple), List.of())) {
        nested.addAll(translateNode(node, depth + 1));
      }
    }
    return factory.getOWLAnnotation(
        factory.getOWLAnnotationProperty(triple.predicate),
        translateValue(factory, triple.object),
        nested);
  }

  private static List<Object> createKey(Triple triple) {
    return List.of(triple.subject, triple.predicate, triple.object);
  }
}
