package org.r2o2.io.functional;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.r2o2.core.util.IntSet;
import org.semanticweb.owlapi.util.EscapeUtils;

/**
 * Splits UTF-8 functional syntax into tokens as the OWL API does, within a window of the input.
 * Each distinct token is decoded once. Methods throw {@link UnsupportedTextException} at the end of
 * the window, at a lone CR and at anything else that needs the OWL API's treatment.
 */
final class ByteLexer {
  private static final int MAX_WINDOW_BYTES = 1 << 28;

  /** Whether a byte, as an unsigned index, ends a keyword or a prefixed name. */
  private static final boolean[] IS_DELIMITER = new boolean[256];

  static {
    "=\"()<>@^\r\n \t\0".chars().forEach(delimiter -> IS_DELIMITER[delimiter] = true);
  }

  /** The window, followed by a 0 that stops every scanning loop. */
  byte[] buffer;

  int position;
  int limit;

  /** The number of line feeds passed since the caller last reset it. */
  int lineFeedCount;

  private final InputStream input;
  private long bufferOffset;
  private boolean isAtEnd;
  private Token[] tokens = new Token[1 << 10];
  private int tokenCount;

  ByteLexer(InputStream input, int windowBytes) {
    this.input = input;
    buffer = new byte[windowBytes + 1];
  }

  /** The offset in the input of {@code index} in the buffer. */
  long getOffset(int index) {
    return bufferOffset + index;
  }

  boolean isAtEnd() {
    return isAtEnd;
  }

  /** Moves the window to start at {@link #position}; returns false if it cannot show any more. */
  boolean advanceWindow() throws IOException {
    int keptCount = limit - position;
    boolean isFull = keptCount == buffer.length - 1;
    if (isAtEnd || isFull && keptCount >= MAX_WINDOW_BYTES) {
      return false;
    }
    byte[] target = isFull ? new byte[2 * keptCount + 1] : buffer;
    System.arraycopy(buffer, position, target, 0, keptCount);
    buffer = target;
    bufferOffset += position;
    position = 0;
    limit = keptCount + input.readNBytes(buffer, keptCount, buffer.length - 1 - keptCount);
    isAtEnd = limit < buffer.length - 1;
    buffer[limit] = 0;
    return true;
  }

  /** Skips white space and comments, and returns the first byte of the next token. */
  byte peek() {
    while (true) {
      byte next = buffer[position];
      if (next > '#' || next < 0) {
        return next;
      } else if (next == '#') {
        skipComment();
      } else if (next == '\n') {
        lineFeedCount++;
        position++;
      } else if (next == ' ' || next == '\t' || next == '\r' && buffer[position + 1] == '\n') {
        position++;
      } else {
        require(next == '"');
        return next;
      }
    }
  }

  /** Consumes {@code punctuation} if it is next. */
  boolean accept(char punctuation) {
    boolean isNext = peek() == punctuation;
    position += isNext ? 1 : 0;
    return isNext;
  }

  void expect(char punctuation) {
    require(accept(punctuation));
  }

  /** Reads a keyword, a prefixed name, a blank node label or an IRI with its brackets. */
  Token readToken() {
    byte first = peek();
    byte[] text = buffer;
    int start = position;
    int end = start;
    int hash = 0;
    if (first == '<') {
      for (byte next = first; next != '>'; next = text[++end]) {
        require(next >= ' ' || next < 0);
        hash = 31 * hash + next;
      }
      end++;
    } else {
      for (byte next = first; !IS_DELIMITER[next & 0xFF]; next = text[++end]) {
        hash = 31 * hash + next;
      }
      require(end > start && text[end] != 0 && !isDigit(first));
    }
    position = end;
    return internToken(start, end, hash);
  }

  int readNumber() {
    require(isDigit(peek()));
    long value = 0;
    for (; isDigit(buffer[position]); position++) {
      value = 10 * value + buffer[position] - '0';
      require(value <= Integer.MAX_VALUE);
    }
    require(buffer[position] > 0);
    return (int) value;
  }

  /** Reads a quoted string, and returns it without quotes and escapes. */
  String readString() {
    expect('"');
    byte[] text = buffer;
    int start = position;
    int end = start;
    boolean hasEscape = false;
    for (byte next = text[end]; next != '"'; next = text[++end]) {
      if (next == '\\') {
        hasEscape = true;
        end++;
        require(text[end] == '\\' || text[end] == '"');
      } else if (next <= '\r') {
        require(next != 0 && (next != '\r' || text[end + 1] == '\n'));
        lineFeedCount += next == '\n' ? 1 : 0;
      }
    }
    position = end + 1;
    String value = decode(text, start, end);
    return hasEscape ? EscapeUtils.unescapeString(value) : value;
  }

  static String decode(byte[] text, int start, int end) {
    String value = new String(text, start, end - start, StandardCharsets.UTF_8);
    // A replacement character is rare in valid text, and the OWL API's parser can take it.
    require(value.indexOf('\uFFFD') < 0);
    return value;
  }

  static boolean isDelimiter(byte next) {
    return IS_DELIMITER[next & 0xFF];
  }

  static boolean isDigit(byte next) {
    return next >= '0' && next <= '9';
  }

  static void require(boolean condition) {
    if (!condition) {
      throw UnsupportedTextException.INSTANCE;
    }
  }

  private void skipComment() {
    int end = position;
    int allBits = 0;
    for (byte next = buffer[end]; next != '\n' && next != '\r'; next = buffer[++end]) {
      require(next != 0);
      allBits |= next;
    }
    if (allBits < 0) {
      decode(buffer, position, end);
    }
    position = end;
  }

  private Token internToken(int start, int end, int hash) {
    int slot = getFirstSlot(hash);
    for (Token token = tokens[slot]; token != null; token = tokens[slot]) {
      if (token.hash == hash
          && Arrays.equals(token.bytes, 0, token.bytes.length, buffer, start, end)) {
        return token;
      }
      slot = (slot + 1) & (tokens.length - 1);
    }
    Token token = new Token(Arrays.copyOfRange(buffer, start, end), hash);
    if (buffer[end - 1] >= 'A' && buffer[start] >= 'A' && buffer[start] <= 'Z') {
      token.constructor = Constructor.find(decode(buffer, start, end));
    }
    tokens[slot] = token;
    if (2 * ++tokenCount > tokens.length) {
      rehash();
    }
    return token;
  }

  private void rehash() {
    Token[] old = tokens;
    tokens = new Token[4 * old.length];
    for (Token token : old) {
      if (token != null) {
        int slot = getFirstSlot(token.hash);
        while (tokens[slot] != null) {
          slot = (slot + 1) & (tokens.length - 1);
        }
        tokens[slot] = token;
      }
    }
  }

  private int getFirstSlot(int hash) {
    return IntSet.mixBits(hash) >>> Integer.numberOfLeadingZeros(tokens.length - 1);
  }
}
