package org.r2o2.core.search;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.UndoLog;

/**
 * Constructs unnamed elements, each once for all edges that need it. An element optimistically
 * assumes that its successors exist. When one does not, the cause becomes a nogood of its type, and
 * the elements that relied on it are constructed again.
 */
public final class ModelBuilder {
  public final AboxModel model;
  public final ModelGraph graph = new ModelGraph();

  final SuccessorTypes types;

  public final Saturator saturator;
  private final ClauseIndex clauses;
  private final UndoLog undoLog;
  private final ElementSolver solver;

  private final Map<IntArrayKey, SatisfiabilityNode> constrainedNodes = new HashMap<>();

  /** By context id, the node without a counted predecessor or forbidden atoms. */
  private SatisfiabilityNode[] plainNodes = {};

  private final Deque<SatisfiabilityNode> queue = new ArrayDeque<>();
  private final List<SatisfiabilityNode> pendingNodes = new ArrayList<>();
  private final List<Individual> failedIndividuals = new ArrayList<>();

  public ModelBuilder(Saturator saturator) {
    this(saturator, new SearchStrategy());
  }

  public ModelBuilder(Saturator saturator, SearchStrategy strategy) {
    this.saturator = saturator;
    clauses = saturator.clauses;
    undoLog = clauses.undoLog;
    model = new AboxModel(undoLog);
    types = new SuccessorTypes(saturator, strategy);
    solver = new ElementSolver(saturator, types, model);
  }

  /** An element without a predecessor, with all that it leads to; or the nogood against one. */
  public SatisfiabilityNode construct(Context core, int[] forbiddenAtoms) {
    if (types.strategy.brancher != null && forbiddenAtoms.length == 0) {
      types.strategy.brancher.onConceptChanged();
    }
    SatisfiabilityNode node = getNode(core, null, forbiddenAtoms);
    node.isRoot |= node.isPending;
    solveQueuedNodes();
    return node;
  }

  /** Forgets everything that was proved, because clauses have been removed. Models stay valid. */
  public void forgetProofs() {
    types.clearNogoods();
    List<SatisfiabilityNode> failed = new ArrayList<>();
    for (int id = 0; id < graph.size(); id++) {
      SatisfiabilityNode node = graph.getNode(id);
      node.certainLabel = node.core;
      if (node.label == null || node.undecided != null) {
        failed.add(node);
      }
    }
    graph.discardWithPredecessors(failed);
  }

  /**
   * Gives individuals the edges of their nodes, and constructs their successors.
   *
   * @return the individuals with a successor that does not exist; some may repeat
   */
  List<Individual> connectIndividuals(List<Node> nodes) {
    failedIndividuals.clear();
    for (Node node : nodes) {
      Individual individual = model.getIndividual(node.individual);
      if (!undoLog.isRecording()) {
        ModelGraph.detachEdges(individual);
      }
      connect(individual, individual.representative == individual ? node.edges : List.of());
    }
    solveQueuedNodes();
    return failedIndividuals;
  }

  /** Throws if the search has not decided one of the individual's successors. */
  void requireDecidedSuccessors(Individual individual) {
    for (Element.Edge edge : individual.edges) {
      if (edge.target instanceof SatisfiabilityNode) {
        SatisfiabilityNode successor = (SatisfiabilityNode) edge.target;
        if (successor.undecided != null) {
          throw successor.undecided;
        }
      }
    }
  }

  private SatisfiabilityNode getNode(
      Context core, EdgeLabel predecessorLabel, int[] forbiddenAtoms) {
    boolean isPlain = predecessorLabel == null && forbiddenAtoms.length == 0;
    IntArrayKey key =
        isPlain
            ? null
            : new IntArrayKey(
                core.id, predecessorLabel == null ? -1 : predecessorLabel.id, forbiddenAtoms);
    if (core.id >= plainNodes.length) {
      plainNodes = Arrays.copyOf(plainNodes, 2 * core.id + 16);
    }
    SatisfiabilityNode cached = isPlain ? plainNodes[core.id] : constrainedNodes.get(key);
    if (cached != null
        && !cached.isDiscarded
        && (cached.modelVersion == 0 || cached.modelVersion == model.getVersion())) {
      return cached;
    }
    SatisfiabilityNode node = new SatisfiabilityNode(core, predecessorLabel, forbiddenAtoms);
    if (isPlain) {
      plainNodes[core.id] = node;
    } else {
      undoLog.put(constrainedNodes, key, node);
    }
    if (undoLog.isRecording()) {
      undoLog.record(() -> deleteNode(node, isPlain, cached));
    } else {
      graph.addNode(node);
    }
    if (isPlain && !core.needsSearch() && !core.isContradictory()) {
      node.isSaturated = true;
      node.label = core;
      node.certainLabel = core;
    } else {
      node.isPending = true;
      queue.add(node);
      pendingNodes.add(node);
    }
    return node;
  }

  private void deleteNode(SatisfiabilityNode node, boolean isPlain, SatisfiabilityNode previous) {
    if (isPlain) {
      plainNodes[node.core.id] = previous;
    }
    if (node.isPending) {
      // The scope ended in the middle of a construction.
      queue.clear();
      pendingNodes.clear();
    }
  }

  private void solveQueuedNodes() {
    while (!queue.isEmpty()) {
      SatisfiabilityNode node = queue.pop();
      saturator.budget.spendSteps(1);
      List<ExistentialEdge> edges = solver.solve(node);
      List<ExistentialEdge> incoming = node.takeIncomingEdges();
      if (edges != null) {
        connect(node, edges);
      }
      for (ExistentialEdge edge : incoming) {
        if (edge.source != null) {
          resolveTarget(edge, node);
        }
      }
    }
    propagateToPredecessors();
    pendingNodes.forEach(node -> node.isPending = false);
    pendingNodes.clear();
  }

  /** An element is undecided, or depends on the individuals, if one that it leads to does. */
  private void propagateToPredecessors() {
    Deque<SatisfiabilityNode> sources = new ArrayDeque<>();
    for (SatisfiabilityNode node : pendingNodes) {
      if (node.undecided != null || node.modelVersion != 0) {
        sources.add(node);
      }
    }
    while (!sources.isEmpty()) {
      SatisfiabilityNode node = sources.pop();
      for (ExistentialEdge edge : node.getIncomingEdges()) {
        if (inheritStatus(edge.source, node)) {
          sources.add((SatisfiabilityNode) edge.source);
        }
      }
    }
  }

  private static boolean inheritStatus(Element source, SatisfiabilityNode successor) {
    if (!(source instanceof SatisfiabilityNode)) {
      return false;
    }
    SatisfiabilityNode node = (SatisfiabilityNode) source;
    boolean hasChanged =
        successor.undecided != null && node.undecided == null
            || successor.modelVersion != 0 && node.modelVersion == 0;
    node.undecided = node.undecided == null ? successor.undecided : node.undecided;
    node.modelVersion = node.modelVersion == 0 ? successor.modelVersion : node.modelVersion;
    return hasChanged;
  }

  private void connect(Element source, List<ExistentialEdge> requiredEdges) {
    List<ExistentialEdge> edges = new ArrayList<>(requiredEdges);
    edges.removeIf(edge ->
        edge.type.hasIdentity(ClauseIndex.PREDECESSOR)
            && edge.type.getNominal() == ClauseIndex.NONE);

    source.edges = edges;
    edges.forEach(edge -> edge.source = source);
    boolean isIndexed = source instanceof SatisfiabilityNode && !undoLog.isRecording();
    for (ExistentialEdge edge : edges) {
      if (edge.type.hasIdentity(ClauseIndex.SELF)) {
        if (isIndexed) {
          ((SatisfiabilityNode) source).addIncomingEdge(edge);
        }
      } else if (edge.type.isIdentified()) {
        edge.target =
            model.getIndividual(clauses.getIndividual(edge.type.getNominal())).representative;
        if (isIndexed) {
          graph.addEdgeToIndividual(edge);
        }
      } else if (edge.source != null) {
        // A context that needs no search has no counted edges, and one predecessor is never too
        // many.
        EdgeLabel inverse = edge.label.getInverse();
        resolveTarget(
            edge,
            getNode(
                edge.context,
                inverse.isCounted() && edge.context.needsSearch() ? inverse : null,
                IntList.NONE));
      }
    }
  }

  /** Points the edge at an element that is compatible with its source, or at a task to find one. */
  private void resolveTarget(ExistentialEdge edge, SatisfiabilityNode firstCandidate) {
    SatisfiabilityNode node = firstCandidate;
    while (node.label != null && node.undecided == null) {
      IntList incompatible = findIncompatibleAtoms(edge, node);
      if (incompatible.isEmpty()) {
        break;
      }
      node =
          getNode(
              node.core,
              node.predecessorLabel,
              incompatible.addAll(node.forbiddenAtoms).toSortedSet());
    }
    edge.target = node;
    if (node.nogood != null) {
      if (edge.isPooled) {
        types.pooling.markFailed(edge);
      } else {
        solver.learnNogood(edge, node);
      }
      reopen(edge.source);
      return;
    }
    if (node.isPending || !undoLog.isRecording()) {
      node.addIncomingEdge(edge);
      node.hasIndividualPredecessor |= edge.source instanceof Individual;
    }
    if (!node.isPending) {
      inheritStatus(edge.source, node);
    }
  }

  /** The atoms that the search added to the successor, and that its predecessor cannot allow. */
  private IntList findIncompatibleAtoms(ExistentialEdge edge, SatisfiabilityNode successor) {
    IntList atoms = new IntList();
    boolean mayLeadBack =
        edge.source instanceof Individual
            && !successor.isSaturated
            && clauses.roles.hasDisjointRoles();
    if (mayLeadBack) {
      successor.edges.forEach(outgoing -> atoms.add(((ExistentialEdge) outgoing).some));
    }
    for (ConceptSet layer = successor.label; layer != successor.core; layer = layer.base) {
      atoms.addAll(layer.getOwnUniversals());
    }
    ConceptSet sourceLabel = edge.source.label;
    atoms.retainIf(atom -> edge.isIncompatible(atom, sourceLabel, clauses, types));
    if (successor.predecessorEdge != null) {
      PredecessorRule.findUnmetRequirements(edge, successor, types, atoms);
    }
    for (int i = 0; successor.label != successor.core && i < edge.uncountedAtoms.size(); i++) {
      if (successor.label.contains(edge.uncountedAtoms.get(i))) {
        atoms.add(edge.uncountedAtoms.get(i));
      }
    }
    return atoms;
  }

  private void reopen(Element source) {
    if (source instanceof Individual) {
      failedIndividuals.add((Individual) source);
    } else {
      ModelGraph.detachEdges(source);
      source.label = null;
      queue.add((SatisfiabilityNode) source);
    }
  }
}
