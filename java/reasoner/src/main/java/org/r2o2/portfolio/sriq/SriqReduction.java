package org.r2o2.portfolio.sriq;

import java.util.Map;
import java.util.function.Function;
import org.r2o2.core.preprocess.ChainElimination;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;

/**
 * Solves a problem with a reasoner that never gets a nominal or a required loop. Where a nominal
 * occurs positively, the answer is certain if a {@link WeakerBound} and a {@link StrongerBound}
 * agree on it; otherwise the problem is handed over.
 */
public final class SriqReduction {
  private SriqReduction() {}

  /** Solves a problem without rules, keys, data and {@link Construct#COUNTED_LOOP}. */
  public static Answer solve(
      Problem input, Function<Problem, Answer> reasoner, CancellationToken cancellation) {
    Problem problem = LoopElimination.eliminateLoops(input, cancellation);
    Expressivity expressivity = problem.getExpressivity(cancellation);
    if (!expressivity.has(Construct.NOMINAL)) {
      return reasoner.apply(problem);
    }
    if (expressivity.getNominals().length == 0) {
      NominalClasses nominalClasses = new NominalClasses(problem.getTerms(), cancellation);
      return reasoner.apply(problem.withAxioms(nominalClasses.rewriteAll(problem.getAxiomList())));
    }
    return solveBetweenBounds(
        ChainElimination.eliminateChains(problem, cancellation), reasoner, cancellation);
  }

  private static Answer solveBetweenBounds(
      Problem problem, Function<Problem, Answer> reasoner, CancellationToken cancellation) {
    int[] nominals = problem.getExpressivity(cancellation).getNominals();
    NominalClasses nominalClasses = new NominalClasses(problem.getTerms(), cancellation);
    RestrictionNames names = new RestrictionNames(problem.getTerms(), cancellation);
    AxiomList axioms = StrongerBound.separateEdges(problem, nominals, cancellation);
    Problem relaxed = problem.withAxioms(names.rewriteAll(nominalClasses.rewriteAll(axioms)));
    WeakerBound weaker = new WeakerBound(relaxed, nominalClasses, nominals);
    IntList allClasses =
        IntList.of(names.getClasses()).addAll(problem.getClasses()).addAll(weaker.getProbes());
    Answer lower =
        reasoner.apply(
            weaker
                .getProblem()
                .withTask(Task.CLASSIFICATION)
                .withClasses(allClasses.toSortedSet()));
    cancellation.throwIfCancelled();
    if (!lower.isConsistent()) {
      return Answer.ofHierarchy(
          ClassTaxonomies.createInconsistent(new OwlProblem(problem).getClasses()));
    }
    Map<Integer, int[]> types = weaker.guessTypes(lower.getTaxonomy());
    Answer upper =
        reasoner.apply(
            StrongerBound.createProblem(
                relaxed, names.getClasses(), nominals, types, cancellation));
    cancellation.throwIfCancelled();
    boolean isCertain =
        upper.isConsistent()
            && (problem.getTask() == Task.REALISATION
                ? upper.findDifferences(reasoner.apply(weaker.getProblem()), 1).isEmpty()
                : isIncluded(upper.getTaxonomy(), lower.getTaxonomy()));
    if (!isCertain) {
      throw new HandOverException("the answer may depend on the identity of " + Construct.NOMINAL);
    }
    return upper;
  }

  private static boolean isIncluded(Taxonomy<OWLClass> taxonomy, Taxonomy<OWLClass> other) {
    boolean[] isIncluded = {true};
    taxonomy.forEachLink((sub, sup) -> isIncluded[0] &= other.isSubsumed(sub, sup));
    return isIncluded[0];
  }
}
