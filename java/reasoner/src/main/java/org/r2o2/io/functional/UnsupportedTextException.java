package org.r2o2.io.functional;

/**
 * The text at the lexer's position is malformed, unusual or cut off by the end of the buffer. It
 * never reaches the user: the OWL API's parser gets that text, and reports any error.
 */
final class UnsupportedTextException extends RuntimeException {
  static final UnsupportedTextException INSTANCE = new UnsupportedTextException();

  private static final long serialVersionUID = 1L;

  private UnsupportedTextException() {
    super(null, null, false, false);
  }
}
