package org.r2o2.core.engine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.util.IntList;

/**
 * Decides many assertions at once. Each round assumes a counterexample to one of them and prefers
 * counterexamples to the rest, so one model usually refutes most.
 */
final class CounterexampleSearch {
  /** For this many individuals, taking back all decisions costs less than a round for each. */
  private static final int MIN_INDIVIDUALS_FOR_RESTART = 8;

  private final Engine engine;
  private final boolean counterValue;
  private final Map<Integer, int[]> pending;
  private final Map<Integer, IntList> unavoidable = new HashMap<>();
  private boolean mayRestart;

  /**
   * Prepares a search within a query's scope.
   *
   * @param atomsByIndividual the atoms to test, none of the arrays empty; the search consumes it
   * @param counterValue the value that an atom has in a counterexample
   */
  CounterexampleSearch(Engine engine, Map<Integer, int[]> atomsByIndividual, boolean counterValue) {
    this.engine = engine;
    this.pending = atomsByIndividual;
    this.counterValue = counterValue;
    // An atom that is to be made false holds by earlier decisions, which must be taken back first.
    mayRestart = !counterValue;
  }

  /** Takes back all decisions first, which pays if the atoms are spread over the whole model. */
  CounterexampleSearch withRestart() {
    mayRestart = true;
    return this;
  }

  /** By individual, the atoms for which there is no counterexample. */
  Map<Integer, IntList> findIrrefutable() {
    boolean hasFailed = false;
    int failureCount = 0;
    while (!pending.isEmpty()) {
      if (!hasFailed) {
        engine.abox.revisit(
            pending.keySet(), mayRestart && pending.size() >= MIN_INDIVIDUALS_FOR_RESTART);
      }
      int individual = pending.keySet().iterator().next();
      int[] atoms = pending.get(individual);
      hasFailed = !findModel(IntList.of(individual, atoms[0], counterValue ? 1 : 0));
      if (hasFailed) {
        addIrrefutable(individual, atoms[0]);
        pending.compute(
            individual,
            (unused, all) -> all.length == 1 ? null : Arrays.copyOfRange(all, 1, all.length));
        // Where proofs are common, the conflicts of mere preferences find many in one round.
        if (++failureCount >= MIN_INDIVIDUALS_FOR_RESTART
            && Integer.bitCount(failureCount) == 1
            && !pending.isEmpty()) {
          hasFailed = !findModel(new IntList());
        }
      }
    }
    return unavoidable;
  }

  private boolean findModel(IntList assumptions) {
    if (!engine.checkAbox(engine.abox.solvePreferring(assumptions, pending, counterValue))) {
      return false;
    }
    pending.replaceAll(this::removeSettledAtoms);
    pending.values().removeIf(remaining -> remaining.length == 0);
    mayRestart = true;
    return true;
  }

  private int[] removeSettledAtoms(int individual, int[] atoms) {
    ConceptSet label = engine.builder.model.getIndividual(individual).representative.label;
    IntList remaining = new IntList();
    for (int atom : atoms) {
      if (label.contains(atom) != counterValue) {
        if (engine.abox.isCertain(individual, atom)) {
          addIrrefutable(individual, atom);
        } else {
          remaining.add(atom);
        }
      }
    }
    return remaining.toArray();
  }

  private void addIrrefutable(int individual, int atom) {
    unavoidable.computeIfAbsent(individual, unused -> new IntList()).add(atom);
  }
}
