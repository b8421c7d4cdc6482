package org.r2o2.qtableau;

import org.r2o2.core.util.IntList;

/**
 * For each concept, the disjunctions on the branch that contain its complement, newest first.
 * Queries ignore disjunctions before {@code start}, the current node's first trail index.
 */
final class WatchLists {
  private static final int NONE = -1;

  private final IntList concepts = new IntList();
  private final IntList disjunctions = new IntList();
  private final IntList previous = new IntList();
  private final IntList counts = new IntList();
  private final GrowableIntArray heads = new GrowableIntArray(NONE);

  void add(int concept, int disjunction, int start) {
    counts.add(countWatches(concept, start) + 1);
    previous.add(heads.get(concept));
    heads.set(concept, concepts.size());
    concepts.add(concept);
    disjunctions.add(disjunction);
  }

  /** The newest watch on {@code concept}, or a negative number if there is none. */
  int getFirst(int concept, int start) {
    return restrictToNode(heads.get(concept), start);
  }

  int getNext(int watch, int start) {
    return restrictToNode(previous.get(watch), start);
  }

  int getDisjunction(int watch) {
    return disjunctions.get(watch);
  }

  int countWatches(int concept, int start) {
    int watch = getFirst(concept, start);
    return watch == NONE ? 0 : counts.get(watch);
  }

  void removeFrom(int trailIndex) {
    while (!disjunctions.isEmpty() && disjunctions.getLast() >= trailIndex) {
      disjunctions.pop();
      counts.pop();
      heads.set(concepts.pop(), previous.pop());
    }
  }

  private int restrictToNode(int watch, int start) {
    return watch != NONE && disjunctions.get(watch) >= start ? watch : NONE;
  }
}
