package org.r2o2.ranking;

import java.util.Arrays;

/** The paper's five rankers, and the conversion of their output to rank vectors. */
enum Ranker {
  KNN("rank-knn.onnx"),
  REGRESSION("rank-regression.onnx"),
  PAIRWISE("rank-pairwise.onnx"),
  TREE("rank-tree.onnx"),
  FOREST("rank-forest.onnx");

  /** Adjacent scores that differ by at most this value share a rank. */
  private static final double TIE_TOLERANCE = 0.001;

  final String file;

  Ranker(String file) {
    this.file = file;
  }

  int getOutputSize(int componentCount) {
    return this == PAIRWISE ? componentCount * (componentCount - 1) / 2 : componentCount;
  }

  /**
   * The candidates' ranks among themselves, 1 for the best.
   *
   * @param candidates ascending indices into the list of all components
   */
  double[] computeRanks(float[] output, int componentCount, int[] candidates) {
    if (this == PAIRWISE) {
      return rankScores(countLosses(output, componentCount, candidates));
    }
    double[] scores = new double[candidates.length];
    for (int i = 0; i < scores.length; i++) {
      float score = output[candidates[i]];
      scores[i] = this == REGRESSION ? Math.max(0, Math.min(componentCount, score)) : score;
    }
    return rankScores(scores);
  }

  /** The votes are ordered (0, 1), (0, 2), …, (1, 2), …, and are 1 if the first member wins. */
  private static double[] countLosses(float[] votes, int componentCount, int[] candidates) {
    double[] lossCounts = new double[candidates.length];
    for (int i = 0; i < candidates.length; i++) {
      int first = candidates[i];
      int pairOffset = first * (2 * componentCount - first - 1) / 2;
      for (int j = i + 1; j < candidates.length; j++) {
        lossCounts[votes[pairOffset + candidates[j] - first - 1] > 0 ? j : i]++;
      }
    }
    return lossCounts;
  }

  /** Lowest score first; tied scores get the mean of their ranks. */
  private static double[] rankScores(double[] scores) {
    double[] sorted = scores.clone();
    Arrays.sort(sorted);
    double[] ranks = new double[scores.length];
    for (int i = 0; i < scores.length; i++) {
      int first = Arrays.binarySearch(sorted, scores[i]);
      int last = first;
      while (first > 0 && sorted[first] - sorted[first - 1] <= TIE_TOLERANCE) {
        first--;
      }
      while (last + 1 < sorted.length && sorted[last + 1] - sorted[last] <= TIE_TOLERANCE) {
        last++;
      }
      ranks[i] = 1 + (first + last) / 2.0;
    }
    return ranks;
  }
}
