package org.r2o2.bridge.triples;

import org.semanticweb.owlapi.model.EntityType;

/** Receives triples. It is fastest if a repeated subject, predicate or class is the same object. */
public interface TripleHandler {
  void handleTriple(RdfTerm subject, RdfTerm predicate, RdfTerm object);

  default void handleDeclaration(RdfTerm entity, EntityType<?> type) {
    handleTriple(entity, RdfTerm.TYPE, TripleAdapter.getTypeTerm(type));
  }
}
