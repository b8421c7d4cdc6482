package org.r2o2.metrics;

import java.util.concurrent.CancellationException;

/** Makes the metric computation cancellable by thread interruption. */
final class Interrupts {
  private Interrupts() {}

  /** Preserves the thread's interrupt status, so that the caller can observe it. */
  static void throwIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted while measuring the ontology");
    }
  }
}
