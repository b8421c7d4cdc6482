package org.r2o2.core.util;

/** Tells a task in the host's JVM to abort before the host runs out of memory. */
public final class HeapMonitor {
  private static final int CALLS_PER_CHECK = 64;
  private static final double COLLECTION_THRESHOLD = 0.8;
  private static final double LIVE_THRESHOLD = 0.7;

  private int callCount;

  /** Cheap enough to call often, because only every 64th call reads the heap usage. */
  public boolean isNearlyFull() {
    if (++callCount % CALLS_PER_CHECK != 0 || !isUsageAbove(COLLECTION_THRESHOLD)) {
      return false;
    }
    // Collect garbage first, so that only live objects count towards the 70% threshold.
    System.gc();
    return isUsageAbove(LIVE_THRESHOLD);
  }

  /** Whether objects, live or not, take more than this fraction of the maximum heap. */
  public static boolean isUsageAbove(double fraction) {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory() > fraction * runtime.maxMemory();
  }
}
