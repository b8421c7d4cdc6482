package org.r2o2.explain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.datatypes.DatatypeException;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.rules.RuleLimitException;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * Finds one justification: it traces the goal, tests the trace, widens it if it does not suffice,
 * and minimises it. So a fault of the trace costs time, but cannot make a justification wrong.
 */
final class JustificationFinder {
  /** A larger trace of a search has many irrelevant conflicts, so it is traced again. */
  private static final int MAX_SIZE_WITHOUT_RETRACING = 64;

  private final AxiomStore store;
  private final TermTable terms;
  private final FallbackReasoner fallback;

  /** The saturation of all axioms, which the subsumptions between classes share. */
  private TracingEngine sharedEngine;

  private boolean hasSharedEngineFailed;
  private int wideningCount;

  JustificationFinder(AxiomStore store, FallbackReasoner fallback) {
    this.store = store;
    this.fallback = fallback;
    terms = store.terms;
  }

  /** How many justifications have needed axioms beyond their trace. */
  int getWideningCount() {
    return wideningCount;
  }

  /** A justification among all axioms, or null. */
  IntList findJustification(int goal) {
    IntList support = findSupport(goal);
    return support == null ? null : minimize(goal, support);
  }

  /** A justification among the candidates, or null. */
  IntList findJustification(int goal, IntList candidates) {
    IntList support = findSupport(goal, candidates);
    return support == null ? null : minimize(goal, support);
  }

  /** A small set of axioms that entails the goal but may not be minimal; or null. */
  IntList findSupport(int goal) {
    IntList trace = traceSubsumption(goal);
    return trace != null && createTester(goal).isEntailedBy(trace)
        ? trace
        : findSupport(goal, store.extractModule(goal));
  }

  IntList minimize(int goal, IntList support) {
    return Minimizer.minimize(support, createTester(goal)::isEntailedBy);
  }

  /** The same among the candidates. */
  IntList findSupport(int goal, IntList candidates) {
    IntList trace = traceViolations(goal, candidates);
    IntList support = trace;
    if (trace == null || !createTester(goal).isEntailedBy(trace)) {
      support = widen(goal, trace, candidates);
    }
    boolean hasShrunk = support != null && 2 * support.size() < candidates.size();
    return trace != null && hasShrunk && support.size() > MAX_SIZE_WITHOUT_RETRACING
        ? findSupport(goal, support)
        : support;
  }

  /** Adds the candidates that are nearest to the trace, which may be null, until it suffices. */
  private IntList widen(int goal, IntList trace, IntList candidates) {
    if (trace == null && !createTester(goal).isEntailedBy(candidates)) {
      return null;
    }
    wideningCount++;
    IntSet base = new IntSet();
    Stream.ofNullable(trace).flatMapToInt(IntList::stream).forEach(base::insert);
    IntList others = new IntList().addAll(candidates);
    others.retainIf(axiom -> !base.contains(axiom));
    return Minimizer.findSufficientPrefix(
        base,
        Relevance.sortByRelevance(terms, others, IntList.of(goal).addAll(base)),
        createTester(goal)::isEntailedBy);
  }

  /** Returns null unless the goal is a subsumption between classes that saturation derives. */
  private IntList traceSubsumption(int goal) {
    if (hasSharedEngineFailed
        || terms.getKind(goal) != Kind.SUBCLASS_OF
        || terms.getOperand(goal, 0) == TermTable.THING
        || Arrays.stream(terms.getOperands(goal))
            .anyMatch(side -> terms.getKind(side) != Kind.CLASS)) {
      return null;
    }
    // A saturation that an exception has aborted is not kept.
    TracingEngine engine = sharedEngine;
    sharedEngine = null;
    try {
      engine = engine != null ? engine : new TracingEngine(terms, store.axioms);
      IntList trace = engine.traceSubsumption(terms.getOperand(goal, 0), terms.getOperand(goal, 1));
      sharedEngine = engine;
      return trace;
    } catch (IncompleteException | UnsupportedAxiomsException | DatatypeException e) {
      hasSharedEngineFailed = true;
      return null;
    }
  }

  /** The union of the traces that refute the goal's violations; null if one is not refuted. */
  private IntList traceViolations(int goal, IntList candidates) {
    TermCopier copier = new TermCopier(terms);
    int[] copies = candidates.stream().map(copier::copy).toArray();
    LongIntMap originalsByCopy = new LongIntMap();
    candidates.stream().forEach(axiom -> originalsByCopy.put(copier.copy(axiom), axiom));
    List<int[]> violations = GoalNegator.findViolations(copier.target, copier.copy(goal));
    if (violations == null) {
      return null;
    }
    IntSet union = new IntSet();
    try {
      for (int[] violation : violations) {
        int[] axioms = IntList.of(copies).addAll(violation).toArray();
        IntList trace = new TracingEngine(copier.target, axioms).traceInconsistency();
        if (trace == null) {
          return null;
        }
        trace.stream()
            .map(originalsByCopy::get)
            .filter(axiom -> axiom != LongIntMap.ABSENT)
            .forEach(union::insert);
      }
      return union;
    } catch (IncompleteException
        | UnsupportedAxiomsException
        | DatatypeException
        | RuleLimitException e) {
      return null;
    }
  }

  private EntailmentTester createTester(int goal) {
    return new EntailmentTester(terms, goal, fallback);
  }
}
