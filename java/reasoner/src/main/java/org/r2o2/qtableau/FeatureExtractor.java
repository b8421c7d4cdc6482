package org.r2o2.qtableau;

import java.util.List;
import org.r2o2.core.util.IntList;

/** Computes the features of choices and of the search state for the learned policy. */
final class FeatureExtractor {
  /** docs/qtableau.md defines them. */
  static final List<String> CHOICE_FEATURES =
      List.of(
          "width",
          "age",
          "level",
          "newest",
          "disjunction-blamed",
          "least-failure",
          "most-failure",
          "first",
          "last",
          "atom",
          "conjunction",
          "existential",
          "facts",
          "disjunctions",
          "existentials",
          "size",
          "demand",
          "complement-demand",
          "watchers",
          "complement-watchers",
          "failure",
          "untried",
          "failed-last",
          "blamed",
          "complement-blamed",
          "contradicted",
          "missing",
          "opposite-restrictions");

  /** Each has a weight for every feature of a choice. */
  static final List<String> STATE_FEATURES =
      List.of("always", "failing-nodes", "failing-decisions", "root");

  private static final int DISJUNCTION_FEATURE_COUNT = 7;
  private static final int MAX_LOOKAHEAD_PARTS = 8;
  private static final float DECAY_RATE = 1f / 32;
  private static final float[] LOGARITHMS = new float[1024];

  static {
    for (int i = 0; i < LOGARITHMS.length; i++) {
      LOGARITHMS[i] = (float) Math.log1p(i);
    }
  }

  final float[] choice = new float[CHOICE_FEATURES.size()];

  /** By concept, the number of scored disjunctions in which it is unassigned. */
  final GrowableIntArray demand = new GrowableIntArray(0);

  private final Branch branch;
  private final ConceptCostEstimates costEstimates;
  private final GrowableIntArray decisionCounts = new GrowableIntArray(0);
  private final GrowableIntArray failureCounts = new GrowableIntArray(0);
  private final GrowableIntArray decisionCountAtFailure = new GrowableIntArray(-1);
  private final GrowableIntArray lastConflict = new GrowableIntArray(-1);
  private int conflictCount;
  private float nodeFailureRate;
  private float decisionFailureRate;

  FeatureExtractor(Branch branch) {
    this.branch = branch;
    costEstimates = new ConceptCostEstimates(branch.rules);
  }

  static float log(int count) {
    return LOGARITHMS[Math.min(count, LOGARITHMS.length - 1)];
  }

  void recordDecision(int concept) {
    decisionCounts.add(getStatisticsKey(concept), 1);
    decisionFailureRate -= DECAY_RATE * decisionFailureRate;
  }

  void recordFailure(int concept) {
    failureCounts.add(getStatisticsKey(concept), 1);
    decisionCountAtFailure.set(
        getStatisticsKey(concept), decisionCounts.get(getStatisticsKey(concept)));
    decisionFailureRate = Math.min(1, decisionFailureRate + DECAY_RATE);
    conflictCount++;
  }

  void recordConflictConcept(int concept) {
    lastConflict.set(concept, conflictCount);
  }

  void recordNodeResult(boolean satisfiable) {
    nodeFailureRate += DECAY_RATE * ((satisfiable ? 0 : 1) - nodeFailureRate);
    conflictCount += satisfiable ? 0 : 1;
  }

  /** The features of the state, as {@link #STATE_FEATURES} lists them. */
  float[] getStateFeatures() {
    return new float[] {
      1, nodeFailureRate, decisionFailureRate, toIndicator(branch.node().depth == 0)
    };
  }

  /** Sets the features of the disjunction at {@code queuePosition} in the agenda. */
  void extractDisjunctionFeatures(int queuePosition, IntList unassigned) {
    int trailIndex = branch.agenda().get(queuePosition);
    float minFailureRate = 1;
    float maxFailureRate = 0;
    for (int i = 0; i < unassigned.size(); i++) {
      float failureRate = getFailureRate(unassigned.get(i));
      minFailureRate = failureRate < minFailureRate ? failureRate : minFailureRate;
      maxFailureRate = failureRate > maxFailureRate ? failureRate : maxFailureRate;
    }
    choice[0] = log(unassigned.size());
    choice[1] = log(queuePosition - branch.agenda().cursor());
    choice[2] = log(branch.countDecisionsUpTo(trailIndex));
    choice[3] = toIndicator(branch.countDecisionsUpTo(trailIndex) == branch.countDecisions());
    choice[4] = getConflictRecency(branch.getFact(trailIndex));
    choice[5] = minFailureRate;
    choice[6] = maxFailureRate;
  }

  /** Sets the features of the disjunct at {@code position} in {@code unassigned}. */
  void extractDisjunctFeatures(IntList unassigned, int position) {
    int concept = unassigned.get(position);
    int complement = ConceptTable.not(concept);
    int kind = branch.concepts.kind(concept);
    int next = DISJUNCTION_FEATURE_COUNT;
    choice[next++] = toIndicator(position == 0);
    choice[next++] = toIndicator(position == unassigned.size() - 1);
    choice[next++] = toIndicator(kind == ConceptTable.ATOM);
    choice[next++] = toIndicator(kind == ConceptTable.AND);
    choice[next++] = toIndicator(kind == ConceptTable.SOME);
    for (float logarithm : costEstimates.getCost(concept).logarithms) {
      choice[next++] = logarithm;
    }
    choice[next++] = log(demand.get(concept));
    choice[next++] = log(demand.get(complement));
    choice[next++] = log(branch.countWatchers(concept));
    choice[next++] = log(branch.countWatchers(complement));
    choice[next++] = getFailureRate(concept);
    choice[next++] = toIndicator(decisionCounts.get(getStatisticsKey(concept)) == 0);
    choice[next++] =
        toIndicator(
            decisionCountAtFailure.get(getStatisticsKey(concept))
                == decisionCounts.get(getStatisticsKey(concept)));
    choice[next++] = getConflictRecency(concept);
    choice[next++] = getConflictRecency(complement);
    int[] parts = branch.rules.getConsequences(concept);
    boolean contradicted = false;
    int missingCount = 0;
    for (int i = 0; i < parts.length && i < MAX_LOOKAHEAD_PARTS; i++) {
      contradicted |= branch.holds(ConceptTable.not(parts[i]));
      missingCount += branch.holds(parts[i]) ? 0 : 1;
    }
    choice[next++] = toIndicator(contradicted);
    choice[next++] = log(missingCount);
    choice[next] =
        kind == ConceptTable.SOME
            ? log(branch.universalCount())
            : kind == ConceptTable.ONLY ? log(branch.existentialCount()) : 0;
  }

  private float getFailureRate(int concept) {
    int count = failureCounts.get(getStatisticsKey(concept));
    return count == 0 ? 0 : count / (decisionCounts.get(getStatisticsKey(concept)) + 0.5f);
  }

  /** Statistics are shared between individuals, because they tend to fail on the same concepts. */
  private int getStatisticsKey(int concept) {
    return branch.concepts.getOriginal(concept);
  }

  private float getConflictRecency(int concept) {
    int conflictIndex = lastConflict.get(concept);
    return conflictIndex < 0 ? 0 : 4f / (4 + Math.max(0, conflictCount - conflictIndex));
  }

  private static float toIndicator(boolean condition) {
    return condition ? 1 : 0;
  }
}
