package org.r2o2.qtableau;

/**
 * Selects the disjunct that the tableau tries next. The tableau tries the complement on failure and
 * tracks open disjunctions itself, so a heuristic affects the run time but not the answer.
 */
public abstract class BranchingHeuristic {
  /** Returns an unassigned disjunct of an open disjunction. At least one exists. */
  abstract int selectDisjunct(Branch branch);

  /** Called before the tests for another class or ABox component. */
  void onQueryChanged() {}

  /** Called after the tableau has entered a node. */
  void onNodeEntered(Branch branch) {}

  /** Called after the tableau has finished a node and returned to its parent. */
  void onNodeFinished(Branch branch, boolean satisfiable) {}

  /** Called for each concept that contributed to the latest clash. */
  void onConflictConcept(int concept) {}

  /**
   * Called after {@code decision} has failed and {@code undoneCount} decisions, including it, were
   * undone.
   */
  void onDecisionRefuted(Branch branch, int decision, int undoneCount) {}
}
