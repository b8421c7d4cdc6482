package org.r2o2.core.preprocess.modules;

import static org.r2o2.core.ir.TermTable.ABSENT;
import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;

/**
 * Syntactic bottom-locality of core axioms. An axiom is <em>local</em> for a signature if it is a
 * tautology once every class and property outside the signature is empty. A <em>removal</em> is an
 * array of symbols without which the signature makes the axiom local, or null if there is none.
 */
final class Locality {
  /** The cost of a symbol that must stay in the signature. */
  static final int NOT_REMOVABLE = -1;

  private static final int[] EMPTY = IntList.NONE;

  private final TermTable terms;
  private final TermFactory factory;
  private final IntPredicate isInSignature;
  private final IntUnaryOperator removalCost;
  private boolean nominalsAreEmpty;
  private boolean hadAlternatives;

  Locality(TermTable terms, IntPredicate isInSignature, IntUnaryOperator removalCost) {
    this.terms = terms;
    factory = new TermFactory(terms);
    this.isInSignature = isInSignature;
    this.removalCost = removalCost;
  }

  /** Restricts the test to a part of a model that contains no individual. */
  Locality withEmptyNominals() {
    nominalsAreEmpty = true;
    return this;
  }

  /** Whether the last removal was one of several. */
  boolean hadAlternatives() {
    return hadAlternatives;
  }

  /** A removal of low cost, which is empty if the axiom is local already. */
  int[] findRemoval(int axiom) {
    hadAlternatives = false;
    int first = terms.getOperand(axiom, 0);
    switch (terms.getKind(axiom)) {
      case SUBCLASS_OF:
        int[] removal = makeBottom(first);
        return removal == EMPTY
            ? EMPTY
            : selectCheaper(removal, makeTop(terms.getOperand(axiom, 1)));
      case EQUIVALENT_CLASSES:
        return selectCheaper(requireAll(axiom, this::makeBottom), requireAll(axiom, this::makeTop));
      case DISJOINT_CLASSES:
        return requireAllButOne(axiom, this::makeBottom);
      case SUB_OBJECT_PROPERTY:
      case SUB_DATA_PROPERTY:
        return removeProperty(first);
      case PROPERTY_CHAIN:
        int[] links = Arrays.copyOf(terms.getOperands(axiom), terms.getOperandCount(axiom) - 1);
        return requireAny(links, this::removeProperty);
      case DISJOINT_OBJECT_PROPERTIES:
      case DISJOINT_DATA_PROPERTIES:
        return requireAllButOne(axiom, this::removeProperty);
      case HAS_KEY:
        return selectCheaper(
            makeBottom(first), requireAny(terms.getOperandsFrom(axiom, 1), this::removeProperty));
      case RULE:
        return requireAny(terms.getOperands(first), this::falsifyAtom);
      default:
        return null;
    }
  }

  private int[] falsifyAtom(int atom) {
    switch (terms.getKind(atom)) {
      case CLASS_ATOM:
        return makeBottom(terms.getOperand(atom, 0));
      case OBJECT_PROPERTY_ATOM:
      case DATA_PROPERTY_ATOM:
        return removeProperty(terms.getOperand(atom, 0));
      default:
        return null;
    }
  }

  private int[] makeBottom(int expression) {
    Kind kind = terms.getKind(expression);
    switch (kind) {
      case CLASS:
        if (expression == THING || expression == NOTHING) {
          return expression == THING ? null : EMPTY;
        }
        return removeSymbol(expression);
      case NOT:
        return makeTop(terms.getOperand(expression, 0));
      case AND:
        return requireAny(terms.getOperands(expression), this::makeBottom);
      case OR:
        return requireAll(expression, this::makeBottom);
      case ONE_OF:
        return nominalsAreEmpty ? EMPTY : null;
      default:
        return kind.isExistential(true) ? removeSuccessors(expression) : null;
    }
  }

  private int[] makeTop(int expression) {
    Kind kind = terms.getKind(expression);
    switch (kind) {
      case CLASS:
        return expression == THING ? EMPTY : null;
      case NOT:
        return makeBottom(terms.getOperand(expression, 0));
      case AND:
        return requireAll(expression, this::makeTop);
      case OR:
        return requireAny(terms.getOperands(expression), this::makeTop);
      default:
        return kind.isExistential(true) ? null : removeSuccessors(expression);
    }
  }

  /** Removes the successors that a restriction demands, counts or forbids. */
  private int[] removeSuccessors(int restriction) {
    Kind kind = terms.getKind(restriction);
    int[] removal = removeProperty(terms.getOperand(restriction, 0));
    if (removal == EMPTY || !kind.isObjectRestriction()) {
      return removal;
    }
    int filler = terms.getOperand(restriction, 1);
    return selectCheaper(removal, kind == Kind.ALL ? makeTop(filler) : makeBottom(filler));
  }

  private int[] removeProperty(int property) {
    return removeSymbol(factory.getNamedProperty(property));
  }

  private int[] removeSymbol(int symbol) {
    if (!isInSignature.test(symbol)) {
      return EMPTY;
    }
    return removalCost.applyAsInt(symbol) == NOT_REMOVABLE ? null : new int[] {symbol};
  }

  private int[] requireAny(int[] operands, IntFunction<int[]> findRemoval) {
    int[] cheapest = null;
    for (int i = 0; i < operands.length && cheapest != EMPTY; i++) {
      cheapest = selectCheaper(cheapest, findRemoval.apply(operands[i]));
    }
    return cheapest;
  }

  private int[] requireAll(int term, IntFunction<int[]> findRemoval) {
    IntList union = new IntList();
    for (int operand : terms.getOperands(term)) {
      int[] removal = findRemoval.apply(operand);
      if (removal == null) {
        return null;
      }
      union.addAll(removal);
    }
    return union.isEmpty() ? EMPTY : union.toArray();
  }

  private int[] requireAllButOne(int term, IntFunction<int[]> findRemoval) {
    int exempt = ABSENT;
    long highestCost = -1;
    for (int operand : terms.getOperands(term)) {
      long cost = getCost(findRemoval.apply(operand));
      if (cost > highestCost) {
        exempt = operand;
        highestCost = cost;
      }
    }
    int skipped = exempt;
    hadAlternatives = true;
    return requireAll(term, operand -> operand == skipped ? EMPTY : findRemoval.apply(operand));
  }

  private int[] selectCheaper(int[] left, int[] right) {
    hadAlternatives |= left != null && right != null;
    return getCost(left) <= getCost(right) ? left : right;
  }

  private long getCost(int[] removal) {
    if (removal == null) {
      return Long.MAX_VALUE;
    }
    long cost = 0;
    for (int symbol : removal) {
      cost += 1 + removalCost.applyAsInt(symbol);
    }
    return cost;
  }
}
