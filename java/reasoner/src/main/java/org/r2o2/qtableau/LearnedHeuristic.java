package org.r2o2.qtableau;

import java.util.PriorityQueue;
import org.r2o2.core.util.IntList;

/**
 * Selects the choice with the highest Q value. A choice is scored when its disjunction opens and
 * again after each clash, so a decision costs little more than one priority queue operation.
 */
public class LearnedHeuristic extends BranchingHeuristic {
  /** Newer disjunctions are not scored while the queue has this many candidates. */
  private static final int MAX_CANDIDATES = 256;

  /** After this many decisions without a clash, scoring costs more than it saves. */
  private static final int MAX_DECISIONS_WITHOUT_CLASH = 32;

  private static final int DEFAULT_BACKTRACK_THRESHOLD = 10_000;

  final PriorityQueue<Choice> candidates = new PriorityQueue<>();
  FeatureExtractor features;

  private final BranchingPolicy policy;
  private final int backtrackThreshold;
  private final float[] weights = new float[FeatureExtractor.CHOICE_FEATURES.size()];
  private final IntList countedDisjuncts = new IntList();
  private final IntList batch = new IntList();
  private final IntList unassigned = new IntList();

  /** The next agenda position to score, or -1 if the candidates are stale. */
  private int nextPosition = -1;

  private int nextSequenceNumber;
  private long decisionsSinceClash;
  private long undoneDecisionCount;

  /** A scored disjunct. Ties are broken by the written order. */
  static final class Choice implements Comparable<Choice> {
    final int disjunction;
    final int disjunct;
    final float value;
    final int sequenceNumber;

    /** Kept only in training. */
    float[] features;

    Choice(int disjunction, int disjunct, float value, int sequenceNumber) {
      this.disjunction = disjunction;
      this.disjunct = disjunct;
      this.value = value;
      this.sequenceNumber = sequenceNumber;
    }

    boolean isAvailable(Branch branch) {
      return branch.isUnassigned(disjunct) && branch.isOpen(disjunction);
    }

    @Override
    public int compareTo(Choice other) {
      int byValue = Float.compare(other.value, value);
      return byValue != 0 ? byValue : Integer.compare(sequenceNumber, other.sequenceNumber);
    }
  }

  /** The component's heuristic. It uses the policy only in searches with much backtracking. */
  public static BranchingHeuristic createDefault() {
    return new LearnedHeuristic(BranchingPolicy.shipped(), DEFAULT_BACKTRACK_THRESHOLD);
  }

  public LearnedHeuristic(BranchingPolicy policy) {
    this(policy, 0);
  }

  /**
   * Creates a heuristic that starts with the written order.
   *
   * @param backtrackThreshold the number of undone decisions for one class or ABox component after
   *     which the policy is used
   */
  public LearnedHeuristic(BranchingPolicy policy, int backtrackThreshold) {
    this.policy = policy;
    this.backtrackThreshold = backtrackThreshold;
  }

  @Override
  final int selectDisjunct(Branch branch) {
    int chosen =
        decisionsSinceClash++ < MAX_DECISIONS_WITHOUT_CLASH
                && undoneDecisionCount >= backtrackThreshold
            ? selectScored(branch)
            : selectUnscored(branch);
    features.recordDecision(chosen);
    return chosen;
  }

  int selectUnscored(Branch branch) {
    return branch.getFirstUnassignedDisjunct();
  }

  private int selectScored(Branch branch) {
    if (nextPosition < 0) {
      candidates.clear();
      while (!countedDisjuncts.isEmpty()) {
        features.demand.set(countedDisjuncts.pop(), 0);
      }
      policy.computeChoiceWeights(features.getStateFeatures(), weights);
      nextSequenceNumber = 0;
      nextPosition = branch.agenda().cursor();
    }
    Choice chosen = null;
    while (chosen == null) {
      scoreCandidates(branch);
      chosen = selectCandidate(branch);
    }

    return chosen.disjunct;
  }

  /** An available choice, or null if no candidate remains. */
  Choice selectCandidate(Branch branch) {
    Choice best = candidates.poll();
    while (best != null && !best.isAvailable(branch)) {
      best = candidates.poll();
    }
    return best;
  }

  void addCandidate(Choice choice) {
    candidates.add(choice);
  }

  private void scoreCandidates(Branch branch) {
    DisjunctionQueue agenda = branch.agenda();
    batch.truncate(0);
    for (int capacity = MAX_CANDIDATES - candidates.size();
        nextPosition < agenda.size() && capacity > 0;
        nextPosition++) {
      if (branch.isOpen(agenda.get(nextPosition))) {
        batch.add(nextPosition);
        collectUnassigned(branch, agenda.get(nextPosition));
        capacity -= unassigned.size();
        for (int i = 0; i < unassigned.size(); i++) {
          features.demand.add(unassigned.get(i), 1);
          countedDisjuncts.add(unassigned.get(i));
        }
      }
    }
    for (int b = 0; b < batch.size(); b++) {
      int trailIndex = agenda.get(batch.get(b));
      collectUnassigned(branch, trailIndex);
      features.extractDisjunctionFeatures(batch.get(b), unassigned);
      for (int i = 0; i < unassigned.size(); i++) {
        features.extractDisjunctFeatures(unassigned, i);
        float value = 0;
        for (int f = 0; f < weights.length; f++) {
          value += weights[f] * features.choice[f];
        }
        addCandidate(new Choice(trailIndex, unassigned.get(i), value, nextSequenceNumber++));
      }
    }
  }

  private void collectUnassigned(Branch branch, int trailIndex) {
    unassigned.truncate(0);
    for (int disjunct : branch.getDisjuncts(trailIndex)) {
      if (branch.isUnassigned(disjunct)) {
        unassigned.add(disjunct);
      }
    }
  }

  @Override
  void onQueryChanged() {
    undoneDecisionCount = 0;
  }

  @Override
  void onNodeEntered(Branch branch) {
    if (features == null) {
      features = new FeatureExtractor(branch);
    }
    nextPosition = -1;
  }

  @Override
  void onNodeFinished(Branch branch, boolean satisfiable) {
    features.recordNodeResult(satisfiable);
  }

  @Override
  final void onConflictConcept(int concept) {
    features.recordConflictConcept(concept);
  }

  @Override
  void onDecisionRefuted(Branch branch, int decision, int undoneCount) {
    features.recordFailure(decision);
    decisionsSinceClash = 0;
    undoneDecisionCount += undoneCount;
    nextPosition = -1;
  }
}
