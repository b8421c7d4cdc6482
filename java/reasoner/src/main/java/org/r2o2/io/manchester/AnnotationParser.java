package org.r2o2.io.manchester;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;

/** Parses annotations, nested annotations and the sections of annotation properties. */
final class AnnotationParser {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;

  private final TokenStream tokens;
  private final SymbolTable symbols;
  private final TermParser terms;

  AnnotationParser(TokenStream tokens, SymbolTable symbols, TermParser terms) {
    this.tokens = tokens;
    this.symbols = symbols;
    this.terms = terms;
  }

  /** Parses the annotations, if any, that precede an axiom or another annotation. */
  Set<OWLAnnotation> parseOptionalAnnotations() {
    if (!tokens.matches(0, "Annotations:")) {
      return Set.of();
    }
    Set<OWLAnnotation> annotations = new HashSet<>();
    while (tokens.accept("Annotations:")) {
      annotations.addAll(terms.parseNested(this::parseAnnotationList));
    }
    return annotations;
  }

  List<OWLAnnotation> parseAnnotationList() {
    return tokens.parseList(",", this::parseAnnotation);
  }

  /** Parses one item of the section {@code keyword} in the frame of {@code subject}. */
  OWLAxiom parsePropertyItem(OWLAnnotationProperty subject, Keyword keyword) {
    switch (keyword) {
      case SUB_PROPERTY_OF:
        return FACTORY.getOWLSubAnnotationPropertyOfAxiom(
            subject, terms.parseEntity(EntityType.ANNOTATION_PROPERTY));
      case DOMAIN:
        return FACTORY.getOWLAnnotationPropertyDomainAxiom(subject, parseIri());
      case RANGE:
        return FACTORY.getOWLAnnotationPropertyRangeAxiom(subject, parseIri());
      default:
        throw SectionParser.createSectionError("the frame of an annotation property");
    }
  }

  private OWLAnnotation parseAnnotation() {
    Set<OWLAnnotation> nestedAnnotations = parseOptionalAnnotations();
    OWLAnnotationProperty property = terms.parseEntity(EntityType.ANNOTATION_PROPERTY);
    return FACTORY.getOWLAnnotation(property, parseValue(), nestedAnnotations);
  }

  private OWLAnnotationValue parseValue() {
    if (terms.startsLiteral(0)) {
      return terms.parseLiteral();
    }
    return tokens.peek(0).startsWith("_:")
        ? terms.parseIndividual().asOWLAnonymousIndividual()
        : parseIri();
  }

  private IRI parseIri() {
    IRI iri = symbols.resolveIri(terms.peekName());
    tokens.next();
    return iri;
  }
}
