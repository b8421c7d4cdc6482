package org.r2o2.queries;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;

/**
 * The data property assertions of an ontology by subject, with the literals as they are spelled.
 */
final class ToldValues {
  private final TermTable terms;

  /** The ontology's axioms, until they are indexed. */
  private int[] initialAxioms;

  /** By the term of a subject, the index of its last entry plus one. */
  private int[] lastEntries = IntList.NONE;

  /**
   * Pairs of an assertion, or ABSENT once it is removed, and the index of the previous entry plus
   * one.
   */
  private final IntList entries = new IntList();

  ToldValues(TermTable terms, int[] axioms) {
    this.terms = terms;
    initialAxioms = axioms;
  }

  /** Ignores an axiom of another kind. Axioms that differ only in annotations are counted apart. */
  void add(int axiom) {
    if (terms.getKind(axiom) == Kind.DATA_ASSERTION) {
      indexInitialAxioms();
      int subject = terms.getOperand(axiom, 1);
      if (subject >= lastEntries.length) {
        lastEntries = Arrays.copyOf(lastEntries, Math.max(terms.size(), subject + subject / 2));
      }
      entries.add(axiom).add(lastEntries[subject]);
      lastEntries[subject] = entries.size() - 1;
    }
  }

  void remove(int axiom) {
    if (terms.getKind(axiom) == Kind.DATA_ASSERTION) {
      int entry = getLastEntry(terms.getOperand(axiom, 1));
      while (entries.get(entry - 1) != axiom) {
        entry = entries.get(entry);
      }
      entries.set(entry - 1, TermTable.ABSENT);
    }
  }

  void forEachAssertion(int subject, IntConsumer action) {
    for (int entry = getLastEntry(subject); entry != 0; entry = entries.get(entry)) {
      if (entries.get(entry - 1) != TermTable.ABSENT) {
        action.accept(entries.get(entry - 1));
      }
    }
  }

  private int getLastEntry(int subject) {
    indexInitialAxioms();
    return subject < lastEntries.length ? lastEntries[subject] : 0;
  }

  private void indexInitialAxioms() {
    if (initialAxioms != null) {
      int[] axioms = initialAxioms;
      initialAxioms = null;
      Arrays.stream(axioms).forEach(this::add);
    }
  }
}
