package org.r2o2.portfolio.race;

/** No trusted component answered a problem, or two of them disagreed. */
public final class UnansweredProblemException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnansweredProblemException(String message) {
    super(message);
  }
}
