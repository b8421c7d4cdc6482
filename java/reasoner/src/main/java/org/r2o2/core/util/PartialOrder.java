package org.r2o2.core.util;

import java.util.Arrays;

/**
 * A partial order on the integers from 0, given by direct parents, which have lower numbers than
 * their children. An operation takes time linear in the ancestors that it visits. Not thread-safe.
 */
public final class PartialOrder {
  private final int[][] parents;
  private final int[] visitStamps;
  private final IntList visited = new IntList();
  private int currentStamp;

  public PartialOrder(int[][] parents) {
    this.parents = parents;
    visitStamps = new int[parents.length];
  }

  public int size() {
    return parents.length;
  }

  /** Callers must not change the array. */
  public int[] getParents(int node) {
    return parents[node];
  }

  /** By node, its direct children. */
  public int[][] findChildren() {
    IntList[] children = new IntList[parents.length];
    Arrays.setAll(children, unused -> new IntList());
    for (int node = 0; node < parents.length; node++) {
      for (int parent : parents[node]) {
        children[parent].add(node);
      }
    }
    return Arrays.stream(children).map(IntList::toArray).toArray(int[][]::new);
  }

  /** The nodes with all their ancestors, in ascending order. */
  public int[] findClosure(int... nodes) {
    startVisit();
    for (int node : nodes) {
      visit(node);
    }
    visitAncestors();
    int[] closure = visited.toArray();
    Arrays.sort(closure);
    return closure;
  }

  /** The distinct nodes that are not strictly above another of them, in ascending order. */
  public int[] findMinimal(IntList nodes) {
    startVisit();
    for (int i = 0; i < nodes.size(); i++) {
      visitParents(nodes.get(i));
    }
    visitAncestors();
    int ancestorCount = visited.size();
    for (int i = 0; i < nodes.size(); i++) {
      visit(nodes.get(i));
    }
    int[] minimal = visited.toArrayFrom(ancestorCount);
    Arrays.sort(minimal);
    return minimal;
  }

  private void startVisit() {
    visited.truncate(0);
    if (++currentStamp == Integer.MAX_VALUE) {
      Arrays.fill(visitStamps, 0);
      currentStamp = 1;
    }
  }

  private void visitAncestors() {
    for (int i = 0; i < visited.size(); i++) {
      visitParents(visited.get(i));
    }
  }

  private void visitParents(int node) {
    for (int parent : parents[node]) {
      visit(parent);
    }
  }

  private void visit(int node) {
    if (visitStamps[node] != currentStamp) {
      visitStamps[node] = currentStamp;
      visited.add(node);
    }
  }
}
