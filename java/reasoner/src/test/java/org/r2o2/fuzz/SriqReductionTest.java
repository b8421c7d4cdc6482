package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.r2o2.core.preprocess.ChainElimination;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.Threads;
import org.r2o2.fuzz.RandomOntology.Feature;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.sriq.CheckedRealisation;
import org.r2o2.portfolio.sriq.SriqReduction;
import org.r2o2.taxonomy.Answer;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * The removal of loops and nominals, and the checked realisation, keep every answer. The engine
 * solves both the input and the reduced problems, which allows far more trials than a delegate's
 * process would. The system properties {@code trials} and {@code seed} make a longer run.
 */
class SriqReductionTest {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 400);
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final long TIMEOUT_MILLIS = 1000;
  private static final Set<Feature> EXCLUDED_FEATURES =
      EnumSet.of(Feature.DATA, Feature.KEY, Feature.RULE);

  private enum Result {
    EQUAL,
    DIFFERENT,
    HANDED_OVER,
    /** The construct is absent, the input is outside OWL 2 DL, or the engine has no answer. */
    SKIPPED
  }

  /** The engine stopped at a limit. */
  private static final class NoReferenceException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  @ParameterizedTest
  @EnumSource(names = {"HAS_VALUE", "ONE_OF", "SELF", "ASSERTION"})
  void theReducedProblemsGiveTheSameAnswer(Feature feature) {
    Map<Result, Integer> counts = new EnumMap<>(Result.class);
    List<String> failures = new ArrayList<>();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      Set<Feature> required = EnumSet.of(feature);
      // Counting and constraints on edges are what can tell a copy from its individual.
      List<Feature> partners =
          List.of(Feature.COUNTING, Feature.ROLE_CONSTRAINT, Feature.SELF, Feature.INVERSE);
      required.add(partners.get((int) (seed % partners.size())));
      List<OWLAxiom> axioms =
          new RandomOntology(seed, EXCLUDED_FEATURES, required).generateAxioms();
      boolean checksTypes = feature == Feature.ASSERTION;
      Task task =
          checksTypes ? Task.REALISATION : Task.values()[(int) (seed % Task.values().length)];
      Result result = runTrial(axioms, task, checksTypes);
      counts.merge(result, 1, Integer::sum);
      if (result == Result.DIFFERENT) {
        failures.add(
            "seed %d, %s: %s"
                .formatted(
                    seed,
                    task,
                    Shrinker.shrinkOntology(
                        axioms, part -> runTrial(part, task, checksTypes) == result)));
      }
    }
    IO.println(feature + ": " + counts);
    assertEquals(List.of(), failures);
    assertTrue(counts.get(Result.EQUAL) > TRIAL_COUNT / 10, counts::toString);
  }

  private static Result runTrial(List<OWLAxiom> axioms, Task task, boolean checksTypes) {
    OWLOntology ontology = ReferenceReasoner.createOntology(axioms);
    List<OWLClass> classes = new ArrayList<>(ontology.getClassesInSignature());
    classes.removeIf(OWLClass::isBuiltIn);
    CancellationToken cancellation = new CancellationToken();
    Problem problem =
        PreparedProblem.prepare(
                OwlProblem.intern(task, axioms, classes, ontology.getIndividualsInSignature()),
                cancellation)
            .getProblem();
    Expressivity expressivity = problem.getExpressivity(cancellation);
    if (!checksTypes && !needsReduction(expressivity)
        || expressivity.has(Construct.COUNTED_LOOP)
        || !ChainElimination.isExact(expressivity, cancellation)) {
      return Result.SKIPPED;
    }
    try {
      Answer expected = solveWithEngine(problem.copy());
      Answer actual =
          SriqReduction.solve(
              problem,
              reduced -> {
                assertFalse(
                    needsReduction(reduced.getExpressivity(cancellation)), axioms::toString);
                return reduced.getTask() == Task.REALISATION && checksTypes
                    ? CheckedRealisation.realise(
                        reduced, SriqReductionTest::solveWithEngine, cancellation)
                    : solveWithEngine(reduced);
              },
              cancellation);
      return expected.findDifferences(actual, 1).isEmpty() ? Result.EQUAL : Result.DIFFERENT;
    } catch (NoReferenceException e) {
      return Result.SKIPPED;
    } catch (HandOverException e) {
      return Result.HANDED_OVER;
    }
  }

  private static boolean needsReduction(Expressivity expressivity) {
    return expressivity.has(Construct.NOMINAL) || !expressivity.getLoopRoles().isEmpty();
  }

  private static Answer solveWithEngine(Problem problem) {
    CancellationToken cancellation = new CancellationToken();
    Future<?> timeout = Threads.scheduleOnce(TIMEOUT_MILLIS, cancellation::cancel);
    try {
      return Components.getByName("saturation")
          .solve(problem, new Resources(0, true), cancellation);
    } catch (HandOverException | CancellationException e) {
      throw new NoReferenceException();
    } finally {
      timeout.cancel(false);
    }
  }
}
