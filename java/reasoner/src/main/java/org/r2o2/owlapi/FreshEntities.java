package org.r2o2.owlapi;

import java.util.concurrent.atomic.AtomicLong;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnonymousIndividual;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;

/** Entities that occur in no ontology. */
public final class FreshEntities {
  /** HermiT leaves classes whose IRIs start with "internal:" out of its classification. */
  public static final String HELPER_NAMESPACE = "internal:r2o2#";

  private static final String NAMESPACE = "urn:r2o2:fresh#";

  private static final AtomicLong NEXT = new AtomicLong();

  private FreshEntities() {}

  /** An auxiliary class that no answer covers. */
  public static OWLClass createAuxiliaryClass() {
    return Owl.FACTORY.getOWLClass(createIri(HELPER_NAMESPACE));
  }

  /** A class whose position in the taxonomy, or whose instances, answer a query. */
  public static OWLClass createQueryClass() {
    return Owl.FACTORY.getOWLClass(createIri(NAMESPACE));
  }

  public static OWLObjectProperty createObjectProperty() {
    return Owl.FACTORY.getOWLObjectProperty(createIri(NAMESPACE));
  }

  public static OWLDataProperty createDataProperty() {
    return Owl.FACTORY.getOWLDataProperty(createIri(NAMESPACE));
  }

  /** A datatype without a definition, which may be any set of values. */
  public static OWLDatatype createDatatype() {
    return Owl.FACTORY.getOWLDatatype(createIri(NAMESPACE));
  }

  public static OWLNamedIndividual createNamedIndividual() {
    return Owl.FACTORY.getOWLNamedIndividual(createIri(NAMESPACE));
  }

  /** An arbitrary element: rules and keys do not apply to it, as they would to a named one. */
  public static OWLAnonymousIndividual createAnonymousIndividual() {
    return Owl.FACTORY.getOWLAnonymousIndividual("r2o2-fresh-" + NEXT.incrementAndGet());
  }

  private static IRI createIri(String namespace) {
    return IRI.create(namespace, "f" + NEXT.incrementAndGet());
  }
}
