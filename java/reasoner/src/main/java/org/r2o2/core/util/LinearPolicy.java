package org.r2o2.core.util;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;

/**
 * The advantage part of a linear Q function: one weight for each product of a state feature and a
 * choice feature.
 */
public class LinearPolicy {
  private final float[] weights;

  /**
   * Creates a policy. Any weights give correct answers.
   *
   * @param weights a row-major matrix of state features by choice features
   */
  protected LinearPolicy(List<String> stateFeatures, List<String> choiceFeatures, float[] weights) {
    int expectedCount = stateFeatures.size() * choiceFeatures.size();
    if (weights.length != expectedCount) {
      throw new IllegalArgumentException(
          "expected " + expectedCount + " weights, got " + weights.length);
    }
    this.weights = weights.clone();
  }

  /** Reads the weights from a properties file among the models in R2O2's jar. */
  protected static float[] readWeights(
      String fileName, List<String> stateFeatures, List<String> choiceFeatures) {
    String resource = "/org/r2o2/models/" + fileName;
    Properties entries = new Properties();
    try (InputStream in = LinearPolicy.class.getResourceAsStream(resource)) {
      entries.load(Objects.requireNonNull(in, "R2O2's jar lacks " + resource));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    float[] weights = new float[stateFeatures.size() * choiceFeatures.size()];
    int index = 0;
    for (String state : stateFeatures) {
      for (String choice : choiceFeatures) {
        String key = state + "." + choice;
        weights[index++] =
            Float.parseFloat(
                Objects.requireNonNull(entries.getProperty(key), resource + " lacks " + key));
      }
    }
    return weights;
  }

  public float[] weights() {
    return weights.clone();
  }

  /** Writes the weights of the choice features in {@code state} to {@code result}. */
  public void computeChoiceWeights(float[] state, float[] result) {
    Arrays.fill(result, 0);
    for (int s = 0; s < state.length; s++) {
      for (int c = 0; c < result.length; c++) {
        result[c] += state[s] * weights[s * result.length + c];
      }
    }
  }
}
