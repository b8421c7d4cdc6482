package org.r2o2.core.util;

import java.util.BitSet;

/** A first-in, first-out queue of numbers from 0, in which each is at most once. */
public final class IntQueue {
  private final IntList items = new IntList();
  private final BitSet members = new BitSet();
  private int head;

  public boolean isEmpty() {
    return head == items.size();
  }

  public void add(int item) {
    if (!members.get(item)) {
      members.set(item);
      items.add(item);
    }
  }

  public int remove() {
    int item = items.get(head++);
    if (isEmpty()) {
      head = 0;
      items.truncate(0);
    }
    members.clear(item);
    return item;
  }

  /** Empties the queue, and returns its items. */
  public int[] removeAll() {
    int[] removed = items.toArrayFrom(head);
    head = 0;
    items.truncate(0);
    members.clear();
    return removed;
  }
}
