package org.r2o2.core.saturation;

import java.util.concurrent.CancellationException;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.HeapMonitor;

/** The limits on memory and search, and the cancellation token of the call in progress. */
public final class ResourceBudget {
  /** The size of a derived atom, with its share of the context that holds it. */
  private static final long BYTES_PER_ATOM = 32;

  private static final double MAX_HEAP_SHARE = 0.4;
  private static final long ATOMS_PER_PROGRESS_REPORT = 1 << 16;
  private static final int LINEAR_STEPS_PER_POLL = 64;
  private static final long MIN_STEPS = 20_000;
  private static final long STEPS_PER_INPUT_ATOM = 40;

  public final WorkCounters counters = new WorkCounters();

  private final HeapMonitor heap = new HeapMonitor();
  private final long maxBytes;
  private CancellationToken cancellation;
  private long stepLimit = Long.MAX_VALUE;
  private long maxSteps;
  private long stepCount;
  private int linearStepCount;

  /**
   * Limits the contexts to a share of the heap, and to {@code memoryMegabytes} unless that is 0.
   */
  public ResourceBudget(int memoryMegabytes, CancellationToken cancellation) {
    long heapBytes = (long) (MAX_HEAP_SHARE * Runtime.getRuntime().maxMemory());
    maxBytes = memoryMegabytes > 0 ? Math.min(heapBytes, (long) memoryMegabytes << 20) : heapBytes;
    this.cancellation = cancellation;
  }

  /** Lowers the allowance of search steps for each later call. */
  public ResourceBudget withStepLimit(long limit) {
    stepLimit = limit;
    return this;
  }

  /** The estimated size of the contexts. */
  public long getSaturationMegabytes() {
    return counters.derivedAtomCount * BYTES_PER_ATOM >> 20;
  }

  public CancellationToken getCancellation() {
    return cancellation;
  }

  /** Gives a call its own allowance of search steps, which grows with the size of the input. */
  public void startCall(CancellationToken token, int inputSize) {
    cancellation = token;
    maxSteps = Math.min(stepLimit, MIN_STEPS + STEPS_PER_INPUT_ATOM * inputSize);
    stepCount = 0;
  }

  /** Also watches the heap, because the atom count omits the search's memory and the host's. */
  public void checkLimits() {
    cancellation.throwIfCancelled();
    if (Thread.currentThread().isInterrupted()) {
      // A short query runs on the caller's own thread.
      throw new CancellationException();
    }
    if (heap.isNearlyFull()) {
      throw new HeapFullException();
    }
  }

  /**
   * Polls the limits during a pass over the individuals, which cannot run away and so is progress.
   */
  public void countLinearStep() {
    if (++linearStepCount % LINEAR_STEPS_PER_POLL == 0) {
      cancellation.reportProgress();
      checkLimits();
    }
  }

  /** Accounts for search steps: a conflict, an element to construct or a case to consider. */
  public void spendSteps(int count) {
    checkLimits();
    stepCount += count;
    if (stepCount > maxSteps) {
      throw new IncompleteException("the search exceeded its limit of " + maxSteps + " steps");
    }
  }

  void allocateAtoms(int count) {
    // Saturation cannot run away, unlike the search, whose contexts are few.
    if ((counters.derivedAtomCount + count) / ATOMS_PER_PROGRESS_REPORT
        > counters.derivedAtomCount / ATOMS_PER_PROGRESS_REPORT) {
      cancellation.reportProgress();
    }
    counters.derivedAtomCount += count;
    checkLimits();
    if (counters.derivedAtomCount * BYTES_PER_ATOM > maxBytes) {
      throw new IncompleteException(
          "the saturation exceeded its memory limit of " + (maxBytes >> 20) + " MB");
    }
  }

  void releaseAtoms(int count) {
    counters.derivedAtomCount -= count;
  }
}
