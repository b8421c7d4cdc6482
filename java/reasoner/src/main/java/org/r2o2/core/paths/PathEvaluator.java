package org.r2o2.core.paths;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * Evaluates several roles on a {@link PathGraph}, and skips those that no edge of a subject can
 * start.
 */
public final class PathEvaluator {
  private final PathGraph graph;

  /** Null for a role that no clause mentions. */
  private final RoleWalker[] walkers;

  /** By letter, the indexes of the roles whose paths can start with it; null until needed. */
  private final int[][] indexesByLetter;

  private final boolean hasComplexRole;
  private final IntSet complexIndexes = new IntSet();
  private long[] values = new long[Long.SIZE];
  private int valueCount;

  /** Takes roles, or {@link ClauseIndex#NONE} for a property without values. */
  public PathEvaluator(PathGraph graph, int[] roles) {
    this.graph = graph;
    walkers = new RoleWalker[roles.length];
    Arrays.setAll(walkers, i -> roles[i] == ClauseIndex.NONE ? null : graph.getWalker(roles[i]));
    hasComplexRole =
        Arrays.stream(walkers).anyMatch(walker -> walker != null && !walker.isSimple());
    indexesByLetter = new int[graph.clauses.roles.size()][];
  }

  /** The {@link LongIntMap#packPair pairs} of a role's index and a value, in ascending order. */
  public long[] findValues(int individual) {
    graph.poll();
    int subject = graph.findRepresentative(individual);
    valueCount = 0;
    complexIndexes.clear();
    IntList edges = graph.getEdges(subject);
    for (int i = 0; i < edges.size(); i += 2) {
      readEdge(edges.get(i), graph.findRepresentative(edges.get(i + 1)));
    }
    Vertex root = graph.getRoot(subject);
    for (int i = 0; i < root.loops.size(); i++) {
      readEdge(root.loops.get(i), subject);
    }
    if (hasComplexRole) {
      root.children.forEach(this::readUnnamedEdge);
      graph.getUnnamedPredecessors(subject).forEach(this::readUnnamedEdge);
    }
    for (int i = 0; i < complexIndexes.size(); i++) {
      int index = complexIndexes.get(i);
      walkers[index].forEachValue(subject, value -> addValue(index, value));
    }
    Arrays.sort(values, 0, valueCount);
    int distinctCount = 0;
    for (int i = 0; i < valueCount; i++) {
      if (i == 0 || values[i] != values[i - 1]) {
        values[distinctCount++] = values[i];
      }
    }
    return Arrays.copyOf(values, distinctCount);
  }

  private void readUnnamedEdge(Vertex.Link link) {
    for (int letter : link.label.letters) {
      readEdge(letter, ClauseIndex.NONE);
    }
  }

  private void readEdge(int letter, int target) {
    if (indexesByLetter[letter] == null) {
      indexesByLetter[letter] =
          IntStream.range(0, walkers.length)
              .filter(
                  i -> walkers[i] != null && walkers[i].getTarget(0, letter) != ClauseIndex.NONE)
              .toArray();
    }
    for (int index : indexesByLetter[letter]) {
      if (!walkers[index].isSimple()) {
        complexIndexes.insert(index);
      } else if (target != ClauseIndex.NONE) {
        addValue(index, target);
      }
    }
  }

  private void addValue(int index, int representative) {
    for (int member : graph.getMembers(representative)) {
      if (valueCount == values.length) {
        values = Arrays.copyOf(values, 2 * valueCount);
      }
      values[valueCount++] = LongIntMap.packPair(index, member);
    }
  }
}
