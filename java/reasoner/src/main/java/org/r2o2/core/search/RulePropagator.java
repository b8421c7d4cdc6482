package org.r2o2.core.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.data.DataRestriction;
import org.r2o2.core.rules.FactIndex;
import org.r2o2.core.rules.Join;
import org.r2o2.core.rules.Match;
import org.r2o2.core.rules.RecursionLimit;
import org.r2o2.core.rules.Relation;
import org.r2o2.core.rules.Rule;
import org.r2o2.core.rules.RuleAtom;
import org.r2o2.core.rules.RuleSet;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * Grounds rules and keys lazily. Each new fact on the trail is joined with the earlier ones, and
 * each match is enforced as a clause. No clause is stored: a fact whose matches rest on uncertain
 * values is joined again when those are taken back.
 */
final class RulePropagator {
  private final Search search;
  private final ClauseIndex clauses;
  private final Assignment values;
  private final RuleSet rules;
  private final FactIndex facts;
  private final Join join;
  private final MarkerSender markerSender;

  /** The nodes whose bases have not been read, in reverse order. */
  private final List<Node> unreadNodes = new ArrayList<>();

  /** Pairs of a relation and a fact that is to be joined, now or once decisions are allowed. */
  private final IntList pendingFacts = new IntList();

  private final IntList deferredFacts = new IntList();
  private final RecursionLimit recursionLimit = new RecursionLimit();

  /** The variables whose facts a join has skipped because they were false. */
  private final BitSet skippedSupports = new BitSet();

  /** The uncertain variables that satisfy the matches of the fact that is being joined. */
  private final IntList satisfiers = new IntList();

  private Watch lastWatch;
  private int readCount;
  private boolean hasLoadedFacts;
  private boolean mayDecide;

  /** A fact whose matches are satisfied by some of the first {@code trailSize} assignments. */
  private static final class Watch {
    private final int relation;
    private final int fact;
    private final int[] satisfiers;
    private final int trailSize;
    private final Watch previous;

    Watch(int relation, int fact, int[] satisfiers, int trailSize, Watch previous) {
      this.satisfiers = satisfiers;
      this.relation = relation;
      this.fact = fact;
      this.trailSize = trailSize;
      this.previous = previous;
    }
  }

  RulePropagator(Search search) {
    this.search = search;
    clauses = search.clauses;
    values = search.values;
    rules = clauses.getRules();
    markerSender = new MarkerSender(search);
    facts = new FactIndex(rules, clauses.undoLog);
    join =
        new Join(
            rules,
            facts,
            this::isSupportTrue,
            this::applyGroundRule,
            search.saturator.budget::checkLimits);
  }

  /** Takes note of a new node, or of one whose base has grown. */
  void addNode(Node node) {
    unreadNodes.add(node);
  }

  /** Must precede the first change in each scope, which opens only when nothing is pending. */
  void checkpoint() {
    Watch watch = lastWatch;
    int count = readCount;
    clauses.undoLog.record(() -> {
      lastWatch = watch;
      readCount = count;
      unreadNodes.clear();
      pendingFacts.truncate(0);
      deferredFacts.truncate(0);
      values.trail.takeLowestBacktrackIndex();
    });
  }

  /** Starts the count of recursive matches anew. */
  void startSearch() {
    recursionLimit.reset();
  }

  /** Runs to a fixpoint. After a conflict, the next call resumes with the same fact. */
  void propagate(boolean mayDecideNow) {
    mayDecide = mayDecideNow;
    int backtrackIndex = values.trail.takeLowestBacktrackIndex();
    readCount = Math.min(readCount, backtrackIndex);
    updateWatches(backtrackIndex);
    if (mayDecide) {
      pendingFacts.addAll(deferredFacts);
      deferredFacts.truncate(0);
    }
    if (!hasLoadedFacts) {
      loadFacts();
    }
    do {
      joinPendingFacts();
    } while (readNext());
  }

  /**
   * Joins each rule once with the initial facts, which are certain, so that it can start anywhere.
   */
  private void loadFacts() {
    while (readNext()) {
      pendingFacts.truncate(0);
    }
    for (Rule rule : rules.rules) {
      values.hasDeferredDecision = false;
      join.joinRule(rule);
      for (int fact = 0;
          values.hasDeferredDecision && fact < facts.getRelation(rule.body.get(0).predicate).size();
          fact++) {
        deferredFacts.add(rule.body.get(0).predicate).add(fact);
      }
    }
    hasLoadedFacts = true;
  }

  /** Returns false if there is nothing left to read. */
  private boolean readNext() {
    if (!unreadNodes.isEmpty()) {
      readBase(unreadNodes.get(unreadNodes.size() - 1));
      unreadNodes.remove(unreadNodes.size() - 1);
      return true;
    }
    if (readCount == values.trail.size()) {
      return false;
    }
    int id = values.trail.getAssignment(readCount++);
    if (values.isTrue(id)) {
      readAtom(values.trail.getVariable(id).node.individual, values.getAtom(id), id);
      if (skippedSupports.get(id)) {
        skippedSupports.clear(id);
        clauses.undoLog.record(() -> skippedSupports.set(id));
      }
    }
    return true;
  }

  private void updateWatches(int backtrackIndex) {
    Deque<Watch> affected = new ArrayDeque<>();
    for (;
        lastWatch != null && lastWatch.trailSize > backtrackIndex;
        lastWatch = lastWatch.previous) {
      affected.push(lastWatch);
    }
    for (Watch watch : affected) {
      int end = lastWatch == null ? 0 : lastWatch.trailSize;
      for (int id : watch.satisfiers) {
        end =
            Math.max(
                end,
                values.isTrue(id)
                    ? values.trail.getVariable(id).trailIndex + 1
                    : Integer.MAX_VALUE);
      }
      if (end == Integer.MAX_VALUE) {
        pendingFacts.add(watch.relation).add(watch.fact);
      } else {
        lastWatch = new Watch(watch.relation, watch.fact, watch.satisfiers, end, lastWatch);
      }
    }
  }

  private boolean isSupportTrue(int id) {
    if (!values.isTrue(id)) {
      skippedSupports.set(id);
    }
    return values.isTrue(id);
  }

  private void joinPendingFacts() {
    while (!pendingFacts.isEmpty()) {
      int relation = pendingFacts.get(pendingFacts.size() - 2);
      int fact = pendingFacts.getLast();
      satisfiers.truncate(0);
      values.hasDeferredDecision = false;
      join.joinFact(relation, fact);
      pendingFacts.truncate(pendingFacts.size() - 2);
      if (values.hasDeferredDecision) {
        deferredFacts.add(relation).add(fact);
      } else if (!satisfiers.isEmpty()) {
        lastWatch = new Watch(relation, fact, satisfiers.toArray(), values.trail.size(), lastWatch);
      }
    }
  }

  private void readBase(Node node) {
    search.saturator.budget.checkLimits();
    for (ConceptSet layer = node.base; layer != null; layer = layer.base) {
      for (int i = 0; i < layer.atoms.size(); i++) {
        int atom = layer.atoms.get(i);
        readAtom(node.individual, atom, values.getBaseVariable(node, atom));
      }
    }
  }

  private void readAtom(int individual, int atom, int variable) {
    int relation = rules.getRelation(atom);
    if (relation != RuleSet.NO_RELATION) {
      int subject = rules.getSubject(atom);
      addFact(
          relation,
          subject == LongIntMap.ABSENT ? individual : subject,
          subject == LongIntMap.ABSENT ? 0 : individual,
          variable);
    } else if (clauses.getType(atom) == ClauseIndex.SOME && !rules.roleRelations.isEmpty()) {
      SuccessorType type = search.types.getType(atom);
      for (int identity : type.identities) {
        readEdge(
            individual,
            type.label,
            identity == ClauseIndex.SELF ? individual : clauses.getIndividual(identity),
            variable);
      }
    } else if (clauses.getType(atom) == ClauseIndex.ALL && rules.hasMarkers()) {
      markerSender.send(individual, atom, variable);
    } else if (clauses.getType(atom) == ClauseIndex.DATA) {
      readValue(individual, clauses.getData().theory.getRestriction(atom), variable);
    }
  }

  /** The other end has the inverse edge by the time that the search is done. */
  private void readEdge(int source, EdgeLabel label, int target, int variable) {
    for (int i = 0; i < rules.roleRelations.size(); i += 2) {
      if (label.roles.get(rules.roleRelations.get(i))) {
        addFact(rules.roleRelations.get(i + 1), source, target, variable);
      }
      if (label.getInverse().roles.get(rules.roleRelations.get(i))) {
        addFact(rules.roleRelations.get(i + 1), target, source, variable);
      }
    }
  }

  private void readValue(int individual, DataRestriction demand, int variable) {
    BitSet properties = clauses.getData().theory.properties.getClosure(demand.properties[0]);
    for (int i = 0; demand.value != null && i < rules.dataRelations.size(); i += 2) {
      if (properties.get(rules.dataRelations.get(i))) {
        addFact(
            rules.dataRelations.get(i + 1),
            individual,
            facts.internValue(demand.value, demand.literal),
            variable);
      }
    }
  }

  /** Keeps the support that lasts longest. */
  private void addFact(int relationNumber, int first, int second, int variable) {
    Relation relation = facts.getRelation(relationNumber);
    int fact = relation.find(first, second);
    int support = fact == Relation.NO_FACT ? variable : relation.getSupport(fact);
    boolean isRedundant =
        support != variable
            && values.isTrue(support)
            && (values.isCertain(support)
                || !values.isCertain(variable)
                    && values.trail.getVariable(support).trailIndex
                        < values.trail.getVariable(variable).trailIndex);
    // A fact that has only moved on the trail has been joined already.
    boolean isJoined =
        fact != Relation.NO_FACT && support == variable && !skippedSupports.get(variable);
    if (!isRedundant && !isJoined) {
      pendingFacts.add(relationNumber).add(relation.put(first, second, variable));
    }
  }

  /** The body holds, so the head does, unless two individuals that must differ are equal. */
  private void applyGroundRule(Match match) {
    IntList equalities = new IntList();
    for (int i = 0; i < match.rule.inequalities.size(); i += 2) {
      Node first = getNode(match, match.rule.inequalities.get(i));
      int nominal = getNominal(match, match.rule.inequalities.get(i + 1));
      if (first.base.contains(nominal)) {
        return;
      }
      if (!search
          .saturator
          .getExtension((Context) first.base, new int[] {nominal})
          .isContradictory()) {
        equalities.add(values.getVariable(first, nominal));
      }
    }
    for (int i = 0; i < equalities.size(); i++) {
      if (values.isTrue(equalities.get(i))) {
        noteSatisfier(equalities.get(i));
        return;
      }
    }
    recursionLimit.countMatch(match.rule, search.nodes.size());
    if (match.rule.head.isEmpty()) {
      enforce(match, equalities);
    }
    for (RuleAtom atom : match.rule.head) {
      if (atom.type != RuleAtom.Type.CONDITION) {
        enforce(match, IntList.of(getHeadVariable(match, atom)).addAll(equalities));
      } else if (!atom.holds(match)) {
        enforce(match, equalities);
      }
    }
  }

  private void enforce(Match match, IntList conclusions) {
    values.enforceClause(new IntList().addAll(match.supports), conclusions, mayDecide);
    for (int i = 0; i < conclusions.size(); i++) {
      if (values.isTrue(conclusions.get(i))) {
        noteSatisfier(conclusions.get(i));
        return;
      }
    }
  }

  private void noteSatisfier(int id) {
    if (!values.isCertain(id)) {
      satisfiers.add(id);
    }
  }

  private int getHeadVariable(Match match, RuleAtom atom) {
    int headAtom;
    switch (atom.type) {
      case CLASS:
        headAtom = atom.predicate;
        break;
      case SAME_INDIVIDUAL:
        headAtom = getNominal(match, atom.slots[1]);
        break;
      case DATA_PROPERTY:
        headAtom =
            clauses
                .getData()
                .internValue(
                    atom.predicate, match.getValue(atom.slots[1]), match.getLiteral(atom.slots[1]));
        break;
      default:
        headAtom =
            search.types.internAtLeast(
                1,
                search.types.getType(
                    clauses.roles.getLabel(atom.predicate), getNominal(match, atom.slots[1])));
    }
    return values.getVariable(getNode(match, atom.slots[0]), headAtom);
  }

  private Node getNode(Match match, int slot) {
    return search.nodes.get(match.getIndividual(slot));
  }

  private int getNominal(Match match, int slot) {
    return clauses.nominals.get(match.getIndividual(slot));
  }
}
