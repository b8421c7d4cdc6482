package org.r2o2.core.saturation;

import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.util.IntList;

/** What the Horn clauses imply for every element with some given atoms. Only edits change it. */
public final class Context extends ConceptSet {
  public final int id;

  /** The one given atom, or {@link ClauseIndex#NONE} for an extension of another context. */
  public final int coreAtom;

  /** The layer's classes, without those that another of its classes is told to be below. */
  public final IntList derivedClasses = new IntList();

  boolean isContradictory;
  boolean needsSearch;
  boolean isDiscarded;

  /** Whether saturation has reached its fixpoint here. */
  boolean isComplete;

  /** Whether it inherits the atoms that its base gains. Until then it has processed no atom. */
  boolean isAttached;

  boolean isQueued;
  boolean needsRefinement;
  boolean needsDataCheck;
  boolean hasDataChoice;

  /** How many of the layer's atoms have had the rules applied. */
  int processedCount;

  /** How many of the layer's existential restrictions have had their edges refined. */
  int refinedCount;

  /** How many of the layer's atoms are in the {@link ContextIndex}. */
  int indexedCount;

  /** The ids of the contexts whose base this is; null if there are none. */
  IntList extensions;

  Context(int id, int coreAtom, Context base, ClauseIndex clauses) {
    super(base, clauses);
    this.id = id;
    this.coreAtom = coreAtom;
    isContradictory = base != null && base.isContradictory;
    needsSearch = base != null && base.needsSearch;
  }

  public boolean isContradictory() {
    return isContradictory;
  }

  /**
   * Whether this context, or one that it leads to, has anything beyond the Horn clauses: an open
   * union, a nominal, a loop, a counted edge or a choice of data values. If not, its saturation is
   * a model.
   */
  public boolean needsSearch() {
    return needsSearch;
  }

  /** Whether the data restrictions of some layer may need one of several tests to be true. */
  public boolean hasDataChoice() {
    return hasDataChoice || base != null && ((Context) base).hasDataChoice();
  }

  /** Whether an edit has removed a clause that the context may depend on. */
  public boolean isDiscarded() {
    return isDiscarded;
  }

  /** The ids of the contexts whose base this is; callers must not change the list. */
  public IntList getExtensions() {
    return extensions == null ? new IntList() : extensions;
  }

  /** Reports each letter that leads from this layer to predecessors, with the ids of those. */
  public void forEachPredecessorList(ObjIntConsumer<IntList> action) {
    for (Channel channel : channels) {
      if (channel != null && !channel.predecessors.isEmpty()) {
        action.accept(channel.predecessors, channel.letter);
      }
    }
  }

  /** Whether an atom of this layer needs the search. */
  boolean isBeyondHorn(ClauseIndex clauses) {
    IntList own = getOwnUnionsAndNominals();
    for (int i = 0; i < own.size(); i++) {
      if (clauses.getType(own.get(i)) == ClauseIndex.NOMINAL
          || !containsAny(clauses.getMembers(own.get(i)))) {
        return true;
      }
    }
    own = getOwnExistentials();
    for (int i = 0; i < own.size(); i++) {
      EdgeLabel label = clauses.roles.getLabel(clauses.getRole(own.get(i)));
      if (clauses.getFiller(own.get(i)) == ClauseIndex.SELF
          || label.isContradictory
          || label.isCounted()) {
        return true;
      }
    }
    // A query or an edit may count edges that were not counted when their contexts were completed.
    own = getOwnAtMosts();
    for (int i = 0; i < own.size(); i++) {
      if (own.get(i) >= clauses.getInitialSize()) {
        return true;
      }
    }
    return false;
  }

  boolean hasUnprocessedAtoms() {
    return processedCount < atoms.size() && !isContradictory;
  }

  /** Reports the ids of the contexts that take conclusions from this one. */
  void forEachDependent(IntConsumer action) {
    for (int i = 0; extensions != null && i < extensions.size(); i++) {
      action.accept(extensions.get(i));
    }
    for (Channel channel : channels) {
      for (int i = 0; channel != null && i < channel.predecessors.size(); i++) {
        action.accept(channel.predecessors.get(i));
      }
    }
  }
}
