package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.r2o2.CrashRecorder;
import org.r2o2.Fixtures;
import org.r2o2.NoAnswerException;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.UnsupportedOntologyException;
import org.r2o2.core.preprocess.problem.Task;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/**
 * Checks answers on random ontologies against their finite models. The system properties {@code
 * trialCount} and {@code seed} make a longer run; a failure shows the smallest ontology that still
 * fails.
 */
class DifferentialTest {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 120);
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final Duration TIMEOUT = Duration.ofSeconds(3);
  private static final List<Task> TASKS = List.of(Task.CLASSIFICATION, Task.REALISATION);

  /**
   * Runs one task and checks its answer. A crash of any component fails the test, and so does the
   * lack of an answer in the default mode, unless the input is refused or the time limit passes.
   */
  static Trial.Status runTrial(Trial trial, Task task, String component) {
    R2O2Configuration.Builder configuration = R2O2Configuration.builder().timeLimit(TIMEOUT);
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(trial.getOntology(), configuration.component(component));
    CrashRecorder recorder = new CrashRecorder(name -> true);
    Set<OWLAxiom> reportedEntailed;
    try (recorder) {
      if (!trial.hasConclusions(task)
          || component != null && reasoner.distrust(component) != null) {
        return Trial.Status.SKIPPED;
      }
      reportedEntailed = trial.queryEntailedAxioms(reasoner, task);
    } catch (TimeOutException e) {
      return Trial.Status.TIMEOUT;
    } catch (UnsupportedOntologyException e) {
      return Trial.Status.REFUSED;
    } catch (NoAnswerException e) {
      assertNotNull(component, () -> e + " on " + trial.getOntology().getAxioms());
      return Trial.Status.HANDED_OVER;
    } finally {
      reasoner.dispose();
      recorder.assertNoCrash(() -> trial.getOntology().getAxioms().toString());
    }
    return trial.checkAnswer(reportedEntailed, task);
  }

  private static int runTrials(
      String component, int trialCount, Set<RandomOntology.Feature> excludedFeatures) {
    return runTrials(
        component, trialCount, seed -> new RandomOntology(seed, excludedFeatures), true);
  }

  /**
   * Returns the number of ontologies that were classified.
   *
   * @param usesReferenceReasoners whether other components may confirm a non-entailment that has no
   *     small model
   */
  private static int runTrials(
      String component,
      int trialCount,
      LongFunction<RandomOntology> generator,
      boolean usesReferenceReasoners) {
    Map<Trial.Status, Integer> statusCounts = new EnumMap<>(Trial.Status.class);
    List<String> failures = new ArrayList<>();
    int classifiedCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + trialCount; seed++) {
      List<OWLAxiom> axioms = generator.apply(seed).generateAxioms();
      Trial trial = new Trial(axioms, usesReferenceReasoners);
      for (Task task : TASKS) {
        Trial.Status status = runTrial(trial, task, component);
        statusCounts.merge(status, 1, Integer::sum);
        classifiedCount += task == Task.CLASSIFICATION && status.isAnswer() ? 1 : 0;
        if (status == Trial.Status.UNSOUND || status == Trial.Status.NO_COUNTEREXAMPLE) {
          // With reference reasoners, each shrinking step would repeat a slow search that finds no
          // model.
          List<OWLAxiom> minimalAxioms =
              status == Trial.Status.UNSOUND || !usesReferenceReasoners
                  ? Shrinker.shrinkOntology(
                      axioms,
                      reducedAxioms ->
                          runTrial(
                                  new Trial(reducedAxioms, usesReferenceReasoners), task, component)
                              == status)
                  : axioms;
          failures.add("seed " + seed + ", " + task + ", " + status + ": " + minimalAxioms);
          IO.println(failures.getLast());
        }
      }
    }
    IO.println(
        "%s: %d of %d classified, %s"
            .formatted(
                Objects.toString(component, "race"), classifiedCount, trialCount, statusCounts));
    assertEquals(List.of(), failures);
    // Few ontologies need large models, so many CONFIRMED results mean that the oracle is broken.
    assertTrue(
        statusCounts.getOrDefault(Trial.Status.CONFIRMED, 0) <= 3 + trialCount / 50,
        statusCounts::toString);
    return classifiedCount;
  }

  /**
   * All components get data through the same encodings, so none may be a reference reasoner here.
   * Without these object constructs, each non-entailment has a small model.
   */
  @Test
  void theDefaultModeIsRightOnData() {
    int trialCount = Integer.getInteger("trials", 400);
    Set<RandomOntology.Feature> excludedFeatures =
        EnumSet.of(
            RandomOntology.Feature.INVERSE,
            RandomOntology.Feature.COUNTING,
            RandomOntology.Feature.CHAIN,
            RandomOntology.Feature.TRANSITIVE);
    Set<RandomOntology.Feature> requiredFeatures = Set.of(RandomOntology.Feature.DATA_RICH);
    assertTrue(
        runTrials(
                null,
                trialCount,
                seed -> new RandomOntology(seed, excludedFeatures, requiredFeatures),
                false)
            > 0.95 * trialCount);
  }

  @Test
  void theDefaultModeIsRight() {
    assertTrue(runTrials(null, TRIAL_COUNT, Set.of()) > 0.9 * TRIAL_COUNT);
  }

  @Test
  void certifiedResultsAreCorrect() {
    int trialCount = Integer.getInteger("trials", 1500);
    assertTrue(runTrials("saturation", trialCount, Set.of()) > 0.8 * trialCount);
  }

  @ParameterizedTest
  @ValueSource(strings = {"konclude", "more"})
  void anExpressiveComponentIsCorrectWhereItIsTrusted(String component) {
    Fixtures.assumeInstalled(component);
    assertTrue(runTrials(component, TRIAL_COUNT, Set.of()) > 0.45 * TRIAL_COUNT);
  }

  /** FaCT++ binds to OWL API 4 only, and JFact 5 is never trusted. */
  @Tag("owlapi4")
  @ParameterizedTest
  @ValueSource(strings = {"factpp", "jfact"})
  void aComponentOfTheFactFamilyIsCorrectWhereItIsTrusted(String component) {
    aComponentForAFragmentIsCorrectWhereItIsTrusted(component);
  }

  @ParameterizedTest
  @ValueSource(strings = {"elk", "qtableau"})
  void aComponentForAFragmentIsCorrectWhereItIsTrusted(String component) {
    Fixtures.assumeInstalled(component);
    Set<RandomOntology.Feature> excludedFeatures =
        EnumSet.of(
            RandomOntology.Feature.HAS_VALUE,
            RandomOntology.Feature.ONE_OF,
            RandomOntology.Feature.SELF,
            RandomOntology.Feature.KEY,
            RandomOntology.Feature.RULE,
            RandomOntology.Feature.TOP_ROLE);
    assertTrue(runTrials(component, TRIAL_COUNT, excludedFeatures) > 0.03 * TRIAL_COUNT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"elk", "trowl"})
  void anIncompleteComponentIsSoundEverywhere(String component) {
    int checkedCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      List<OWLAxiom> axioms = new RandomOntology(seed, Set.of()).generateAxioms();
      Trial trial = new Trial(axioms);
      R2O2Reasoner reasoner =
          Fixtures.createReasoner(
              trial.getOntology(), R2O2Configuration.builder().component(component));
      try {
        Set<OWLAxiom> reportedEntailed = trial.queryEntailedAxioms(reasoner, Task.CLASSIFICATION);
        assertEquals(
            Trial.Status.CORRECT,
            trial.checkAnswer(reportedEntailed, reportedEntailed),
            axioms::toString);
        checkedCount++;
      } catch (UnsupportedOntologyException e) {
        continue;
      } finally {
        reasoner.dispose();
      }
    }
    assertTrue(checkedCount > 0.9 * TRIAL_COUNT);
  }
}
