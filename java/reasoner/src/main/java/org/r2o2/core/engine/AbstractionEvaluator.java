package org.r2o2.core.engine;

import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.r2o2.core.abox.AboxAbstraction;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.PathAutomaton;
import org.r2o2.core.clauses.SignedConcept;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.model.Element;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.util.IntList;

/**
 * Bounds the instances of a concept by set operations on an {@link AboxAbstraction} and the
 * asserted edges. The lower bound reads the certain labels. The upper bound contains every
 * individual that satisfies the concept in the abstraction's model.
 */
final class AbstractionEvaluator {
  /** Shared subterms can make a concept exponentially large; the rest gets the trivial bound. */
  private static final int MAX_VISITED_SUBTERMS = 10_000;

  private static final int MAX_CACHED_CLASSES = 1024;

  /** Limits the cached results for one role; an entry counts as at least 512 individuals. */
  private static final int MAX_CACHED_BITS = 1 << 18;

  private final Engine engine;
  private final ClauseIndex clauses;
  private final AboxAbstraction abstraction;
  private final int abstractionVersion;
  private final int individualCount;

  /** The individuals that are no representatives; the evaluation ignores them until its end. */
  private final int[] absorbedIndividuals;

  private final Map<Integer, ClassExtension> extensionsByAtom = new HashMap<>();
  private final Map<Integer, RoleExtension> extensionsByRole = new HashMap<>();

  // The state of one query.
  private int visitedCount;
  private boolean areBoundsEqual;

  /** The indexes of the individuals in the lower bound, and whether the upper has no others. */
  static final class Bounds {
    final BitSet lower;
    final boolean areEqual;

    Bounds(BitSet lower, boolean areEqual) {
      this.lower = lower;
      this.areEqual = areEqual;
    }
  }

  private final class ClassExtension {
    final BitSet certainInstances = new BitSet();
    final BitSet modelInstances = new BitSet();
    final boolean isCertain;

    ClassExtension(int atom) {
      engine.saturator.budget.checkLimits();
      for (int individual = 0; individual < individualCount; individual++) {
        if (abstraction.getElement(individual).label.contains(atom)) {
          modelInstances.set(individual);
          certainInstances.set(individual, abstraction.getCertainLabel(individual).contains(atom));
        }
      }
      isCertain = certainInstances.equals(modelInstances);
    }
  }

  private final class RoleExtension {
    /**
     * The distinct subjects of object i are those from {@code offsets[i]} up to the next offset.
     */
    final int[] offsets = new int[individualCount + 1];

    final int[] subjects;

    /** The individuals whose elements have an edge in the role, which no assertion states. */
    final BitSet withOwnEdge = new BitSet();

    /** Whether one of those edges is a loop. */
    boolean hasOwnLoop;

    /** Concept learners ask about many expressions with the same existential restrictions. */
    private final Map<BitSet, BitSet> subjectsByObjects = new HashMap<>();

    RoleExtension(IntPredicate impliesRole) {
      IntList found = new IntList();
      Map<Element, Boolean> resultsByElement = new IdentityHashMap<>();
      for (int individual = 0; individual < individualCount; individual++) {
        engine.saturator.budget.checkLimits();
        IntList edges =
            abstraction.graph.isRepresentative(individual)
                ? abstraction.graph.getEdges(individual)
                : new IntList();
        IntList sources = new IntList();
        for (int i = 0; i < edges.size(); i += 2) {
          if (impliesRole.test(clauses.roles.getInverse(edges.get(i)))) {
            sources.add(abstraction.graph.findRepresentative(edges.get(i + 1)));
          }
        }
        offsets[individual + 1] = found.addAll(sources.toSortedSet()).size();
        withOwnEdge.set(
            individual,
            resultsByElement.computeIfAbsent(
                abstraction.getElement(individual), element -> scanEdges(element, impliesRole)));
      }
      subjects = found.toArray();
    }

    /** Returns whether the element has an edge in the role. */
    private boolean scanEdges(Element element, IntPredicate impliesRole) {
      boolean hasEdge = false;
      for (Element.Edge edge : element.edges) {
        for (int letter : edge.label.letters) {
          hasEdge |= impliesRole.test(letter);
          hasOwnLoop |= edge.target == null && impliesRole.test(letter);
        }
      }
      for (ConceptSet layer = element.label;
          element.isSaturated && layer != null;
          layer = layer.base) {
        hasEdge |= layer.getOwnExistentials().stream().map(clauses::getRole).anyMatch(impliesRole);
      }
      return hasEdge;
    }

    /**
     * A new set of the individuals with at least {@code minimum} asserted neighbours among the
     * objects, which must not change afterwards.
     */
    BitSet findSubjects(long minimum, BitSet objects) {
      if (minimum != 1) {
        return scanSubjects(minimum, objects);
      }
      BitSet found = subjectsByObjects.get(objects);
      if (found == null) {
        if (subjectsByObjects.size() >= MAX_CACHED_BITS / Math.max(individualCount, 512)) {
          subjectsByObjects.clear();
        }
        found = scanSubjects(1, objects);
        subjectsByObjects.put(objects, found);
      }
      return copy(found);
    }

    private BitSet scanSubjects(long minimum, BitSet objects) {
      long[] words = new long[individualCount / Long.SIZE + 1];
      int[] counts = minimum == 1 ? null : new int[individualCount];
      for (int object = objects.nextSetBit(0);
          object >= 0;
          object = objects.nextSetBit(object + 1)) {
        for (int i = offsets[object]; i < offsets[object + 1]; i++) {
          if (counts == null || ++counts[subjects[i]] == minimum) {
            words[subjects[i] / Long.SIZE] |= 1L << subjects[i];
          }
        }
      }
      return BitSet.valueOf(words);
    }
  }

  AbstractionEvaluator(Engine engine) {
    this.engine = engine;
    clauses = engine.clauses;
    abstraction = engine.abstraction;
    abstractionVersion = abstraction.getVersion();
    individualCount = abstraction.graph.size();
    absorbedIndividuals =
        IntStream.range(0, individualCount)
            .filter(index -> !abstraction.graph.isRepresentative(index))
            .toArray();
  }

  boolean isOutdated() {
    return abstraction != engine.abstraction || abstractionVersion != abstraction.getVersion();
  }

  Bounds findBounds(SignedConcept concept) {
    visitedCount = 0;
    areBoundsEqual = true;
    BitSet lower = copyToAbsorbed(evaluate(concept, false));
    if (areBoundsEqual) {
      return new Bounds(lower, true);
    }
    BitSet candidates = copyToAbsorbed(evaluate(concept, true));
    candidates.andNot(lower);
    candidates.clear(engine.clausifier.spareIndividual);
    return new Bounds(lower, candidates.isEmpty());
  }

  private BitSet copyToAbsorbed(BitSet individuals) {
    for (int absorbed : absorbedIndividuals) {
      individuals.set(absorbed, individuals.get(abstraction.graph.findRepresentative(absorbed)));
    }
    return individuals;
  }

  /** Returns a new set. */
  private BitSet evaluate(SignedConcept concept, boolean isUpperBound) {
    if (++visitedCount > MAX_VISITED_SUBTERMS) {
      return createTrivialBound(isUpperBound);
    }
    if (concept.isJunction()) {
      boolean isConjunction = concept.isConjunction();
      BitSet result = createSet(isConjunction);
      for (SignedConcept operand : concept.getOperands()) {
        if (isConjunction) {
          result.and(evaluate(operand, isUpperBound));
        } else {
          result.or(evaluate(operand, isUpperBound));
        }
      }
      return result;
    }
    if (concept.term == TermTable.THING || concept.term == TermTable.NOTHING) {
      return createSet(concept.isPositive == (concept.term == TermTable.THING));
    }
    if (concept.isRestriction()) {
      return evaluateRestriction(concept, isUpperBound);
    }
    if (concept.kind == Kind.CLASS && (concept.isPositive || isUpperBound)) {
      BitSet instances = evaluateClass(engine.findAtom(concept.term), isUpperBound);
      return concept.isPositive ? instances : complement(instances);
    }
    return concept.kind == Kind.ONE_OF && concept.isPositive
        ? evaluateEnumeration(concept.getIndividuals(), isUpperBound)
        : createTrivialBound(isUpperBound);
  }

  private BitSet evaluateClass(int atom, boolean isUpperBound) {
    if (atom == ClauseIndex.NONE) {
      return new BitSet();
    }
    ClassExtension extension = extensionsByAtom.get(atom);
    if (extension == null) {
      if (extensionsByAtom.size() == MAX_CACHED_CLASSES) {
        extensionsByAtom.clear();
      }
      extension = new ClassExtension(atom);
      extensionsByAtom.put(atom, extension);
    }
    areBoundsEqual &= extension.isCertain;
    return copy(isUpperBound ? extension.modelInstances : extension.certainInstances);
  }

  /** In the model, only the individuals that must be equal are. */
  private BitSet evaluateEnumeration(int[] individualTerms, boolean isUpperBound) {
    BitSet members = new BitSet();
    for (int term : individualTerms) {
      if (engine.findAtom(term) == ClauseIndex.NONE) {
        return createTrivialBound(isUpperBound);
      }
      members.set(
          abstraction.graph.findRepresentative(clauses.getIndividual(engine.findAtom(term))));
    }
    return members;
  }

  private BitSet evaluateRestriction(SignedConcept restriction, boolean isUpperBound) {
    engine.saturator.budget.checkLimits();
    long minimum = restriction.getMinimum();
    RoleExtension role = findExtension(restriction.getProperty());
    // Only the model says that two neighbours differ, or that there are no others.
    if (role == null || minimum != 1 && !isUpperBound) {
      return createTrivialBound(isUpperBound);
    }
    SignedConcept filler = restriction.getCountedConcept();
    if (minimum == 0) {
      long excessCount = restriction.negate().getMinimum();
      return excessCount == 0
          ? createTrivialBound(true)
          : complement(role.findSubjects(excessCount, complement(evaluate(filler.negate(), true))));
    }
    BitSet subjects = role.findSubjects(minimum, evaluate(filler, isUpperBound));
    boolean mayUseOwnEdge = role.hasOwnLoop || !filler.isPositive || filler.kind != Kind.ONE_OF;
    if (mayUseOwnEdge && !role.withOwnEdge.isEmpty()) {
      areBoundsEqual = false;
      if (isUpperBound) {
        subjects.or(role.withOwnEdge);
      }
    }
    return subjects;
  }

  /** Returns null if a path of several edges can imply the property. */
  private RoleExtension findExtension(int property) {
    int role = clauses.roles.findRole(property);
    RoleExtension extension = extensionsByRole.get(role);
    if (extension == null && role == ClauseIndex.NONE) {
      extension = new RoleExtension(letter -> false);
      extensionsByRole.put(role, extension);
    } else if (extension == null) {
      PathAutomaton automaton = clauses.automata.getAutomaton(role);
      if (automaton.getStateCount() == 1 && !automaton.hasIncomingTransition(0)) {
        extension = new RoleExtension(letter -> automaton.getTarget(0, letter) != ClauseIndex.NONE);
        extensionsByRole.put(role, extension);
      }
    }
    return extension;
  }

  private BitSet createTrivialBound(boolean isUpperBound) {
    areBoundsEqual = false;
    return createSet(isUpperBound);
  }

  private BitSet createSet(boolean isFull) {
    BitSet individuals = new BitSet(individualCount);
    individuals.set(0, individualCount, isFull);
    return individuals;
  }

  private BitSet copy(BitSet individuals) {
    BitSet copy = new BitSet(individualCount);
    copy.or(individuals);
    return copy;
  }

  private BitSet complement(BitSet individuals) {
    individuals.flip(0, individualCount);
    return individuals;
  }
}
