package org.r2o2.portfolio.component;

/**
 * A component stopped for an expected reason: the input is outside its language, or it reached a
 * limit of its search or memory. Any other failure of a component counts as a crash.
 */
public class HandOverException extends ComponentException {
  private static final long serialVersionUID = 1;

  public HandOverException(String message) {
    super(message);
  }
}
