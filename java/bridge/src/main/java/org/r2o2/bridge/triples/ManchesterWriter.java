package org.r2o2.bridge.triples;

import org.r2o2.io.output.TextOutput;
import org.semanticweb.owlapi.model.EntityType;

/**
 * Writes Manchester syntax. The declaration of a subject, which opens its frame, must come first.
 */
final class ManchesterWriter extends AxiomWriter {
  ManchesterWriter(TextOutput output) {
    super(output);
    output.append("Ontology:\n");
  }

  @Override
  public void handleDeclaration(RdfTerm entity, EntityType<?> type) {
    String keyword = type == EntityType.NAMED_INDIVIDUAL ? "Individual" : type.getName();
    output.append("\n" + keyword + ": " + format(entity) + "\n");
  }

  @Override
  void startSubject(RdfTerm subject) {}

  @Override
  void writeClassAssertion(RdfTerm type) {
    output.append("    Types: " + format(type) + "\n");
  }

  @Override
  void writeSameIndividual(RdfTerm other) {
    output.append("    SameAs: " + format(other) + "\n");
  }

  @Override
  void writePropertyAssertion(RdfTerm property, RdfTerm value) {
    output.append("    Facts: " + format(property) + " " + format(value) + "\n");
  }

  private static String format(RdfTerm term) {
    return TermSyntax.formatOwl(term, TermSyntax::quoteManchesterIri);
  }
}
