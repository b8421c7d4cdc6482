package org.r2o2.portfolio;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.race.Prediction;
import org.r2o2.portfolio.race.RacePlan;
import org.r2o2.portfolio.race.UnansweredProblemException;
import org.r2o2.portfolio.saturation.EngineComponents;
import org.r2o2.ranking.Schedule;

/** Decides which components get a prepared problem, and under which schedule, for a mode. */
final class RacePlanner {
  static final Component SATURATION = Components.getByName("saturation");

  /**
   * Below this weight HermiT answers in the host sooner than a process or the models could start.
   */
  private static final double MAX_TINY_WEIGHT = 600;

  /** The delegates that are usually trusted with encoded data, rules and keys. */
  private static final List<String> COMPLETE_DELEGATES = List.of("konclude", "hermit");

  final List<Component> components;
  final SchedulingMode mode;

  /** The one component to use, or null. */
  final Component forced;

  final Ranker ranker;
  private final boolean usesModels;

  /** The predictions for the problem before it was encoded; empty if there are none. */
  private final Map<String, Prediction> inherited;

  RacePlanner(
      List<Component> components,
      SchedulingMode mode,
      Component forced,
      Ranker ranker,
      boolean usesModels,
      Map<String, Prediction> inherited) {
    this.components = components;
    this.mode = mode;
    this.forced = forced;
    this.ranker = ranker;
    this.usesModels = usesModels;
    this.inherited = inherited;
  }

  static boolean isTiny(Expressivity expressivity) {
    return expressivity.getWeight() <= MAX_TINY_WEIGHT;
  }

  /** The engine's strategies that may run, which take data, rules and keys unencoded. */
  List<Component> listEngines() {
    return (forced == null ? components : List.of(forced))
        .stream().filter(EngineComponents::contains).collect(Collectors.toList());
  }

  /** The planner for the encodings of a problem. A forced engine tries again on those. */
  RacePlanner forDelegates(Map<String, Prediction> predictions) {
    List<Component> delegates = new ArrayList<>(components);
    delegates.removeIf(EngineComponents::contains);
    Component only = delegates.isEmpty() && forced == null ? SATURATION : forced;
    return new RacePlanner(delegates, mode, only, ranker, usesModels, predictions);
  }

  /** The planner for the classes that a component has left open, without that component. */
  RacePlanner forResidual(Problem residual, String component) {
    List<Component> others = new ArrayList<>(components);
    others.removeIf(other -> other.getName().equals(component));
    return new RacePlanner(others, mode, forced, ranker.restrictTo(residual), usesModels, Map.of());
  }

  /**
   * Plans for a problem that needs no further encoding.
   *
   * @throws UnansweredProblemException if no component is installed and trusted
   */
  RacePlan plan(Problem problem, CancellationToken cancellation) {
    if (forced != null) {
      if (forced.getInstallationAdvice() != null) {
        throw new UnansweredProblemException(
            forced.getName() + " is not installed: " + forced.getInstallationAdvice());
      }
      return RacePlan.createSequential(List.of(forced));
    }
    List<Component> trusted = listTrusted(problem, cancellation);
    if (trusted.isEmpty()) {
      throw new UnansweredProblemException(
          "no component is trusted with this ontology; "
              + describeDoubt(Components.getByName("hermit"), problem, cancellation));
    }
    if (mode == SchedulingMode.PAPER) {
      return RacePlan.createSequential(ranker.sortByVote(trusted, cancellation));
    }
    Expressivity expressivity = problem.getExpressivity(cancellation);
    boolean isTiny = isTiny(expressivity);
    moveDefaultToFront(trusted, expressivity);
    if (mode == SchedulingMode.APPROXIMATE && !trusted.contains(SATURATION)) {
      trusted.removeIf(component -> component.getName().equals("trowl"));
      trusted.add(Math.min(trusted.size(), isTiny ? 1 : 0), Components.getByName("trowl"));
    }
    RacePlan.Predictor predictor =
        (copy, token) -> inherited.isEmpty() ? ranker.predict(copy, trusted, token) : inherited;
    return new RacePlan(
        trusted,
        isTiny ? () -> Schedule.TINY : ranker::getSchedule,
        isTiny || !usesModels ? null : predictor,
        mode == SchedulingMode.VERIFY);
  }

  /** Plans a race of the engine's strategies and the delegates, which first need an encoding. */
  RacePlan planWithEngine(
      Problem problem, EncodingComponent delegates, CancellationToken cancellation) {
    Expressivity expressivity = problem.getExpressivity(cancellation);
    List<Component> order = new ArrayList<>(listEngines());
    moveToFront(order, SATURATION.getName());
    // No delegate is likely to apply rules or keys to individuals sooner than the joins do.
    if (forced != null
        || problem.getTask() != Task.CLASSIFICATION
            && expressivity.hasAny(Construct.RULE, Construct.KEY)) {
      order.add(delegates);
      return RacePlan.createSequential(order);
    }
    if (isTiny(expressivity)) {
      order.add(order.contains(SATURATION) ? 1 : 0, delegates);
      return new RacePlan(order, () -> Schedule.TINY, null, false);
    }
    order.add(delegates);
    if (!order.contains(SATURATION)) {
      moveToFront(order, getEncodingSchedule().sortComponents(Ranker.listNames(order)).get(0));
    }
    RacePlan.Predictor predictor =
        (copy, token) ->
            delegates.addPrediction(ranker.predict(copy, components, token), copy, token);
    return new RacePlan(order, this::getEncodingSchedule, usesModels ? predictor : null, false);
  }

  private Schedule getEncodingSchedule() {
    return ranker.getSchedule().withAlias(EncodingComponent.NAME, COMPLETE_DELEGATES);
  }

  List<Component> listTrusted(Problem problem, CancellationToken cancellation) {
    Expressivity expressivity = problem.getExpressivity(cancellation);
    List<Component> trusted = new ArrayList<>(components);
    trusted.removeIf(c ->
        c.distrust(expressivity, problem.getTask()) != null || c.getInstallationAdvice() != null);
    return trusted;
  }

  /** Puts the default first. Where that is saturation, not even the schedule is read for it. */
  private void moveDefaultToFront(List<Component> trusted, Expressivity expressivity) {
    // An irregular role box gets here only if it lies in EL, where ELK alone can take it.
    if (isTiny(expressivity) && Components.getByName("elk").distrust(expressivity) != null) {
      moveToFront(trusted, "hermit");
    } else if (!isTiny(expressivity) && !trusted.contains(SATURATION)) {
      moveToFront(trusted, ranker.getSchedule().sortComponents(Ranker.listNames(trusted)).get(0));
      trusted.sort(
          Comparator.comparing(
              component -> inherited.getOrDefault(component.getName(), Prediction.UNKNOWN),
              Prediction.BEST_FIRST));
    }
    moveToFront(trusted, SATURATION.getName());
  }

  private static void moveToFront(List<Component> order, String name) {
    order.sort(Comparator.comparing(component -> !component.getName().equals(name)));
  }

  static String describeDoubt(
      Component component, Problem problem, CancellationToken cancellation) {
    String reason = component.distrust(problem.getExpressivity(cancellation), problem.getTask());
    return reason == null ? null : component.getName() + " is " + reason;
  }
}
