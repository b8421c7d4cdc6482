package org.r2o2.bridge.triples;

import org.r2o2.io.output.TextOutput;
import org.semanticweb.owlapi.model.EntityType;

/** Writes OWL/XML. */
final class OwlXmlWriter extends AxiomWriter {
  private String subjectElement;

  OwlXmlWriter(TextOutput output) {
    super(output);
    output.append("<?xml version=\"1.0\"?>\n<Ontology xmlns=\"" + RdfTerm.OWL + "\">\n");
  }

  @Override
  public void handleDeclaration(RdfTerm entity, EntityType<?> type) {
    writeAxiom("Declaration", formatEntity(type.getName(), entity));
  }

  @Override
  void startSubject(RdfTerm subject) {
    subjectElement = formatValue(subject);
  }

  @Override
  void writeClassAssertion(RdfTerm type) {
    writeAxiom("ClassAssertion", formatEntity("Class", type) + subjectElement);
  }

  @Override
  void writeSameIndividual(RdfTerm other) {
    writeAxiom("SameIndividual", subjectElement + formatValue(other));
  }

  @Override
  void writePropertyAssertion(RdfTerm property, RdfTerm value) {
    String type = value.isLiteral() ? "DataProperty" : "ObjectProperty";
    writeAxiom(
        type + "Assertion", formatEntity(type, property) + subjectElement + formatValue(value));
  }

  @Override
  void writeFooter() {
    output.append("</Ontology>\n");
  }

  private void writeAxiom(String name, String content) {
    output.append("  <" + name + ">" + content + "</" + name + ">\n");
  }

  private static String formatValue(RdfTerm term) {
    if (!term.isLiteral()) {
      return formatEntity("NamedIndividual", term);
    }
    String attributes = TermSyntax.formatXmlAttributes(term, "datatypeIRI");
    return "<Literal" + attributes + ">" + TermSyntax.escapeXml(term.text()) + "</Literal>";
  }

  private static String formatEntity(String type, RdfTerm entity) {
    return "<" + type + " IRI=\"" + TermSyntax.escapeXmlIri(entity.text()) + "\"/>";
  }
}
