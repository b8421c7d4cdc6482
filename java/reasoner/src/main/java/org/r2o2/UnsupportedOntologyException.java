package org.r2o2;

import java.util.Collection;
import java.util.List;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.reasoner.OWLReasonerRuntimeException;

/** The ontology is outside OWL 2 DL in a way that leaves the answer undetermined. */
public final class UnsupportedOntologyException extends OWLReasonerRuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<OWLAxiom> axioms;

  /** Creates an exception whose message consists of {@code cause} and the first {@code axioms}. */
  public UnsupportedOntologyException(String cause, Collection<? extends OWLAxiom> axioms) {
    super(cause + ":" + Owl.formatAxioms(axioms));
    this.axioms = List.copyOf(axioms);
  }

  /** All the axioms that cause it; the message shows only the first few. */
  public List<OWLAxiom> getAxioms() {
    return axioms;
  }
}
