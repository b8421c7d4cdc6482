package org.r2o2.core.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseDelta;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.RecompileException;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.search.AboxSolver;
import org.r2o2.core.search.ExistentialEdge;
import org.r2o2.core.search.ModelGraph;
import org.r2o2.core.search.SatisfiabilityNode;
import org.r2o2.core.util.IntList;

/**
 * Applies edits. An addition extends the affected contexts in place, and keeps each model that
 * still passes the checker. A removal discards whatever the removed clauses may have contributed
 * to. Either may throw {@link RecompileException}, after which the engine is unusable.
 */
public final class Updater {
  private static final int MIN_GARBAGE_FOR_RECOMPILE = 20_000;

  /** A removed axiom leaves the definitions of its subexpressions behind. */
  private static final int GARBAGE_PER_REMOVED_AXIOM = 10;

  private final Engine engine;
  private final ClauseIndex clauses;
  private final SubsumptionStore store;
  private final AboxSolver abox;
  private final ModelGraph graph;
  private int removedAxiomCount;

  Updater(Engine engine) {
    this.engine = engine;
    clauses = engine.clauses;
    store = engine.store;
    abox = engine.abox;
    graph = engine.builder.graph;
  }

  /** Whether edits have left so much unused state that a new engine is worth its cost. */
  public boolean hasExcessGarbage() {
    int garbage =
        engine.contextIndex.getDiscardedCount()
            + graph.getDiscardedCount()
            + abox.getDiscardedVariableCount()
            + GARBAGE_PER_REMOVED_AXIOM * removedAxiomCount;
    return garbage > MIN_GARBAGE_FOR_RECOMPILE + 2 * clauses.getInitialSize();
  }

  /** Removes axioms that the engine has, and the classes that no longer occur. */
  public void remove(int[] axioms, int[] classes) {
    if (axioms.length > 0 || classes.length > 0) {
      completeDefinitions();
    }
    Arrays.stream(classes).forEach(term -> store.undeclare(engine.findAtom(term)));
    engine.realiser.resetCaches();
    if (axioms.length == 0) {
      return;
    }
    if (clauses.getRules() != null) {
      throw new RecompileException("what rules have derived does not record its premises");
    }
    removedAxiomCount += axioms.length;
    countIfTerminology(axioms);
    ClauseDelta delta = engine.clausifier.removeAxioms(axioms);
    IntList individuals = findAssertedIndividuals(axioms);
    discardDependents(engine.contextIndex.applyRemovals(delta), individuals);
    if (affectsTerminology(axioms)) {
      engine.builder.forgetProofs();
      store.invalidateProofs();
      engine.realiser.invalidateAll();
      individuals.addAll(
          abox.hasLearned()
              ? IntList.of(IntStream.range(0, engine.builder.model.size()).toArray())
              : abox.findIndividualsWith(delta.getBodyAtoms()));
    }
    invalidateTypes(individuals);
    abox.resetComponents(individuals);
    engine.solveAbox();
  }

  /** Adds axioms, and the classes and individuals that are new with them. */
  public void add(int[] axioms, int[] classes, int[] individuals) {
    int definition =
        axioms.length == 1 && classes.length == 1 && individuals.length == 0
            ? engine.definitions.findDefinition(axioms[0], classes[0])
            : TermTable.ABSENT;
    if (definition != TermTable.ABSENT) {
      engine.prepareClassModels();
      int[] inclusion = {engine.terms.intern(Kind.SUBCLASS_OF, classes[0], definition)};
      addToClauses(inclusion, classes, individuals);
      engine.definitions.add(classes[0], definition);
      return;
    }
    if (axioms.length > 0 || classes.length > 0 || individuals.length > 0) {
      completeDefinitions();
    }
    addToClauses(axioms, classes, individuals);
  }

  /** Gives the clauses what they lack of the pending definitions; no scope may be open. */
  void completeDefinitions() {
    if (!engine.definitions.isEmpty()) {
      addToClauses(engine.definitions.takeInclusions(), IntList.NONE, IntList.NONE);
    }
  }

  private void addToClauses(int[] axioms, int[] classes, int[] individuals) {
    int oldAtomCount = clauses.size();
    int oldIndividualCount = clauses.nominals.size();
    long oldVersion = engine.builder.model.getVersion();
    Arrays.stream(classes)
        .forEach(term -> store.declare(engine.clausifier.signature.declareClass(term)));
    Arrays.stream(individuals).forEach(engine.clausifier.signature::internNominal);
    boolean affectsIndividuals = false;
    if (axioms.length > 0) {
      countIfTerminology(axioms);
      ClauseDelta delta = engine.clausifier.addAxioms(axioms);
      int[] triggers = delta.findTriggers(oldAtomCount);
      affectsIndividuals = propagateAdditions(delta, triggers);
      if (engine.abstraction != null) {
        engine.abstraction.addAssertions(delta);
      }
      if (triggers.length > 0) {
        store.invalidateDependentsOfIndividuals(subsumers -> subsumers.hasNamedWitness);
      }
      if (affectsTerminology(axioms) && (triggers.length > 0 || clauses.hasNominalConcepts())) {
        engine.realiser.invalidateAll();
      }
    }
    if (!engine.solveAbox()) {
      return;
    }
    IntList asserted = findAssertedIndividuals(axioms);
    invalidateTypes(asserted);
    long version = engine.builder.model.getVersion();
    if (affectsIndividuals
        || version != oldVersion
        || clauses.hasNominalConcepts() && !isIsolated(asserted, oldIndividualCount)) {
      store.invalidateDependentsOfIndividuals(
          subsumers -> subsumers.hasNamedWitness || subsumers.dependsOnVersionOtherThan(version));
    }
  }

  /** Returns whether the clauses may apply to an individual's part of this or an earlier model. */
  private boolean propagateAdditions(ClauseDelta delta, int[] triggers) {
    List<Context> withNewNominals = new ArrayList<>();
    List<Context> changed =
        engine.contextIndex.applyAdditions(
            delta,
            (context, atom) -> {
              if (clauses.getType(atom) == ClauseIndex.NOMINAL) {
                withNewNominals.add(context);
              } else if (clauses.isClass(atom)) {
                store.markChanged(context.coreAtom);
              }
            });
    // Successor types and nodes record their nominals, so those contexts are built again.
    IntList resetIndividuals = new IntList();
    boolean affectsIndividuals =
        discardDependents(
            engine.contextIndex.discardWithDependents(withNewNominals), resetIndividuals);
    abox.resetComponents(resetIndividuals);

    IntList individuals = new IntList();
    Set<SatisfiabilityNode> suspects = new LinkedHashSet<>();
    for (Context context : changed) {
      Subsumers subsumers = store.get(context.coreAtom);
      if (subsumers != null
          && subsumers.witnesses.isEmpty()
          && (context.needsSearch() || context.isContradictory())) {
        store.invalidate(context.coreAtom);
      }
      addIfNominal(context.coreAtom, individuals);
      graph.forEachWithCore(context, suspects::add);
    }
    IntList otherTriggers = new IntList();
    for (int trigger : triggers) {
      if (!addIfNominal(trigger, individuals)) {
        otherTriggers.add(trigger);
      }
      graph.forEachWithSearchedAtom(trigger, suspects::add);
      affectsIndividuals |= engine.classifier.occursInEarlierModel(trigger);
    }
    individuals.addAll(abox.findIndividualsWith(otherTriggers.toArray()));
    affectsIndividuals |= recheckModels(suspects);
    Arrays.stream(individuals.toArray()).forEach(abox::addClauses);
    abox.addEdges(delta.edges);
    return affectsIndividuals || !individuals.isEmpty() || !resetIndividuals.isEmpty();
  }

  /** Checks the nodes and the edges into them. Returns whether that concerns an individual. */
  private boolean recheckModels(Set<SatisfiabilityNode> suspects) {
    List<SatisfiabilityNode> invalid = new ArrayList<>();
    IntList individuals = new IntList();
    boolean affectsIndividuals = false;
    for (SatisfiabilityNode node : suspects) {
      affectsIndividuals |= node.hasIndividualPredecessor;
      addIndividualPredecessors(node, individuals);
      if (!isStillValid(node)) {
        invalid.add(node);
        continue;
      }
      for (ExistentialEdge edge : node.getIncomingEdges()) {
        if (edge.source instanceof SatisfiabilityNode
            && !suspects.contains(edge.source)
            && !(edge.label.isCounted()
                ? isStillValid((SatisfiabilityNode) edge.source)
                : engine.checker.isEdgeStillValid(edge.source, edge))) {
          invalid.add((SatisfiabilityNode) edge.source);
        }
      }
    }
    affectsIndividuals |= discardNodes(invalid, individuals);
    Arrays.stream(individuals.toArray()).forEach(abox::reconnect);
    return affectsIndividuals;
  }

  private boolean isStillValid(SatisfiabilityNode node) {
    if (node.nogood != null) {
      return true;
    }
    if (node.isSaturated) {
      return !node.core.needsSearch() && !node.core.isContradictory();
    }
    return node.undecided == null
        && !node.mayCountPredecessor()
        && (node.modelVersion == 0 || node.modelVersion == engine.builder.model.getVersion())
        && !node.label.containsAny(node.forbiddenAtoms)
        && engine.checker.isStillValid(node);
  }

  /** Discards what was built on the contexts. Returns whether that concerns an individual. */
  private boolean discardDependents(List<Context> discarded, IntList individuals) {
    List<SatisfiabilityNode> nodes = new ArrayList<>();
    for (Context context : discarded) {
      store.invalidate(context.coreAtom);
      addIfNominal(context.coreAtom, individuals);
      graph.forEachWithCore(context, nodes::add);
    }
    return discardNodes(nodes, individuals);
  }

  private boolean discardNodes(List<SatisfiabilityNode> nodes, IntList individuals) {
    boolean affectsIndividuals = false;
    for (SatisfiabilityNode node : graph.discardWithPredecessors(nodes)) {
      Subsumers subsumers = store.get(node.core.coreAtom);
      if (subsumers != null && subsumers.witnesses.contains(node)) {
        store.invalidate(node.core.coreAtom);
      }
      affectsIndividuals |= node.hasIndividualPredecessor;
      addIndividualPredecessors(node, individuals);
    }
    return affectsIndividuals;
  }

  /** Whether the individuals are new, and can be added to any model of the others. */
  private boolean isIsolated(IntList individuals, int oldIndividualCount) {
    return Arrays.stream(abox.findComponent(individuals).toArray())
        .allMatch(index -> index >= oldIndividualCount && !abox.dependsOnModelVersion(index));
  }

  private void invalidateTypes(IntList individuals) {
    engine.realiser.resetCaches();
    if (engine.realiser.hasSearchedTypes()) {
      Arrays.stream(abox.findComponent(individuals).toArray()).forEach(engine.realiser::invalidate);
    }
  }

  /** Without nominals in class expressions, an assertion affects only its connected component. */
  private boolean affectsTerminology(int[] axioms) {
    return clauses.hasNominalConcepts() || hasTerminology(axioms);
  }

  private void countIfTerminology(int[] axioms) {
    if (hasTerminology(axioms)) {
      engine.countTerminologyEdit();
    }
  }

  private boolean hasTerminology(int[] axioms) {
    return Arrays.stream(axioms).anyMatch(axiom -> !engine.terms.getKind(axiom).isAssertion());
  }

  private IntList findAssertedIndividuals(int... axioms) {
    IntList individuals = new IntList();
    for (int axiom : axioms) {
      for (int operand : engine.terms.getOperands(axiom)) {
        addIfNominal(engine.findAtom(operand), individuals);
      }
    }
    return individuals;
  }

  private boolean addIfNominal(int atom, IntList individuals) {
    boolean isNominal = atom != ClauseIndex.NONE && clauses.getType(atom) == ClauseIndex.NOMINAL;
    if (isNominal) {
      individuals.add(clauses.getIndividual(atom));
    }
    return isNominal;
  }

  private static void addIndividualPredecessors(SatisfiabilityNode node, IntList individuals) {
    for (ExistentialEdge edge : node.getIncomingEdges()) {
      if (edge.source instanceof Individual) {
        individuals.add(((Individual) edge.source).index);
      }
    }
  }
}
