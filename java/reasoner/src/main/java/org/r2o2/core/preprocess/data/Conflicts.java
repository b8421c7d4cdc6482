package org.r2o2.core.preprocess.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.r2o2.core.datatypes.ValueSet;
import org.r2o2.core.util.CancellationToken;

/** Finds small conjunctions of the conditions of a {@link Partition} that no value satisfies. */
final class Conflicts {
  private final List<ValueSet> atoms;
  private final CancellationToken cancellation;
  private final Set<List<Integer>> conflicts = new LinkedHashSet<>();
  private final Map<List<Integer>, Boolean> emptinessCache = new HashMap<>();

  /** The list of atoms may grow later. */
  Conflicts(List<ValueSet> atoms, CancellationToken cancellation) {
    this.atoms = atoms;
    this.cancellation = cancellation;
  }

  Set<List<Integer>> getAll() {
    return conflicts;
  }

  /** Adds the conflicts of one or two conditions between an atom and those before it. */
  void addPairs(int atomIndex) {
    for (int condition : List.of(atomIndex, -atomIndex)) {
      if (!addIfUnsatisfiable(List.of(condition))) {
        for (int earlier = 1; earlier < atomIndex; earlier++) {
          addIfUnsatisfiable(List.of(earlier, condition));
          if (condition > 0) {
            addIfUnsatisfiable(List.of(-earlier, condition));
          }
        }
      }
    }
  }

  /** Adds a minimal part of a conflict that consists of satisfiable conditions and one more. */
  void addMinimalPart(List<Integer> conditions, int lastCondition) {
    if (addIfUnsatisfiable(List.of(lastCondition))) {
      return;
    }
    // Positive conditions are preferred, because they give Horn clauses.
    List<Integer> candidates = new ArrayList<>(conditions);
    candidates.sort(Comparator.reverseOrder());
    for (int condition : candidates) {
      if (addIfUnsatisfiable(List.of(condition, lastCondition))) {
        return;
      }
    }
    // Each round finds the first candidate that empties the intersection, and must keep that one.
    List<Integer> conflict = new ArrayList<>(List.of(lastCondition));
    ValueSet kept = restrict(atoms.get(0), lastCondition);
    while (!kept.isEmpty()) {
      ValueSet remaining = kept;
      int index = -1;
      while (!remaining.isEmpty()) {
        remaining = restrict(remaining, candidates.get(++index));
      }
      conflict.add(candidates.get(index));
      kept = restrict(kept, candidates.get(index));
      candidates = candidates.subList(0, index);
    }
    conflicts.add(conflict);
  }

  private boolean addIfUnsatisfiable(List<Integer> conditions) {
    boolean unsatisfiable =
        emptinessCache.computeIfAbsent(
            conditions,
            unused -> {
              // Positive conditions go first, which avoids the complement of an automaton.
              ValueSet values = atoms.get(0);
              for (int condition : new TreeSet<>(conditions).descendingSet()) {
                values = restrict(values, condition);
              }
              return values.isEmpty();
            });
    if (unsatisfiable) {
      conflicts.add(conditions);
    }
    return unsatisfiable;
  }

  private ValueSet restrict(ValueSet values, int condition) {
    cancellation.throwIfCancelled();
    return condition > 0
        ? values.intersect(atoms.get(condition))
        : values.subtract(atoms.get(-condition));
  }
}
