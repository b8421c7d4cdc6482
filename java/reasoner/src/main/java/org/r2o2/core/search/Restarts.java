package org.r2o2.core.search;

import java.util.Arrays;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * Restarts one run of a search by the Luby sequence, and orders decisions by their activity in
 * recent conflicts. Both begin only once the same variables keep causing conflicts: an easy search
 * is faster in the order of its rules, and so is one with many independent conflicts.
 */
final class Restarts {
  private static final int CONFLICTS_PER_UNIT = 64;

  /** After a restart, each decision may cost an examination of all the neighbours of its node. */
  private static final int MIN_CONFLICTS_PER_NODE = 4;

  private static final double DECAY = 0.95;
  private static final double MAX_INCREMENT = 1e100;

  private static final int EAGER_CONFLICTS_PER_UNIT = 8;

  private final Assignment values;
  private final boolean isEager;
  private final int conflictsPerUnit;

  /** The variables that have taken part in a conflict. */
  private final IntList variables = new IntList();

  private final LongIntMap indexesByVariable = new LongIntMap();
  private double[] activities = {};
  private double increment = 1;
  private int conflictCount;
  private int nextRestartConflictCount;
  private int restartCount;

  Restarts(Assignment values, boolean isEager) {
    this.values = values;
    this.isEager = isEager;
    conflictsPerUnit = isEager ? EAGER_CONFLICTS_PER_UNIT : CONFLICTS_PER_UNIT;
    nextRestartConflictCount = conflictsPerUnit;
  }

  boolean hasRestarted() {
    return restartCount > 0;
  }

  /** Takes note of a conflict after its backjump, and restarts if that is due. */
  void recordConflict(ConflictAnalysis analysis, int examinedNodeCount) {
    for (int i = 0; i < analysis.reached.size(); i++) {
      if (values.trail.getVariable(analysis.reached.get(i)).reason != Variable.ASSUMPTION) {
        increaseActivity(analysis.reached.get(i));
      }
    }
    increment /= DECAY;
    if (increment > MAX_INCREMENT) {
      Arrays.setAll(activities, index -> activities[index] / increment);
      increment = 1;
    }
    if (++conflictCount >= nextRestartConflictCount
        && (isEager || conflictCount >= variables.size())
        && conflictCount / MIN_CONFLICTS_PER_NODE >= examinedNodeCount) {
      nextRestartConflictCount = conflictCount + conflictsPerUnit * computeLuby(++restartCount);
      // Decisions that took part in no conflict stay.
      variables.stream().forEach(values::retractDecision);
    }
  }

  /** Gives the most active variable without a value its saved phase; false if there is none. */
  boolean decideMostActive() {
    int best = ClauseIndex.NONE;
    for (int i = 0; i < variables.size(); i++) {
      if ((best == ClauseIndex.NONE || activities[i] > activities[best])
          && values.isUnassigned(variables.get(i))) {
        best = i;
      }
    }
    if (best != ClauseIndex.NONE) {
      values.decide(variables.get(best), values.trail.getVariable(variables.get(best)).wasTrue);
    }
    return best != ClauseIndex.NONE;
  }

  private void increaseActivity(int id) {
    int index = indexesByVariable.get(id);
    if (index == LongIntMap.ABSENT) {
      index = variables.size();
      indexesByVariable.put(id, index);
      variables.add(id);
      activities =
          index < activities.length ? activities : Arrays.copyOf(activities, 2 * index + 8);
    }
    activities[index] += increment;
  }

  /** The sequence 1, 1, 2, 1, 1, 2, 4, … for indexes from 1. */
  private static int computeLuby(int index) {
    int power = Integer.highestOneBit(index);
    return index == 2 * power - 1 ? power : computeLuby(index - power + 1);
  }
}
