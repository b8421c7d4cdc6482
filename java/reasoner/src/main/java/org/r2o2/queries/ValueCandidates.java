package org.r2o2.queries;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.data.DataRanges;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/** Finds the data values that an individual may have although no assertion states them. */
final class ValueCandidates {
  private final KnowledgeBase knowledgeBase;
  private final TaskExecutor executor;

  /** Null until it is needed, because the live engine has none that is up to date. */
  private PreparedProblem ownPreparedProblem;

  ValueCandidates(KnowledgeBase knowledgeBase) {
    this.knowledgeBase = knowledgeBase;
    executor = knowledgeBase.executor;
  }

  /** The literals outside assertions that may be values of a data property. */
  List<OWLLiteral> findLiteralCandidates(OWLDataProperty property) {
    return executor.await(
        ReasonerProgressMonitor.LOADING,
        cancellation -> {
          PreparedProblem prepared = getPreparedProblem(true, cancellation);
          return selectLiterals(
              prepared, property, term -> prepared.getLiteralCandidates(term, cancellation));
        });
  }

  /** Those of the candidates that suffice beside the values that the live engine finds. */
  List<OWLLiteral> findDemandedLiterals(OWLDataProperty property) {
    return executor.await(
        ReasonerProgressMonitor.LOADING,
        cancellation -> {
          PreparedProblem prepared = getPreparedProblem(false, cancellation);
          return selectLiterals(prepared, property, prepared::getDemandedLiterals);
        });
  }

  private static List<OWLLiteral> selectLiterals(
      PreparedProblem prepared, OWLDataProperty property, IntFunction<int[]> selector) {
    TermTable terms = prepared.getProblem().getTerms();
    List<OWLLiteral> literals = new ArrayList<>();
    for (int literal : selector.apply(new OwlToTerms(terms).convert(property))) {
      // In OWL API 5, only a literal from the data factory has the hash code that callers expect.
      DataValue value =
          terms.getLiteral(literal).getSource() == null
              ? new DataRanges(terms).parseLiteral(literal)
              : null;
      literals.add(
          value != null ? EngineQuery.toLiteral(value) : new TermsToOwl(terms).convert(literal));
    }
    return literals;
  }

  private PreparedProblem getPreparedProblem(
      boolean needsAssertions, CancellationToken cancellation) {
    PreparedProblem known = knowledgeBase.findPreparedProblem(needsAssertions);
    if (known == null && ownPreparedProblem == null) {
      ownPreparedProblem =
          PreparedProblem.prepare(knowledgeBase.createWholeProblem(), cancellation);
    }
    return known != null ? known : ownPreparedProblem;
  }

  /** A superset of the values that built-ins compute. */
  List<DataValue> findComputedValues() {
    knowledgeBase.requireConsistent();
    return executor.await(
        ReasonerProgressMonitor.REALIZING,
        cancellation ->
            // A comparison with a constant has become a data range.
            getPreparedProblem(true, cancellation)
                    .getProblem()
                    .getExpressivity(cancellation)
                    .has(Construct.BUILT_IN)
                ? knowledgeBase.solver.findComputedValues(
                    knowledgeBase.createWholeProblem(), cancellation)
                : List.of());
  }
}
