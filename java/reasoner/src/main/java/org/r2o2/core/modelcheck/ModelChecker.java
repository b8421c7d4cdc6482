package org.r2o2.core.modelcheck;

import static org.r2o2.core.modelcheck.InvalidModelException.require;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.clauses.RoleHierarchy;
import org.r2o2.core.data.ValueGroup;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.util.IntList;

/**
 * Confirms that elements form a model of the clauses. A class or an individual is reported to lack
 * a type only after an element without that type has passed here. The check stops at contexts that
 * need no search, because their saturation is a model.
 */
public final class ModelChecker {
  private static final int VISITED = 1;
  private static final int COUNTED_WITHOUT_PREDECESSOR = 2;

  private final ClauseIndex clauses;
  private final ResourceBudget budget;
  private final DataCheck dataCheck;

  /** Null without rules and keys. */
  private final RuleCheck ruleCheck;

  /** The unnamed elements that the current check has reached. */
  private final List<Element> visited = new ArrayList<>();

  public ModelChecker(ClauseIndex clauses, ResourceBudget budget) {
    this.clauses = clauses;
    this.budget = budget;
    dataCheck = new DataCheck(clauses);
    ruleCheck = clauses.getRules() == null ? null : new RuleCheck(clauses, budget);
  }

  /** Checks what has changed among the individuals, and everything that they lead to. */
  public void checkAbox(AboxModel model) {
    checkReachable(() -> {
      List<Individual> changed = new AboxStructureCheck(clauses, model).checkChanges();
      for (Individual individual : changed) {
        if (individual.representative == individual) {
          checkElement(individual);
        }
      }
      if (ruleCheck != null) {
        checkRules(model, changed);
      }
    });
  }

  private void checkRules(AboxModel model, List<Individual> changed) {
    IntList indexes = new IntList();
    for (Individual individual : changed) {
      indexes.add(individual.index);
      ruleCheck.startReading(individual.index);
      if (individual.representative == individual) {
        ruleCheck.readLabel(individual.index, individual.label);
        for (Element.Edge edge : individual.edges) {
          Element target = edge.target == null ? individual : edge.target;
          if (target instanceof Individual) {
            ruleCheck.readEdge(individual.index, edge.label, ((Individual) target).index);
          }
        }
        ruleCheck.readValues(individual.index, checkData(individual.label, new IntList(), true));
      }
    }
    ruleCheck.checkMatches(
        indexes, model.size(), index -> model.getIndividual(index).label, (index, atom) -> false);
  }

  /** Checks an unnamed element without a predecessor, and everything that it leads to. */
  public void checkTree(Element root) {
    if (!root.isSaturated) {
      checkReachable(() -> {
        visit(root);
        checkWithoutPredecessor(root);
      });
    }
  }

  /** Whether an unnamed element passed without a predecessor before an edit, and still does. */
  public boolean isStillValid(Element element) {
    return element.checkerFlags == (VISITED | COUNTED_WITHOUT_PREDECESSOR)
        && passes(() -> {
          checkUnnamed(element);
          checkCardinalities(element, mergeEdges(element, element.edges));
        });
  }

  /**
   * Whether an unchanged element is still valid after an edit has changed the unnamed target of an
   * uncounted edge.
   */
  public boolean isEdgeStillValid(Element element, Element.Edge edge) {
    return passes(() -> {
      // The element's own restrictions still hold, because labels only grow.
      checkUniversals(edge.target, edge.label.getInverse(), element);
      if (!edge.target.isSaturated) {
        checkSuccessor(element, edge);
      }
    });
  }

  /**
   * Checks a copy of an unnamed element without a predecessor, with other edges to individuals. The
   * copy leaves out the counted successors that the new neighbours make unnecessary.
   */
  void checkCopy(Element copy, Element element, List<Element.Edge> namedEdges) {
    List<Element.Edge> edges = new ArrayList<>(namedEdges);
    for (Element.Edge edge : element.edges) {
      if (!(edge.target instanceof Individual)) {
        edges.add(createEdge(edge.label, edge.target, edge.count));
      }
    }
    copy.label = element.label;
    copy.isSaturated = element.isSaturated;
    copy.edges = edges;
    try {
      checkReachable(() -> {
        for (Element.Edge edge : edges.subList(namedEdges.size(), edges.size())) {
          if (edge.target != null && edge.label.isCounted()) {
            edge.count -= countSurplus(copy, edge);
          }
        }
        edges.removeIf(edge -> edge.count == 0);
        checkElement(copy);
        checkCardinalities(copy, mergeEdges(copy, edges));
      });
    } finally {
      copy.edges = List.of();
    }
  }

  /** How many of the edge's neighbours no at-least restriction of the element needs. */
  private long countSurplus(Element element, Element.Edge edge) {
    long surplus = edge.count;
    for (int some : summarize(element).collect(summary -> summary.existentials)) {
      if (countMatches(element, edge, some) > 0) {
        long supply = 0;
        for (Element.Edge other : element.edges) {
          supply += countMatches(element, other, some);
        }
        surplus = Math.min(surplus, Math.max(0, supply - clauses.getMinimum(some)));
      }
    }
    return surplus;
  }

  private boolean passes(Runnable check) {
    try {
      checkReachable(check);
      return true;
    } catch (InvalidModelException e) {
      return false;
    }
  }

  private void checkReachable(Runnable checkRoots) {
    try {
      checkRoots.run();
      for (int i = 0; i < visited.size(); i++) {
        checkUnnamed(visited.get(i));
      }
      visited.clear();
    } finally {
      // After a failure or a cancellation, none of them counts as checked.
      visited.forEach(element -> element.checkerFlags = 0);
      visited.clear();
    }
  }

  private void visit(Element element) {
    if ((element.checkerFlags & VISITED) == 0) {
      element.checkerFlags |= VISITED;
      visited.add(element);
    }
  }

  private void checkUnnamed(Element element) {
    require(
        summarize(element).collect(summary -> summary.nominals).length == 0,
        "an unnamed element has a nominal");
    checkElement(element);
  }

  private void checkElement(Element element) {
    budget.checkLimits();
    require(
        element.label.contains(ClauseIndex.TOP) && summarize(element).openHeads.isEmpty(),
        "a clause is violated");
    if (ruleCheck == null || !(element instanceof Individual)) {
      checkData(element.label, new IntList(), element instanceof Individual);
    }
    List<Element.Edge> edges = mergeEdges(element, element.edges);
    for (Element.Edge edge : edges) {
      checkEdge(element, edge);
    }
    if (element instanceof Individual) {
      checkCardinalities(element, edges);
    }
  }

  /** Returns the data values of an element that has a label and more value atoms. */
  List<ValueGroup> checkData(ConceptSet label, IntList valueAtoms, boolean isIndividual) {
    LayerSummary summary = LayerSummary.summarize(label, clauses);
    return !summary.demandsData() && valueAtoms.isEmpty()
        ? List.of()
        : dataCheck.check(
            IntList.of(summary.collect(layer -> layer.dataAtoms)).addAll(valueAtoms).toArray(),
            isIndividual ? clauses.getData().getMinRegionSize() : 0);
  }

  void checkEdge(Element element, Element.Edge edge) {
    Element target = edge.target == null ? element : edge.target;
    checkUniversals(element, edge.label, target);
    checkUniversals(target, edge.label.getInverse(), element);
    if (edge.target == null) {
      checkLoop(element, edge.label);
    } else if (target instanceof Individual) {
      require(
          ((Individual) target).representative == target, "an edge leads to a merged individual");
      require(
          element instanceof Individual || !isCounted(target, edge.label.getInverse(), element),
          "an individual counts the copies of an unnamed element");
    } else if (!target.isSaturated) {
      checkSuccessor(element, edge);
    }
  }

  private void checkSuccessor(Element element, Element.Edge edge) {
    Element successor = edge.target;
    boolean isNamed = element instanceof Individual;
    visit(successor);
    // A successor may have a second edge to the individual that is its predecessor.
    if (isCounted(successor, edge.label.getInverse(), null)
        || isNamed && clauses.roles.hasDisjointRoles()) {
      List<Element.Edge> edges = new ArrayList<>(successor.edges);
      edges.add(createEdge(edge.label.getInverse(), isNamed ? element : copyLabel(element), 1));
      checkCardinalities(successor, mergeEdges(successor, edges));
    } else {
      checkWithoutPredecessor(successor);
    }
  }

  private void checkWithoutPredecessor(Element element) {
    if ((element.checkerFlags & COUNTED_WITHOUT_PREDECESSOR) == 0) {
      checkCardinalities(element, mergeEdges(element, element.edges));
      element.checkerFlags |= COUNTED_WITHOUT_PREDECESSOR;
    }
  }

  private void checkUniversals(Element source, EdgeLabel label, Element target) {
    LayerSummary topLayer = summarize(source);
    for (LayerSummary summary = topLayer; summary != null; summary = summary.base) {
      boolean mayCache = summary != topLayer && !clauses.undoLog.isRecording();
      require(
          summary.areUniversalsSatisfied(label, target.label, mayCache),
          "a universal restriction is violated");
    }
  }

  private void checkLoop(Element element, EdgeLabel label) {
    for (int i = 0; i < clauses.loopTests.size(); i += 2) {
      require(
          !label.roles.get(clauses.loopTests.get(i))
              || element.label.contains(clauses.loopTests.get(i + 1)),
          "an element with a loop lacks the loop's atom");
    }
  }

  private void checkCardinalities(Element element, List<Element.Edge> edges) {
    int cursor = 0;
    for (int some : summarize(element).collect(summary -> summary.existentials)) {
      // A context that needs no search has implicit successors, which nothing counts.
      long missingCount = element.isSaturated ? 0 : clauses.getMinimum(some);
      // Edges mostly come in the order of their restrictions, so the scan resumes at the cursor.
      for (int triedCount = 0; missingCount > 0; triedCount++) {
        require(triedCount < edges.size(), "an at-least restriction is violated");
        cursor = (cursor + 1) % edges.size();
        missingCount -= countMatches(element, edges.get(cursor), some);
      }
    }
    edges.removeIf(edge -> !edge.label.isCounted());
    if (!edges.isEmpty()) {
      for (int atMost : summarize(element).collect(summary -> summary.atMosts)) {
        long count = 0;
        for (Element.Edge edge : edges) {
          count += countMatches(element, edge, atMost);
        }
        require(count <= clauses.getMaximum(atMost), "an at-most restriction is violated");
      }
    }
  }

  /** How many of the edge's neighbours are in the role and the filler of a restriction. */
  private long countMatches(Element element, Element.Edge edge, int restriction) {
    if (!edge.label.roles.get(clauses.getRole(restriction))) {
      return 0;
    }
    int filler = clauses.getFiller(restriction);
    if (edge.target == null) {
      return filler == ClauseIndex.SELF || element.label.contains(filler) ? 1 : 0;
    }
    return filler != ClauseIndex.SELF && edge.target.label.contains(filler) ? edge.count : 0;
  }

  /** Whether an at-most restriction of the element counts the neighbour, or any if that is null. */
  private boolean isCounted(Element element, EdgeLabel label, Element neighbour) {
    if (label.isCounted()) {
      for (int atMost : summarize(element).collect(summary -> summary.atMosts)) {
        if (label.roles.get(clauses.getRole(atMost))
            && (neighbour == null || neighbour.label.contains(clauses.getFiller(atMost)))) {
          return true;
        }
      }
    }
    return false;
  }

  /** The edges, with one for all that lead to the same individual and one for all loops. */
  private List<Element.Edge> mergeEdges(Element element, List<? extends Element.Edge> edges) {
    List<Element.Edge> merged = new ArrayList<>(edges.size());
    Map<Element, EdgeLabel> labelsByTarget = new LinkedHashMap<>(4);
    RoleHierarchy roles = clauses.roles;
    for (Element.Edge edge : edges) {
      if (edge.target == null || edge.target == element && element instanceof Individual) {
        labelsByTarget.merge(null, roles.merge(edge.label, edge.label.getInverse()), roles::merge);
      } else if (edge.target instanceof Individual) {
        labelsByTarget.merge(edge.target, edge.label, roles::merge);
      } else {
        require(edge.target.label != null, "a successor has no label");
        merged.add(edge);
      }
    }
    labelsByTarget.forEach((target, label) -> merged.add(createEdge(label, target, 1)));
    merged.forEach(edge -> require(!edge.label.isContradictory, "an edge is in disjoint roles"));
    return merged;
  }

  private LayerSummary summarize(Element element) {
    return LayerSummary.summarize(element.label, clauses);
  }

  /**
   * A predecessor as its successor sees it, which is never one of the successor's own successors.
   */
  private static Element copyLabel(Element element) {
    Element copy = new Element();
    copy.label = element.label;
    return copy;
  }

  static Element.Edge createEdge(EdgeLabel label, Element target, long count) {
    Element.Edge edge = new Element.Edge();
    edge.label = label;
    edge.count = count;
    edge.target = target;
    return edge;
  }
}
