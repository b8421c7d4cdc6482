package org.r2o2.io;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.r2o2.io.document.DocumentException;

/** Runs the recursive parsers and renderers on a thread whose stack fits the nesting limit. */
final class LargeStack {
  private static final long STACK_BYTES = 64L << 20;

  private LargeStack() {}

  /** As {@link #call}, on the calling thread. */
  static <T> T callInline(Supplier<T> action) {
    try {
      return action.get();
    } catch (DocumentException e) {
      throw new BadInputException(e.getMessage(), e.getCause());
    }
  }

  /** Blocks until {@code action} ends, and translates a DocumentException for the public API. */
  static <T> T call(Supplier<T> action) {
    FutureTask<T> task = new FutureTask<>(() -> callInline(action));
    Thread thread = new Thread(null, task, "r2o2-files", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get();
    } catch (InterruptedException e) {
      task.cancel(true);
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw (RuntimeException) e.getCause();
    }
  }
}
