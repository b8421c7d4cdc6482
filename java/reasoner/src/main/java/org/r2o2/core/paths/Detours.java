package org.r2o2.core.paths;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * Summarises the paths that descend from a vertex into its tree. A path returns to the copy that it
 * came from, so this is the tabulation of a pushdown system (Reps, Horwitz and Sagiv, 1995).
 */
final class Detours {
  private final PathGraph graph;
  private final RoleWalker walker;
  private final LongIntMap summaryIndexes = new LongIntMap();
  private final List<Summary> summaries = new ArrayList<>();
  private final Deque<Summary> queue = new ArrayDeque<>();

  /** Where the paths that start at a vertex in one state can end. */
  static final class Summary {
    /** The states in which they are at the vertex again. */
    final IntSet states = new IntSet();

    /**
     * The {@link RoleWalker#toPosition positions} at which they leave the tree for an individual.
     */
    final IntSet exits = new IntSet();

    private final Vertex vertex;
    private final List<Summary> callers = new ArrayList<>(0);

    /** At the same indexes, the labels that lead back to the callers. */
    private final List<EdgeLabel> returnLabels = new ArrayList<>(0);

    private int processedStateCount;
    private int processedExitCount;

    private Summary(Vertex vertex) {
      this.vertex = vertex;
    }
  }

  Detours(PathGraph graph, RoleWalker walker) {
    this.graph = graph;
    this.walker = walker;
  }

  Summary getSummary(Vertex vertex, int state) {
    Summary summary = open(vertex, state);
    while (!queue.isEmpty()) {
      graph.poll();
      process(queue.pop());
    }
    return summary;
  }

  private Summary open(Vertex vertex, int state) {
    long key = LongIntMap.packPair(vertex.id, state);
    int index = summaryIndexes.get(key);
    if (index == LongIntMap.ABSENT) {
      index = summaries.size();
      summaries.add(new Summary(graph.expand(vertex)));
      summaryIndexes.put(key, index);
      addState(summaries.get(index), state);
    }
    return summaries.get(index);
  }

  private void process(Summary summary) {
    while (summary.processedStateCount < summary.states.size()) {
      int state = summary.states.get(summary.processedStateCount++);
      for (int i = 0; i < summary.callers.size(); i++) {
        returnState(summary.callers.get(i), summary.returnLabels.get(i), state);
      }
      followEdges(summary, state);
    }
    while (summary.processedExitCount < summary.exits.size()) {
      int exit = summary.exits.get(summary.processedExitCount++);
      summary.callers.forEach(caller -> addExit(caller, exit));
    }
  }

  private void followEdges(Summary summary, int state) {
    Vertex vertex = summary.vertex;
    for (int i = 0; i < vertex.loops.size(); i++) {
      addState(summary, walker.getTarget(state, vertex.loops.get(i)));
    }
    for (int i = 0; !vertex.isRoot() && i < vertex.namedEdges.size(); i += 2) {
      int next = walker.getTarget(state, vertex.namedEdges.get(i));
      if (next != ClauseIndex.NONE) {
        addExit(
            summary,
            walker.toPosition(graph.findRepresentative(vertex.namedEdges.get(i + 1)), next));
      }
    }
    for (Vertex.Link child : vertex.children) {
      for (int letter : child.label.letters) {
        int next = walker.getTarget(state, letter);
        if (next != ClauseIndex.NONE && walker.hasTransitions(next)) {
          subscribe(summary, child.label.getInverse(), open(child.target, next));
        }
      }
    }
  }

  private void subscribe(Summary caller, EdgeLabel returnLabel, Summary callee) {
    callee.callers.add(caller);
    callee.returnLabels.add(returnLabel);
    for (int i = 0; i < callee.processedStateCount; i++) {
      returnState(caller, returnLabel, callee.states.get(i));
    }
    for (int i = 0; i < callee.processedExitCount; i++) {
      addExit(caller, callee.exits.get(i));
    }
  }

  private void returnState(Summary caller, EdgeLabel returnLabel, int state) {
    for (int letter : returnLabel.letters) {
      addState(caller, walker.getTarget(state, letter));
    }
  }

  private void addState(Summary summary, int state) {
    if (state != ClauseIndex.NONE && summary.states.insert(state)) {
      queue.add(summary);
    }
  }

  private void addExit(Summary summary, int exit) {
    if (summary.exits.insert(exit)) {
      queue.add(summary);
    }
  }
}
