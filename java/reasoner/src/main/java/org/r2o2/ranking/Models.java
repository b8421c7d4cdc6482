package org.r2o2.ranking;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.r2o2.metrics.EngineProbe;
import org.r2o2.metrics.Metrics;

/**
 * The regressors and rankers that {@code r2o2 train} wrote. Instances are thread-safe, and open
 * each model when it is first needed, so a prediction too may throw {@link ModelException}.
 */
public final class Models {
  private static final double MILLIS_PER_SECOND = 1000;
  private static final Map<Path, Models> CACHE = new HashMap<>();
  private static Models shipped;
  private static boolean runtimeLoadAttempted;
  private static Throwable runtimeFailure;

  private final Manifest manifest;
  private final OnnxSessions sessions;

  private Models(Manifest manifest, OnnxSessions sessions) {
    this.manifest = manifest;
    this.sessions = sessions;
  }

  /**
   * The models in R2O2's jar.
   *
   * @throws ModelException if the jar was built without them
   * @throws ModelsUnavailableException if ONNX Runtime cannot run here
   */
  public static synchronized Models shipped() {
    if (shipped == null) {
      Manifest manifest = new Manifest(ModelDirectory.SHIPPED);
      requireRuntime();
      shipped = new Models(manifest, new OnnxSessions(ModelDirectory.SHIPPED, manifest::read));
    }
    return shipped;
  }

  /**
   * The models in a directory: the same instance until the directory's manifest changes.
   *
   * @throws ModelException if {@link #check} rejects the directory
   * @throws ModelsUnavailableException if ONNX Runtime cannot run here
   */
  public static synchronized Models load(Path directory) {
    Manifest manifest = new Manifest(ModelDirectory.open(directory));
    Path key = directory.toAbsolutePath().normalize();
    Models cached = CACHE.get(key);
    if (cached != null && cached.manifest.hasSameEntries(manifest)) {
      return cached;
    }
    // Read eagerly, so that retraining into the directory cannot affect this instance.
    Map<String, byte[]> files = new HashMap<>();
    for (String file : manifest.listFiles()) {
      files.put(file, manifest.read(file));
    }
    requireRuntime();
    Models models = new Models(manifest, new OnnxSessions(manifest.directory, files::get));
    CACHE.put(key, models);
    if (cached != null) {
      cached.sessions.closeSessions();
    }
    return models;
  }

  /**
   * Validates a directory's manifest and checksums without loading ONNX Runtime.
   *
   * @return the components that the models know
   * @throws ModelException if the directory is missing, damaged, mismatched or of a newer format
   */
  public static List<String> check(Path directory) {
    Manifest manifest = new Manifest(ModelDirectory.open(directory));
    for (String file : manifest.listFiles()) {
      manifest.read(file);
    }
    return manifest.components;
  }

  /** The components that the models were trained for. */
  public List<String> components() {
    return manifest.components;
  }

  /**
   * Orders components by the paper's Algorithm 1: the mean of the five rankers' rank vectors, with
   * ties going to the higher regressor R². Names that the models do not know go last, as given.
   *
   * @param metrics as {@link Metrics#of} returns them
   */
  public List<String> rank(double[] metrics, Collection<String> candidateNames) {
    float[] features = manifest.features.transformForRankers(metrics);
    int componentCount = components().size();
    int[] candidates =
        IntStream.range(0, componentCount)
            .filter(i -> candidateNames.contains(components().get(i)))
            .toArray();
    double[] rankSums = new double[componentCount];
    if (candidates.length > 1) {
      for (Ranker ranker : Ranker.values()) {
        float[] output = sessions.run(ranker.file, features, ranker.getOutputSize(componentCount));
        double[] ranks = ranker.computeRanks(output, componentCount, candidates);
        for (int i = 0; i < candidates.length; i++) {
          rankSums[candidates[i]] += ranks[i];
        }
      }
    }
    Set<String> order = new LinkedHashSet<>();
    IntStream.of(candidates)
        .boxed()
        .sorted(
            Comparator.<Integer>comparingDouble(i -> rankSums[i])
                .thenComparingDouble(i -> -manifest.rSquared[i]))
        .forEachOrdered(i -> order.add(components().get(i)));
    order.addAll(candidateNames);
    return List.copyOf(order);
  }

  /** Whether the features are the metrics followed by those of {@link EngineProbe}. */
  public boolean usesProbe() {
    return manifest.usesProbe;
  }

  /** The length of the regressors' feature vector. */
  public int getFeatureCount() {
    return Metrics.NAMES.size() + (usesProbe() ? EngineProbe.NAMES.size() : 0);
  }

  /** A predicted time of at least this many seconds stands for a likely failure. */
  public double getLimitSeconds() {
    return manifest.limitSeconds;
  }

  /** The predicted time of each component. A likely failure yields a long time. */
  public Map<String, Double> predictSeconds(double[] features) {
    return predictSeconds(features, components());
  }

  /**
   * The predicted times of the trained components in {@code candidateNames}; opens only their
   * regressors.
   */
  public Map<String, Double> predictSeconds(double[] features, Collection<String> candidateNames) {
    return predict(features, candidateNames, Manifest::getRegressorFile, MILLIS_PER_SECOND);
  }

  /** The predicted peak memory of the same components; empty for models of format 1. */
  public Map<String, Double> predictMegabytes(
      double[] features, Collection<String> candidateNames) {
    return predict(
        features, usesProbe() ? candidateNames : List.of(), Manifest::getMemoryRegressorFile, 1);
  }

  /** Each regressor gives ln(1 + x), where x is the result times {@code scale}. */
  private Map<String, Double> predict(
      double[] features, Collection<String> names, UnaryOperator<String> getFile, double scale) {
    if (features.length != getFeatureCount()) {
      throw new IllegalArgumentException(
          "expected " + getFeatureCount() + " features, got " + features.length);
    }
    float[] input = manifest.features.transformForRegressors(features);
    Map<String, Double> results = new LinkedHashMap<>();
    for (String component : components()) {
      if (names.contains(component)) {
        results.put(
            component, Math.expm1(sessions.run(getFile.apply(component), input, 1)[0]) / scale);
      }
    }
    return Collections.unmodifiableMap(results);
  }

  /** Loads the runtime at most once, because every attempt unpacks the library again. */
  private static void requireRuntime() {
    if (!runtimeLoadAttempted) {
      try {
        OnnxSessions.loadRuntime();
      } catch (LinkageError | RuntimeException e) {
        runtimeFailure = e.getMessage() == null && e.getCause() != null ? e.getCause() : e;
      }
      runtimeLoadAttempted = true;
    }
    if (runtimeFailure != null) {
      throw new ModelsUnavailableException(runtimeFailure);
    }
  }
}
