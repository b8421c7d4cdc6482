package org.r2o2.portfolio.saturation;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.modelcheck.InvalidModelException;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.search.PolicyBrancher;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.Threads;
import org.r2o2.owlapi.InterruptibleExecutor;
import org.r2o2.qtableau.TrainingInstance;
import org.semanticweb.owlapi.model.OWLOntology;

/** A classification on which Python trains and compares the engine's branching policies. */
public final class SearchInstance {
  private final Problem problem;

  /** Where the engine takes two bounds of the ontology, the instance is the stronger one. */
  public SearchInstance(OWLOntology ontology) {
    Problem given = TrainingInstance.createProblem(ontology);
    CancellationToken cancellation = new CancellationToken();
    problem =
        new InterruptibleExecutor()
            .run(() ->
                Saturation.encode(
                        PreparedProblem.prepare(given, cancellation), Bound.STRONGER, cancellation)
                    .getProblem());
  }

  /**
   * Classifies on one thread.
   *
   * @param brancher a new one, or null for the written order
   * @param maxSteps a limit on conflicts and elements, and the least branch points of a failed run
   */
  public TrainingInstance.Result run(
      PolicyBrancher brancher, long maxSteps, double timeoutSeconds) {
    return runStrategy(new SearchStrategy().withBrancher(brancher), maxSteps, timeoutSeconds);
  }

  /** The same with any strategy. */
  public TrainingInstance.Result runStrategy(
      SearchStrategy strategy, long maxSteps, double timeoutSeconds) {
    CancellationToken cancellation = new CancellationToken();
    ResourceBudget budget = new ResourceBudget(0, cancellation).withStepLimit(maxSteps);
    Future<?> timer = Threads.scheduleOnce((long) (1000 * timeoutSeconds), cancellation::cancel);
    long startNanos = System.nanoTime();
    try {
      String digest = new InterruptibleExecutor().run(() -> computeDigest(budget, strategy));
      long decisionCount = budget.counters.decisionCount;
      return new TrainingInstance.Result(
          digest, digest == null ? Math.max(decisionCount, maxSteps) : decisionCount, startNanos);
    } finally {
      timer.cancel(false);
    }
  }

  private String computeDigest(ResourceBudget budget, SearchStrategy strategy) {
    try {
      Engine engine = new Engine(problem, false, budget, strategy);
      return engine.isConsistent()
          ? engine
              .call(budget.getCancellation(), () -> SaturationAnswers.classify(engine))
              .getTaxonomy()
              .digest()
          : "inconsistent";
    } catch (IncompleteException | UnsupportedAxiomsException | CancellationException e) {
      if (e instanceof InvalidModelException) {
        throw e;
      }
      return null;
    }
  }
}
