package org.r2o2.portfolio.hermit;

import static org.r2o2.core.ir.TermTable.THING;

import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.util.CancellationToken;

/**
 * HermiT misses values when it limits their number in a compound data range. Such a range is
 * replaced by an undefined datatype that contains at least the property's values in that range.
 */
final class CountedRanges extends AxiomRewriter {
  private CountedRanges(TermTable terms, CancellationToken cancellation) {
    super(terms, cancellation);
  }

  static Problem nameRanges(Problem problem, CancellationToken cancellation) {
    return problem.getExpressivity(cancellation).has(Construct.DATA)
        ? problem.withAxioms(
            new CountedRanges(problem.getTerms(), cancellation).rewriteAll(problem.getAxiomList()))
        : problem;
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    Kind kind = terms.getKind(expression);
    if (!kind.isDataRestriction() || !kind.hasCardinality() || kind.isExistential(positive)) {
      return super.rewriteExpression(expression, positive);
    }
    int property = terms.getOperand(expression, 0);
    int range = terms.getOperand(expression, 1);
    Kind rangeKind = terms.getKind(range);
    if (rangeKind != Kind.DATA_AND && rangeKind != Kind.DATA_OR && rangeKind != Kind.DATA_NOT) {
      return expression;
    }
    int name = terms.createFresh(Kind.DATATYPE);
    emitSubClassOf(
        THING, terms.intern(Kind.DATA_ALL, property, factory.dataOr(factory.dataNot(range), name)));
    return terms.intern(kind, property, name, terms.getCardinality(expression));
  }
}
