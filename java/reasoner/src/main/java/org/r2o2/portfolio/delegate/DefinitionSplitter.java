package org.r2o2.portfolio.delegate;

import java.util.Arrays;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.Digraph;

/**
 * Finds the definitions that tableau reasoners mishandle. They unfold a definition lazily, which is
 * only valid if it is its class's only one and is acyclic.
 */
public final class DefinitionSplitter {
  private DefinitionSplitter() {}

  /** The problem with each such definition split into inclusions. */
  public static Problem splitUnsafeDefinitions(Problem problem, CancellationToken cancellation) {
    TermTable terms = problem.getTerms();
    // The nodes are the terms of definitions and classes.
    Digraph dependencies = new Digraph(terms.size());
    int[] definitionCounts = new int[terms.size()];
    for (int axiom : problem.getAxioms()) {
      if (terms.getKind(axiom) == Kind.EQUIVALENT_CLASSES) {
        cancellation.throwIfCancelled();
        for (int operand : terms.getOperands(axiom)) {
          if (terms.getKind(operand) == Kind.CLASS) {
            dependencies.addEdge(operand, axiom);
            definitionCounts[operand] += terms.getOperandCount(axiom) - 1;
          } else {
            terms.forEachSubterm(operand, subterm -> dependencies.addEdge(axiom, subterm));
          }
        }
      }
    }
    int[] components = dependencies.findComponents();
    int[] componentSizes = new int[components.length];
    Arrays.stream(components).forEach(component -> componentSizes[component]++);
    AxiomList input = problem.getAxiomList();
    AxiomList.Builder output = new AxiomList.Builder();
    for (int index = 0; index < input.size(); index++) {
      int axiom = input.get(index);
      int[] operands = terms.getOperands(axiom);
      if (terms.getKind(axiom) == Kind.EQUIVALENT_CLASSES
          && (componentSizes[components[axiom]] > 1
              || Arrays.stream(operands).anyMatch(operand -> definitionCounts[operand] > 1))) {
        for (int i = 0; i < operands.length; i++) {
          output.add(
              terms.intern(Kind.SUBCLASS_OF, operands[i], operands[(i + 1) % operands.length]),
              input.getSource(index));
        }
      } else {
        output.add(axiom, input.getSource(index));
      }
    }
    return problem.withAxioms(output.build());
  }
}
