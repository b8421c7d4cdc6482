package org.r2o2.qtableau;

import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.HeapMonitor;

/** Counts the tableau's work, and aborts it on cancellation or when a limit is exceeded. */
public final class ResourceLimits {
  /** The maximum fraction of the heap for the satisfiability cache. */
  private static final double CACHE_HEAP_FRACTION = 0.1;

  /** The peak memory per concept, including search state, while its arrays are being doubled. */
  private static final long BYTES_PER_CONCEPT = 150;

  private static final double CONCEPT_HEAP_FRACTION = 0.5;

  private static final int WORK_PER_CHECK = 256;

  final CancellationToken cancellation;
  final long maxCacheBytes;

  /** The number of decisions. */
  long branchPoints;

  /** The number of deterministic rule applications. */
  long steps;

  private final long maxBranchPoints;
  private final HeapMonitor heap = new HeapMonitor();
  private final long maxConcepts =
      (long) (CONCEPT_HEAP_FRACTION * Runtime.getRuntime().maxMemory()) / BYTES_PER_CONCEPT;
  private int workSinceCheck;

  /** A resource limit was exceeded, so the tableau has no answer. */
  public static final class LimitExceededException extends RuntimeException {
    private static final long serialVersionUID = 1;

    LimitExceededException(String message) {
      super(message, null, false, false);
    }
  }

  /**
   * Sets the limits.
   *
   * @param memoryMegabytes an additional limit on the cache size, or 0 for none
   */
  public ResourceLimits(long maxBranchPoints, int memoryMegabytes, CancellationToken cancellation) {
    this.maxBranchPoints = maxBranchPoints;
    this.cancellation = cancellation;
    long heapLimit = (long) (CACHE_HEAP_FRACTION * Runtime.getRuntime().maxMemory());
    maxCacheBytes =
        memoryMegabytes > 0 ? Math.min(heapLimit, (long) memoryMegabytes << 20) : heapLimit;
  }

  void checkResources() {
    cancellation.throwIfCancelled();
    if (heap.isNearlyFull()) {
      throw new LimitExceededException("the heap is nearly full");
    }
  }

  /** Heap monitoring is insufficient here, because doubling one array can exhaust the heap. */
  void checkConceptCount(ConceptTable concepts) {
    if (concepts.size() > maxConcepts) {
      throw new LimitExceededException("the problem needs more than half of the heap");
    }
  }

  /** Weights the step by {@code partCount}, because it can create that many concepts. */
  void recordStep(int partCount) {
    steps++;
    workSinceCheck += 1 + partCount;
    if (workSinceCheck >= WORK_PER_CHECK) {
      workSinceCheck = 0;
      checkResources();
    }
  }

  void recordBranchPoint() {
    cancellation.throwIfCancelled();
    if (branchPoints++ == maxBranchPoints) {
      throw new LimitExceededException(
          "the search exceeds the limit of " + maxBranchPoints + " branch points");
    }
  }
}
