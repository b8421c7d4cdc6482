package org.r2o2.explain;

import java.util.Collection;
import java.util.HashSet;
import java.util.function.Function;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** Answers what the engine alone cannot, with a new OWL API reasoner for each set of axioms. */
final class FallbackReasoner {
  private final Function<OWLOntology, ? extends OWLReasoner> reasonerFactory;

  FallbackReasoner(Function<OWLOntology, ? extends OWLReasoner> reasonerFactory) {
    this.reasonerFactory = reasonerFactory;
  }

  boolean isEntailed(Collection<OWLAxiom> axioms, OWLAxiom goal) {
    try {
      return runQuery(
          axioms,
          reasoner ->
              goal.equals(Justifier.INCONSISTENCY)
                  ? !reasoner.isConsistent()
                  : reasoner.isEntailed(goal));
    } catch (InconsistentOntologyException e) {
      return true;
    }
  }

  /** Applies {@code query} to a new reasoner over {@code axioms}. */
  <T> T runQuery(Collection<OWLAxiom> axioms, Function<OWLReasoner, T> query) {
    Justifier.checkInterrupt();
    OWLOntology ontology = Owl.createEmptyOntology();
    ontology.getOWLOntologyManager().addAxioms(ontology, new HashSet<>(axioms));
    OWLReasoner reasoner = reasonerFactory.apply(ontology);
    try {
      return query.apply(reasoner);
    } finally {
      reasoner.dispose();
    }
  }
}
