package org.r2o2.portfolio.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.r2o2.portfolio.component.HandOverException;

/** Enforces the memory limit of child processes. Only Linux reports their resident memory. */
public final class MemoryLimit {
  /** The percentage of the machine's memory that a child may use unless a limit is set. */
  public static final int DEFAULT_PERCENT = 40;

  private MemoryLimit() {}

  /** Throws if the process holds more than the limit, where 0 stands for the default. */
  public static void enforceLimit(ProcessHandle process, int limitMegabytes) {
    long limit = resolveLimit(limitMegabytes);
    if (readMegabytes("/proc/" + process.pid() + "/status", "VmRSS:") > limit) {
      throw new HandOverException("needs more than " + limit + " MB of memory");
    }
  }

  /** What a new child may use: the limit, or the machine's free memory if that is less. */
  public static long getAvailableMegabytes(int limitMegabytes) {
    return LongStream.of(
            resolveLimit(limitMegabytes), readMegabytes("/proc/meminfo", "MemAvailable:"))
        .filter(megabytes -> megabytes > 0)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  private static long resolveLimit(int limitMegabytes) {
    return limitMegabytes > 0
        ? limitMegabytes
        : readMegabytes("/proc/meminfo", "MemTotal:") * DEFAULT_PERCENT / 100;
  }

  private static long readMegabytes(String file, String key) {
    try (Stream<String> lines = Files.lines(Path.of(file))) {
      return lines
          .filter(line -> line.startsWith(key))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
          .findFirst()
          .orElse(0);
    } catch (IOException | UncheckedIOException e) {
      return 0;
    }
  }
}
