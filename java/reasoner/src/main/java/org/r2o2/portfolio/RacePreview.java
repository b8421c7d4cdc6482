package org.r2o2.portfolio;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.race.PlannedRun;
import org.r2o2.portfolio.race.Prediction;
import org.r2o2.portfolio.race.RacePlan;
import org.r2o2.portfolio.saturation.EngineComponents;

/** The plans that the scheduler makes for a problem, simulated without running a component. */
public final class RacePreview {
  private static final String ENCODING_NOTE = "data, rules and keys are encoded first";

  private final RacePlanner planner;
  private final CancellationToken cancellation;
  private final List<PlannedRun> runs = new ArrayList<>();
  private final Map<String, String> exclusions = new LinkedHashMap<>();
  private final Map<String, Prediction> predictions;

  /** The {@code encoder} is null if the delegates take the problem as it is. */
  RacePreview(
      Scheduler scheduler,
      Problem problem,
      EncodingComponent.Encoder encoder,
      CancellationToken cancellation) {
    planner = scheduler.planner;
    this.cancellation = cancellation;
    predictions = planner.ranker.predict(problem.copy(), planner.components, cancellation);
    if (encoder == null) {
      runs.addAll(simulateRace(planner, problem));
      return;
    }
    EncodingComponent delegates = new EncodingComponent(scheduler, encoder);
    RacePlan plan = planner.planWithEngine(problem, delegates, cancellation);
    for (PlannedRun run : PlannedRun.simulate(plan, problem, cancellation)) {
      if (!run.component.equals(EncodingComponent.NAME)) {
        runs.add(run);
      } else if (planner.forced == null) {
        addDelegates(run, delegates.createScheduler(), encoder, problem);
      }
    }
    runs.sort(Comparator.comparingDouble(run -> run.startSeconds));
    excludeUnforced();
  }

  /** The components that may run, in the order in which they start. */
  public List<PlannedRun> getRuns() {
    return runs;
  }

  /** By name, why each of the other components does not run. */
  public Map<String, String> getExclusions() {
    return exclusions;
  }

  /** The predictions by name, whether or not the plans use them. */
  public Map<String, Prediction> getPredictions() {
    return predictions;
  }

  private void addDelegates(
      PlannedRun group, Scheduler delegates, EncodingComponent.Encoder encoder, Problem problem) {
    try {
      Problem encoded = encoder.encode(delegates, problem.copy(), cancellation);
      for (PlannedRun run : simulateRace(delegates.planner, encoded)) {
        List<String> notes = new ArrayList<>(run.notes.isEmpty() ? group.notes : run.notes);
        notes.add(ENCODING_NOTE);
        runs.add(new PlannedRun(run.component, group.startSeconds + run.startSeconds, notes));
      }
    } catch (UnsupportedAxiomsException e) {
      String reason = e.getMessage().lines().findFirst().orElse("");
      planner.components.stream()
          .filter(component -> !EngineComponents.contains(component))
          .forEach(component -> exclusions.put(component.getName(), reason));
    }
  }

  private List<PlannedRun> simulateRace(RacePlanner source, Problem problem) {
    List<PlannedRun> planned =
        source.forced == null && source.listTrusted(problem, cancellation).isEmpty()
            ? List.of()
            : PlannedRun.simulate(source.plan(problem, cancellation), problem, cancellation);
    excludeUnforced();
    Expressivity expressivity = problem.getExpressivity(cancellation);
    for (Component component : source.components) {
      if (planned.stream().noneMatch(run -> run.component.equals(component.getName()))) {
        exclusions.putIfAbsent(
            component.getName(),
            component.getInstallationAdvice() != null
                ? "not installed"
                : component.distrust(expressivity, problem.getTask()));
      }
    }
    return planned;
  }

  private void excludeUnforced() {
    for (Component component : planner.components) {
      if (planner.forced != null && !component.getName().equals(planner.forced.getName())) {
        exclusions.put(component.getName(), planner.forced.getName() + " is forced");
      }
    }
  }
}
