package org.r2o2.io.functional;

import static org.r2o2.io.functional.ByteLexer.require;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.r2o2.io.document.Document;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.store.AxiomStore;
import org.semanticweb.owlapi.model.OWLDataFactory;

/**
 * Moves the axioms that {@link TermParser} accepts from a document into a store. What remains keeps
 * its line numbers: the header, the rare kinds of axiom and anything malformed. An axiom is moved
 * only between well-delimited neighbours, so the remainder has the same errors as the document.
 */
final class AxiomExtractor {
  static final int WINDOW_BYTES = 1 << 18;

  private static final int MAX_REMAINDER_BYTES = 1 << 29;
  private static final int MAX_KEYWORD_BYTES = 40;

  private final AxiomStore store = new AxiomStore();
  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private final ByteLexer lexer;
  private final TokenResolver resolver;
  private final TermParser parser;
  private Document remainder;

  /** The start in the buffer of the text that is neither moved nor copied to {@link #head}. */
  private int start;

  /** The line feeds of the moved axioms since the last copied text. */
  private long pendingLineFeeds;

  private boolean mayHaveRemainingBlankNodes;

  /** Whether the last member that could not be copied extends beyond the window. */
  private boolean isCutOff;

  private AxiomExtractor(ByteLexer lexer, OWLDataFactory factory, boolean acceptsBlankNodes) {
    this.lexer = lexer;
    resolver = new TokenResolver(factory, new OwlToTerms(store.getTerms()), acceptsBlankNodes);
    parser = new TermParser(lexer, resolver, factory, store);
  }

  static AxiomExtractor extract(Document document, OWLDataFactory factory, int windowBytes)
      throws IOException {
    for (boolean acceptsBlankNodes = true; ; acceptsBlankNodes = false) {
      try (InputStream input = document.openStream()) {
        AxiomExtractor extractor =
            new AxiomExtractor(new ByteLexer(input, windowBytes), factory, acceptsBlankNodes);
        extractor.readDocument(document);
        // Each parser has its own individuals for the labels, so one of them must get all.
        if (!extractor.resolver.hasBlankNodes() || !extractor.mayHaveRemainingBlankNodes) {
          return extractor;
        }
      }
    }
  }

  AxiomStore getStore() {
    return store;
  }

  Document getRemainder() {
    return remainder;
  }

  private void readDocument(Document document) throws IOException {
    lexer.advanceWindow();
    if (lexer.limit > 2
        && lexer.buffer[0] == (byte) 0xEF
        && lexer.buffer[1] == (byte) 0xBB
        && lexer.buffer[2] == (byte) 0xBF) {
      lexer.position = 3;
    }
    boolean isComplete = readHeader() && readMembers();
    mayHaveRemainingBlankNodes |= !isComplete;
    copyText(lexer.limit);
    remainder = document.replaceHead(head.toByteArray(), lexer.getOffset(lexer.limit));
  }

  /** Reads the prefixes and the ontology's IRIs, if the first window holds them. */
  private boolean readHeader() {
    try {
      Token keyword = lexer.readToken();
      for (; keyword.constructor == Constructor.PREFIX; keyword = lexer.readToken()) {
        lexer.expect('(');
        Token prefix = lexer.readToken();
        lexer.expect('=');
        resolver.definePrefix(prefix, lexer.readToken());
        lexer.expect(')');
      }
      require(keyword.constructor == Constructor.ONTOLOGY);
      lexer.expect('(');
      for (int iriCount = 0; iriCount < 2 && lexer.peek() != ')'; iriCount++) {
        int tokenStart = lexer.position;
        if (isKeyword(lexer.readToken())) {
          lexer.position = tokenStart;
          break;
        }
      }
      lexer.peek();
      copyText(lexer.position);
      return true;
    } catch (UnsupportedTextException e) {
      return false;
    }
  }

  /** Returns whether it reached the closing parenthesis of the ontology. */
  private boolean readMembers() throws IOException {
    while (lexer.buffer[start] != ')') {
      if (!tryMoveAxiom() && !tryCopyMember()) {
        lexer.position = start;
        if (!isCutOff || !lexer.advanceWindow()) {
          return false;
        }
        start = 0;
      }
    }
    return true;
  }

  private boolean tryMoveAxiom() {
    lexer.position = start;
    lexer.lineFeedCount = 0;
    try {
      Constructor constructor = lexer.readToken().constructor;
      lexer.expect('(');
      parser.parseAxiom(constructor);
      lexer.peek();
      int end = lexer.position;
      int lineFeedCount = lexer.lineFeedCount;
      require(isBeforeAxiomOrEnd());
      parser.commitAxiom();
      pendingLineFeeds += lineFeedCount;
      start = end;
      return true;
    } catch (UnsupportedTextException e) {
      return false;
    }
  }

  /** The OWL API refuses an import or an ontology annotation only after an axiom. */
  private boolean isBeforeAxiomOrEnd() {
    if (lexer.accept(')')) {
      return true;
    }
    Token next = lexer.readToken();
    return next.constructor != Constructor.IMPORT
        && next.constructor != Constructor.ANNOTATION
        && isKeyword(next)
        && lexer.accept('(');
  }

  private static boolean isKeyword(Token token) {
    if (token.constructor == null) {
      for (byte next : token.bytes) {
        if (next < 0 || !Character.isLetter(next)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Copies a keyword with its balanced parentheses, and the white space and comments after it. */
  private boolean tryCopyMember() {
    MemberScanner scanner = new MemberScanner(lexer.buffer, start, lexer.limit);
    int end = scanner.findEnd();
    // The parser may have accepted the member, and failed only to see the next keyword.
    isCutOff =
        end == MemberScanner.CUT_OFF || end > lexer.limit - MAX_KEYWORD_BYTES && !lexer.isAtEnd();
    if (end < 0 || isCutOff || head.size() > MAX_REMAINDER_BYTES) {
      return false;
    }
    mayHaveRemainingBlankNodes |= scanner.hasBlankNode();
    copyText(end);
    return true;
  }

  private void copyText(int end) {
    if (pendingLineFeeds > 0) {
      // The space keeps a preceding lone CR from forming a CRLF.
      head.write(' ');
      byte[] lineFeeds = new byte[(int) pendingLineFeeds];
      Arrays.fill(lineFeeds, (byte) '\n');
      head.writeBytes(lineFeeds);
      pendingLineFeeds = 0;
    }
    head.write(lexer.buffer, start, end - start);
    start = end;
  }
}
