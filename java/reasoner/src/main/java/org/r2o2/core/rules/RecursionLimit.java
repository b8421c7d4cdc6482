package org.r2o2.core.rules;

import java.util.HashMap;
import java.util.Map;

/** Stops a rule that computes values from its own results without end. */
public final class RecursionLimit {
  private static final int BASE_MATCH_LIMIT = 100_000;
  private static final int MATCH_LIMIT_PER_INDIVIDUAL = 100;

  private final Map<Rule, Integer> matchCounts = new HashMap<>();

  public void reset() {
    matchCounts.clear();
  }

  /** Counts a match of the rule, and throws {@link RuleLimitException} past the limit. */
  public void countMatch(Rule rule, int individualCount) {
    long limit = BASE_MATCH_LIMIT + (long) MATCH_LIMIT_PER_INDIVIDUAL * individualCount;
    if (rule.isRecursive && matchCounts.merge(rule, 1, Integer::sum) > limit) {
      throw new RuleLimitException(
          "a rule has computed values from its own results more than "
              + limit
              + " times, and may never end",
          rule);
    }
  }
}
