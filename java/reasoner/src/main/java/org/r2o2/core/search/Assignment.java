package org.r2o2.core.search;

import java.util.Arrays;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/** Truth values for the atoms of nodes, with unit propagation and clause learning. */
final class Assignment {
  /**
   * An atom that no element has. As an assumption, it marks a clause that is only a guess: it can
   * lead to a model, but a refutation that depends on it proves nothing.
   */
  static final int GUESS_MARKER = ClauseIndex.PREDECESSOR;

  private static final Conflict CONFLICT = new Conflict();

  final Trail trail;

  /** Is set whenever a clause needs a decision that may not be taken yet. */
  boolean hasDeferredDecision;

  /** Null unless the search is traced. */
  ConflictTracer tracer;

  private final Saturator saturator;
  private final ClauseIndex clauses;
  private final ConclusionSelector conclusionSelector;
  private final LearnedClauses learnedClauses;
  private final LearnedClauses.Implications implications = this::deriveValue;
  private final IntList partners = new IntList();

  /** Pairs of a variable and the selector variable that gives it its assumed value. */
  private final IntList assumptions = new IntList();

  private int appliedAssumptionCount;

  // The range of the trail in which values may rest on assumptions, or the assumptions are applied.
  private int firstAssumedIndex = Integer.MAX_VALUE;
  private int assumptionEndIndex;

  private int[] conflict;

  /** Unwinds the examination of a node; {@link #backjump} resolves it. */
  static final class Conflict extends RuntimeException {
    private static final long serialVersionUID = 1;

    Conflict() {
      super(null, null, false, false);
    }
  }

  /**
   * A reason that is expensive, and is computed only if a conflict depends on it. It may only have
   * variables of the node whose value it explains.
   */
  interface LazyReason {
    int[] computeVariables();
  }

  /** Chooses among the unassigned conclusions of a clause. */
  interface ConclusionSelector {
    int selectConclusion(IntList conclusions, int writtenChoice);
  }

  Assignment(
      Saturator saturator,
      UndoLog undoLog,
      Trail.ChangeListener listener,
      ConclusionSelector conclusionSelector) {
    this.saturator = saturator;
    this.conclusionSelector = conclusionSelector;

    clauses = saturator.clauses;
    trail = new Trail(clauses, undoLog, listener);
    learnedClauses = new LearnedClauses(trail, undoLog, saturator.budget);
  }

  int getVariable(Node node, int atom) {
    if (node.base.contains(atom)) {
      return getBaseVariable(node, atom);
    }
    int id = node.variablesByAtom.get(atom);
    if (id != LongIntMap.ABSENT) {
      return id;
    }
    saturator.noteAtomUse(atom);
    id = trail.createVariable(node, atom);
    Variable variable = trail.getVariable(id);
    if (atom == ClauseIndex.BOTTOM) {
      variable.value = Variable.FALSE;
      variable.isCertain = true;
    } else if (atom == GUESS_MARKER) {
      variable.assume(false);
    } else if (node.fixedLabel != null) {
      variable.assume(node.fixedLabel.contains(atom));
    } else if (node.individual == ClauseIndex.NONE
        && (atom == ClauseIndex.SELF || clauses.getType(atom) == ClauseIndex.NOMINAL)) {
      // An unnamed element is no individual and not its own predecessor; if it must be, its
      // incoming edge is retyped.
      variable.assume(false);
    }
    node.variablesByAtom.put(atom, id);
    node.variables.add(id);
    return id;
  }

  /** The variable of an atom that the node's base contains. */
  int getBaseVariable(Node node, int atom) {
    return tracer == null ? Trail.ALWAYS : tracer.internBaseVariable(node, atom);
  }

  boolean holds(Node node, int atom) {
    if (node.fixedLabel != null) {
      return node.fixedLabel.contains(atom);
    }
    int id = node.variablesByAtom.get(atom);
    return id == LongIntMap.ABSENT ? node.base.contains(atom) : isTrue(id);
  }

  boolean isRefuted(Node node, int atom) {
    int id = node.variablesByAtom.get(atom);
    return id != LongIntMap.ABSENT && trail.getVariable(id).value == Variable.FALSE;
  }

  boolean isTrue(int id) {
    return trail.getVariable(id).value == Variable.TRUE;
  }

  boolean isUnassigned(int id) {
    return trail.getVariable(id).value == Variable.UNASSIGNED;
  }

  boolean isCertain(int id) {
    return trail.getVariable(id).isCertain;
  }

  int getAtom(int id) {
    return trail.getVariable(id).atom;
  }

  /** The node's atoms: a layer of uncertain ones on a layer of certain ones on its base. */
  ConceptSet getLabel(Node node) {
    if (node.fixedLabel != null) {
      return node.fixedLabel;
    }
    if (node.label == null) {
      node.label = createLayer(node, createLayer(node, node.base, true), false);
    }
    return node.label;
  }

  /** The part of the node's current label that rests on no decision and no assumption. */
  ConceptSet getCertainPart(Node node, ConceptSet label) {
    return label == node.base || isCertain(getVariable(node, label.atoms.get(0)))
        ? label
        : label.base;
  }

  /**
   * Requires a value until {@link #retractAssumptions}. The value is implied by a selector that is
   * not on the trail, so an assumption can be added without taking back earlier decisions.
   */
  void addAssumption(Node node, int atom, boolean value) {
    int id = getVariable(node, atom);
    int selector = trail.createVariable(node, atom);
    trail.getVariable(selector).assume(value).isSelector = true;
    assumptions.add(id).add(selector);
    firstAssumedIndex = Math.min(firstAssumedIndex, trail.size());
  }

  void applyAssumptions() {
    for (; appliedAssumptionCount < assumptions.size(); appliedAssumptionCount += 2) {
      int id = assumptions.get(appliedAssumptionCount);
      int selector = assumptions.get(appliedAssumptionCount + 1);
      if (isUnassigned(id)) {
        trail.assign(id, trail.getVariable(selector).value, new int[] {selector}, false);
      }
      assumptionEndIndex = trail.size();
      if (isTrue(id) != isTrue(selector)) {
        fail(id, selector);
      }
      propagate();
    }
  }

  void retractAssumptions() {
    backtrackUncertain(firstAssumedIndex);
    forgetAssumptions();
  }

  /** For use when a rollback has restored the trail. */
  void forgetAssumptions() {
    learnedClauses.deleteClausesWithSelectors();
    assumptions.truncate(0);
    appliedAssumptionCount = 0;
    assumptionEndIndex = 0;
    firstAssumedIndex = Integer.MAX_VALUE;
  }

  /** Takes a decision, which a backjump takes back with any value of the guard. */
  void decide(int id, boolean value, int... guard) {
    saturator.budget.counters.decisionCount++;
    trail.assign(id, value ? Variable.TRUE : Variable.FALSE, guard, false);
    trail.getVariable(id).isDecision = true;
    propagate();
  }

  /** Makes the variable true because the others have their values; false if it already was. */
  boolean imply(int id, int... reason) {
    boolean hasChanged = derive(id, reason, areCertain(reason));
    propagate();
    return hasChanged;
  }

  void imply(int id, LazyReason reason, boolean isCertain) {
    derive(id, reason, isCertain);
    propagate();
  }

  /** Makes an unassigned variable false because the others have their values. */
  void refute(int id, int... reason) {
    deriveValue(id, false, reason);
    propagate();
  }

  void refute(int id, LazyReason reason, boolean isCertain) {
    trail.assign(id, Variable.FALSE, reason, isCertain);
    propagate();
  }

  /**
   * Enforces the clause that one of the conclusions holds, given the values of the reason.
   *
   * @param mayDecide whether to choose a conclusion if several are unassigned
   * @return whether a value was assigned
   */
  boolean enforceClause(IntList reason, IntList conclusions, boolean mayDecide) {
    int choice = ClauseIndex.NONE;
    int unassignedCount = 0;
    int guardSize = reason.size();
    for (int i = 0; i < conclusions.size(); i++) {
      int conclusion = conclusions.get(i);
      if (isTrue(conclusion)) {
        return false;
      }
      if (!isUnassigned(conclusion)) {
        reason.add(conclusion);
      } else if (conclusion != choice
          && (unassignedCount++ == 0 || hasBetterPhase(conclusion, choice))) {
        choice = conclusion;
      }
    }
    if (unassignedCount == 0) {
      fail(reason.toArray());
    } else if (unassignedCount == 1) {
      imply(choice, reason.toArray());
    } else if (mayDecide) {
      reason.truncate(guardSize);
      decide(conclusionSelector.selectConclusion(conclusions, choice), true, reason.toArray());
    } else {
      hasDeferredDecision = true;
    }
    return unassignedCount == 1 || mayDecide;
  }

  /** Reports that these variables cannot have their values together. */
  void fail(int... conflicting) {
    conflict = conflicting;
    throw CONFLICT;
  }

  /**
   * Learns a clause from the conflict, and flips the latest decision that the conflict depends on.
   * If there is none, the causes are the assumptions that it depends on.
   *
   * @param storesReasons whether to store the instances of rules that led to the conflict too
   */
  ConflictAnalysis backjump(boolean storesReasons) {
    saturator.budget.counters.conflictCount++;
    saturator.budget.spendSteps(1);
    if (tracer != null) {
      tracer.traceConflict(conflict);
    }
    ConflictAnalysis analysis = new ConflictAnalysis(trail, conflict);
    if (analysis.decision == ClauseIndex.NONE) {
      return analysis;
    }
    for (int i = 0; storesReasons && i < analysis.reached.size(); i++) {
      Variable variable = trail.getVariable(analysis.reached.get(i));
      if (!variable.isDecision && variable.reason != Variable.ASSUMPTION && !variable.isLearned) {
        learnedClauses.addReason(
            analysis.reached.get(i), trail.resolveReason(analysis.reached.get(i)));
      }
    }
    boolean uipValue = isTrue(analysis.uip);
    boolean decisionValue = isTrue(analysis.decision);
    prepareBacktrack(trail.getVariable(analysis.decision).trailIndex);
    trail.backjump(
        analysis.decision,
        analysis.independentVariables,
        () -> {
          deriveValue(analysis.uip, !uipValue, analysis.uipReason);
          // The rules do not propagate backwards, so they would take the decision again.
          deriveValue(analysis.decision, !decisionValue, analysis.causes.toArray());
        });
    learnedClauses.add(analysis.uip, analysis.uipReason);
    return analysis;
  }

  /** If the variable has a decided value, takes that back with the values that depend on it. */
  void retractDecision(int id) {
    if (!isUnassigned(id) && trail.getVariable(id).isDecision) {
      prepareBacktrack(trail.getVariable(id).trailIndex);
      trail.backjump(id, new IntList(), () -> {});
    }
  }

  /** Drops the values of discarded nodes, on which no other value may depend. */
  void removeDiscardedNodes() {
    learnedClauses.clear();
    trail.removeDiscardedNodes();
  }

  /** Takes back all decisions. */
  void restart() {
    backtrackUncertain(0);
  }

  /** Backtracks until the variable has no value or a certain one. */
  void clearUncertainValue(int id) {
    if (!isUnassigned(id) && !isCertain(id)) {
      backtrack(trail.getVariable(id).trailIndex);
    }
  }

  void propagate() {
    for (int id = trail.peekUnpropagated(); id != ClauseIndex.NONE; id = trail.peekUnpropagated()) {
      applyHornClauses(id);
      learnedClauses.propagate(id, implications);
      trail.removeFirstUnpropagated();
    }
  }

  /** Applies the implication and conjunction clauses of a variable, if it is true. */
  void applyHornClauses(int id) {
    Variable variable = trail.getVariable(id);
    Node node = variable.node;
    int atom = variable.atom;
    if (variable.value != Variable.TRUE || ClauseIndex.isSearchAtom(atom)) {
      return;
    }
    int[] reason = {id};
    for (int implied : clauses.getImplied(atom)) {
      derive(getVariable(node, implied), reason, variable.isCertain);
    }
    findPartners(node, atom, partners);
    while (!partners.isEmpty()) {
      int partner = partners.pop();
      int[] pair = {id, getVariable(node, partner)};
      derive(getVariable(node, clauses.getConjunction(atom, partner)), pair, areCertain(pair));
    }
  }

  /** Replaces the list's contents with the partners of the atom that hold of the node. */
  void findPartners(Node node, int atom, IntList found) {
    int[] candidates = clauses.getPartners(atom);
    found.truncate(0);
    if (candidates.length == 0) {
      return;
    }
    node.base.findPartners(atom, clauses, found);
    if (candidates.length <= 4 * node.trueVariables.size()) {
      for (int candidate : candidates) {
        int id = node.variablesByAtom.get(candidate);
        if (id != LongIntMap.ABSENT && isTrue(id)) {
          found.add(candidate);
        }
      }
    } else {
      for (int i = 0; i < node.trueVariables.size(); i++) {
        int other = getAtom(node.trueVariables.get(i));
        if (Arrays.binarySearch(candidates, other) >= 0) {
          found.add(other);
        }
      }
    }
  }

  private boolean derive(int id, Object reason, boolean isCertain) {
    if (isTrue(id)) {
      return false;
    }
    if (!isUnassigned(id)) {
      fail(IntList.of(resolve(reason)).add(id).toArray());
    }
    trail.assign(id, Variable.TRUE, reason, isCertain);
    return true;
  }

  private void deriveValue(int id, boolean value, int[] reason) {
    if (isUnassigned(id)) {
      trail.assign(id, value ? Variable.TRUE : Variable.FALSE, reason, areCertain(reason));
      trail.getVariable(id).isLearned = true;
    } else if (isTrue(id) != value) {
      fail(IntList.of(reason).add(id).toArray());
    }
  }

  private void backtrackUncertain(int fromIndex) {
    int index = fromIndex;
    while (index < trail.size() && isCertain(trail.getAssignment(index))) {
      index++;
    }
    if (index < trail.size()) {
      backtrack(index);
    }
  }

  private void backtrack(int trailIndex) {
    prepareBacktrack(trailIndex);
    trail.backtrack(trailIndex);
  }

  private void prepareBacktrack(int trailIndex) {
    saturator.budget.spendSteps((trail.size() - trailIndex) >> 10);
    if (trailIndex < assumptionEndIndex) {
      appliedAssumptionCount = 0;
    }
    if (!assumptions.isEmpty()) {
      firstAssumedIndex = Math.min(firstAssumedIndex, trailIndex);
    }
  }

  private static int[] resolve(Object reason) {
    return reason instanceof int[] ? (int[]) reason : ((LazyReason) reason).computeVariables();
  }

  private boolean hasBetterPhase(int id, int otherId) {
    return trail.getVariable(id).wasTrue && !trail.getVariable(otherId).wasTrue;
  }

  private boolean areCertain(int[] ids) {
    for (int id : ids) {
      if (!isCertain(id)) {
        return false;
      }
    }
    return true;
  }

  private ConceptSet createLayer(Node node, ConceptSet base, boolean isCertain) {
    ConceptSet layer = base;
    for (int i = 0; i < node.trueVariables.size(); i++) {
      Variable variable = trail.getVariable(node.trueVariables.get(i));
      if (variable.isCertain == isCertain) {
        layer = layer == base ? new ConceptSet(base, clauses) : layer;
        layer.addAtom(variable.atom, clauses);
      }
    }
    return layer;
  }
}
