package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.r2o2.Fixtures;
import org.r2o2.NoAnswerException;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.component.Component;
import org.semanticweb.owlapi.model.OWLAxiom;

/**
 * Minimal ontologies on which some component gives a wrong answer without R2O2's workarounds, or
 * once did.
 */
class KnownFaultsTest {
  private static final Pattern FAILED_CHECK =
      Pattern.compile("depend on the identity|no single model confirms|cycle of subclasses");

  static Stream<Arguments> listCases() throws IOException {
    return readCases(
        Components.listAll().stream()
            .map(Component::getName)
            .filter(name -> !name.equals("factpp"))
            .toList());
  }

  static Stream<Arguments> listFactppCases() throws IOException {
    return readCases(List.of("factpp"));
  }

  private static Stream<Arguments> readCases(List<String> components) throws IOException {
    return readAxiomsByTitle().entrySet().stream()
        .flatMap(entry ->
            components.stream().map(name -> Arguments.of(name, entry.getKey(), entry.getValue())));
  }

  private static Map<String, String> readAxiomsByTitle() throws IOException {
    Map<String, String> axiomsByTitle = new LinkedHashMap<>();
    try (InputStream in = KnownFaultsTest.class.getResourceAsStream("known-faults.txt")) {
      for (String block : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n\n")) {
        String[] parts = block.split("\n", 2);
        axiomsByTitle.put(parts[0], parts[1]);
      }
    }
    return axiomsByTitle;
  }

  @Tag("owlapi4")
  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("listFactppCases")
  void factppIsCorrectOrDistrusted(String component, String title, String axioms) {
    aComponentIsCorrectOrDistrusted(component, title, axioms);
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("listCases")
  void aComponentIsCorrectOrDistrusted(String component, String title, String axioms) {
    Fixtures.assumeInstalled(component);
    Trial trial = createTrial(axioms);
    if (findDistrust(trial, component) != null) {
      assertNotEquals("hermit", component, "HermiT is the final fallback and must be trusted");
      return;
    }
    for (Task task : Task.values()) {
      assertCorrectOrUnconfirmed(trial, task, component);
    }
  }

  @Tag("owlapi4")
  @ParameterizedTest(name = "{0} {1}")
  @CsvSource({
    "konclude, Konclude and JFact ignore a key",
    "jfact, Konclude and JFact ignore a key",
    "factpp, FaCT++ and JFact ignore a rule",
    "jfact, FaCT++ and JFact ignore a rule",
    "konclude, the tableau reasoners overlook that disjoint data properties run out of values",
    "factpp, the tableau reasoners overlook that disjoint data properties run out of values",
    "konclude, Konclude does not apply a restriction to a counted loop",
    "factpp, FaCT++ and JFact allow a counted loop of an asymmetric property",
    "jfact, FaCT++ and JFact allow a counted loop of an asymmetric property"
  })
  void aBarredComponentIsWrongIfForced(String component, String title) throws IOException {
    Fixtures.assumeInstalled(component);
    Trial trial = createTrial(readAxiomsByTitle().get(title));
    assertNotNull(findDistrust(trial, component));
    R2O2Reasoner reasoner = createReasoner(trial, component);
    try {
      Set<OWLAxiom> reported = trial.queryEntailedAxioms(reasoner, Task.CLASSIFICATION);
      assertEquals(
          Trial.Status.NO_COUNTEREXAMPLE, trial.checkAnswer(reported, Task.CLASSIFICATION));
    } finally {
      reasoner.dispose();
    }
  }

  private static Trial createTrial(String axioms) {
    return new Trial(new ArrayList<>(Fixtures.parseOntology(axioms).getAxioms()));
  }

  private static R2O2Reasoner createReasoner(Trial trial, String component) {
    return Fixtures.createReasoner(
        trial.getOntology(), R2O2Configuration.builder().component(component));
  }

  private static String findDistrust(Trial trial, String component) {
    R2O2Reasoner reasoner = createReasoner(trial, component);
    try {
      return reasoner.distrust(component);
    } finally {
      reasoner.dispose();
    }
  }

  /** A component may lack an answer only because one of R2O2's checks has rejected it. */
  private static void assertCorrectOrUnconfirmed(Trial trial, Task task, String component) {
    R2O2Reasoner reasoner = createReasoner(trial, component);
    try {
      assertEquals(
          Trial.Status.CORRECT,
          trial.checkAnswer(trial.queryEntailedAxioms(reasoner, task), task),
          task::toString);
    } catch (NoAnswerException e) {
      assertTrue(FAILED_CHECK.matcher(e.getMessage()).find(), e::getMessage);
    } finally {
      reasoner.dispose();
    }
  }
}
