package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.r2o2.UnsupportedOntologyException;
import org.r2o2.io.LoadReport;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.RemoveAxiom;

/** Records omitted statements and imports, and in lenient mode removes unsupported axioms. */
final class OmissionTracker {
  private final OWLOntology ontology;
  private final boolean lenient;
  private final Runnable onRemoval;

  /** An immutable snapshot, so that any thread can read it. */
  private volatile List<String> omissions;

  OmissionTracker(OWLOntology ontology, boolean lenient, Runnable onRemoval) {
    this.ontology = ontology;
    this.lenient = lenient;
    this.onRemoval = onRemoval;
    omissions = List.copyOf(LoadReport.of(ontology).getOmissions());
  }

  List<String> getOmissions() {
    return omissions;
  }

  /** Runs {@code query}, and retries it after each removal of unsupported axioms. */
  <T> T runQuery(Supplier<T> query) {
    while (true) {
      try {
        return query.get();
      } catch (UnsupportedOntologyException e) {
        // An unsupported axiom of the query itself cannot be removed, so its error propagates.
        if (!lenient || !removeUnsupportedAxioms(e)) {
          throw e;
        }
      }
    }
  }

  /** Returns whether the ontology contained any of the axioms of {@code exception}. */
  private boolean removeUnsupportedAxioms(UnsupportedOntologyException exception) {
    String cause = exception.getMessage().lines().findFirst().orElse("");
    List<String> updatedOmissions = new ArrayList<>(omissions);
    List<RemoveAxiom> changes = new ArrayList<>();
    for (OWLOntology member : ontology.getImportsClosure()) {
      for (OWLAxiom axiom : exception.getAxioms()) {
        if (member.containsAxiom(axiom)) {
          changes.add(new RemoveAxiom(member, axiom));
          updatedOmissions.add(cause + " " + Owl.formatAxioms(List.of(axiom)).strip());
        }
      }
    }
    if (changes.isEmpty()) {
      return false;
    }
    omissions = List.copyOf(updatedOmissions);
    ontology.getOWLOntologyManager().applyChanges(changes);
    onRemoval.run();
    return true;
  }
}
