package org.r2o2.core.search;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.util.IntList;

/**
 * Gives each union of a node a true member. Each definition by a universal restriction is a union
 * with an existential member, and a node can have hundreds. Those are decided after all other
 * rules, with a lookahead that refutes what would otherwise cost a conflict each.
 */
final class UnionRule {
  private static final int MIN_UNIONS_FOR_LOOKAHEAD = 8;
  private static final int MAX_LOOKAHEAD_ATOMS = 16;

  private final Search search;
  private final ClauseIndex clauses;
  private final Assignment values;
  private final Node node;
  private final IntList postponedUnions = new IntList();
  private Neighbourhood neighbourhood;
  private Map<EdgeLabel, Lookahead> lookaheads;

  UnionRule(Search search, Node node) {
    this.search = search;
    this.node = node;
    clauses = search.clauses;
    values = search.values;
  }

  /** Satisfies the unions that are not postponed; returns whether that assigned a value. */
  boolean apply() {
    long timeBefore = values.trail.time;
    IntList unions = node.base.findUnions(clauses);
    for (int i = 0; i < node.trueVariables.size(); i++) {
      int atom = values.getAtom(node.trueVariables.get(i));
      if (clauses.getType(atom) == ClauseIndex.UNION) {
        unions.add(atom);
      }
    }
    unions.retainIf(this::isOpen);
    if (search.types.strategy.brancher != null) {
      search.types.strategy.brancher.features.setOpenUnions(unions);
    }
    boolean postpones = search.mayDecide && unions.size() >= MIN_UNIONS_FOR_LOOKAHEAD;
    for (int i = 0; i < unions.size(); i++) {
      boolean isPostponed = postpones && hasExistentialMember(unions.get(i));
      if (!applyUnionRule(unions.get(i), search.mayDecide && !isPostponed) && isPostponed) {
        postponedUnions.add(unions.get(i));
      }
    }
    return values.trail.time != timeBefore;
  }

  /** Satisfies the postponed unions, once no other rule applies to the neighbourhood. */
  boolean applyPostponed(Neighbourhood settled) {
    if (postponedUnions.isEmpty()) {
      return false;
    }
    neighbourhood = settled;
    search.hasLearned = true;
    lookaheads = new HashMap<>();
    long timeBefore = values.trail.time;
    IntList decidable = new IntList();
    // What the lookahead implies comes before the decisions, which it may make unnecessary.
    for (int i = 0; i < postponedUnions.size(); i++) {
      int union = postponedUnions.get(i);
      if (isOpen(union) && lookAhead(union) && !applyUnionRule(union, false)) {
        decidable.add(union);
      }
    }
    if (values.trail.time == timeBefore) {
      for (int i = 0; i < decidable.size(); i++) {
        applyUnionRule(decidable.get(i), true);
      }
    }
    return values.trail.time != timeBefore;
  }

  /** Returns whether the union has a true member afterwards. */
  private boolean applyUnionRule(int union, boolean mayDecide) {
    if (!isOpen(union)) {
      return true;
    }
    IntList members = new IntList();
    for (int member : clauses.getMembers(union)) {
      if (!isAvoided(member)) {
        members.add(values.getVariable(node, member));
      }
    }
    for (int member : clauses.getMembers(union)) {
      if (isAvoided(member)) {
        members.add(values.getVariable(node, member));
      }
    }
    IntList reason = IntList.of(values.getVariable(node, union));
    if (!mayDecide || neighbourhood == null) {
      return values.enforceClause(reason, members, mayDecide);
    }
    // A saved phase would repeat the many classes that a node without successors has had.
    if (!values.enforceClause(reason, members, false)) {
      members.retainIf(values::isUnassigned);
      values.decide(search.selectConclusion(members, members.get(0)), true, reason.get(0));
    }
    return true;
  }

  /** Whether the member is a last resort, because its successor would bring more unions along. */
  private boolean isAvoided(int member) {
    return search.avoidsSuccessors
        && neighbourhood != null
        && clauses.getType(member) == ClauseIndex.SOME
        && clauses.isClass(clauses.getFiller(member));
  }

  private boolean isOpen(int union) {
    for (int member : clauses.getMembers(union)) {
      if (values.holds(node, member)) {
        return false;
      }
    }
    return true;
  }

  private boolean hasExistentialMember(int union) {
    for (int member : clauses.getMembers(union)) {
      if (clauses.getType(member) == ClauseIndex.SOME) {
        return true;
      }
    }
    return false;
  }

  /** Refutes existential members; false if the other rules must run before the union is decided. */
  private boolean lookAhead(int union) {
    for (int member : clauses.getMembers(union)) {
      if (clauses.getType(member) == ClauseIndex.SOME
          && !isAvoided(member)
          && values.isUnassigned(values.getVariable(node, member))) {
        EdgeLabel label = clauses.roles.getLabel(clauses.getRole(member));
        Lookahead lookahead = lookaheads.computeIfAbsent(label, Lookahead::new);
        if (!lookahead.applyLookaheadRule(member, union)) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * The atoms of a context with which the filler implies the bottom atom by a few Horn clauses, or
   * null if no such atoms are found.
   */
  private int[] findClash(int filler, Context context) {
    IntList derived = IntList.of(filler);
    IntList premises = new IntList();
    for (int i = 0; i < derived.size() && i < MAX_LOOKAHEAD_ATOMS; i++) {
      int atom = derived.get(i);
      if (atom == ClauseIndex.BOTTOM) {
        return premises.toArray();
      }
      derived.addAll(clauses.getImplied(atom));
      int first = premises.size();
      context.findPartners(atom, clauses, premises);
      for (int j = first; j < premises.size(); j++) {
        derived.add(clauses.getConjunction(atom, premises.get(j)));
      }
    }
    return null;
  }

  /** What is known about every successor that the node could get by one label. */
  private final class Lookahead {
    private final EdgeLabel label;
    private final SuccessorExplanation explanation;
    private final Context context;
    private boolean hasEdge;

    /** The at-most restriction by which a new successor is that of an existing edge, if any. */
    private int functionalityVariable = Trail.ALWAYS;

    Lookahead(EdgeLabel label) {
      this.label = label;
      ExistentialEdge onlyEdge = null;
      for (ExistentialEdge edge : neighbourhood.edges) {
        if (edge.label.implies(label)) {
          hasEdge = true;
          onlyEdge = edge.type.isIdentified() ? onlyEdge : edge;
        }
      }
      int atMost = onlyEdge == null ? ClauseIndex.NONE : findFunctionality();
      if (atMost == ClauseIndex.NONE) {
        explanation = new SuccessorExplanation(neighbourhood, label);
      } else {
        explanation = new SuccessorExplanation(neighbourhood, onlyEdge);
        functionalityVariable = values.getVariable(node, atMost);
      }
      context = explanation.getContext();
    }

    /** Makes an existential restriction false if it cannot hold; false if that is not known yet. */
    boolean applyLookaheadRule(int some, int union) {
      int variable = values.getVariable(node, some);
      if (!hasEdge) {
        // One decision finds out whether the node can have any such successor.
        int any = neighbourhood.getAtLeastVariable(1, search.types.getType(label, ClauseIndex.TOP));
        if (values.isUnassigned(any)) {
          values.decide(any, true, values.getVariable(node, union));
        }
        if (values.isTrue(any)) {
          return false;
        }
        values.refute(variable, any);
        return true;
      }
      int[] premises = findClash(clauses.getFiller(some), context);
      if (premises != null) {
        Predicate<Context> property =
            successor -> successor.isContradictory() || successor.containsAll(premises);
        values.refute(
            variable,
            () -> explanation.explainForAll(property).add(functionalityVariable).toArray(),
            values.isCertain(functionalityVariable) && explanation.isCertain(property));
      }
      return true;
    }

    private int findFunctionality() {
      for (int atMost : neighbourhood.label.findAtMosts(label.roles, clauses).toArray()) {
        if (clauses.getMaximum(atMost) == 1 && clauses.getFiller(atMost) == ClauseIndex.TOP) {
          return atMost;
        }
      }
      return ClauseIndex.NONE;
    }
  }
}
