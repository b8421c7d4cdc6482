package org.r2o2.bridge.triples;

import java.util.function.Function;
import org.r2o2.io.output.TextOutput;
import org.semanticweb.owlapi.io.XMLUtils;

/** Writes RDF/XML. Each property element declares its namespace, which is unknown in advance. */
final class RdfXmlWriter extends TripleWriter {
  private final Function<RdfTerm, byte[]> startTags = memoize(RdfXmlWriter::formatStartTag);
  private final Function<RdfTerm, byte[]> endTags =
      memoize(predicate -> "</" + getElementName(predicate) + ">\n");

  RdfXmlWriter(TextOutput output) {
    super(output);
    output.append("<?xml version=\"1.0\"?>\n<rdf:RDF xmlns:rdf=\"" + RdfTerm.RDF + "\">\n");
  }

  @Override
  void startSubject(RdfTerm subject) {
    output.append("  <rdf:Description" + formatReference(subject, "about") + ">\n");
  }

  @Override
  void writeStatement(RdfTerm predicate, RdfTerm object) {
    output.append(startTags.apply(predicate));
    if (object.isLiteral()) {
      output
          .append(TermSyntax.formatXmlAttributes(object, "rdf:datatype") + ">")
          .append(TermSyntax.escapeXml(object.text()))
          .append(endTags.apply(predicate));
    } else {
      output.append(formatReference(object, "resource") + "/>\n");
    }
  }

  @Override
  void endSubject() {
    output.append("  </rdf:Description>\n");
  }

  @Override
  void writeFooter() {
    output.append("</rdf:RDF>\n");
  }

  private static String formatReference(RdfTerm term, String attribute) {
    return term.kind() == RdfTerm.Kind.BLANK_NODE
        ? " rdf:nodeID=\"" + term.text() + "\""
        : " rdf:" + attribute + "=\"" + TermSyntax.escapeXmlIri(term.text()) + "\"";
  }

  private static String formatStartTag(RdfTerm predicate) {
    if (predicate.equals(RdfTerm.TYPE)) {
      return "    <rdf:type";
    }
    String name = getElementName(predicate);
    String namespace = predicate.text().substring(0, predicate.text().length() - name.length());
    return "    <" + name + " xmlns=\"" + TermSyntax.escapeXmlIri(namespace) + "\"";
  }

  private static String getElementName(RdfTerm predicate) {
    String name = XMLUtils.getNCNameSuffix(predicate.text());
    if (name == null) {
      throw TermSyntax.createError(
          "use .ttl, as RDF/XML cannot represent the property " + predicate.text());
    }
    return predicate.equals(RdfTerm.TYPE) ? "rdf:type" : name;
  }
}
