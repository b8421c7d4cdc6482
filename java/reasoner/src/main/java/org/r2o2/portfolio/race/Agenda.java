package org.r2o2.portfolio.race;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.r2o2.ranking.Schedule;

/**
 * The decisions of one race: which component starts or stops, and when. It has neither threads nor
 * a clock, so that a test can compare it with the replay by which Python selects a {@link
 * Schedule}. Times are seconds since the start of the race.
 */
public final class Agenda {
  /**
   * The task that computes the metrics and evaluates the models. It occupies a slot, as a component
   * does.
   */
  public static final String RANKING = "(ranking)";

  /** The factor by which the delay grows before each further slot opens. */
  private static final int SLOT_DELAY_FACTOR = 8;

  /** A run that has taken this multiple of its predicted time no longer defers others. */
  private static final int OVERRUN_FACTOR = 3;

  /** A component that is predicted to take this multiple of a run's time would only slow it. */
  private static final int SLOWER_FACTOR = 3;

  private static final String STRATEGY_PREFIX = "saturation-";

  private final Schedule schedule;
  private final Map<String, Set<String>> engines;
  private final double entityCount;
  private final List<String> waiting;
  private final Queue<String> probes;

  /** For each running component, the time at which it must release its slot. */
  private final Map<String, Double> running = new LinkedHashMap<>();

  private final Map<String, Double> startTimes = new HashMap<>();
  private final Set<String> stalled = new HashSet<>();
  private Map<String, Prediction> predictions = Map.of();
  private double lastTime;
  private boolean needsTwoAnswers;
  private boolean needsRanking;
  private int slotCount = 1;
  private String defaultComponent;
  private double defaultStart;
  private double nextSlotDelay;

  /**
   * Begins a race.
   *
   * @param engines by candidate; the first is the default, and has started at time 0
   * @param usesRanking whether the ranking models may be used
   */
  public Agenda(
      Schedule schedule,
      Map<String, Set<String>> engines,
      double entityCount,
      boolean usesRanking) {
    this.schedule = schedule;
    this.engines = engines;
    this.entityCount = entityCount;
    List<String> candidates = new ArrayList<>(engines.keySet());
    startDefault(candidates.remove(0), 0);
    waiting = schedule.sortComponents(candidates);
    probes = new ArrayDeque<>(schedule.probes().keySet());
    needsRanking = usesRanking;
  }

  /** Opens a second slot from the start. No component is then stopped to release a slot. */
  void requireTwoAnswers() {
    needsTwoAnswers = true;
    slotCount = 2;
    probes.clear();
    running.put(defaultComponent, Schedule.NEVER);
  }

  /** The time at which to call {@link #reschedule} again, unless a run ends earlier. */
  public double getNextEventTime() {
    double due = defaultStart + nextSlotDelay;
    for (double limit : running.values()) {
      due = Math.min(due, limit);
    }
    if (hasFreeSlot() && !listIdle().isEmpty()) {
      for (String name : running.keySet()) {
        double overrunTime = getOverrunTime(name);
        due = overrunTime > lastTime ? Math.min(due, overrunTime) : due;
      }
    }
    return due;
  }

  /** A component has failed. */
  public void recordFailure(String name) {
    running.remove(name);
    waiting.remove(name);
  }

  /**
   * The component keeps its slot, and only those without a common engine can confirm its answer.
   */
  void recordAnswer(String name) {
    waiting.removeIf(other -> !areIndependent(name, other));
  }

  /** The ranking has ended with these predictions; without any, the order stays. */
  public void recordRanking(Map<String, Prediction> predictionsByName) {
    running.remove(RANKING);
    predictions = predictionsByName;
    waiting.sort(Comparator.comparing(this::getPrediction, Prediction.BEST_FIRST));
  }

  /** A run has stopped making progress, so that it no longer defers slower components. */
  public void recordStall(String name) {
    stalled.add(name);
  }

  /** Adds what has to stop and what has to start now to the two lists. */
  public void reschedule(double now, List<String> stopped, List<String> started) {
    lastTime = now;
    if (slotCount == 1 && running.isEmpty() && !waiting.isEmpty()) {
      startDefault(waiting.remove(0), now);
      started.add(defaultComponent);
      return;
    }
    while (defaultStart + nextSlotDelay <= now) {
      slotCount++;
      nextSlotDelay = Math.max(SLOT_DELAY_FACTOR * nextSlotDelay, schedule.thirdSlotStart());
    }
    for (String name : List.copyOf(running.keySet())) {
      boolean isEvicted = mustEvict(name);
      if (running.get(name) > now && !isEvicted) {
        continue;
      }
      if (listIdle().isEmpty() && !isEvicted) {
        running.put(name, Schedule.NEVER);
      } else {
        running.remove(name);
        stopped.add(name);
        if (!waiting.contains(name)) {
          waiting.add(name);
        }
      }
    }
    while (hasFreeSlot() && !listStartable().isEmpty()) {
      String next = startNext(now);
      startTimes.put(next, now);
      stalled.remove(next);
      started.add(next);
    }
  }

  boolean hasFreeSlot() {
    return running.size() < slotCount;
  }

  /** Why a waiting component does not get a free slot now, or null if it does. */
  String explainDeferral(String name) {
    Prediction own = getPrediction(name);
    for (String leader : running.keySet()) {
      if (needsTwoAnswers || getOverrunTime(leader) <= lastTime) {
        continue;
      }
      if (own.exhaustsMemory) {
        return "predicted to exhaust the free memory";
      }
      double factor = own.isLikelyFailure ? 1 : SLOWER_FACTOR;
      if (!stalled.contains(leader) && own.seconds >= factor * getPrediction(leader).seconds) {
        return own == Prediction.UNKNOWN
            ? "unknown to the models"
            : "predicted only to slow " + leader;
      }
    }
    return null;
  }

  /** Applies to a run that started before the ranking, beside one that fits into the memory. */
  private boolean mustEvict(String name) {
    return !needsTwoAnswers
        && getPrediction(name).exhaustsMemory
        && startTimes.get(name) > 0
        && running.keySet().stream()
            .anyMatch(
                other -> !getPrediction(other).exhaustsMemory && getOverrunTime(other) > lastTime);
  }

  Prediction getPrediction(String name) {
    return predictions.getOrDefault(name, Prediction.UNKNOWN);
  }

  /** The time until which a run may defer others; 0 if there is no prediction for it. */
  private double getOverrunTime(String name) {
    return predictions.containsKey(name)
        ? startTimes.get(name) + OVERRUN_FACTOR * predictions.get(name).seconds
        : 0;
  }

  private void startDefault(String name, double now) {
    defaultComponent = name;
    defaultStart = now;
    startTimes.put(name, now);
    nextSlotDelay = schedule.computeHeadStart(name, entityCount);
    running.put(name, now + schedule.defaultLimit());
  }

  private List<String> listIdle() {
    List<String> idle = new ArrayList<>(waiting);
    idle.removeAll(running.keySet());
    return idle;
  }

  private List<String> listStartable() {
    List<String> startable = listIdle();
    startable.removeIf(name -> explainDeferral(name) != null);
    return startable;
  }

  private String startNext(double now) {
    List<String> alternatives = listStartable();
    if (alternatives.size() > 1) {
      alternatives.remove(defaultComponent);
    }
    while (alternatives.size() > 1 && !probes.isEmpty()) {
      String probe = probes.remove();
      if (alternatives.contains(probe)) {
        running.put(probe, now + schedule.probes().get(probe));
        return probe;
      }
    }
    String next =
        predictions.isEmpty() || needsTwoAnswers
            ? selectIndependent(alternatives)
            : alternatives.get(0);
    if (needsRanking && alternatives.size() + running.size() > 1) {
      needsRanking = false;
      next = RANKING;
    }
    running.put(next, Schedule.NEVER);
    return next;
  }

  /**
   * A problem that is hard for one engine is usually hard for related ones, so those go last. The
   * engine's strategies exist to differ there, and go last only if two answers are required.
   */
  private String selectIndependent(List<String> alternatives) {
    return alternatives.stream()
        .filter(next ->
            !needsTwoAnswers && next.startsWith(STRATEGY_PREFIX)
                || running.keySet().stream().allMatch(other -> areIndependent(next, other)))
        .findFirst()
        .orElse(alternatives.get(0));
  }

  boolean areIndependent(String one, String other) {
    return Collections.disjoint(engines.get(one), engines.getOrDefault(other, Set.of()));
  }
}
