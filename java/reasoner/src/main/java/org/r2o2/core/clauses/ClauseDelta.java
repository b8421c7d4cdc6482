package org.r2o2.core.clauses;

import org.r2o2.core.util.IntList;

/** The clauses that one edit adds, or those that one edit removes. */
public final class ClauseDelta {
  /** Pairs of a body and a head. */
  public final IntList implications = new IntList();

  /**
   * Pairs of the atoms of a new conjunction clause. These are definitions, and are never removed.
   */
  public final IntList conjunctions = new IntList();

  /** Triples of a subject, a role and an object. */
  public final IntList edges = new IntList();

  final boolean isRemoval;

  ClauseDelta(boolean isRemoval) {
    this.isRemoval = isRemoval;
  }

  /** The distinct bodies of the implications. */
  public int[] getBodyAtoms() {
    IntList atoms = new IntList();
    for (int i = 0; i < implications.size(); i += 2) {
      atoms.add(implications.get(i));
    }
    return atoms.toSortedSet();
  }

  /** The atoms of the bodies that an existing label can satisfy, because they have no new atom. */
  public int[] findTriggers(int oldAtomCount) {
    IntList atoms = IntList.of(getBodyAtoms());
    atoms.retainIf(atom -> atom < oldAtomCount);
    for (int i = 0; i < conjunctions.size(); i++) {
      if (Math.max(conjunctions.get(i), conjunctions.get(i ^ 1)) < oldAtomCount) {
        atoms.add(conjunctions.get(i));
      }
    }
    return atoms.toSortedSet();
  }
}
