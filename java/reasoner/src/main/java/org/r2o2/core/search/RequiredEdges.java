package org.r2o2.core.search;

import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.util.IntList;

/** Reads the edges that the at-least restrictions of a label require, without any choice. */
public final class RequiredEdges {
  private RequiredEdges() {}

  /** Receives the edges of a label. */
  public interface Visitor {
    void visitLoop(EdgeLabel label);

    void visitIndividual(EdgeLabel label, int individual);

    /** Takes the context of what the neighbour has in every model. */
    void visitSuccessor(EdgeLabel label, Context successor);
  }

  /** The label's search atoms must be those of the builder. */
  public static void visitEdges(ModelBuilder builder, ConceptSet label, Visitor visitor) {
    for (ConceptSet layer = label; layer != null; layer = layer.base) {
      IntList existentials = layer.getOwnExistentials();
      for (int i = 0; i < existentials.size(); i++) {
        if (!layer.isExistentialRedundant(i)) {
          visitType(builder.saturator, builder.types.getType(existentials.get(i)), label, visitor);
        }
      }
    }
  }

  private static void visitType(
      Saturator saturator, SuccessorType type, ConceptSet label, Visitor visitor) {
    if (type.hasIdentity(ClauseIndex.SELF)) {
      visitor.visitLoop(type.label);
    } else if (type.getNominal() != ClauseIndex.NONE) {
      visitor.visitIndividual(type.label, saturator.clauses.getIndividual(type.getNominal()));
    } else if (!type.isIdentified()) {
      Context successor =
          saturator.getReceiver(type.context, saturator.getMessage(label, type.label));
      IntList nominals = successor.findNominals(saturator.clauses);
      if (nominals.isEmpty()) {
        visitor.visitSuccessor(type.label, successor);
      } else {
        visitor.visitIndividual(type.label, saturator.clauses.getIndividual(nominals.get(0)));
      }
    }
  }
}
