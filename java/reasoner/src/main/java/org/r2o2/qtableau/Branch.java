package org.r2o2.qtableau;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.util.IntList;

/**
 * The labels of the nodes from the root to the current one, stored as one trail of facts, with the
 * deterministic expansion rules. A fact is identified by its trail index. All queries refer to the
 * current node.
 */
final class Branch {
  private static final int ABSENT = -1;

  // A fact's reason is the trail index of an earlier fact, or one of these constants.
  private static final int ASSUMED = -1;
  private static final int AXIOM = -2;
  private static final int REFUTATION = -3;

  final UnfoldingRules rules;
  final ConceptTable concepts;
  final ResourceLimits limits;

  private final IntList facts = new IntList();
  private final IntList reasons = new IntList();

  /**
   * By trail index, the index of the same concept in an ancestor's label, restored on backtracking.
   */
  private final IntList shadowedIndices = new IntList();

  private final IntList levels = new IntList();
  private final IntList existentials = new IntList();
  private final IntList universals = new IntList();
  private final Map<Integer, int[]> refutations = new HashMap<>();
  private final WatchLists watches = new WatchLists();
  private final DisjunctionQueue agenda = new DisjunctionQueue();

  /** For each decision, the agenda's size and cursor before it. */
  private final IntList decisionMarks = new IntList();

  private int[] trailIndexByConcept = {};
  private int expandedCount;
  private IntList clash;
  private Node node;

  /** The offsets at which a node's segment of each stack begins. */
  final class Node {
    final Node parent = node;
    final int depth = parent == null ? 0 : parent.depth + 1;
    final int start = facts.size();
    private final int level = getCurrentLevel();
    private final int firstExistential = existentials.size();
    private final int firstUniversal = universals.size();
    private final int agendaSize = agenda.size();
  }

  Branch(UnfoldingRules rules, ResourceLimits limits) {
    this.rules = rules;
    this.limits = limits;
    concepts = rules.concepts;
  }

  Node node() {
    return node;
  }

  DisjunctionQueue agenda() {
    return agenda;
  }

  int size() {
    return facts.size();
  }

  int getFact(int trailIndex) {
    return facts.get(trailIndex);
  }

  boolean holds(int concept) {
    return concept < trailIndexByConcept.length && trailIndexByConcept[concept] >= node.start;
  }

  /** Whether neither the concept nor its complement is in the label. */
  boolean isUnassigned(int concept) {
    return !holds(concept) && !holds(ConceptTable.not(concept));
  }

  int[] getDisjuncts(int trailIndex) {
    return rules.getConsequences(facts.get(trailIndex));
  }

  /** Whether the disjunction at {@code trailIndex} is not yet satisfied. */
  boolean isOpen(int trailIndex) {
    for (int disjunct : getDisjuncts(trailIndex)) {
      if (holds(disjunct)) {
        return false;
      }
    }
    return true;
  }

  /** The first unassigned disjunct of the oldest open disjunction. The cursor must point to it. */
  int getFirstUnassignedDisjunct() {
    int[] disjuncts = getDisjuncts(agenda.get(agenda.cursor()));
    int first = 0;
    while (!isUnassigned(disjuncts[first])) {
      first++;
    }
    return disjuncts[first];
  }

  /** How many disjunctions lose a disjunct, or a guard, if the concept is added. */
  int countWatchers(int concept) {
    return watches.countWatches(concept, node.start);
  }

  /** The number of the node's decisions at or before {@code trailIndex}. */
  int countDecisionsUpTo(int trailIndex) {
    return levels.get(trailIndex) - node.level;
  }

  int countDecisions() {
    return getCurrentLevel() - node.level;
  }

  int existentialCount() {
    return existentials.size() - node.firstExistential;
  }

  int universalCount() {
    return universals.size() - node.firstUniversal;
  }

  int[] getExistentials() {
    return existentials.toArrayFrom(node.firstExistential);
  }

  int[] getUniversals() {
    return universals.toArrayFrom(node.firstUniversal);
  }

  /** Begins a successor of the current node, which must be complete, or a root. */
  void enterNode(int[] label, int[] axioms) {
    node = new Node();
    for (int axiom : axioms) {
      add(axiom, AXIOM);
    }
    for (int concept : label) {
      add(concept, ASSUMED);
    }
  }

  void leaveNode() {
    backtrackTo(node.start);
    decisionMarks.truncate(2 * node.level);
    agenda.restore(node.agendaSize, node.agendaSize);
    node = node.parent;
  }

  void decide(int concept) {
    if (!isUnassigned(concept)) {
      throw new IllegalStateException("the heuristic selected the assigned concept " + concept);
    }
    decisionMarks.add(agenda.size()).add(agenda.cursor());
    add(concept, ASSUMED);
  }

  /**
   * Replaces a decision by its complement, and returns the number of decisions undone.
   *
   * @param premises the trail indices of the other assumptions in the conflict
   */
  int refute(int trailIndex, int[] premises) {
    int decision = facts.get(trailIndex);
    int targetLevel = levels.get(trailIndex) - 1;
    int undoneCount = getCurrentLevel() - targetLevel;
    backtrackTo(trailIndex);
    agenda.restore(decisionMarks.get(2 * targetLevel), decisionMarks.get(2 * targetLevel + 1));
    decisionMarks.truncate(2 * targetLevel);
    refutations.put(trailIndex, premises);
    add(ConceptTable.not(decision), REFUTATION);
    return undoneCount;
  }

  /** Applies the deterministic rules. Returns the trail indices of a clash, or null. */
  IntList propagate() {
    while (clash == null && expandedCount < facts.size()) {
      expand(expandedCount++);
    }
    return clash;
  }

  /** Also advances the agenda's cursor to the first open disjunction. */
  boolean hasOpenDisjunction() {
    while (agenda.cursor() < agenda.size() && !isOpen(agenda.get(agenda.cursor()))) {
      agenda.advance();
    }
    return agenda.cursor() < agenda.size();
  }

  /** Whether the fact is a decision or belongs to the node's initial label. */
  boolean isAssumed(int trailIndex) {
    return reasons.get(trailIndex) == ASSUMED;
  }

  /** Adds the trail indices of the fact's premises to {@code premises}. */
  void addPremises(int trailIndex, IntList premises) {
    int reason = reasons.get(trailIndex);
    if (reason == REFUTATION) {
      premises.addAll(refutations.get(trailIndex));
    } else if (reason >= 0) {
      addPremises(reason, facts.get(trailIndex), premises);
    }
  }

  private void addPremises(int reason, int conclusion, IntList premises) {
    premises.add(reason);
    if (concepts.kind(facts.get(reason)) == ConceptTable.OR) {
      for (int disjunct : getDisjuncts(reason)) {
        if (disjunct != conclusion) {
          premises.add(trailIndexByConcept[ConceptTable.not(disjunct)]);
        }
      }
    }
  }

  private int getCurrentLevel() {
    return decisionMarks.size() / 2;
  }

  private void add(int concept, int reason) {
    if (clash != null || holds(concept)) {
      return;
    }
    if (concept >= trailIndexByConcept.length) {
      int oldLength = trailIndexByConcept.length;
      trailIndexByConcept = Arrays.copyOf(trailIndexByConcept, 2 * concepts.size());
      Arrays.fill(trailIndexByConcept, oldLength, trailIndexByConcept.length, ABSENT);
    }
    shadowedIndices.add(trailIndexByConcept[concept]);
    trailIndexByConcept[concept] = facts.size();
    facts.add(concept);
    reasons.add(reason);
    levels.add(getCurrentLevel());
    if (holds(ConceptTable.not(concept))) {
      clash =
          IntList.of(trailIndexByConcept[concept], trailIndexByConcept[ConceptTable.not(concept)]);
    }
  }

  private void expand(int trailIndex) {
    int concept = facts.get(trailIndex);
    int[] parts = rules.getConsequences(concept);
    limits.checkConceptCount(concepts);
    limits.recordStep(parts.length);
    for (int w = watches.getFirst(concept, node.start);
        w >= 0;
        w = watches.getNext(w, node.start)) {
      propagateDisjunction(watches.getDisjunction(w));
    }
    int kind = concepts.kind(concept);
    if (kind == ConceptTable.OR) {
      addWatches(trailIndex);
      return;
    }
    if (kind == ConceptTable.SOME || kind == ConceptTable.ONLY) {
      (kind == ConceptTable.SOME ? existentials : universals).add(trailIndex);
    }
    for (int part : parts) {
      add(part, trailIndex);
    }
  }

  /**
   * Assigned disjuncts stay assigned while the disjunction is on the trail, so they need no watch.
   */
  private void addWatches(int trailIndex) {
    if (isOpen(trailIndex)) {
      for (int disjunct : getDisjuncts(trailIndex)) {
        if (isUnassigned(disjunct)) {
          watches.add(ConceptTable.not(disjunct), trailIndex, node.start);
        }
      }
      propagateDisjunction(trailIndex);
    }
  }

  private void propagateDisjunction(int trailIndex) {
    int unassignedCount = 0;
    int lastUnassigned = ConceptTable.BOTTOM;
    boolean guarded = false;
    for (int disjunct : getDisjuncts(trailIndex)) {
      if (holds(disjunct)) {
        return;
      }
      if (!holds(ConceptTable.not(disjunct))) {
        unassignedCount++;
        lastUnassigned = disjunct;
        guarded |= concepts.kind(disjunct) == ConceptTable.NEGATED_ATOM;
      }
    }
    if (unassignedCount == 1) {
      add(lastUnassigned, trailIndex);
    } else if (unassignedCount > 1 && !guarded) {
      agenda.offer(trailIndex);
    } else if (unassignedCount == 0 && clash == null) {
      clash = new IntList();
      addPremises(trailIndex, ABSENT, clash);
    }
  }

  private void backtrackTo(int size) {
    for (int trailIndex = facts.size() - 1; trailIndex >= size; trailIndex--) {
      trailIndexByConcept[facts.get(trailIndex)] = shadowedIndices.get(trailIndex);
    }
    facts.truncate(size);
    reasons.truncate(size);
    shadowedIndices.truncate(size);
    levels.truncate(size);
    removeFrom(size, existentials);
    removeFrom(size, universals);
    watches.removeFrom(size);
    expandedCount = size;
    clash = null;
  }

  private static void removeFrom(int trailIndex, IntList ascending) {
    while (!ascending.isEmpty() && ascending.getLast() >= trailIndex) {
      ascending.pop();
    }
  }
}
