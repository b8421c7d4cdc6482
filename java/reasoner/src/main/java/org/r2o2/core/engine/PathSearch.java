package org.r2o2.core.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.clauses.PathAutomaton;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.search.ExistentialEdge;
import org.r2o2.core.search.ModelGraph;
import org.r2o2.core.search.SatisfiabilityNode;
import org.r2o2.core.util.IntList;

/**
 * Finds the {@link Vertices} from which a role leads to given ones, for a {@link ConceptEvaluator}.
 * It walks edges backwards with the automaton of the inverse role.
 */
final class PathSearch {
  private final Engine engine;
  private final PathAutomaton automaton;
  private final boolean isUpperBound;
  private final boolean includesIndividuals;
  private final ModelGraph graph;
  private final AboxModel model;

  /** By state, the vertices that the walk has reached in it. */
  private final BitSet[] reached;

  /** Pairs of a vertex and a state. */
  private final IntList pending = new IntList();

  PathSearch(
      Engine engine, PathAutomaton automaton, boolean isUpperBound, boolean includesIndividuals) {
    this.engine = engine;
    this.automaton = automaton;
    this.isUpperBound = isUpperBound;
    this.includesIndividuals = includesIndividuals;
    graph = engine.builder.graph;
    model = engine.builder.model;
    reached = new BitSet[automaton.getStateCount() + 1];
    Arrays.setAll(reached, unused -> new BitSet());
  }

  static boolean hasUnnamedSuccessor(Individual individual) {
    for (Element.Edge edge : individual.edges) {
      if (edge.target instanceof SatisfiabilityNode) {
        return true;
      }
    }
    return false;
  }

  /** Takes null for all vertices. */
  BitSet findSources(BitSet targets) {
    if (targets == null) {
      reachAllVertices();
    } else {
      targets.stream().forEach(vertex -> reach(vertex, 0));
    }
    if (isUpperBound) {
      graph.getEdgesToIndividuals().forEach(this::crossEdgesToIndividuals);
    }
    while (!pending.isEmpty()) {
      int state = pending.pop();
      int vertex = pending.pop();
      if ((pending.size() & 0xFF) == 0) {
        engine.saturator.budget.checkLimits();
      }
      int index = Vertices.getIndex(vertex);
      if (Vertices.getKind(vertex) == Vertices.CONTEXT) {
        visitContext(engine.saturator.getContextById(index), state);
      } else if (state < automaton.getStateCount()) {
        if (Vertices.getKind(vertex) == Vertices.UNNAMED) {
          visitUnnamed(graph.getNode(index), state);
        } else {
          visitIndividual(model.getIndividual(index), state);
        }
      }
    }
    BitSet sources = reached[automaton.getStateCount()];
    for (int state = 0; state < automaton.getStateCount(); state++) {
      if (automaton.isAccepting(state)) {
        sources.or(reached[state]);
      }
    }
    return sources;
  }

  private void reachAllVertices() {
    for (int id = 0; id < engine.saturator.getContextCount(); id++) {
      reachContext(id, 0);
    }
    for (int id = 0; isUpperBound && id < graph.size(); id++) {
      reachElement(graph.getNode(id), 0);
    }
    for (int index = 0; index < model.size(); index++) {
      reachElement(model.getIndividual(index), 0);
    }
  }

  /**
   * An edge to an individual is the only way out of a tree, and a witness may have been fitted to
   * another model of the individuals. So the walk may cross such an edge in any state.
   */
  private void crossEdgesToIndividuals(EdgeLabel label, List<ExistentialEdge> edges) {
    for (int state = 0; state < automaton.getStateCount(); state++) {
      for (int letter : label.getInverse().letters) {
        int next = automaton.getTarget(state, letter);
        for (int i = 0; next != ClauseIndex.NONE && i < edges.size(); i++) {
          reachElement(edges.get(i).source, next);
        }
      }
      for (int letter :
          includesIndividuals && automaton.hasIncomingTransition(state)
              ? label.letters
              : IntList.NONE) {
        int next = automaton.getTarget(state, letter);
        for (int i = 0; next != ClauseIndex.NONE && i < edges.size(); i++) {
          reachElement(edges.get(i).target, next);
        }
      }
    }
  }

  private void visitContext(Context context, int state) {
    reachContexts(context.getExtensions(), state);
    if (isUpperBound) {
      graph.forEachWithCore(
          context,
          node -> {
            if (node.isSaturated) {
              reachElement(node, state);
            }
          });
    } else if (includesIndividuals
        && context.coreAtom != ClauseIndex.NONE
        && engine.clauses.getType(context.coreAtom) == ClauseIndex.NOMINAL) {
      reach(
          Vertices.toVertex(Vertices.INDIVIDUAL, engine.clauses.getIndividual(context.coreAtom)),
          state);
    }
    if (state < automaton.getStateCount()) {
      takeDetours(Vertices.toVertex(Vertices.CONTEXT, context.id), state);
      context.forEachPredecessorList((predecessors, letter) -> {
        int next = automaton.getTarget(state, letter);
        if (next != ClauseIndex.NONE) {
          reachContexts(predecessors, next);
        }
      });
    }
  }

  private void visitUnnamed(SatisfiabilityNode node, int state) {
    takeDetours(Vertices.toVertex(node), state);
    for (ExistentialEdge edge : node.getIncomingEdges()) {
      follow(edge.label.getInverse(), edge.source, state);
    }
    if (includesIndividuals && node.modelVersion != 0) {
      for (Element.Edge edge : node.edges) {
        if (edge.target instanceof Individual) {
          follow(edge.label, edge.target, state);
        }
      }
    }
  }

  private void visitIndividual(Individual individual, int state) {
    if (isUpperBound
        && automaton.getDetourTargets(state).length > 0
        && hasUnnamedSuccessor(individual)) {
      takeDetours(Vertices.toVertex(individual), state);
    }
    for (Element.Edge edge : individual.edges) {
      if (!(edge.target instanceof SatisfiabilityNode)
          && (isUpperBound || individual.certainLabel.contains(((ExistentialEdge) edge).some))) {
        follow(edge.label, edge.target == null ? individual : edge.target, state);
      }
    }
  }

  private void takeDetours(int vertex, int state) {
    for (int next : isUpperBound ? automaton.getDetourTargets(state) : IntList.NONE) {
      reach(vertex, next);
    }
  }

  private void follow(EdgeLabel label, Element neighbour, int state) {
    for (int letter : label.letters) {
      int next = automaton.getTarget(state, letter);
      if (next != ClauseIndex.NONE) {
        reachElement(neighbour, next);
      }
    }
  }

  private void reachContexts(IntList ids, int state) {
    for (int i = 0; i < ids.size(); i++) {
      reachContext(ids.get(i), state);
    }
  }

  /** For the upper bound, a context that needs search is no model; its elements stand for it. */
  private void reachContext(int id, int state) {
    int vertex = Vertices.toVertex(Vertices.CONTEXT, id);
    if (!reached[state].get(vertex)) {
      Context context = engine.saturator.getContextById(id);
      if (!context.isDiscarded()
          && !context.isContradictory()
          && !(isUpperBound && context.needsSearch())) {
        reach(vertex, state);
      }
    }
  }

  /** Takes null for the source of an obsolete edge. */
  private void reachElement(Element element, int state) {
    if (element instanceof Individual
        ? includesIndividuals
        : element != null && !((SatisfiabilityNode) element).isDiscarded) {
      reach(Vertices.toVertex(element), state);
    }
  }

  private void reach(int vertex, int state) {
    if (!reached[state].get(vertex)) {
      reached[state].set(vertex);
      pending.add(vertex).add(state);
    }
  }
}
