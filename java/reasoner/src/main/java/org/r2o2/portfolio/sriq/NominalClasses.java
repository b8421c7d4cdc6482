package org.r2o2.portfolio.sriq;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.OwlToTerms;

/**
 * Replaces each nominal by a fresh class of which its individual is an asserted instance. The class
 * may have further instances, which are called <em>copies</em> of the individual, so the result is
 * a weaker bound. It is exact if no nominal occurs positively.
 */
final class NominalClasses extends AxiomRewriter {
  private final OwlToTerms toTerms;
  private final Map<Integer, Integer> classesByIndividual = new LinkedHashMap<>();

  NominalClasses(TermTable terms, CancellationToken cancellation) {
    super(terms, cancellation);
    toTerms = new OwlToTerms(terms);
  }

  /** The class of an individual and its copies. */
  int getCopyClass(int individual) {
    return classesByIndividual.computeIfAbsent(
        individual, key -> toTerms.convert(FreshEntities.createQueryClass()));
  }

  /**
   * Inclusions that give the copies of some individuals what is asserted of those. They hold where
   * each individual is its only copy.
   */
  AxiomList restateAssertions(Problem problem, IntPredicate isIncluded) {
    AxiomList.Builder axioms = new AxiomList.Builder();
    for (int axiom : problem.getAxioms()) {
      cancellation.throwIfCancelled();
      restateAssertion(axiom, isIncluded, axioms);
    }
    return axioms.build();
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    return terms.getKind(expression) == Kind.ONE_OF
        ? factory.or(Arrays.stream(terms.getOperands(expression)).map(this::getCopyClass).toArray())
        : super.rewriteExpression(expression, positive);
  }

  @Override
  protected void emitFinalAxioms() {
    classesByIndividual.forEach(
        (individual, copyClass) -> emit(factory.classAssertion(copyClass, individual)));
  }

  private void restateAssertion(int axiom, IntPredicate isIncluded, AxiomList.Builder axioms) {
    Kind kind = terms.getKind(axiom);
    if (kind == Kind.SAME_INDIVIDUAL || kind == Kind.DIFFERENT_INDIVIDUALS) {
      int[] classes =
          Arrays.stream(terms.getOperands(axiom))
              .filter(isIncluded)
              .map(this::getCopyClass)
              .toArray();
      if (classes.length > 1) {
        Kind classKind =
            kind == Kind.SAME_INDIVIDUAL ? Kind.EQUIVALENT_CLASSES : Kind.DISJOINT_CLASSES;
        axioms.add(terms.intern(classKind, classes));
      }
    } else if (kind.isAssertion() && isIncluded.test(terms.getOperand(axiom, 1))) {
      int predicate = terms.getOperand(axiom, 0);
      int subject = getCopyClass(terms.getOperand(axiom, 1));
      if (kind == Kind.OBJECT_ASSERTION) {
        int object = getCopyClass(terms.getOperand(axiom, 2));
        axioms.add(factory.subClassOf(subject, factory.some(predicate, object)));
        axioms.add(factory.subClassOf(object, factory.some(factory.inverse(predicate), subject)));
      } else if (predicate != subject) {
        axioms.add(factory.subClassOf(subject, predicate));
      }
    }
  }
}
