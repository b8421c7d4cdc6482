package org.r2o2.core.util;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Nested scopes whose changes are rolled back. While a scope is open, code that changes long-lived
 * state records how to undo the change. Outside any scope, changes are permanent.
 */
public final class UndoLog {
  private final List<Runnable> actions = new ArrayList<>();
  private int depth;

  /**
   * The number of open scopes. An object that stores it can tell when it has been saved already.
   */
  public int getDepth() {
    return depth;
  }

  public boolean isRecording() {
    return depth > 0;
  }

  /** Runs the action when the innermost scope ends; does nothing outside a scope. */
  public void record(Runnable action) {
    if (depth > 0) {
      actions.add(action);
    }
  }

  /** Runs the body in a new scope, and then undoes its changes even if it throws. */
  public <T> T runInScope(Supplier<T> body) {
    int checkpoint = actions.size();
    depth++;
    try {
      return body.get();
    } finally {
      while (actions.size() > checkpoint) {
        actions.remove(actions.size() - 1).run();
      }
      depth--;
    }
  }

  /** Maps a key that was absent, until the innermost scope ends. */
  public void put(LongIntMap map, long key, int value) {
    map.put(key, value);
    if (depth > 0) {
      actions.add(() -> map.remove(key));
    }
  }

  /** Maps a key until the innermost scope ends, which restores its previous value. */
  public <K, V> void put(Map<K, V> map, K key, V value) {
    V previous = map.put(key, value);
    if (depth > 0) {
      actions.add(() -> map.compute(key, (unusedKey, unusedValue) -> previous));
    }
  }

  /** Appends to a list until the innermost scope ends. */
  public <E> void add(List<E> list, E element) {
    list.add(element);
    if (depth > 0) {
      actions.add(() -> list.remove(list.size() - 1));
    }
  }

  /** Appends to a list until the innermost scope ends. */
  public void add(IntList list, int element) {
    list.add(element);
    if (depth > 0) {
      actions.add(list::pop);
    }
  }

  /** Inserts into a set until the innermost scope ends; false if the element was present. */
  public boolean insert(IntSet set, int element) {
    boolean isNew = set.insert(element);
    if (isNew && depth > 0) {
      actions.add(set::removeLast);
    }
    return isNew;
  }
}
