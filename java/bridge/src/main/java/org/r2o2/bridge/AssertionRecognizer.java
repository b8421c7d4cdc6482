package org.r2o2.bridge;

import java.util.List;
import org.r2o2.io.TripleEditor;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.vocab.OWLRDFVocabulary;

/** Recognises the triples that are assertions whatever their context, and so need no RDF parser. */
final class AssertionRecognizer {
  private static final IRI RDF_TYPE = OWLRDFVocabulary.RDF_TYPE.getIRI();
  private static final String W3C_NAMESPACE = "http://www.w3.org/";
  private static final List<EntityType<?>> SCHEMA_TYPES =
      EntityType.values().stream().filter(type -> type != EntityType.NAMED_INDIVIDUAL).toList();

  private final OWLOntology ontology;

  AssertionRecognizer(OWLOntology ontology) {
    this.ontology = ontology;
  }

  /**
   * Returns the class or object property assertion that {@link TripleEditor} would make of {@code
   * text}. Returns null unless that is one triple of IRIs, of which none is punned or reserved.
   *
   * @param text N-Triples with single spaces and no escapes in IRIs
   */
  OWLAxiom findAssertion(String text) {
    String[] terms = text.split(" ", 4);
    if (terms.length != 4 || !terms[3].equals(".\n")) {
      return null;
    }
    IRI[] iris = new IRI[3];
    for (int index = 0; index < 3; index++) {
      if (!terms[index].startsWith("<")) {
        return null;
      }
      iris[index] = IRI.create(terms[index].substring(1, terms[index].length() - 1));
    }
    if (!hasOnlyType(iris[0], EntityType.NAMED_INDIVIDUAL)) {
      return null;
    }
    OWLNamedIndividual subject = Owl.FACTORY.getOWLNamedIndividual(iris[0]);
    if (iris[1].equals(RDF_TYPE)) {
      return hasOnlyType(iris[2], EntityType.CLASS)
          ? Owl.FACTORY.getOWLClassAssertionAxiom(Owl.FACTORY.getOWLClass(iris[2]), subject)
          : null;
    }
    return hasOnlyType(iris[1], EntityType.OBJECT_PROPERTY)
            && hasOnlyType(iris[2], EntityType.NAMED_INDIVIDUAL)
        ? Owl.FACTORY.getOWLObjectPropertyAssertionAxiom(
            Owl.FACTORY.getOWLObjectProperty(iris[1]),
            subject,
            Owl.FACTORY.getOWLNamedIndividual(iris[2]))
        : null;
  }

  /** Whether {@code iri} is in the schema with this type and no other; an individual, with none. */
  private boolean hasOnlyType(IRI iri, EntityType<?> expectedType) {
    if (iri.getNamespace().startsWith(W3C_NAMESPACE)) {
      return false;
    }
    for (EntityType<?> type : SCHEMA_TYPES) {
      boolean isInSignature =
          ontology.containsEntityInSignature(Owl.FACTORY.getOWLEntity(type, iri), Imports.INCLUDED);
      if (isInSignature != (type == expectedType)) {
        return false;
      }
    }
    return true;
  }
}
