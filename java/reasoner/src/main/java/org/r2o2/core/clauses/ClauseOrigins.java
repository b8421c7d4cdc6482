package org.r2o2.core.clauses;

import java.util.function.IntConsumer;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/** The clauses by head, each with the input axiom that it comes from. Only tracing records them. */
public final class ClauseOrigins {
  private final LongIntMap bodyListsByHead = new LongIntMap();

  // The columns of the implications. Those with the same head form a linked list.
  private final IntList bodies = new IntList();
  private final IntList sources = new IntList();
  private final IntList nextIndexes = new IntList();

  private final LongIntMap pairIndexesByConjunction = new LongIntMap();
  private final IntList conjuncts = new IntList();

  /** Reports the body of each implication with this head. */
  public void forEachBody(int head, IntConsumer action) {
    for (int i = bodyListsByHead.get(head); i != LongIntMap.ABSENT; i = nextIndexes.get(i)) {
      action.accept(bodies.get(i));
    }
  }

  /**
   * The first source axiom of an implication, or {@link TermTable#ABSENT} if the implication does
   * not exist or only defines an auxiliary atom.
   */
  public int findSource(int body, int head) {
    int source = TermTable.ABSENT;
    for (int i = bodyListsByHead.get(head); i != LongIntMap.ABSENT; i = nextIndexes.get(i)) {
      if (bodies.get(i) == body) {
        source = sources.get(i);
        if (source == TermTable.ABSENT) {
          break;
        }
      }
    }
    return source;
  }

  /** The two atoms that imply {@code atom} together; empty if it is no conjunction. */
  public int[] getConjuncts(int atom) {
    int index = pairIndexesByConjunction.get(atom);
    return index == LongIntMap.ABSENT
        ? IntList.NONE
        : new int[] {conjuncts.get(index), conjuncts.get(index + 1)};
  }

  void addImplication(int body, int head, int source) {
    nextIndexes.add(bodyListsByHead.get(head));
    bodyListsByHead.put(head, bodies.size());
    bodies.add(body);
    sources.add(source);
  }

  void addConjunction(int first, int second, int result) {
    pairIndexesByConjunction.put(result, conjuncts.size());
    conjuncts.add(first).add(second);
  }
}
