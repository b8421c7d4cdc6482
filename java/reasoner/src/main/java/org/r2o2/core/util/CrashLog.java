package org.r2o2.core.util;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports the component failures that no input should cause. Another component takes over after
 * such a failure, so it would otherwise go unnoticed.
 */
public final class CrashLog {
  private static final Logger LOG = LoggerFactory.getLogger(CrashLog.class);
  private static final List<BiConsumer<String, Throwable>> LISTENERS = new CopyOnWriteArrayList<>();

  private CrashLog() {}

  /** Logs a warning, and calls the listeners with the same arguments. */
  public static void report(String component, Throwable failure) {
    LOG.warn("The component {} failed unexpectedly: {}", component, failure.toString());
    LOG.debug("The stack trace of that failure", failure);
    LISTENERS.forEach(listener -> listener.accept(component, failure));
  }

  public static void addListener(BiConsumer<String, Throwable> listener) {
    LISTENERS.add(listener);
  }

  public static void removeListener(BiConsumer<String, Throwable> listener) {
    LISTENERS.remove(listener);
  }
}
