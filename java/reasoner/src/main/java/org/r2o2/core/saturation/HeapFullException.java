package org.r2o2.core.saturation;

import org.r2o2.core.clauses.IncompleteException;

/** The engine stopped because the host's heap is nearly full. */
public final class HeapFullException extends IncompleteException {
  private static final long serialVersionUID = 1;

  HeapFullException() {
    super("the heap is nearly full");
  }
}
