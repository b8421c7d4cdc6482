package org.r2o2.core.util;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A growable list of ints. */
public class IntList {
  public static final int[] NONE = {};

  private int[] items = NONE;
  private int size;

  public static IntList of(int... items) {
    IntList list = new IntList();
    list.addAll(items);
    return list;
  }

  public final int size() {
    return size;
  }

  public final boolean isEmpty() {
    return size == 0;
  }

  public final int get(int index) {
    return items[index];
  }

  public final void set(int index, int item) {
    items[index] = item;
  }

  public final IntList add(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, size + (size >> 1) + 6);
    }
    items[size++] = item;
    return this;
  }

  /** Prepares for {@code count} more items, so that adding them allocates nothing. */
  public final void reserve(int count) {
    if (size + count > items.length) {
      items = Arrays.copyOf(items, size + count);
    }
  }

  public final IntList addAll(int[] more) {
    for (int item : more) {
      add(item);
    }
    return this;
  }

  public final IntList addAll(IntList more) {
    for (int i = 0; i < more.size; i++) {
      add(more.items[i]);
    }
    return this;
  }

  public final int getLast() {
    return items[size - 1];
  }

  public final int pop() {
    return items[--size];
  }

  /** Releases the unused capacity. */
  public final void trim() {
    if (items.length > size + 1) {
      items = toArray();
    }
  }

  public final void truncate(int newSize) {
    size = newSize;
  }

  /** Removes the elements that do not satisfy the predicate. */
  public final void retainIf(IntPredicate test) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (test.test(items[i])) {
        items[kept++] = items[i];
      }
    }
    size = kept;
  }

  public final IntStream stream() {
    return Arrays.stream(items, 0, size);
  }

  public final int[] toArray() {
    return size == 0 ? NONE : Arrays.copyOf(items, size);
  }

  /** The items from an index on. */
  public final int[] toArrayFrom(int first) {
    return Arrays.copyOfRange(items, first, size);
  }

  /** The distinct items in ascending order. */
  public final int[] toSortedSet() {
    int[] sorted = toArray();
    Arrays.sort(sorted);
    int distinct = 0;
    for (int item : sorted) {
      if (distinct == 0 || sorted[distinct - 1] != item) {
        sorted[distinct++] = item;
      }
    }
    return distinct == size ? sorted : Arrays.copyOf(sorted, distinct);
  }
}
