package org.r2o2.core.saturation;

/** The work that one engine has done, over all its calls. The counts are deterministic. */
public final class WorkCounters {
  /** The values that the search has chosen, which are its branch points. */
  public long decisionCount;

  public long conflictCount;

  /** The searches for the label of an unnamed element. */
  public long elementCount;

  /** The atoms that the contexts hold. */
  public long derivedAtomCount;
}
