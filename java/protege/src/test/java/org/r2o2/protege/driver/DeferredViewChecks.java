package org.r2o2.protege.driver;

import java.awt.Component;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JTree;
import org.protege.editor.core.ui.view.View;
import org.protege.editor.core.ui.workspace.Workspace;
import org.protege.editor.owl.model.inference.ReasonerStatus;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** Checks the views while a query that never ends occupies the reasoner. */
final class DeferredViewChecks {
  private static final String AXIOMS =
      "ObjectPropertyAssertion(:hasDaughter :ann :bea) ObjectPropertyDomain(:hasChild :Parent)"
          + " SubObjectPropertyOf(:hasDaughter :hasChild)";

  /** The views that are not frames, with a row that each must display. */
  private static final Map<String, String> EXPECTED_ROW_BY_VIEW_ID =
      Map.of(
          "InferredObjectPropertyTree", "#hasChild>",
          "OWLIndividualsByInferredType", "#Parent>",
          "OWLInferredMembersList", "#ann>");

  private final ProtegeDriver protege;

  DeferredViewChecks(ProtegeDriver protege) {
    this.protege = protege;
  }

  void runChecks() throws OWLOntologyCreationException {
    String pigeons = Pigeonhole.joinRange(Pigeonhole.PIGEON_COUNT, index -> ":Pigeon" + index, " ");
    // Whether :A and :B are disjoint is the pigeonhole problem.
    protege.openOntology(
        "deferred",
        AXIOMS
            + Pigeonhole.createAxioms(index -> ":Pigeon" + index)
            + " SubClassOf(ObjectIntersectionOf(:A :B) ObjectIntersectionOf("
            + pigeons
            + "))");
    protege.classifyWith("R2O2");
    protege.waitForCompleteViews();
    checkFrames();
    checkOtherViews();
    checkEndlessViewQuery();
    checkFailedExport();
  }

  private void checkFrames() {
    BooleanSupplier showsInferences =
        () -> {
          String rows = SwingDriver.listAxioms(protege.frame).toString();
          return rows.matches(".*ClassAssertion\\(\\S+#Parent> \\S+#ann>.*")
              && rows.matches(".*ObjectPropertyAssertion\\(\\S+#hasChild> \\S+#ann>.*");
        };
    CompletableFuture<Boolean> endlessQuery = startEndlessQuery();
    protege.selectEntity(
        SwingDriver.callOnEdt(() -> protege.model.getOWLEntityFinder().getOWLIndividual("ann")));
    protege.waitForIndicatorText("types");
    protege.paintWindow();
    SwingDriver.saveScreenshot("views-computing");
    DriverActivator.assertEquals(
        false, SwingDriver.callOnEdt(showsInferences::getAsBoolean), "inferences while blocked");

    SwingDriver.clickButton(protege.waitForIndicatorText("Computing"), "Cancel");
    Component indicator = protege.waitForIndicatorText("types (cancelled)");
    SwingDriver.saveScreenshot("views-cancelled");
    DriverActivator.assertEquals(false, endlessQuery.isDone(), "the other thread's query ended");
    SwingDriver.clickButton(indicator, "Retry");
    protege.waitForIndicatorText("Computing");

    stopQuery(endlessQuery);
    DriverActivator.assertEquals(
        true, SwingDriver.callOnEdt(showsInferences::getAsBoolean), "inferences after the refresh");
    SwingDriver.saveScreenshot("views-complete");
    DriverActivator.printReport("deferred views: marked incomplete, cancelled, retried, refreshed");
  }

  private void checkOtherViews() {
    CompletableFuture<Boolean> endlessQuery = startEndlessQuery();
    protege.selectEntity(protege.findClass("Parent"));
    List<String> viewIds = List.copyOf(EXPECTED_ROW_BY_VIEW_ID.keySet());
    List<View> views = viewIds.stream().map(this::openView).collect(Collectors.toList());
    protege.selectEntity(protege.findClass("Pigeon0"));
    protege.selectEntity(protege.findClass("Parent"));
    protege.waitForIndicatorText("instances");
    stopQuery(endlessQuery);
    for (int index = 0; index < views.size(); index++) {
      View view = views.get(index);
      String rows = SwingDriver.callOnEdt(() -> describeRows(view));
      String expectedRow = EXPECTED_ROW_BY_VIEW_ID.get(viewIds.get(index));
      DriverActivator.assertEquals(true, rows.contains(expectedRow), expectedRow + " in " + rows);
      SwingDriver.runOnEdt(view::closeView);
    }
    DriverActivator.printReport("deferred views: trees and lists are refreshed");
  }

  /** Needs the view of disjoint classes, which {@link ViewChecks} has enabled. */
  private void checkEndlessViewQuery() {
    protege.selectEntity(protege.findClass("A"));
    protege.waitForIndicatorText("disjoint");
    SwingDriver.waitUntil(
        "the cause of the failure",
        () -> {
          protege.model.getReasoner().interrupt();
          return SwingDriver.findAll(protege.findIndicator(), JLabel.class)
              .anyMatch(label -> label.getText().matches(".*Missing: .*disjoint classes \\(.*"));
        });
    SwingDriver.clickButton(protege.findIndicator(), "Retry");
    protege.waitForIndicatorText("Computing");

    protege.addAxiom(
        protege
            .model
            .getOWLDataFactory()
            .getOWLSubClassOfAxiom(protege.findClass("Parent"), protege.findClass("Pigeon0")));
    protege.clickReasonerMenu("Synchronize reasoner");
    protege.assertStatus(ReasonerStatus.INITIALIZED);
    SwingDriver.clickButton(protege.waitForIndicatorText("Computing"), "Cancel");
    protege.waitForIndicatorText("(cancelled)");
    protege.selectEntity(protege.findClass("Parent"));
    SwingDriver.clickButton(protege.findIndicator(), "Retry");
    protege.waitForCompleteViews();
    DriverActivator.printReport("endless view query: a failure, Synchronize and Cancel stop it");
  }

  private void checkFailedExport() {
    File file = protege.startExport("aborted.owl");
    SwingDriver.waitUntil(
        "the export to fail",
        () -> {
          protege.model.getReasoner().interrupt();
          return SwingDriver.listDialogs().anyMatch(dialog -> "R2O2".equals(dialog.getTitle()));
        });
    protege.assertMessage("wrote no file", "export-failed");
    // Protégé leaves its progress dialog open after a failure.
    SwingDriver.runOnEdt(() -> SwingDriver.listDialogs().forEach(JDialog::dispose));
    DriverActivator.assertEquals(false, file.exists(), "a partial export exists");
    DriverActivator.printReport("export: a failed query aborts it");
  }

  private View openView(String id) {
    return SwingDriver.callOnEdt(() -> {
      View view =
          protege
              .editorKit
              .getOWLWorkspace()
              .showResultsView(
                  "org.protege.editor.owl." + id, false, Workspace.BOTTOM_RESULTS_VIEW);
      if (view.getViewComponent() == null) {
        view.createUI();
      }
      return view;
    });
  }

  private static String describeRows(View view) {
    StringBuilder rows = new StringBuilder(SwingDriver.listRows(view).toString());
    SwingDriver.findAll(view, JTree.class)
        .forEach(tree -> {
          tree.expandRow(0);
          IntStream.range(0, tree.getRowCount())
              .forEach(row -> rows.append(tree.getPathForRow(row)));
        });
    return rows.toString();
  }

  /** Returns once the query holds the reasoner. */
  private CompletableFuture<Boolean> startEndlessQuery() {
    OWLReasoner reasoner = protege.model.getReasoner();
    OWLClassExpression intersection =
        protege
            .model
            .getOWLDataFactory()
            .getOWLObjectIntersectionOf(
                IntStream.range(0, Pigeonhole.PIGEON_COUNT)
                    .mapToObj(pigeon -> protege.findClass("Pigeon" + pigeon))
                    .collect(Collectors.toSet()));
    CompletableFuture<Boolean> result = new CompletableFuture<>();
    Thread[] thread = new Thread[1];
    result.completeAsync(
        () -> reasoner.isSatisfiable(intersection), task -> thread[0] = new Thread(task));
    thread[0].start();
    SwingDriver.waitUntil(
        "the query to start",
        () -> List.of(thread[0].getStackTrace()).toString().contains("R2O2Reasoner"));
    return result;
  }

  private void stopQuery(CompletableFuture<Boolean> query) {
    protege.model.getReasoner().interrupt();
    SwingDriver.waitUntil("the query to stop", query::isCompletedExceptionally);
    protege.waitForCompleteViews();
  }
}
