package org.r2o2.qtableau;

import java.util.List;
import org.r2o2.core.util.LinearPolicy;

/** The weights by which the tableau orders its choices. */
public final class BranchingPolicy extends LinearPolicy {
  public static final List<String> STATE_FEATURES = FeatureExtractor.STATE_FEATURES;
  public static final List<String> CHOICE_FEATURES = FeatureExtractor.CHOICE_FEATURES;

  private static BranchingPolicy shipped;

  public BranchingPolicy(float[] weights) {
    super(STATE_FEATURES, CHOICE_FEATURES, weights);
  }

  /** The policy in R2O2's jar. */
  public static synchronized BranchingPolicy shipped() {
    if (shipped == null) {
      shipped =
          new BranchingPolicy(readWeights("qtableau.properties", STATE_FEATURES, CHOICE_FEATURES));
    }
    return shipped;
  }
}
