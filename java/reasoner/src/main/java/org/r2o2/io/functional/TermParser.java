package org.r2o2.io.functional;

import static org.r2o2.io.functional.ByteLexer.require;

import java.util.HashSet;
import java.util.Set;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.OwlApi;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.store.AxiomStore;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLAnnotationSubject;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.vocab.OWLFacet;

/** Parses the common kinds of axiom straight into an {@link AxiomStore}. */
final class TermParser {
  /** Deeper expressions go to the OWL API's parser, after which the nesting limit applies. */
  private static final int MAX_DEPTH = 100;

  private final ByteLexer lexer;
  private final TokenResolver resolver;
  private final OWLDataFactory factory;
  private final AxiomStore store;
  private final TermTable terms;
  private final OwlToTerms converter;

  /** The operands of the terms that are being parsed. */
  private final IntList stack = new IntList();

  /** The last axiom that was parsed: this object unless it is null, otherwise the term. */
  private OWLAxiom annotationAssertion;

  private int axiomTerm;
  private Set<OWLAnnotation> annotations;

  TermParser(ByteLexer lexer, TokenResolver resolver, OWLDataFactory factory, AxiomStore store) {
    this.lexer = lexer;
    this.resolver = resolver;
    this.factory = factory;
    this.store = store;
    terms = store.getTerms();
    converter = new OwlToTerms(terms);
  }

  /** Parses an axiom from after its opening parenthesis. Only {@link #commitAxiom} states it. */
  void parseAxiom(Constructor constructor) {
    require(constructor != null);
    stack.truncate(0);
    annotationAssertion = null;
    Token first = parseAnnotations();
    if (constructor == Constructor.ANNOTATION_ASSERTION) {
      OWLAnnotationProperty property = resolver.getAnnotationProperty(first);
      OWLAnnotationSubject subject = (OWLAnnotationSubject) resolver.getResource(lexer.readToken());
      annotationAssertion =
          factory.getOWLAnnotationAssertionAxiom(property, subject, parseValue(), annotations);
      lexer.expect(')');
    } else if (constructor == Constructor.DECLARATION) {
      require(first.constructor != null && first.constructor.category == 'e');
      lexer.expect('(');
      axiomTerm = parseOperand(first.constructor.operands[0], 0);
      lexer.expect(')');
      lexer.expect(')');
    } else {
      require(constructor.category == 'a');
      stack.add(parseOperand(constructor.operands[0], first, 0));
      axiomTerm = parseRemainingOperands(constructor, 0, 0);
      // The OWL API rewrites or refuses a set that has only duplicates.
      require(
          !constructor.isVariadic
              || terms.getOperandCount(axiomTerm) >= constructor.operands.length);
    }
  }

  void commitAxiom() {
    if (annotationAssertion == null) {
      store.addTerm(axiomTerm, annotations);
    } else {
      store.tryAdd(annotationAssertion);
    }
  }

  /** Sets {@link #annotations}, and returns the token after them. */
  private Token parseAnnotations() {
    annotations = Set.of();
    Token token = lexer.readToken();
    for (; token.constructor == Constructor.ANNOTATION; token = lexer.readToken()) {
      lexer.expect('(');
      OWLAnnotationProperty property = resolver.getAnnotationProperty(lexer.readToken());
      OWLAnnotation annotation = OwlApi.createAnnotation(property, parseValue());
      lexer.expect(')');
      if (annotations.isEmpty()) {
        annotations = Set.of(annotation);
      } else {
        annotations = annotations.size() == 1 ? new HashSet<>(annotations) : annotations;
        annotations.add(annotation);
      }
    }
    return token;
  }

  private OWLAnnotationValue parseValue() {
    return lexer.peek() == '"'
        ? parseLiteral()
        : (OWLAnnotationValue) resolver.getResource(lexer.readToken());
  }

  private OWLLiteral parseLiteral() {
    String text = lexer.readString();
    if (lexer.accept('^')) {
      require(lexer.buffer[lexer.position++] == '^');
      return factory.getOWLLiteral(text, resolver.getDatatype(lexer.readToken()));
    }
    return factory.getOWLLiteral(
        text, lexer.accept('@') ? resolver.getLanguageTag(lexer.readToken()) : "");
  }

  private int parseOperand(char category, int depth) {
    return category == 'l'
        ? converter.convert(parseLiteral())
        : parseOperand(category, lexer.readToken(), depth);
  }

  private int parseOperand(char category, Token token, int depth) {
    Constructor constructor = token.constructor;
    if (constructor != null) {
      require(constructor.category == category && depth < MAX_DEPTH);
      lexer.expect('(');
      return constructor.kind.hasCardinality()
          ? parseCardinalityRestriction(constructor, depth + 1)
          : parseRemainingOperands(constructor, stack.size(), depth + 1);
    }
    switch (category) {
      case 'c':
      case 'C':
        return resolver.getLeaf(token, Kind.CLASS);
      case 'o':
      case 'O':
        return resolver.getLeaf(token, Kind.OBJECT_PROPERTY);
      case 'd':
        return resolver.getLeaf(token, Kind.DATA_PROPERTY);
      case 'r':
      case 'R':
        return resolver.getLeaf(token, Kind.DATATYPE);
      case 'f':
        IRI facet = resolver.getIri(token);
        require(OWLFacet.getFacetIRIs().contains(facet));
        int name = new TermFactory(terms).internIri(Kind.FACET, facet.toString());
        return terms.intern(Kind.FACET_RESTRICTION, name, parseOperand('l', depth));
      default:
        require(category == 'i' || !token.isBlankNode());
        return resolver.getLeaf(token, Kind.NAMED_INDIVIDUAL);
    }
  }

  private int parseCardinalityRestriction(Constructor constructor, int depth) {
    int cardinality = lexer.readNumber();
    int property = parseOperand(constructor.operands[0], depth);
    int top = constructor.operands[1] == 'c' ? TermTable.THING : TermTable.TOP_DATATYPE;
    int filler = lexer.peek() == ')' ? top : parseOperand(constructor.operands[1], depth);
    lexer.expect(')');
    return terms.intern(constructor.kind, property, filler, cardinality);
  }

  /** Completes the term whose operands so far are on the stack from {@code stackBase} on. */
  private int parseRemainingOperands(Constructor constructor, int stackBase, int depth) {
    char[] categories = constructor.operands;
    for (int i = stack.size() - stackBase; i < categories.length; i++) {
      stack.add(parseOperand(categories[i], depth));
    }
    while (!lexer.accept(')')) {
      require(constructor.isVariadic);
      stack.add(parseOperand(categories[categories.length - 1], depth));
    }
    int term = terms.intern(constructor.kind, stack.toArrayFrom(stackBase));
    stack.truncate(stackBase);
    return term;
  }
}
