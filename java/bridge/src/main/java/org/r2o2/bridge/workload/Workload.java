package org.r2o2.bridge.workload;

import java.util.Locale;
import org.semanticweb.owlapi.model.IRI;

/**
 * A kind of operation. The operations of a workload are stored as an ontology, in which each axiom
 * is annotated with the index of its operation.
 */
enum Workload {
  /** {@code SubClassOf(subject expression)}: query the expression's direct subclasses. */
  SUBCLASSES,
  /** {@code SubClassOf(subject expression)}: query the expression's direct superclasses. */
  SUPERCLASSES,
  /** Add the axioms, flush, and query the direct superclasses and subclasses of the subject. */
  ADD_CLASS,
  /** Add the axioms, flush, and query the direct types of the subject. */
  ADD_INDIVIDUAL,
  /** {@code SubClassOf(subject expression)}: query all instances of the expression. */
  INSTANCES;

  /** Parses the command line's spelling, such as "add-class". */
  static Workload parseName(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** Returns the IRI of the class or individual that an operation introduces. */
  IRI getSubjectIri(int operationIndex) {
    return IRI.create("urn:r2o2:bench:" + name() + ":operation" + operationIndex);
  }

  boolean isEdit() {
    return this == ADD_CLASS || this == ADD_INDIVIDUAL;
  }
}
