package org.r2o2.protege;

import java.util.function.Consumer;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/** Passes the reasoner's task names to the dialog that waits for the current thread, if any. */
final class ProgressRelay implements ReasonerProgressMonitor {
  private final ThreadLocal<Consumer<String>> taskListener = new ThreadLocal<>();

  /** Runs {@code job} on this thread, and gives {@code listener} the name of each of its tasks. */
  void runWithListener(Runnable job, Consumer<String> listener) {
    taskListener.set(listener);
    try {
      job.run();
    } finally {
      taskListener.remove();
    }
  }

  @Override
  public void reasonerTaskStarted(String taskName) {
    Consumer<String> listener = taskListener.get();
    if (listener != null) {
      listener.accept(taskName);
    }
  }

  @Override
  public void reasonerTaskStopped() {}

  @Override
  public void reasonerTaskProgressChanged(int value, int max) {}

  @Override
  public void reasonerTaskBusy() {}
}
