package org.r2o2.portfolio.race;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;

/** When a component would start in a race in which no run ends and the ranking takes no time. */
public final class PlannedRun {
  public final String component;

  /** Seconds from the start of the race; infinite if it starts only after a failure. */
  public final double startSeconds;

  /** What delays it, apart from the schedule. */
  public final List<String> notes;

  public PlannedRun(String component, double startSeconds, List<String> notes) {
    this.component = component;
    this.startSeconds = startSeconds;
    this.notes = List.copyOf(notes);
  }

  /** The first run of each component of a plan, in the order of their starts. */
  public static List<PlannedRun> simulate(
      RacePlan plan, Problem problem, CancellationToken cancellation) {
    List<String> names =
        plan.components.stream().map(Component::getName).collect(Collectors.toList());
    Agenda agenda = plan.createAgenda(problem);
    Map<String, Double> starts = new LinkedHashMap<>(Map.of(names.get(0), 0.0));
    Map<String, List<String>> notes = new HashMap<>();
    double now = 0;
    while (Double.isFinite(now) && starts.size() < names.size()) {
      List<String> started = new ArrayList<>();
      agenda.reschedule(now, new ArrayList<>(), started);
      boolean isRanking = started.remove(Agenda.RANKING);
      for (String name : started) {
        starts.putIfAbsent(name, now);
      }
      if (isRanking) {
        agenda.recordRanking(plan.predictor.predict(problem.copy(), cancellation));
        continue;
      }
      for (String name : names) {
        String reason = starts.containsKey(name) ? null : agenda.explainDeferral(name);
        // A time prediction delays a component only if it would otherwise get a slot.
        if (reason != null && (agenda.hasFreeSlot() || agenda.getPrediction(name).exhaustsMemory)) {
          notes.putIfAbsent(name, List.of(reason));
        }
      }
      now = agenda.getNextEventTime();
    }
    names.forEach(name -> starts.putIfAbsent(name, Double.POSITIVE_INFINITY));
    List<PlannedRun> runs = new ArrayList<>();
    starts.forEach((name, start) ->
        runs.add(new PlannedRun(name, start, notes.getOrDefault(name, List.of()))));
    return runs;
  }
}
