package org.r2o2.io.manchester;

import java.util.Locale;
import java.util.regex.Pattern;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.vocab.OWL2Datatype;

/** The literals that Manchester syntax writes without quotes: numbers and booleans. */
final class BareLiterals {
  private static final String MANTISSA = "[+-]?(\\d++\\.?\\d*+|\\.\\d++)";
  private static final Pattern INTEGER = Pattern.compile("[+-]?\\d++");
  private static final Pattern DECIMAL = Pattern.compile(MANTISSA);
  private static final Pattern DOUBLE = Pattern.compile(MANTISSA + "[eE][+-]?\\d++");
  private static final Pattern FLOAT =
      Pattern.compile("(" + MANTISSA + "([eE][+-]?\\d++)?|-?(INF|inf|Infinity)|NaN)[fF]");

  private BareLiterals() {}

  /** The literal that {@code token} spells, or null. Numbers retain their lexical form. */
  static OWLLiteral parse(String token) {
    if (token.equalsIgnoreCase("true") || token.equalsIgnoreCase("false")) {
      return Owl.createLiteral(token.toLowerCase(Locale.ROOT), Owl.FACTORY.getBooleanOWLDatatype());
    }
    if (token.isEmpty() || "0123456789+-.IiN".indexOf(token.charAt(0)) < 0) {
      return null;
    }
    if (INTEGER.matcher(token).matches()) {
      return Owl.createLiteral(token, Owl.FACTORY.getIntegerOWLDatatype());
    }
    if (DECIMAL.matcher(token).matches()) {
      return Owl.createLiteral(
          token, Owl.FACTORY.getOWLDatatype(OWL2Datatype.XSD_DECIMAL.getIRI()));
    }
    if (DOUBLE.matcher(token).matches()) {
      return Owl.createLiteral(token, Owl.FACTORY.getDoubleOWLDatatype());
    }
    if (!FLOAT.matcher(token).matches()) {
      return null;
    }
    String lexicalForm = token.substring(0, token.length() - 1);
    return Owl.createLiteral(
        lexicalForm.replace("Infinity", "INF").replace("inf", "INF"),
        Owl.FACTORY.getFloatOWLDatatype());
  }
}
