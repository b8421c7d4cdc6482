package org.r2o2.core.search;

import java.util.HashMap;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.QuickXplain;
import org.r2o2.core.util.UndoLog;

/** Decides the label of one unnamed element, and learns nogoods from those that cannot exist. */
final class ElementSolver {
  private final Saturator saturator;
  private final SuccessorTypes types;
  private final AboxModel model;

  /** Never opens a scope: each search is dropped when it ends, so it has nothing to roll back. */
  private final UndoLog idleLog = new UndoLog();

  ElementSolver(Saturator saturator, SuccessorTypes types, AboxModel model) {
    this.saturator = saturator;
    this.types = types;
    this.model = model;
  }

  /** Gives the node its label and returns its edges; or records why not and returns null. */
  List<ExistentialEdge> solve(SatisfiabilityNode element) {
    saturator.budget.counters.elementCount++;
    Search search = new Search(saturator, types, idleLog, model);
    search.predecessorLabel = element.predecessorLabel;
    search.forbiddenAtoms = element.forbiddenAtoms;
    search.avoidsSuccessors = !element.isRoot;
    Node node = new Node(ClauseIndex.NONE, element.core, null, saturator.clauses);
    search.enqueue(node);
    element.undecided = null;
    try {
      element.nogood = run(search, node, element);
    } catch (UndecidedException e) {
      element.undecided = e;
    }
    element.modelVersion = search.dependsOnFixedModel() ? model.getVersion() : 0;
    if (element.undecided != null || element.nogood != null) {
      return null;
    }
    element.label = search.values.getLabel(node);
    element.certainLabel = search.values.getCertainPart(node, element.label);
    element.predecessorEdge = null;
    for (ExistentialEdge edge : node.edges) {
      if (edge.type.hasIdentity(ClauseIndex.PREDECESSOR)) {
        element.predecessorEdge = edge;
      }
    }
    return node.edges;
  }

  /** Records the nogood of an edge's target, for a minimal part of the edge's message and type. */
  void learnNogood(ExistentialEdge edge, SatisfiabilityNode failed) {
    UndoLog undoLog = saturator.clauses.undoLog;
    if (failed.learnedKeys == null) {
      failed.learnedKeys = new HashMap<>();
    }
    long key = LongIntMap.packPair(edge.type.id, edge.message.id);
    if (failed.learnedKeys.containsKey(key)) {
      return;
    }
    undoLog.put(failed.learnedKeys, key, true);
    SuccessorType type = minimizeType(edge, failed);
    IntList received = IntList.of(edge.message.atoms);
    received.retainIf(atom -> !type.context.contains(atom));
    IntList subset =
        QuickXplain.findMinimalSubset(received, atoms -> findNogood(type, atoms, failed) != null);
    Nogood nogood =
        type == edge.type && subset.size() == received.size()
            ? failed.nogood
            : findNogood(type, subset, failed);
    if (nogood == null) {
      types.addNogood(failed.nogood.withPremises(edge.type, edge.message.atoms));
    } else {
      types.addNogood(nogood.withPremises(type, subset.toSortedSet()));
    }
  }

  private SuccessorType minimizeType(ExistentialEdge edge, SatisfiabilityNode failed) {
    if (edge.type.atoms.length == 1) {
      return edge.type;
    }
    IntList message = IntList.of(edge.message.atoms);
    IntList atoms =
        QuickXplain.findMinimalSubset(
            IntList.of(edge.type.atoms),
            subset -> findNogood(toType(edge, subset), message, failed) != null);
    return toType(edge, atoms);
  }

  private SuccessorType toType(ExistentialEdge edge, IntList atoms) {
    return types.intern(
        edge.label, atoms.isEmpty() ? new int[] {ClauseIndex.TOP} : atoms.toSortedSet());
  }

  private Nogood findNogood(SuccessorType type, IntList received, SatisfiabilityNode failed) {
    saturator.budget.spendSteps(1);
    Context core = saturator.getExtension(type.context, received.toSortedSet());
    SatisfiabilityNode trial =
        new SatisfiabilityNode(core, failed.predecessorLabel, failed.forbiddenAtoms);
    solve(trial);
    // A failure that holds for all labels of the individuals is learned once, so its nogood must
    // too.
    boolean isWeaker =
        trial.nogood != null
            && (trial.nogood.isInconclusive && !failed.nogood.isInconclusive
                || trial.nogood.hasAssertions() && !failed.nogood.hasAssertions());
    return isWeaker ? null : trial.nogood;
  }

  private static Nogood run(Search search, Node node, SatisfiabilityNode element) {
    Nogood nogood = new Nogood();
    if (element.core.isContradictory()) {
      return nogood;
    }
    for (int atom : element.forbiddenAtoms) {
      if (element.core.contains(atom)) {
        nogood.forbiddenAtoms.add(atom);
        return nogood;
      }
      search.values.addAssumption(node, atom, false);
    }
    IntList failedAssumptions = search.run(null);
    if (failedAssumptions == null) {
      return null;
    }
    for (int id : failedAssumptions.toArray()) {
      Variable variable = search.values.trail.getVariable(id);
      if (search.isGuessMarker(id)) {
        nogood.isInconclusive = true;
      } else if (variable.node == node) {
        nogood.forbiddenAtoms.add(variable.atom);
      } else {
        (search.values.isTrue(id) ? nogood.trueAssertions : nogood.falseAssertions)
            .add(variable.node.individual)
            .add(variable.atom);
      }
    }
    return nogood;
  }
}
