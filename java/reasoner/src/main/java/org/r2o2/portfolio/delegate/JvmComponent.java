package org.r2o2.portfolio.delegate;

import java.util.List;
import java.util.concurrent.Future;
import org.r2o2.core.preprocess.ChainElimination;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.Threads;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.worker.Worker;
import org.r2o2.taxonomy.Answer;

/**
 * A component that runs in a JVM: in the host's if it can be cancelled there and enough heap is
 * free, and otherwise in a worker process, which can be killed.
 */
public abstract class JvmComponent implements Component {
  private static final long HEAP_CHECK_MILLIS = 10;
  private static final double MAX_HEAP_USAGE = 0.8;

  /** Whether a run on such a problem always ends soon after cancellation. */
  protected abstract boolean isCancellable(Expressivity expressivity);

  /** Answers in this JVM. */
  public abstract Answer solveInProcess(OwlProblem problem, CancellationToken cancellation);

  /** The equivalent problem that avoids the component's known faults. */
  public Problem rewriteProblem(Problem problem, CancellationToken cancellation) {
    return ChainElimination.eliminateChains(problem, cancellation);
  }

  @Override
  public Answer solve(Problem input, Resources resources, CancellationToken cancellation) {
    Problem problem = rewriteProblem(input, cancellation);
    if (resources.isInProcess()) {
      return solveInProcess(new OwlProblem(problem), cancellation);
    }
    Answer answer =
        isCancellable(problem.getExpressivity(cancellation))
            ? solveWithHeapLimit(problem, cancellation)
            : null;
    return answer != null
        ? answer
        : Worker.solve(getName(), List.of(), problem, resources, cancellation);
  }

  /** Cancels the run and returns null before the host would run out of memory. */
  private Answer solveWithHeapLimit(Problem problem, CancellationToken cancellation) {
    CancellationToken combinedCancellation = new CancellationToken();
    Future<?> heapCheck =
        Threads.scheduleRepeatedly(
            HEAP_CHECK_MILLIS,
            () -> {
              Runtime runtime = Runtime.getRuntime();
              if (runtime.totalMemory() - runtime.freeMemory()
                  > MAX_HEAP_USAGE * runtime.maxMemory()) {
                combinedCancellation.cancel();
              }
            });
    Answer answer = null;
    try (CancellationToken.Hook ignored = cancellation.onCancel(combinedCancellation::cancel)) {
      answer = solveInProcess(new OwlProblem(problem), combinedCancellation);
    } catch (OutOfMemoryError e) {
      combinedCancellation.cancel();
    } catch (RuntimeException e) {
      if (!combinedCancellation.isCancelled()) {
        throw e;
      }
    } finally {
      heapCheck.cancel(false);
    }
    cancellation.throwIfCancelled();
    return combinedCancellation.isCancelled() ? null : answer;
  }
}
