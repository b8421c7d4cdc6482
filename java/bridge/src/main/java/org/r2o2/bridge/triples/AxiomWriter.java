package org.r2o2.bridge.triples;

import org.r2o2.io.output.TextOutput;

/** A writer for an OWL syntax, in which each triple from a {@link TripleAdapter} is an axiom. */
abstract class AxiomWriter extends TripleWriter {
  AxiomWriter(TextOutput output) {
    super(output);
  }

  @Override
  public final void writeOntologyHeader() {}

  @Override
  final void writeStatement(RdfTerm predicate, RdfTerm object) {
    if (predicate == RdfTerm.TYPE) {
      writeClassAssertion(object);
    } else if (predicate == RdfTerm.SAME_AS) {
      writeSameIndividual(object);
    } else {
      writePropertyAssertion(predicate, object);
    }
  }

  abstract void writeClassAssertion(RdfTerm type);

  abstract void writeSameIndividual(RdfTerm other);

  abstract void writePropertyAssertion(RdfTerm property, RdfTerm value);
}
