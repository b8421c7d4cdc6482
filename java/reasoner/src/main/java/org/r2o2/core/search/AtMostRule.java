package org.r2o2.core.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/** The rules for the at-most restrictions of a node. */
final class AtMostRule {
  private static final int MAX_OPEN_OVERLAPS = 8;

  private final Neighbourhood neighbourhood;
  private final Search search;
  private final ClauseIndex clauses;
  private final SuccessorTypes types;
  private final Assignment values;

  AtMostRule(Neighbourhood neighbourhood) {
    this.neighbourhood = neighbourhood;
    search = neighbourhood.search;
    clauses = search.clauses;
    types = search.types;
    values = search.values;
  }

  /** Draws a conclusion or takes a decision; false if no restriction calls for one. */
  boolean apply() {
    BitSet countedRoles = new BitSet();
    for (ExistentialEdge edge : neighbourhood.interactingEdges) {
      if (edge.label.isCounted()) {
        countedRoles.or(edge.label.roles);
      }
    }
    if (countedRoles.isEmpty()) {
      return false;
    }
    IntList atMosts = neighbourhood.label.findAtMosts(countedRoles, clauses);
    long timeBefore = values.trail.time;
    if (applyPredecessorRule(atMosts)) {
      return true;
    }
    for (int i = 0; i < atMosts.size(); i++) {
      // A merge into one neighbour is no decision, so it is worth drawing from outdated edges too.
      boolean isFunctional = clauses.getMaximum(atMosts.get(i)) == 1;
      if (isFunctional || values.trail.time == timeBefore) {
        enforce(atMosts.get(i));
        if (!isFunctional && values.trail.time != timeBefore) {
          // The arithmetic may have taken back restrictions of the remaining edges.
          return true;
        }
      }
    }
    return values.trail.time != timeBefore;
  }

  /** Lists the predecessor among the neighbours, if a restriction may count it. */
  private boolean applyPredecessorRule(IntList atMosts) {
    EdgeLabel label = search.predecessorLabel;
    for (int i = 0; label != null && i < atMosts.size(); i++) {
      if (label.roles.get(clauses.getRole(atMosts.get(i)))) {
        return values.imply(
            neighbourhood.getAtLeastVariable(1, types.getType(label, ClauseIndex.PREDECESSOR)),
            neighbourhood.getVariable(atMosts.get(i)));
      }
    }
    return false;
  }

  private void enforce(int atMost) {
    int maximum = clauses.getMaximum(atMost);
    List<ExistentialEdge> candidates = new ArrayList<>();
    long total = 0;
    for (ExistentialEdge edge : neighbourhood.interactingEdges) {
      if (edge.label.roles.get(clauses.getRole(atMost))) {
        candidates.add(edge);
        total += edge.count;
      }
    }
    if (total <= maximum) {
      return;
    }
    search.hasLearned = true;
    long timeBefore = values.trail.time;
    List<ExistentialEdge> counted = new ArrayList<>();
    total = 0;
    for (ExistentialEdge edge : candidates) {
      if (!edge.type.context.contains(clauses.getFiller(atMost))) {
        applyChooseRule(edge, clauses.getFiller(atMost));
      } else if (total <= maximum || maximum == 1) {
        counted.add(edge);
        total += edge.count;
      }
    }
    if (values.trail.time != timeBefore || total <= maximum) {
      return;
    }
    if (maximum == 1) {
      applyFunctionalRule(counted, atMost);
    } else {
      applyMergeRule(counted, atMost);
    }
  }

  /** Settles whether the neighbours of an edge have the filler, which their type leaves open. */
  private void applyChooseRule(ExistentialEdge edge, int filler) {
    SuccessorType type = edge.type;
    if (type.hasIdentity(ClauseIndex.SELF) || type.getNominal() != ClauseIndex.NONE) {
      Node target =
          type.hasIdentity(ClauseIndex.SELF)
              ? neighbourhood.node
              : search.getNominalNode(type.getNominal());
      if (values.holds(target, filler)) {
        values.imply(
            neighbourhood.getAtLeastVariable(1, types.addAtom(type, filler)),
            neighbourhood.getVariable(edge.some),
            values.getVariable(target, filler));
      }
    } else {
      edge.addUncountedAtom(filler);
    }
  }

  /** There is only one neighbour, so it has all the types. */
  private void applyFunctionalRule(List<ExistentialEdge> counted, int atMost) {
    for (ExistentialEdge edge : counted) {
      if (types.getCount(edge.some) > 1) {
        values.fail(neighbourhood.getVariable(atMost), neighbourhood.getVariable(edge.some));
      }
    }
    neighbourhood.mergeEdges(counted, atMost);
  }

  /** There are too many neighbours, so some two types share more of them than the edges supply. */
  private void applyMergeRule(List<ExistentialEdge> counted, int atMost) {
    IntList reason = IntList.of(neighbourhood.getVariable(atMost));
    IntSet overlaps = new IntSet();
    IntList maxIncrements = new IntList();
    int unassignedCount = 0;
    // A decision needs only some of the quadratically many alternatives.
    for (int index = 0; index < counted.size() && unassignedCount < MAX_OPEN_OVERLAPS; index++) {
      ExistentialEdge edge = counted.get(index);
      reason.add(neighbourhood.getVariable(edge.some));
      search.saturator.budget.spendSteps(index >> 2);
      for (ExistentialEdge earlier : counted.subList(0, index)) {
        if (!earlier.type.implies(edge.type)) {
          SuccessorType intersection = types.intersect(earlier.type, edge.type);
          long supply =
              intersection.isContradictory() ? 0 : Neighbourhood.countSupply(counted, intersection);
          int overlap = neighbourhood.getAtLeastVariable(supply + 1, intersection);
          if (overlaps.insert(overlap)) {
            unassignedCount += values.isUnassigned(overlap) ? 1 : 0;
            maxIncrements.add(
                (int) Math.min(Integer.MAX_VALUE, Math.min(earlier.count, edge.count)));
          }
        }
      }
    }
    boolean needsArithmetic =
        unassignedCount > 0
            && counted.stream()
                .anyMatch(
                    edge -> types.getCount(edge.some) >= types.strategy.minArithmeticCardinality);
    if (!needsArithmetic
        || !new ArithmeticRule(neighbourhood).applyArithmeticRule(counted.get(0))) {
      values.enforceClause(reason, overlaps, search.mayDecide);
      for (int i = 0; i < overlaps.size(); i++) {
        neighbourhood.guessLargerCount(overlaps.get(i), maxIncrements.get(i));
      }
    }
  }
}
