package org.r2o2.portfolio.race;

import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.util.CancellationToken;

/** Samples the progress that the runs of one race report. Times are in seconds. */
final class ProgressMonitor {
  static final double POLL_INTERVAL = 0.1;

  private static final double MIN_STALL_TIMEOUT = 0.5;

  /** A large problem has long phases without reports, such as clausification. */
  private static final double STALL_TIMEOUT_PER_WEIGHT = 2e-5;

  private final double stallTimeout;
  private final Map<CancellationToken, Long> counts = new HashMap<>();
  private final Map<CancellationToken, Double> progressTimes = new HashMap<>();

  ProgressMonitor(double weight) {
    stallTimeout = Math.max(MIN_STALL_TIMEOUT, STALL_TIMEOUT_PER_WEIGHT * weight);
  }

  /** Whether the run has reported progress since the last sample. */
  boolean pollProgress(CancellationToken run) {
    long count = run.getProgressCount();
    Long previous = counts.put(run, count);
    return count != (previous == null ? 0 : previous);
  }

  /** Whether the run has reported no progress for the stall timeout. */
  boolean pollStall(CancellationToken run, double now) {
    if (pollProgress(run) || !progressTimes.containsKey(run)) {
      progressTimes.put(run, now);
    }
    return now - progressTimes.get(run) >= stallTimeout;
  }
}
