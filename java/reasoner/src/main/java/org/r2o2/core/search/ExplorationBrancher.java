package org.r2o2.core.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.r2o2.core.saturation.WorkCounters;

/**
 * Samples choices with probability proportional to exp(Q / temperature), and records their outcomes
 * for training. The decisions about one concept form a chain, in which each is the parent of the
 * next; a record counts the work until the next decision.
 */
public final class ExplorationBrancher extends PolicyBrancher {

  /** A record has these columns, and then the features of its choice, then their expectation. */
  public static final List<String> COLUMNS =
      Stream.concat(
              Stream.of(
                  "parent", "steps", "clashes", "best", "open", "decisions", "previous", "size"),
              SearchPolicy.STATE_FEATURES.stream())
          .collect(Collectors.toUnmodifiableList());

  private static final int STEPS = 1;
  private static final int CLASHES = 2;
  private static final int FEATURE_COUNT = SearchPolicy.CHOICE_FEATURES.size();

  private final double temperature;
  private final Random random;
  private final List<float[]> records = new ArrayList<>();
  private WorkCounters counters;
  private long chargedElementCount;
  private long chargedConflictCount;
  private int chainLength;
  private int previousChainLength;

  public ExplorationBrancher(SearchPolicy policy, double temperature, long seed) {
    super(policy);
    this.temperature = temperature;
    random = new Random(seed);
  }

  /** The records, flattened in row-major order. */
  public float[] getRecords() {
    onConceptChanged();
    int width = COLUMNS.size() + 2 * FEATURE_COUNT;
    float[] flattened = new float[records.size() * width];
    for (int i = 0; i < records.size(); i++) {
      System.arraycopy(records.get(i), 0, flattened, i * width, width);
    }
    return flattened;
  }

  @Override
  int selectCandidate(Search search) {
    counters = search.saturator.budget.counters;
    chargeWork();
    float[][] choices = new float[candidates.size()][];
    float[] values = new float[choices.length];
    float maxValue = Float.NEGATIVE_INFINITY;
    for (int index = 0; index < choices.length; index++) {
      values[index] = computeValue(search, index);
      choices[index] = features.choice.clone();
      maxValue = Math.max(maxValue, values[index]);
    }
    float[] expected = new float[FEATURE_COUNT];
    double totalWeight = 0;
    double meanValue = 0;
    int chosenIndex = 0;
    for (int index = 0; index < choices.length; index++) {
      float weight = (float) Math.exp((values[index] - maxValue) / temperature);
      totalWeight += weight;
      meanValue += weight * values[index];
      chosenIndex = random.nextDouble() * totalWeight < weight ? index : chosenIndex;
      for (int f = 0; f < FEATURE_COUNT; f++) {
        expected[f] += weight * choices[index][f];
      }
    }
    for (int f = 0; f < FEATURE_COUNT; f++) {
      expected[f] /= (float) totalWeight;
    }
    addRecord(search, (float) (maxValue - meanValue / totalWeight), choices[chosenIndex], expected);
    return chosenIndex;
  }

  @Override
  void onConceptChanged() {
    chargeWork();
    previousChainLength = chainLength > 0 ? chainLength : previousChainLength;
    chainLength = 0;
  }

  private void addRecord(Search search, float maxAdvantage, float[] chosen, float[] expected) {
    float[] header = {
      chainLength == 0 ? -1 : records.size() - 1,
      0,
      0,
      maxAdvantage,
      ChoiceFeatures.log(features.countOpenUnions()),
      ChoiceFeatures.log(chainLength),
      ChoiceFeatures.log(previousChainLength),
      ChoiceFeatures.log(search.values.trail.size())
    };
    float[] record = new float[COLUMNS.size() + 2 * FEATURE_COUNT];
    int offset = 0;
    for (float[] part : List.of(header, features.state, chosen, expected)) {
      System.arraycopy(part, 0, record, offset, part.length);
      offset += part.length;
    }
    records.add(record);
    chainLength++;
  }

  private void chargeWork() {
    if (counters == null) {
      return;
    }
    if (chainLength > 0) {
      float[] record = records.get(records.size() - 1);
      record[STEPS] += counters.elementCount - chargedElementCount;
      record[CLASHES] += counters.conflictCount - chargedConflictCount;
    }
    chargedElementCount = counters.elementCount;
    chargedConflictCount = counters.conflictCount;
  }
}
