package org.r2o2.io.manchester;

import java.util.function.Consumer;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObjectVisitor;
import org.semanticweb.owlapi.model.SWRLBuiltInAtom;
import org.semanticweb.owlapi.model.SWRLDArgument;
import org.semanticweb.owlapi.vocab.OWL2Datatype;
import org.semanticweb.owlapi.vocab.SWRLBuiltInsVocabulary;

/** Replaces the methods of the OWL API's Manchester renderer whose output has another meaning. */
public final class RendererCorrections {
  private RendererCorrections() {}

  /** Whether the OWL API would omit the quotes, and the parser would then read another literal. */
  public static boolean requiresQuotes(OWLLiteral literal) {
    OWLDatatype datatype = literal.getDatatype();
    if (!datatype.isInteger()
        && !datatype.isBoolean()
        && !datatype.isFloat()
        && !datatype.getIRI().equals(OWL2Datatype.XSD_DECIMAL.getIRI())) {
      return false;
    }
    OWLLiteral parsed = BareLiterals.parse(literal.getLiteral() + (datatype.isFloat() ? "f" : ""));
    return parsed == null
        || !parsed.getLiteral().equals(literal.getLiteral())
        || !parsed.getDatatype().getIRI().equals(datatype.getIRI());
  }

  public static void writeTypedLiteral(
      OWLLiteral literal, OWLObjectVisitor renderer, Consumer<String> output) {
    output.accept("\"" + literal.getLiteral().replace("\\", "\\\\").replace("\"", "\\\"") + "\"^^");
    literal.getDatatype().accept(renderer);
  }

  /** Preserves the order of the arguments, which the OWL API sorts. */
  public static void writeBuiltInAtom(
      SWRLBuiltInAtom atom, OWLObjectVisitor renderer, Consumer<String> output) {
    SWRLBuiltInsVocabulary builtIn = SWRLBuiltInsVocabulary.getBuiltIn(atom.getPredicate());
    output.accept(
        (builtIn == null ? atom.getPredicate().toQuotedString() : builtIn.getPrefixedName()) + "(");
    String separator = "";
    for (SWRLDArgument argument : atom.getArguments()) {
      output.accept(separator);
      argument.accept(renderer);
      separator = ", ";
    }
    output.accept(")");
  }
}
