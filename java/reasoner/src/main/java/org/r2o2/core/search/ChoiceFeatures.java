package org.r2o2.core.search;

import java.util.Arrays;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/** Describes the state of a search and one of its choices to a {@link SearchPolicy}. */
final class ChoiceFeatures {
  static final List<String> STATE_FEATURES =
      List.of("always", "root", "refuting", "individual", "failing-decisions");

  static final List<String> CHOICE_FEATURES =
      List.of(
          "written",
          "last",
          "saved-phase",
          "class",
          "existential",
          "universal",
          "nominal",
          "contradicted",
          "facts",
          "classes",
          "unions",
          "existentials",
          "universals",
          "partners",
          "demand",
          "needs-search",
          "successor-size",
          "failure",
          "untried",
          "failed-last");

  private static final int MAX_CONSEQUENCES = 16;

  final float[] state = new float[STATE_FEATURES.size()];
  final float[] choice = new float[CHOICE_FEATURES.size()];

  private final DecisionHistory history;
  private final IntList consequences = new IntList();
  private final IntList partners = new IntList();
  private final int[] typeCounts = new int[ClauseIndex.DATA + 1];

  /** The open unions of the node, and by atom how many of them have it; counted on demand. */
  private IntList openUnions = new IntList();

  private LongIntMap demands;

  ChoiceFeatures(DecisionHistory history) {
    this.history = history;
  }

  /** The base-2 logarithm of 1 + count, to the nearest chord, scaled to be about 1 at 15. */
  static float log(long count) {
    return (Float.floatToRawIntBits(count + 1f) - Float.floatToRawIntBits(1f)) / (4f * (1 << 23));
  }

  void setOpenUnions(IntList unions) {
    openUnions = unions;
    demands = null;
  }

  int countOpenUnions() {
    return openUnions.size();
  }

  void describeState(Search search, Node node) {
    boolean isIndividual = node.individual != ClauseIndex.NONE;
    int index = 0;
    state[index++] = 1;
    state[index++] = toFloat(!search.avoidsSuccessors && !isIndividual);
    state[index++] = toFloat(search.forbiddenAtoms.length > 0);
    state[index++] = toFloat(isIndividual);
    state[index] = history.getRecentFailureShare();
  }

  /** Fills {@link #choice} for an unassigned variable. */
  void describeChoice(Search search, Variable variable, boolean isWritten, boolean isLast) {
    ClauseIndex clauses = search.clauses;
    int atom = variable.atom;
    byte type = clauses.getType(atom);
    boolean isContradicted = !collectConsequences(search, variable);
    int demand = 0;
    int partnerCount = 0;
    Arrays.fill(typeCounts, 0);
    for (int i = 0; i < consequences.size(); i++) {
      int consequence = consequences.get(i);
      typeCounts[clauses.getType(consequence)]++;
      if (!ClauseIndex.isSearchAtom(consequence)) {
        demand += countDemand(consequence, clauses);
        partnerCount += clauses.getPartners(consequence).length;
      }
    }
    Context context = findContext(search, atom);
    int index = 0;
    choice[index++] = toFloat(isWritten);
    choice[index++] = toFloat(isLast);
    choice[index++] = toFloat(variable.wasTrue);
    choice[index++] = toFloat(type == ClauseIndex.CLASS);
    choice[index++] = toFloat(type == ClauseIndex.SOME);
    choice[index++] = toFloat(type == ClauseIndex.ALL || type == ClauseIndex.AT_MOST);
    choice[index++] = toFloat(type == ClauseIndex.NOMINAL);
    choice[index++] = toFloat(isContradicted);
    choice[index++] = log(consequences.size());
    choice[index++] = log(typeCounts[ClauseIndex.CLASS]);
    choice[index++] = log(typeCounts[ClauseIndex.UNION]);
    choice[index++] = log(typeCounts[ClauseIndex.SOME]);
    choice[index++] = log(typeCounts[ClauseIndex.ALL] + typeCounts[ClauseIndex.AT_MOST]);
    choice[index++] = log(partnerCount) / 2;
    choice[index++] = log(demand);
    choice[index++] = toFloat(context != null && context.needsSearch());
    choice[index++] =
        type == ClauseIndex.SOME && context != null ? log(context.atoms.size()) / 2 : 0;
    history.describe(atom, choice, index);
  }

  /** The context of the atom or of its successor, if saturation has computed that already. */
  private static Context findContext(Search search, int atom) {
    if (ClauseIndex.isSearchAtom(atom)) {
      return search.types.getType(atom).context;
    }
    boolean isExistential = search.clauses.getType(atom) == ClauseIndex.SOME;
    return search.saturator.findContext(isExistential ? search.clauses.getFiller(atom) : atom);
  }

  /** Lists a few new atoms that the choice implies; false if they contradict the node's values. */
  private boolean collectConsequences(Search search, Variable variable) {
    ClauseIndex clauses = search.clauses;
    consequences.truncate(0);
    consequences.add(variable.atom);
    for (int i = 0; i < consequences.size() && i < MAX_CONSEQUENCES; i++) {
      int atom = consequences.get(i);
      if (ClauseIndex.isSearchAtom(atom)) {
        continue;
      }
      for (int implied : clauses.getImplied(atom)) {
        if (!addConsequence(search.values, variable.node, implied)) {
          return false;
        }
      }
      search.values.findPartners(variable.node, atom, partners);
      for (int j = 0; j < partners.size(); j++) {
        int implied = clauses.getConjunction(atom, partners.get(j));
        if (!addConsequence(search.values, variable.node, implied)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean addConsequence(Assignment values, Node node, int atom) {
    if (atom == ClauseIndex.BOTTOM || values.isRefuted(node, atom)) {
      return false;
    }
    for (int i = 0; i < consequences.size(); i++) {
      if (consequences.get(i) == atom) {
        return true;
      }
    }
    if (consequences.size() < 2 * MAX_CONSEQUENCES && !values.holds(node, atom)) {
      consequences.add(atom);
    }
    return true;
  }

  private int countDemand(int atom, ClauseIndex clauses) {
    if (openUnions.size() < 2) {
      return 0;
    }
    if (demands == null) {
      demands = new LongIntMap();
      for (int i = 0; i < openUnions.size(); i++) {
        for (int member : clauses.getMembers(openUnions.get(i))) {
          demands.put(member, Math.max(0, demands.get(member)) + 1);
        }
      }
    }
    return Math.max(0, demands.get(atom));
  }

  private static float toFloat(boolean value) {
    return value ? 1 : 0;
  }
}
