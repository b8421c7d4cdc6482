package org.r2o2.core.abox;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.data.DataRestriction;
import org.r2o2.core.rules.RuleSet;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.util.IntList;

/** What the rules for individuals need of a context, read once for all that share it. */
final class ContextSummary {
  final int[] nominals;

  /** The existential restrictions that lead to an individual. */
  final IntList nominalEdges = new IntList();

  /** The roles in which there is a loop. */
  final IntList loopRoles = new IntList();

  /** The at-most restrictions that allow one neighbour. */
  final IntList functionalRestrictions = new IntList();

  /** At the same indexes, the existential restrictions whose successors those count. */
  final List<int[]> countedExistentials = new ArrayList<>();

  /** The unions without a true member that have an at-most restriction as one. */
  final IntList countingUnions = new IntList();

  /** The data atoms, and the families in which one is not a test. */
  final IntList dataAtoms = new IntList();

  final BitSet restrictedFamilies = new BitSet();

  /** The atoms that rules read: those with a relation, and known values. */
  final IntList ruleAtoms = new IntList();

  ContextSummary(Context context, Saturator saturator) {
    ClauseIndex clauses = saturator.clauses;
    nominals = context.findNominals(clauses).toSortedSet();
    IntList existentials = new IntList();
    for (ConceptSet layer = context; layer != null; layer = layer.base) {
      existentials.addAll(layer.getOwnExistentials());
      for (int i = 0; i < layer.atoms.size(); i++) {
        readAtom(layer.atoms.get(i), saturator);
      }
    }
    for (int union : context.findUnions(clauses).toSortedSet()) {
      int[] members = clauses.getMembers(union);
      if (!context.containsAny(members)
          && Arrays.stream(members)
              .anyMatch(member -> clauses.getType(member) == ClauseIndex.AT_MOST)) {
        countingUnions.add(union);
      }
    }
    for (int atMost : functionalRestrictions.toArray()) {
      IntList counted = new IntList().addAll(existentials);
      counted.retainIf(some -> isCounted(context, some, atMost, saturator));
      countedExistentials.add(counted.toSortedSet());
    }
  }

  private void readAtom(int atom, Saturator saturator) {
    ClauseIndex clauses = saturator.clauses;
    byte type = clauses.getType(atom);
    boolean isRead =
        clauses.getRules() != null && clauses.getRules().getRelation(atom) != RuleSet.NO_RELATION;
    if (type == ClauseIndex.AT_MOST && clauses.getMaximum(atom) == 1) {
      functionalRestrictions.add(atom);
    } else if (type == ClauseIndex.SOME && clauses.getFiller(atom) == ClauseIndex.SELF) {
      loopRoles.add(clauses.getRole(atom));
    } else if (type == ClauseIndex.SOME
        && clauses.hasNominalConcepts()
        && !saturator.getContext(clauses.getFiller(atom)).findNominals(clauses).isEmpty()) {
      nominalEdges.add(atom);
    } else if (type == ClauseIndex.DATA) {
      DataRestriction restriction = clauses.getData().theory.getRestriction(atom);
      dataAtoms.add(atom);
      isRead |= restriction.value != null;
      if (restriction.type != DataRestriction.Type.TEST) {
        restrictedFamilies.set(restriction.family);
      }
    }
    if (isRead) {
      ruleAtoms.add(atom);
    }
  }

  private static boolean isCounted(Context context, int some, int atMost, Saturator saturator) {
    ClauseIndex clauses = saturator.clauses;
    if (!clauses.roles.implies(clauses.getRole(some), clauses.getRole(atMost))) {
      return false;
    }
    Context neighbour =
        clauses.getFiller(some) == ClauseIndex.SELF
            ? context
            : saturator.getReceiver(
                saturator.getContext(clauses.getFiller(some)),
                saturator.getMessage(context, clauses.roles.getLabel(clauses.getRole(some))));
    return neighbour.contains(clauses.getFiller(atMost));
  }
}
