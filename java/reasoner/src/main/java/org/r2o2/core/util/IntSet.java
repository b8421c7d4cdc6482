package org.r2o2.core.util;

/** A set of numbers from 0 that only grows, and lists them in the order in which they came. */
public final class IntSet extends IntList {
  private static final int[] UNUSED = {0, 0};

  /** Holds each item plus one, so that 0 marks a free slot. */
  private int[] slots = UNUSED;

  private int shift = 31;

  public static int mixBits(int item) {
    return item * 0x9E3779B9;
  }

  public boolean contains(int item) {
    return slots[findSlot(item)] != 0;
  }

  /** Adds the item and returns true, unless it is there already. */
  public boolean insert(int item) {
    int slot = findSlot(item);
    if (slots[slot] != 0) {
      return false;
    }
    add(item);
    if (slots != UNUSED && 10L * size() < 7L * slots.length) {
      slots[slot] = item + 1;
    } else {
      shift -= slots == UNUSED ? 4 : 1;
      slots = new int[1 << (32 - shift)];
      for (int i = 0; i < size(); i++) {
        slots[findSlot(get(i))] = get(i) + 1;
      }
    }
    return true;
  }

  /** Removes the item that was inserted last, which no other item's probe sequence passes. */
  public void removeLast() {
    slots[findSlot(pop())] = 0;
  }

  /** Takes time linear in the size, and keeps the capacity. */
  public void clear() {
    while (!isEmpty()) {
      removeLast();
    }
  }

  private int findSlot(int item) {
    int slot = mixBits(item) >>> shift;
    while (slots[slot] != 0 && slots[slot] != item + 1) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
