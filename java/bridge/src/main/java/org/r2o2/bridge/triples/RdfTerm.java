package org.r2o2.bridge.triples;

import java.util.Locale;
import org.semanticweb.owlapi.model.HasIRI;
import org.semanticweb.owlapi.model.OWLLiteral;

/**
 * An IRI, a blank node or a literal.
 *
 * @param text the IRI, the label without "_:", or the lexical form
 * @param datatype an IRI for a literal, else empty
 * @param language a tag in lower case, or empty
 */
public record RdfTerm(Kind kind, String text, String datatype, String language) {
  /** The three kinds of term in RDF 1.1. */
  public enum Kind {
    IRI,
    BLANK_NODE,
    LITERAL
  }

  public static final String RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
  public static final String RDFS = "http://www.w3.org/2000/01/rdf-schema#";
  public static final String OWL = "http://www.w3.org/2002/07/owl#";
  public static final String XSD = "http://www.w3.org/2001/XMLSchema#";
  public static final String XSD_STRING = XSD + "string";

  public static final RdfTerm TYPE = ofIri(RDF + "type");
  public static final RdfTerm SAME_AS = ofIri(OWL + "sameAs");

  public static RdfTerm ofIri(String iri) {
    return new RdfTerm(Kind.IRI, iri, "", "");
  }

  public static RdfTerm ofBlankNode(String label) {
    return new RdfTerm(Kind.BLANK_NODE, label, "", "");
  }

  public static RdfTerm ofLiteral(String text, String datatype, String language) {
    return language.isEmpty()
        ? new RdfTerm(Kind.LITERAL, text, datatype, "")
        : new RdfTerm(Kind.LITERAL, text, RDF + "langString", language.toLowerCase(Locale.ROOT));
  }

  public static RdfTerm of(HasIRI entity) {
    return ofIri(entity.getIRI().toString());
  }

  public static RdfTerm of(OWLLiteral literal) {
    String datatype =
        literal.isRDFPlainLiteral() || literal.getDatatype().isString()
            ? XSD_STRING
            : literal.getDatatype().getIRI().toString();
    return ofLiteral(literal.getLiteral(), datatype, literal.getLang());
  }

  public boolean isLiteral() {
    return kind == Kind.LITERAL;
  }

  /** Whether this is a literal whose datatype a syntax has to state. */
  boolean hasExplicitDatatype() {
    return isLiteral() && language.isEmpty() && !datatype.equals(XSD_STRING);
  }
}
