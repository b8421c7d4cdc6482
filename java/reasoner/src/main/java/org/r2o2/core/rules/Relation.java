package org.r2o2.core.rules;

import java.util.ArrayList;
import java.util.List;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/**
 * Pairs of numbers with a hash index and adjacency lists. A pair is a <em>fact</em>. It is never
 * removed, but holds only while its <em>support</em> does, whose meaning is up to the owner.
 */
public final class Relation {
  public static final int NO_FACT = LongIntMap.ABSENT;

  private static final IntList EMPTY = new IntList();

  private final UndoLog undoLog;

  /** Triples of the two arguments and the support. */
  private final IntList facts = new IntList();

  private final LongIntMap factsByPair = new LongIntMap();

  // For each of the two positions, the facts by argument. Sparse, since there may be many
  // relations.
  private final LongIntMap listsByArgument = new LongIntMap();
  private final List<IntList> lists = new ArrayList<>();

  /** How many facts are in the lists, which are filled only if a join needs them. */
  private int listedCount;

  Relation(UndoLog undoLog) {
    this.undoLog = undoLog;
  }

  public int size() {
    return facts.size() / 3;
  }

  public int find(int first, int second) {
    return factsByPair.get(LongIntMap.packPair(first, second));
  }

  public int getSupport(int fact) {
    return facts.get(3 * fact + 2);
  }

  /** Adds a pair or replaces its support, until the current scope ends, and returns the fact. */
  public int put(int first, int second, int support) {
    int fact = factsByPair.putIfAbsent(LongIntMap.packPair(first, second), size());
    if (fact == NO_FACT) {
      facts.add(first).add(second).add(support);
      if (undoLog.isRecording()) {
        undoLog.record(this::removeLast);
      }
      return size() - 1;
    }
    int previous = getSupport(fact);
    facts.set(3 * fact + 2, support);
    if (undoLog.isRecording()) {
      undoLog.record(() -> facts.set(3 * fact + 2, previous));
    }
    return fact;
  }

  int getArgument(int fact, int position) {
    return facts.get(3 * fact + position);
  }

  /** The facts with this argument at position 0 or 1; callers must not change the list. */
  IntList getFacts(int position, int argument) {
    for (; listedCount < size(); listedCount++) {
      internList(0, getArgument(listedCount, 0)).add(listedCount);
      internList(1, getArgument(listedCount, 1)).add(listedCount);
    }
    int index = listsByArgument.get(LongIntMap.packPair(position, argument));
    return index == LongIntMap.ABSENT ? EMPTY : lists.get(index);
  }

  private IntList internList(int position, int argument) {
    long key = LongIntMap.packPair(position, argument);
    if (listsByArgument.get(key) == LongIntMap.ABSENT) {
      listsByArgument.put(key, lists.size());
      lists.add(new IntList());
    }
    return lists.get(listsByArgument.get(key));
  }

  private void removeLast() {
    int fact = size() - 1;
    if (listedCount > fact) {
      listedCount--;
      internList(0, getArgument(fact, 0)).pop();
      internList(1, getArgument(fact, 1)).pop();
    }
    factsByPair.remove(LongIntMap.packPair(getArgument(fact, 0), getArgument(fact, 1)));
    facts.truncate(3 * fact);
  }
}
