package org.r2o2.portfolio.race;

import java.util.Comparator;

/** The predicted cost of one component on one problem. */
public final class Prediction {
  /** For a component that the models do not know. */
  public static final Prediction UNKNOWN =
      new Prediction(Double.POSITIVE_INFINITY, Double.NaN, true, false);

  /** Lowest time first; those that would exhaust the memory go last. */
  public static final Comparator<Prediction> BEST_FIRST =
      Comparator.<Prediction, Boolean>comparing(prediction -> prediction.exhaustsMemory)
          .thenComparingDouble(prediction -> prediction.seconds);

  public final double seconds;

  /** The peak memory; NaN if the models do not predict it. */
  public final double megabytes;

  /** Whether the time reaches the training table's limit, beyond which it is a lower bound. */
  public final boolean isLikelyFailure;

  /** Whether the peak memory exceeds what the component has available. */
  public final boolean exhaustsMemory;

  public Prediction(
      double seconds, double megabytes, boolean isLikelyFailure, boolean exhaustsMemory) {
    this.seconds = seconds;
    this.megabytes = megabytes;
    this.isLikelyFailure = isLikelyFailure;
    this.exhaustsMemory = exhaustsMemory;
  }
}
