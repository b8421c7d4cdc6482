package org.r2o2.metrics;

import java.util.HashMap;
import java.util.Map;

/** The metrics by name while they are being computed. */
final class MetricValues {
  private final Map<String, Double> values = new HashMap<>();

  void put(String name, double value) {
    values.put(name, value);
  }

  void putRatio(String name, double numerator, double denominator) {
    put(name, denominator == 0 ? 0 : numerator / denominator);
  }

  /**
   * Puts {@code count} and, under {@code name + "P"}, its ratio to {@code total} to four decimals.
   */
  void putCountAndRatio(String name, double count, double total) {
    put(name, count);
    put(name + "P", total == 0 ? 0 : Math.round(1e4 * count / total) / 1e4);
  }

  double get(String name) {
    return values.get(name);
  }
}
