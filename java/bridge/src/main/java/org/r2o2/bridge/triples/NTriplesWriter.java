package org.r2o2.bridge.triples;

import java.util.function.Function;
import org.r2o2.core.util.DirectMappedCache;
import org.r2o2.io.output.TextOutput;

/** Writes N-Triples. */
final class NTriplesWriter extends TripleWriter {
  private static final byte[] LINE_END = TextOutput.encode(" .\n");

  private final Function<RdfTerm, byte[]> predicates = memoize(term -> " " + format(term) + " ");
  private final DirectMappedCache<String, byte[]> objectIris =
      new DirectMappedCache<>(12, iri -> TextOutput.encode(TermSyntax.quoteRdfIri(iri)));
  private byte[] subjectText;

  NTriplesWriter(TextOutput output) {
    super(output);
  }

  @Override
  void startSubject(RdfTerm subject) {
    subjectText = TextOutput.encode(format(subject));
  }

  @Override
  void writeStatement(RdfTerm predicate, RdfTerm object) {
    byte[] objectText =
        object.kind() == RdfTerm.Kind.IRI
            ? objectIris.get(object.text())
            : TextOutput.encode(format(object));
    output
        .append(subjectText)
        .append(predicates.apply(predicate))
        .append(objectText)
        .append(LINE_END);
  }

  private static String format(RdfTerm term) {
    return TermSyntax.formatRdf(term, TermSyntax::quoteRdfIri);
  }
}
