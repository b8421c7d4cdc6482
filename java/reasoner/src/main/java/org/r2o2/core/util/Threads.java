package org.r2o2.core.util;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** R2O2's threads. All are daemons, because some hosts never dispose of a reasoner. */
public final class Threads {
  /** Reasoners recurse over the ontology's nesting. Only the part that is used takes memory. */
  private static final long STACK_BYTES = 256L << 20;

  private static final long IDLE_SECONDS = 5;
  private static final ExecutorService EXECUTOR =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          task -> createDaemon(task, "r2o2"));
  private static final ScheduledThreadPoolExecutor TIMER = createTimer();

  private Threads() {}

  /** Starts the task immediately, on a thread with a large stack. */
  public static <T> Future<T> start(Callable<T> task) {
    return EXECUTOR.submit(task);
  }

  /** Starts the task immediately, on a thread with a large stack. */
  public static Future<?> start(Runnable task) {
    return EXECUTOR.submit(task);
  }

  /** Repeats a short action, first after one period, until the result is cancelled. */
  public static Future<?> scheduleRepeatedly(long millis, Runnable action) {
    return TIMER.scheduleWithFixedDelay(action, millis, millis, TimeUnit.MILLISECONDS);
  }

  /** Runs a short action later, unless the result is cancelled. */
  public static Future<?> scheduleOnce(long millis, Runnable action) {
    return TIMER.schedule(action, millis, TimeUnit.MILLISECONDS);
  }

  private static Thread createDaemon(Runnable task, String name) {
    Thread thread = new Thread(null, task, name, STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }

  private static ScheduledThreadPoolExecutor createTimer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(1, task -> createDaemon(task, "r2o2-timer"));
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }
}
