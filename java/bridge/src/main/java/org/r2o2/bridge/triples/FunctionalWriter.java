package org.r2o2.bridge.triples;

import java.util.function.Function;
import org.r2o2.io.output.TextOutput;
import org.semanticweb.owlapi.model.EntityType;

/** Writes OWL's functional syntax. */
final class FunctionalWriter extends AxiomWriter {
  private static final byte[] AXIOM_END = TextOutput.encode(")\n");

  private final Function<RdfTerm, byte[]> classAssertions =
      memoize(type -> "ClassAssertion(" + format(type) + " ");
  private final Function<RdfTerm, byte[]> objectAssertions =
      memoize(property -> "ObjectPropertyAssertion(" + format(property) + " ");
  private final Function<RdfTerm, byte[]> dataAssertions =
      memoize(property -> "DataPropertyAssertion(" + format(property) + " ");
  private byte[] subjectText;

  FunctionalWriter(TextOutput output) {
    super(output);
    output.append("Ontology(\n");
  }

  @Override
  public void handleDeclaration(RdfTerm entity, EntityType<?> type) {
    output.append("Declaration(" + type.getName() + "(" + format(entity) + "))\n");
  }

  @Override
  void startSubject(RdfTerm subject) {
    subjectText = TextOutput.encode(format(subject));
  }

  @Override
  void writeClassAssertion(RdfTerm type) {
    output.append(classAssertions.apply(type)).append(subjectText).append(AXIOM_END);
  }

  @Override
  void writeSameIndividual(RdfTerm other) {
    output.append("SameIndividual(").append(subjectText).append(" " + format(other) + ")\n");
  }

  @Override
  void writePropertyAssertion(RdfTerm property, RdfTerm value) {
    output
        .append((value.isLiteral() ? dataAssertions : objectAssertions).apply(property))
        .append(subjectText)
        .append(" " + format(value) + ")\n");
  }

  @Override
  void writeFooter() {
    output.append(AXIOM_END);
  }

  private static String format(RdfTerm term) {
    return TermSyntax.formatOwl(term, TermSyntax::quoteFunctionalIri);
  }
}
