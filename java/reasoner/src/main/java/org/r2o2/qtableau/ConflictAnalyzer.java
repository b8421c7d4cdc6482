package org.r2o2.qtableau;

import java.util.Arrays;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/** Traces a conflict to the decisions that caused it, and backjumps to the latest of them. */
final class ConflictAnalyzer {
  private final Branch branch;
  private final BranchingHeuristic heuristic;

  ConflictAnalyzer(Branch branch, BranchingHeuristic heuristic) {
    this.branch = branch;
    this.heuristic = heuristic;
  }

  /**
   * Returns null after backjumping. If the conflict depends on no decision, returns the
   * unsatisfiable core of the node's initial label, in ascending order.
   *
   * @param conflict the trail indices of facts that cannot hold together
   */
  int[] resolveConflict(IntList conflict) {
    IntSet visited = new IntSet();
    IntList assumptions = new IntList();
    while (!conflict.isEmpty()) {
      int trailIndex = conflict.pop();
      if (visited.insert(trailIndex)) {
        heuristic.onConflictConcept(branch.getFact(trailIndex));
        if (branch.isAssumed(trailIndex)) {
          assumptions.add(trailIndex);
        } else {
          branch.addPremises(trailIndex, conflict);
        }
      }
    }
    int[] trailIndices = assumptions.toSortedSet();
    if (trailIndices.length == 0
        || branch.countDecisionsUpTo(trailIndices[trailIndices.length - 1]) == 0) {
      return IntList.of(Arrays.stream(trailIndices).map(branch::getFact).toArray()).toSortedSet();
    }
    int latest = trailIndices[trailIndices.length - 1];
    int decision = branch.getFact(latest);
    int undoneCount = branch.refute(latest, Arrays.copyOf(trailIndices, trailIndices.length - 1));
    heuristic.onDecisionRefuted(branch, decision, undoneCount);
    return null;
  }
}
