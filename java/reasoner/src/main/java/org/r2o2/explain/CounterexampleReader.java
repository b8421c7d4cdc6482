package org.r2o2.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.Clausifier;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.datatypes.DatatypeException;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.modelcheck.ModelChecker;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.rules.RuleLimitException;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.search.AboxSolver;
import org.r2o2.core.search.ExistentialEdge;
import org.r2o2.core.search.ModelBuilder;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;

/** Describes the neighbourhood of a violation in a checked model, as assertions. */
final class CounterexampleReader {
  private static final int MAX_ELEMENT_COUNT = 8;
  private static final int MAX_FACTS_PER_KIND = 6;

  private final TermTable terms;
  private final TermFactory factory;
  private final Clausifier clausifier;
  private final ClauseIndex clauses;
  private final Saturator saturator;
  private final ModelBuilder builder;

  /** The violation and the definitions of its classes, which say what is worth describing. */
  private final int[] relevantAxioms;

  private final int[] properties;
  private final IntSet assertions = new IntSet();
  private final IntSet describedIndividuals = new IntSet();
  private final int[] violation;
  private int elementCount;

  private CounterexampleReader(TermTable terms, int[] axioms, int[] violation) {
    this.terms = terms;
    this.violation = violation;
    factory = new TermFactory(terms);
    int[] input = IntList.of(axioms).addAll(violation).toArray();
    int[] classes = EngineInput.listSymbols(terms, input, Kind.CLASS);
    IntSet namedClasses = new IntSet();
    Arrays.stream(EngineInput.listSymbols(terms, violation, Kind.CLASS))
        .forEach(namedClasses::insert);
    IntList definitions = IntList.of(axioms);
    definitions.retainIf(axiom ->
        terms.getKind(axiom) == Kind.EQUIVALENT_CLASSES
            && Arrays.stream(terms.getOperands(axiom)).anyMatch(namedClasses::contains));
    relevantAxioms = definitions.addAll(violation).toArray();
    properties = EngineInput.listSymbols(terms, relevantAxioms, Kind.OBJECT_PROPERTY);
    Problem problem = EngineInput.encode(terms, input, classes, Bound.STRONGER).getProblem();
    ResourceBudget budget = new ResourceBudget(0, EngineInput.CANCELLATION);
    clausifier = new Clausifier(problem, false, budget::getCancellation);
    clauses = clausifier.clauses;
    budget.startCall(EngineInput.CANCELLATION, 4 * input.length + clauses.size());
    saturator = new Saturator(clauses, budget);
    builder = new ModelBuilder(saturator);
  }

  /** A model of the goal's module extends to the ontology, with all other symbols empty. */
  static List<OWLAxiom> findCounterexample(AxiomStore store, int goal) {
    TermCopier copier = new TermCopier(store.terms);
    int[] axioms = store.extractModule(goal).stream().map(copier::copy).toArray();
    List<int[]> violations = GoalNegator.findViolations(copier.target, copier.copy(goal));
    for (int[] violation : violations == null ? List.<int[]>of() : violations) {
      try {
        CounterexampleReader reader = new CounterexampleReader(copier.target, axioms, violation);
        if (new AboxSolver(reader.saturator, reader.builder).solve()) {
          new ModelChecker(reader.clauses, reader.saturator.budget).checkAbox(reader.builder.model);
          return new TermsToOwl(copier.target).convertAll(reader.describeViolation());
        }
      } catch (IncompleteException
          | UnsupportedAxiomsException
          | DatatypeException
          | RuleLimitException e) {
        Engine.reportIfFault(e);
      }
    }
    return List.of();
  }

  private int[] describeViolation() {
    Map<Integer, Integer> namesByIndividual = new LinkedHashMap<>();
    for (int assertion : violation) {
      int[] operands = terms.getOperands(assertion);
      for (int i = 0; i < operands.length; i++) {
        Kind kind = terms.getKind(operands[i]);
        if (kind == Kind.NAMED_INDIVIDUAL || kind == Kind.ANONYMOUS_INDIVIDUAL) {
          operands[i] =
              namesByIndividual.computeIfAbsent(
                  operands[i], term -> kind == Kind.NAMED_INDIVIDUAL ? term : createName());
        }
      }
      assertions.insert(terms.intern(terms.getKind(assertion), operands));
    }
    int depth = Arrays.stream(relevantAxioms).map(this::getDepth).max().orElse(0);
    namesByIndividual.forEach((individual, name) -> {
      int nominal = clausifier.signature.findAtom(individual);
      if (nominal != ClauseIndex.NONE && describedIndividuals.insert(name)) {
        Element element =
            builder.model.getIndividual(clauses.getIndividual(nominal)).representative;
        describeElement(name, element, depth);
      }
    });
    return assertions.toArray();
  }

  private void describeElement(int name, Element element, int depth) {
    findSpecificClasses(element.label)
        .forEach(type -> assertions.insert(factory.classAssertion(type, name)));
    if (depth == 0) {
      return;
    }
    Set<IntArrayKey> descriptions = new HashSet<>();
    for (Element.Edge edge : listEdges(element)) {
      int property = findProperty(edge.label);
      Element target = edge.target;
      if (property == TermTable.ABSENT || descriptions.size() == MAX_FACTS_PER_KIND) {
        continue;
      }
      // Of the unnamed neighbours that would look alike, one is enough.
      int[] types = target == null ? IntList.NONE : findSpecificClasses(target.label).toArray();
      int individual =
          target instanceof Individual ? ((Individual) target).index : ClauseIndex.NONE;
      if (descriptions.add(new IntArrayKey(property, individual, types))) {
        describeNeighbour(name, property, target, depth - 1);
      }
    }
  }

  /** A null {@code target} stands for a loop. */
  private void describeNeighbour(int name, int property, Element target, int depth) {
    int targetName = target == null ? name : findName(target);
    if (targetName != TermTable.ABSENT) {
      assertions.insert(factory.objectAssertion(property, name, targetName));
      if (target != null && describedIndividuals.insert(targetName)) {
        describeElement(targetName, target, depth);
      }
    }
  }

  /** The edges of the latest restrictions come first, since those belong to the violation. */
  private List<Element.Edge> listEdges(Element element) {
    Map<Integer, Element.Edge> edgesByRestriction = new TreeMap<>(Comparator.reverseOrder());
    for (Element.Edge edge : element.edges) {
      edgesByRestriction.put(
          edge instanceof ExistentialEdge
              ? ((ExistentialEdge) edge).some
              : -edgesByRestriction.size(),
          edge);
    }
    for (ConceptSet layer = element.label;
        element.isSaturated && layer != null;
        layer = layer.base) {
      IntList existentials = layer.getOwnExistentials();
      for (int i = 0; i < existentials.size(); i++) {
        if (!layer.isExistentialRedundant(i)) {
          edgesByRestriction.put(
              existentials.get(i), unravelEdge(element.label, existentials.get(i)));
        }
      }
    }
    return new ArrayList<>(edgesByRestriction.values());
  }

  /** Makes an edge of a context explicit. */
  private Element.Edge unravelEdge(ConceptSet label, int some) {
    Element.Edge edge = new Element.Edge();
    edge.label = clauses.roles.getLabel(clauses.getRole(some));
    edge.target = new Element();
    edge.target.isSaturated = true;
    edge.target.label =
        saturator.getReceiver(
            saturator.getContext(clauses.getFiller(some)), saturator.getMessage(label, edge.label));
    return edge;
  }

  /** The classes of the label that no other of its classes implies by saturation. */
  private IntStream findSpecificClasses(ConceptSet label) {
    int[] atoms = label.findClasses(null, clauses).toSortedSet();
    return Arrays.stream(atoms)
        .filter(atom ->
            Arrays.stream(atoms).noneMatch(other -> implies(other, atom) && !implies(atom, other)))
        .limit(MAX_FACTS_PER_KIND)
        .map(clauses::getClassTerm);
  }

  private boolean implies(int subAtom, int superAtom) {
    return saturator.getContext(subAtom).contains(superAtom);
  }

  /** A property of the statement, or its inverse, that an edge with the label is in; or ABSENT. */
  private int findProperty(EdgeLabel label) {
    return Arrays.stream(properties)
        .flatMap(property -> IntStream.of(property, factory.inverse(property)))
        .filter(property -> {
          int role = clauses.roles.findRole(property);
          return role != ClauseIndex.NONE && label.roles.get(role);
        })
        .findFirst()
        .orElse(TermTable.ABSENT);
  }

  /** Returns ABSENT for an individual without a name, and once there are enough elements. */
  private int findName(Element element) {
    if (!(element instanceof Individual)) {
      return elementCount < MAX_ELEMENT_COUNT ? createName() : TermTable.ABSENT;
    }
    int term = clausifier.signature.getIndividualTerm(((Individual) element).index);
    return term != TermTable.ABSENT
            && terms.getKind(term) == Kind.NAMED_INDIVIDUAL
            && terms.getKey(term) != null
        ? term
        : TermTable.ABSENT;
  }

  private int createName() {
    elementCount++;
    IRI iri = IRI.create(Justifier.ELEMENT_NAMESPACE, "x" + elementCount);
    return new OwlToTerms(terms).convert(Owl.FACTORY.getOWLNamedIndividual(iri));
  }

  /** The nesting depth of object properties, up to which a term can tell elements apart. */
  private int getDepth(int term) {
    int[] operands = terms.getOperands(term);
    boolean hasProperty =
        operands.length > 1
            && terms.getKind(factory.getNamedProperty(operands[0])) == Kind.OBJECT_PROPERTY;
    return Arrays.stream(operands).map(this::getDepth).max().orElse(0) + (hasProperty ? 1 : 0);
  }
}
