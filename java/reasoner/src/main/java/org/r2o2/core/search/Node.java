package org.r2o2.core.search;

import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/** An element whose atoms are being decided, or an individual whose atoms are taken as fixed. */
final class Node {
  /** The individual's index, or {@link ClauseIndex#NONE}. */
  final int individual;

  /** What holds of the element in every model. */
  final ConceptSet base;

  /** The whole label of a fixed individual; otherwise null. */
  final ConceptSet fixedLabel;

  final LongIntMap variablesByAtom = new LongIntMap();
  final IntList variables = new IntList();

  /** The variables that are true, in the order of the trail. */
  IntList trueVariables = new IntList();

  /** The nominals that hold, those of the base first. */
  IntList nominals;

  /** The current atoms; null if they have changed since they were last listed. */
  ConceptSet label;

  List<ExistentialEdge> edges;

  /** The individuals whose values this node's rules have read, or that have read this node's. */
  IntSet neighbours;

  boolean isQueued;
  boolean isExamined;
  boolean hasNewBase;

  /** Whether its last examination put off a decision. */
  boolean needsDecision;

  boolean isDiscarded;
  boolean mustNotifyNeighbours;

  /** Whether the backtracking in progress has taken back one of its values. */
  boolean hasLostValue;

  long changeTime;
  long examinationTime = -1;

  private int scopeDepth;

  Node(int individual, ConceptSet base, ConceptSet fixedLabel, ClauseIndex clauses) {
    this.individual = individual;
    this.base = base;
    this.fixedLabel = fixedLabel;
    nominals = (fixedLabel == null ? base : fixedLabel).findNominals(clauses);
    scopeDepth = clauses.undoLog.getDepth();
  }

  /** The lowest nominal, which represents all the individuals that this element is. */
  int getRepresentative() {
    int lowest = Integer.MAX_VALUE;
    for (int i = 0; i < nominals.size(); i++) {
      lowest = Math.min(lowest, nominals.get(i));
    }
    return lowest;
  }

  /** Must precede a change, so that the end of the scope can restore the node. */
  void beginChange(UndoLog undoLog) {
    if (scopeDepth >= undoLog.getDepth()) {
      return;
    }
    IntList savedTrueVariables = trueVariables;
    IntList savedNominals = nominals;
    ConceptSet savedLabel = label;
    List<ExistentialEdge> savedEdges = edges;
    int savedDepth = scopeDepth;
    trueVariables = new IntList().addAll(trueVariables);
    nominals = new IntList().addAll(nominals);
    scopeDepth = undoLog.getDepth();
    undoLog.record(() -> {
      trueVariables = savedTrueVariables;
      nominals = savedNominals;
      label = savedLabel;
      edges = savedEdges;
      scopeDepth = savedDepth;
      isQueued = false;
      isExamined = false;
      mustNotifyNeighbours = false;
    });
  }
}
