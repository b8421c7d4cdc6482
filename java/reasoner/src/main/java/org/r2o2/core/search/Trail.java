package org.r2o2.core.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.UndoLog;

/** The variables and the order of their assignments, with the undo records that a scope needs. */
final class Trail {
  /** The variable of every atom in a node's base. */
  static final int ALWAYS = 0;

  /** Counts the changes. */
  long time;

  /** Only tracing reads the reason of a certain value. */
  boolean keepsCertainReasons;

  private final ClauseIndex clauses;
  private final UndoLog undoLog;
  private final ChangeListener listener;
  private final List<Variable> variables = new ArrayList<>();
  private final IntList assignments = new IntList();

  /** A queue of the variables whose clauses have to be applied. */
  private final IntList unpropagated = new IntList();

  private int propagatedCount;
  private final List<Node> nodesWithLostValues = new ArrayList<>();

  /** The assignments below this index belong to an enclosing scope, and have not been saved. */
  private int unsavedCount;

  private int lowestBacktrackIndex = Integer.MAX_VALUE;

  /** Is told of each change to a node's atoms. */
  interface ChangeListener {
    void onChange(Node node, boolean concernsNeighbours);
  }

  /** The undo log is the engine's for the individuals, and an idle one for a temporary search. */
  Trail(ClauseIndex clauses, UndoLog undoLog, ChangeListener listener) {
    this.clauses = clauses;
    this.undoLog = undoLog;
    this.listener = listener;
    Variable always = new Variable(null, ClauseIndex.TOP, 0);
    always.value = Variable.TRUE;
    always.isCertain = true;
    variables.add(always);
  }

  int size() {
    return assignments.size();
  }

  int getAssignment(int trailIndex) {
    return assignments.get(trailIndex);
  }

  Variable getVariable(int id) {
    return variables.get(id);
  }

  /** Must precede the first change in each scope. */
  void checkpoint() {
    int variableCount = variables.size();
    int size = assignments.size();
    int previousUnsavedCount = unsavedCount;
    unsavedCount = size;
    undoLog.record(() -> {
      for (int id = variables.size() - 1; id >= variableCount; id--) {
        Variable variable = variables.remove(id);
        if (!variable.node.variables.isEmpty() && variable.node.variables.getLast() == id) {
          variable.node.variables.pop();
          variable.node.variablesByAtom.remove(variable.atom);
        }
      }
      assignments.truncate(size);
      unpropagated.truncate(0);
      propagatedCount = 0;
      unsavedCount = previousUnsavedCount;
    });
  }

  /** Returns the id of a new variable that is not yet known to its node. */
  int createVariable(Node node, int atom) {
    variables.add(new Variable(node, atom, undoLog.getDepth()));
    return variables.size() - 1;
  }

  /** The next variable to propagate, or {@link ClauseIndex#NONE}. It stays first until removed. */
  int peekUnpropagated() {
    if (propagatedCount < unpropagated.size()) {
      return unpropagated.get(propagatedCount);
    }
    unpropagated.truncate(0);
    propagatedCount = 0;
    return ClauseIndex.NONE;
  }

  void removeFirstUnpropagated() {
    propagatedCount++;
  }

  /** The reason of a variable that is neither certain nor assumed. */
  int[] resolveReason(int id) {
    Variable variable = variables.get(id);
    if (!(variable.reason instanceof int[])) {
      int[] reason = ((Assignment.LazyReason) variable.reason).computeVariables();
      variable.beginChange(undoLog);
      variable.reason = reason;
    }
    return (int[]) variable.reason;
  }

  void assign(int id, byte value, Object reason, boolean isCertain) {
    Variable variable = variables.get(id);
    append(id);
    variable.value = value;
    variable.reason = isCertain && !keepsCertainReasons ? null : reason;
    variable.isCertain = isCertain;
    variable.isDecision = false;
    variable.isLearned = false;
    variable.merge = null;
    variable.wasTrue = value == Variable.TRUE;
    unpropagated.add(id);
    if (value == Variable.TRUE) {
      Node node = variable.node;
      // A search atom stands for an edge, which the neighbours need not react to.
      markChanged(node, !ClauseIndex.isSearchAtom(variable.atom));
      node.trueVariables.add(id);
      if (clauses.getType(variable.atom) == ClauseIndex.NOMINAL) {
        node.nominals.add(variable.atom);
      }
    }
  }

  /** Takes back the assignments from an index on, apart from the certain ones. */
  void backtrack(int trailIndex) {
    for (int id : detach(trailIndex)) {
      if (variables.get(id).isCertain) {
        append(id);
      } else {
        unassign(id);
      }
    }
    updateNodes();
  }

  /**
   * Takes back the decision of a conflict and what depends on it, and keeps all other values. So a
   * conflict at one individual does not undo the work on the others.
   *
   * @param independentVariables stay before the implied values, whose reasons they are
   * @param assignImplied assigns what the conflict implies, which takes the decision's position
   */
  void backjump(int decision, IntList independentVariables, Runnable assignImplied) {
    int[] detached = detach(variables.get(decision).trailIndex);
    IntSet moved = new IntSet();
    independentVariables.stream().forEach(moved::insert);
    unassign(decision);
    IntList kept = new IntList();
    for (int i = 1; i < detached.length; i++) {
      if (moved.contains(detached[i])) {
        append(detached[i]);
      } else if (keepsItsReason(variables.get(detached[i]))) {
        kept.add(detached[i]);
      } else {
        unassign(detached[i]);
      }
    }
    updateNodes();
    assignImplied.run();
    for (int i = 0; i < kept.size(); i++) {
      append(kept.get(i));
    }
  }

  private boolean keepsItsReason(Variable variable) {
    if (!(variable.reason instanceof int[])) {
      return variable.isCertain || !variable.node.hasLostValue;
    }
    for (int cause : (int[]) variable.reason) {
      if (variables.get(cause).value == Variable.UNASSIGNED) {
        return false;
      }
    }
    return true;
  }

  private void append(int id) {
    Variable variable = variables.get(id);
    variable.beginChange(undoLog);
    variable.trailIndex = assignments.size();
    assignments.add(id);
  }

  private void unassign(int id) {
    Variable variable = variables.get(id);
    variable.beginChange(undoLog);
    variable.value = Variable.UNASSIGNED;
    if (!variable.node.hasLostValue) {
      variable.node.hasLostValue = true;
      nodesWithLostValues.add(variable.node);
    }
  }

  /** The remaining atoms of a node are propagated again, as they may imply one that it has lost. */
  private void updateNodes() {
    for (Node node : nodesWithLostValues) {
      node.hasLostValue = false;
      markChanged(node, true);
      node.trueVariables.retainIf(id -> variables.get(id).value == Variable.TRUE);
      node.nominals.retainIf(nominal ->
          node.base.contains(nominal)
              || variables.get(node.variablesByAtom.get(nominal)).value == Variable.TRUE);
      unpropagated.addAll(node.trueVariables);
    }
    nodesWithLostValues.clear();
  }

  /** Removes the assignments from an index on and returns them; the variables keep their values. */
  private int[] detach(int trailIndex) {
    lowestBacktrackIndex = Math.min(lowestBacktrackIndex, trailIndex);
    if (trailIndex < unsavedCount) {
      int[] saved = Arrays.copyOf(assignments.toArrayFrom(trailIndex), unsavedCount - trailIndex);
      unsavedCount = trailIndex;
      undoLog.record(() -> {
        for (int i = 0; i < saved.length; i++) {
          assignments.set(trailIndex + i, saved[i]);
        }
      });
    }
    int[] detached = assignments.toArrayFrom(trailIndex);
    assignments.truncate(trailIndex);
    return detached;
  }

  /** The lowest index from which assignments have been moved or taken back since the last call. */
  int takeLowestBacktrackIndex() {
    int index = lowestBacktrackIndex;
    lowestBacktrackIndex = Integer.MAX_VALUE;
    return index;
  }

  /** Drops the assignments of discarded nodes, on which no other assignment may depend. */
  void removeDiscardedNodes() {
    assignments.retainIf(id -> !variables.get(id).node.isDiscarded);
    for (int i = 0; i < assignments.size(); i++) {
      variables.get(assignments.get(i)).trailIndex = i;
    }
    unpropagated.truncate(0);
    propagatedCount = 0;
  }

  void markChanged(Node node, boolean concernsNeighbours) {
    node.beginChange(undoLog);
    time++;
    node.label = null;
    listener.onChange(node, concernsNeighbours);
  }
}
