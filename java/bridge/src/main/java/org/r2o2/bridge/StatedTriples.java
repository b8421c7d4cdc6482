package org.r2o2.bridge;

import java.util.Set;
import java.util.stream.Stream;
import org.r2o2.bridge.triples.RdfTerm;
import org.r2o2.bridge.triples.TripleHandler;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnonymousIndividual;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Lists the statements that SPARQL sees as they are written, because no reasoner lists them. */
final class StatedTriples {
  private final OWLOntology ontology;
  private final TripleHandler handler;

  StatedTriples(OWLOntology ontology, TripleHandler handler) {
    this.ontology = ontology;
    this.handler = handler;
  }

  /** Declares the classes and properties. */
  void addDeclarations() {
    Stream.<Set<? extends OWLEntity>>of(
            ontology.getClassesInSignature(Imports.INCLUDED),
            ontology.getObjectPropertiesInSignature(Imports.INCLUDED),
            ontology.getDataPropertiesInSignature(Imports.INCLUDED),
            ontology.getAnnotationPropertiesInSignature(Imports.INCLUDED))
        .flatMap(Set::stream)
        .filter(entity -> !entity.isBuiltIn())
        .forEach(entity -> handler.handleDeclaration(RdfTerm.of(entity), entity.getEntityType()));
  }

  void addAnnotations() {
    streamAxioms(AxiomType.ANNOTATION_ASSERTION)
        .forEach(each -> addTriple(each.getSubject(), each.getProperty(), each.getValue()));
  }

  /** Adds the assertions that have an anonymous individual. */
  void addAnonymousAssertions() {
    if (ontology.getImportsClosure().stream()
        .allMatch(member -> member.getAnonymousIndividuals().isEmpty())) {
      return;
    }
    streamAxioms(AxiomType.CLASS_ASSERTION)
        .filter(each -> each.getIndividual().isAnonymous())
        .filter(each -> each.getClassExpression() instanceof OWLClass)
        .forEach(each ->
            handler.handleTriple(
                toTerm(each.getIndividual()), RdfTerm.TYPE, toTerm(each.getClassExpression())));
    streamAxioms(AxiomType.OBJECT_PROPERTY_ASSERTION)
        .filter(each -> each.getSubject().isAnonymous() || each.getObject().isAnonymous())
        .map(each -> each.getSimplified())
        .forEach(each -> addTriple(each.getSubject(), each.getProperty(), each.getObject()));
    streamAxioms(AxiomType.DATA_PROPERTY_ASSERTION)
        .filter(each -> each.getSubject().isAnonymous())
        .forEach(each -> addTriple(each.getSubject(), each.getProperty(), each.getObject()));
  }

  private <T extends OWLAxiom> Stream<T> streamAxioms(AxiomType<T> type) {
    return ontology.getImportsClosure().stream().flatMap(member -> member.getAxioms(type).stream());
  }

  private void addTriple(OWLObject subject, OWLObject predicate, OWLObject object) {
    handler.handleTriple(toTerm(subject), toTerm(predicate), toTerm(object));
  }

  private static RdfTerm toTerm(OWLObject object) {
    return switch (object) {
      case OWLLiteral literal -> RdfTerm.of(literal);
      case OWLAnonymousIndividual individual -> RdfTerm.ofBlankNode(individual.toStringID());
      case IRI iri -> RdfTerm.ofIri(iri.toString());
      default -> RdfTerm.of((OWLEntity) object);
    };
  }
}
