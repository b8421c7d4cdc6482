package org.r2o2.io.rdf;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.eclipse.rdf4j.model.IRI;
import org.eclipse.rdf4j.model.Literal;
import org.eclipse.rdf4j.model.vocabulary.XSD;
import org.eclipse.rdf4j.rio.turtle.TurtleParser;

/**
 * RDF4J's Turtle parser on a plain buffer. Its own input takes a lock for each character, and it
 * looks up several settings for each value.
 */
class BufferedTurtleParser extends TurtleParser {
  /** The start of the buffer stays free for the characters that the parser pushes back. */
  private static final int PUSHBACK_CAPACITY = 32;

  private static final int BUFFER_CHARS = 1 << 13;
  private static final int CACHE_SIZE = 1 << 10;
  private static final int HASHED_SUFFIX_LENGTH = 6;

  private final char[] buffer = new char[PUSHBACK_CAPACITY + BUFFER_CHARS];
  private final char[][] cachedTexts = new char[CACHE_SIZE][];
  private final IRI[] cachedIris = new IRI[CACHE_SIZE];
  private Reader input;
  private int position;
  private int limit;

  /** It has no initializer, because the constructor of the superclass may set it. */
  private boolean isInitialized;

  @Override
  public synchronized void parse(Reader reader, String baseIri) throws IOException {
    input = reader;
    position = PUSHBACK_CAPACITY;
    limit = PUSHBACK_CAPACITY;
    super.parse(reader, baseIri);
  }

  /** A parser reads one document. Each further reset would draw a UUID and fill a table. */
  @Override
  protected void clear() {
    if (!isInitialized) {
      super.clear();
      isInitialized = true;
    }
  }

  @Override
  protected int readCodePoint() throws IOException {
    int next = readChar();
    return Character.isHighSurrogate((char) next)
        ? Character.toCodePoint((char) next, (char) readChar())
        : next;
  }

  @Override
  protected void unread(int codePoint) {
    if (codePoint != -1) {
      position -= Character.charCount(codePoint);
      Character.toChars(codePoint, buffer, position);
    }
  }

  @Override
  protected void unread(String text) {
    position -= text.length();
    text.getChars(0, text.length(), buffer, position);
  }

  /** The superclass first copies the start of each statement, to compare it with the directives. */
  @Override
  protected void parseStatement() throws IOException {
    if (peekCodePoint() != '<') {
      super.parseStatement();
      return;
    }
    parseTriples();
    skipWSC();
    verifyCharacterOrFail(readCodePoint(), ".");
  }

  /** The superclass allocates a string even if the character is an expected one. */
  @Override
  protected void verifyCharacterOrFail(int codePoint, String expected) {
    if (expected.indexOf(codePoint) < 0) {
      super.verifyCharacterOrFail(codePoint, expected);
    }
  }

  @Override
  protected int peekCodePoint() throws IOException {
    return position < limit && !Character.isSurrogate(buffer[position])
        ? buffer[position]
        : super.peekCodePoint();
  }

  /** Takes an absolute IRI without escapes straight from the buffer. */
  @Override
  protected IRI parseURI() throws IOException {
    if (position < limit && buffer[position] == '<') {
      int end = findDelimiter(position + 1, '>');
      IRI iri = end < 0 ? null : findAbsoluteIri(position + 1, end);
      if (iri != null) {
        position = end + 1;
        return iri;
      }
    }
    return super.parseURI();
  }

  /** Takes a string without escapes straight from the buffer. */
  @Override
  protected String parseString(int closingCharacter) throws IOException {
    int end = findDelimiter(position, (char) closingCharacter);
    if (end < 0) {
      return super.parseString(closingCharacter);
    }
    String text = new String(buffer, position, end - position);
    position = end + 1;
    return text;
  }

  /** {@link TurtleReader} switches off all validation, which is all that this omits. */
  @Override
  protected IRI createURI(String text) {
    return text.indexOf(':') < 0 ? super.createURI(text) : valueFactory.createIRI(text);
  }

  @Override
  protected Literal createLiteral(
      String label, String language, IRI datatype, long line, long column) {
    return language != null
        ? valueFactory.createLiteral(label, language)
        : valueFactory.createLiteral(label, datatype == null ? XSD.STRING : datatype);
  }

  /** Predicates, classes and subjects recur, and a reused string need not be hashed again. */
  private IRI findAbsoluteIri(int start, int end) {
    int hash = end - start;
    for (int i = Math.max(start, end - HASHED_SUFFIX_LENGTH); i < end; i++) {
      hash = 31 * hash + buffer[i];
    }
    int slot = hash & (CACHE_SIZE - 1);
    char[] cached = cachedTexts[slot];
    if (cached == null || !Arrays.equals(cached, 0, cached.length, buffer, start, end)) {
      String text = new String(buffer, start, end - start);
      cachedTexts[slot] = Arrays.copyOfRange(buffer, start, end);
      cachedIris[slot] = text.indexOf(':') < 0 ? null : createURI(text);
    }
    return cachedIris[slot];
  }

  /** Returns -1 if an escape, a line break or the end of the buffer comes first. */
  private int findDelimiter(int start, char delimiter) {
    for (int i = start; i < limit; i++) {
      char next = buffer[i];
      if (next == delimiter) {
        return i;
      }
      if (next == '\\' || next <= '\r') {
        break;
      }
    }
    return -1;
  }

  private int readChar() throws IOException {
    if (position == limit) {
      position = PUSHBACK_CAPACITY;
      limit = position + Math.max(0, input.read(buffer, position, buffer.length - position));
      if (position == limit) {
        return -1;
      }
    }
    return buffer[position++];
  }
}
