package org.r2o2.portfolio.fact;

import java.util.Arrays;
import java.util.BitSet;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.modules.ModuleExtractor;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.delegate.DefinitionSplitter;

/** Rewrites a problem into an equivalent one without the forms that FaCT++ and JFact mishandle. */
final class FactDialect {
  private final Problem problem;
  private final TermTable terms;
  private final TermFactory factory;
  private final AxiomList.Builder axioms = new AxiomList.Builder();

  private FactDialect(Problem problem) {
    this.problem = problem;
    terms = problem.getTerms();
    factory = new TermFactory(terms);
  }

  static Problem rewriteProblem(Problem input, CancellationToken cancellation) {
    Problem problem = DefinitionSplitter.splitUnsafeDefinitions(input, cancellation);
    FactDialect dialect = new FactDialect(problem);
    dialect.separateOppositeInclusions();
    Problem global = new ModuleExtractor(problem, cancellation).extractAnonymousModule();
    if (global.getAxioms().length > 0) {
      dialect.forceTableauTests();
    }
    return problem.withAxioms(dialect.axioms.build());
  }

  /**
   * Both would merge two opposite inclusions into a definition again, unless a fresh class
   * separates them.
   */
  private void separateOppositeInclusions() {
    BitSet present = new BitSet();
    Arrays.stream(problem.getAxioms()).forEach(present::set);
    for (int axiom : problem.getAxioms()) {
      int[] operands = terms.getOperands(axiom);
      if (terms.getKind(axiom) == Kind.SUBCLASS_OF
          && terms.getKind(operands[0]) != Kind.CLASS
          && present.get(factory.subClassOf(operands[1], operands[0]))) {
        int intermediate = terms.createFresh(Kind.CLASS);
        axioms.add(factory.subClassOf(operands[0], intermediate));
        axioms.add(factory.subClassOf(intermediate, operands[1]));
      } else {
        axioms.add(axiom);
      }
    }
  }

  /**
   * Both place a class that has only named superclasses without a test, which overlooks the axioms
   * that constrain every element. A restriction on a fresh property prevents that.
   */
  private void forceTableauTests() {
    BitSet defined = new BitSet();
    for (int axiom : problem.getAxioms()) {
      if (terms.getKind(axiom) == Kind.EQUIVALENT_CLASSES
          && Arrays.stream(terms.getOperands(axiom))
              .anyMatch(operand -> terms.getKind(operand) != Kind.CLASS)) {
        Arrays.stream(terms.getOperands(axiom)).forEach(defined::set);
      }
    }
    int restriction =
        factory.all(terms.createFresh(Kind.OBJECT_PROPERTY), terms.createFresh(Kind.CLASS));
    Arrays.stream(problem.getClasses())
        .filter(subclass -> !defined.get(subclass))
        .forEach(subclass -> axioms.add(factory.subClassOf(subclass, restriction)));
  }
}
