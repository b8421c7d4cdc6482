package org.r2o2.core.preprocess.data;

import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;
import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.datatypes.DatatypeException;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;

/**
 * Removes the data values that cannot affect an answer, because most components have faults in
 * datatype reasoning. A harmless demand becomes the domains of its property. A property that is
 * left without values disappears. A cardinality that the size of its data range decides becomes a
 * constant.
 */
public class DataSimplifier extends AxiomRewriter {
  final DataRelevance relevance;

  private final Map<Integer, Integer> replacementsByProperty = new HashMap<>();

  DataSimplifier(TermTable terms, DataRelevance relevance, CancellationToken cancellation) {
    super(terms, cancellation);
    this.relevance = relevance;
  }

  /** Simplifies the problem that {@code relevance} has analyzed. */
  public static Problem simplify(
      Problem problem, DataRelevance relevance, CancellationToken cancellation) {
    TermTable terms = problem.getTerms();
    if (Arrays.stream(problem.getAxioms()).noneMatch(terms::containsData)) {
      return problem;
    }
    return problem.withAxioms(
        new DataSimplifier(terms, relevance, cancellation).rewriteAll(problem.getAxiomList()));
  }

  boolean isHarmless(int demand) {
    return relevance.isHarmless(demand);
  }

  /** The classes that contain every element with a value for the property. */
  IntList listImpliedClasses(int property) {
    IntList domains = new IntList();
    relevance.getUsage(property).getAncestors().forEach(usage -> domains.addAll(usage.domains));
    return domains;
  }

  @Override
  protected void rewriteAxiom(int axiom) {
    if (!terms.containsData(axiom)) {
      emit(axiom);
    } else if (terms.getKind(axiom) == Kind.DATA_ASSERTION && isHarmless(axiom)) {
      if (replaceDemand(axiom) != THING) {
        emit(factory.classAssertion(replaceDemand(axiom), terms.getOperand(axiom, 1)));
      }
    } else if (terms.getKind(axiom) == Kind.DATA_ASSERTION
        && relevance.isUnconstrained(terms.getOperand(axiom, 2))) {
      emit(
          factory.classAssertion(
              factory.someValue(terms.getOperand(axiom, 0)), terms.getOperand(axiom, 1)));
    } else if (!isVacuous(axiom)) {
      super.rewriteAxiom(axiom);
    }
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    if (!terms.containsData(expression)) {
      return expression;
    }
    Kind kind = terms.getKind(expression);
    if (!kind.isDataRestriction()) {
      return super.rewriteExpression(expression, positive);
    }
    if (kind.isExistential(positive) && isHarmless(expression)) {
      return positive ? replaceDemand(expression) : factory.not(replaceDemand(expression));
    }
    if (!relevance.hasValues(terms.getOperand(expression, 0))) {
      return positive ? THING : NOTHING;
    }
    if (kind.hasCardinality() && relevance.isUnsatisfiable(expression)) {
      return kind == Kind.DATA_MAX ? THING : NOTHING;
    }
    return super.rewriteExpression(expression, positive);
  }

  @Override
  protected int rewriteDataRange(int range, boolean positive) {
    if (terms.getKind(range) == Kind.DATATYPE_RESTRICTION) {
      try {
        relevance.ranges.evaluateAtom(range);
      } catch (DatatypeException e) {
        throw createUnsupportedException(e.getMessage());
      }
    }
    return relevance.isUniversal(range) ? TOP_DATATYPE : super.rewriteDataRange(range, positive);
  }

  private int replaceDemand(int demand) {
    return replacementsByProperty.computeIfAbsent(
        terms.getOperand(demand, 0),
        property -> factory.and(listImpliedClasses(property).toArray()));
  }

  private boolean isVacuous(int axiom) {
    switch (terms.getKind(axiom)) {
      case SUB_DATA_PROPERTY:
        return !relevance.hasValues(terms.getOperand(axiom, 0));
      case DISJOINT_DATA_PROPERTIES:
        return Arrays.stream(terms.getOperands(axiom)).filter(relevance::hasValues).count() < 2;
      case HAS_KEY:
        return Arrays.stream(terms.getOperands(axiom))
            .anyMatch(key -> terms.getKind(key) == Kind.DATA_PROPERTY && !relevance.hasValues(key));
      default:
        return false;
    }
  }
}
