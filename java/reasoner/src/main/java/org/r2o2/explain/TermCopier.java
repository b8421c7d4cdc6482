package org.r2o2.explain;

import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.Literal;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/** Copies terms into a new table. The engine's start takes time in the size of its table. */
final class TermCopier {
  final TermTable target = new TermTable();

  private final TermTable source;
  private final LongIntMap copiesByTerm = new LongIntMap();

  TermCopier(TermTable source) {
    this.source = source;
  }

  int copy(int term) {
    if (term <= TermTable.TOP_DATATYPE) {
      return term;
    }
    int copy = copiesByTerm.get(term);
    if (copy == LongIntMap.ABSENT) {
      copy = source.getKind(term).isLeaf() ? copyLeaf(term) : copyCompound(term);
      copiesByTerm.put(term, copy);
    }
    return copy;
  }

  private int copyLeaf(int leaf) {
    Object key = source.getKey(leaf);
    if (key instanceof Literal) {
      Literal literal = (Literal) key;
      key =
          new Literal(
              literal.getLexicalForm(),
              literal.getLanguage(),
              copy(literal.getDatatype()),
              literal.getSource());
    }
    Kind kind = source.getKind(leaf);
    return key == null ? target.createFresh(kind) : target.internLeaf(kind, key);
  }

  private int copyCompound(int term) {
    IntList row = new IntList();
    for (int operand : source.getOperands(term)) {
      row.add(copy(operand));
    }
    if (source.getKind(term).hasCardinality()) {
      row.add(source.getCardinality(term));
    }
    return target.intern(source.getKind(term), row.toArray());
  }
}
