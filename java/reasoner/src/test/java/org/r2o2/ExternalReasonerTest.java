package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.Fixtures.createClass;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.r2o2.owlapi.Owl;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.external.ExternalReasonerList;
import org.semanticweb.HermiT.ReasonerFactory;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.BufferingMode;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.impl.OWLClassNodeSet;
import org.semanticweb.owlapi.reasoner.structural.StructuralReasonerFactory;

/** External reasoners on R2O2's class path. The test of the manual covers a separate class path. */
@Timeout(180)
class ExternalReasonerTest {
  private static final String HERMIT = ReasonerFactory.class.getName();
  private static final String FERRY_AXIOMS =
      "SubClassOf(:Ferry ObjectUnionOf(:Sailer :Steamer)) SubClassOf(:Sailer :Vessel)"
          + " SubClassOf(:Steamer :Vessel) EquivalentClasses(:Vessel :Ship)"
          + " SubClassOf(:Ghost ObjectIntersectionOf(:Ferry ObjectComplementOf(:Ship)))"
          + " EquivalentClasses(:Any owl:Thing) ClassAssertion(:Ferry :ark)";

  @TempDir Path directory;

  @BeforeEach
  void writeJar() throws IOException {
    new JarOutputStream(Files.newOutputStream(directory.resolve("my own.jar")), new Manifest())
        .close();
  }

  @AfterEach
  void clearProperty() {
    System.clearProperty(ExternalReasonerList.PROPERTY);
  }

  private void writeList(String text) throws IOException {
    Path file = Files.writeString(directory.resolve("reasoners.properties"), text);
    System.setProperty(ExternalReasonerList.PROPERTY, file.toString());
  }

  /** Writes the list with a byte order mark and CRLF line endings, as Windows editors do. */
  private void registerReasoner(String factory, String trust) throws IOException {
    String lines = "\uFEFFmine.factory = " + factory + " \r\nmine.jars = .\r\n";
    writeList(trust == null ? lines : lines + "mine.trust = " + trust + "\r\n");
  }

  private static R2O2Reasoner createReasoner(Mode mode, String first, String second) {
    return new R2O2Reasoner(
        Fixtures.parseOntology(FERRY_AXIOMS),
        R2O2Configuration.builder().mode(mode).build(),
        BufferingMode.BUFFERING,
        List.of(Components.getByName(first), Components.getByName(second)));
  }

  private static R2O2Reasoner createForcedReasoner(String... axioms) {
    return Fixtures.createReasoner(
        Fixtures.parseOntology(axioms), R2O2Configuration.builder().component("mine"));
  }

  @Test
  void answersAllThreeTasks() throws IOException {
    registerReasoner(HERMIT, "all");
    R2O2Reasoner reasoner = createForcedReasoner(FERRY_AXIOMS);
    Classification result = reasoner.classify();
    OWLNamedIndividual ark = Owl.FACTORY.getOWLNamedIndividual(IRI.create("urn:t#ark"));

    assertEquals("mine", result.component());
    assertTrue(result.isComplete());
    assertEquals(
        createReasoner(Mode.RACE, "hermit", "elk").classify().taxonomy().digest(),
        result.taxonomy().digest());
    assertEquals(
        "Any Ferry Ship Thing Vessel", Fixtures.formatNames(reasoner.getTypes(ark, false)));
    assertFalse(createForcedReasoner(FERRY_AXIOMS, "ClassAssertion(:Ghost :ark)").isConsistent());
  }

  @Test
  void anUntrustedReasonerAnswersOnlyIfForcedAndWithADoubt() throws IOException {
    registerReasoner(StructuralReasonerFactory.class.getName(), null);
    assertThrows(NoAnswerException.class, createReasoner(Mode.RACE, "mine", "elk")::classify);
    Classification result = createForcedReasoner("SubClassOf(:A :B)").classify();
    assertTrue(result.taxonomy().isSubsumed(createClass("A"), createClass("B")));
    assertTrue(result.doubt().contains("mine.trust"), result.doubt());
  }

  @ParameterizedTest
  @CsvSource({
    "el, 'SubClassOf(:A ObjectSomeValuesFrom(:r :B))', 'SubClassOf(:A ObjectUnionOf(:B :C))'",
    "sriq, 'SubClassOf(:A ObjectUnionOf(:B :C))', 'SubClassOf(:A ObjectOneOf(:a :b))'",
  })
  void trustCoversOnlyTheDeclaredFragment(String trust, String trustedAxiom, String untrustedAxiom)
      throws IOException {
    registerReasoner(HERMIT, trust);
    assertNull(Fixtures.createReasoner(trustedAxiom).distrust("mine"));
    assertNotNull(Fixtures.createReasoner(untrustedAxiom).distrust("mine"));
  }

  @Test
  void verifyModeDetectsWrongAnswersAndSharedEngines() throws IOException {
    registerReasoner(StructuralReasonerFactory.class.getName(), "all");
    Exception disagreement =
        assertThrows(
            NoAnswerException.class, createReasoner(Mode.VERIFY, "mine", "hermit")::classify);
    assertTrue(disagreement.getMessage().contains("disagree"), disagreement.getMessage());

    registerReasoner(HERMIT, "all");
    Exception sharedEngineError =
        assertThrows(
            NoAnswerException.class, createReasoner(Mode.VERIFY, "mine", "hermit")::classify);
    assertTrue(
        sharedEngineError.getMessage().contains("no independent"), sharedEngineError.getMessage());
  }

  @ParameterizedTest
  @CsvSource({
    "org.example.Absent, its jars have no class org.example.Absent",
    "java.lang.String, is not an OWLReasonerFactory",
    "org.r2o2.ExternalReasonerTest$IncompleteReasonerFactory, leaves out a class",
    "org.r2o2.ExternalReasonerTest$ExitingReasonerFactory, its worker process crashed",
  })
  void fallsBackFromABrokenReasoner(String factory, String expectedMessage) throws IOException {
    registerReasoner(factory, "all");
    String message =
        assertThrows(NoAnswerException.class, createForcedReasoner(FERRY_AXIOMS)::classify)
            .getMessage();
    assertTrue(message.contains(expectedMessage), message);

    Classification result = createReasoner(Mode.RACE, "mine", "more").classify();
    assertNotEquals("mine", result.component());
    assertEquals(Set.of(createClass("Ghost")), result.taxonomy().unsatisfiable());
  }

  @ParameterizedTest
  @CsvSource({
    "mine.jars=., it lacks mine.factory",
    "mine.factory=F, it lacks mine.jars",
    "mine.factory=F|mine.jars=absent.jar, 'absent.jar'' is neither'",
    "mine.factory=F|mine.jars=C:\\users\\x, C:\\users\\x",
    "mine.factory=F|mine.jars=.|mine.trust=yes, mine.trust is",
    "mine.factory=F|mine.jars=.|mine.trusts=all, mine.trusts",
    "hermit.factory=F|hermit.jars=., the name hermit is taken",
    "<html>, <html>",
  })
  void rejectsAnInvalidListImmediately(String lines, String expectedMessage) throws IOException {
    writeList(lines.replace('|', '\n'));
    String message =
        assertThrows(IllegalArgumentException.class, R2O2Configuration.builder()::build)
            .getMessage();
    assertTrue(
        message.contains(expectedMessage) && message.contains("reasoners.properties"), message);
  }

  /** Prints a line in the format of a reply, and omits every class from its taxonomy. */
  public static final class IncompleteReasonerFactory extends ReasonerFactory {
    @Override
    public OWLReasoner createReasoner(OWLOntology ontology) {
      System.out.println("r2o2-reply 0 pairs");
      OWLReasoner delegate = super.createReasoner(ontology);
      return (OWLReasoner)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {OWLReasoner.class},
              (proxy, method, arguments) ->
                  method.getName().equals("getSuperClasses")
                      ? new OWLClassNodeSet()
                      : method.invoke(delegate, arguments));
    }
  }

  /** Exits its JVM. */
  public static final class ExitingReasonerFactory extends ReasonerFactory {
    @Override
    public OWLReasoner createReasoner(OWLOntology ontology) {
      System.exit(0);
      return null;
    }
  }
}
