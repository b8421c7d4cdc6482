package org.r2o2.protege.driver;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.swing.JDialog;
import javax.swing.SwingUtilities;
import org.protege.editor.owl.OWLEditorKit;
import org.protege.editor.owl.model.find.OWLEntityFinder;
import org.protege.editor.owl.model.hierarchy.OWLHierarchyManager;
import org.protege.editor.owl.model.hierarchy.OWLObjectHierarchyProvider;
import org.protege.editor.owl.model.inference.ReasonerPreferences;
import org.protege.editor.owl.model.inference.ReasonerStatus;
import org.protege.editor.owl.ui.frame.InferredAxiomsFrame;
import org.protege.editor.owl.ui.frame.OWLFrame;
import org.protege.editor.owl.ui.frame.OWLFrameSection;
import org.protege.editor.owl.ui.frame.cls.OWLClassDescriptionFrame;
import org.protege.editor.owl.ui.frame.dataproperty.OWLDataPropertyDescriptionFrame;
import org.protege.editor.owl.ui.frame.individual.OWLIndividualFrame;
import org.protege.editor.owl.ui.frame.individual.OWLIndividualPropertyAssertionsFrame;
import org.protege.editor.owl.ui.frame.objectproperty.OWLObjectPropertyDescriptionFrame;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;

/** Compares the inferred views and the export with those of Protégé's own HermiT. */
final class ViewChecks {
  private final ProtegeDriver protege;

  ViewChecks(ProtegeDriver protege) {
    this.protege = protege;
  }

  void runChecks() throws IOException, OWLOntologyCreationException {
    compareWithHermit("views of pizza", this::readViews);
    try (InputStream family = ViewChecks.class.getResourceAsStream("/family.ofn")) {
      protege.openOntology(new String(family.readAllBytes(), StandardCharsets.UTF_8));
    }
    ReasonerPreferences preferences = protege.model.getReasonerPreferences();
    for (ReasonerPreferences.OptionalInferenceTask task :
        ReasonerPreferences.OptionalInferenceTask.values()) {
      SwingDriver.runOnEdt(() -> preferences.setEnabled(task, true));
    }
    SwingDriver.runOnEdt(preferences::save);
    compareWithHermit("views with every inference on", this::readViews);
    compareWithHermit("export of every kind of axiom", this::exportAxioms);
    checkNewIndividual();
    checkInconsistency();
  }

  private void checkNewIndividual() {
    OWLDataFactory factory = protege.model.getOWLDataFactory();
    OWLNamedIndividual cleo = factory.getOWLNamedIndividual(IRI.create("urn:example:cleo"));
    OWLEntityFinder finder = protege.model.getOWLEntityFinder();
    OWLAxiom assertion =
        factory.getOWLObjectPropertyAssertionAxiom(
            finder.getOWLObjectProperty("hasDaughter"), cleo, finder.getOWLIndividual("ann"));
    protege.addAxiom(assertion);
    Consumer<Set<String>> reader =
        rows ->
            readFrame(
                new OWLIndividualPropertyAssertionsFrame<>(protege.editorKit), Set.of(cleo), rows);
    DriverActivator.assertEquals(
        Set.of(), readCompleteRows(reader), "the values of a new individual");
    protege.clickReasonerMenu("Synchronize reasoner");
    protege.assertStatus(ReasonerStatus.INITIALIZED);
    Set<String> rows = readCompleteRows(reader);
    DriverActivator.assertEquals(
        true, rows.toString().contains("#hasChild>"), "hasChild in " + rows);
    DriverActivator.printReport("new individual: its values appear after synchronising");
  }

  private void checkInconsistency() {
    OWLDataFactory factory = protege.model.getOWLDataFactory();
    OWLAxiom clash =
        factory.getOWLSubClassOfAxiom(protege.findClass("Mother"), protege.findClass("Man"));
    protege.addAxiom(clash);
    protege.clickReasonerMenu("Synchronize reasoner");
    JDialog help = SwingDriver.waitForDialog("Help for inconsistent");
    SwingDriver.clickButton(help, "R2O2 proofs");
    SwingDriver.clickButton(help, "Explain");
    JDialog dialog = SwingDriver.waitForDialog("Proof of the inconsistency");
    SwingDriver.waitForTreeRow(dialog, "Mother SubClassOf Man");
    SwingDriver.saveScreenshot("inconsistent");
    SwingDriver.clickButton(dialog, "OK");
    protege.assertStatus(ReasonerStatus.INCONSISTENT);
    DriverActivator.printReport("inconsistency: its explanation names the edit");
  }

  /** Repeats {@code reader} until the status bar no longer marks its rows as incomplete. */
  private Set<String> readCompleteRows(Consumer<Set<String>> reader) {
    while (true) {
      protege.waitForCompleteViews();
      Set<String> rows = new TreeSet<>();
      CompletableFuture<Boolean> isComplete = new CompletableFuture<>();
      SwingDriver.runOnEdt(() -> {
        reader.accept(rows);
        SwingUtilities.invokeLater(() -> isComplete.complete(protege.findIndicator() == null));
      });
      if (isComplete.join()) {
        return rows;
      }
    }
  }

  private void compareWithHermit(String description, Supplier<Set<String>> reader) {
    protege.classifyWith("HermiT");
    Set<String> expected = reader.get();
    protege.classifyWith("R2O2");
    Set<String> actual = reader.get();
    DriverActivator.assertEquals(false, expected.isEmpty(), description + " empty");
    DriverActivator.assertEquals(
        List.of(Set.of(), Set.of()),
        List.of(getDifference(expected, actual), getDifference(actual, expected)),
        description + ", missing and extra");
    DriverActivator.printReport("%s: %d rows, the same as HermiT's", description, actual.size());
  }

  private static Set<String> getDifference(Set<String> left, Set<String> right) {
    return left.stream().filter(row -> !right.contains(row)).collect(Collectors.toSet());
  }

  private Set<String> readViews() {
    OWLEditorKit editorKit = protege.editorKit;
    OWLOntology ontology = protege.model.getActiveOntology();
    return readCompleteRows(rows -> {
      readFrame(new OWLClassDescriptionFrame(editorKit), ontology.getClassesInSignature(), rows);
      readFrame(
          new OWLObjectPropertyDescriptionFrame(editorKit),
          ontology.getObjectPropertiesInSignature(),
          rows);
      readFrame(
          new OWLDataPropertyDescriptionFrame(editorKit),
          ontology.getDataPropertiesInSignature(),
          rows);
      readFrame(new OWLIndividualFrame(editorKit), ontology.getIndividualsInSignature(), rows);
      readFrame(
          new OWLIndividualPropertyAssertionsFrame<>(editorKit),
          ontology.getIndividualsInSignature(),
          rows);
      readFrame(new InferredAxiomsFrame(editorKit), Set.of(ontology), rows);
      OWLHierarchyManager trees = protege.model.getOWLHierarchyManager();
      readHierarchy(
          trees.getInferredOWLClassHierarchyProvider(), ontology.getClassesInSignature(), rows);
      readHierarchy(
          trees.getInferredOWLObjectPropertyHierarchyProvider(),
          ontology.getObjectPropertiesInSignature(),
          rows);
    });
  }

  private static <T> void readFrame(OWLFrame<T> view, Set<? extends T> subjects, Set<String> rows) {
    for (T subject : subjects) {
      view.setRootObject(subject);
      view.getFrameSections().stream()
          .flatMap(section -> ((OWLFrameSection<?, ?, ?>) section).getRows().stream())
          .filter(row -> row.isInferred())
          .forEach(row -> rows.add(view.getClass().getSimpleName() + " " + row.getAxiom()));
    }
    view.dispose();
  }

  private static <T extends OWLObject> void readHierarchy(
      OWLObjectHierarchyProvider<T> tree, Set<T> nodes, Set<String> rows) {
    for (T node : nodes) {
      tree.getChildren(node).forEach(child -> rows.add(node + " has the child " + child));
      tree.getParents(node).forEach(parent -> rows.add(node + " has the parent " + parent));
      tree.getEquivalents(node).forEach(other -> rows.add(node + " equals " + other));
    }
  }

  private Set<String> exportAxioms() {
    File file = protege.startExport("exported.owl");
    SwingDriver.clickButton(SwingDriver.waitForDialog("Export finished"), "OK");
    try {
      return OWLManager.createOWLOntologyManager()
          .loadOntologyFromOntologyDocument(file)
          .getLogicalAxioms()
          .stream()
          .map(Object::toString)
          .collect(Collectors.toSet());
    } catch (OWLOntologyCreationException e) {
      throw new AssertionError(e);
    }
  }
}
