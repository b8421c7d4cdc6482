package org.r2o2.qtableau;

import org.r2o2.core.util.IntList;

/**
 * The trail indices of the disjunctions without a remaining guard, in the order in which they
 * became unguarded. Entries before the cursor are satisfied or belong to an ancestor node.
 */
final class DisjunctionQueue {
  private final IntList trailIndices = new IntList();

  /** By trail index, the disjunction's most recent position in the queue. */
  private final GrowableIntArray positions = new GrowableIntArray(0);

  private int cursor;

  int size() {
    return trailIndices.size();
  }

  int cursor() {
    return cursor;
  }

  int get(int position) {
    return trailIndices.get(position);
  }

  void advance() {
    cursor++;
  }

  void offer(int trailIndex) {
    int position = positions.get(trailIndex);
    if (position >= trailIndices.size() || trailIndices.get(position) != trailIndex) {
      positions.set(trailIndex, trailIndices.size());
      trailIndices.add(trailIndex);
    }
  }

  void restore(int size, int savedCursor) {
    trailIndices.truncate(size);
    cursor = savedCursor;
  }
}
