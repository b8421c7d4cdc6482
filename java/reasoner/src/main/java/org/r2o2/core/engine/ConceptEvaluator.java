package org.r2o2.core.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.PathAutomaton;
import org.r2o2.core.clauses.SignedConcept;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.search.SatisfiabilityNode;

/**
 * Bounds the extension of a concept by evaluating it on the stored contexts and models, without any
 * inference. The lower bound reads only what is proved. The upper bound contains everything that
 * satisfies the concept in the stored model, so whatever it lacks is no subclass or instance.
 */
final class ConceptEvaluator {
  /** Shared subterms can make a concept exponentially large; the rest gets the trivial bound. */
  private static final int MAX_VISITED_SUBTERMS = 10_000;

  private final Engine engine;
  private final ClauseIndex clauses;
  private final AboxModel model;
  private final boolean isUpperBound;
  private final boolean includesIndividuals;
  private boolean isExactInHornContexts = true;
  private int visitedCount;

  ConceptEvaluator(Engine engine, boolean isUpperBound, boolean includesIndividuals) {
    this.engine = engine;
    this.isUpperBound = isUpperBound;
    this.includesIndividuals = includesIndividuals;
    clauses = engine.clauses;
    model = engine.builder.model;
  }

  /** Whether the two bounds of the concepts so far agree on the contexts that need no search. */
  boolean isExactInHornContexts() {
    return isExactInHornContexts;
  }

  /** The atoms of the classes within the bound, apart from those without a witness. */
  BitSet findClasses(SignedConcept concept) {
    BitSet vertices = evaluate(concept, new BitSet());
    BitSet classes = new BitSet();
    if (vertices == null) {
      Arrays.stream(engine.store.getDeclared()).forEach(classes::set);
      return classes;
    }
    for (int vertex = vertices.nextSetBit(0);
        vertex >= 0;
        vertex = vertices.nextSetBit(vertex + 1)) {
      SatisfiabilityNode node =
          Vertices.getKind(vertex) == Vertices.UNNAMED
              ? engine.builder.graph.getNode(Vertices.getIndex(vertex))
              : null;
      int atom =
          (node != null ? node.core : engine.saturator.getContextById(Vertices.getIndex(vertex)))
              .coreAtom;
      Subsumers subsumers = engine.store.get(atom);
      if (subsumers != null
          && (node == null
              || !subsumers.witnesses.isEmpty() && subsumers.witnesses.get(0) == node)) {
        classes.set(atom);
      }
    }
    return classes;
  }

  /** The indexes of the individuals within the bound. */
  BitSet findIndividuals(SignedConcept concept) {
    BitSet vertices = evaluate(concept, new BitSet());
    BitSet individuals = new BitSet();
    if (vertices == null) {
      individuals.set(0, model.size());
      return individuals;
    }
    for (int vertex = vertices.nextSetBit(0);
        vertex >= 0;
        vertex = vertices.nextSetBit(vertex + 1)) {
      if (Vertices.getKind(vertex) == Vertices.INDIVIDUAL) {
        Individual individual = model.getIndividual(Vertices.getIndex(vertex));
        individuals.set(individual.index);
        if (individual.isMerged) {
          getLabel(individual).findNominals(clauses).stream()
              .map(clauses::getIndividual)
              .forEach(individuals::set);
        }
      }
    }
    return individuals;
  }

  /**
   * Returns a set of {@link Vertices}, or null for all.
   *
   * @param outerLetters the letters of the edges by which enclosing restrictions lead here
   */
  private BitSet evaluate(SignedConcept concept, BitSet outerLetters) {
    if (++visitedCount > MAX_VISITED_SUBTERMS) {
      isExactInHornContexts = false;
      return isUpperBound ? null : new BitSet();
    }
    if (concept.isJunction()) {
      return concept.isConjunction()
          ? evaluateIntersection(concept.getOperands(), outerLetters)
          : evaluateUnion(concept.getOperands(), outerLetters);
    }
    if (concept.term == TermTable.THING || concept.term == TermTable.NOTHING) {
      return concept.isPositive == (concept.term == TermTable.THING) ? null : new BitSet();
    }
    if (isNamedClass(concept)) {
      return evaluateAtom(engine.findAtom(concept.term));
    }
    if (concept.isPositive && concept.kind == Kind.ONE_OF) {
      BitSet vertices = new BitSet();
      for (int individual : concept.getIndividuals()) {
        if (isUpperBound && engine.findAtom(individual) == ClauseIndex.NONE) {
          // The model does not say which element a new individual is.
          return null;
        }
        isExactInHornContexts &= engine.findAtom(individual) != ClauseIndex.NONE;
        vertices.or(evaluateAtom(engine.findAtom(individual)));
      }
      return vertices;
    }
    if (concept.isRestriction() && concept.getMinimum() == 1) {
      return evaluateExistential(concept, outerLetters);
    }
    isExactInHornContexts = false;
    if (!isUpperBound) {
      return new BitSet();
    }
    return concept.isRestriction() && concept.getMinimum() > 1
        ? evaluateExistential(concept, outerLetters)
        : null;
  }

  private BitSet evaluateUnion(List<SignedConcept> operands, BitSet outerLetters) {
    BitSet union = new BitSet();
    for (SignedConcept operand : operands) {
      BitSet vertices = evaluate(operand, outerLetters);
      if (vertices == null) {
        return null;
      }
      union.or(vertices);
    }
    return union;
  }

  /** Classes come last and only filter, because a general one holds in most of the ontology. */
  private BitSet evaluateIntersection(List<SignedConcept> operands, BitSet outerLetters) {
    operands.sort(Comparator.comparing(ConceptEvaluator::isNamedClass));
    BitSet intersection = null;
    for (SignedConcept operand : operands) {
      if (intersection != null && isNamedClass(operand)) {
        retainWithAtom(intersection, engine.findAtom(operand.term));
      } else {
        BitSet vertices = evaluate(operand, outerLetters);
        if (intersection == null) {
          intersection = vertices;
        } else if (vertices != null) {
          intersection.and(vertices);
        }
      }
    }
    return intersection;
  }

  private static boolean isNamedClass(SignedConcept concept) {
    return concept.isPositive && concept.kind == Kind.CLASS;
  }

  private void retainWithAtom(BitSet vertices, int atom) {
    for (int vertex = vertices.nextSetBit(0);
        vertex >= 0;
        vertex = vertices.nextSetBit(vertex + 1)) {
      if (atom == ClauseIndex.NONE || !getLabel(vertex).contains(atom)) {
        vertices.clear(vertex);
      }
    }
  }

  private ConceptSet getLabel(int vertex) {
    int index = Vertices.getIndex(vertex);
    if (Vertices.getKind(vertex) == Vertices.CONTEXT) {
      return engine.saturator.getContextById(index);
    }
    if (Vertices.getKind(vertex) == Vertices.INDIVIDUAL) {
      return getLabel(model.getIndividual(index));
    }
    SatisfiabilityNode node = engine.builder.graph.getNode(index);
    return node.label == null ? node.core : node.label;
  }

  private BitSet evaluateAtom(int atom) {
    BitSet vertices = new BitSet();
    if (atom == ClauseIndex.NONE) {
      return vertices;
    }
    Consumer<SatisfiabilityNode> addNode = node -> vertices.set(Vertices.toVertex(node));
    for (Context context : engine.contextIndex.findContexts(atom)) {
      if (context.isContradictory()) {
        continue;
      }
      if (!isUpperBound || !context.needsSearch()) {
        vertices.set(Vertices.toVertex(Vertices.CONTEXT, context.id));
      }
      if (isUpperBound) {
        engine.builder.graph.forEachWithCore(context, addNode);
      }
    }
    if (isUpperBound) {
      engine.builder.graph.forEachWithSearchedAtom(atom, addNode);
    }
    if (includesIndividuals && clauses.getType(atom) == ClauseIndex.NOMINAL) {
      Individual individual = model.getIndividual(clauses.getIndividual(atom));
      addIfLabelled(individual, atom, vertices);
      addIfLabelled(individual.representative, atom, vertices);
    } else {
      for (int index = 0; includesIndividuals && index < model.size(); index++) {
        addIfLabelled(model.getIndividual(index), atom, vertices);
      }
    }
    return vertices;
  }

  private void addIfLabelled(Individual individual, int atom, BitSet vertices) {
    if ((!isUpperBound || individual.representative == individual)
        && getLabel(individual).contains(atom)) {
      vertices.set(Vertices.toVertex(Vertices.INDIVIDUAL, individual.index));
    }
  }

  private BitSet evaluateExistential(SignedConcept restriction, BitSet outerLetters) {
    int role = clauses.roles.findRole(restriction.getProperty());
    if (role == ClauseIndex.NONE) {
      return new BitSet();
    }
    PathAutomaton backward = clauses.automata.getAutomaton(clauses.roles.getInverse(role));
    if (mayReachPredecessor(backward, outerLetters)) {
      isExactInHornContexts = false;
      if (isUpperBound && (!includesIndividuals || hasUnnamedElements())) {
        return null;
      }
    }
    BitSet letters = (BitSet) outerLetters.clone();
    letters.or(clauses.automata.getAutomaton(role).getLetters());
    BitSet fillers = evaluate(restriction.getCountedConcept(), letters);
    for (int state = 0; state < backward.getStateCount(); state++) {
      isExactInHornContexts &= backward.getDetourTargets(state).length == 0;
    }
    return new PathSearch(engine, backward, isUpperBound, includesIndividuals).findSources(fillers);
  }

  /**
   * Successors are shared, so a path that leaves one towards its predecessor cannot be followed.
   */
  private static boolean mayReachPredecessor(PathAutomaton backward, BitSet outerLetters) {
    return backward.getLetters().intersects(outerLetters)
        || outerLetters.stream().anyMatch(backward::isMergeable)
            && backward.getLetters().stream().anyMatch(backward::isMergeable);
  }

  private boolean hasUnnamedElements() {
    return IntStream.range(0, model.size())
        .anyMatch(index -> PathSearch.hasUnnamedSuccessor(model.getIndividual(index)));
  }

  private ConceptSet getLabel(Individual individual) {
    return isUpperBound ? individual.label : individual.certainLabel;
  }
}
