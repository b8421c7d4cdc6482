package org.r2o2.qtableau;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.util.IntList;

/**
 * Decides the satisfiability of a label. Without inverse roles a successor affects its parent only
 * by being unsatisfiable, so a node is completed first and its successors are then tested one at a
 * time.
 */
final class Tableau {
  /** Bounds the recursion well within the stack size of R2O2's threads. */
  private static final int MAX_DEPTH = 200_000;

  private final UnfoldingRules rules;
  private final ConceptTable concepts;
  private final BranchingHeuristic heuristic;
  private final ResourceLimits limits;
  private final Branch branch;
  private final ConflictAnalyzer conflictAnalyzer;
  private final SatisfiabilityCache cache;

  /** The atoms at the root of a model. */
  static final class Model {
    /** The atoms derived without a decision, which the label entails. */
    final IntList deterministicAtoms = new IntList();

    /** The atoms added after a decision. */
    final IntList nondeterministicAtoms = new IntList();
  }

  Tableau(UnfoldingRules rules, BranchingHeuristic heuristic, ResourceLimits limits) {
    this.rules = rules;
    this.heuristic = heuristic;
    this.limits = limits;
    concepts = rules.concepts;
    branch = new Branch(rules, limits);
    conflictAnalyzer = new ConflictAnalyzer(branch, heuristic);
    cache = new SatisfiabilityCache(limits.maxCacheBytes);
  }

  /**
   * A model of {@code label}, which must include the global concepts, or null if it is
   * unsatisfiable.
   */
  Model findModel(int[] label) {
    enterNode(label, IntList.NONE);
    Model model = null;
    if (search() == null) {
      model = new Model();
      for (int trailIndex = branch.node().start; trailIndex < branch.size(); trailIndex++) {
        if (concepts.kind(branch.getFact(trailIndex)) == ConceptTable.ATOM) {
          (branch.countDecisionsUpTo(trailIndex) == 0
                  ? model.deterministicAtoms
                  : model.nondeterministicAtoms)
              .add(branch.getFact(trailIndex));
        }
      }
    }
    leaveNode(model != null);
    return model;
  }

  /** Returns null if the successor's label is satisfiable, and otherwise an unsatisfiable core. */
  private int[] testSuccessor(int[] label) {
    SatisfiabilityCache.Entry entry = cache.lookUp(label);
    if (entry == null) {
      entry = cache.beginEntry(label);
      enterNode(label, rules.globalConcepts.toArray());
      int[] core = search();
      leaveNode(core == null);
      cache.finishEntry(entry, core);
    }
    return entry.core;
  }

  private void enterNode(int[] label, int[] axioms) {
    limits.checkResources();
    branch.enterNode(label, axioms);
    if (branch.node().depth > MAX_DEPTH) {
      throw new ResourceLimits.LimitExceededException(
          "the model is more than " + MAX_DEPTH + " elements deep");
    }
    heuristic.onNodeEntered(branch);
  }

  private void leaveNode(boolean satisfiable) {
    branch.leaveNode();
    heuristic.onNodeFinished(branch, satisfiable);
  }

  /** Completes the current node and returns null, or returns an unsatisfiable core of its label. */
  private int[] search() {
    while (true) {
      IntList conflict = branch.propagate();
      if (conflict == null && branch.hasOpenDisjunction()) {
        limits.recordBranchPoint();
        branch.decide(heuristic.selectDisjunct(branch));
        continue;
      }
      if (conflict == null) {
        conflict = findUnsatisfiableSuccessor();
        if (conflict == null) {
          return null;
        }
      }
      int[] core = conflictAnalyzer.resolveConflict(conflict);
      if (core != null) {
        return core;
      }
    }
  }

  /** The trail indices of restrictions whose successor is unsatisfiable, or null. */
  private IntList findUnsatisfiableSuccessor() {
    int[] existentials = branch.getExistentials();
    if (existentials.length == 0) {
      return null;
    }
    Map<Integer, IntList> universals = new HashMap<>();
    for (int trailIndex : branch.getUniversals()) {
      universals.computeIfAbsent(getOwnerAt(trailIndex), unused -> new IntList()).add(trailIndex);
    }
    for (int existential : existentials) {
      IntList sources = IntList.of(existential);
      IntList ownerUniversals = universals.get(getOwnerAt(existential));
      int role = concepts.role(branch.getFact(existential));
      for (int i = 0; ownerUniversals != null && i < ownerUniversals.size(); i++) {
        if (rules.isSubRole(role, concepts.role(branch.getFact(ownerUniversals.get(i))))) {
          sources.add(ownerUniversals.get(i));
        }
      }
      IntList fillers = new IntList();
      for (int i = 0; i < sources.size(); i++) {
        fillers.add(getFillerAt(sources.get(i)));
      }
      limits.recordStep(sources.size());
      int[] core = testSuccessor(fillers.toSortedSet());
      if (core != null) {
        return explainCore(sources, core);
      }
    }
    return null;
  }

  /** The existential restriction, which is first, and the earliest source of each core concept. */
  private IntList explainCore(IntList sources, int[] core) {
    boolean[] explained = new boolean[core.length];
    IntList conflict = new IntList();
    for (int i = 0; i < sources.size(); i++) {
      int index = Arrays.binarySearch(core, getFillerAt(sources.get(i)));
      if (i == 0 || index >= 0 && !explained[index]) {
        conflict.add(sources.get(i));
      }
      if (index >= 0) {
        explained[index] = true;
      }
    }
    return conflict;
  }

  private int getOwnerAt(int trailIndex) {
    return concepts.getOwner(branch.getFact(trailIndex));
  }

  private int getFillerAt(int trailIndex) {
    return concepts.filler(branch.getFact(trailIndex));
  }
}
