package org.r2o2.core.paths;

import java.util.BitSet;
import java.util.function.IntConsumer;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.clauses.PathAutomaton;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * Finds the individuals to which one role leads in a {@link PathGraph}. A <em>position</em> is a
 * state of the role's automaton at a node. The nodes are the individuals, followed by the unnamed
 * elements that a path has entered from an individual, and so may leave towards any predecessor.
 */
final class RoleWalker {
  /** The number of states, with the one that has no transitions. */
  final int stride;

  private final PathGraph graph;
  private final PathAutomaton automaton;
  private final int individualCount;

  /** Null if no path through an unnamed element can end at an individual. */
  private final Detours detours;

  private final PositionGraph positions = new PositionGraph(this::findSuccessors);
  private final IntSet successors = new IntSet();

  RoleWalker(PathGraph graph, int role) {
    this.graph = graph;
    automaton = graph.clauses.automata.getAutomaton(role);
    stride = automaton.getStateCount() + 1;
    individualCount = graph.clauses.nominals.size();
    detours = !automaton.isSimple() && mayDetour() ? new Detours(graph, this) : null;
  }

  boolean isSimple() {
    return automaton.isSimple();
  }

  boolean hasTransitions(int state) {
    return state < stride - 1;
  }

  int getTarget(int state, int letter) {
    return hasTransitions(state) ? automaton.getTarget(state, letter) : ClauseIndex.NONE;
  }

  int toPosition(int node, int state) {
    long position = (long) node * stride + state;
    if (position >= Integer.MAX_VALUE) {
      throw new IncompleteException("a property has more than 2^31 pairs of a node and a state");
    }
    return (int) position;
  }

  /** Reports the representatives of the subject's values; some may repeat. */
  void forEachValue(int representative, IntConsumer action) {
    positions.forEachReachable(
        toPosition(representative, 0),
        position -> {
          graph.poll();
          if (position / stride < individualCount && automaton.isAccepting(position % stride)) {
            action.accept(position / stride);
          }
        });
  }

  private IntList findSuccessors(int position) {
    int node = position / stride;
    int state = position % stride;
    successors.clear();
    if (hasTransitions(state)) {
      if (node < individualCount) {
        leaveIndividual(node, state);
      } else {
        leaveUnnamed(graph.getVertex(node - individualCount), state);
      }
    }
    return successors;
  }

  private boolean mayDetour() {
    BitSet letters = automaton.getLetters();
    return graph.clauses.hasNominalConcepts()
        || letters.stream()
            .anyMatch(letter ->
                letters.get(graph.clauses.roles.getInverse(letter))
                    || automaton.isMergeable(letter));
  }

  private void leaveIndividual(int individual, int state) {
    IntList edges = graph.getEdges(individual);
    for (int i = 0; i < edges.size(); i += 2) {
      int next = automaton.getTarget(state, edges.get(i));
      if (next != ClauseIndex.NONE) {
        reach(graph.findRepresentative(edges.get(i + 1)), next);
      }
    }
    Vertex root = graph.getRoot(individual);
    for (int i = 0; i < root.loops.size(); i++) {
      reach(individual, automaton.getTarget(state, root.loops.get(i)));
    }
    if (detours != null) {
      if (!root.children.isEmpty()) {
        takeDetours(individual, root, state);
      }
      graph.getUnnamedPredecessors(individual).forEach(link -> follow(link, state));
    }
  }

  private void leaveUnnamed(Vertex vertex, int state) {
    takeDetours(individualCount + vertex.id, vertex, state);
    vertex.parents.forEach(link -> follow(link, state));
  }

  private void takeDetours(int node, Vertex vertex, int state) {
    Detours.Summary summary = detours.getSummary(vertex, state);
    for (int i = 1; i < summary.states.size(); i++) {
      reach(node, summary.states.get(i));
    }
    for (int i = 0; i < summary.exits.size(); i++) {
      successors.insert(summary.exits.get(i));
    }
  }

  private void follow(Vertex.Link link, int state) {
    for (int letter : link.label.letters) {
      int next = automaton.getTarget(state, letter);
      if (next != ClauseIndex.NONE && link.target.isRoot()) {
        link.target.individuals.stream().forEach(individual -> reach(individual, next));
      } else {
        reach(individualCount + link.target.id, next);
      }
    }
  }

  private void reach(int node, int state) {
    if (state != ClauseIndex.NONE) {
      successors.insert(toPosition(node, state));
    }
  }
}
