package org.r2o2.core.preprocess.rewriting;

import java.util.function.IntUnaryOperator;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.LongIntMap;

/**
 * Rebuilds class expressions and data ranges of the core language from their operands. Subclasses
 * override the steps that they need. An unchanged expression is not interned again.
 *
 * <p>An occurrence is <em>positive</em> where the axiom requires it to hold, as on the right of
 * SubClassOf, and negative where it is a condition. A complement or a maximum flips the polarity.
 */
public abstract class ExpressionRewriter {
  protected final TermTable terms;
  protected final TermFactory factory;

  /** Maps an expression and a polarity to the result; null unless memoization is enabled. */
  private LongIntMap results;

  protected ExpressionRewriter(TermTable terms) {
    this.terms = terms;
    factory = new TermFactory(terms);
  }

  /** Rewrites an occurrence of a class expression. */
  public final int rewrite(int expression, boolean positive) {
    if (results == null) {
      return rewriteExpression(expression, positive);
    }
    long key = LongIntMap.packPair(expression, positive ? 1 : 0);
    int result = results.get(key);
    if (result == LongIntMap.ABSENT) {
      result = rewriteExpression(expression, positive);
      results.put(key, result);
    }
    return result;
  }

  /** Visits each expression once per polarity, for passes that need not see every occurrence. */
  protected final void enableMemoization() {
    results = new LongIntMap();
  }

  protected int rewriteObjectProperty(int property) {
    return property;
  }

  protected int rewriteDataProperty(int property) {
    return property;
  }

  protected int rewriteLiteral(int literal) {
    return literal;
  }

  /** Is called for each individual outside rules. */
  protected void visitIndividual(int individual) {}

  protected int rewriteExpression(int expression, boolean positive) {
    Kind kind = terms.getKind(expression);
    switch (kind) {
      case CLASS:
        return expression;
      case AND:
      case OR:
        int[] operands = mapOperands(expression, operand -> rewrite(operand, positive));
        if (operands == null) {
          return expression;
        }
        return kind == Kind.AND ? factory.and(operands) : factory.or(operands);
      case NOT:
        int operand = rewrite(terms.getOperand(expression, 0), !positive);
        return operand == terms.getOperand(expression, 0) ? expression : factory.not(operand);
      case ONE_OF:
        visitIndividuals(expression, 0);
        return expression;
      case SELF:
        return rewriteOperands(expression, this::rewriteObjectProperty);
      default:
        return rewriteRestriction(expression, kind, positive != kind.isMaxCardinality());
    }
  }

  protected int rewriteDataRange(int range, boolean positive) {
    Kind kind = terms.getKind(range);
    switch (kind) {
      case DATA_NOT:
        return rewriteOperands(range, operand -> rewriteDataRange(operand, !positive));
      case DATA_ONE_OF:
        return rewriteOperands(range, this::rewriteLiteral);
      case DATA_AND:
      case DATA_OR:
        int[] operands = mapOperands(range, operand -> rewriteDataRange(operand, positive));
        if (operands == null && terms.getOperandCount(range) > 1) {
          return range;
        }
        operands = operands == null ? terms.getOperands(range) : operands;
        return kind == Kind.DATA_AND ? factory.dataAnd(operands) : factory.dataOr(operands);
      default:
        return range;
    }
  }

  /** The term with the function applied to each operand; it must have no cardinality. */
  protected final int rewriteOperands(int term, IntUnaryOperator function) {
    int[] operands = mapOperands(term, function);
    return operands == null ? term : terms.intern(terms.getKind(term), operands);
  }

  /** The images of the operands, or null if each operand is its own image. */
  protected final int[] mapOperands(int term, IntUnaryOperator function) {
    int[] images = null;
    for (int i = 0, count = terms.getOperandCount(term); i < count; i++) {
      int image = function.applyAsInt(terms.getOperand(term, i));
      if (image != terms.getOperand(term, i)) {
        images = images == null ? terms.getOperands(term) : images;
        images[i] = image;
      }
    }
    return images;
  }

  final void visitIndividuals(int term, int firstIndex) {
    for (int i = firstIndex, count = terms.getOperandCount(term); i < count; i++) {
      visitIndividual(terms.getOperand(term, i));
    }
  }

  private int rewriteRestriction(int restriction, Kind kind, boolean fillerPolarity) {
    int property = terms.getOperand(restriction, 0);
    int filler = terms.getOperand(restriction, 1);
    boolean isData = kind.isDataRestriction();
    int newProperty = isData ? rewriteDataProperty(property) : rewriteObjectProperty(property);
    int newFiller =
        isData ? rewriteDataRange(filler, fillerPolarity) : rewrite(filler, fillerPolarity);
    if (newProperty == property && newFiller == filler) {
      return restriction;
    }
    return kind.hasCardinality()
        ? terms.intern(kind, newProperty, newFiller, terms.getCardinality(restriction))
        : terms.intern(kind, newProperty, newFiller);
  }
}
