package org.r2o2.core.util;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Passes items to a consumer in their order, each full batch on a second thread while the next one
 * fills. So a short series never leaves the caller's thread. A failure of the consumer is thrown by
 * a later call.
 */
public final class Pipeline<T> implements AutoCloseable {
  private final int batchSize;
  private final Consumer<T> consumer;
  private List<T> batch = new ArrayList<>();

  /** The batch that the second thread is consuming, or null. */
  private CompletableFuture<Throwable> running;

  public Pipeline(int batchSize, Consumer<T> consumer) {
    this.batchSize = batchSize;
    this.consumer = consumer;
  }

  /** Throws {@link CancellationException} from time to time if the thread is interrupted. */
  public void add(T item) {
    batch.add(item);
    if (batch.size() < batchSize) {
      return;
    }
    awaitBatch();
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    List<T> full = batch;
    batch = new ArrayList<>(batchSize);
    running = CompletableFuture.supplyAsync(() -> tryConsume(full), Threads::start);
  }

  /** Returns once the consumer has had all items. */
  public void flush() {
    awaitBatch();
    if (!batch.isEmpty()) {
      List<T> rest = batch;
      batch = new ArrayList<>();
      rest.forEach(consumer);
    }
  }

  /** Waits for the second thread, and drops the items that have not been flushed. */
  @Override
  public void close() {
    if (running != null) {
      running.join();
    }
  }

  private Throwable tryConsume(List<T> items) {
    try {
      items.forEach(consumer);
      return null;
    } catch (RuntimeException | Error e) {
      return e;
    }
  }

  private void awaitBatch() {
    Throwable failure = running == null ? null : running.join();
    running = null;
    if (failure instanceof Error) {
      throw (Error) failure;
    }
    if (failure != null) {
      throw (RuntimeException) failure;
    }
  }
}
