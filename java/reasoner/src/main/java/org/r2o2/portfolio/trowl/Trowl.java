package org.r2o2.portfolio.trowl;

import java.util.Set;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.component.TrustRules;
import org.r2o2.portfolio.saturation.Saturation;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;

/**
 * TrOWL's REL algorithm (Ren, Pan and Zhao, 2010): sound, polynomial, and complete only for EL. It
 * saturates an approximation, to which the conclusions of REL's own rules are added in rounds.
 */
public final class Trowl implements Component {
  private final Saturation saturation = new Saturation();

  @Override
  public String getName() {
    return "trowl";
  }

  @Override
  public Set<String> getEngines() {
    return saturation.getEngines();
  }

  @Override
  public String distrust(Expressivity expressivity) {
    return TrustRules.checkElk(expressivity);
  }

  @Override
  public Answer solve(Problem problem, Resources resources, CancellationToken cancellation) {
    if (TrustRules.checkElk(problem.getExpressivity(cancellation)) == null) {
      // Saturation is complete here, so the extra rules could add nothing.
      return saturation.solve(problem, resources, cancellation);
    }
    if (problem.getExpressivity(cancellation).has(Construct.MAX_INT_CARDINALITY)) {
      throw new HandOverException("cannot negate " + Construct.MAX_INT_CARDINALITY);
    }
    ElApproximation approximation = new ElApproximation(problem, cancellation);
    Taxonomy<OWLClass> taxonomy;
    do {
      Problem round = problem.withAxioms(approximation.getAxioms());
      taxonomy =
          saturation
              .solve(
                  round.withTask(Task.CLASSIFICATION).withClasses(approximation.getNames()),
                  resources,
                  cancellation)
              .getTaxonomy();
    } while (taxonomy.isConsistent() && approximation.addConclusions(taxonomy, cancellation));
    return saturation.solve(problem.withAxioms(approximation.getAxioms()), resources, cancellation);
  }
}
