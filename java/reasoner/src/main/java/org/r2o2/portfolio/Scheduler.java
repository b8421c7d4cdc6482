package org.r2o2.portfolio;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.r2o2.core.preprocess.EncodedProblem;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.ResidualProblem;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.race.Outcome;
import org.r2o2.portfolio.race.Prediction;
import org.r2o2.portfolio.race.Race;
import org.r2o2.portfolio.race.RacePlan;
import org.r2o2.portfolio.race.UnansweredProblemException;
import org.r2o2.portfolio.saturation.Saturation;

/** Runs the races for a prepared problem, and for the classes that the engine leaves open. */
public final class Scheduler implements EncodedProblem.Capabilities {
  final RacePlanner planner;
  private final Resources resources;
  private final Set<String> activity;

  /**
   * Prepares to schedule the problems that arise from one ontology.
   *
   * @param forced the one component to use, or null
   * @param activity a concurrent set that receives the names of the components that are running
   */
  public Scheduler(
      List<Component> components,
      SchedulingMode mode,
      Component forced,
      Resources resources,
      Ranker ranker,
      Set<String> activity) {
    this(
        new RacePlanner(components, mode, forced, ranker, resources.usesModels(), Map.of()),
        resources,
        activity);
  }

  private Scheduler(RacePlanner planner, Resources resources, Set<String> activity) {
    this.planner = planner;
    this.resources = resources;
    this.activity = activity;
  }

  /** Whether a strategy of the engine will be tried first on whatever it is trusted with. */
  boolean prefersEngine() {
    return !planner.listEngines().isEmpty();
  }

  /** Whether the engine may answer alone. Paper and verify mode are about who else answers. */
  boolean startsWithEngine() {
    return planner.mode != SchedulingMode.VERIFY
        && planner.mode != SchedulingMode.PAPER
        && prefersEngine();
  }

  /** The same for the engine's default strategy, which alone stays alive for queries. */
  public boolean startsWithSaturation() {
    return startsWithEngine() && planner.listEngines().contains(RacePlanner.SATURATION);
  }

  boolean mayApproximate() {
    return planner.mode == SchedulingMode.APPROXIMATE;
  }

  @Override
  public boolean hasSpareElement(Problem problem, CancellationToken cancellation) {
    return Saturation.hasSpareElement(problem, cancellation);
  }

  /** Only ELK does. */
  @Override
  public boolean acceptsIrregularChains(Expressivity expressivity) {
    Component elk = Components.getByName("elk");
    Component forced = planner.forced;
    return (forced == null ? planner.components.contains(elk) : forced.getEngines().contains("elk"))
        && elk.distrust(expressivity) == null;
  }

  /** The scheduler for the encodings of a problem, with the predictions for the original. */
  Scheduler forDelegates(Map<String, Prediction> predictions) {
    return new Scheduler(planner.forDelegates(predictions), resources, activity);
  }

  Outcome solve(Problem problem, CancellationToken cancellation) {
    RacePlan plan = planner.plan(problem, cancellation);
    Race race = new Race(problem, resources, activity);
    if (planner.forced == null && planner.mode != SchedulingMode.PAPER) {
      race.withPartialResults();
    }
    Outcome outcome = race.run(plan, cancellation);
    if (planner.forced != null || mayApproximate() && outcome.getComponent().equals("trowl")) {
      Component winner = planner.forced != null ? planner.forced : Components.getByName("trowl");
      return outcome.withDoubt(RacePlanner.describeDoubt(winner, problem, cancellation));
    }
    return completeOutcome(
        problem, race, outcome, (others, rest) -> others.solve(rest, cancellation), cancellation);
  }

  /** Races the engine against the delegates, for which the data, rules and keys must be encoded. */
  Outcome solveWithEngine(
      Problem problem, EncodingComponent.Encoder encoder, CancellationToken cancellation) {
    EncodingComponent delegates = new EncodingComponent(this, encoder);
    Race race = new Race(problem, resources, activity).withPartialResults();
    Outcome outcome;
    try {
      outcome = race.run(planner.planWithEngine(problem, delegates, cancellation), cancellation);
    } catch (UnansweredProblemException e) {
      throw delegates.explainFailure(e);
    }
    return completeOutcome(
        problem,
        race,
        delegates.resolve(outcome),
        (others, rest) ->
            others.planner.forced == null && others.prefersEngine()
                ? others.solveWithEngine(rest, encoder, cancellation)
                : encoder.solve(others.forDelegates(Map.of()), rest, cancellation),
        cancellation);
  }

  /** Classifies the module of the open classes, if there are any, with the other components. */
  private Outcome completeOutcome(
      Problem problem,
      Race race,
      Outcome part,
      BiFunction<Scheduler, Problem, Outcome> solveResidual,
      CancellationToken cancellation) {
    if (race.getOpenClasses().isEmpty()) {
      return part;
    }
    ResidualProblem residual =
        new ResidualProblem(
            problem.copy(), part.getAnswer().getTaxonomy(), race.getOpenClasses(), cancellation);
    RacePlanner others = planner.forResidual(residual.getProblem(), part.getComponent());
    Outcome rest =
        solveResidual.apply(new Scheduler(others, resources, activity), residual.getProblem());
    return part.mergeWith(rest, residual.mergeAnswer(rest.getAnswer()));
  }
}
