package org.r2o2.core.engine;

import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.search.SearchStrategy;

/** Supplies the engine for a problem, which may be one that has worked on it before. */
public interface EngineProvider {
  /** Creates a new engine each time. */
  EngineProvider STATELESS =
      (problem, budget, strategy) -> new Engine(problem, false, budget, strategy);

  /** The budget and the strategy apply if the engine is new. */
  Engine getEngine(Problem problem, ResourceBudget budget, SearchStrategy strategy);
}
