package org.r2o2.explain;

import java.util.Arrays;
import java.util.BitSet;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.ClauseOrigins;
import org.r2o2.core.clauses.Clausifier;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.DerivationLog;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.search.AboxSolver;
import org.r2o2.core.search.ConflictTracer;
import org.r2o2.core.search.ModelBuilder;
import org.r2o2.core.tracing.ContextTracer;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * The engine's clauses, saturation and search on one set of axioms, with their derivations
 * recorded.
 */
final class TracingEngine {
  private final TermTable terms;
  private final int[] axioms;
  private final ClauseOrigins origins = new ClauseOrigins();
  private final Clausifier clausifier;
  private final ImplicitAxioms implicitAxioms;
  private DerivationLog log;
  private Saturator saturator;

  /** Whether the saturator has stopped at a goal, so that the next goal needs a new one. */
  private boolean hasStopped;

  /** Compiles the weaker bound of input axioms, so that whatever is derived follows from them. */
  TracingEngine(TermTable terms, int[] axioms) {
    this.terms = terms;
    this.axioms = axioms;
    int[] classes = EngineInput.listSymbols(terms, axioms, Kind.CLASS);
    Problem problem = EngineInput.encode(terms, axioms, classes, Bound.WEAKER).getProblem();
    clausifier = new Clausifier(problem, false, () -> EngineInput.CANCELLATION, origins);
    implicitAxioms = new ImplicitAxioms(terms, axioms);
  }

  /** The axioms behind a subsumption between classes; null if saturation does not derive it. */
  IntList traceSubsumption(int subClass, int superClass) {
    int subAtom = clausifier.signature.findAtom(subClass);
    return subAtom == ClauseIndex.NONE
        ? null
        : traceAtom(subAtom, clausifier.signature.findAtom(superClass));
  }

  /** The axioms behind an inconsistency; null if the search finds a model. Call it only once. */
  IntList traceInconsistency() {
    // The nominals of a violation come last, and lead to the goal's own derivation.
    for (int i = clausifier.clauses.nominals.size() - 1; i >= 0; i--) {
      IntList trace = traceAtom(clausifier.clauses.nominals.get(i), ClauseIndex.BOTTOM);
      if (trace != null) {
        return trace;
      }
    }
    ContextTracer tracer = new ContextTracer(saturator, origins, log);
    ModelBuilder builder = new ModelBuilder(saturator);
    ConflictTracer.attach(builder, tracer);
    if (new AboxSolver(saturator, builder).solve()) {
      return null;
    }
    BitSet individuals = new BitSet();
    tracer.getIndividuals().stream()
        .map(clausifier.signature::getIndividualTerm)
        .filter(term -> term != TermTable.ABSENT)
        .forEach(individuals::set);
    IntSet sources = tracer.getSources();
    Arrays.stream(axioms)
        .filter(axiom -> isEdgeBetween(axiom, individuals))
        .forEach(sources::insert);
    return implicitAxioms.complete(sources, true);
  }

  /** Returns null unless the context of {@code coreAtom} has ⊥ or the atom, which may be NONE. */
  private IntList traceAtom(int coreAtom, int atom) {
    boolean isFresh = saturator == null || hasStopped;
    ResourceBudget budget =
        isFresh ? new ResourceBudget(0, EngineInput.CANCELLATION) : saturator.budget;
    budget.startCall(EngineInput.CANCELLATION, 4 * axioms.length + clausifier.clauses.size());
    if (isFresh) {
      log = new DerivationLog();
      saturator = new Saturator(clausifier.clauses, budget, log);
    }
    // In EL a saturation is small, and worth completing for the next goal.
    hasStopped = clausifier.clauses.sendsForward() && log.saturateUntil(saturator, coreAtom, atom);
    Context context = hasStopped ? saturator.findContext(coreAtom) : saturator.getContext(coreAtom);
    int derived = atom != ClauseIndex.NONE && context.contains(atom) ? atom : ClauseIndex.BOTTOM;
    if (!context.contains(derived)) {
      return null;
    }
    ContextTracer tracer = new ContextTracer(saturator, origins, log);
    tracer.traceAtom(context, derived);
    return implicitAxioms.complete(tracer.getSources(), false);
  }

  private boolean isEdgeBetween(int axiom, BitSet individuals) {
    return terms.getKind(axiom) == Kind.OBJECT_ASSERTION
        && individuals.get(terms.getOperand(axiom, 1))
        && individuals.get(terms.getOperand(axiom, 2));
  }
}
