package org.r2o2.core.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.search.Nogood;
import org.r2o2.core.search.SatisfiabilityNode;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * Finds the subsumers of one concept. The classes that a first instance has beyond the proved ones
 * are candidates; each is refuted by another instance, or proved by the failure to find one.
 */
final class SubsumerSearch {
  private final Engine engine;
  private final ClauseIndex clauses;
  private final int[] rootAtoms;
  private final Context context;
  private final Subsumers result;
  private final IntSet proved = new IntSet();

  /**
   * Receives the assertions that would let a deferred concept fit the model; null to never defer.
   */
  private AssertionRequests requests;

  /** Collects the atoms that individuals should have in the next model. */
  interface AssertionRequests {
    void request(int individual, int atom);
  }

  /** The outcome of looking for an instance that lacks some classes. */
  private static final class Attempt {
    /** The instance's atoms, or null if there is none. */
    private ConceptSet label;

    /** The layer of the label that every instance has. */
    private ConceptSet certainLabel;

    /** If there is no instance, forbidden classes of which each instance has one. */
    private IntList unavoidableClasses;
  }

  /** Prepares the search for the conjunction of some atoms, whose context is given. */
  SubsumerSearch(Engine engine, Context context, int... rootAtoms) {
    this.engine = engine;
    this.context = context;
    this.rootAtoms = rootAtoms;
    clauses = engine.clauses;
    result = new Subsumers(context);
  }

  /** Lets the search give up instead of changing the model of the individuals. */
  SubsumerSearch allowDeferral(AssertionRequests receiver) {
    requests = receiver;
    return this;
  }

  /** Whether the concept has an instance that lacks the atoms, which are in ascending order. */
  boolean hasInstanceWithout(int... forbiddenAtoms) {
    if (context.isContradictory() || context.containsAny(forbiddenAtoms)) {
      return false;
    }
    return !context.needsSearch() || findInstance(forbiddenAtoms).label != null;
  }

  /**
   * Returns the subsumers, or null if the search is deferred.
   *
   * @param isRelevant selects the classes that must be proved or refuted
   */
  Subsumers findSubsumers(IntPredicate isRelevant) {
    if (context.isContradictory()) {
      return finishAsUnsatisfiable();
    }
    if (!context.needsSearch()) {
      return result;
    }
    inheritProofs();
    if (proved.contains(ClauseIndex.BOTTOM)) {
      return finishAsUnsatisfiable();
    }
    Attempt first = findInstance(IntList.NONE);
    if (first == null || first.label == null) {
      return first == null ? null : finishAsUnsatisfiable();
    }
    if (first.label == context) {
      return result;
    }
    addProved(first.certainLabel.findClasses(context, clauses));
    IntList candidates =
        first.label.findClasses(first.label.hasLayer(context) ? context : null, clauses);
    candidates.retainIf(candidate ->
        !context.contains(candidate) && !proved.contains(candidate) && isRelevant.test(candidate));
    while (!candidates.isEmpty()) {
      if (!settleSomeCandidates(candidates)) {
        return null;
      }
    }
    result.provedAtoms = proved.toSortedSet();
    return result;
  }

  private Subsumers finishAsUnsatisfiable() {
    result.provedAtoms = Subsumers.UNSATISFIABLE;
    return result;
  }

  /** The parents of a class are settled before it, and have inherited from theirs. */
  private void inheritProofs() {
    IntList superClasses = IntList.of(ClauseIndex.TOP);
    if (engine.store.isDeclared(context.coreAtom)) {
      engine.store.forEachParent(context.coreAtom, context, superClasses::add);
    } else {
      superClasses.addAll(context.findClasses(null, clauses));
    }
    for (int atom : superClasses.toArray()) {
      Subsumers above = engine.store.get(atom);
      if (above != null) {
        Arrays.stream(above.provedAtoms).forEach(proved::insert);
      }
    }
  }

  /** Proves or refutes at least one candidate and removes those that it settles; false to defer. */
  private boolean settleSomeCandidates(IntList candidates) {
    IntList forbidden = new IntList().addAll(candidates);
    while (true) {
      Attempt attempt = findInstance(forbidden.toSortedSet());
      if (attempt == null) {
        return false;
      }
      if (attempt.label != null) {
        candidates.retainIf(attempt.label::contains);
        return true;
      }
      int[] unavoidable = attempt.unavoidableClasses.toSortedSet();
      if (unavoidable.length == 1) {
        Context implied = engine.saturator.getContext(unavoidable[0]);
        addProved(implied.findClasses(implied.base, clauses));
        candidates.retainIf(candidate -> !proved.contains(candidate));
        return true;
      }
      // One of several must hold, so the first is tried without the others.
      forbidden.retainIf(candidate -> Arrays.binarySearch(unavoidable, candidate) < 1);
    }
  }

  /** Returns null if the search is deferred. */
  private Attempt findInstance(int[] forbiddenAtoms) {
    Attempt attempt = new Attempt();
    IntList cases = context.findNominals(clauses);
    cases.truncate(Math.min(1, cases.size()));
    if (cases.isEmpty()) {
      SatisfiabilityNode node = engine.builder.construct(context, forbiddenAtoms);
      if (node.nogood == null && node.undecided == null) {
        engine.checker.checkTree(node);
        result.witnesses = result.witnesses.isEmpty() ? new ArrayList<>(1) : result.witnesses;
        result.witnesses.add(node);
        attempt.label = node.label;
        attempt.certainLabel = node.certainLabel;
        return attempt;
      }
      Nogood nogood = node.nogood;
      cases = nogood != null && nogood.isUnconditional() ? nogood.forbiddenAtoms : null;
      if (requests != null && nogood != null && !nogood.falseAssertions.isEmpty()) {
        requests.request(nogood.falseAssertions.get(0), nogood.falseAssertions.get(1));
      }
    }
    attempt.certainLabel = context;
    if (cases != null && settleByCases(cases, forbiddenAtoms, attempt)) {
      return attempt;
    }
    if (requests == null) {
      return clauses.undoLog.runInScope(() -> findNamedInstance(forbiddenAtoms, attempt));
    }
    for (int i = 0; cases != null && i < cases.size(); i++) {
      if (clauses.getType(cases.get(i)) == ClauseIndex.NOMINAL) {
        requests.request(clauses.getIndividual(cases.get(i)), rootAtoms[0]);
        break;
      }
    }
    return null;
  }

  /**
   * Concludes the attempt, if the current model of the individuals suffices for that.
   *
   * @param cases forbidden classes and nominals, one of which each instance has
   */
  private boolean settleByCases(IntList cases, int[] forbiddenAtoms, Attempt attempt) {
    attempt.unavoidableClasses = new IntList();
    boolean isRefuted = true;
    for (int atom : cases.toArray()) {
      if (clauses.getType(atom) != ClauseIndex.NOMINAL) {
        attempt.unavoidableClasses.add(atom);
        continue;
      }
      Individual individual = engine.builder.model.getIndividual(clauses.getIndividual(atom));
      ConceptSet label = individual.representative.label;
      if (label.containsAll(rootAtoms) && !label.containsAny(forbiddenAtoms)) {
        attempt.label = label;
        result.hasNamedWitness = true;
        return true;
      }
      IntList certainAtoms = IntList.of(forbiddenAtoms);
      certainAtoms.retainIf(individual.certainLabel::contains);
      if (certainAtoms.isEmpty()) {
        isRefuted = false;
      } else {
        attempt.unavoidableClasses.add(certainAtoms.get(0));
      }
    }
    return isRefuted;
  }

  /** The instance must be an individual, or needs the individuals to have other labels. */
  private Attempt findNamedInstance(int[] forbiddenAtoms, Attempt attempt) {
    engine.completeAbox();
    int spare = engine.clausifier.spareIndividual;
    IntList assumptions = new IntList();
    for (int atom : rootAtoms) {
      assumptions.add(spare).add(atom).add(1);
    }
    for (int atom : forbiddenAtoms) {
      assumptions.add(spare).add(atom).add(0);
    }
    if (engine.checkAbox(engine.abox.solveAssuming(assumptions))) {
      attempt.label = engine.builder.model.getIndividual(spare).representative.label;
      result.hasNamedWitness = true;
    } else {
      attempt.unavoidableClasses = engine.abox.getFailedFalseAssumptions();
    }
    return attempt;
  }

  private void addProved(IntList atoms) {
    for (int i = 0; i < atoms.size(); i++) {
      proved.insert(atoms.get(i));
    }
  }
}
