package org.r2o2.bridge.triples;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Quotes and escapes terms, so that no text in one can end it early. */
final class TermSyntax {
  private static final Pattern LANGUAGE_TAG = Pattern.compile("[a-z]++(?:-[a-z0-9]++)*+");
  private static final Pattern MALFORMED_IN_XML = Pattern.compile("#[^#]*+#|%(?!\\p{XDigit}{2})");

  /** By character: whether an IRI must not contain it. */
  private static final boolean[] IS_EXCLUDED = new boolean[128];

  static {
    for (char c = 0; c < IS_EXCLUDED.length; c++) {
      IS_EXCLUDED[c] = c <= ' ' || "<>\"{}|^`\\".indexOf(c) >= 0;
    }
  }

  private TermSyntax() {}

  /** Formats a term for N-Triples or Turtle, with {@code iriFormatter} for its IRIs. */
  static String formatRdf(RdfTerm term, UnaryOperator<String> iriFormatter) {
    return switch (term.kind()) {
      case IRI -> iriFormatter.apply(term.text());
      case BLANK_NODE -> "_:" + term.text();
      case LITERAL ->
          formatLiteral(
              term,
              escapeQuotes(term.text()).replace("\n", "\\n").replace("\r", "\\r"),
              iriFormatter);
    };
  }

  /** Formats a term for functional or Manchester syntax, which escape no line break. */
  static String formatOwl(RdfTerm term, UnaryOperator<String> iriFormatter) {
    return term.isLiteral()
        ? formatLiteral(term, escapeQuotes(term.text()), iriFormatter)
        : iriFormatter.apply(term.text());
  }

  static String quoteRdfIri(String iri) {
    if (!hasExcludedCharacter(iri)) {
      return "<" + iri + ">";
    }
    StringBuilder text = new StringBuilder();
    for (char c : quoteManchesterIri(iri).toCharArray()) {
      if ("{}|^`\\".indexOf(c) < 0) {
        text.append(c);
      } else {
        text.append("\\u00").append(Integer.toHexString(c));
      }
    }
    return text.toString();
  }

  static String quoteManchesterIri(String iri) {
    if (iri.chars().anyMatch(c -> c <= ' ' || c == '<' || c == '>' || c == '"')) {
      throw createIriError(iri);
    }
    return "<" + iri + ">";
  }

  /** Functional syntax keeps every malformed IRI that does not contain its delimiter. */
  static String quoteFunctionalIri(String iri) {
    if (iri.indexOf('>') >= 0) {
      throw createError("use .csv, as this syntax cannot represent the malformed IRI " + iri);
    }
    return "<" + iri + ">";
  }

  /** The XML parsers are the strictest about IRIs. */
  static String escapeXmlIri(String iri) {
    boolean isSuspect = iri.indexOf('%') >= 0 || iri.indexOf('#') != iri.lastIndexOf('#');
    if (hasExcludedCharacter(iri) || isSuspect && MALFORMED_IN_XML.matcher(iri).find()) {
      throw createIriError(iri);
    }
    return escapeXml(iri);
  }

  /** The attributes of a literal's element, in which {@code datatypeAttribute} names its type. */
  static String formatXmlAttributes(RdfTerm literal, String datatypeAttribute) {
    if (literal.hasExplicitDatatype()) {
      return " " + datatypeAttribute + "=\"" + escapeXmlIri(literal.datatype()) + "\"";
    }
    return literal.language().isEmpty() ? "" : " xml:lang=\"" + getLanguageTag(literal) + "\"";
  }

  /** For an element's content, or for an IRI in an attribute. */
  static String escapeXml(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' && c != '\t' && c != '\n' && c != '\r' || c >= 0xFFFE) {
        throw createError("use .ttl, as XML cannot represent the character U+%04X".formatted(+c));
      }
    }
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\r", "&#13;");
  }

  static UncheckedIOException createError(String message) {
    return new UncheckedIOException(new IOException(message));
  }

  private static String formatLiteral(
      RdfTerm literal, String escapedText, UnaryOperator<String> iriFormatter) {
    if (literal.hasExplicitDatatype()) {
      return "\"" + escapedText + "\"^^" + iriFormatter.apply(literal.datatype());
    }
    return literal.language().isEmpty()
        ? "\"" + escapedText + "\""
        : "\"" + escapedText + "\"@" + getLanguageTag(literal);
  }

  private static String getLanguageTag(RdfTerm literal) {
    if (!LANGUAGE_TAG.matcher(literal.language()).matches()) {
      throw createError(
          "use .csv, as this syntax cannot represent the language tag " + literal.language());
    }
    return literal.language();
  }

  private static String escapeQuotes(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"");
  }

  private static boolean hasExcludedCharacter(String iri) {
    for (int i = 0; i < iri.length(); i++) {
      char c = iri.charAt(i);
      if (c < IS_EXCLUDED.length && IS_EXCLUDED[c]) {
        return true;
      }
    }
    return false;
  }

  private static UncheckedIOException createIriError(String iri) {
    return createError("use .ofn, as this syntax cannot represent the malformed IRI " + iri);
  }
}
