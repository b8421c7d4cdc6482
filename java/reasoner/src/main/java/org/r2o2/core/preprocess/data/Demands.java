package org.r2o2.core.preprocess.data;

import static org.r2o2.core.ir.TermTable.ABSENT;
import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;

import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;

/**
 * Reads <em>demands</em>: data property assertions, and data restrictions at the polarity at which
 * they require values. At the other polarity a restriction is an <em>observation</em>.
 */
public final class Demands {
  private final TermTable terms;

  public Demands(TermTable terms) {
    this.terms = terms;
  }

  /** The literal of an assertion or a has-value restriction; ABSENT for any other demand. */
  public int findSingleValue(int demand) {
    if (terms.getKind(demand) == Kind.DATA_ASSERTION) {
      return terms.getOperand(demand, 2);
    }
    int filler = terms.getOperand(demand, 1);
    return terms.getKind(demand) == Kind.DATA_SOME
            && terms.getKind(filler) == Kind.DATA_ONE_OF
            && terms.getOperandCount(filler) == 1
        ? terms.getOperand(filler, 0)
        : ABSENT;
  }

  /** The data range in which a restriction demands values. */
  public int getRange(int restriction) {
    int filler = terms.getOperand(restriction, 1);
    return terms.getKind(restriction) == Kind.DATA_ALL
        ? terms.intern(Kind.DATA_NOT, filler)
        : filler;
  }

  /** The number of different values that a demand needs. */
  public long countValues(int demand) {
    Kind kind = terms.getKind(demand);
    if (!kind.hasCardinality()) {
      return 1;
    }
    return terms.getCardinality(demand) + (kind == Kind.DATA_MAX ? 1L : 0L);
  }

  /** Whether the term is {@code p some rdfs:Literal}. */
  boolean isSomeValue(int term) {
    return terms.getKind(term) == Kind.DATA_SOME && terms.getOperand(term, 1) == TOP_DATATYPE;
  }

  /** The class assertion that is equivalent to a data property assertion. */
  int toClassAssertion(int assertion) {
    TermFactory factory = new TermFactory(terms);
    return factory.classAssertion(
        factory.hasLiteral(terms.getOperand(assertion, 0), terms.getOperand(assertion, 2)),
        terms.getOperand(assertion, 1));
  }
}
