package org.r2o2.qtableau;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.r2o2.core.util.Digraph;
import org.r2o2.core.util.IntList;
import org.semanticweb.owlapi.model.OWLIndividual;

/**
 * Encodes the ABox as root labels. Without nominals, connected components of individuals are
 * independent, so each gets its own label.
 */
final class Abox {
  private final UnfoldingRules rules;
  private final ResourceLimits limits;
  private final Map<OWLIndividual, Integer> individualIds = new HashMap<>();
  private final IntList types = new IntList();
  private final IntList edges = new IntList();
  private final IntList equalities = new IntList();
  private final List<int[]> inequalities = new ArrayList<>();

  /** By individual, the id of its class of asserted-equal individuals. */
  private int[] elements;

  Abox(UnfoldingRules rules, ResourceLimits limits) {
    this.rules = rules;
    this.limits = limits;
  }

  int internIndividual(OWLIndividual individual) {
    return individualIds.computeIfAbsent(individual, unused -> individualIds.size());
  }

  void addType(OWLIndividual individual, int concept) {
    types.add(internIndividual(individual)).add(concept);
  }

  void addEdge(OWLIndividual subject, int role, OWLIndividual object) {
    edges.add(internIndividual(subject)).add(internIndividual(object)).add(role);
  }

  void addEquality(List<OWLIndividual> individuals) {
    individuals.forEach(
        other -> equalities.add(internIndividual(individuals.get(0))).add(internIndividual(other)));
  }

  void addInequality(List<OWLIndividual> individuals) {
    inequalities.add(individuals.stream().mapToInt(this::internIndividual).toArray());
  }

  /** The owner of the individual's concepts in {@link #buildLabels}. */
  int getElement(OWLIndividual individual) {
    return elements[individualIds.get(individual)];
  }

  /** The labels, which are all satisfiable if and only if the ABox is. Call only once. */
  List<int[]> buildLabels() {
    Digraph graph = new Digraph(individualIds.size());
    addUndirectedEdges(graph, equalities, 2);
    elements = graph.findComponents();
    for (int[] distinct : inequalities) {
      if (Arrays.stream(distinct).map(i -> elements[i]).distinct().count() < distinct.length) {
        return List.of(new int[] {ConceptTable.BOTTOM});
      }
    }
    addUndirectedEdges(graph, edges, 3);
    int[] components = graph.findComponents();
    Map<Integer, IntList> labels = new TreeMap<>();
    for (int individual = 0; individual < individualIds.size(); individual++) {
      IntList label = labels.computeIfAbsent(components[individual], unused -> new IntList());
      addToLabel(label, individual, rules.globalConcepts.toArray());
    }
    for (int i = 0; i < types.size(); i += 2) {
      addToLabel(labels.get(components[types.get(i)]), types.get(i), types.get(i + 1));
    }
    for (int i = 0; i < edges.size(); i += 3) {
      int subject = edges.get(i);
      int role = edges.get(i + 2);
      rules.addEdge(elements[subject], role, elements[edges.get(i + 1)]);
      addToLabel(labels.get(components[subject]), subject, rules.getEdgeAtoms(role));
    }
    return labels.values().stream().map(IntList::toSortedSet).collect(Collectors.toList());
  }

  private void addToLabel(IntList label, int individual, int... concepts) {
    for (int concept : concepts) {
      limits.checkResources();
      limits.checkConceptCount(rules.concepts);
      label.add(rules.concepts.internAssertion(elements[individual], concept));
    }
  }

  private static void addUndirectedEdges(Digraph graph, IntList records, int stride) {
    for (int i = 0; i < records.size(); i += stride) {
      graph.addEdge(records.get(i), records.get(i + 1));
      graph.addEdge(records.get(i + 1), records.get(i));
    }
  }
}
