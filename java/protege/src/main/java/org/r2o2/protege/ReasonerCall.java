package org.r2o2.protege;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;
import org.r2o2.core.util.Threads;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;

/**
 * One cancellable use of the reasoner. {@link OWLReasoner#interrupt} stops whichever call is
 * running, so calls share a lock and only its holder interrupts.
 */
final class ReasonerCall implements Runnable {
  private static final long POLL_MILLIS = 20;

  private final OWLReasoner reasoner;
  private final Lock lock;
  private final Supplier<Object> body;
  private final CompletableFuture<Object> result = new CompletableFuture<>();
  private boolean isRunning;
  private volatile boolean isCancelled;
  private Future<?> interrupter;

  ReasonerCall(OWLReasoner reasoner, Lock lock, Supplier<Object> body) {
    this.reasoner = reasoner;
    this.lock = lock;
    this.body = body;
  }

  static RuntimeException toUnchecked(Throwable failure) {
    if (failure instanceof Error) {
      throw (Error) failure;
    }
    return (RuntimeException) failure;
  }

  @Override
  public void run() {
    try {
      while (!isCancelled) {
        if (lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
          try {
            if (markRunning()) {
              result.complete(body.get());
            }
            return;
          } finally {
            markStopped();
            lock.unlock();
          }
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      cancel();
    } catch (RuntimeException | Error e) {
      result.completeExceptionally(e);
    }
  }

  /** Returns at once; a running call completes when the reasoner has stopped. */
  synchronized void cancel() {
    if (isRunning && !isCancelled) {
      // The reasoner ignores an interrupt that arrives before its method has started.
      interrupter = Threads.scheduleRepeatedly(POLL_MILLIS, this::interruptIfRunning);
      reasoner.interrupt();
    }
    isCancelled = true;
    cancelIfQueued();
  }

  synchronized void cancelIfQueued() {
    if (!isRunning && !isDone()) {
      isCancelled = true;
      result.completeExceptionally(new ReasonerInterruptedException("the query was cancelled"));
    }
  }

  boolean isCancelled() {
    return isCancelled;
  }

  boolean isDone() {
    return result.isDone();
  }

  /** Returns whether the call is done after at most {@code timeoutNanos}. */
  boolean awaitCompletion(long timeoutNanos) {
    try {
      result.get(timeoutNanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      return isDone();
    }
    return isDone();
  }

  /** Returns the exception of a failed call, and null if it succeeded or is not done. */
  Throwable getFailure() {
    return result.isCompletedExceptionally() ? result.handle((value, e) -> e).join() : null;
  }

  /** Waits for the call, and returns its result or throws its exception. */
  Object getResult() {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw toUnchecked(e.getCause());
    }
  }

  private synchronized boolean markRunning() {
    isRunning = !isCancelled;
    return isRunning;
  }

  private synchronized void markStopped() {
    isRunning = false;
    if (interrupter != null) {
      interrupter.cancel(false);
    }
  }

  private synchronized void interruptIfRunning() {
    if (isRunning) {
      reasoner.interrupt();
    }
  }
}
