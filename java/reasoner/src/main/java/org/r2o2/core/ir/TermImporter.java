package org.r2o2.core.ir;

/** Interns the terms of one table in another. The source may have no fresh leaves. */
public final class TermImporter {
  private final TermTable source;
  private final TermTable target;

  /** By source term; 0 until it is imported. The built-in terms are the same in every table. */
  private final int[] targetTerms;

  public TermImporter(TermTable source, TermTable target) {
    this.source = source;
    this.target = target;
    targetTerms = new int[source.size()];
  }

  /** Returns the id of {@code term} in the target table. */
  public int importTerm(int term) {
    if (term <= TermTable.TOP_DATATYPE) {
      return term;
    }
    if (targetTerms[term] == 0) {
      Kind kind = source.getKind(term);
      targetTerms[term] =
          kind.isLeaf()
              ? target.internLeaf(kind, importKey(source.getKey(term)))
              : target.intern(kind, importRow(term, kind));
    }
    return targetTerms[term];
  }

  private Object importKey(Object key) {
    if (!(key instanceof Literal)) {
      return key;
    }
    Literal literal = (Literal) key;
    return new Literal(
        literal.getLexicalForm(),
        literal.getLanguage(),
        importTerm(literal.getDatatype()),
        literal.getSource());
  }

  private int[] importRow(int term, Kind kind) {
    int operandCount = source.getOperandCount(term);
    int[] row = new int[kind.hasCardinality() ? operandCount + 1 : operandCount];
    for (int i = 0; i < operandCount; i++) {
      row[i] = importTerm(source.getOperand(term, i));
    }
    if (kind.hasCardinality()) {
      row[operandCount] = source.getCardinality(term);
    }
    return row;
  }
}
