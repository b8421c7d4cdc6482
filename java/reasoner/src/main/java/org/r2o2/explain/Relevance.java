package org.r2o2.explain;

import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * Sorts axioms by their syntactic distance from some terms. No axiom is dropped, so the order
 * affects only the speed of a search and the order of its result.
 */
final class Relevance {
  private Relevance() {}

  /**
   * Follows shared symbols outwards from the seeds. A step costs the number of axioms with the
   * symbol, so a property with many assertions is a long way.
   */
  static IntList sortByRelevance(TermTable terms, IntList axioms, IntList seeds) {
    Map<Integer, IntList> axiomsBySymbol = new HashMap<>();
    for (int axiom : axioms.toArray()) {
      terms.forEachSubterm(
          axiom,
          term -> {
            if (EngineInput.isSymbol(terms, term)) {
              axiomsBySymbol.computeIfAbsent(term, unused -> new IntList()).add(axiom);
            }
          });
    }
    IntSet symbols = new IntSet();
    // Pairs of a distance and a complemented index into symbols, so the latest symbol wins a tie.
    Queue<Long> queue = new PriorityQueue<>();
    seeds.stream().forEach(seed -> enqueueSymbols(terms, seed, 0, axiomsBySymbol, symbols, queue));
    IntSet sorted = new IntSet();
    while (!queue.isEmpty()) {
      Justifier.checkInterrupt();
      long entry = queue.remove();
      for (int axiom : axiomsBySymbol.get(symbols.get(~(int) entry)).toArray()) {
        if (sorted.insert(axiom)) {
          enqueueSymbols(
              terms, axiom, (int) (entry >> Integer.SIZE), axiomsBySymbol, symbols, queue);
        }
      }
    }
    axioms.stream().forEach(sorted::insert);
    return sorted;
  }

  /** Sorts the premises of a conclusion, starting with those about its subject. */
  static IntList sortForReading(TermTable terms, IntList premises, int conclusion) {
    Kind kind = terms.getKind(conclusion);
    boolean hasProperty = kind == Kind.OBJECT_ASSERTION || kind == Kind.DATA_ASSERTION;
    int subject = terms.getOperand(conclusion, hasProperty || kind == Kind.CLASS_ASSERTION ? 1 : 0);
    return sortByRelevance(
        terms, premises, IntList.of(EngineInput.isSymbol(terms, subject) ? subject : conclusion));
  }

  private static void enqueueSymbols(
      TermTable terms,
      int root,
      int distance,
      Map<Integer, IntList> axiomsBySymbol,
      IntSet symbols,
      Queue<Long> queue) {
    terms.forEachSubterm(
        root,
        term -> {
          if (axiomsBySymbol.containsKey(term) && symbols.insert(term)) {
            queue.add(
                LongIntMap.packPair(
                    distance + axiomsBySymbol.get(term).size(), ~(symbols.size() - 1)));
          }
        });
  }
}
