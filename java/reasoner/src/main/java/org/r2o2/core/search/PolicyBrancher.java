package org.r2o2.core.search;

import org.r2o2.core.util.IntList;

/**
 * Chooses the conclusion with the highest Q value, for one engine. A choice is only a decision,
 * which a conflict takes back, so no policy can change an answer.
 */
public class PolicyBrancher {
  /** Scoring stays linear in the number of decisions, however wide a union is. */
  static final int MAX_CANDIDATES = 128;

  final DecisionHistory history = new DecisionHistory();
  final ChoiceFeatures features = new ChoiceFeatures(history);

  /** The variables to choose from; the first is the choice of the written order. */
  final IntList candidates = new IntList();

  private final SearchPolicy policy;
  private final float[] choiceWeights = new float[SearchPolicy.CHOICE_FEATURES.size()];

  public PolicyBrancher(SearchPolicy policy) {
    this.policy = policy;
  }

  /** Returns one of the unassigned conclusions, among which is the written order's choice. */
  final int selectConclusion(Search search, IntList conclusions, int writtenChoice) {
    candidates.truncate(0);
    candidates.add(writtenChoice);
    for (int i = 0; i < conclusions.size() && candidates.size() < MAX_CANDIDATES; i++) {
      if (conclusions.get(i) != writtenChoice && search.values.isUnassigned(conclusions.get(i))) {
        candidates.add(conclusions.get(i));
      }
    }
    features.describeState(search, search.values.trail.getVariable(writtenChoice).node);
    policy.computeChoiceWeights(features.state, choiceWeights);
    int choice = candidates.get(selectCandidate(search));
    history.recordDecision(search.values.getAtom(choice));
    return choice;
  }

  /** Returns an index into {@link #candidates}. Ties go to the written order. */
  int selectCandidate(Search search) {
    int bestIndex = 0;
    float bestValue = Float.NEGATIVE_INFINITY;
    for (int index = 0; index < candidates.size(); index++) {
      float value = computeValue(search, index);
      if (value > bestValue) {
        bestValue = value;
        bestIndex = index;
      }
    }
    return bestIndex;
  }

  /** Also leaves the candidate's features in {@link ChoiceFeatures#choice}. */
  final float computeValue(Search search, int index) {
    features.describeChoice(
        search,
        search.values.trail.getVariable(candidates.get(index)),
        index == 0,
        index == candidates.size() - 1);
    float value = 0;
    for (int i = 0; i < choiceWeights.length; i++) {
      value += choiceWeights[i] * features.choice[i];
    }
    return value;
  }

  /** The search for the subsumers of another concept begins. */
  void onConceptChanged() {}
}
