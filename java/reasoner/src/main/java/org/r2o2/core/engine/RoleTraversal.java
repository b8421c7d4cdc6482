package org.r2o2.core.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.clauses.PathAutomaton;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.PartialOrder;

/**
 * Finds the classes of the elements to which one role leads in the unravelling of an {@link
 * ElementGraph}, on the product of that graph and the role's automaton.
 *
 * <p>A path from the root of a tree is a descent, with detours that return to the element at which
 * they started. A detour becomes a summary edge between two states of one vertex, as in
 * interprocedural reachability, so the result is exact although successors are shared.
 */
final class RoleTraversal {
  /** The result if a path reaches an individual, beyond which the graph has no information. */
  static final int[] UNBOUNDED = {ClauseIndex.NONE};

  /** In place of a label id, marks a summary edge. */
  private static final int SUMMARY = -1;

  private final ElementGraph graph;
  private final PathAutomaton automaton;
  private final PartialOrder order;
  private final ResourceBudget budget;

  /** By state, and by twice the label id plus 1 for the inverse, the target states. */
  private final int[][][] transitions;

  /** A superset of the vertices at which a path can start. */
  private final BitSet startVertices;

  private final LongIntMap itemIds = new LongIntMap();
  private final List<Item> items = new ArrayList<>();
  private final Deque<Item> itemsWithNewStates = new ArrayDeque<>();
  private int expandedCount;

  /** The items below this id have reached their fixpoint. */
  private int completeCount;

  /** By the successors of a root, its result. Many classes inherit all their edges. */
  private final Map<IntArrayKey, int[]> resultsBySuccessors = new HashMap<>();

  private int currentStamp;

  /** A vertex in a state of the automaton. */
  private static final class Item {
    private final int id;
    private final int vertex;
    private final int state;
    private final IntList successors = new IntList();
    private boolean leadsToIndividual;
    private int visitStamp;

    /** The other states that summary edges reach from here; null if there are none. */
    private IntSet detourStates;

    /** How many of {@link #detourStates} the predecessors have received. */
    private int propagatedCount;

    /** Pairs of a predecessor and the label id of its edge; null once the item is complete. */
    private IntList predecessors = new IntList();

    Item(int id, int vertex, int state) {
      this.id = id;
      this.vertex = vertex;
      this.state = state;
    }
  }

  /** {@code graph} must not grow afterwards. */
  RoleTraversal(
      ElementGraph graph, PathAutomaton automaton, PartialOrder order, ResourceBudget budget) {
    this.graph = graph;
    this.automaton = automaton;
    this.order = order;
    this.budget = budget;
    transitions = new int[automaton.getStateCount()][][];
    startVertices = graph.findSources(labelId -> getTargets(0, labelId, false).length > 0);
  }

  /** The minimal classes of the root's neighbours in ascending order, or {@link #UNBOUNDED}. */
  int[] findFillers(int root) {
    if (!startVertices.get(root)) {
      return IntList.NONE;
    }
    Item start = internItem(root, 0);
    runToFixpoint();
    return start.leadsToIndividual
        ? UNBOUNDED
        : resultsBySuccessors.computeIfAbsent(
            new IntArrayKey(start.successors.toArray()), unused -> collectFillers(start));
  }

  private int[] collectFillers(Item start) {
    budget.checkLimits();
    currentStamp++;
    IntList groups = new IntList();
    IntList pending = IntList.of(start.id);
    while (!pending.isEmpty()) {
      IntList successors = items.get(pending.pop()).successors;
      for (int i = 0; i < successors.size(); i++) {
        Item item = items.get(successors.get(i));
        if (item.leadsToIndividual) {
          return UNBOUNDED;
        }
        if (item.visitStamp != currentStamp) {
          item.visitStamp = currentStamp;
          pending.add(item.id);
          if (automaton.isAccepting(item.state)) {
            groups.addAll(graph.getGroups(item.vertex));
          }
        }
      }
    }
    return order.findMinimal(groups);
  }

  private void runToFixpoint() {
    while (expandedCount < items.size() || !itemsWithNewStates.isEmpty()) {
      if (expandedCount < items.size()) {
        expandItem(items.get(expandedCount++));
      } else {
        propagateDetourStates(itemsWithNewStates.pop());
      }
    }
    for (; completeCount < items.size(); completeCount++) {
      items.get(completeCount).predecessors = null;
    }
  }

  private void expandItem(Item item) {
    if ((item.id & 0xFF) == 0) {
      budget.checkLimits();
    }
    int[] edges =
        item.state == automaton.getStateCount() ? IntList.NONE : graph.getEdges(item.vertex);
    for (int i = 0; i < edges.length; i += 2) {
      for (int state : getTargets(item.state, edges[i], false)) {
        if (edges[i + 1] == ElementGraph.INDIVIDUAL) {
          item.leadsToIndividual = true;
        } else if (edges[i + 1] == ElementGraph.LOOP) {
          addSummaryEdge(item, state);
        } else {
          addEdge(item, edges[i], internItem(edges[i + 1], state));
        }
      }
      if (edges[i + 1] == ElementGraph.LOOP) {
        receiveState(item, edges[i], item.state);
      }
    }
  }

  private void addEdge(Item source, int labelId, Item target) {
    source.successors.add(target.id);
    if (target.predecessors != null) {
      target.predecessors.add(source.id).add(labelId);
    }
    receiveState(source, labelId, target.state);
    for (int i = 0; target.detourStates != null && i < target.detourStates.size(); i++) {
      receiveState(source, labelId, target.detourStates.get(i));
    }
  }

  private void addSummaryEdge(Item item, int state) {
    if (state != item.state && (item.detourStates == null || !item.detourStates.contains(state))) {
      addEdge(item, SUMMARY, internItem(item.vertex, state));
    }
  }

  /** Takes note that a path can be in {@code state} at the end of one of the item's edges. */
  private void receiveState(Item item, int labelId, int state) {
    if (labelId != SUMMARY) {
      for (int returnState : getTargets(state, labelId, true)) {
        addSummaryEdge(item, returnState);
      }
    } else if (state != item.state) {
      item.detourStates = item.detourStates == null ? new IntSet() : item.detourStates;
      if (item.detourStates.insert(state)) {
        itemsWithNewStates.push(item);
      }
    }
  }

  private void propagateDetourStates(Item item) {
    while (item.propagatedCount < item.detourStates.size()) {
      int state = item.detourStates.get(item.propagatedCount++);
      for (int i = 0; i < item.predecessors.size(); i += 2) {
        receiveState(items.get(item.predecessors.get(i)), item.predecessors.get(i + 1), state);
      }
    }
  }

  private Item internItem(int vertex, int state) {
    long key = LongIntMap.packPair(state, vertex);
    int id = itemIds.get(key);
    if (id == LongIntMap.ABSENT) {
      id = items.size();
      itemIds.put(key, id);
      items.add(new Item(id, vertex, state));
    }
    return items.get(id);
  }

  private int[] getTargets(int state, int labelId, boolean isInverse) {
    if (state == automaton.getStateCount()) {
      return IntList.NONE;
    }
    if (transitions[state] == null) {
      transitions[state] = new int[2 * graph.getLabelCount()][];
    }
    int column = 2 * labelId + (isInverse ? 1 : 0);
    if (transitions[state][column] == null) {
      EdgeLabel label = graph.getLabel(labelId);
      IntList targets = new IntList();
      for (int letter : (isInverse ? label.getInverse() : label).letters) {
        targets.add(automaton.getTarget(state, letter));
      }
      targets.retainIf(target -> target != ClauseIndex.NONE);
      transitions[state][column] = targets.toSortedSet();
    }
    return transitions[state][column];
  }
}
