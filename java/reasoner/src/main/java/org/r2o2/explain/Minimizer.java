package org.r2o2.explain;

import java.util.Arrays;
import java.util.function.Predicate;
import org.r2o2.core.util.IntList;

/** Shrinks lists under a monotone test, and prefers the items that come first. */
final class Minimizer {
  private Minimizer() {}

  /**
   * Returns a minimal sufficient sublist of a sufficient list. It deletes blocks that double after
   * a success. So it takes one test for each item of a trace that is minimal already, where
   * QuickXplain takes two.
   */
  static IntList minimize(IntList items, Predicate<IntList> isSufficient) {
    IntList required = new IntList();
    int[] candidates = items.toArray();
    int end = candidates.length;
    int blockSize = 1;
    while (end > 0) {
      blockSize = Math.min(blockSize, end);
      if (isSufficient.test(
          IntList.of(Arrays.copyOf(candidates, end - blockSize)).addAll(required))) {
        end -= blockSize;
        blockSize *= 2;
      } else if (blockSize > 1) {
        blockSize /= 2;
      } else {
        required.add(candidates[--end]);
      }
    }
    return required;
  }

  /**
   * Returns {@code base} with the shortest sufficient prefix, up to a factor; null if there is
   * none.
   */
  static IntList findSufficientPrefix(
      IntList base, IntList items, Predicate<IntList> isSufficient) {
    for (long length = 8; ; length *= 4) {
      IntList prefix = new IntList().addAll(base);
      items.stream().limit(length).forEach(prefix::add);
      if (isSufficient.test(prefix)) {
        return prefix;
      }
      if (length >= items.size()) {
        return null;
      }
    }
  }
}
