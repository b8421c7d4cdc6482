package org.r2o2.core.modelcheck;

import org.r2o2.core.clauses.IncompleteException;

/** A structure violates a clause or a restriction. */
public final class InvalidModelException extends IncompleteException {
  private static final long serialVersionUID = 1;

  private InvalidModelException(String violation) {
    super("the model fails its check: " + violation);
  }

  static void require(boolean condition, String violation) {
    if (!condition) {
      throw new InvalidModelException(violation);
    }
  }
}
