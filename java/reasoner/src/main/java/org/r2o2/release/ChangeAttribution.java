package org.r2o2.release;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.explain.Justifier;
import org.r2o2.owlapi.AxiomSets;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/**
 * Traces the entailments that only one version of an ontology has to the axioms that only it has.
 */
public final class ChangeAttribution {
  private final OWLOntology ontology;
  private final Function<OWLOntology, ? extends OWLReasoner> reasonerFactory;
  private final Set<OWLAxiom> changedAxioms;
  private Justifier justifier;

  /** Compares the logical axioms of the two imports closures, without annotations. */
  public ChangeAttribution(
      OWLOntology ontology,
      OWLOntology other,
      Function<OWLOntology, ? extends OWLReasoner> reasonerFactory) {
    this.ontology = ontology;
    this.reasonerFactory = reasonerFactory;
    changedAxioms =
        new HashSet<>(
            AxiomSets.findMissing(
                AxiomSets.stripAnnotations(AxiomSets.collectReasonerInput(ontology)),
                AxiomSets.stripAnnotations(AxiomSets.collectReasonerInput(other))));
  }

  public int getChangedAxiomCount() {
    return changedAxioms.size();
  }

  /** One justification of {@code entailment}; empty if an incomplete component finds none. */
  public List<OWLAxiom> findJustification(OWLAxiom entailment) {
    if (changedAxioms.contains(entailment)) {
      return List.of(entailment);
    }
    if (justifier == null) {
      justifier = new Justifier(ontology, reasonerFactory);
    }
    return justifier.justify(entailment, 1).stream().findFirst().orElse(List.of());
  }

  /** The axioms of a justification that the other version lacks. By monotonicity there are some. */
  public List<OWLAxiom> selectCauses(List<OWLAxiom> justification) {
    List<OWLAxiom> causes = new ArrayList<>(justification);
    if (causes.stream().anyMatch(changedAxioms::contains)) {
      causes.retainAll(changedAxioms);
    } else {
      // The comparison ignores blank node labels, so it misses a change in which nodes are shared.
      causes.removeIf(axiom -> axiom.getAnonymousIndividuals().isEmpty());
    }
    return causes;
  }
}
