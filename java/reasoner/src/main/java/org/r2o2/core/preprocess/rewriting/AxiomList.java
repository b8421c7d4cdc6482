package org.r2o2.core.preprocess.rewriting;

import static org.r2o2.core.ir.TermTable.ABSENT;

import java.util.function.IntPredicate;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;

/**
 * An immutable list of axioms, each with its <em>source</em>: the input axiom from which it was
 * derived, or {@link TermTable#ABSENT} if it belongs to an encoding as a whole. An axiom occurs
 * once for each time that it was derived.
 */
public final class AxiomList {
  private final int[] axioms;
  private final int[] sources;

  private AxiomList(int[] axioms, int[] sources) {
    this.axioms = axioms;
    this.sources = sources;
  }

  /** Input axioms, which are their own sources. The array must not be modified afterwards. */
  public static AxiomList of(int... axioms) {
    return new AxiomList(axioms, axioms);
  }

  public int size() {
    return axioms.length;
  }

  public int get(int index) {
    return axioms[index];
  }

  public int getSource(int index) {
    return sources[index];
  }

  /** The backing array, which callers must not modify. */
  public int[] asArray() {
    return axioms;
  }

  /** The axioms that satisfy the predicate. */
  public AxiomList filter(IntPredicate axiomPredicate) {
    return filterByIndex(index -> axiomPredicate.test(axioms[index]));
  }

  /** The axioms whose indexes satisfy the predicate. */
  public AxiomList filterByIndex(IntPredicate indexPredicate) {
    Builder selected = new Builder();
    for (int index = 0; index < axioms.length; index++) {
      if (indexPredicate.test(index)) {
        selected.add(axioms[index], sources[index]);
      }
    }
    return selected.build();
  }

  /** Collects axioms with their sources. */
  public static final class Builder {
    private final IntList axioms = new IntList();
    private final IntList sources = new IntList();

    void reserve(int axiomCount) {
      axioms.reserve(axiomCount);
      sources.reserve(axiomCount);
    }

    public Builder add(int axiom, int source) {
      axioms.add(axiom);
      sources.add(source);
      return this;
    }

    /** Adds an axiom that has no source. */
    public Builder add(int axiom) {
      return add(axiom, ABSENT);
    }

    public Builder addAll(AxiomList list) {
      axioms.addAll(list.axioms);
      sources.addAll(list.sources);
      return this;
    }

    public AxiomList build() {
      return new AxiomList(axioms.toArray(), sources.toArray());
    }
  }
}
