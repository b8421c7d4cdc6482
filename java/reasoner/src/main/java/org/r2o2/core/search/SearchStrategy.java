package org.r2o2.core.search;

import java.util.function.Supplier;
import org.r2o2.core.saturation.WorkCounters;

/**
 * The alternatives of one engine's search. They change how long it takes, and whether it stays
 * within its limit, but never an answer. A new strategy takes the choices in their written order.
 */
public final class SearchStrategy {
  // Where decisions seldom fail, scoring them costs more than it saves.
  private static final int MIN_CONFLICTS_FOR_POLICY = 200;
  private static final int MAX_DECISIONS_PER_CONFLICT = 20;

  /** Null while the written order applies. */
  PolicyBrancher brancher;

  boolean restartsEagerly;

  /** Smaller cardinalities are counted one neighbour at a time, and not by integer programming. */
  int minArithmeticCardinality = 4;

  private Supplier<SearchPolicy> policyOnConflicts;
  private boolean settlesSpecificClassesFirst;

  /** The default: the written order, and a policy from the time when decisions keep failing. */
  public static SearchStrategy createDefault(boolean usesModels) {
    SearchStrategy strategy = new SearchStrategy();
    strategy.policyOnConflicts = () -> SearchPolicy.select(usesModels);
    return strategy;
  }

  /** Lets a new brancher take every choice among the conclusions of a clause. */
  public SearchStrategy withBrancher(PolicyBrancher policyBrancher) {
    brancher = policyBrancher;
    return this;
  }

  /** Restarts after few conflicts, even if they do not involve the same variables. */
  public SearchStrategy withEagerRestarts() {
    restartsEagerly = true;
    return this;
  }

  public SearchStrategy withArithmeticFrom(int cardinality) {
    minArithmeticCardinality = cardinality;
    return this;
  }

  public SearchStrategy withSpecificClassesFirst() {
    settlesSpecificClassesFirst = true;
    return this;
  }

  public boolean settlesSpecificClassesFirst() {
    return settlesSpecificClassesFirst;
  }

  /** A conflict has taken back the decision on an atom. */
  void recordFailure(int atom, WorkCounters counters) {
    if (brancher != null) {
      brancher.history.recordFailure(atom);
    } else if (policyOnConflicts != null
        && counters.conflictCount >= MIN_CONFLICTS_FOR_POLICY
        && counters.conflictCount * MAX_DECISIONS_PER_CONFLICT >= counters.decisionCount) {
      brancher = new PolicyBrancher(policyOnConflicts.get());
    }
  }
}
