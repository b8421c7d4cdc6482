package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.engine.EngineStatistics;
import org.r2o2.core.engine.SecondEngine;
import org.r2o2.core.modelcheck.InvalidModelException;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.search.ExplorationBrancher;
import org.r2o2.core.search.PolicyBrancher;
import org.r2o2.core.search.SearchPolicy;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.portfolio.saturation.Saturation;
import org.r2o2.portfolio.saturation.SaturationAnswers;
import org.r2o2.qtableau.TrainingInstance;
import org.semanticweb.owlapi.model.OWLAxiom;

/**
 * On random ontologies, every strategy and policy gives the answers of the default strategy, and
 * two threads give those of one. The system properties {@code trials} and {@code seed} make a
 * longer run.
 */
class StrategiesTest {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 200);
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final int MEDIUM_ONTOLOGY_PERIOD = 47;
  private static final int MAX_STEPS = 5000;
  private static final int WEIGHT_COUNT =
      SearchPolicy.STATE_FEATURES.size() * SearchPolicy.CHOICE_FEATURES.size();

  private final CancellationToken cancellation = new CancellationToken();
  private int importedClassCount;

  @Test
  void everyStrategyGivesTheAnswersOfTheDefault() {
    Map<String, Integer> answerCounts = new TreeMap<>();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      Problem problem = createProblem(seed);
      List<Object> expected = problem == null ? null : solve(problem, new SearchStrategy(), null);
      if (expected != null) {
        for (var strategy : createStrategies(seed).entrySet()) {
          List<Object> actual = solve(problem, strategy.getValue(), null);
          if (actual != null) {
            assertEquals(expected, actual, strategy.getKey() + ", seed " + seed);
            answerCounts.merge(strategy.getKey(), 1, Integer::sum);
          }
        }
      }
    }
    IO.println(answerCounts);
    assertEquals(createStrategies(0).keySet(), answerCounts.keySet());
    assertTrue(
        answerCounts.values().stream().allMatch(count -> count > 0.85 * TRIAL_COUNT),
        answerCounts::toString);
  }

  @Test
  void twoThreadsGiveTheAnswersOfOne() throws Exception {
    int answerCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      Problem problem = createProblem(seed);
      List<Object> expected = problem == null ? null : solve(problem, new SearchStrategy(), null);
      for (int run = 0; expected != null && run < 2; run++) {
        SecondEngine second = new SecondEngine(problem, SearchStrategy::new);
        Future<?> completion = second.start();
        if (run == 0) {
          // All the classes that the second engine can settle are then imported.
          completion.get();
        }
        List<Object> actual = solve(problem, new SearchStrategy(), second);
        completion.get();
        if (actual != null) {
          assertEquals(expected, actual, "seed " + seed);
          answerCount++;
        }
      }
    }
    IO.println(answerCount + " answers, " + importedClassCount + " imported classes");
    assertTrue(answerCount > 1.7 * TRIAL_COUNT, answerCount + " answers");
    assertTrue(importedClassCount > TRIAL_COUNT, importedClassCount + " imported classes");
  }

  private static Map<String, SearchStrategy> createStrategies(long seed) {
    Random random = new Random(seed);
    float[] reversed = SearchPolicy.shipped().weights();
    float[] noise = new float[WEIGHT_COUNT];
    float[] extreme = new float[WEIGHT_COUNT];
    float[] extremeValues = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY};
    for (int i = 0; i < WEIGHT_COUNT; i++) {
      reversed[i] = -reversed[i];
      noise[i] = (float) random.nextGaussian();
      extreme[i] = random.nextInt(50) == 0 ? extremeValues[random.nextInt(3)] : noise[i];
    }
    Map<String, SearchStrategy> strategies = new LinkedHashMap<>();
    Map.of(
            "shipped", SearchPolicy.shipped(),
            "smallest", SearchPolicy.SMALLEST,
            "reversed", new SearchPolicy(reversed),
            "noise", new SearchPolicy(noise),
            "extreme", new SearchPolicy(extreme))
        .forEach((name, policy) ->
            strategies.put(name, new SearchStrategy().withBrancher(new PolicyBrancher(policy))));
    strategies.put(
        "exploring",
        new SearchStrategy()
            .withBrancher(new ExplorationBrancher(SearchPolicy.shipped(), 10, seed)));
    strategies.put(
        "restarts",
        new SearchStrategy().withEagerRestarts().withSpecificClassesFirst().withArithmeticFrom(2));
    return strategies;
  }

  /** Returns null if the ontology is refused. */
  private Problem createProblem(long seed) {
    List<OWLAxiom> axioms =
        seed % MEDIUM_ONTOLOGY_PERIOD == 1
            ? MediumOntology.generateAxioms(seed)
            : seed % 3 == 0
                ? RandomRulesTest.generateAxioms(seed)
                : new RandomOntology(seed, Set.of()).generateAxioms();
    try {
      Problem given = TrainingInstance.createProblem(new Trial(axioms, false).getOntology());
      return Saturation.encode(
              PreparedProblem.prepare(given, cancellation), Bound.STRONGER, cancellation)
          .getProblem();
    } catch (UnsupportedAxiomsException e) {
      return null;
    }
  }

  /** The hierarchy and the types, or null if the engine hands over or refuses. */
  private List<Object> solve(Problem problem, SearchStrategy strategy, SecondEngine second) {
    try {
      ResourceBudget budget = new ResourceBudget(0, cancellation).withStepLimit(MAX_STEPS);
      Engine engine = new Engine(problem, false, budget, strategy);
      return engine.isConsistent()
          ? engine.call(cancellation, () -> listAnswers(engine, problem, second))
          : List.of();
    } catch (InvalidModelException e) {
      throw e;
    } catch (IncompleteException | UnsupportedAxiomsException e) {
      return null;
    }
  }

  private List<Object> listAnswers(Engine engine, Problem problem, SecondEngine second) {
    engine.classifier.classify(second);
    assertEquals(0, engine.classifier.getOpenClasses().length);
    String digest = SaturationAnswers.toHierarchy(engine).getTaxonomy().digest();
    EngineStatistics statistics = new EngineStatistics(engine);
    importedClassCount += statistics.classCount - statistics.getSettledClassCount();
    // A later query settles the imported classes in this engine.
    assertEquals(digest, SaturationAnswers.classify(engine).getTaxonomy().digest());
    List<Object> answers = new ArrayList<>(List.of(digest));
    engine.updater.add(IntList.NONE, IntList.NONE, problem.getIndividuals());
    engine.realiser.realise();
    for (int individual : problem.getIndividuals()) {
      answers.add(Arrays.stream(engine.realiser.getTypes(individual)).sorted().boxed().toList());
    }
    return answers;
  }
}
