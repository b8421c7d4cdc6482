package org.r2o2.io.manchester;

import java.util.HashSet;
import java.util.Set;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;

/** The first pass over a document: it reads the header and the name in each frame. */
final class DeclarationScanner {
  private final TokenStream tokens;
  private final SymbolTable symbols;
  private final HeaderParser header;
  private final Set<OWLAxiom> declarations = new HashSet<>();
  private boolean hasContent;

  DeclarationScanner(TokenStream tokens, SymbolTable symbols, HeaderParser header) {
    this.tokens = tokens;
    this.symbols = symbols;
    this.header = header;
  }

  void scan() {
    while (!tokens.isAtEnd()) {
      String token = tokens.next();
      Keyword keyword = TokenStream.endsWithColon(token) ? Keyword.find(token) : null;
      if (keyword != null) {
        hasContent |= keyword != Keyword.PREFIX;
        scanSection(keyword);
      }
    }
  }

  /** Whether the document has more than prefixes. */
  boolean hasContent() {
    return hasContent;
  }

  /** The declaration axioms that have no annotations. */
  Set<OWLAxiom> getDeclarations() {
    return declarations;
  }

  private void scanSection(Keyword keyword) {
    int start = tokens.getPosition();
    try {
      if (!header.parseSection(keyword) && keyword.getEntityType() != null) {
        scanFrameSubject(keyword.getEntityType());
      }
    } catch (SyntaxException e) {
      // FrameParser reports the error.
      tokens.seek(start);
    }
  }

  private void scanFrameSubject(EntityType<?> type) {
    int index = skipAnnotations();
    String name = tokens.peek(index);
    String following = tokens.peek(index + 1);
    // Otherwise the subject is an expression, an anonymous individual or missing.
    if (TokenStream.isIdentifier(name)
        && !name.startsWith("_:")
        && !(TokenStream.endsWithColon(name) && Keyword.find(name) != null)
        && (following.isEmpty() || TokenStream.endsWithColon(following))) {
      OWLEntity entity = symbols.declare(name, type);
      if (index == 0) {
        declarations.add(Owl.FACTORY.getOWLDeclarationAxiom(entity));
      }
    }
  }

  /** Returns the lookahead of the first token after the annotations of a declaration. */
  private int skipAnnotations() {
    int index = 0;
    int openListCount = 0;
    while (openListCount > 0 || tokens.matches(index, "Annotations:")) {
      if (tokens.matches(index, "Annotations:")) {
        openListCount++;
        index++;
        continue;
      }
      if (!TokenStream.isIdentifier(tokens.peek(index))
          || TokenStream.endsWithColon(tokens.peek(index))) {
        throw tokens.createMismatchError("an annotation");
      }
      index += 2;
      index += tokens.matches(index, "^^") || tokens.matches(index, "@") ? 2 : 0;
      if (tokens.matches(index, ",")) {
        index++;
      } else {
        openListCount--;
      }
    }
    return index;
  }
}
