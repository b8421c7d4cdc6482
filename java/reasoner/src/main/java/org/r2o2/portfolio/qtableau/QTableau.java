package org.r2o2.portfolio.qtableau;

import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.component.TrustRules;
import org.r2o2.qtableau.LearnedHeuristic;
import org.r2o2.qtableau.ResourceLimits;
import org.r2o2.qtableau.TableauReasoner;
import org.r2o2.taxonomy.Answer;

/** R2O2's tableau for ALCH, which takes the choices of a hard search in a learned order. */
public final class QTableau implements Component {
  @Override
  public String getName() {
    return "qtableau";
  }

  @Override
  public String distrust(Expressivity expressivity) {
    return TrustRules.checkQTableau(expressivity);
  }

  @Override
  public Answer solve(Problem problem, Resources resources, CancellationToken cancellation) {
    requireTrust(problem, cancellation);
    try {
      ResourceLimits limits =
          new ResourceLimits(Long.MAX_VALUE, resources.getMemoryMegabytes(), cancellation);
      return new TableauReasoner(problem, LearnedHeuristic.createDefault(), limits).solve();
    } catch (ResourceLimits.LimitExceededException e) {
      throw new HandOverException(e.getMessage());
    }
  }
}
