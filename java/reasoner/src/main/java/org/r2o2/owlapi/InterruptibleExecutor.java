package org.r2o2.owlapi;

import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.r2o2.core.util.Threads;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;

/**
 * Runs a task that stops when its thread is interrupted. The thread is one of R2O2's, because JPype
 * crashes if an exception reaches it on a thread that has been interrupted.
 */
public final class InterruptibleExecutor {
  private Thread worker;

  public <T> T run(Supplier<T> task) {
    try {
      return Threads.start(() -> runOnWorker(task)).get();
    } catch (InterruptedException e) {
      interrupt();
      throw new ReasonerInterruptedException("interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw (RuntimeException) e.getCause();
    }
  }

  public synchronized void interrupt() {
    if (worker != null) {
      worker.interrupt();
    }
  }

  private <T> T runOnWorker(Supplier<T> task) {
    setWorker(Thread.currentThread());
    try {
      return task.get();
    } finally {
      setWorker(null);
    }
  }

  private synchronized void setWorker(Thread thread) {
    worker = thread;
  }
}
