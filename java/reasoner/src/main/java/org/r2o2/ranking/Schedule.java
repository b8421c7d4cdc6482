package org.r2o2.ranking;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The race's settings, tuned by replaying the training table. They are stored in a model
 * directory's manifest, and need neither metrics nor ONNX Runtime. Times are in seconds.
 */
public final class Schedule {
  public static final double NEVER = Double.POSITIVE_INFINITY;

  /** These precede all other trusted components, regardless of the training data. */
  private static final List<String> PRIORITY_COMPONENTS = List.of("saturation", "elk");

  /** For problems that take less time to solve than the manifest takes to read. */
  public static final Schedule TINY =
      new Schedule(List.of(), Map.of("saturation", 1.0), Map.of(), 0, NEVER);

  /**
   * The schedule without models, and the fallback if the manifest has none or cannot be read. Its
   * settings are the best fixed schedule that {@code r2o2 train} reports for the shipped table.
   */
  public static final Schedule FIXED =
      new Schedule(
          List.of(
              "konclude",
              "saturation-branching",
              "saturation-restarts",
              "more",
              "trowl",
              "qtableau",
              "hermit",
              "factpp"),
          Map.of(
              "saturation",
              1.0,
              "elk",
              0.1,
              "konclude",
              0.1,
              "saturation-branching",
              0.1,
              "saturation-restarts",
              0.1,
              "trowl",
              0.3,
              "hermit",
              0.1),
          Map.of("saturation-restarts", 3.0),
          4,
          NEVER);

  /** Runs the components sequentially in the given order, without preemption. */
  public static final Schedule SEQUENTIAL = new Schedule(List.of(), Map.of(), Map.of(), 0, NEVER);

  private static final double DEFAULT_HEAD_START = 1;
  private static final double ENTITIES_PER_HEAD_START = 10_000;
  private static final double MAX_SCALED_HEAD_START = 10;

  private static Schedule shipped;

  private final List<String> priorityOrder = new ArrayList<>(PRIORITY_COMPONENTS);
  private final Map<String, Double> headStarts;
  private final Map<String, Double> probes;
  private final double thirdSlotStart;
  private final double defaultLimit;

  /**
   * Creates a schedule.
   *
   * @param defaults the order in which components are tried while there is no ranking
   * @param headStarts by component, how long it runs alone as the default on a small ontology
   */
  public Schedule(
      List<String> defaults,
      Map<String, Double> headStarts,
      Map<String, Double> probes,
      double thirdSlotStart,
      double defaultLimit) {
    priorityOrder.addAll(defaults);
    this.headStarts = headStarts;
    this.probes = probes;
    this.thirdSlotStart = thirdSlotStart;
    this.defaultLimit = defaultLimit;
  }

  /** The schedule of the models in R2O2's jar. */
  public static synchronized Schedule shipped() {
    if (shipped == null) {
      shipped = new Manifest(ModelDirectory.SHIPPED).schedule;
    }
    return shipped;
  }

  /**
   * The schedule of the models in a directory.
   *
   * @throws ModelException if the directory's manifest is missing or damaged
   */
  public static Schedule load(Path directory) {
    return new Manifest(ModelDirectory.open(directory)).schedule;
  }

  /**
   * Sorts by priority. Names that are absent from the training table go last, in the given order.
   */
  public List<String> sortComponents(Collection<String> names) {
    List<String> ordered = new ArrayList<>(names);
    if (this != SEQUENTIAL) {
      ordered.sort(
          Comparator.comparing(
              n -> priorityOrder.contains(n) ? priorityOrder.indexOf(n) : priorityOrder.size()));
    }
    return ordered;
  }

  /** The same schedule, in which {@code alias} has the settings of the first of its members. */
  public Schedule withAlias(String alias, Collection<String> members) {
    String first = sortComponents(members).get(0);
    if (!priorityOrder.contains(first)) {
      return this;
    }
    List<String> order = new ArrayList<>(priorityOrder);
    order.add(order.indexOf(first), alias);
    Map<String, Double> aliasHeadStarts = new HashMap<>(headStarts);
    aliasHeadStarts.put(alias, headStarts.getOrDefault(first, DEFAULT_HEAD_START));
    Map<String, Double> aliasProbes = new LinkedHashMap<>();
    probes.forEach((name, limit) -> aliasProbes.put(members.contains(name) ? alias : name, limit));
    return new Schedule(order, aliasHeadStarts, aliasProbes, thirdSlotStart, defaultLimit);
  }

  /** How long a default runs alone on a problem with this many classes and individuals. */
  public double computeHeadStart(String component, double entityCount) {
    if (this == SEQUENTIAL) {
      return NEVER;
    }
    double base = headStarts.getOrDefault(component, DEFAULT_HEAD_START);
    double scaled = base * (1 + entityCount / ENTITIES_PER_HEAD_START);
    return Math.max(base, Math.min(scaled, MAX_SCALED_HEAD_START));
  }

  /** The components that are tried before the ranking, in order, with their time limits. */
  public Map<String, Double> probes() {
    return probes;
  }

  /** The earliest time at which three components run together. */
  public double thirdSlotStart() {
    return thirdSlotStart;
  }

  /** The time after which the default is preempted and requeued. */
  public double defaultLimit() {
    return defaultLimit;
  }
}
