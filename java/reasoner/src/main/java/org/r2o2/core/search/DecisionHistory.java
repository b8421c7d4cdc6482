package org.r2o2.core.search;

import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/** How the choices of each atom have fared, over all the elements of one engine. */
final class DecisionHistory {
  private static final float DECAY = 0.98f;

  /** Counts are halved at this value, so that old outcomes fade. */
  private static final int MAX_DECISION_COUNT = 64;

  private final LongIntMap indexesByAtom = new LongIntMap();
  private final IntList decisionCounts = new IntList();
  private final IntList failureCounts = new IntList();

  /** By index, 1 if the atom's last choice has failed. */
  private final IntList lastFailures = new IntList();

  private float recentFailureShare;

  void recordDecision(int atom) {
    int index = indexesByAtom.get(atom);
    if (index == LongIntMap.ABSENT) {
      index = decisionCounts.size();
      indexesByAtom.put(atom, index);
      decisionCounts.add(0);
      failureCounts.add(0);
      lastFailures.add(0);
    }
    if (decisionCounts.get(index) == MAX_DECISION_COUNT) {
      decisionCounts.set(index, MAX_DECISION_COUNT / 2);
      failureCounts.set(index, failureCounts.get(index) / 2);
    }
    decisionCounts.set(index, decisionCounts.get(index) + 1);
    lastFailures.set(index, 0);
    recentFailureShare *= DECAY;
  }

  void recordFailure(int atom) {
    int index = indexesByAtom.get(atom);
    if (index != LongIntMap.ABSENT) {
      failureCounts.set(index, Math.min(decisionCounts.get(index), failureCounts.get(index) + 1));
      lastFailures.set(index, 1);
    }
    recentFailureShare = Math.min(1, recentFailureShare + 1 - DECAY);
  }

  float getRecentFailureShare() {
    return recentFailureShare;
  }

  /** Writes the atom's rate of failure, whether it is untried, and whether it failed last. */
  void describe(int atom, float[] features, int offset) {
    int index = indexesByAtom.get(atom);
    boolean isUntried = index == LongIntMap.ABSENT;
    features[offset] = isUntried ? 0 : failureCounts.get(index) / (decisionCounts.get(index) + 1f);
    features[offset + 1] = isUntried ? 1 : 0;
    features[offset + 2] = isUntried ? 0 : lastFailures.get(index);
  }
}
