package org.r2o2.io.document;

/** Tracks whether a character of functional syntax is code, or in a string, IRI or comment. */
public final class FunctionalLexer {
  /** The character that ends the current string, IRI or comment; 0 in code. */
  private char terminator;

  private char previous = ' ';
  private boolean escaped;

  boolean isInString() {
    return terminator == '"';
  }

  public boolean isInCode() {
    return terminator == 0;
  }

  public void advance(char c) {
    if (terminator == 0) {
      if (c == '"' || c == '<') {
        terminator = c == '<' ? '>' : '"';
      } else if (c == '#' && (previous <= ' ' || "()\">".indexOf(previous) >= 0)) {
        terminator = '\n';
      }
    } else if (escaped) {
      escaped = false;
    } else if (c == terminator || c == '\r' && terminator == '\n') {
      terminator = 0;
    } else {
      escaped = c == '\\' && terminator == '"';
    }
    previous = c;
  }
}
