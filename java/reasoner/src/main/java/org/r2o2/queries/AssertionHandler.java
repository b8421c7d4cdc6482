package org.r2o2.queries;

import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;

/**
 * Receives entailed assertions, each once, grouped by subject. The calls come one at a time, but
 * maybe not on the caller's thread, and must not use the reasoner.
 */
public interface AssertionHandler {
  /** Precedes the assertions about each named individual, even if there are none. */
  default void startIndividual(OWLNamedIndividual subject) {}

  default void handleType(OWLNamedIndividual subject, OWLClass type) {}

  default void handleObjectValue(
      OWLNamedIndividual subject, OWLObjectProperty property, OWLNamedIndividual value) {}

  default void handleDataValue(
      OWLNamedIndividual subject, OWLDataProperty property, OWLLiteral value) {}

  default void handleSameIndividual(OWLNamedIndividual subject, OWLNamedIndividual other) {}
}
