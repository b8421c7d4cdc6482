package org.r2o2.portfolio.component;

/** A component returned no usable answer, so the next one is tried. */
public class ComponentException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ComponentException(String message) {
    super(message);
  }

  public ComponentException(String message, Throwable cause) {
    super(message + ": " + cause.getMessage(), cause);
  }
}
