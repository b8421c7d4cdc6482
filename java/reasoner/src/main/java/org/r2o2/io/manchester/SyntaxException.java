package org.r2o2.io.manchester;

/** The text is not valid Manchester syntax. The catcher adds the query, or the file and line. */
public final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SyntaxException(String message) {
    super(message, null, false, false);
  }
}
