package org.r2o2.core.saturation;

import java.util.IdentityHashMap;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * The order in which a {@link Saturator} derives atoms and adds edges, from which a derivation can
 * be reconstructed. It follows neither queries nor edits.
 */
public final class DerivationLog {
  /** The time of an atom that has not been derived. */
  public static final int NEVER = Integer.MAX_VALUE;

  private final LongIntMap timesByAtom = new LongIntMap();
  private final Map<Context, IntList> edgesByContext = new IdentityHashMap<>();
  private int time;
  private int goalCoreAtom = ClauseIndex.NONE;
  private int goalAtom;

  /** Unwinds a saturation that has reached its goal. */
  private static final class GoalReached extends RuntimeException {
    private static final long serialVersionUID = 1;

    GoalReached() {
      super(null, null, false, false);
    }
  }

  /**
   * Saturates the context of {@code coreAtom}, but stops once that has {@code atom} or ⊥. With
   * inverse roles, most of a saturation can come after that.
   *
   * @return whether it has stopped, after which the saturator may only be read
   */
  public boolean saturateUntil(Saturator saturator, int coreAtom, int atom) {
    goalCoreAtom = coreAtom;
    goalAtom = atom;
    try {
      saturator.getContext(coreAtom);
      return false;
    } catch (GoalReached e) {
      return true;
    } finally {
      goalCoreAtom = ClauseIndex.NONE;
    }
  }

  /** When the layer itself got the atom, or {@link #NEVER}. */
  public int getTime(Context layer, int atom) {
    int recorded = timesByAtom.get(LongIntMap.packPair(layer.id, atom));
    return recorded == LongIntMap.ABSENT ? NEVER : recorded;
  }

  /** Triples of a time, an existential restriction and the id of its successor, by time. */
  public IntList getEdges(Context layer) {
    return edgesByContext.computeIfAbsent(layer, unused -> new IntList());
  }

  void recordAtom(Context layer, int atom) {
    timesByAtom.put(LongIntMap.packPair(layer.id, atom), time++);
    if (goalCoreAtom != ClauseIndex.NONE
        && layer.coreAtom == goalCoreAtom
        && (atom == goalAtom || atom == ClauseIndex.BOTTOM)) {
      throw new GoalReached();
    }
  }

  void recordEdge(Context layer, int some, Context successor) {
    getEdges(layer).add(time++).add(some).add(successor.id);
  }
}
