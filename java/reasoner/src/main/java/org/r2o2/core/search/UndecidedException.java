package org.r2o2.core.search;

import org.r2o2.core.clauses.IncompleteException;

/** The search has reached a case that its rules do not cover. */
public final class UndecidedException extends IncompleteException {
  private static final long serialVersionUID = 1;

  UndecidedException(String cause) {
    super(cause);
  }
}
