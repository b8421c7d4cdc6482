package org.r2o2.explain;

import java.util.Arrays;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.preprocess.EncodedProblem;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.OWLClass;

/** Tests classes against a consistent subset of the ontology. */
final class UnsatisfiableClassFinder {
  private UnsatisfiableClassFinder() {}

  /** Those of {@code classes} that {@code axioms} make unsatisfiable. */
  static int[] selectUnsatisfiable(Justifier justifier, IntList axioms, int[] classes) {
    TermCopier copier = new TermCopier(justifier.store.terms);
    int[] axiomCopies = axioms.stream().map(copier::copy).toArray();
    int[] classCopies = Arrays.stream(classes).map(copier::copy).toArray();
    try {
      int[] allClasses =
          EngineInput.listSymbols(
              copier.target, IntList.of(classCopies).addAll(axiomCopies).toArray(), Kind.CLASS);
      EncodedProblem encoded =
          EngineInput.encode(copier.target, axiomCopies, allClasses, Bound.WEAKER);
      if (encoded.isExact()) {
        Engine engine = new Engine(encoded.getProblem(), false, 0, EngineInput.CANCELLATION);
        return Arrays.stream(classes)
            .filter(member -> !isSatisfiable(engine, copier.copy(member)))
            .toArray();
      }
    } catch (IncompleteException | UnsupportedAxiomsException e) {
      Engine.reportIfFault(e);
    }
    TermsToOwl converter = new TermsToOwl(justifier.store.terms);
    return justifier.fallback.runQuery(
        justifier.store.toAxioms(axioms),
        reasoner ->
            Arrays.stream(classes)
                .filter(member -> !reasoner.isSatisfiable(converter.<OWLClass>convert(member)))
                .toArray());
  }

  /** Unlike a satisfiability query, this keeps its model for the next class. */
  private static boolean isSatisfiable(Engine engine, int term) {
    return engine.isConsistent()
        && engine.call(
            EngineInput.CANCELLATION,
            () -> engine.classes.findSuperClasses(isPositive -> term, true, false) != null);
  }
}
