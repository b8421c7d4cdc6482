package org.r2o2.io.output;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.r2o2.core.util.Threads;

/** Runs one I/O operation at a time on another thread, and reports its failure to the caller. */
final class BackgroundTask {
  /** A blocking write or sync. */
  interface Operation {
    void run() throws IOException;
  }

  private Future<?> pending;

  boolean isIdle() {
    return pending == null || pending.isDone();
  }

  /** Waits for the previous operation first. */
  void start(Operation operation) throws IOException {
    await();
    pending =
        Threads.start(() -> {
          operation.run();
          return null;
        });
  }

  void await() throws IOException {
    try {
      if (pending != null) {
        pending.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClosedByInterruptException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw new IOException(e.getCause());
    }
  }
}
