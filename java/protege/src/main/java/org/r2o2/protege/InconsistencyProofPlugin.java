package org.r2o2.protege;

import javax.swing.JDialog;
import javax.swing.JOptionPane;
import org.protege.editor.owl.OWLEditorKit;
import org.protege.editor.owl.ui.explanation.io.InconsistentOntologyPluginInstance;
import org.r2o2.explain.Justifier;
import org.semanticweb.owlapi.model.OWLOntology;

/** R2O2's choice in Protégé's help dialog for inconsistent ontologies. */
public final class InconsistencyProofPlugin implements InconsistentOntologyPluginInstance {
  private OWLEditorKit editorKit;

  @Override
  public void initialise() {}

  @Override
  public void setup(OWLEditorKit kit) {
    editorKit = kit;
  }

  @Override
  public void explain(OWLOntology ontology) {
    ProofPanel panel = new ProofPanel(editorKit.getOWLModelManager(), Justifier.INCONSISTENCY);
    JOptionPane pane = new JOptionPane(panel);
    JDialog dialog = pane.createDialog(Messages.findActiveFrame(), "Proof of the inconsistency");
    // The pane gets a value from its button, and also when its window closes.
    pane.addPropertyChangeListener(
        JOptionPane.VALUE_PROPERTY,
        event -> {
          panel.dispose();
          dialog.dispose();
        });
    dialog.setModal(false);
    dialog.setResizable(true);
    dialog.setVisible(true);
  }

  @Override
  public void dispose() {}
}
