package org.r2o2.core.search;

import java.util.function.Predicate;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.util.IntList;

/** The rules that draw conclusions for a node from the contexts and nogoods of its successors. */
final class SuccessorRule {
  private final Neighbourhood neighbourhood;
  private final Search search;
  private final ClauseIndex clauses;
  private final Saturator saturator;
  private final SuccessorTypes types;
  private final Assignment values;
  private final ConceptSet label;
  private final long timeBefore;

  SuccessorRule(Neighbourhood neighbourhood) {
    this.neighbourhood = neighbourhood;
    search = neighbourhood.search;
    clauses = search.clauses;
    saturator = search.saturator;
    types = search.types;
    values = search.values;
    label = neighbourhood.label;
    timeBefore = values.trail.time;
  }

  /** Gives each edge to unnamed elements its context; true if that led to an assignment. */
  boolean apply() {
    types.pooling.poolEdges(neighbourhood.edges, label);
    for (ExistentialEdge edge : neighbourhood.edges) {
      if (!edge.type.isIdentified() && !edge.isPooled) {
        edge.message = saturator.getMessage(label, edge.label);
        edge.context = saturator.getReceiver(edge.type.context, edge.message);
        applyFeedbackRule(edge);
      }
    }
    for (ExistentialEdge edge : neighbourhood.edges) {
      if (!edge.type.isIdentified()
          && !edge.isPooled
          && (isCurrent() && applyRetypeRule(edge) || applyNogoods(edge))) {
        return true;
      }
    }
    return !isCurrent();
  }

  /** Whether the edges are still those of the node. If not, only implications are drawn. */
  private boolean isCurrent() {
    return values.trail.time == timeBefore;
  }

  /** The node gets what the successor's context sends back, unless saturation has done that. */
  private void applyFeedbackRule(ExistentialEdge edge) {
    ConceptSet base = neighbourhood.node.base;
    boolean isSaturated =
        base == label
            ? !ClauseIndex.isSearchAtom(edge.some)
            : base.contains(edge.some) && saturator.getMessage(base, edge.label) == edge.message;
    if (isSaturated) {
      return;
    }
    EdgeLabel inverse = edge.label.getInverse();
    SuccessorExplanation explanation = new SuccessorExplanation(neighbourhood, edge);
    if (edge.context.isContradictory()) {
      values.fail(explanation.explainForSome(Context::isContradictory).toArray());
    }
    for (int atom : saturator.getMessage(edge.context, inverse).atoms) {
      if (!values.holds(neighbourhood.node, atom)) {
        Predicate<Context> property =
            context ->
                context.isContradictory() || saturator.getMessage(context, inverse).contains(atom);
        values.imply(
            neighbourhood.getVariable(atom),
            () -> explanation.explainForSome(property).toArray(),
            explanation.isCertain(property));
      }
    }
  }

  /** Adds to the edge's type a nominal or a counted filler that its message has caused. */
  private boolean applyRetypeRule(ExistentialEdge edge) {
    int found = ClauseIndex.NONE;
    for (int i = 0; i < edge.uncountedAtoms.size(); i++) {
      int atom = edge.uncountedAtoms.get(i);
      found = edge.context.contains(atom) ? atom : found;
    }
    if (edge.context != edge.type.context) {
      IntList nominals = edge.context.findNominals(clauses);
      found = nominals.isEmpty() ? found : nominals.get(0);
    }
    if (found == ClauseIndex.NONE) {
      return false;
    }
    int atom = found;
    SuccessorType refined = types.addAtom(edge.type, atom);
    SuccessorExplanation explanation = new SuccessorExplanation(neighbourhood, edge);
    Predicate<Context> property = context -> context.isContradictory() || context.contains(atom);
    values.imply(
        neighbourhood.getAtLeastVariable(types.getCount(edge.some), refined),
        () -> explanation.explainForAll(property).toArray(),
        explanation.isCertain(property));
    return !isCurrent();
  }

  /** Returns true if the edges have changed, so that no further nogood may be applied. */
  private boolean applyNogoods(ExistentialEdge edge) {
    for (Nogood nogood : types.findNogoods(edge.type)) {
      if (isViolated(nogood, edge) && applyNogoodRule(nogood, edge)) {
        return true;
      }
    }
    return false;
  }

  private boolean isViolated(Nogood nogood, ExistentialEdge edge) {
    for (int atom : nogood.receivedAtoms) {
      if (!edge.message.contains(atom)) {
        return false;
      }
    }
    for (int i = 0; i < nogood.forbiddenAtoms.size(); i++) {
      if (!edge.isIncompatible(nogood.forbiddenAtoms.get(i), label, clauses, types)) {
        return false;
      }
    }
    return haveValue(nogood.trueAssertions, true) && haveValue(nogood.falseAssertions, false);
  }

  private boolean haveValue(IntList assertions, boolean value) {
    for (int i = 0; i < assertions.size(); i += 2) {
      if (values.holds(search.getIndividualNode(assertions.get(i)), assertions.get(i + 1))
          != value) {
        return false;
      }
    }
    return true;
  }

  /** One of the nogood's conditions must be false. Returns whether that has refined the edge. */
  private boolean applyNogoodRule(Nogood nogood, ExistentialEdge edge) {
    search.hasLearned = true;
    IntList reason = getVariables(nogood.trueAssertions);
    for (int atom : nogood.receivedAtoms) {
      reason.add(neighbourhood.findSender(atom, neighbourhood.node, label, edge.label));
    }
    IntList conclusions = new IntList();
    IntList refiningAtoms = new IntList();
    for (int atom : nogood.forbiddenAtoms.toSortedSet()) {
      if (types.isAbsenceRequirement(atom)) {
        reason.add(neighbourhood.getVariable(PredecessorRule.getSubject(types.getType(atom))));
        continue;
      }
      int required = edge.findRequiredAtom(atom, label, clauses, types);
      if (required != ClauseIndex.NONE) {
        conclusions.add(neighbourhood.getVariable(required));
      } else {
        refiningAtoms.add(atom);
        if (clauses.getType(atom) == ClauseIndex.SOME
            && !types.getType(atom).hasIdentity(ClauseIndex.PREDECESSOR)) {
          // The successor's edge leads back here because this node is that individual.
          reason.add(neighbourhood.getVariable(types.getType(atom).getNominal()));
        }
      }
    }
    boolean mayDecide = isCurrent();
    if (!mayDecide && !refiningAtoms.isEmpty()) {
      return false;
    }
    reason.addAll(
        refiningAtoms.isEmpty()
            ? explainExistence(edge, nogood.type)
            : IntList.of(neighbourhood.getVariable(edge.some)));
    IntList refinements = new IntList();
    boolean isExhaustive =
        findRefinements(edge, refiningAtoms, false, refinements)
            || findRefinements(edge, refiningAtoms, true, refinements);
    boolean needsArithmetic =
        refiningAtoms.stream().anyMatch(edge.uncountedAtoms::contains)
            && (!isExhaustive
                || refiningAtoms.size() > 1
                    && types.getCount(edge.some) >= types.strategy.minArithmeticCardinality);
    if (needsArithmetic && new ArithmeticRule(neighbourhood).applyArithmeticRule(edge)) {
      return !isCurrent();
    }
    if (!isExhaustive || nogood.isInconclusive) {
      reason.add(neighbourhood.getVariable(Assignment.GUESS_MARKER));
    }
    conclusions.addAll(refinements).addAll(getVariables(nogood.falseAssertions));
    if (!values.enforceClause(reason, conclusions, mayDecide && search.mayDecide)) {
      return false;
    }
    for (int refinement : refinements.toArray()) {
      if (refinements.size() > 1
          && values.isTrue(refinement)
          && edge.count >= types.strategy.minArithmeticCardinality) {
        SuccessorType type = types.getType(values.getAtom(refinement));
        long increment =
            type.isIdentified() ? 1 : Math.min(edge.count, neighbourhood.countCapacity(type, edge));
        neighbourhood.guessLargerCount(refinement, increment);
      }
    }
    return !refiningAtoms.isEmpty();
  }

  /** The variables from which it follows that a neighbour has a type that the edge's implies. */
  private IntList explainExistence(ExistentialEdge edge, SuccessorType type) {
    IntList support = EdgeSupport.find(neighbourhood, edge, part -> part.implies(type)).variables;
    if (type == edge.type || !values.trail.getVariable(support.getLast()).isDecision) {
      return support;
    }
    // A conflict then refutes the general type, and with it every profile that has it.
    int general = neighbourhood.getAtLeastVariable(1, type);
    values.imply(general, support.toArray());
    return IntList.of(general);
  }

  /**
   * If each neighbour that the restriction requires has one of the atoms, then for some atom there
   * are more such neighbours than the edges supply. Returns false if edges with several atoms break
   * the count.
   *
   * @param isExclusive whether to count a neighbour only under the first of the atoms that it has
   * @param variables is filled with the variables for those alternatives
   */
  private boolean findRefinements(
      ExistentialEdge edge, IntList atoms, boolean isExclusive, IntList variables) {
    long requiredCount = types.getCount(edge.some);
    long suppliedCount = 0;
    variables.truncate(0);
    for (int i = 0; i < atoms.size(); i++) {
      SuccessorType refined = edge.findRefinedType(atoms.get(i), label, clauses, types);
      for (int earlier = 0; isExclusive && earlier < i; earlier++) {
        int negation = clauses.getNegation(atoms.get(earlier));
        refined = negation == ClauseIndex.NONE ? refined : types.addAtom(refined, negation);
      }
      long supply = neighbourhood.countSupply(refined);
      suppliedCount += supply;
      variables.add(
          neighbourhood.getAtLeastVariable(
              atoms.size() == 1 ? requiredCount : supply + 1, refined));
    }
    return suppliedCount < requiredCount;
  }

  private IntList getVariables(IntList assertions) {
    IntList variables = new IntList();
    for (int i = 0; i < assertions.size(); i += 2) {
      variables.add(
          values.getVariable(search.getIndividualNode(assertions.get(i)), assertions.get(i + 1)));
    }
    return variables;
  }
}
