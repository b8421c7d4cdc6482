package org.r2o2.protege;

import java.util.ArrayList;
import java.util.List;
import org.protege.editor.owl.ui.explanation.ExplanationPreferences;
import org.protege.editor.owl.ui.explanation.ExplanationResult;
import org.protege.editor.owl.ui.explanation.ExplanationService;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.SWRLRule;

/** Answers the "?" button with a proof, while R2O2 is the running reasoner. */
public final class ProofService extends ExplanationService {
  /**
   * Protégé would append a new service to its list, and open the first. A later reordering stays.
   */
  @Override
  public void initialise() {
    ExplanationPreferences preferences = ExplanationPreferences.create().load();
    if (!preferences.explanationServicesList.contains(getPluginId())) {
      List<String> order = new ArrayList<>(preferences.explanationServicesList);
      order.add(0, getPluginId());
      preferences.explanationServicesList = order;
      preferences.save();
    }
  }

  @Override
  public boolean hasExplanation(OWLAxiom axiom) {
    return axiom.isLogicalAxiom()
        && !(axiom instanceof SWRLRule)
        && ResponsiveReasoner.findInstalled(getOWLModelManager()) != null;
  }

  @Override
  public ExplanationResult explain(OWLAxiom axiom) {
    return new ProofPanel(getOWLModelManager(), axiom.getAxiomWithoutAnnotations());
  }

  @Override
  public void dispose() {}
}
