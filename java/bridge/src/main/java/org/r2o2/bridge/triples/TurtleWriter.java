package org.r2o2.bridge.triples;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.r2o2.io.output.TextOutput;

/** Writes Turtle, and abbreviates consecutive triples with the same subject or predicate. */
final class TurtleWriter extends TripleWriter {
  private static final byte[] NEXT_PREDICATE = TextOutput.encode(" ;\n   ");
  private static final byte[] NEXT_OBJECT = TextOutput.encode(", ");
  private static final byte[] SUBJECT_END = TextOutput.encode(" .\n");

  private final Map<String, String> prefixesByNamespace = new HashMap<>();
  private final Function<RdfTerm, byte[]> predicates =
      memoize(term -> term.equals(RdfTerm.TYPE) ? " a " : " " + format(term) + " ");
  private final Function<RdfTerm, byte[]> classes = memoize(this::format);
  private RdfTerm currentPredicate;

  TurtleWriter(TextOutput output, Map<String, String> namespaces) {
    super(output);
    namespaces.forEach((prefix, namespace) -> {
      if (prefixesByNamespace.putIfAbsent(namespace, prefix + ":") == null) {
        output.append("@prefix " + prefix + ": " + TermSyntax.quoteRdfIri(namespace) + " .\n");
      }
    });
    output.append("\n");
  }

  @Override
  void startSubject(RdfTerm subject) {
    output.append(format(subject));
    currentPredicate = null;
  }

  @Override
  void writeStatement(RdfTerm predicate, RdfTerm object) {
    if (predicate == currentPredicate) {
      output.append(NEXT_OBJECT);
    } else {
      if (currentPredicate != null) {
        output.append(NEXT_PREDICATE);
      }
      output.append(predicates.apply(predicate));
      currentPredicate = predicate;
    }
    output.append(
        predicate == RdfTerm.TYPE ? classes.apply(object) : TextOutput.encode(format(object)));
  }

  @Override
  void endSubject() {
    output.append(SUBJECT_END);
  }

  private String format(RdfTerm term) {
    return TermSyntax.formatRdf(term, this::abbreviateIri);
  }

  private String abbreviateIri(String iri) {
    int start = iri.length();
    while (start > 0 && isNameCharacter(iri.charAt(start - 1))) {
      start--;
    }
    String prefix =
        iri.startsWith("-", start) ? null : prefixesByNamespace.get(iri.substring(0, start));
    return prefix == null ? TermSyntax.quoteRdfIri(iri) : prefix + iri.substring(start);
  }

  private static boolean isNameCharacter(char c) {
    return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '-');
  }
}
