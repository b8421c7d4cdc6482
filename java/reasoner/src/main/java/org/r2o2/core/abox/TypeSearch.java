package org.r2o2.core.abox;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.model.Element;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.search.Nogood;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * Decides the classes that elements of the abstraction have by choice. Each round proves some on
 * single elements, and refutes others by one more model, in which elements avoid them.
 */
final class TypeSearch {
  /** A round takes time linear in the assertions. */
  private static final int MAX_ROUND_COUNT = 16;

  private final AboxSaturator abox;
  private final ElementAssigner assigner;
  private final ClauseIndex clauses;
  private final Runnable update;
  private final Map<Element, Map<Context, int[]>> choicesByElement = new IdentityHashMap<>();

  /** By representative, the classes that are neither proved nor refuted. */
  private final Map<Integer, int[]> candidates = new LinkedHashMap<>();

  /** Takes what brings the model up to date after a proof. */
  TypeSearch(AboxSaturator abox, ElementAssigner assigner, Runnable update) {
    this.abox = abox;
    this.assigner = assigner;
    this.update = update;
    clauses = abox.clauses;
  }

  /** Returns whether the certain contexts now have all types of the individuals. */
  boolean settle(int[] individuals) {
    for (int individual : individuals) {
      int representative = abox.graph.findRepresentative(individual);
      int[] chosen = findChosenClasses(representative);
      if (chosen.length > 0) {
        candidates.put(representative, chosen);
      }
    }
    for (int round = 0; !candidates.isEmpty() && round < MAX_ROUND_COUNT; round++) {
      Map<Integer, int[]> avoided = planRound();
      if (avoided == null) {
        update.run();
        if (!candidates.keySet().stream().allMatch(abox.graph::isRepresentative)) {
          return false;
        }
        retainCandidates((individual, atom) -> !abox.getContext(individual).contains(atom));
      } else if (!clauses.undoLog.runInScope(() -> refuteCandidates(avoided))) {
        break;
      }
    }
    return candidates.isEmpty();
  }

  /**
   * Pairs of like individuals whose equality may refute open candidates, by letting an individual
   * keep an at-most restriction.
   */
  IntList proposeEqualities() {
    IntList pairs = new IntList();
    for (int individual : candidates.keySet()) {
      abox.saturator.budget.countLinearStep();
      for (int atMost : assigner.exceededAtMosts.toArray()) {
        IntSet counted =
            abox.localRules.findCountedNeighbours(
                abox.graph.findRepresentative(individual), atMost);
        Map<Context, Integer> firstByContext = new HashMap<>();
        for (int i = 0; counted.size() > clauses.getMaximum(atMost) && i < counted.size(); i++) {
          Integer first =
              firstByContext.putIfAbsent(abox.getContext(counted.get(i)), counted.get(i));
          if (first != null) {
            pairs.add(first).add(counted.get(i));
          }
        }
      }
    }
    return pairs;
  }

  /** Whether each open candidate has a counterexample in the abstraction of a stronger ontology. */
  boolean isRefutedBy(AboxAbstraction stronger) {
    return stronger.trySettleTypes(candidates.keySet().stream().mapToInt(index -> index).toArray())
        && candidates.entrySet().stream()
            .noneMatch(
                entry -> stronger.getCertainLabel(entry.getKey()).containsAny(entry.getValue()));
  }

  private int[] findChosenClasses(int individual) {
    Element element = assigner.getElement(individual);
    Context context = abox.getContext(individual);
    return element.label == context
        ? IntList.NONE
        : choicesByElement
            .computeIfAbsent(element, unused -> new HashMap<>())
            .computeIfAbsent(
                context, unused -> element.label.findClasses(context, clauses).toSortedSet());
  }

  /**
   * By individual, the candidates that one element can avoid; null if a candidate has been proved.
   */
  private Map<Integer, int[]> planRound() {
    Map<Integer, int[]> avoided = new HashMap<>();
    Map<IntArrayKey, Plan> plans = new HashMap<>();
    boolean hasProof = false;
    for (Map.Entry<Integer, int[]> entry : candidates.entrySet()) {
      abox.saturator.budget.countLinearStep();
      Context context = abox.getContext(entry.getKey());
      Plan plan =
          plans.computeIfAbsent(
              new IntArrayKey(context.id, 0, entry.getValue()),
              unused -> new Plan(context, entry.getValue()));
      avoided.put(entry.getKey(), plan.avoided);
      plan.proved.stream().forEach(atom -> abox.deriveAtom(entry.getKey(), atom));
      hasProof |= !plan.proved.isEmpty();
    }
    return hasProof ? null : avoided;
  }

  /** Returns whether the round has refuted any. */
  private boolean refuteCandidates(Map<Integer, int[]> avoided) {
    // Only a round for all individuals can afford to revise the choices of their neighbours too.
    int[] individuals =
        avoided.size() == 1
            ? new int[] {avoided.keySet().iterator().next()}
            : assigner.retractChoices().toArray();
    try {
      assigner.assignElements(
          individuals, individual -> avoided.getOrDefault(individual, IntList.NONE));
    } catch (AbstractionException e) {
      return false;
    }
    return retainCandidates(
        (individual, atom) -> assigner.getElement(individual).label.contains(atom));
  }

  /** Returns whether a candidate was removed. */
  private boolean retainCandidates(BiPredicate<Integer, Integer> test) {
    boolean hasRemoved = false;
    for (Map.Entry<Integer, int[]> entry : candidates.entrySet()) {
      IntList remaining = IntList.of(entry.getValue());
      remaining.retainIf(atom -> test.test(entry.getKey(), atom));
      hasRemoved |= remaining.size() < entry.getValue().length;
      entry.setValue(remaining.toArray());
    }
    candidates.values().removeIf(atoms -> atoms.length == 0);
    return hasRemoved;
  }

  /**
   * The candidates of a context that every element has, and some that one element lacks together.
   */
  private final class Plan {
    final IntList proved = new IntList();
    final int[] avoided;

    Plan(Context context, int[] atoms) {
      IntList remaining = IntList.of(atoms);
      while (!remaining.isEmpty()) {
        Nogood nogood = abox.namedElements.builder.construct(context, remaining.toArray()).nogood;
        if (nogood == null) {
          break;
        }
        int[] causes = nogood.forbiddenAtoms.toSortedSet();
        int dropped = causes.length == 0 ? remaining.getLast() : causes[causes.length - 1];
        if (causes.length == 1 && nogood.isUnconditional() && clauses.isClass(dropped)) {
          proved.add(dropped);
        }
        int size = remaining.size();
        remaining.retainIf(atom -> atom != dropped);
        // A nogood can also name a nominal, which no unnamed element has.
        remaining.truncate(Math.min(remaining.size(), size - 1));
      }
      avoided = remaining.toArray();
    }
  }
}
