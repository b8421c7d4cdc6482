package org.r2o2.core.engine;

import org.r2o2.core.ir.TermTable;

/**
 * A class expression in the engine's language. Preprocessing depends on polarity, so asserting it
 * and denying it need separate translations.
 */
public interface ClassQuery {
  /** Returns {@link TermTable#ABSENT} if there is no exact translation. */
  int translate(boolean isPositive);
}
