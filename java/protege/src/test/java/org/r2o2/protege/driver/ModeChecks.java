package org.r2o2.protege.driver;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.swing.JTextField;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.protege.editor.owl.model.inference.ReasonerStatus;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;

/** Each mode and each component that the jar holds must find all its classes in the bundle. */
final class ModeChecks {
  private static final String EL_AXIOMS =
      "SubClassOf(:Empty ObjectSomeValuesFrom(:r ObjectIntersectionOf(:A :B)))"
          + " DisjointClasses(:A :B)";

  /** HermiT needs additional libraries for these datatypes. */
  private static final String DATATYPE_AXIOMS =
      "SubClassOf(:Empty DataHasValue(:p \"<b>x</b>\"^^rdf:XMLLiteral))"
          + " SubClassOf(:A DataSomeValuesFrom(:p rdf:XMLLiteral))"
          + " SubClassOf(:Empty DataAllValuesFrom(:p DataUnionOf("
          + "DataOneOf(\"<i>x</i>\"^^rdf:XMLLiteral)"
          + " DatatypeRestriction(xsd:string xsd:pattern \"a+\"))))";

  private final ProtegeDriver protege;

  ModeChecks(ProtegeDriver protege) {
    this.protege = protege;
  }

  void runChecks() throws OWLOntologyCreationException, IOException {
    protege.openOntology("el", EL_AXIOMS);
    protege.editPreferences(tab -> SwingDriver.saveScreenshot("preferences"));
    for (String mode : List.of("Paper", "Verify", "Approximate", "Race")) {
      protege.editPreferences(tab -> SwingDriver.clickButton(tab, mode));
      assertClassifies(mode + " mode");
    }
    DriverActivator.printReport("modes: all four answer");

    // JFact always runs in a worker process, whose class path has to come from the bundles.
    for (String component : List.of("hermit", "more", "trowl", "jfact", "elk")) {
      System.setProperty("r2o2.component", component);
      assertClassifies(component);
    }
    // Ranking falls back silently if ONNX Runtime cannot load, so load the models explicitly.
    Bundle plugin =
        FrameworkUtil.getBundle(
            protege.model.getOWLReasonerManager().getCurrentReasonerFactory().getClass());
    SwingDriver.callOnEdt(
        () -> plugin.loadClass("org.r2o2.ranking.Models").getMethod("shipped").invoke(null));
    DriverActivator.printReport(
        "components: they, a worker process and the models run from the bundle");

    checkCustomModelsAndReasoners();

    protege.openOntology("union", EL_AXIOMS + " SubClassOf(:C ObjectUnionOf(:A :B))");
    System.setProperty("r2o2.component", "elk");
    assertClassifies("ELK outside EL");
    protege.assertMessage("may be missing", "incomplete");
    System.clearProperty("r2o2.component");
    DriverActivator.printReport("incompleteness: a message warns of it");

    protege.openOntology("data", DATATYPE_AXIOMS);
    assertClassifies("XML literals and patterns");
  }

  private void checkCustomModelsAndReasoners() throws IOException {
    System.clearProperty("r2o2.component");
    Path home = Path.of(System.getProperty("user.home"));
    Path models = Files.createDirectory(home.resolve("my models"));
    setPathPreference("Your own models", models);
    protege.assertMessage("manifest.properties is missing", "bad-models");
    protege.startReasoner("R2O2");
    protege.assertMessage("manifest.properties is missing", "bad-models");
    protege.assertStatus(ReasonerStatus.REASONER_NOT_INITIALIZED);
    Path jar = home.resolve("plugins/r2o2-protege.jar");
    try (FileSystem contents = FileSystems.newFileSystem(jar, (ClassLoader) null);
        DirectoryStream<Path> shipped =
            Files.newDirectoryStream(contents.getPath("org/r2o2/models"))) {
      for (Path file : shipped) {
        Files.copy(file, models.resolve(file.getFileName().toString()));
      }
    }
    protege.editPreferences(tab -> SwingDriver.clickButton(tab, "Paper"));
    assertClassifies("models from a directory");
    protege.editPreferences(tab -> SwingDriver.clickButton(tab, "Race"));
    setPathPreference("Your own models", "");

    Path list = home.resolve("reasoners.properties");
    setPathPreference("Your own reasoners", list);
    protege.assertMessage("no such file", "bad-reasoners");
    Files.writeString(
        list,
        "mine.factory=org.semanticweb.HermiT.ReasonerFactory\nmine.trust=all\nmine.jars=" + jar);
    System.setProperty("r2o2.component", "mine");
    assertClassifies("an external reasoner");
    System.clearProperty("r2o2.component");
    setPathPreference("Your own reasoners", "");
    DriverActivator.printReport(
        "custom models and reasoners: they work, and invalid ones get a message");
  }

  private void setPathPreference(String field, Object path) {
    protege.editPreferences(tab -> {
      JTextField text =
          SwingDriver.waitForComponent(
              tab, JTextField.class, candidate -> field.equals(candidate.getName()));
      SwingDriver.runOnEdt(() -> text.setText(path.toString()));
    });
  }

  private void assertClassifies(String description) {
    protege.classifyWith("R2O2");
    DriverActivator.assertEquals(Set.of("Empty"), protege.getUnsatisfiableNames(), description);
  }
}
