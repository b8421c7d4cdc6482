package org.r2o2.io.manchester;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A cursor over the tokens of a query or a document. Past the end, each token is empty. */
public final class TokenStream {
  private static final int MAX_QUOTED_LENGTH = 200;

  private final Tokenizer tokenizer;
  private final List<String> tokens;
  private final boolean document;
  private int position;

  private TokenStream(String text, boolean document) {
    this.document = document;
    tokenizer = new Tokenizer(text, document);
    tokens = tokenizer.getTokens();
  }

  /** The tokens of one expression or axiom. Keywords are case-sensitive, since labels are names. */
  public static TokenStream ofQuery(String text) {
    TokenStream stream = new TokenStream(text, false);
    if (stream.hasUnterminatedQuote()) {
      throw new SyntaxException("a quotation is not closed");
    }
    return stream;
  }

  /** The tokens of a file. Keywords match in any case, as in the OWL API. */
  static TokenStream ofDocument(String text) {
    return new TokenStream(text, true);
  }

  /** Whether {@code token} is a word, a single-quoted name or an IRI in angle brackets. */
  public static boolean isIdentifier(String token) {
    return !token.isEmpty() && (Tokenizer.isWordCharacter(token.charAt(0)) || isFullIri(token));
  }

  /** Whether {@code text} would be a single unquoted token in a query. */
  public static boolean isWord(String text) {
    return !text.isEmpty()
        && text.chars().allMatch(c -> Tokenizer.isWordCharacter((char) c) && c != '\'');
  }

  /** Whether {@code token} is an unquoted word that ends with a colon. */
  public static boolean endsWithColon(String token) {
    return token.endsWith(":") && token.charAt(0) != '\'' && token.charAt(0) != '"';
  }

  static boolean isFullIri(String token) {
    return token.startsWith("<") && token.endsWith(">");
  }

  /** Removes the opening quote of a single-quoted name. */
  public static String unquote(String token) {
    return token.startsWith("'") ? token.substring(1) : token;
  }

  /** Abbreviates and quotes user text for an error message. */
  public static String quoteForMessage(String text) {
    return '"'
        + (text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text)
        + '"';
  }

  /** The token {@code lookahead} positions after the current one. */
  public String peek(int lookahead) {
    int index = position + lookahead;
    return index < tokens.size() ? tokens.get(index) : "";
  }

  public String next() {
    String token = peek(0);
    position++;
    return token;
  }

  public boolean matches(int lookahead, String expected) {
    return document ? peek(lookahead).equalsIgnoreCase(expected) : peek(lookahead).equals(expected);
  }

  /** Consumes the current token if it matches. */
  public boolean accept(String expected) {
    boolean matches = matches(0, expected);
    position += matches ? 1 : 0;
    return matches;
  }

  /** Consumes {@code expected}, or throws. The empty string stands for the end of the input. */
  public void expect(String expected) {
    if (!accept(expected)) {
      throw createMismatchError(expected.isEmpty() ? "the end" : expected);
    }
  }

  /** Parses one or more items with {@code separator} between them. */
  public <T> List<T> parseList(String separator, Supplier<T> itemParser) {
    List<T> items = new ArrayList<>();
    do {
      items.add(itemParser.get());
    } while (accept(separator));
    return items;
  }

  public SyntaxException createMismatchError(String expected) {
    return new SyntaxException(
        "expected "
            + expected
            + " but found "
            + (isAtEnd() ? "the end" : quoteForMessage(unquote(peek(0)))));
  }

  boolean isDocument() {
    return document;
  }

  boolean isAtEnd() {
    return position >= tokens.size();
  }

  boolean hasUnterminatedQuote() {
    return tokenizer.hasUnterminatedQuote();
  }

  int getPosition() {
    return position;
  }

  void seek(int tokenIndex) {
    position = tokenIndex;
  }

  /** The line of the token at {@code tokenIndex}; past the end, that of the last token. */
  int getLineNumber(int tokenIndex) {
    return tokenizer.getLineNumber(Math.min(tokenIndex, tokens.size() - 1));
  }

  /** The tokens from index {@code start} to the current position, for a message. */
  String getTextFrom(int start) {
    return tokens.subList(start, Math.min(position, tokens.size())).stream()
        .map(token ->
            token.startsWith("\"") || token.startsWith("'") ? token + token.charAt(0) : token)
        .collect(Collectors.joining(" "));
  }
}
