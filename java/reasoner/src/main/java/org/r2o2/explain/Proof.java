package org.r2o2.explain;

import java.util.List;
import org.semanticweb.owlapi.model.OWLAxiom;

/** A tree of inference steps. Each conclusion follows from its premises, all of which it needs. */
public final class Proof {
  private final OWLAxiom conclusion;
  private final List<Proof> premises;
  private final boolean isAsserted;

  Proof(OWLAxiom conclusion, List<Proof> premises, boolean isAsserted) {
    this.conclusion = conclusion;
    this.premises = List.copyOf(premises);
    this.isAsserted = isAsserted;
  }

  public OWLAxiom getConclusion() {
    return conclusion;
  }

  /** Empty for an asserted axiom and for a tautology. */
  public List<Proof> getPremises() {
    return premises;
  }

  /** Whether the conclusion is an axiom of the ontology. */
  public boolean isAsserted() {
    return isAsserted;
  }
}
