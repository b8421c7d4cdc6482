package org.r2o2.portfolio.fact;

import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.component.TrustRules;
import org.r2o2.portfolio.delegate.OwlApiComponent;
import org.r2o2.portfolio.sriq.SriqReduction;
import org.r2o2.taxonomy.Answer;

/** What FaCT++ and its Java port, JFact, have in common. */
public abstract class FactFamily extends OwlApiComponent {
  @Override
  public Set<String> getEngines() {
    return Set.of("factpp");
  }

  @Override
  public String distrust(Expressivity expressivity) {
    return TrustRules.checkFactFamily(expressivity);
  }

  @Override
  public Answer solve(Problem input, Resources resources, CancellationToken cancellation) {
    Function<Problem, Answer> reasoner = problem -> super.solve(problem, resources, cancellation);
    return isTrusted(input, cancellation)
        ? SriqReduction.solve(input, reasoner, cancellation)
        : reasoner.apply(input);
  }

  /** Both check for interrupts in only some of their loops, and FaCT++ can crash a JVM. */
  @Override
  protected boolean isCancellable(Expressivity expressivity) {
    return false;
  }

  @Override
  public Problem rewriteProblem(Problem problem, CancellationToken cancellation) {
    return FactDialect.rewriteProblem(super.rewriteProblem(problem, cancellation), cancellation);
  }
}
