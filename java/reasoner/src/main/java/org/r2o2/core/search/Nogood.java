package org.r2o2.core.search;

import org.r2o2.core.util.IntList;

/** Conditions under which no element with some core atoms exists, in any model. */
public final class Nogood {
  /** Atoms that the element lacks. */
  public final IntList forbiddenAtoms = new IntList();

  /** Pairs of an individual and an atom that it has. */
  public final IntList trueAssertions = new IntList();

  /** Pairs of an individual and an atom that it lacks. */
  public final IntList falseAssertions = new IntList();

  /** Whether it rests on a guess, so that it only steers the search for a model. */
  public boolean isInconclusive;

  /** For the nogood of a {@link SuccessorType}, atoms that the element receives. */
  int[] receivedAtoms = IntList.NONE;

  /** The type that it is the nogood of, and with it of all more specific ones; may be null. */
  SuccessorType type;

  /** Whether it is a proof that depends on nothing but its forbidden atoms. */
  public boolean isUnconditional() {
    return !isInconclusive && !hasAssertions();
  }

  boolean hasAssertions() {
    return !trueAssertions.isEmpty() || !falseAssertions.isEmpty();
  }

  Nogood withPremises(SuccessorType successorType, int[] atoms) {
    Nogood copy = new Nogood();
    copy.forbiddenAtoms.addAll(forbiddenAtoms);
    copy.trueAssertions.addAll(trueAssertions);
    copy.falseAssertions.addAll(falseAssertions);
    copy.isInconclusive = isInconclusive;
    copy.receivedAtoms = atoms;
    copy.type = successorType;
    return copy;
  }
}
