package org.r2o2.core.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.PartialOrder;

/**
 * Finds the entailed inclusions A ⊑ ∃r.B between named classes, for all A and B at once. The
 * contexts give a lower bound, which is exact where they need no search, and the stored models give
 * an upper bound. Only the fillers between the two are tested. An edit invalidates the instance.
 */
public final class RelationReasoner {
  private final Engine engine;
  private final PartialOrder order;
  private final int[][] children;
  private final ElementGraph graph;

  /** By group, the term of one member. */
  private final int[] representatives;

  /** By group, the vertex of its context. */
  private final int[] contextVertices;

  /** By group, the vertices of its unnamed instances; null if its context needs no search. */
  private final int[][] witnessVertices;

  /**
   * Copies the contexts and models of all classes.
   *
   * @param order the hierarchy of the satisfiable classes, whose node 0 has owl:Thing
   * @param termsByGroup for each node of {@code order}, its equivalent classes
   */
  public RelationReasoner(Engine engine, PartialOrder order, int[][] termsByGroup) {
    this.engine = engine;
    this.order = order;
    children = order.findChildren();
    engine.updater.completeDefinitions();
    engine.classifier.classify();
    int[] groupsByAtom = new int[engine.clauses.size()];
    Arrays.fill(groupsByAtom, ClauseIndex.NONE);
    representatives = new int[order.size()];
    for (int group = 0; group < order.size(); group++) {
      for (int term : termsByGroup[group]) {
        groupsByAtom[engine.findAtom(term)] = group;
      }
      representatives[group] = termsByGroup[group][0];
    }
    graph = new ElementGraph(engine, order, groupsByAtom);
    contextVertices = new int[order.size()];
    witnessVertices = new int[order.size()][];
    for (int group = 0; group < order.size(); group++) {
      Subsumers subsumers = engine.store.get(engine.findAtom(representatives[group]));
      contextVertices[group] = graph.addContext(subsumers.context);
      if (subsumers.context.needsSearch()) {
        witnessVertices[group] = subsumers.witnesses.stream().mapToInt(graph::addElement).toArray();
      }
    }
  }

  public boolean belongsTo(Engine other) {
    return engine == other;
  }

  /** By group, the minimal groups B with group ⊑ ∃property.B. This adds terms to the table. */
  public int[][] findFillers(int property) {
    int[][] fillers = new int[order.size()][];
    int role = engine.clauses.roles.findRole(property);
    if (role == ClauseIndex.NONE) {
      Arrays.fill(fillers, IntList.NONE);
      return fillers;
    }
    RoleTraversal traversal =
        new RoleTraversal(
            graph, engine.clauses.automata.getAutomaton(role), order, engine.saturator.budget);
    // Within one scope, the tests share the successors that they construct.
    return engine.runQuery(() -> {
      for (int group = 0; group < order.size(); group++) {
        fillers[group] = traversal.findFillers(contextVertices[group]);
        if (witnessVertices[group] != null) {
          fillers[group] = completeFillers(group, property, traversal, fillers);
        }
      }
      return fillers;
    });
  }

  /** {@code fillers} is final for the parents of {@code group}, and a lower bound for itself. */
  private int[] completeFillers(int group, int property, RoleTraversal traversal, int[][] fillers) {
    for (int vertex : witnessVertices[group]) {
      if (Arrays.equals(traversal.findFillers(vertex), fillers[group])) {
        return fillers[group];
      }
    }
    List<int[]> upperBounds = new ArrayList<>();
    for (int vertex : witnessVertices[group]) {
      int[] minimal = traversal.findFillers(vertex);
      if (minimal != RoleTraversal.UNBOUNDED) {
        upperBounds.add(order.findClosure(minimal));
      }
    }
    IntList lowerBound = IntList.of(fillers[group]);
    for (int parent : order.getParents(group)) {
      lowerBound.addAll(fillers[parent]);
    }
    IntSet proved = new IntSet();
    Arrays.stream(order.findClosure(lowerBound.toArray())).forEach(proved::insert);
    IntSet tested = new IntSet();
    IntList frontier = findFrontier(proved, upperBounds, tested);
    while (!frontier.isEmpty()) {
      testFillers(group, property, frontier.toArray(), proved);
      frontier = findFrontier(proved, upperBounds, tested);
    }
    return order.findMinimal(proved);
  }

  /** The untested groups within all upper bounds whose parents are proved; marks them as tested. */
  private IntList findFrontier(IntSet proved, List<int[]> upperBounds, IntSet tested) {
    IntList frontier = IntList.of(upperBounds.isEmpty() ? new int[] {0} : upperBounds.get(0));
    for (int i = 0; upperBounds.isEmpty() && i < proved.size(); i++) {
      frontier.addAll(children[proved.get(i)]);
    }
    frontier.retainIf(filler ->
        !proved.contains(filler)
            && Arrays.stream(order.getParents(filler)).allMatch(proved::contains)
            && upperBounds.stream().allMatch(bound -> Arrays.binarySearch(bound, filler) >= 0)
            && tested.insert(filler));
    return frontier;
  }

  /** One instance usually refutes all candidates. If there is none, the halves are tested. */
  private void testFillers(int group, int property, int[] candidates, IntSet proved) {
    TermFactory factory = new TermFactory(engine.terms);
    int union = factory.or(Arrays.stream(candidates).map(each -> representatives[each]).toArray());
    int restriction = factory.some(property, union);
    // Each test has the allowance of a query, because their number grows with the answer.
    ResourceBudget budget = engine.saturator.budget;
    budget.startCall(
        budget.getCancellation(), engine.clauses.size() + engine.clauses.assertedEdges.size());
    int atom = engine.findAtom(representatives[group]);
    if (!engine.classes.createSubsumptionTest(restriction).test(atom)) {
      return;
    }
    if (candidates.length == 1) {
      proved.insert(candidates[0]);
    } else {
      int middle = candidates.length / 2;
      testFillers(group, property, Arrays.copyOfRange(candidates, 0, middle), proved);
      testFillers(
          group, property, Arrays.copyOfRange(candidates, middle, candidates.length), proved);
    }
  }
}
