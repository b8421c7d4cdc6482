package org.r2o2.ranking;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.zip.CRC32;
import org.r2o2.metrics.EngineProbe;
import org.r2o2.metrics.Metrics;

/** The parsed and validated manifest of a model directory. docs/models.md lists the keys. */
final class Manifest {
  private static final String FILE = "manifest.properties";

  /** Format 2 adds the features of the engine probe and the memory regressors. */
  private static final int MAX_FORMAT = 2;

  final ModelDirectory directory;
  final List<String> components;
  final FeatureTransform features;
  final Schedule schedule;

  /** Whether the regressors take the features of {@link EngineProbe}, and predict memory too. */
  final boolean usesProbe;

  /** The training table's time limit; infinite if the manifest does not record it. */
  final double limitSeconds;

  /** Each regressor's R², in the order of the components. */
  final double[] rSquared;

  private final Properties entries = new Properties();
  private final Map<String, String> checksums = new HashMap<>();

  Manifest(ModelDirectory directory) {
    this.directory = directory;
    try {
      entries.load(new ByteArrayInputStream(directory.read(FILE)));
    } catch (IOException | IllegalArgumentException e) {
      throw createFormatException(e.getMessage());
    }
    usesProbe = readFormat() == MAX_FORMAT;
    if (!getList("metrics").equals(Metrics.NAMES)) {
      throw directory.createException("the manifest's metrics differ from R2O2's", null);
    }
    if (usesProbe && !getList("probe").equals(EngineProbe.NAMES)) {
      throw directory.createException("the manifest's probe features differ from R2O2's", null);
    }
    limitSeconds = usesProbe ? getSeconds("limit", 1)[0] : Schedule.NEVER;
    components = readComponents();
    features = readFeatures();
    rSquared = getNumbers("r2", components.size());
    schedule = entries.containsKey("race.defaults") ? readSchedule() : Schedule.FIXED;
    for (String file : listFiles()) {
      checksums.put(file, getString("crc32." + file));
    }
  }

  static String getRegressorFile(String component) {
    return "time-" + component + ".onnx";
  }

  static String getMemoryRegressorFile(String component) {
    return "memory-" + component + ".onnx";
  }

  List<String> listFiles() {
    List<String> files = new ArrayList<>();
    for (String component : components) {
      files.add(getRegressorFile(component));
      if (usesProbe) {
        files.add(getMemoryRegressorFile(component));
      }
    }
    for (Ranker ranker : Ranker.values()) {
      files.add(ranker.file);
    }
    return files;
  }

  /**
   * Reads one of {@link #listFiles} and verifies its checksum, so that native code never parses a
   * corrupt file.
   */
  byte[] read(String file) {
    byte[] bytes = directory.read(file);
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    if (!Long.toHexString(checksum.getValue()).equals(checksums.get(file))) {
      throw directory.createException(file + " is damaged, or belongs to another manifest", null);
    }
    return bytes;
  }

  /** Equal entries include equal checksums, and so imply equal models. */
  boolean hasSameEntries(Manifest other) {
    return entries.equals(other.entries);
  }

  private double readFormat() {
    double format = getNumbers("format", 1)[0];
    if (format > MAX_FORMAT) {
      throw directory.createException(
          "they have format " + getString("format") + ", which needs a newer release of R2O2",
          null);
    }
    if (format != 1 && format != MAX_FORMAT) {
      throw createFormatException("unknown format " + getString("format"));
    }
    return format;
  }

  private List<String> readComponents() {
    List<String> names = getList("components");
    for (String name : names) {
      // The names become parts of file names.
      if (!name.matches("[\\w-]+")) {
        throw createFormatException("'" + name + "' is not a component's name");
      }
    }
    if (Set.copyOf(names).size() < names.size()) {
      throw createFormatException("a component is listed twice");
    }
    return names;
  }

  private FeatureTransform readFeatures() {
    int expectedCount = Metrics.NAMES.size();
    return new FeatureTransform(
        getMetricIndices("features.logarithmic"),
        getNumbers("features.offset", expectedCount),
        getNumbers("features.scale", expectedCount),
        getMetricIndices("features.rankers"));
  }

  private Schedule readSchedule() {
    Map<String, Double> headStarts = getSecondsByComponent("race.defaults", "race.head-starts");
    return new Schedule(
        List.copyOf(headStarts.keySet()),
        headStarts,
        getSecondsByComponent("race.probes", "race.probe-limits"),
        getSeconds("race.third-place", 1)[0],
        getList("race.default-limit").isEmpty()
            ? Schedule.NEVER
            : getSeconds("race.default-limit", 1)[0]);
  }

  private Map<String, Double> getSecondsByComponent(String namesKey, String secondsKey) {
    List<String> names = getList(namesKey);
    double[] seconds = getSeconds(secondsKey, names.size());
    Map<String, Double> times = new LinkedHashMap<>();
    for (int i = 0; i < seconds.length; i++) {
      if (!components.contains(names.get(i))) {
        throw createFormatException(
            namesKey + " names the unknown component '" + names.get(i) + "'");
      }
      times.put(names.get(i), seconds[i]);
    }
    return Collections.unmodifiableMap(times);
  }

  private double[] getSeconds(String key, int expectedCount) {
    double[] seconds = getNumbers(key, expectedCount);
    for (double time : seconds) {
      if (time <= 0) {
        throw createFormatException(key + " contains " + time + ", which is not a positive time");
      }
    }
    return seconds;
  }

  private int[] getMetricIndices(String key) {
    List<String> names = getList(key);
    int[] columns = new int[names.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = Metrics.NAMES.indexOf(names.get(i));
      if (columns[i] < 0) {
        throw createFormatException(key + " names the unknown metric '" + names.get(i) + "'");
      }
    }
    return columns;
  }

  private double[] getNumbers(String key, int expectedCount) {
    List<String> items = getList(key);
    if (items.size() != expectedCount) {
      throw createFormatException(
          key + " has " + items.size() + " values instead of " + expectedCount);
    }
    double[] numbers = new double[expectedCount];
    for (int i = 0; i < expectedCount; i++) {
      try {
        numbers[i] = Double.parseDouble(items.get(i));
      } catch (NumberFormatException e) {
        numbers[i] = Double.NaN;
      }
      if (!Double.isFinite(numbers[i])) {
        throw createFormatException(
            key + " contains '" + items.get(i) + "', which is not a finite number");
      }
    }
    return numbers;
  }

  private List<String> getList(String key) {
    String text = getString(key);
    return text.isEmpty() ? List.of() : List.of(text.split(" "));
  }

  private String getString(String key) {
    String value = entries.getProperty(key);
    if (value == null) {
      throw createFormatException("it lacks " + key);
    }
    return value.trim();
  }

  private ModelException createFormatException(String detail) {
    return directory.createException(FILE + " is damaged: " + detail, null);
  }
}
