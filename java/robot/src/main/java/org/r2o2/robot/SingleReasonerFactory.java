package org.r2o2.robot;

import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.OWLReasonerConfiguration;
import org.semanticweb.owlapi.reasoner.OWLReasonerFactory;

/** Supplies one existing reasoner to an operation that accepts only a factory. */
final class SingleReasonerFactory implements OWLReasonerFactory {
  private final OWLReasoner reasoner;

  SingleReasonerFactory(OWLReasoner reasoner) {
    this.reasoner = reasoner;
  }

  @Override
  public String getReasonerName() {
    return reasoner.getReasonerName();
  }

  @Override
  public OWLReasoner createReasoner(OWLOntology ontology) {
    if (ontology != reasoner.getRootOntology()) {
      throw createUnsupportedException();
    }
    return reasoner;
  }

  @Override
  public OWLReasoner createReasoner(OWLOntology ontology, OWLReasonerConfiguration configuration) {
    throw createUnsupportedException();
  }

  @Override
  public OWLReasoner createNonBufferingReasoner(OWLOntology ontology) {
    throw createUnsupportedException();
  }

  @Override
  public OWLReasoner createNonBufferingReasoner(
      OWLOntology ontology, OWLReasonerConfiguration configuration) {
    throw createUnsupportedException();
  }

  private static UnsupportedOperationException createUnsupportedException() {
    return new UnsupportedOperationException(
        "R2O2's plugin is incompatible with this version of ROBOT");
  }
}
