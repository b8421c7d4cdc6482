package org.r2o2.core.paths;

import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * Traverses the positions of one {@link RoleWalker}, and caches their successors. The walks from
 * different subjects overlap, and repeating a step then reads only arrays.
 */
final class PositionGraph {
  /** The cache is emptied before a traversal if it has more positions and successors than this. */
  private static final int MAX_CACHE_SIZE = 1 << 18;

  private static final int UNEXPANDED = -1;

  private final IntFunction<IntList> successorFunction;
  private final IntList queue = new IntList();
  private LongIntMap idsByPosition = new LongIntMap();

  // These three are indexed by id.
  private final IntList positions = new IntList();
  private final IntList lastTraversals = new IntList();
  private final IntList rowOffsets = new IntList();

  /** Each row has the number of a position's successors, and then their ids. */
  private final IntList rows = new IntList();

  private int traversal;

  /** {@code successorFunction} may return the same list each time. */
  PositionGraph(IntFunction<IntList> successorFunction) {
    this.successorFunction = successorFunction;
  }

  /** Calls {@code action} once for each position that {@code start} leads to, and for itself. */
  void forEachReachable(int start, IntConsumer action) {
    if (positions.size() + rows.size() > MAX_CACHE_SIZE || traversal == Integer.MAX_VALUE) {
      clearCache();
    }
    traversal++;
    queue.truncate(0);
    enqueue(intern(start));
    for (int i = 0; i < queue.size(); i++) {
      int id = queue.get(i);
      action.accept(positions.get(id));
      int offset = rowOffsets.get(id) == UNEXPANDED ? expand(id) : rowOffsets.get(id);
      for (int cell = offset + rows.get(offset); cell > offset; cell--) {
        enqueue(rows.get(cell));
      }
    }
  }

  private void enqueue(int id) {
    if (lastTraversals.get(id) != traversal) {
      lastTraversals.set(id, traversal);
      queue.add(id);
    }
  }

  /** Returns the offset of the new row. */
  private int expand(int id) {
    IntList successors = successorFunction.apply(positions.get(id));
    int offset = rows.size();
    rows.add(successors.size());
    for (int i = 0; i < successors.size(); i++) {
      rows.add(intern(successors.get(i)));
    }
    rowOffsets.set(id, offset);
    return offset;
  }

  private int intern(int position) {
    int id = idsByPosition.get(position);
    if (id == LongIntMap.ABSENT) {
      id = positions.size();
      idsByPosition.put(position, id);
      positions.add(position);
      lastTraversals.add(0);
      rowOffsets.add(UNEXPANDED);
    }
    return id;
  }

  private void clearCache() {
    idsByPosition = new LongIntMap();
    positions.truncate(0);
    lastTraversals.truncate(0);
    rowOffsets.truncate(0);
    rows.truncate(0);
    traversal = 0;
  }
}
