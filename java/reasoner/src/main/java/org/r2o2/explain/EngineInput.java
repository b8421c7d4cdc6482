package org.r2o2.explain;

import java.util.function.IntConsumer;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.EncodedProblem;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntSet;
import org.r2o2.portfolio.saturation.Saturation;

/** Preprocesses input axioms for the engine alone. */
final class EngineInput {
  /** The engine also stops when its thread is interrupted, so this token is never cancelled. */
  static final CancellationToken CANCELLATION = new CancellationToken();

  private EngineInput() {}

  /** The problem of classifying {@code classes}, or without any that of consistency. */
  static EncodedProblem encode(TermTable terms, int[] axioms, int[] classes, Bound bound) {
    Justifier.checkInterrupt();
    Task task = classes.length == 0 ? Task.CONSISTENCY : Task.CLASSIFICATION;
    Problem input =
        new Problem(
            task, terms, axioms, classes, listSymbols(terms, axioms, Kind.NAMED_INDIVIDUAL));
    return Saturation.encode(PreparedProblem.prepare(input, CANCELLATION), bound, CANCELLATION);
  }

  /** The leaves of one kind in the axioms, without the built-in ones, by first occurrence. */
  static int[] listSymbols(TermTable terms, int[] axioms, Kind kind) {
    IntSet symbols = new IntSet();
    IntConsumer collect =
        term -> {
          if (term > TermTable.TOP_DATATYPE && terms.getKind(term) == kind) {
            symbols.insert(term);
          }
        };
    for (int axiom : axioms) {
      terms.forEachSubterm(axiom, collect);
    }
    return symbols.toArray();
  }

  /** Whether the term is a class, property, individual or datatype, other than the constants. */
  static boolean isSymbol(TermTable terms, int term) {
    return term > TermTable.TOP_DATATYPE && terms.getKind(term).compareTo(Kind.DATATYPE) <= 0;
  }
}
