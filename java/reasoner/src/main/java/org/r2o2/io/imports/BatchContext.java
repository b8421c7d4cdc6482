package org.r2o2.io.imports;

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
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLAnonymousIndividual;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLInverseFunctionalObjectPropertyAxiom;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLSubAnnotationPropertyOfAxiom;
import org.semanticweb.owlapi.model.OWLSubPropertyAxiom;
import org.semanticweb.owlapi.model.OWLUnaryPropertyAxiom;

/**
 * Finds what a loaded ontology says about the terms of a batch of triples, in the form in which a
 * load of both would see it. The time is linear in the batch, unless it changes a property's kind.
 */
final class BatchContext {
  private final Set<OWLOntology> closure;
  private final RdfGraph batch;
  private final OWLDataFactory factory;

  /** The IRIs of the batch and of the restated triples, with the entities that they name. */
  private final Map<IRI, List<OWLEntity>> entitiesByIri = new HashMap<>();

  private final List<Triple> restatedTriples = new ArrayList<>();
  private final List<OWLAxiom> replacedAxioms = new ArrayList<>();

  BatchContext(OWLOntology ontology, RdfGraph batch, OWLDataFactory factory) {
    closure = ontology.getImportsClosure();
    this.batch = batch;
    this.factory = factory;
    batch.getTriples().forEach(this::findEntities);
    boolean hasRestatedAnnotations = restateAnnotations();
    if (hasRestatedAnnotations
        || batch.getTriples().stream().anyMatch(this::hasUnexpectedValue)
        || hasSpecializedVocabulary(closure)) {
      restateHierarchy();
    }
    restatedTriples.forEach(this::findEntities);
  }

  /** The entities to declare for the translation. */
  List<OWLEntity> getDeclaredEntities() {
    List<OWLEntity> entities = new ArrayList<>();
    entitiesByIri.values().forEach(entities::addAll);
    return entities;
  }

  /** Triples of the ontology that the batch may give further axioms. */
  List<Triple> getRestatedTriples() {
    return restatedTriples;
  }

  /** The annotation assertions among the restated triples, whose new translation replaces them. */
  List<OWLAxiom> getReplacedAxioms() {
    return replacedAxioms;
  }

  private void findEntities(Triple triple) {
    for (Object node : List.of(triple.subject, triple.predicate, triple.object)) {
      if (node instanceof IRI && !RdfGraph.isBlank(node)) {
        entitiesByIri.computeIfAbsent((IRI) node, this::findEntities);
      }
    }
  }

  private List<OWLEntity> findEntities(IRI iri) {
    List<OWLEntity> entities = new ArrayList<>(1);
    for (EntityType<?> type : EntityType.values()) {
      OWLEntity entity = factory.getOWLEntity(type, iri);
      // An undeclared annotation property is only a predicate of which nothing is known.
      if (type == EntityType.ANNOTATION_PROPERTY ? isDeclared(entity) : isInSignature(entity)) {
        entities.add(entity);
      }
    }
    return entities;
  }

  /** A predicate of which nothing was known may become logical, and its triples assertions. */
  private boolean restateAnnotations() {
    Set<IRI> predicates = new HashSet<>();
    for (Triple triple : batch.getVocabularyTriples()) {
      for (Object node :
          RdfTerms.isStructural(triple.term) ? List.of(triple.subject, triple.object) : List.of()) {
        if (node instanceof IRI && RdfTerms.getTerm(node).isEmpty()) {
          OWLEntity property = factory.getOWLAnnotationProperty((IRI) node);
          if (isInSignature(property) && !isDeclared(property)) {
            predicates.add((IRI) node);
          }
        }
      }
    }
    if (predicates.isEmpty()) {
      return false;
    }
    for (OWLAnnotationAssertionAxiom axiom : getAxioms(AxiomType.ANNOTATION_ASSERTION)) {
      IRI predicate = axiom.getProperty().getIRI();
      if (predicates.contains(predicate)) {
        restatedTriples.add(
            new Triple((IRI) toNode(axiom.getSubject()), predicate, toNode(axiom.getValue())));
        if (!axiom.isAnnotated()) {
          replacedAxioms.add(axiom);
        }
      }
    }
    return true;
  }

  private static OWLAnnotationValue toNode(OWLObject value) {
    return value instanceof OWLAnonymousIndividual
        ? RdfGraph.toBlankNode(((OWLAnonymousIndividual) value).getID().getID())
        : (OWLAnnotationValue) value;
  }

  /** Whether the user's predicate is not yet a property of the kind that the value needs. */
  private boolean hasUnexpectedValue(Triple triple) {
    EntityType<?> requiredType =
        triple.object instanceof IRI ? EntityType.OBJECT_PROPERTY : EntityType.DATA_PROPERTY;
    return triple.term.isEmpty()
        && entitiesByIri.getOrDefault(triple.predicate, List.of()).stream()
            .noneMatch(entity -> entity.isType(requiredType));
  }

  /**
   * Whether a subproperty of rdf:type or the like exists, which loads as an annotation property.
   */
  static boolean hasSpecializedVocabulary(Set<OWLOntology> closure) {
    for (OWLOntology member : closure) {
      for (var axiom : member.getAxioms(AxiomType.SUB_ANNOTATION_PROPERTY_OF)) {
        if (RdfTerms.isStructural(RdfTerms.getTerm(axiom.getSuperProperty().getIRI()))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Restates the superproperties of the predicates, and the functionality of them all. */
  private void restateHierarchy() {
    Map<IRI, List<Triple>> triplesBySubject = new HashMap<>();
    for (OWLAxiom axiom : getPropertyAxioms()) {
      Triple triple = toTriple(axiom);
      if (triple != null) {
        triplesBySubject.computeIfAbsent(triple.subject, iri -> new ArrayList<>()).add(triple);
      }
    }
    Deque<Object> queue = new ArrayDeque<>(entitiesByIri.keySet());
    while (!queue.isEmpty()) {
      List<Triple> triples = triplesBySubject.remove(queue.poll());
      for (Triple triple : triples == null ? List.<Triple>of() : triples) {
        restatedTriples.add(triple);
        queue.add(triple.object);
      }
    }
  }

  private List<OWLAxiom> getPropertyAxioms() {
    List<OWLAxiom> axioms = new ArrayList<>(getAxioms(AxiomType.SUB_ANNOTATION_PROPERTY_OF));
    axioms.addAll(getAxioms(AxiomType.SUB_OBJECT_PROPERTY));
    axioms.addAll(getAxioms(AxiomType.SUB_DATA_PROPERTY));
    axioms.addAll(getAxioms(AxiomType.FUNCTIONAL_OBJECT_PROPERTY));
    axioms.addAll(getAxioms(AxiomType.FUNCTIONAL_DATA_PROPERTY));
    axioms.addAll(getAxioms(AxiomType.INVERSE_FUNCTIONAL_OBJECT_PROPERTY));
    getAxioms(AxiomType.EQUIVALENT_OBJECT_PROPERTIES)
        .forEach(axiom -> axioms.addAll(axiom.asSubObjectPropertyOfAxioms()));
    getAxioms(AxiomType.EQUIVALENT_DATA_PROPERTIES)
        .forEach(axiom -> axioms.addAll(axiom.asSubDataPropertyOfAxioms()));
    return axioms;
  }

  /** Returns null if the axiom has an inverse property. */
  private static Triple toTriple(OWLAxiom axiom) {
    if (axiom instanceof OWLSubAnnotationPropertyOfAxiom) {
      OWLSubAnnotationPropertyOfAxiom inclusion = (OWLSubAnnotationPropertyOfAxiom) axiom;
      return toTriple(
          inclusion.getSubProperty(), "rdfs:subPropertyOf", inclusion.getSuperProperty());
    }
    if (axiom instanceof OWLSubPropertyAxiom) {
      OWLSubPropertyAxiom<?> inclusion = (OWLSubPropertyAxiom<?>) axiom;
      return toTriple(
          inclusion.getSubProperty(), "rdfs:subPropertyOf", inclusion.getSuperProperty());
    }
    String type =
        axiom instanceof OWLInverseFunctionalObjectPropertyAxiom
            ? "owl:InverseFunctionalProperty"
            : "owl:FunctionalProperty";
    return toTriple(
        ((OWLUnaryPropertyAxiom<?>) axiom).getProperty(),
        "rdf:type",
        Owl.FACTORY.getOWLClass(RdfTerms.getIri(type)));
  }

  private static Triple toTriple(OWLObject subject, String term, OWLObject object) {
    return subject instanceof OWLEntity && object instanceof OWLEntity
        ? new Triple(
            ((OWLEntity) subject).getIRI(), RdfTerms.getIri(term), ((OWLEntity) object).getIRI())
        : null;
  }

  private <T extends OWLAxiom> List<T> getAxioms(AxiomType<T> type) {
    List<T> axioms = new ArrayList<>();
    closure.forEach(member -> axioms.addAll(member.getAxioms(type)));
    return axioms;
  }

  private boolean isInSignature(OWLEntity entity) {
    return closure.stream().anyMatch(member -> member.containsEntityInSignature(entity));
  }

  private boolean isDeclared(OWLEntity entity) {
    return closure.stream().anyMatch(member -> member.isDeclared(entity));
  }
}
