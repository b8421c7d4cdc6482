package org.r2o2.qtableau;

import java.util.Arrays;

/** An int array that grows on demand, and returns a default value for unset indices. */
final class GrowableIntArray {
  private final int defaultValue;
  private int[] values = {};

  GrowableIntArray(int defaultValue) {
    this.defaultValue = defaultValue;
  }

  int get(int index) {
    return index < values.length ? values[index] : defaultValue;
  }

  void set(int index, int value) {
    if (index >= values.length) {
      int oldLength = values.length;
      values = Arrays.copyOf(values, 2 * index + 16);
      Arrays.fill(values, oldLength, values.length, defaultValue);
    }
    values[index] = value;
  }

  void add(int index, int amount) {
    set(index, get(index) + amount);
  }
}
