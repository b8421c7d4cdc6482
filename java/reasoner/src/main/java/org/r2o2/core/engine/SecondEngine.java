package org.r2o2.core.engine;

import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.CrashLog;
import org.r2o2.core.util.HeapMonitor;
import org.r2o2.core.util.Threads;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Helps a long classification with an engine of its own on a second thread, which settles classes
 * from the other end of the order. The engines share only finished results, and neither waits for
 * the other.
 */
public final class SecondEngine {
  private static final Logger LOG = LoggerFactory.getLogger(SecondEngine.class);

  /** With two processors, the JIT compiler makes better use of the second for some seconds. */
  private static final long MIN_SEARCH_NANOS =
      Runtime.getRuntime().availableProcessors() > 2 ? 500_000_000L : 3_000_000_000L;

  /** A limit on the saturation of both engines, so that the second adds little to the memory. */
  private static final int MAX_SATURATION_MEGABYTES = 48;

  private static final double MAX_HEAP_SHARE_AT_START = 0.4;

  private final Problem problem;
  private final Supplier<SearchStrategy> strategyFactory;
  private final CancellationToken cancellation = new CancellationToken();

  /** By the term of a settled class, the terms of all its subsumers. */
  private final Map<Integer, int[]> subsumers = new ConcurrentHashMap<>();

  private boolean mayStart = Runtime.getRuntime().availableProcessors() > 1;

  /** Takes the first engine's problem, and a source of strategies. */
  public SecondEngine(Problem problem, Supplier<SearchStrategy> strategyFactory) {
    this.problem = problem;
    this.strategyFactory = strategyFactory;
  }

  /**
   * Starts if the rest of the search is likely to last until this engine has caught up.
   *
   * @param setupNanos how long the first engine took until its search
   * @param settledShare the share of the classes that it has settled in {@code searchNanos}
   */
  void startIfUseful(Engine first, long setupNanos, long searchNanos, double settledShare) {
    if (mayStart
        && searchNanos > MIN_SEARCH_NANOS
        && searchNanos * (1 - settledShare) > (2 * setupNanos + MIN_SEARCH_NANOS) * settledShare) {
      mayStart = false;
      if (first.saturator.budget.getSaturationMegabytes() < MAX_SATURATION_MEGABYTES / 2
          && !HeapMonitor.isUsageAbove(MAX_HEAP_SHARE_AT_START)) {
        start();
      }
    }
  }

  /** Starts at once. The result ends when this engine does. */
  public Future<?> start() {
    mayStart = false;
    // The first engine's caller may change its table before this one has noticed the cancellation.
    Problem copy = problem.copy();
    return Threads.start(() -> settleClasses(copy));
  }

  /** The terms of all subsumers of a class, or null if this engine has not settled it. */
  int[] findSubsumers(int classTerm) {
    return subsumers.get(classTerm);
  }

  void stop() {
    cancellation.cancel();
  }

  private void settleClasses(Problem copy) {
    try {
      Engine engine =
          new Engine(
              copy,
              false,
              new ResourceBudget(MAX_SATURATION_MEGABYTES, cancellation),
              strategyFactory.get());
      if (!engine.isConsistent()) {
        return;
      }
      engine.run(
          cancellation,
          () ->
              engine.classifier.settleInReverse((classTerm, superClasses) -> {
                // The first engine must notice by itself that the answer rests on a conjecture.
                if (!engine.isConjectureUsed()) {
                  subsumers.put(classTerm, superClasses);
                }
              }));
    } catch (CancellationException | IncompleteException | OutOfMemoryError e) {
      LOG.debug("The second engine stopped", e);
    } catch (RuntimeException e) {
      CrashLog.report("saturation", e);
    }
  }
}
