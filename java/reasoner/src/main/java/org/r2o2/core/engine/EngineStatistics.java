package org.r2o2.core.engine;

import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.saturation.Context;

/** A snapshot of an engine's clauses and classes, which may be taken after a failed call too. */
public final class EngineStatistics {
  public final int atomCount;
  public final int classCount;

  private final int[] atomCountsByType = new int[ClauseIndex.DATA + 1];
  private int saturatedClassCount;
  private int hornClassCount;
  private int settledClassCount;

  public EngineStatistics(Engine engine) {
    atomCount = engine.clauses.size();
    for (int atom = 0; atom < atomCount; atom++) {
      atomCountsByType[engine.clauses.getType(atom)]++;
    }
    int[] classAtoms = engine.store.getDeclared();
    classCount = classAtoms.length;
    for (int atom : classAtoms) {
      Context context = engine.saturator.findContext(atom);
      saturatedClassCount += context != null ? 1 : 0;
      hornClassCount += context != null && !context.needsSearch() ? 1 : 0;
      settledClassCount += engine.store.get(atom) != null ? 1 : 0;
    }
  }

  /** The number of atoms of a type of {@link ClauseIndex}, such as the unions. */
  public int countAtoms(byte type) {
    return atomCountsByType[type];
  }

  /** The classes that have a context. */
  public int getSaturatedClassCount() {
    return saturatedClassCount;
  }

  /** The classes whose context needs no search. */
  public int getHornClassCount() {
    return hornClassCount;
  }

  public int getSettledClassCount() {
    return settledClassCount;
  }
}
