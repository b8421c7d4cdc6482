package org.r2o2.core.modelcheck;

import static org.r2o2.core.modelcheck.InvalidModelException.require;

import java.util.ArrayList;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * Checks that the individuals form one graph: each nominal has one element, each asserted edge is
 * there, and each edge is listed at both ends. The other checks can then look at one element at a
 * time.
 */
final class AboxStructureCheck {
  private final ClauseIndex clauses;
  private final AboxModel model;

  /** By the indexes of two individuals, an index into {@link #labels}. */
  private final LongIntMap edgeIndex = new LongIntMap();

  private final List<EdgeLabel> labels = new ArrayList<>();
  private final IntSet indexed = new IntSet();

  AboxStructureCheck(ClauseIndex clauses, AboxModel model) {
    this.clauses = clauses;
    this.model = model;
  }

  /**
   * Checks the changed individuals and the neighbours that the changes concern, and returns both.
   */
  List<Individual> checkChanges() {
    IntSet affected = new IntSet();
    for (Individual individual : model.takeUnchecked()) {
      affected.insert(individual.index);
      affected.insert(individual.representative.index);
      for (Element.Edge edge : individual.checkedEdges) {
        if (edge.target instanceof Individual) {
          addIfAffected((Individual) edge.target, individual, edge.label, affected);
        }
      }
      individual.checkedEdges = null;
      individual.hasUncheckedAtoms = false;
    }
    List<Individual> checked = new ArrayList<>();
    for (int index : affected.toArray()) {
      if (index < model.size()) {
        check(model.getIndividual(index));
        checked.add(model.getIndividual(index));
      }
    }
    return checked;
  }

  private void addIfAffected(
      Individual neighbour, Individual changed, EdgeLabel oldLabel, IntSet affected) {
    if (changed.hasUncheckedAtoms
        || !hasEdge(changed, oldLabel, neighbour)
        || !hasEdge(neighbour, oldLabel.getInverse(), changed)) {
      affected.insert(neighbour.index);
    }
  }

  private void check(Individual individual) {
    Individual element = individual.representative;
    require(
        element.representative == element
            && element.label.contains(clauses.nominals.get(individual.index)),
        "an individual has no element");
    if (individual != element) {
      return;
    }
    for (int nominal :
        LayerSummary.summarize(element.label, clauses).collect(summary -> summary.nominals)) {
      Individual member = model.getIndividual(clauses.getIndividual(nominal));
      require(member.representative == element, "an individual has two elements");
      checkAssertedEdges(member);
    }
    for (Element.Edge edge : individual.edges) {
      if (edge.target instanceof Individual) {
        require(
            hasEdge((Individual) edge.target, edge.label.getInverse(), element),
            "an edge is listed at one end only");
      }
    }
  }

  private void checkAssertedEdges(Individual subject) {
    IntList edges = clauses.assertedEdges.getEdges(subject.index);
    for (int i = 0; i < edges.size(); i += 2) {
      Individual target = model.getIndividual(edges.get(i + 1)).representative;
      require(
          hasEdge(subject.representative, clauses.roles.getLabel(edges.get(i)), target),
          "an asserted edge is missing");
    }
  }

  private boolean hasEdge(Individual source, EdgeLabel label, Individual target) {
    if (indexed.insert(source.index)) {
      source.edges.forEach(edge -> indexEdge(source, edge));
    }
    int index = edgeIndex.get(LongIntMap.packPair(source.index, target.index));
    return index != LongIntMap.ABSENT && labels.get(index).implies(label);
  }

  private void indexEdge(Individual source, Element.Edge edge) {
    Element target = edge.target == null ? source : edge.target;
    if (target instanceof Individual) {
      EdgeLabel label =
          target == source ? clauses.roles.merge(edge.label, edge.label.getInverse()) : edge.label;
      long key = LongIntMap.packPair(source.index, ((Individual) target).index);
      int index = edgeIndex.get(key);
      edgeIndex.put(key, labels.size());
      labels.add(
          index == LongIntMap.ABSENT ? label : clauses.roles.merge(labels.get(index), label));
    }
  }
}
