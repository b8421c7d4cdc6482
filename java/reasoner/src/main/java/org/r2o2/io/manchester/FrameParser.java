package org.r2o2.io.manchester;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.r2o2.io.document.NestingLimit;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLAnnotationSubject;
import org.semanticweb.owlapi.model.OWLAnonymousIndividual;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLRuntimeException;

/** One pass over the frames of a document. A section with an error contributes no axiom. */
final class FrameParser {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;

  /** A syntax error, with the text that was skipped to recover from it. */
  static final class ParseError {
    final int lineNumber;
    final String message;
    final String skippedText;
    final boolean atEndOfInput;

    ParseError(int lineNumber, String message, String skippedText, boolean atEndOfInput) {
      this.lineNumber = lineNumber;
      this.message = message;
      this.skippedText = skippedText;
      this.atEndOfInput = atEndOfInput;
    }
  }

  private final TokenStream tokens;
  private final SymbolTable symbols;
  private final HeaderParser header;
  private final TermParser terms;
  private final SectionParser sections;
  private final AnnotationParser annotations;
  private final RuleParser rules;
  private final List<OWLAxiom> axioms = new ArrayList<>();
  private final List<OWLAnnotation> ontologyAnnotations = new ArrayList<>();
  private final List<ParseError> errors = new ArrayList<>();

  /** The entity or expression of the current frame, or null. */
  private OWLObject subject;

  private boolean inHeader;

  FrameParser(TokenStream tokens, SymbolTable symbols, HeaderParser header) {
    this.tokens = tokens;
    this.symbols = symbols;
    this.header = header;
    terms = new TermParser(tokens, symbols);
    sections = new SectionParser(tokens, symbols, terms);
    annotations = new AnnotationParser(tokens, symbols, terms);
    rules = new RuleParser(tokens, symbols, terms);
  }

  void parseDocument() {
    tokens.seek(0);
    symbols.startPass();
    while (!tokens.isAtEnd()) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("loading was interrupted");
      }
      int start = tokens.getPosition();
      int axiomCount = axioms.size();
      try {
        parseSection();
        if (!tokens.isAtEnd() && !isAtKeyword()) {
          throw tokens.createMismatchError("a comma or a keyword");
        }
        axioms.subList(axiomCount, axioms.size()).forEach(NestingLimit::check);
      } catch (SyntaxException | OWLRuntimeException e) {
        axioms.subList(axiomCount, axioms.size()).clear();
        recoverFromError(start, e);
      }
    }
  }

  List<OWLAxiom> getAxioms() {
    return axioms;
  }

  List<OWLAnnotation> getOntologyAnnotations() {
    return ontologyAnnotations;
  }

  List<ParseError> getErrors() {
    return errors;
  }

  private boolean isAtKeyword() {
    return TokenStream.endsWithColon(tokens.peek(0));
  }

  private Keyword peekKeyword() {
    return isAtKeyword() ? Keyword.find(tokens.peek(0)) : null;
  }

  private void parseSection() {
    Keyword keyword = peekKeyword();
    if (keyword == null) {
      throw tokens.createMismatchError("a keyword, such as Class: or SubClassOf:,");
    }
    tokens.next();
    if (header.parseSection(keyword)) {
      subject = null;
      inHeader |= keyword == Keyword.ONTOLOGY;
    } else if (keyword.isTopLevel()) {
      inHeader = false;
      parseFrameStart(keyword);
    } else if (keyword == Keyword.ANNOTATIONS) {
      parseAnnotationSection();
    } else if (subject == null) {
      throw new SyntaxException("the section is outside the frame of an entity");
    } else {
      do {
        addAxiom(
            annotations.parseOptionalAnnotations(),
            subject instanceof OWLAnnotationProperty
                ? annotations.parsePropertyItem((OWLAnnotationProperty) subject, keyword)
                : sections.parseItem(subject, keyword));
      } while (tokens.accept(","));
    }
  }

  private void parseFrameStart(Keyword keyword) {
    // The OWL API also accepts DisjointClasses: as a section in the middle of a class's frame.
    if (keyword != Keyword.DISJOINT_CLASSES || !(subject instanceof OWLClassExpression)) {
      subject = null;
    }
    Set<OWLAnnotation> axiomAnnotations = annotations.parseOptionalAnnotations();
    if (keyword.getEntityType() != null) {
      subject = parseSubject(keyword);
      if (subject instanceof OWLEntity) {
        addAxiom(axiomAnnotations, FACTORY.getOWLDeclarationAxiom((OWLEntity) subject));
      }
    } else if (keyword == Keyword.VALUE_PARTITION) {
      OWLObjectPropertyExpression property = terms.parseObjectProperty();
      axioms.add(FACTORY.getOWLFunctionalObjectPropertyAxiom(property));
      axioms.add(FACTORY.getOWLObjectPropertyRangeAxiom(property, parsePartition()));
    } else {
      addAxiom(
          axiomAnnotations,
          keyword == Keyword.RULE ? rules.parseRule() : sections.parseNaryAxiom(keyword));
    }
  }

  private OWLObject parseSubject(Keyword keyword) {
    switch (keyword) {
      case CLASS:
        return terms.parseClassExpression();
      case OBJECT_PROPERTY:
        return terms.parseObjectProperty();
      case INDIVIDUAL:
        return terms.parseIndividual();
      default:
        return terms.parseEntity(keyword.getEntityType());
    }
  }

  /**
   * Parses the OWL API's "Size [Small, Large]": a class and its disjoint subclasses, recursively.
   */
  private OWLClass parsePartition() {
    OWLClass superclass = terms.parseEntity(EntityType.CLASS);
    if (tokens.accept("[")) {
      Set<OWLClass> subclasses =
          new HashSet<>(terms.parseNested(() -> tokens.parseList(",", this::parsePartition)));
      tokens.expect("]");
      subclasses.forEach(
          subclass -> axioms.add(FACTORY.getOWLSubClassOfAxiom(subclass, superclass)));
      if (subclasses.size() > 1) {
        axioms.add(FACTORY.getOWLDisjointClassesAxiom(subclasses));
      }
    }
    return superclass;
  }

  private void parseAnnotationSection() {
    if (inHeader) {
      ontologyAnnotations.addAll(annotations.parseAnnotationList());
      return;
    }
    if (!(subject instanceof OWLEntity || subject instanceof OWLAnonymousIndividual)) {
      throw new SyntaxException("the annotations are outside the frame of an entity");
    }
    OWLAnnotationSubject target =
        subject instanceof OWLEntity
            ? ((OWLEntity) subject).getIRI()
            : (OWLAnonymousIndividual) subject;
    for (OWLAnnotation annotation : annotations.parseAnnotationList()) {
      axioms.add(
          FACTORY.getOWLAnnotationAssertionAxiom(
              annotation.getProperty(),
              target,
              annotation.getValue(),
              annotation.getAnnotations()));
    }
  }

  private void addAxiom(Set<OWLAnnotation> axiomAnnotations, OWLAxiom axiom) {
    axioms.add(axiomAnnotations.isEmpty() ? axiom : axiom.getAnnotatedAxiom(axiomAnnotations));
  }

  /**
   * Skips the section at token index {@code start}. If it may have been meant to start a frame, the
   * following sections are skipped too, since they would describe the wrong entity.
   */
  private void recoverFromError(int start, RuntimeException error) {
    int errorPosition = tokens.getPosition();
    boolean atEndOfInput = tokens.isAtEnd() && error instanceof SyntaxException;
    // These errors are detected after the section, or at the keyword of the next one.
    boolean afterSection =
        errorPosition > start && (isAtKeyword() || error instanceof OWLRuntimeException);
    int lineNumber = tokens.getLineNumber(afterSection ? errorPosition - 1 : errorPosition);
    tokens.seek(start);
    boolean skipFrame = peekKeyword() == null || peekKeyword().isTopLevel();
    String previous = tokens.next();
    while (!tokens.isAtEnd()
        && (tokens.getPosition() < errorPosition || !isAtRecoveryPoint(previous, skipFrame))) {
      previous = tokens.next();
      Keyword misspeltKeyword = Keyword.find(previous.split(":", 2)[0]);
      skipFrame |= misspeltKeyword != null && misspeltKeyword.isTopLevel();
    }
    errors.add(
        new ParseError(lineNumber, error.getMessage(), tokens.getTextFrom(start), atEndOfInput));
  }

  private boolean isAtRecoveryPoint(String previous, boolean skipFrame) {
    Keyword keyword = peekKeyword();
    if (skipFrame) {
      return keyword != null && keyword.isTopLevel();
    }
    // After a comma or a keyword, Annotations: belongs to an item of the skipped section.
    return isAtKeyword()
        && !(keyword == Keyword.ANNOTATIONS
            && (previous.equals(",") || TokenStream.endsWithColon(previous)));
  }
}
