package org.r2o2.io.document;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;

/**
 * A buffer for parsers that read a character at a time, without the lock of a BufferedReader. Its
 * failures are unchecked, because the functional syntax parser takes an IOException for the end.
 */
final class StrictReader extends Reader {
  private final Reader decoder;
  private final Document document;
  private final char[] buffer = new char[1 << 13];
  private int position;
  private int end;

  /** Null unless the text is functional syntax. */
  private final FunctionalLexer lexer;

  /**
   * Whether the first line ends with a lone CR, as on classic Mac OS; null before that line ends.
   */
  private Boolean endsLinesWithCr;

  /** The character after the buffer, which tells a lone CR from CRLF; negative if none was read. */
  private int lookahead = -1;

  StrictReader(Reader decoder, Document document, FunctionalLexer lexer) {
    this.lexer = lexer;
    this.decoder = decoder;
    this.document = document;
  }

  @Override
  public int read() {
    return position < end || fillBuffer() ? buffer[position++] : -1;
  }

  @Override
  public int read(char[] target, int offset, int length) {
    if (position >= end && !fillBuffer()) {
      return -1;
    }
    int count = Math.min(length, end - position);
    System.arraycopy(buffer, position, target, offset, count);
    position += count;
    return count;
  }

  private boolean fillBuffer() {
    try {
      position = 0;
      int start = 0;
      if (lookahead >= 0) {
        buffer[start++] = (char) lookahead;
      }
      end = start + Math.max(0, decoder.read(buffer, start, buffer.length - start));
      lookahead = end > 0 && buffer[end - 1] == '\r' ? decoder.read() : -1;
      replaceLoneCarriageReturns();
      return end > 0;
    } catch (CharacterCodingException e) {
      throw document.createError(
          findMalformedLine(), "the text is not valid UTF-8; save it as UTF-8");
    } catch (IOException e) {
      throw document.createError(Messages.describeCause(e), e);
    }
  }

  /** In a file with other line ends, a lone CR in a string is data and stays. */
  private void replaceLoneCarriageReturns() {
    for (int i = 0; i < end && (lexer != null || !Boolean.FALSE.equals(endsLinesWithCr)); i++) {
      char c = buffer[i];
      if (lexer != null) {
        lexer.advance(c);
      }
      if (c == '\r' || c == '\n') {
        boolean loneCr = c == '\r' && (i + 1 < end ? buffer[i + 1] : lookahead) != '\n';
        if (endsLinesWithCr == null) {
          endsLinesWithCr = loneCr;
        }
        if (loneCr && (endsLinesWithCr || lexer != null && !lexer.isInString())) {
          buffer[i] = '\n';
        }
      }
    }
  }

  private long findMalformedLine() {
    try (BufferedReader text = document.openLenientReader()) {
      return 1 + text.lines().takeWhile(line -> line.indexOf('\uFFFD') < 0).count();
    } catch (IOException e) {
      return 0;
    }
  }

  @Override
  public void close() throws IOException {
    decoder.close();
  }
}
