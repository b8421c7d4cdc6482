package org.r2o2.core.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.clauses.RecompileException;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/**
 * Maintains a model of the assertions. The trail outlives each call, so a query or an edit examines
 * only the individuals that it changes, and their neighbours.
 */
public final class AboxSolver {
  private final ClauseIndex clauses;
  private final Saturator saturator;
  private final UndoLog undoLog;
  private final ModelBuilder builder;
  private final AboxModel model;
  private final Search search;
  private final Assignment values;
  private final List<Node> nodes;

  /** The individuals with a successor that depends on the version of the model. */
  private final IntSet versionDependents = new IntSet();

  // What the next call of solve has to take in.
  private final IntList pendingEdgeEnds = new IntList();
  private final List<EdgeLabel> pendingEdgeLabels = new ArrayList<>();
  private final List<Node> pendingClauseNodes = new ArrayList<>();
  private boolean hasContradictoryNode;

  private int checkpointDepth;
  private int discardedVariableCount;
  private IntList failedAssumptions;

  public AboxSolver(Saturator saturator, ModelBuilder builder) {
    this.saturator = saturator;
    this.builder = builder;
    clauses = saturator.clauses;
    undoLog = clauses.undoLog;
    model = builder.model;
    search = new Search(saturator, builder.types, undoLog, null);
    search.rules = clauses.getRules() == null ? null : new RulePropagator(search);
    values = search.values;
    nodes = search.nodes;
  }

  /** Takes in new individuals and edits, and returns whether the assertions have a model. */
  public boolean solve() {
    beginChange();
    values.retractAssumptions();
    undoLog.record(this::clearPendingEdges);
    while (nodes.size() < clauses.nominals.size()) {
      model.addIndividual();
      undoLog.add(nodes, createNode(nodes.size()));
      addAssertedEdges(nodes.size() - 1);
    }
    if (hasContradictoryNode) {
      return false;
    }
    // Necessary conclusions come first, so that decisions are informed and stay local.
    search.mayDecide = false;
    failedAssumptions = search.run(this::addPendingFacts);
    clearPendingEdges();
    pendingClauseNodes.clear();
    search.mayDecide = true;
    search.enqueueUndecidedNodes();
    return failedAssumptions == null && completeModel();
  }

  /**
   * Searches for a model under assumptions, within a scope. After a failure the model is undefined
   * until a later search succeeds or the scope ends.
   *
   * @param assumptions triples of an individual, an atom, and 1 for true or 0 for false
   */
  public boolean solveAssuming(IntList assumptions) {
    beginChange();
    values.retractAssumptions();
    for (int i = 0; i < assumptions.size(); i += 3) {
      values.addAssumption(
          nodes.get(assumptions.get(i)), assumptions.get(i + 1), assumptions.get(i + 2) == 1);
    }
    return completeModel();
  }

  /**
   * Does the same, and gives the individuals that it examines as many of some atoms as possible a
   * value.
   */
  public boolean solvePreferring(
      IntList assumptions, Map<Integer, int[]> atomsByIndividual, boolean value) {
    beginChange();
    search.preferredValue = value;
    search.preferredAtoms = atomsByIndividual;
    try {
      // A local conflict then comes before the decisions of the others.
      for (int i = 0; i < assumptions.size(); i += 3) {
        search.enqueueFirst(nodes.get(assumptions.get(i)));
      }
      return solveAssuming(assumptions);
    } finally {
      search.preferredAtoms = Map.of();
    }
  }

  /**
   * Has the next search of this scope examine the individuals.
   *
   * @param restarts whether to take back earlier decisions, which would override preferences
   */
  public void revisit(Collection<Integer> individuals, boolean restarts) {
    beginChange();
    if (restarts) {
      values.restart();
    }
    individuals.forEach(individual -> search.enqueue(nodes.get(individual)));
  }

  /** After a failed search, the atoms whose assumed absence it depends on. */
  public IntList getFailedFalseAssumptions() {
    IntList atoms = new IntList();
    for (int id : failedAssumptions.toArray()) {
      if (!values.isTrue(id)) {
        atoms.add(values.getAtom(id));
      }
    }
    return atoms;
  }

  /** Whether the search has found that the atom has its present value in every model. */
  public boolean isCertain(int individual, int atom) {
    Node node = nodes.get(individual);
    int id = node.variablesByAtom.get(atom);
    return id == LongIntMap.ABSENT ? node.base.contains(atom) : values.isCertain(id);
  }

  public boolean hasLearned() {
    return search.hasLearned;
  }

  public int getDiscardedVariableCount() {
    return discardedVariableCount;
  }

  /** Whether one of the individual's unnamed successors depends on the labels of individuals. */
  public boolean dependsOnModelVersion(int individual) {
    return versionDependents.contains(individual);
  }

  /** The individuals that interact with these, directly or indirectly, and these themselves. */
  public IntSet findComponent(IntList individuals) {
    IntSet component = new IntSet();
    // A rule can join individuals that no edge connects.
    IntStream.range(0, search.rules == null || individuals.isEmpty() ? 0 : nodes.size())
        .forEach(component::insert);
    Arrays.stream(individuals.toArray())
        .filter(individual -> individual < nodes.size())
        .forEach(component::insert);
    for (int i = 0; i < component.size(); i++) {
      IntSet neighbours = nodes.get(component.get(i)).neighbours;
      for (int j = 0; neighbours != null && j < neighbours.size(); j++) {
        component.insert(neighbours.get(j));
      }
    }
    return component;
  }

  /** The individuals to which the search has added one of the atoms. */
  public IntList findIndividualsWith(int[] atoms) {
    IntList found = new IntList();
    for (int individual = 0; atoms.length > 0 && individual < nodes.size(); individual++) {
      for (int atom : atoms) {
        int id = nodes.get(individual).variablesByAtom.get(atom);
        if (id != LongIntMap.ABSENT && values.isTrue(id)) {
          found.add(individual);
          break;
        }
      }
    }
    return found;
  }

  /** Forgets all conclusions about the individuals' components; must precede other edits. */
  public void resetComponents(IntList individuals) {
    if (search.rules != null && !individuals.isEmpty()) {
      throw new RecompileException("the facts that rules have read cannot be reset");
    }
    IntSet component = findComponent(individuals);
    for (int individual : component.toArray()) {
      nodes.get(individual).isDiscarded = true;
      discardedVariableCount += nodes.get(individual).variables.size();
      nodes.set(individual, createNode(individual));
      addAssertedEdges(individual);
    }
    if (!component.isEmpty()) {
      values.removeDiscardedNodes();
    }
    search.hasLearned &= component.size() < nodes.size();
  }

  /** Takes note of triples of a subject, a role and an object that have been asserted. */
  public void addEdges(IntList edges) {
    for (int i = 0; i < edges.size(); i += 3) {
      EdgeLabel label = clauses.roles.getLabel(edges.get(i + 1));
      addPendingEdge(edges.get(i), label, edges.get(i + 2));
      addPendingEdge(edges.get(i + 2), label.getInverse(), edges.get(i));
    }
  }

  /** Takes note that new clauses may apply to the individual, or that its context has grown. */
  public void addClauses(int individual) {
    if (individual >= nodes.size()) {
      return;
    }
    Node node = nodes.get(individual);
    noteNewBase(node);
    hasContradictoryNode |= ((Context) node.base).isContradictory();
    if (!node.hasNewBase) {
      node.hasNewBase = true;
      pendingClauseNodes.add(node);
      // Conclusions from old values come late on the trail, where a backjump would lose them.
      for (int i = 0; i < node.variables.size(); i++) {
        values.clearUncertainValue(node.variables.get(i));
      }
      values.trail.markChanged(node, true);
    }
  }

  /** Has the individual's successors constructed again. */
  public void reconnect(int individual) {
    search.enqueue(nodes.get(individual));
  }

  private void beginChange() {
    if (search.rules != null) {
      search.rules.startSearch();
    }
    int previousDepth = checkpointDepth;
    if (previousDepth != undoLog.getDepth()) {
      checkpointDepth = undoLog.getDepth();
      search.checkpoint();
      undoLog.record(() -> checkpointDepth = previousDepth);
    }
  }

  private Node createNode(int individual) {
    Context context = saturator.getContext(clauses.nominals.get(individual));
    hasContradictoryNode |= context.isContradictory();
    Node node = new Node(individual, context, null, clauses);
    node.hasNewBase = true;
    noteNewBase(node);
    search.enqueue(node);
    return node;
  }

  /** Merges the edges to each neighbour, which the identity rule would do one pair at a time. */
  private void addAssertedEdges(int individual) {
    IntList edges = clauses.assertedEdges.getEdges(individual);
    long[] keys = new long[edges.size() / 2];
    Arrays.setAll(keys, i -> LongIntMap.packPair(edges.get(2 * i + 1), edges.get(2 * i)));
    Arrays.sort(keys);
    EdgeLabel merged = null;
    for (int i = 0; i < keys.length; i++) {
      EdgeLabel label = clauses.roles.getLabel((int) keys[i]);
      merged = merged == null ? label : clauses.roles.merge(merged, label);
      if (i + 1 == keys.length || keys[i + 1] >> Integer.SIZE != keys[i] >> Integer.SIZE) {
        addPendingEdge(individual, merged, (int) (keys[i] >> Integer.SIZE));
        merged = null;
      }
    }
  }

  /** Skips an individual without a node, because its edges are read when that is created. */
  private void addPendingEdge(int subject, EdgeLabel label, int object) {
    if (subject < nodes.size()) {
      pendingEdgeEnds.add(subject).add(object);
      pendingEdgeLabels.add(label);
    }
  }

  private void clearPendingEdges() {
    pendingEdgeEnds.truncate(0);
    pendingEdgeLabels.clear();
  }

  private void noteNewBase(Node node) {
    if (search.rules != null) {
      search.rules.addNode(node);
    }
  }

  private void addPendingFacts() {
    for (Node node : pendingClauseNodes) {
      for (int id : node.variables.toArray()) {
        if (node.base.contains(values.getAtom(id))) {
          values.imply(id);
        }
        values.applyHornClauses(id);
      }
    }
    SuccessorTypes types = builder.types;
    for (int i = 0; i < pendingEdgeLabels.size(); i++) {
      int subject = pendingEdgeEnds.get(2 * i);
      int object = pendingEdgeEnds.get(2 * i + 1);
      SuccessorType type = types.getType(pendingEdgeLabels.get(i), clauses.nominals.get(object));
      type = subject == object ? types.addAtom(type, ClauseIndex.SELF) : type;
      int id = values.getVariable(nodes.get(subject), types.internAtLeast(1, type));
      values.clearUncertainValue(id);
      values.imply(id);
      values.trail.getVariable(id).hasAssertedInverse = true;
    }
    values.propagate();
  }

  /** Alternates between deciding individuals and constructing their successors. */
  private boolean completeModel() {
    List<Node> examined = search.examinedNodes;
    while (true) {
      failedAssumptions = search.run(null);
      if (failedAssumptions != null) {
        return false;
      }
      saturator.budget.spendSteps((examined.size() + 1) >> 1);
      if (publishLabels(examined)) {
        continue;
      }
      List<Individual> failed = builder.connectIndividuals(examined);
      for (Node node : examined) {
        node.isExamined = false;
        noteVersionDependence(model.getIndividual(node.individual));
      }
      failed.forEach(individual -> reconnect(individual.index));
      for (Node node : examined) {
        if (!node.isQueued) {
          builder.requireDecidedSuccessors(model.getIndividual(node.individual));
        }
      }
      examined.clear();
      if (failed.isEmpty()) {
        return true;
      }
    }
  }

  /** Copies labels into the model; true if more individuals must be examined as a result. */
  private boolean publishLabels(List<Node> examined) {
    long versionBefore = model.getVersion();
    for (Node node : examined) {
      Individual individual = model.getIndividual(node.individual);
      ConceptSet label = values.getLabel(node);
      model.setLabels(individual, label, values.getCertainPart(node, label), node.hasNewBase);
      individual.representative =
          model.getIndividual(clauses.getIndividual(node.getRepresentative()));
      individual.isMerged = node.nominals.size() > 1;
      node.hasNewBase = false;
    }
    boolean hasQueued = false;
    for (int i = 0; model.getVersion() != versionBefore && i < versionDependents.size(); i++) {
      Node node = nodes.get(versionDependents.get(i));
      if (!node.isExamined) {
        search.enqueue(node);
        hasQueued = true;
      }
    }
    return hasQueued;
  }

  private void noteVersionDependence(Individual individual) {
    for (Element.Edge edge : individual.edges) {
      if (edge.target instanceof SatisfiabilityNode
          && ((SatisfiabilityNode) edge.target).modelVersion != 0) {
        undoLog.insert(versionDependents, individual.index);
      }
    }
  }
}
