package org.r2o2.qtableau;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.r2o2.core.util.IntList;

/**
 * Samples choices with probability proportional to exp(Q / temperature), and records their outcomes
 * for training.
 *
 * <p>A decision's <em>scope</em> lasts until its node is finished or an earlier decision fails.
 * Scopes nest, so the records form a tree; each record counts the events outside its children's
 * scopes.
 */
public final class ExplorationHeuristic extends LearnedHeuristic {
  /** A record has these columns, and then the features of its choice, then their expectation. */
  public static final List<String> COLUMNS =
      List.of(
          "parent",
          "steps",
          "clashes",
          "backtracks",
          "completions",
          "best",
          "open",
          "existentials",
          "universals",
          "decisions",
          "depth",
          "always",
          "failing-nodes",
          "failing-decisions",
          "root");

  private static final int STEPS = 1;
  private static final int CLASHES = 2;
  private static final int BACKTRACKS = 3;
  private static final int COMPLETIONS = 4;
  private static final int NO_SCOPE = -1;

  private final double temperature;
  private final Random random;
  private final List<float[]> records = new ArrayList<>();

  /** The records of the decisions on the branch. */
  private final IntList activeRecords = new IntList();

  /** For each node on the branch, the scope and the number of decisions at its start. */
  private final IntList nodeMarks = new IntList();

  private int scope = NO_SCOPE;
  private long steps;

  public ExplorationHeuristic(BranchingPolicy policy, double temperature, long seed) {
    super(policy);
    this.temperature = temperature;
    random = new Random(seed);
  }

  /** The records, flattened in row-major order. */
  public float[] getRecords() {
    int width = COLUMNS.size() + 2 * FeatureExtractor.CHOICE_FEATURES.size();
    float[] flattened = new float[records.size() * width];
    for (int i = 0; i < records.size(); i++) {
      System.arraycopy(records.get(i), 0, flattened, i * width, width);
    }
    return flattened;
  }

  @Override
  void addCandidate(Choice choice) {
    choice.features = features.choice.clone();
    super.addCandidate(choice);
  }

  @Override
  Choice selectCandidate(Branch branch) {
    candidates.removeIf(choice -> !choice.isAvailable(branch));
    if (candidates.isEmpty()) {
      return null;
    }
    float maxValue = candidates.peek().value;
    float[] expected = new float[FeatureExtractor.CHOICE_FEATURES.size()];
    double totalWeight = 0;
    double meanValue = 0;
    Choice chosen = null;
    for (Choice choice : candidates) {
      float weight = (float) Math.exp((choice.value - maxValue) / temperature);
      totalWeight += weight;
      meanValue += weight * choice.value;
      chosen = random.nextDouble() * totalWeight < weight ? choice : chosen;
      for (int f = 0; f < expected.length; f++) {
        expected[f] += weight * choice.features[f];
      }
    }
    for (int f = 0; f < expected.length; f++) {
      expected[f] /= (float) totalWeight;
    }
    addRecord(branch, (float) (maxValue - meanValue / totalWeight), chosen.features, expected);
    return chosen;
  }

  @Override
  int selectUnscored(Branch branch) {
    float[] zeros = new float[FeatureExtractor.CHOICE_FEATURES.size()];
    addRecord(branch, 0, zeros, zeros);
    return super.selectUnscored(branch);
  }

  private void addRecord(Branch branch, float maxValue, float[] chosen, float[] expected) {
    chargeSteps(branch);
    float[] header = {
      scope,
      0,
      0,
      0,
      0,
      maxValue,
      FeatureExtractor.log(branch.agenda().size() - branch.agenda().cursor()),
      FeatureExtractor.log(branch.existentialCount()),
      FeatureExtractor.log(branch.universalCount()),
      FeatureExtractor.log(branch.countDecisions()),
      FeatureExtractor.log(branch.node().depth)
    };
    float[] record = new float[COLUMNS.size() + 2 * chosen.length];
    int offset = 0;
    for (float[] part : List.of(header, features.getStateFeatures(), chosen, expected)) {
      System.arraycopy(part, 0, record, offset, part.length);
      offset += part.length;
    }
    scope = records.size();
    activeRecords.add(scope);
    records.add(record);
  }

  @Override
  void onNodeEntered(Branch branch) {
    super.onNodeEntered(branch);
    nodeMarks.add(scope).add(activeRecords.size());
  }

  @Override
  void onNodeFinished(Branch branch, boolean satisfiable) {
    super.onNodeFinished(branch, satisfiable);
    chargeSteps(branch);
    boolean modelFound = satisfiable && branch.node() == null;
    addToScope(COMPLETIONS, modelFound ? 1 : 0);
    addToScope(CLASHES, satisfiable ? 0 : 1);
    activeRecords.truncate(nodeMarks.pop());
    int outerScope = nodeMarks.pop();
    // The root atoms of a model cause subsumption tests, which are charged to its last decision.
    scope = modelFound ? scope : outerScope;
  }

  @Override
  void onQueryChanged() {
    super.onQueryChanged();
    scope = NO_SCOPE;
  }

  @Override
  void onDecisionRefuted(Branch branch, int decision, int undoneCount) {
    super.onDecisionRefuted(branch, decision, undoneCount);
    chargeSteps(branch);
    addToScope(CLASHES, 1);
    addToScope(BACKTRACKS, undoneCount);
    scope = activeRecords.get(activeRecords.size() - undoneCount);
    activeRecords.truncate(activeRecords.size() - undoneCount);
  }

  private void chargeSteps(Branch branch) {
    addToScope(STEPS, branch.limits.steps - steps);
    steps = branch.limits.steps;
  }

  private void addToScope(int column, long amount) {
    if (scope != NO_SCOPE) {
      records.get(scope)[column] += amount;
    }
  }
}
