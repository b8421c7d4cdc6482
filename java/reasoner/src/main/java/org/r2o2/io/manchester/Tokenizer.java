package org.r2o2.io.manchester;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Splits Manchester syntax into tokens. A quoted token is unescaped and retains its opening quote.
 * Only documents have comments and variables, so a query may contain IRIs without angle brackets.
 */
final class Tokenizer {
  private static final String PUNCTUATION = "(){}[],<>=^@\"";

  private final String text;
  private final boolean document;
  private final List<String> tokens = new ArrayList<>();

  /** Shares the strings of repeated tokens in a document. */
  private final Map<String, String> internedTokens = new HashMap<>();

  private int[] lineNumbers = new int[16];
  private int lineNumber = 1;
  private int offset;
  private boolean inSquareBrackets;
  private boolean unterminatedQuote;

  Tokenizer(String text, boolean document) {
    this.text = text;
    this.document = document;
    while (offset < text.length()) {
      int start = offset;
      String token = readToken();
      if (token != null) {
        addToken(token);
      }
      for (int i = start; document && i < offset; i++) {
        lineNumber += text.charAt(i) == '\n' ? 1 : 0;
      }
    }
  }

  List<String> getTokens() {
    return tokens;
  }

  int getLineNumber(int tokenIndex) {
    return lineNumbers[tokenIndex];
  }

  /** Whether the last token lacks its closing quote. */
  boolean hasUnterminatedQuote() {
    return unterminatedQuote;
  }

  static boolean isWordCharacter(char c) {
    return c >= 'a' && c <= 'z' || !Character.isWhitespace(c) && PUNCTUATION.indexOf(c) < 0;
  }

  private void addToken(String token) {
    if (tokens.size() == lineNumbers.length) {
      lineNumbers = Arrays.copyOf(lineNumbers, 2 * tokens.size());
    }
    lineNumbers[tokens.size()] = lineNumber;
    tokens.add(document ? internedTokens.computeIfAbsent(token, key -> key) : token);
  }

  /** Advances by at least one character. Returns null for white space and comments. */
  private String readToken() {
    int start = offset;
    char first = text.charAt(start);
    if (first == '"' || first == '\'') {
      return readQuoted(first);
    }
    if (continuesWord(first)) {
      return readWord();
    }
    offset++;
    if (Character.isWhitespace(first)) {
      return null;
    }
    if (first == '#' || first == '*') {
      while (offset < text.length() && text.charAt(offset) != '\n' && text.charAt(offset) != '\r') {
        offset++;
      }
      return null;
    }
    if (text.startsWith("<=", start)
        || text.startsWith(">=", start)
        || text.startsWith("^^", start)) {
      offset++;
    } else if (first == '<') {
      skipIri();
    }
    inSquareBrackets = first == '[' || inSquareBrackets && first != ']';
    return text.substring(start, offset);
  }

  private boolean continuesWord(char c) {
    return isWordCharacter(c) && !(document && (c == '#' || c == '*' || c == '?'));
  }

  private static boolean continuesIri(char c) {
    return c > ' ' && c != '<' && c != '>';
  }

  private String readWord() {
    int start = offset;
    boolean escaped = false;
    while (offset < text.length() && continuesWord(text.charAt(offset))) {
      if (document && text.charAt(offset) == '\\' && offset + 1 < text.length()) {
        escaped = true;
        offset++;
      }
      offset++;
    }
    String word = text.substring(start, offset);
    return escaped ? word.replaceAll("(?s)\\\\(.)", "$1") : word;
  }

  /** Stays in place if the angle bracket is a facet, as in {@code [<5,>1]}. */
  private void skipIri() {
    int end = offset;
    while (end < text.length() && continuesIri(text.charAt(end))) {
      end++;
    }
    if (text.startsWith(">", end)
        && (document && !inSquareBrackets || Character.isLetter(text.charAt(offset)))) {
      offset = end + 1;
    }
  }

  private String readQuoted(char quote) {
    StringBuilder token = new StringBuilder().append(quote);
    offset++;
    while (offset < text.length() && text.charAt(offset) != quote) {
      if (text.charAt(offset) == '\\'
          && offset + 1 < text.length()
          && "\\'\"".indexOf(text.charAt(offset + 1)) >= 0) {
        offset++;
      }
      token.append(text.charAt(offset++));
    }
    unterminatedQuote = offset == text.length();
    offset = Math.min(offset + 1, text.length());
    return token.toString();
  }
}
