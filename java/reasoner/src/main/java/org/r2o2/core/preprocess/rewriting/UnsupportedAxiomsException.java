package org.r2o2.core.preprocess.rewriting;

import static org.r2o2.core.ir.TermTable.ABSENT;

import java.util.Arrays;
import org.r2o2.core.ir.TermTable;

/** Some axioms lie outside OWL 2 DL in a way that leaves the answer undetermined. */
public final class UnsupportedAxiomsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient TermTable terms;
  private final int[] sourceAxioms;

  /** The message is the reason alone; the caller that knows the input syntax adds the axioms. */
  public UnsupportedAxiomsException(String reason, TermTable terms, int... sourceAxioms) {
    super(reason);
    this.terms = terms;
    this.sourceAxioms =
        Arrays.stream(sourceAxioms).filter(axiom -> axiom != ABSENT).distinct().toArray();
  }

  public TermTable getTerms() {
    return terms;
  }

  /** The responsible axioms as they were before preprocessing. */
  public int[] getSourceAxioms() {
    return sourceAxioms.clone();
  }
}
