package org.r2o2.bridge;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;

/**
 * Halts a process whose heap is too small, so that its parent can report that. Left alone, Java
 * collects garbage for minutes, then throws in arbitrary threads, and JPype can crash on that.
 * Sampling allocates nothing.
 */
public final class HeapWatchdog {
  private static final int RESERVE_BYTES = 2 << 20;
  private static final long SAMPLE_INTERVAL_MILLIS = 100;

  /** The management classes load slowly, so a short task does without them. */
  private static final long MONITORING_DELAY_MILLIS = 1500;

  private static final double MIN_HEAP_USAGE = 0.75;
  private static final int MIN_WINDOW_COLLECTIONS = 8;
  private static final long MIN_WINDOW_MILLIS = 1000;
  private static final double MIN_COLLECTION_TIME_SHARE = 0.85;

  private final int exitStatus;
  private final Runtime runtime = Runtime.getRuntime();
  private final ReferenceQueue<byte[]> clearedReserves = new ReferenceQueue<>();
  private boolean isStopped;

  /** Java clears it as a last resort, which leaves other threads some memory until the halt. */
  private SoftReference<byte[]> reserve = createReserve();

  private GarbageCollectorMXBean[] collectors;
  private long windowStartMillis;
  private long windowStartCollections;
  private long windowStartCollectionMillis;

  private HeapWatchdog(int exitStatus) {
    this.exitStatus = exitStatus;
  }

  public static HeapWatchdog start(int exitStatus) throws ClassNotFoundException {
    // Runtime.halt would initialise this class in a full heap.
    Class.forName("java.lang.Shutdown");
    HeapWatchdog watchdog = new HeapWatchdog(exitStatus);
    Thread.ofPlatform().daemon().name("r2o2-heap-watchdog").start(watchdog::watchHeap);
    return watchdog;
  }

  public synchronized void stop() {
    isStopped = true;
  }

  private void watchHeap() {
    long startMillis = getTimeMillis();
    while (true) {
      boolean isExhausted;
      try {
        clearedReserves.remove(SAMPLE_INTERVAL_MILLIS);
        // Reading the reference also keeps Java from clearing it for its age.
        boolean isCleared = reserve.get() == null;
        boolean isFull =
            runtime.totalMemory() - runtime.freeMemory() > MIN_HEAP_USAGE * runtime.maxMemory();
        isExhausted =
            isCleared && isFull
                || getTimeMillis() - startMillis > MONITORING_DELAY_MILLIS && isThrashing(isFull);
        if (isCleared && !isExhausted) {
          // One oversized allocation has failed, from which a component can recover.
          reserve = createReserve();
        }
      } catch (OutOfMemoryError e) {
        isExhausted = true;
      } catch (InterruptedException e) {
        return;
      }
      synchronized (this) {
        if (isStopped) {
          return;
        }
        if (isExhausted) {
          runtime.halt(exitStatus);
        }
      }
    }
  }

  /** Whether collections took nearly all the time of a window in which the heap stayed full. */
  private boolean isThrashing(boolean isFull) {
    if (collectors == null) {
      collectors =
          ManagementFactory.getGarbageCollectorMXBeans().toArray(new GarbageCollectorMXBean[0]);
    }
    long collections = 0;
    long collectionMillis = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      collections += collector.getCollectionCount();
      collectionMillis += collector.getCollectionTime();
    }
    long nowMillis = getTimeMillis();
    long windowMillis = nowMillis - windowStartMillis;
    boolean isWindowComplete =
        collections - windowStartCollections >= MIN_WINDOW_COLLECTIONS
            && windowMillis >= MIN_WINDOW_MILLIS;
    boolean isThrashing =
        isFull
            && isWindowComplete
            && collectionMillis - windowStartCollectionMillis
                >= MIN_COLLECTION_TIME_SHARE * windowMillis;
    if (!isFull || isWindowComplete) {
      windowStartMillis = nowMillis;
      windowStartCollections = collections;
      windowStartCollectionMillis = collectionMillis;
    }
    return isThrashing;
  }

  private SoftReference<byte[]> createReserve() {
    return new SoftReference<>(new byte[RESERVE_BYTES], clearedReserves);
  }

  private static long getTimeMillis() {
    return System.nanoTime() / 1_000_000;
  }
}
