package org.r2o2.explain;

import java.util.Arrays;
import java.util.List;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.EncodedProblem;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.TermsToOwl;

/** Decides whether sets of axioms entail one goal, each time with a new engine on a small table. */
final class EntailmentTester {
  private final TermCopier copier;
  private final TermTable terms;
  private final FallbackReasoner fallback;
  private final int goal;
  private final List<int[]> violations;

  /** {@code goal} and all later axioms are terms of {@code sourceTerms}. */
  EntailmentTester(TermTable sourceTerms, int goal, FallbackReasoner fallback) {
    this.fallback = fallback;
    copier = new TermCopier(sourceTerms);
    terms = copier.target;
    this.goal = copier.copy(goal);
    violations = GoalNegator.findViolations(terms, this.goal);
  }

  boolean isEntailedBy(IntList axioms) {
    int[] copies = new int[axioms.size()];
    Arrays.setAll(copies, i -> copier.copy(axioms.get(i)));
    Boolean isEntailed = violations == null ? null : decideByEngine(copies);
    if (isEntailed != null) {
      return isEntailed;
    }
    TermsToOwl converter = new TermsToOwl(terms);
    return fallback.isEntailed(converter.convertAll(copies), converter.convert(goal));
  }

  /** Returns null if the engine cannot decide. */
  private Boolean decideByEngine(int[] axioms) {
    int termCount = terms.size();
    try {
      for (int[] violation : violations) {
        int[] extended = IntList.of(axioms).addAll(violation).toArray();
        EncodedProblem weaker = EngineInput.encode(terms, extended, IntList.NONE, Bound.WEAKER);
        if (isConsistent(weaker)) {
          return weaker.isExact()
                  || isConsistent(EngineInput.encode(terms, extended, IntList.NONE, Bound.STRONGER))
              ? Boolean.FALSE
              : null;
        }
      }
      return true;
    } catch (IncompleteException | UnsupportedAxiomsException e) {
      Engine.reportIfFault(e);
      return null;
    } finally {
      terms.truncate(termCount);
    }
  }

  private static boolean isConsistent(EncodedProblem encoded) {
    return new Engine(encoded.getProblem(), false, 0, EngineInput.CANCELLATION).isConsistent();
  }
}
