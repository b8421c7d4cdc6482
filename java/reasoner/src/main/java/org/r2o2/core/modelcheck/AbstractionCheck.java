package org.r2o2.core.modelcheck;

import static org.r2o2.core.modelcheck.InvalidModelException.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.model.IndividualGraph;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * Checks the structure in which each class of equal individuals is a distinct copy of an unnamed
 * element, with the edges and data values of an {@link IndividualGraph}. Copies with the same
 * element and the same kinds of neighbour need one check between them.
 */
public final class AbstractionCheck {
  /** As the id of a neighbour, says that the edge is a loop. */
  private static final int LOOP = -1;

  private final ClauseIndex clauses;
  private final ResourceBudget budget;
  private final ModelChecker checker;
  private final IndividualGraph graph;
  private final IntFunction<? extends Element> elements;
  private final AboxModel namedIndividuals;

  /** Null without rules and keys. */
  private final RuleCheck ruleCheck;

  private final Map<Element, Prototype> prototypesByElement = new IdentityHashMap<>();
  private final List<Prototype> prototypes = new ArrayList<>();

  /** By representative, the prototype of its element when it was last needed. */
  private Prototype[] cachedPrototypes = {};

  /** By individual, the label of the edge to it from the individual that is being checked. */
  private EdgeLabel[] labelsByNeighbour = {};

  private final List<EdgeLabel> labelsById = new ArrayList<>();
  private final Set<IntArrayKey> checkedTypes = new HashSet<>();

  /** An element with what has been confirmed of its copies. */
  private final class Prototype {
    final int id = prototypes.size();
    final Element element;

    /** The element as a neighbour, at which the checker stops. */
    final Element asNeighbour = new Element();

    /** Whether the element's own edges are valid only if the copy has edges that replace them. */
    final boolean leadsToIndividual;

    /** The pairs of a role and a neighbour's id that satisfy the universal restrictions. */
    final LongIntMap checkedEdges = new LongIntMap();

    final int[] nominals;
    final boolean hasAtMost;
    boolean isValidAlone;

    Prototype(Element element) {
      this.element = element;
      asNeighbour.label = element.label;
      asNeighbour.isSaturated = true;
      leadsToIndividual =
          element.edges.stream().anyMatch(edge -> edge.target instanceof Individual);
      LayerSummary summary = LayerSummary.summarize(element.label, clauses);
      nominals = IntList.of(summary.collect(layer -> layer.nominals)).toSortedSet();
      hasAtMost = summary.collect(layer -> layer.atMosts).length > 0;
      prototypes.add(this);
    }
  }

  /**
   * Prepares checks.
   *
   * @param elements gives each representative an element that was constructed without a predecessor
   * @param namedIndividuals the targets of the edges that lead from unnamed elements to individuals
   */
  public AbstractionCheck(
      ClauseIndex clauses,
      ResourceBudget budget,
      IndividualGraph graph,
      IntFunction<? extends Element> elements,
      AboxModel namedIndividuals) {
    this.clauses = clauses;
    this.budget = budget;
    this.graph = graph;
    this.elements = elements;
    this.namedIndividuals = namedIndividuals;
    checker = new ModelChecker(clauses, budget);
    ruleCheck = clauses.getRules() == null ? null : new RuleCheck(clauses, budget);
  }

  /** Whether the structure is a model, given that it was one before these individuals changed. */
  public boolean isModel(int[] changed) {
    if (cachedPrototypes.length < graph.size()) {
      cachedPrototypes = Arrays.copyOf(cachedPrototypes, graph.size() + graph.size() / 8);
      labelsByNeighbour = new EdgeLabel[cachedPrototypes.length];
    }
    try {
      int[] affected = changed.length == graph.size() ? changed : addAffectedNeighbours(changed);
      for (int individual : affected) {
        budget.countLinearStep();
        if (ruleCheck != null) {
          ruleCheck.startReading(individual);
        }
        if (graph.isRepresentative(individual)) {
          checkIndividual(individual);
        }
      }
      if (ruleCheck != null) {
        ruleCheck.checkMatches(
            IntList.of(affected),
            graph.size(),
            individual -> elements.apply(individual).label,
            this::hasExternalAtom);
      }
      return true;
    } catch (IncompleteException e) {
      // The full model can still choose data values, and meets any limit again.
      return false;
    }
  }

  /**
   * An edge's universal restrictions are checked at either end, so most neighbours need no check.
   */
  private int[] addAffectedNeighbours(int[] changed) {
    IntSet affected = new IntSet();
    Arrays.stream(changed).forEach(affected::insert);
    for (int individual : changed) {
      boolean isAbsorbed = !graph.isRepresentative(individual);
      IntList edges = graph.getEdges(graph.findRepresentative(individual));
      for (int i = 0; i < edges.size(); i += 2) {
        int neighbour = graph.findRepresentative(edges.get(i + 1));
        if (isAbsorbed
            || clauses.roles.getLabel(edges.get(i)).getInverse().isCounted()
            || clauses.hasNominalConcepts() && getPrototype(neighbour).leadsToIndividual) {
          affected.insert(neighbour);
        }
      }
    }
    return affected.toArray();
  }

  private boolean hasExternalAtom(int individual, int atom) {
    return clauses.getType(atom) == ClauseIndex.NOMINAL
        ? graph.findRepresentative(clauses.getIndividual(atom)) == individual
        : graph.getValues(individual).stream().anyMatch(value -> value == atom);
  }

  private void checkIndividual(int individual) {
    Prototype prototype = getPrototype(individual);
    IntList edges = graph.getEdges(individual);
    checkNominals(individual, prototype);
    if (!checkIndependentEdges(individual, prototype, edges)) {
      checkType(prototype, describeEdges(individual, edges));
    }
    IntList values =
        clauses.getData().getValueCount() == 0 ? new IntList() : graph.getValues(individual);
    if (ruleCheck != null) {
      readFacts(individual, prototype.element, edges);
      ruleCheck.readValues(individual, checker.checkData(prototype.element.label, values, true));
    } else if (!values.isEmpty()) {
      checker.checkData(prototype.element.label, values, true);
    }
  }

  /** The label lacks most nominals, so their clauses are checked here. */
  private void checkNominals(int individual, Prototype prototype) {
    ConceptSet label = prototype.element.label;
    for (int nominal : prototype.nominals) {
      require(
          hasExternalAtom(individual, nominal)
              && namedIndividuals.getIndividual(clauses.getIndividual(nominal)).label == label,
          "a nominal has two elements");
    }
    for (int member : graph.getMembers(individual)) {
      int nominal = clauses.nominals.get(member);
      require(
          member >= namedIndividuals.size()
              || namedIndividuals.getIndividual(member).label == null
              || label.contains(nominal),
          "an individual's element lacks its nominal");
      for (int atom : clauses.getImplied(nominal)) {
        require(graph.isValue(atom) || holds(individual, label, atom), "an assertion is violated");
      }
      for (int partner : clauses.getPartners(nominal)) {
        require(
            !holds(individual, label, partner)
                || label.contains(clauses.getConjunction(nominal, partner)),
            "a clause about an individual is violated");
      }
    }
  }

  private boolean holds(int individual, ConceptSet label, int atom) {
    return clauses.getType(atom) == ClauseIndex.NOMINAL
        ? hasExternalAtom(individual, atom)
        : label.contains(atom);
  }

  /**
   * Checks the edges one by one; false if they can interact with each other or with the element's.
   */
  private boolean checkIndependentEdges(int individual, Prototype prototype, IntList edges) {
    if (prototype.leadsToIndividual
        || prototype.nominals.length > 0
        || clauses.roles.hasDisjointRoles()) {
      return false;
    }
    for (int i = 0; i < edges.size(); i += 2) {
      int neighbour = graph.findRepresentative(edges.get(i + 1));
      EdgeLabel label = clauses.roles.getLabel(edges.get(i));
      if (neighbour == individual || prototype.hasAtMost && label.isCounted()) {
        return false;
      }
      Prototype other = getPrototype(neighbour);
      long key = LongIntMap.packPair(edges.get(i), other.id);
      if (prototype.checkedEdges.get(key) == LongIntMap.ABSENT) {
        checker.checkEdge(
            prototype.asNeighbour, ModelChecker.createEdge(label, other.asNeighbour, 1));
        prototype.checkedEdges.insert(key);
      }
    }
    if (!prototype.isValidAlone) {
      checkType(prototype, IntList.NONE);
      prototype.isValidAlone = true;
    }
    return true;
  }

  private void checkType(Prototype prototype, int[] type) {
    IntArrayKey key = new IntArrayKey(prototype.id, 0, type);
    if (!checkedTypes.contains(key)) {
      // Successors that lead back to a nominal must see one element, not two.
      Element copy =
          prototype.nominals.length == 0
              ? new Element()
              : namedIndividuals.getIndividual(clauses.getIndividual(prototype.nominals[0]));
      checker.checkCopy(copy, prototype.element, createEdges(type));
      checkedTypes.add(key);
    }
  }

  private void readFacts(int individual, Element element, IntList edges) {
    ruleCheck.readLabel(individual, element.label);
    for (int member : graph.getMembers(individual)) {
      ruleCheck.readAtom(individual, clauses.nominals.get(member));
    }
    for (int i = 0; i < edges.size(); i += 2) {
      ruleCheck.readEdge(
          individual,
          clauses.roles.getLabel(edges.get(i)),
          graph.findRepresentative(edges.get(i + 1)));
    }
    for (Element.Edge edge : element.edges) {
      if (edge.target == null) {
        ruleCheck.readEdge(individual, edge.label, individual);
      }
    }
  }

  private Prototype getPrototype(int individual) {
    Element element = elements.apply(individual);
    if (cachedPrototypes[individual] == null || cachedPrototypes[individual].element != element) {
      cachedPrototypes[individual] = prototypesByElement.computeIfAbsent(element, Prototype::new);
    }
    return cachedPrototypes[individual];
  }

  /** Sorted triples of an edge label's id, a neighbouring prototype's id and a neighbour count. */
  private int[] describeEdges(int individual, IntList edges) {
    IntList neighbours = new IntList();
    for (int i = 0; i < edges.size(); i += 2) {
      EdgeLabel label = clauses.roles.getLabel(edges.get(i));
      int neighbour = graph.findRepresentative(edges.get(i + 1));
      if (labelsByNeighbour[neighbour] == null) {
        neighbours.add(neighbour);
      } else {
        label = clauses.roles.merge(labelsByNeighbour[neighbour], label);
      }
      labelsByNeighbour[neighbour] = label;
    }
    long[] keys = new long[neighbours.size()];
    for (int i = 0; i < keys.length; i++) {
      int neighbour = neighbours.get(i);
      keys[i] = LongIntMap.packPair(registerLabel(labelsByNeighbour[neighbour]), 0);
      labelsByNeighbour[neighbour] = null;
    }
    for (int i = 0; i < keys.length; i++) {
      int neighbour = neighbours.get(i);
      keys[i] |=
          LongIntMap.packPair(0, neighbour == individual ? LOOP : getPrototype(neighbour).id);
    }
    Arrays.sort(keys);
    IntList type = new IntList();
    for (int i = 0; i < keys.length; i++) {
      if (i > 0 && keys[i] == keys[i - 1]) {
        type.add(type.pop() + 1);
      } else {
        type.add((int) (keys[i] >> Integer.SIZE)).add((int) keys[i]).add(1);
      }
    }
    return type.toArray();
  }

  private int registerLabel(EdgeLabel label) {
    while (labelsById.size() <= label.id) {
      labelsById.add(null);
    }
    labelsById.set(label.id, label);
    return label.id;
  }

  private List<Element.Edge> createEdges(int[] type) {
    List<Element.Edge> edges = new ArrayList<>();
    for (int i = 0; i < type.length; i += 3) {
      Element target = type[i + 1] == LOOP ? null : prototypes.get(type[i + 1]).asNeighbour;
      edges.add(ModelChecker.createEdge(labelsById.get(type[i]), target, type[i + 2]));
    }
    return edges;
  }
}
