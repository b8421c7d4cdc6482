package org.r2o2.core.util;

import java.util.Arrays;

/** An int array and up to two further ints as the key of a map. */
public final class IntArrayKey {
  private final int first;
  private final int second;
  private final int[] elements;
  private final int hash;

  public IntArrayKey(int[] elements) {
    this(0, 0, elements);
  }

  public IntArrayKey(int first, int second, int[] elements) {
    this.first = first;
    this.second = second;
    this.elements = elements;
    int mixed = IntSet.mixBits(first) + second;
    for (int element : elements) {
      mixed = IntSet.mixBits(mixed) + element;
    }
    hash = mixed;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof IntArrayKey)) {
      return false;
    }
    IntArrayKey key = (IntArrayKey) other;
    return first == key.first && second == key.second && Arrays.equals(elements, key.elements);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
