package org.r2o2.queries;

import java.util.function.Function;
import org.r2o2.core.util.CancellationToken;

/** Runs work on behalf of the current call, which the user can limit and interrupt. */
public interface TaskExecutor {
  /** Runs long work on a thread with a large stack, and reports it to the progress monitor. */
  <T> T await(String taskName, Function<CancellationToken, T> work);

  /** Runs work on the calling thread, which saves two thread switches. It must poll its token. */
  <T> T runInline(Function<CancellationToken, T> work);
}
