package org.r2o2.core.abox;

/** The abstraction cannot be completed to a model, so the search has to decide. */
final class AbstractionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  AbstractionException(String cause) {
    super(cause, null, false, false);
  }
}
