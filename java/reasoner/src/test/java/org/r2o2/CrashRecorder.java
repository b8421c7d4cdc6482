package org.r2o2;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.r2o2.core.util.CrashLog;

/** Records the crashes of some components until it is closed. */
public final class CrashRecorder implements AutoCloseable {
  private final List<Map.Entry<String, Throwable>> crashes = new CopyOnWriteArrayList<>();
  private final BiConsumer<String, Throwable> listener;

  public CrashRecorder(Predicate<String> isWatched) {
    listener =
        (component, failure) -> {
          if (isWatched.test(component)) {
            crashes.add(Map.entry(component, failure));
          }
        };
    CrashLog.addListener(listener);
  }

  public void assertNoCrash(Supplier<String> input) {
    if (!crashes.isEmpty()) {
      Map.Entry<String, Throwable> first = crashes.getFirst();
      throw new AssertionError(first.getKey() + " crashed on " + input.get(), first.getValue());
    }
  }

  @Override
  public void close() {
    CrashLog.removeListener(listener);
  }
}
