package org.r2o2.core.clauses;

/** The engine cannot certify an answer, so the caller falls back to another component. */
public class IncompleteException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public IncompleteException(String message) {
    super(message, null, false, false);
  }
}
