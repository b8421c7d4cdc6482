package org.r2o2.portfolio.saturation;

import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.search.PolicyBrancher;
import org.r2o2.core.search.SearchPolicy;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.taxonomy.Answer;

/**
 * The engine with another strategy than the default, as a rival to it. Each problem gets a new
 * engine on one thread.
 */
public final class StrategyComponent implements Component {
  /** Orders every choice by the learned policy, or without models by the best fixed heuristic. */
  public static final StrategyComponent BRANCHING =
      new StrategyComponent(
          "branching",
          resources ->
              new SearchStrategy()
                  .withBrancher(new PolicyBrancher(SearchPolicy.select(resources.usesModels()))));

  /** Takes the opposite of the default for restarts, the order of classes and counting. */
  public static final StrategyComponent RESTARTS =
      new StrategyComponent(
          "restarts",
          resources ->
              new SearchStrategy()
                  .withEagerRestarts()
                  .withSpecificClassesFirst()
                  .withArithmeticFrom(2));

  private final String name;
  private final Function<Resources, SearchStrategy> strategyFactory;

  private StrategyComponent(String suffix, Function<Resources, SearchStrategy> strategyFactory) {
    name = SaturationAnswers.COMPONENT_NAME + "-" + suffix;
    this.strategyFactory = strategyFactory;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public Set<String> getEngines() {
    return Set.of(SaturationAnswers.COMPONENT_NAME);
  }

  @Override
  public String distrust(Expressivity expressivity) {
    return null;
  }

  @Override
  public Answer solve(Problem problem, Resources resources, CancellationToken cancellation) {
    ResourceBudget budget = new ResourceBudget(resources.getMemoryMegabytes(), cancellation);
    return Saturation.solveWith(
        () -> new Engine(problem, false, budget, strategyFactory.apply(resources)),
        null,
        problem,
        resources,
        cancellation);
  }
}
