package org.r2o2.qtableau;

import org.r2o2.core.util.IntList;

/** Standard branching heuristics, the baselines for the learned policy. */
public final class BaselineHeuristic extends BranchingHeuristic {
  /** The number of oldest open disjunctions that the counting heuristics inspect. */
  private static final int WINDOW_SIZE = 128;

  /** The heuristics. */
  public enum Kind {
    /** The first disjunct of the oldest disjunction. */
    WRITTEN,
    /** The smallest disjunct of the oldest disjunction. */
    SMALLEST,
    /** The disjunct that occurs most in the shortest disjunctions. */
    MOMS,
    /** The disjunct with the most occurrences, each weighted by 2^-(length of its disjunction). */
    JEROSLOW_WANG
  }

  private final Kind kind;
  private final GrowableIntArray scores = new GrowableIntArray(0);
  private final IntList scored = new IntList();
  private ConceptCostEstimates costEstimates;

  public BaselineHeuristic(Kind kind) {
    this.kind = kind;
  }

  @Override
  int selectDisjunct(Branch branch) {
    if (kind == Kind.WRITTEN) {
      return branch.getFirstUnassignedDisjunct();
    }
    if (kind == Kind.MOMS || kind == Kind.JEROSLOW_WANG) {
      return selectMostFrequent(branch);
    }
    if (costEstimates == null) {
      costEstimates = new ConceptCostEstimates(branch.rules);
    }
    int best = -1;
    for (int disjunct : branch.getDisjuncts(branch.agenda().get(branch.agenda().cursor()))) {
      if (branch.isUnassigned(disjunct)) {

        best =
            best < 0 || costEstimates.getCost(disjunct).size < costEstimates.getCost(best).size
                ? disjunct
                : best;
      }
    }
    return best;
  }

  private int selectMostFrequent(Branch branch) {
    DisjunctionQueue agenda = branch.agenda();
    int minLength = Integer.MAX_VALUE;
    int openCount = 0;
    for (int i = agenda.cursor(); i < agenda.size() && openCount < WINDOW_SIZE; i++) {
      if (!branch.isOpen(agenda.get(i))) {
        continue;
      }
      openCount++;
      int[] disjuncts = branch.getDisjuncts(agenda.get(i));
      int unassignedCount = 0;
      for (int disjunct : disjuncts) {
        unassignedCount += branch.isUnassigned(disjunct) ? 1 : 0;
      }
      if (kind == Kind.MOMS && unassignedCount < minLength) {
        minLength = unassignedCount;
        clearScores();
      }
      if (kind == Kind.JEROSLOW_WANG || unassignedCount == minLength) {
        addScores(branch, disjuncts, 1 << Math.max(0, 20 - unassignedCount));
      }
    }
    int best = scored.get(0);
    for (int i = 1; i < scored.size(); i++) {
      best = scores.get(scored.get(i)) > scores.get(best) ? scored.get(i) : best;
    }
    clearScores();
    return best;
  }

  private void addScores(Branch branch, int[] disjuncts, int weight) {
    for (int disjunct : disjuncts) {
      if (branch.isUnassigned(disjunct)) {
        scores.add(disjunct, weight);
        scored.add(disjunct);
      }
    }
  }

  private void clearScores() {
    while (!scored.isEmpty()) {
      scores.set(scored.pop(), 0);
    }
  }
}
