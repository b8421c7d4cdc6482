package org.r2o2.core.search;

import java.util.List;
import org.r2o2.core.util.LinearPolicy;

/** The weights by which the search chooses among the conclusions of a clause. */
public final class SearchPolicy extends LinearPolicy {
  public static final List<String> STATE_FEATURES = ChoiceFeatures.STATE_FEATURES;
  public static final List<String> CHOICE_FEATURES = ChoiceFeatures.CHOICE_FEATURES;

  /** The best heuristic with one feature: the choice that implies the fewest atoms. */
  public static final SearchPolicy SMALLEST = createAvoiding("facts");

  private static SearchPolicy shipped;

  public SearchPolicy(float[] weights) {
    super(STATE_FEATURES, CHOICE_FEATURES, weights);
  }

  private static SearchPolicy createAvoiding(String choiceFeature) {
    float[] weights = new float[STATE_FEATURES.size() * CHOICE_FEATURES.size()];
    weights[CHOICE_FEATURES.indexOf(choiceFeature)] = -1;
    return new SearchPolicy(weights);
  }

  /** The learned policy, or without models the best fixed one. */
  public static SearchPolicy select(boolean usesModels) {
    return usesModels ? shipped() : SMALLEST;
  }

  /** The policy in R2O2's jar. */
  public static synchronized SearchPolicy shipped() {
    if (shipped == null) {
      shipped = new SearchPolicy(readWeights("search.properties", STATE_FEATURES, CHOICE_FEATURES));
    }
    return shipped;
  }
}
