package org.r2o2.core.abox;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.model.IndividualGraph;
import org.r2o2.core.modelcheck.AbstractionCheck;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Message;
import org.r2o2.core.search.SatisfiabilityNode;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntQueue;
import org.r2o2.core.util.IntSet;

/**
 * Completes the certain contexts to a model, in which each individual is a copy of an unnamed
 * element. What an element's choices send along an edge is <em>assumed</em> of the neighbour. No
 * choice is taken back across an edge. Within a scope, every change is logged for rollback.
 */
final class ElementAssigner {
  private final AboxSaturator abox;
  private final ClauseIndex clauses;
  private final IndividualGraph graph;
  private final NamedElements namedElements;
  private final AbstractionCheck check;
  private final List<SatisfiabilityNode> elements = new ArrayList<>();

  /** By representative, the assumed atoms in ascending order. */
  private final List<int[]> assumedAtoms = new ArrayList<>();

  /** Whether any individual has had an element that is more than its certain context. */
  boolean hasSearchedElements;

  /** The at-most restrictions that an element has had to avoid; a scope may have added some. */
  final IntSet exceededAtMosts = new IntSet();

  private final IntQueue queue = new IntQueue();
  private final IntQueue unchecked = new IntQueue();

  ElementAssigner(AboxSaturator abox) {
    this.abox = abox;
    clauses = abox.clauses;
    graph = abox.graph;
    namedElements = abox.namedElements;
    check =
        new AbstractionCheck(
            clauses, abox.saturator.budget, graph, elements::get, namedElements.builder.model);
  }

  SatisfiabilityNode getElement(int representative) {
    return elements.get(representative);
  }

  /** Drops all assumptions, and returns the individuals that have to be assigned again. */
  IntList retractChoices() {
    IntList individuals = new IntList();
    for (int individual = 0; individual < graph.size(); individual++) {
      if (graph.isRepresentative(individual) && hasUncertainAtoms(individual)) {
        set(assumedAtoms, individual, IntList.NONE);
        individuals.add(individual);
      }
    }
    return individuals;
  }

  /**
   * Gives the individuals new elements, and checks the resulting model.
   *
   * @param avoidedAtoms by representative, the atoms that its element should lack if it can
   * @throws AbstractionException if the result is no model
   */
  void assignElements(int[] individuals, IntFunction<int[]> avoidedAtoms) {
    while (elements.size() < graph.size()) {
      elements.add(null);
      assumedAtoms.add(IntList.NONE);
    }
    queue.removeAll();
    unchecked.removeAll();
    namedElements.resetVersionCount();
    Arrays.stream(individuals).forEach(queue::add);
    while (!queue.isEmpty()) {
      while (!queue.isEmpty()) {
        abox.saturator.budget.countLinearStep();
        int individual = queue.remove();
        unchecked.add(individual);
        if (graph.isRepresentative(individual)) {
          assignElement(individual, avoidedAtoms.apply(individual));
        }
      }
      if (clauses.hasNominalConcepts()) {
        enqueueOutdated();
      }
    }
    if (!check.isModel(unchecked.removeAll())) {
      throw new AbstractionException("the copies of the elements are no model");
    }
  }

  private boolean hasUncertainAtoms(int individual) {
    return elements.get(individual).label != abox.getContext(individual);
  }

  private void assignElement(int individual, int[] avoided) {
    Context certain = abox.getContext(individual);
    int[] assumed = assumedAtoms.get(individual);
    Context core = assumed.length == 0 ? certain : abox.saturator.getExtension(certain, assumed);
    SatisfiabilityNode element = constructFitting(individual, core, avoided);
    if (element == null && avoided.length > 0) {
      element = constructFitting(individual, core, IntList.NONE);
    }
    if (element == null) {
      throw new AbstractionException("a context has no element");
    }
    set(elements, individual, element);
    hasSearchedElements |= !element.isSaturated || core != certain;
    if (clauses.hasNominalConcepts()) {
      namedElements.publishLabels(abox.summarize(certain), element.label, certain);
    }
    if (element.label != certain) {
      sendMessages(individual, element.label);
      graph.forEachNominalConclusion(individual, element.label, atom -> assume(individual, atom));
    }
  }

  /** An element that has not chosen an at-most restriction which the neighbours exceed, or null. */
  private SatisfiabilityNode constructFitting(int individual, Context core, int[] avoided) {
    int[] forbidden = avoided;
    while (true) {
      SatisfiabilityNode element = namedElements.builder.construct(core, forbidden);
      if (element.nogood != null || element.undecided != null) {
        return null;
      }
      IntList exceeded = new IntList();
      for (ConceptSet layer = element.label; layer != core; layer = layer.base) {
        exceeded.addAll(layer.getOwnAtMosts());
      }
      exceeded.retainIf(atMost ->
          abox.localRules.findCountedNeighbours(individual, atMost).size()
              > clauses.getMaximum(atMost));
      if (exceeded.isEmpty()) {
        return element;
      }
      exceeded.stream().forEach(exceededAtMosts::insert);
      forbidden = exceeded.addAll(forbidden).toSortedSet();
    }
  }

  private void sendMessages(int sender, ConceptSet label) {
    IntList edges = graph.getEdges(sender);
    int[] message = IntList.NONE;
    for (int i = 0; i < edges.size(); i += 2) {
      if (i == 0 || edges.get(i) != edges.get(i - 2)) {
        EdgeLabel edgeLabel = clauses.roles.getLabel(edges.get(i));
        Message sent = abox.saturator.getMessage(label, edgeLabel);
        boolean isCertain = sent == abox.saturator.getMessage(abox.getContext(sender), edgeLabel);
        message = isCertain ? IntList.NONE : sent.atoms;
      }
      for (int atom : message) {
        assume(graph.findRepresentative(edges.get(i + 1)), atom);
      }
    }
  }

  private void assume(int individual, int atom) {
    int[] assumed = assumedAtoms.get(individual);
    if (Arrays.binarySearch(assumed, atom) < 0 && !abox.getContext(individual).contains(atom)) {
      set(assumedAtoms, individual, IntList.of(assumed).add(atom).toSortedSet());
      queue.add(individual);
    }
  }

  private void enqueueOutdated() {
    for (int individual : namedElements.takeOutdated(elements)) {
      if (graph.isRepresentative(individual)) {
        queue.add(individual);
      }
    }
  }

  private <E> void set(List<E> list, int index, E value) {
    E previous = list.set(index, value);
    if (previous != value && clauses.undoLog.isRecording()) {
      clauses.undoLog.record(() -> list.set(index, previous));
    }
  }
}
