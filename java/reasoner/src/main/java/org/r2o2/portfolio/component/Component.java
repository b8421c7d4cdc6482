package org.r2o2.portfolio.component;

import java.util.Set;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.taxonomy.Answer;

/** A reasoner that R2O2 can delegate to. Implementations hold no state between problems. */
public interface Component {
  /** The name by which users, tables and models know it. */
  String getName();

  /** The implementations that it rests on. Components that share one may share its faults. */
  default Set<String> getEngines() {
    return Set.of(getName());
  }

  /** How to install the component, or null if it is installed. */
  default String getInstallationAdvice() {
    return null;
  }

  /** Why its answer to a prepared problem could be wrong, or null if it is sound and complete. */
  String distrust(Expressivity expressivity);

  /** The same for one task, which may be beyond a component that is trusted with the axioms. */
  default String distrust(Expressivity expressivity, Task task) {
    return distrust(expressivity);
  }

  /**
   * Answers a prepared problem. Soon after cancellation it returns or throws, leaving nothing
   * running; what it returns then is discarded.
   */
  Answer solve(Problem problem, Resources resources, CancellationToken cancellation);

  /** False only for a problem that was forced on the component. */
  default boolean isTrusted(Problem problem, CancellationToken cancellation) {
    return distrust(problem.getExpressivity(cancellation), problem.getTask()) == null;
  }

  /** Hands over an untrusted problem, for a component that cannot attempt one even if forced. */
  default void requireTrust(Problem problem, CancellationToken cancellation) {
    String reason = distrust(problem.getExpressivity(cancellation));
    if (reason != null) {
      throw new HandOverException(reason);
    }
  }
}
