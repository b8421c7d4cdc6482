package org.r2o2.queries;

import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;

/** How a {@link Snapshot} differs from an earlier one, as far as the engine is concerned. */
final class SnapshotChange {
  final SetChange<OWLAxiom> axioms = new SetChange<>();
  final SetChange<OWLClass> classes = new SetChange<>();
  final SetChange<OWLNamedIndividual> individuals = new SetChange<>();

  int size() {
    return axioms.size() + classes.size() + individuals.size();
  }

  void append(SnapshotChange later) {
    axioms.append(later.axioms);
    classes.append(later.classes);
    individuals.append(later.individuals);
  }
}
