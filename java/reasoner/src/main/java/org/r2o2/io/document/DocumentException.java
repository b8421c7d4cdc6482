package org.r2o2.io.document;

/** A document cannot be read or written. The public API rethrows it as a BadInputException. */
public final class DocumentException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DocumentException(String message) {
    super(message);
  }

  public DocumentException(String message, Throwable cause) {
    super(message, cause);
  }
}
