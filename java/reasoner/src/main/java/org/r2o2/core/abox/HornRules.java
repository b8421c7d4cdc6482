package org.r2o2.core.abox;

import java.util.BitSet;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.data.DataRestriction;
import org.r2o2.core.data.DataTheory;
import org.r2o2.core.model.IndividualGraph;
import org.r2o2.core.rules.FactIndex;
import org.r2o2.core.rules.Join;
import org.r2o2.core.rules.Match;
import org.r2o2.core.rules.RecursionLimit;
import org.r2o2.core.rules.Relation;
import org.r2o2.core.rules.RuleAtom;
import org.r2o2.core.rules.RuleSet;
import org.r2o2.core.util.IntList;

/**
 * Evaluates rules and keys semi-naively on the certain facts of an {@link AboxSaturator}. A fact
 * about an absorbed individual stays true, so a merge only repeats it for the representative.
 */
final class HornRules {
  final RecursionLimit recursionLimit = new RecursionLimit();

  private final AboxSaturator abox;
  private final ClauseIndex clauses;
  private final IndividualGraph graph;
  private final RuleSet rules;
  private final FactIndex facts;
  private final Join join;

  /** Pairs of a relation and a fact that has not been joined. */
  private final IntList pendingFacts = new IntList();

  private boolean hasJoinedRules;

  HornRules(AboxSaturator abox) {
    this.abox = abox;
    clauses = abox.clauses;
    graph = abox.graph;
    rules = clauses.getRules();
    facts = new FactIndex(rules, clauses.undoLog);
    join =
        new Join(
            rules, facts, support -> true, this::applyMatch, abox.saturator.budget::checkLimits);
  }

  /** Reads the nominals, edges and values of one class as facts about an individual. */
  void readIndividual(int representative, int subject) {
    for (int member : graph.getMembers(representative)) {
      readAtom(subject, clauses.nominals.get(member));
    }
    IntList values = graph.getValues(representative);
    for (int i = 0; i < values.size(); i++) {
      readAtom(subject, values.get(i));
    }
    IntList edges = graph.getEdges(representative);
    for (int i = 0; !rules.roleRelations.isEmpty() && i < edges.size(); i += 2) {
      int neighbour = graph.findRepresentative(edges.get(i + 1));
      neighbour = neighbour == representative ? subject : neighbour;
      readEdge(subject, edges.get(i), neighbour);
      if (subject != representative) {
        readEdge(neighbour, clauses.roles.getInverse(edges.get(i)), subject);
      }
    }
  }

  void readContext(int individual, ContextSummary summary) {
    for (int i = 0; i < summary.ruleAtoms.size(); i++) {
      readAtom(individual, summary.ruleAtoms.get(i));
    }
    for (int i = 0; i < summary.loopRoles.size(); i++) {
      readEdge(individual, summary.loopRoles.get(i), individual);
      readEdge(individual, clauses.roles.getInverse(summary.loopRoles.get(i)), individual);
    }
  }

  void readAtom(int individual, int atom) {
    DataTheory theory = clauses.getData().theory;
    DataRestriction demand =
        clauses.getType(atom) == ClauseIndex.DATA ? theory.getRestriction(atom) : null;
    if (demand != null && demand.value != null) {
      BitSet properties = theory.properties.getClosure(demand.properties[0]);
      for (int i = 0; i < rules.dataRelations.size(); i += 2) {
        if (properties.get(rules.dataRelations.get(i))) {
          addFact(
              rules.dataRelations.get(i + 1),
              individual,
              facts.internValue(demand.value, demand.literal));
        }
      }
    } else if (rules.getRelation(atom) != RuleSet.NO_RELATION) {
      addFact(rules.getRelation(atom), individual, 0);
    }
  }

  /** Reads one direction of an edge. */
  void readEdge(int source, int role, int target) {
    for (int i = 0; i < rules.roleRelations.size(); i += 2) {
      if (clauses.roles.implies(role, rules.roleRelations.get(i))) {
        addFact(rules.roleRelations.get(i + 1), source, target);
      }
    }
  }

  boolean hasPendingFacts() {
    return !hasJoinedRules || !pendingFacts.isEmpty();
  }

  void joinPendingFacts() {
    if (!hasJoinedRules) {
      hasJoinedRules = true;
      rules.rules.stream().filter(rule -> !rule.isUndecided).forEach(join::joinRule);
    }
    for (int i = 0; i < pendingFacts.size(); i += 2) {
      abox.saturator.budget.countLinearStep();
      join.joinFact(pendingFacts.get(i), pendingFacts.get(i + 1));
    }
    pendingFacts.truncate(0);
  }

  private void addFact(int relationNumber, int first, int second) {
    Relation relation = facts.getRelation(relationNumber);
    int oldSize = relation.size();
    if (relation.put(first, second, 0) == oldSize && hasJoinedRules) {
      pendingFacts.add(relationNumber).add(oldSize);
    }
  }

  private void applyMatch(Match match) {
    if (!areInequalitiesSatisfied(match)) {
      return;
    }
    recursionLimit.countMatch(match.rule, graph.size());
    if (match.rule.head.isEmpty()) {
      abox.deriveContradiction();
    }
    for (RuleAtom atom : match.rule.head) {
      applyHeadAtom(match, atom);
    }
  }

  /** A pair that is neither equal nor known to differ is left to the model checker. */
  private boolean areInequalitiesSatisfied(Match match) {
    IntList slots = match.rule.inequalities;
    for (int i = 0; i < slots.size(); i += 2) {
      int first = match.getIndividual(slots.get(i));
      int second = match.getIndividual(slots.get(i + 1));
      if (graph.findRepresentative(first) == graph.findRepresentative(second)
          || !abox.areDifferent(first, second)) {
        return false;
      }
    }
    return true;
  }

  private void applyHeadAtom(Match match, RuleAtom atom) {
    if (atom.type == RuleAtom.Type.CONDITION) {
      if (!atom.holds(match)) {
        abox.deriveContradiction();
      }
      return;
    }
    int subject = match.getIndividual(atom.slots[0]);
    switch (atom.type) {
      case CLASS:
        abox.deriveAtom(subject, atom.predicate);
        break;
      case SAME_INDIVIDUAL:
        abox.deriveEquality(subject, match.getIndividual(atom.slots[1]));
        break;
      case DATA_PROPERTY:
        int slot = atom.slots[1];
        abox.deriveValue(
            subject,
            clauses
                .getData()
                .internValue(atom.predicate, match.getValue(slot), match.getLiteral(slot)));
        break;
      default:
        abox.deriveEdge(subject, atom.predicate, match.getIndividual(atom.slots[1]));
    }
  }
}
