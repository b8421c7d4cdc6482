package org.r2o2.core.util;

/** A map from numbers, or pairs of numbers, to numbers from 0. */
public final class LongIntMap {
  public static final int ABSENT = -1;

  private long[] keys = new long[8];

  /** Holds each value plus one, so that 0 marks a free slot. */
  private int[] values = new int[8];

  private int size;

  public static long packPair(int first, int second) {
    return (long) first << 32 | second & 0xFFFFFFFFL;
  }

  public int get(long key) {
    return values[findSlot(key)] - 1;
  }

  public void put(long key, int value) {
    store(findSlot(key), key, value);
  }

  /** Returns the present value, or else {@link #ABSENT} after it has stored the given one. */
  public int putIfAbsent(long key, int value) {
    int slot = findSlot(key);
    int present = values[slot] - 1;
    if (present == ABSENT) {
      store(slot, key, value);
    }
    return present;
  }

  private void store(int slot, long key, int value) {
    size += values[slot] == 0 ? 1 : 0;
    keys[slot] = key;
    values[slot] = value + 1;
    if (2 * size > keys.length) {
      long[] oldKeys = keys;
      int[] oldValues = values;
      keys = new long[2 * oldKeys.length];
      values = new int[keys.length];
      for (int old = 0; old < oldKeys.length; old++) {
        if (oldValues[old] != 0) {
          int moved = findSlot(oldKeys[old]);
          keys[moved] = oldKeys[old];
          values[moved] = oldValues[old];
        }
      }
    }
  }

  /** Uses the map as a set: adds the key, and returns whether it was absent. */
  public boolean insert(long key) {
    return putIfAbsent(key, 0) == ABSENT;
  }

  public void remove(long key) {
    int mask = keys.length - 1;
    int gap = findSlot(key);
    size -= values[gap] == 0 ? 0 : 1;
    values[gap] = 0;
    // Later entries of the cluster move back, unless that would put them before their home slots.
    for (int slot = (gap + 1) & mask; values[slot] != 0; slot = (slot + 1) & mask) {
      if (((slot - getHomeSlot(keys[slot])) & mask) >= ((slot - gap) & mask)) {
        keys[gap] = keys[slot];
        values[gap] = values[slot];
        values[slot] = 0;
        gap = slot;
      }
    }
  }

  private int getHomeSlot(long key) {
    return (int) (key * 0x9E3779B97F4A7C15L >>> 37) & (keys.length - 1);
  }

  private int findSlot(long key) {
    int slot = getHomeSlot(key);
    while (values[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }
}
