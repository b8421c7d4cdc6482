package org.r2o2.bridge.triples;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;
import org.r2o2.io.output.TextOutput;

/**
 * Writes triples as they arrive, in constant memory apart from the encoded classes and predicates.
 * The writers of RDF libraries encode every term again for each triple. A term that the syntax
 * cannot represent is an {@code UncheckedIOException}.
 */
public abstract class TripleWriter implements TripleHandler {
  final TextOutput output;

  private RdfTerm currentSubject;

  TripleWriter(TextOutput output) {
    this.output = output;
  }

  /** Marks the document as an ontology, where the syntax does not imply that. */
  public void writeOntologyHeader() {
    handleTriple(
        RdfTerm.ofBlankNode("ontology"), RdfTerm.TYPE, RdfTerm.ofIri(RdfTerm.OWL + "Ontology"));
  }

  @Override
  public final void handleTriple(RdfTerm subject, RdfTerm predicate, RdfTerm object) {
    if (subject != currentSubject) {
      closeSubject();
      currentSubject = subject;
      startSubject(subject);
    }
    writeStatement(predicate, object);
  }

  /** Completes the document. */
  public final void finish() {
    closeSubject();
    writeFooter();
  }

  abstract void startSubject(RdfTerm subject);

  abstract void writeStatement(RdfTerm predicate, RdfTerm object);

  void endSubject() {}

  void writeFooter() {}

  final void closeSubject() {
    if (currentSubject != null) {
      endSubject();
      currentSubject = null;
    }
  }

  /** Caches the UTF-8 text that {@code formatter} gives for each term object. */
  static Function<RdfTerm, byte[]> memoize(Function<RdfTerm, String> formatter) {
    return memoizeBytes(formatter.andThen(TextOutput::encode));
  }

  static Function<RdfTerm, byte[]> memoizeBytes(Function<RdfTerm, byte[]> encoder) {
    Map<RdfTerm, byte[]> cache = new IdentityHashMap<>();
    return term -> cache.computeIfAbsent(term, encoder);
  }
}
