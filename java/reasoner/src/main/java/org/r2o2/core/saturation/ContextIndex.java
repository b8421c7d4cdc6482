package org.r2o2.core.saturation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import org.r2o2.core.clauses.ClauseDelta;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.RecompileException;
import org.r2o2.core.util.IntList;

/**
 * An inverted index from atoms to the contexts that hold them, built on first use. It lets queries
 * and edits visit only the contexts that they concern. Restrictions are left out, because no clause
 * of an edit has an existing one as its body.
 */
public final class ContextIndex {
  private static final IntList EMPTY = new IntList();

  private final Saturator saturator;
  private final ClauseIndex clauses;
  private IntList[] contextsByAtom = {};
  private int indexedContextCount;
  private int discardedCount;

  public ContextIndex(Saturator saturator) {
    this.saturator = saturator;
    clauses = saturator.clauses;
  }

  public int getDiscardedCount() {
    return discardedCount;
  }

  /** Indexes the contexts that have been created since the last call; no scope may be open. */
  public void refresh() {
    for (; indexedContextCount < saturator.getContextCount(); indexedContextCount++) {
      saturator.budget.checkLimits();
      index(saturator.getContextById(indexedContextCount));
    }
  }

  /** The contexts that hold the atom in any layer, as of the last refresh; some may repeat. */
  public List<Context> findContexts(int atom) {
    List<Context> found = new ArrayList<>();
    appendLiveContexts(getOwnLayerIds(atom), found);
    for (int i = 0; i < found.size(); i++) {
      if (found.get(i).extensions != null) {
        appendLiveContexts(found.get(i).extensions, found);
      }
    }
    return found;
  }

  /**
   * Applies new clauses to the existing contexts, and returns those that have changed.
   *
   * @param onNewAtom receives each of them with each atom that it has gained
   */
  public List<Context> applyAdditions(ClauseDelta delta, ObjIntConsumer<Context> onNewAtom) {
    refresh();
    for (int i = 0; i < delta.implications.size(); i += 2) {
      IntList ids = getOwnLayerIds(delta.implications.get(i));
      for (int j = 0; j < ids.size(); j++) {
        saturator.derive(saturator.getContextById(ids.get(j)), delta.implications.get(i + 1));
      }
    }
    for (int i = 0; i < delta.conjunctions.size(); i += 2) {
      int first = delta.conjunctions.get(i);
      int second = delta.conjunctions.get(i + 1);
      int rarer = estimateContextCount(first) <= estimateContextCount(second) ? first : second;
      for (Context context : findContexts(rarer)) {
        if (context.contains(rarer == first ? second : first)) {
          saturator.derive(context, clauses.getConjunction(first, second));
        }
      }
    }
    saturator.saturate();
    List<Context> changed = saturator.takeChangedContexts();
    for (Context context : changed) {
      for (int i = context.indexedCount; i < context.atoms.size(); i++) {
        onNewAtom.accept(context, context.atoms.get(i));
      }
      index(context);
    }
    return changed;
  }

  /**
   * Discards the contexts in which a removed clause applied, and returns all that are discarded.
   */
  public List<Context> applyRemovals(ClauseDelta delta) {
    refresh();
    List<Context> affected = new ArrayList<>();
    for (int body : delta.getBodyAtoms()) {
      appendLiveContexts(getOwnLayerIds(body), affected);
    }
    return discardWithDependents(affected);
  }

  /** Discards the contexts and those that depend on them. They are saturated again on demand. */
  public List<Context> discardWithDependents(List<Context> roots) {
    List<Context> discarded = new ArrayList<>();
    IntConsumer discard =
        id -> {
          Context context = saturator.getContextById(id);
          if (context == saturator.top) {
            throw new RecompileException("the edit applies to every element");
          }
          if (!context.isDiscarded) {
            context.isDiscarded = true;
            discarded.add(context);
          }
        };
    roots.forEach(root -> discard.accept(root.id));
    for (int i = 0; i < discarded.size(); i++) {
      discarded.get(i).forEachDependent(discard);
    }
    discardedCount += discarded.size();
    return discarded;
  }

  private int estimateContextCount(int atom) {
    return saturator.top.contains(atom) ? Integer.MAX_VALUE : getOwnLayerIds(atom).size();
  }

  private IntList getOwnLayerIds(int atom) {
    return atom < contextsByAtom.length && contextsByAtom[atom] != null
        ? contextsByAtom[atom]
        : EMPTY;
  }

  private void appendLiveContexts(IntList ids, List<Context> found) {
    for (int i = 0; i < ids.size(); i++) {
      Context context = saturator.getContextById(ids.get(i));
      if (!context.isDiscarded) {
        found.add(context);
      }
    }
  }

  private void index(Context context) {
    if (contextsByAtom.length < clauses.size()) {
      contextsByAtom = Arrays.copyOf(contextsByAtom, clauses.size() + clauses.size() / 4);
    }
    for (; context.indexedCount < context.atoms.size(); context.indexedCount++) {
      int atom = context.atoms.get(context.indexedCount);
      if (clauses.getType(atom) != ClauseIndex.SOME && clauses.getType(atom) != ClauseIndex.ALL) {
        if (contextsByAtom[atom] == null) {
          contextsByAtom[atom] = new IntList();
        }
        contextsByAtom[atom].add(context.id);
      }
    }
  }
}
