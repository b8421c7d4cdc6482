package org.r2o2.ranking;

/** A model directory is missing, damaged, made for other metrics or written by a newer release. */
public final class ModelException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ModelException(String location, String detail, Throwable cause) {
    super("cannot use the models in " + location + ": " + detail, cause);
  }
}
