package org.r2o2.io.functional;

/** Finds the extent of one member of Ontology(...), whatever its content. */
final class MemberScanner {
  /** The text ends before the first token after the member. */
  static final int CUT_OFF = -1;

  /** The text does not start with a word of letters and an opening parenthesis. */
  static final int MALFORMED = -2;

  private final byte[] text;
  private final int limit;
  private int position;
  private boolean hasBlankNode;

  /** {@code text[limit]} must be 0. */
  MemberScanner(byte[] text, int start, int limit) {
    this.text = text;
    this.limit = limit;
    position = start;
  }

  boolean hasBlankNode() {
    return hasBlankNode;
  }

  /** Returns the index of the first token after the member, or a negative constant. */
  int findEnd() {
    int start = position;
    while (text[position] > 0 && Character.isLetter(text[position])) {
      position++;
    }
    boolean hasKeyword = position > start && ByteLexer.isDelimiter(text[position]);
    if (!skipSpace()) {
      return CUT_OFF;
    }
    if (!hasKeyword || text[position] != '(') {
      return MALFORMED;
    }
    int depth = 0;
    do {
      depth += text[position] == '(' ? 1 : text[position] == ')' ? -1 : 0;
      skipToken();
    } while (skipSpace() && depth > 0);
    return position < limit ? position : CUT_OFF;
  }

  /** Skips white space and comments; returns whether a token follows. */
  private boolean skipSpace() {
    boolean inComment = false;
    for (; position < limit; position++) {
      byte next = text[position];
      if (next == '\n' || next == '\r' || next == '#') {
        inComment = next == '#';
      } else if (!inComment && next != ' ' && next != '\t') {
        return true;
      }
    }
    return false;
  }

  private void skipToken() {
    byte first = text[position++];
    if (first == '"' || first == '<') {
      byte terminator = first == '<' ? (byte) '>' : first;
      while (position < limit && text[position] != terminator) {
        position += first == '"' && text[position] == '\\' ? 2 : 1;
      }
      position++;
    } else if (ByteLexer.isDigit(first)) {
      while (ByteLexer.isDigit(text[position])) {
        position++;
      }
    } else if (!ByteLexer.isDelimiter(first) || first == '>' || first == 0) {
      hasBlankNode |= first == '_' && text[position] == ':';
      while (position < limit && (text[position] == 0 || !ByteLexer.isDelimiter(text[position]))) {
        position++;
      }
    }
  }
}
