package org.r2o2.core.model;

import java.util.List;
import org.r2o2.core.saturation.ConceptSet;

/** The element of an individual. Of equal individuals, only the representative has edges. */
public final class Individual extends Element {
  public final int index;

  /** The lowest-numbered individual that is equal to this one in the model. */
  public Individual representative = this;

  /** Whether another individual is equal to this one in the model. */
  public boolean isMerged;

  /** The layer of the label that holds in every model. */
  public ConceptSet certainLabel;

  /** The edges at the last check; null if the individual has not changed since. */
  public List<? extends Edge> checkedEdges;

  /** Whether atoms other than those of the search have changed since the last check. */
  public boolean hasUncheckedAtoms;

  int scopeDepth;

  Individual(int index, int scopeDepth) {
    this.index = index;
    this.scopeDepth = scopeDepth;
  }
}
