package org.r2o2.protege.driver;

import java.awt.Component;
import java.awt.Frame;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.io.File;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.JCheckBox;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JPanel;
import javax.swing.JRootPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import org.protege.editor.owl.OWLEditorKit;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.OWLWorkspace;
import org.protege.editor.owl.model.event.EventType;
import org.protege.editor.owl.model.inference.ReasonerStatus;
import org.protege.editor.owl.ui.clsdescriptioneditor.ExpressionEditor;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;

/** Performs a user's actions in Protégé's window. */
final class ProtegeDriver {
  final Frame frame;
  final OWLEditorKit editorKit;
  final OWLModelManager model;

  /** Waits for the window and its ontology. */
  ProtegeDriver() {
    frame =
        SwingDriver.waitUntil(
            "the window",
            () ->
                Arrays.stream(Frame.getFrames())
                    .filter(f ->
                        f.isShowing() && SwingDriver.findAll(f, OWLWorkspace.class).count() > 0)
                    .findFirst()
                    .orElse(null));
    editorKit =
        SwingDriver.waitForComponent(frame, OWLWorkspace.class, any -> true).getOWLEditorKit();
    model = editorKit.getOWLModelManager();
    SwingDriver.waitUntil("the ontology", () -> !model.getActiveOntology().isEmpty());
    SwingDriver.runOnEdt(
        () -> frame.setBounds(new Rectangle(Toolkit.getDefaultToolkit().getScreenSize())));
  }

  JMenu findMenu(String name) {
    return SwingDriver.waitForComponent(frame, JMenu.class, menu -> name.equals(menu.getText()));
  }

  void clickReasonerMenu(String item) {
    SwingDriver.clickButton(findMenu("Reasoner"), item);
  }

  /** Stops the current reasoner, and starts the named one without waiting for it. */
  void startReasoner(String reasoner) {
    clickReasonerMenu("None");
    clickReasonerMenu(reasoner);
    clickReasonerMenu("Start reasoner");
  }

  void classifyWith(String reasoner) {
    startReasoner(reasoner);
    assertStatus(ReasonerStatus.INITIALIZED);
  }

  void assertStatus(ReasonerStatus status) {
    SwingDriver.waitUntil(
        "the reasoner",
        () ->
            model.getOWLReasonerManager().getReasonerStatus()
                != ReasonerStatus.INITIALIZATION_IN_PROGRESS);
    DriverActivator.assertEquals(
        status,
        SwingDriver.callOnEdt(model.getOWLReasonerManager()::getReasonerStatus),
        "the status");
  }

  void openOntology(String name, String axioms) throws OWLOntologyCreationException {
    openOntology(
        String.format(
            "Prefix(:=<http://example.org/%s#>) Ontology(<http://example.org/%1$s> %s)",
            name, axioms));
  }

  void openOntology(String document) throws OWLOntologyCreationException {
    clickReasonerMenu("None");
    OWLOntology ontology =
        model
            .getOWLOntologyManager()
            .loadOntologyFromOntologyDocument(new StringDocumentSource(document));
    SwingDriver.runOnEdt(() -> {
      model.setActiveOntology(ontology);
      model.fireEvent(EventType.ONTOLOGY_LOADED);
    });
  }

  void addAxiom(OWLAxiom axiom) {
    SwingDriver.runOnEdt(() -> model.applyChange(new AddAxiom(model.getActiveOntology(), axiom)));
  }

  OWLClass findClass(String name) {
    return SwingDriver.waitUntil(name, () -> model.getOWLEntityFinder().getOWLClass(name));
  }

  void selectEntity(OWLEntity entity) {
    SwingDriver.openTab(frame, "Entities");
    SwingDriver.runOnEdt(
        () -> editorKit.getOWLWorkspace().getOWLSelectionModel().setSelectedEntity(entity));
    SwingDriver.runOnEdt(() -> editorKit.getOWLWorkspace().displayOWLEntity(entity));
  }

  Set<String> getUnsatisfiableNames() {
    return SwingDriver.callOnEdt(() ->
        model.getReasoner().getUnsatisfiableClasses().getEntitiesMinusBottom().stream()
            .map(candidate -> candidate.getIRI().getShortForm())
            .collect(Collectors.toCollection(TreeSet::new)));
  }

  /** Returns R2O2's part of the status bar, or null if the views are complete. */
  JPanel findIndicator() {
    Component statusBar = editorKit.getOWLWorkspace().getStatusArea().orElseThrow();
    return SwingDriver.findAll(statusBar, JPanel.class)
        .filter(panel -> "R2O2 status".equals(panel.getName()))
        .findFirst()
        .orElse(null);
  }

  JPanel waitForIndicatorText(String expectedText) {
    JPanel indicator = SwingDriver.waitUntil("the status indicator", this::findIndicator);
    SwingDriver.waitForComponent(
        indicator, JLabel.class, label -> label.getText().contains(expectedText));
    return indicator;
  }

  void waitForCompleteViews() {
    SwingDriver.waitForIdleEventQueue();
    SwingDriver.waitUntil("complete views", () -> findIndicator() == null);
  }

  /** Times out if a renderer waits for the reasoner. */
  void paintWindow() {
    JRootPane root = SwingUtilities.getRootPane(frame);
    SwingDriver.runOnEdt(() -> root.paintImmediately(root.getVisibleRect()));
  }

  /** Executes a query in the DL Query tab, and returns the tab. */
  Component executeDlQuery(String expression) {
    Component tab = SwingDriver.openTab(frame, "DL Query");
    ExpressionEditor<?> editor =
        SwingDriver.waitForComponent(tab, ExpressionEditor.class, any -> true);
    SwingDriver.runOnEdt(() -> editor.setText(expression));
    SwingDriver.clickButton(tab, "Execute");
    return tab;
  }

  /** The tab would repeat its query at each change of reasoner, and whenever it is shown again. */
  void leaveDlQueryTab() {
    ExpressionEditor<?> editor =
        SwingDriver.waitForComponent(
            SwingDriver.openTab(frame, "DL Query"), ExpressionEditor.class, any -> true);
    SwingDriver.runOnEdt(() -> editor.setText("owl:Thing"));
    SwingDriver.openTab(frame, "Entities");
  }

  /** Starts the export of every kind of inferred axiom, and returns its output file. */
  File startExport(String fileName) {
    File file = new File(System.getProperty("user.home"), fileName);
    SwingDriver.clickButton(findMenu("File"), "Export inferred axioms");
    JDialog wizard = SwingDriver.waitForDialog("Export inferred axioms");
    SwingDriver.runOnEdt(() ->
        SwingDriver.findAll(wizard, JCheckBox.class)
            .filter(JCheckBox::isShowing)
            .forEach(box -> box.setSelected(true)));
    for (int page = 0; page < 3; page++) {
      SwingDriver.clickButton(wizard, "Continue");
    }
    JTextField location =
        SwingDriver.waitForComponent(wizard, JTextField.class, JTextField::isShowing);
    SwingDriver.runOnEdt(() -> location.setText(file.getPath()));
    SwingDriver.clickButton(wizard, "Continue");
    SwingDriver.clickButton(wizard, "Finish");
    return file;
  }

  /** Opens R2O2's preferences, lets the caller change them, and presses OK. */
  void editPreferences(Consumer<Component> changes) {
    clickReasonerMenu("Configure");
    JDialog dialog = SwingDriver.waitForDialog("Preferences");
    changes.accept(SwingDriver.openTab(dialog, "R2O2"));
    SwingDriver.clickButton(dialog, "OK");
    SwingDriver.waitUntil("the preferences to close", () -> !dialog.isShowing());
  }

  /** Dismisses R2O2's message, which must contain this text. */
  void assertMessage(String expectedText, String screenshot) {
    JDialog dialog = SwingDriver.waitForDialog("R2O2");
    String text = SwingDriver.waitForComponent(dialog, JTextArea.class, any -> true).getText();
    DriverActivator.assertEquals(
        true, text.contains(expectedText), "'" + expectedText + "' in '" + text + "'");
    SwingDriver.saveScreenshot(screenshot);
    SwingDriver.clickButton(dialog, "OK");
  }
}
