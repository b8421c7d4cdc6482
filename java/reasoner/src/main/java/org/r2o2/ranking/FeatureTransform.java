package org.r2o2.ranking;

/** Transforms raw metrics into model input, with the parameters that training fitted. */
final class FeatureTransform {
  private final int[] logColumns;
  private final double[] offset;
  private final double[] scale;
  private final int[] rankerColumns;

  FeatureTransform(int[] logColumns, double[] offset, double[] scale, int[] rankerColumns) {
    this.logColumns = logColumns;
    this.offset = offset;
    this.scale = scale;
    this.rankerColumns = rankerColumns;
  }

  /** Values that follow the metrics are not scaled, because only trees read them. */
  float[] transformForRegressors(double[] metrics) {
    if (metrics.length < offset.length) {
      throw new IllegalArgumentException(
          "expected " + offset.length + " metrics, got " + metrics.length);
    }
    double[] values = metrics.clone();
    for (int column : logColumns) {
      values[column] = StrictMath.log1p(Math.max(values[column], 0));
    }
    float[] features = new float[values.length];
    for (int i = 0; i < features.length; i++) {
      features[i] = (float) (i < offset.length ? (values[i] - offset[i]) * scale[i] : values[i]);
      if (!Float.isFinite(features[i])) {
        throw new IllegalArgumentException("metric " + i + " is out of range: " + metrics[i]);
      }
    }
    return features;
  }

  float[] transformForRankers(double[] metrics) {
    float[] features = transformForRegressors(metrics);
    float[] selected = new float[rankerColumns.length];
    for (int i = 0; i < selected.length; i++) {
      selected[i] = features[rankerColumns[i]];
    }
    return selected;
  }
}
