package org.r2o2.protege.driver;

import java.util.Set;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JSpinner;
import org.protege.editor.owl.model.inference.ReasonerStatus;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;

/** Checks Cancel and the time limit, on a problem that no component can solve. */
final class CancellationChecks {
  private final ProtegeDriver protege;

  CancellationChecks(ProtegeDriver protege) {
    this.protege = protege;
  }

  void runChecks() throws OWLOntologyCreationException {
    protege.openOntology("hard", Pigeonhole.createAxioms(pigeon -> ":Flock"));
    protege.startReasoner("R2O2");
    cancelDialog("Reasoner progress", "progress", "classification");
    protege.assertStatus(ReasonerStatus.REASONER_NOT_INITIALIZED);

    setTimeLimit(true);
    protege.startReasoner("R2O2");
    protege.assertMessage("no answer within 1", "limit");
    protege.assertStatus(ReasonerStatus.REASONER_NOT_INITIALIZED);
    DriverActivator.printReport("time limit: a message names it, and the reasoner stops");
    setTimeLimit(false);

    // Each class is satisfiable; only the query intersects them.
    protege.openOntology("easy", Pigeonhole.createAxioms(pigeon -> ":Pigeon" + pigeon));
    protege.classifyWith("R2O2");
    protege.executeDlQuery(
        Pigeonhole.joinRange(Pigeonhole.PIGEON_COUNT, pigeon -> "Pigeon" + pigeon, " and "));
    cancelDialog("Query progress", "query-progress", "a DL query");
    protege.assertMessage("it was cancelled", "query-cancelled");
    DriverActivator.assertEquals(
        Set.of(), protege.getUnsatisfiableNames(), "the reasoner after a cancelled query");
  }

  private void setTimeLimit(boolean isEnabled) {
    protege.editPreferences(tab -> {
      SwingDriver.setCheckBox(tab, "Stop reasoning after", isEnabled);
      JSpinner seconds = SwingDriver.waitForComponent(tab, JSpinner.class, any -> true);
      SwingDriver.runOnEdt(() -> seconds.setValue(1));
    });
  }

  /** Waits until the dialog names two racing components, so a worker process runs, and cancels. */
  private void cancelDialog(String title, String screenshotName, String description) {
    JDialog dialog = SwingDriver.waitForDialog(title);
    JLabel label =
        SwingDriver.waitForComponent(
            dialog, JLabel.class, candidate -> candidate.getText().matches(".*\\(\\w+, .*\\)"));
    String taskName = SwingDriver.callOnEdt(label::getText);
    protege.paintWindow();
    SwingDriver.saveScreenshot(screenshotName);
    long startNanos = System.nanoTime();
    SwingDriver.clickButton(dialog, "Cancel");
    SwingDriver.waitUntil("the dialog to close", () -> !dialog.isShowing());
    DriverActivator.printReport(
        "cancel: %s stopped in %.2f s, from '%s'",
        description, SwingDriver.getElapsedSeconds(startNanos), taskName);
  }
}
