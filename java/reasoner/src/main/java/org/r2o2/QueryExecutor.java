package org.r2o2;

import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.Threads;
import org.r2o2.queries.TaskExecutor;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/** Runs a reasoner's calls one at a time, each under the time limit and open to interruption. */
final class QueryExecutor implements TaskExecutor {
  private static final long PROGRESS_INTERVAL_MILLIS = 100;

  /** How long a cancelled call waits for the components to stop; the documented limit is 1 s. */
  private static final long SHUTDOWN_TIMEOUT_MILLIS = 700;

  private final Set<String> activeComponents = ConcurrentHashMap.newKeySet();
  private final long timeoutMillis;
  private final ReasonerProgressMonitor monitor;
  private volatile CancellationToken currentCancellation;
  private long startNanos;

  QueryExecutor(R2O2Configuration configuration) {
    timeoutMillis = configuration.getTimeOut();
    monitor = configuration.getProgressMonitor();
  }

  /** The names of the components that are running. */
  Set<String> getActiveComponents() {
    return activeComponents;
  }

  String describeActivity() {
    return String.join(", ", new TreeSet<>(activeComponents));
  }

  /** Cancels the call in progress, if there is one, and returns at once. */
  void interrupt() {
    CancellationToken cancellation = currentCancellation;
    if (cancellation != null) {
      cancellation.cancel();
    }
  }

  /**
   * Runs one call of the public interface. A nested call shares the time limit of the outer one.
   */
  synchronized <T> T call(Supplier<T> body) {
    if (currentCancellation != null) {
      return body.get();
    }
    currentCancellation = new CancellationToken();
    startNanos = System.nanoTime();
    try {
      return body.get();
    } finally {
      currentCancellation = null;
    }
  }

  @Override
  public <T> T runInline(Function<CancellationToken, T> work) {
    CancellationToken cancellation = currentCancellation;
    // A long series of short calls may never be running when a timer fires.
    if (timeoutMillis != Long.MAX_VALUE) {
      requireRemainingTime();
    }
    Future<?> timer =
        timeoutMillis == Long.MAX_VALUE
            ? null
            : Threads.scheduleOnce(getRemainingMillis(), cancellation::cancel);
    try {
      return work.apply(cancellation);
    } catch (CancellationException e) {
      requireRemainingTime();
      throw new ReasonerInterruptedException("interrupted", e);
    } finally {
      if (timer != null) {
        timer.cancel(false);
      }
    }
  }

  @Override
  public <T> T await(String taskName, Function<CancellationToken, T> work) {
    CancellationToken cancellation = currentCancellation;
    monitor.reasonerTaskStarted(taskName);
    Future<T> result = Threads.start(() -> work.apply(cancellation));
    try {
      monitor.reasonerTaskBusy();
      String reportedActivity = "";
      while (true) {
        requireRemainingTime();
        if (cancellation.isCancelled()) {
          throw new ReasonerInterruptedException("interrupted");
        }
        if (waitUntilDone(result, Math.min(getRemainingMillis(), PROGRESS_INTERVAL_MILLIS))
            && !cancellation.isCancelled()) {
          return result.get();
        }
        reportedActivity = reportActivity(taskName, reportedActivity);
      }
    } catch (InterruptedException e) {
      shutDown(result, cancellation);
      Thread.currentThread().interrupt();
      throw new ReasonerInterruptedException("interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw (RuntimeException) e.getCause();
    } finally {
      shutDown(result, cancellation);
      monitor.reasonerTaskStopped();
    }
  }

  private long getRemainingMillis() {
    return timeoutMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }

  private void requireRemainingTime() {
    if (getRemainingMillis() <= 0) {
      throw new TimeOutException("no answer within " + timeoutMillis / 1000.0 + " s");
    }
  }

  /** A monitor cannot rename a task, so a new one starts whenever other components are running. */
  private String reportActivity(String taskName, String reportedActivity) {
    String activity = describeActivity();
    if (activity.isEmpty() || activity.equals(reportedActivity)) {
      return reportedActivity;
    }
    monitor.reasonerTaskStopped();
    monitor.reasonerTaskStarted(taskName + " (" + activity + ")");
    monitor.reasonerTaskBusy();
    return activity;
  }

  private static void shutDown(Future<?> result, CancellationToken cancellation) {
    if (!result.isDone()) {
      cancellation.cancel();
      try {
        waitUntilDone(result, SHUTDOWN_TIMEOUT_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static boolean waitUntilDone(Future<?> result, long millis) throws InterruptedException {
    try {
      result.get(millis, TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return result.isDone();
    }
  }
}
