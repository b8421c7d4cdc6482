package org.r2o2.core.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.UndoLog;

/**
 * Decides the atoms of some nodes, so that each satisfies its unions and at-most restrictions and
 * agrees with its neighbours. Unnamed successors are not constructed here: only what saturation and
 * the nogoods say about them counts.
 */
final class Search {
  private static final int MAX_ARITHMETIC_ATTEMPTS = 64;

  final ClauseIndex clauses;
  final Saturator saturator;
  final SuccessorTypes types;
  final Assignment values;

  /** The nodes to decide: one unnamed element, or all individuals by index. */
  final List<Node> nodes = new ArrayList<>();

  /** The nodes whose rules have run, until the owner of the search clears the list. */
  final List<Node> examinedNodes = new ArrayList<>();

  /** The edge from the one unnamed node to its predecessor, if that may be counted; else null. */
  EdgeLabel predecessorLabel;

  /** The atoms that the one unnamed node is assumed to lack. */
  int[] forbiddenAtoms = IntList.NONE;

  /** Whether classes are preferred to successors, because none of them will have to be refuted. */
  boolean avoidsSuccessors;

  /** False while only necessary conclusions are drawn. */
  boolean mayDecide = true;

  /** The value that the nodes' preferred atoms get. */
  boolean preferredValue;

  /** By individual, the atoms to give that value where that is possible. */
  Map<Integer, int[]> preferredAtoms = Map.of();

  /** Whether any value may rest on a conflict, a nogood or a merge, beyond the present labels. */
  boolean hasLearned;

  /** How often {@link ArithmeticRule} may still revise its decisions for the current node. */
  int arithmeticAttemptsLeft = MAX_ARITHMETIC_ATTEMPTS;

  /** Null unless the nodes are the individuals and there are rules or keys. */
  RulePropagator rules;

  private final UndoLog undoLog;
  private final AboxModel fixedModel;
  private final Deque<Node> queue = new ArrayDeque<>();
  private final List<Node> changedNodes = new ArrayList<>();
  private Map<Integer, Node> fixedNodes;
  private Node currentNode;

  /**
   * Prepares a search.
   *
   * @param fixedModel gives the individuals' atoms; null if the nodes are the individuals
   */
  Search(Saturator saturator, SuccessorTypes types, UndoLog undoLog, AboxModel fixedModel) {
    this.saturator = saturator;
    this.types = types;
    this.undoLog = undoLog;
    this.fixedModel = fixedModel;
    clauses = saturator.clauses;
    values = new Assignment(saturator, undoLog, this::onChange, this::selectConclusion);
    if (types.tracer != null) {
      values.tracer = new ConflictTracer(this, types.tracer);
      values.trail.keepsCertainReasons = true;
    }
  }

  /** Must precede the first change in each scope, which opens only when no node is queued. */
  void checkpoint() {
    boolean hadLearned = hasLearned;
    values.trail.checkpoint();
    if (rules != null) {
      rules.checkpoint();
    }
    undoLog.record(() -> {
      queue.clear();
      changedNodes.clear();
      examinedNodes.clear();
      values.forgetAssumptions();
      hasLearned = hadLearned;
      mayDecide = true;
    });
  }

  Node getIndividualNode(int individual) {
    if (fixedModel == null) {
      Node node = nodes.get(individual);
      if (node != currentNode && addNeighbour(currentNode, node)) {
        addNeighbour(node, currentNode);
      }
      return node;
    }
    if (fixedNodes == null) {
      fixedNodes = new HashMap<>();
    }
    return fixedNodes.computeIfAbsent(
        individual,
        index -> {
          Individual fixed = fixedModel.consult(index);
          return new Node(index, fixed.certainLabel, fixed.label, clauses);
        });
  }

  Node getNominalNode(int nominal) {
    return getIndividualNode(clauses.getIndividual(nominal));
  }

  /** Whether the outcome depends on the fixed atoms of individuals. */
  boolean dependsOnFixedModel() {
    return fixedNodes != null;
  }

  void enqueue(Node node) {
    if (!node.isQueued) {
      node.beginChange(undoLog);
      node.isQueued = true;
      queue.add(node);
    }
  }

  /** Has the node examined before all others, even if it is queued already. */
  void enqueueFirst(Node node) {
    node.beginChange(undoLog);
    node.isQueued = true;
    queue.push(node);
  }

  /**
   * Continues the search.
   *
   * @param addFacts is repeated until it ends without a conflict; may be null
   * @return null if all nodes are decided, or else the assumptions under which that is impossible
   */
  IntList run(Runnable addFacts) {
    Runnable pendingFacts = addFacts;
    Restarts restarts = null;
    while (true) {
      boolean hasRestarted = restarts != null && restarts.hasRestarted();
      try {
        values.propagate();
        if (pendingFacts != null) {
          pendingFacts.run();
          pendingFacts = null;
        }
        values.applyAssumptions();
        if (mayDecide && hasRestarted) {
          decideByActivity(restarts);
        }
        applyAllRules();
        return null;
      } catch (Assignment.Conflict e) {
        hasLearned = true;
        ConflictAnalysis analysis = values.backjump(hasRestarted);
        if (analysis.decision == ClauseIndex.NONE) {
          if (hasRestarted) {
            enqueueUndecidedNodes();
          }
          return requireConclusive(analysis.causes);
        }
        types.strategy.recordFailure(values.getAtom(analysis.decision), saturator.budget.counters);
        restarts =
            restarts == null ? new Restarts(values, types.strategy.restartsEagerly) : restarts;
        restarts.recordConflict(analysis, examinedNodes.size() + queue.size());
      }
    }
  }

  /** Returns the unassigned conclusion to decide, given the one that the written order takes. */
  int selectConclusion(IntList conclusions, int writtenChoice) {
    PolicyBrancher brancher = types.strategy.brancher;
    return brancher == null
        ? writtenChoice
        : brancher.selectConclusion(this, conclusions, writtenChoice);
  }

  /** Has the nodes examined again that have put off a decision. */
  void enqueueUndecidedNodes() {
    for (Node node : examinedNodes) {
      if (node.needsDecision) {
        enqueue(node);
      }
    }
  }

  private void decideByActivity(Restarts restarts) {
    mayDecide = false;
    try {
      do {
        applyAllRules();
      } while (restarts.decideMostActive());
    } finally {
      mayDecide = true;
    }
    enqueueUndecidedNodes();
  }

  private void applyAllRules() {
    while (propagateRules()) {
      examineQueuedNodes();
    }
  }

  /** The nogood of an unnamed element may be inconclusive, but a failure of the individuals not. */
  private IntList requireConclusive(IntList failedAssumptions) {
    if (fixedModel == null && failedAssumptions.stream().anyMatch(this::isGuessMarker)) {
      throw new UndecidedException(
          "no model was found, but counted neighbours need more reserved nominals or have overlapping alternative types");
    }
    return failedAssumptions;
  }

  boolean isGuessMarker(int id) {
    return values.getAtom(id) == Assignment.GUESS_MARKER;
  }

  /** Returns whether there are nodes to examine. */
  private boolean propagateRules() {
    if (rules != null) {
      rules.propagate(false);
      // The nodes decide first, because they may have preferences.
      if (mayDecide && queue.isEmpty()) {
        rules.propagate(true);
      }
    }
    return !queue.isEmpty();
  }

  private void onChange(Node node, boolean concernsNeighbours) {
    enqueue(node);
    if (concernsNeighbours && node.neighbours != null) {
      node.changeTime = values.trail.time;
      if (!node.mustNotifyNeighbours) {
        node.mustNotifyNeighbours = true;
        changedNodes.add(node);
      }
    }
  }

  private boolean addNeighbour(Node node, Node neighbour) {
    if (node.neighbours == null) {
      node.neighbours = new IntSet();
    }
    return undoLog.insert(node.neighbours, neighbour.individual);
  }

  /** Neighbours are notified in rounds, so that many changes to one node cost one examination. */
  private void examineQueuedNodes() {
    while (!queue.isEmpty()) {
      while (!queue.isEmpty()) {
        currentNode = queue.peek();
        values.hasDeferredDecision = false;
        do {
          saturator.budget.checkLimits();
        } while (applyRules(currentNode));
        arithmeticAttemptsLeft = MAX_ARITHMETIC_ATTEMPTS;
        currentNode.needsDecision = values.hasDeferredDecision;
        currentNode.examinationTime = values.trail.time;
        queue.pop().isQueued = false;
        if (!currentNode.isExamined) {
          currentNode.isExamined = true;
          examinedNodes.add(currentNode);
        }
      }
      for (Node node : changedNodes) {
        node.mustNotifyNeighbours = false;
        for (int i = 0; i < node.neighbours.size(); i++) {
          Node neighbour = nodes.get(node.neighbours.get(i));
          if (neighbour.examinationTime < node.changeTime) {
            enqueue(neighbour);
          }
        }
      }
      changedNodes.clear();
    }
  }

  /** Draws some conclusions or takes some decisions; false if no rule applies to the node. */
  private boolean applyRules(Node node) {
    // An unnamed node has nominals only where it stands for an individual of the abstraction.
    boolean isMerged = node.nominals.size() > 1 && node.individual != ClauseIndex.NONE;
    if (isMerged && applyEqualityRule(node)) {
      return true;
    }
    node.edges = null;
    if (mayDecide && !preferredAtoms.isEmpty() && decidePreferredAtoms(node)) {
      return true;
    }
    if (isMerged && getNominalNode(node.getRepresentative()) != node) {
      return false;
    }
    UnionRule unionRule = new UnionRule(this, node);
    if (unionRule.apply() || new DataRule(this, node).apply()) {
      return true;
    }
    Neighbourhood neighbourhood = new Neighbourhood(this, node);
    if (neighbourhood.collectEdges()
        || new PredecessorRule(neighbourhood).apply()
        || new NominalRule(neighbourhood).apply()
        || new AtMostRule(neighbourhood).apply()
        || new SuccessorRule(neighbourhood).apply()
        || unionRule.applyPostponed(neighbourhood)) {
      return true;
    }
    node.edges = neighbourhood.edges;
    return false;
  }

  private boolean decidePreferredAtoms(Node node) {
    long timeBefore = values.trail.time;
    for (int atom : preferredAtoms.getOrDefault(node.individual, IntList.NONE)) {
      int variable = values.getVariable(node, atom);
      if (values.isUnassigned(variable)) {
        values.decide(variable, preferredValue);
      }
    }
    return values.trail.time != timeBefore;
  }

  /** Makes equality symmetric, and gives an individual and its representative the same atoms. */
  private boolean applyEqualityRule(Node node) {
    long timeBefore = values.trail.time;
    int ownNominal = clauses.nominals.get(node.individual);
    for (int nominal : node.nominals.toArray()) {
      values.imply(
          values.getVariable(getNominalNode(nominal), ownNominal),
          values.getVariable(node, nominal));
    }
    Node representative = getNominalNode(node.getRepresentative());
    if (representative != node) {
      int equality = values.getVariable(node, node.getRepresentative());
      copyAtoms(node, representative, equality);
      copyAtoms(representative, node, equality);
    }
    return values.trail.time != timeBefore;
  }

  private void copyAtoms(Node source, Node target, int equality) {
    for (ConceptSet layer = values.getLabel(source); layer.base != null; layer = layer.base) {
      for (int i = 0; i < layer.atoms.size(); i++) {
        int atom = layer.atoms.get(i);
        if (!values.holds(target, atom)) {
          values.imply(
              values.getVariable(target, atom), equality, values.getVariable(source, atom));
        }
      }
    }
  }
}
