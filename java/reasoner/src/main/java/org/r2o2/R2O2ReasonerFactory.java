package org.r2o2;

import org.r2o2.portfolio.Components;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.BufferingMode;
import org.semanticweb.owlapi.reasoner.OWLReasonerConfiguration;
import org.semanticweb.owlapi.reasoner.OWLReasonerFactory;

/** Creates R2O2 reasoners. Neither it nor a new reasoner loads models or starts processes. */
public final class R2O2ReasonerFactory implements OWLReasonerFactory {
  static final String NAME = "R2O2";

  @Override
  public String getReasonerName() {
    return NAME;
  }

  @Override
  public R2O2Reasoner createReasoner(OWLOntology ontology) {
    return createReasoner(ontology, R2O2Configuration.builder().build());
  }

  @Override
  public R2O2Reasoner createReasoner(OWLOntology ontology, OWLReasonerConfiguration configuration) {
    return createWithBuffering(ontology, configuration, BufferingMode.BUFFERING);
  }

  @Override
  public R2O2Reasoner createNonBufferingReasoner(OWLOntology ontology) {
    return createNonBufferingReasoner(ontology, R2O2Configuration.builder().build());
  }

  @Override
  public R2O2Reasoner createNonBufferingReasoner(
      OWLOntology ontology, OWLReasonerConfiguration configuration) {
    return createWithBuffering(ontology, configuration, BufferingMode.NON_BUFFERING);
  }

  private static R2O2Reasoner createWithBuffering(
      OWLOntology ontology, OWLReasonerConfiguration configuration, BufferingMode buffering) {
    return new R2O2Reasoner(
        ontology, R2O2Configuration.from(configuration), buffering, Components.listAll());
  }
}
