package org.r2o2.portfolio.process;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.ComponentException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a native program in a temporary directory. Neither outlives the run or the host. */
public final class Subprocess implements AutoCloseable {
  public static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");

  private static final Logger LOG = LoggerFactory.getLogger(Subprocess.class);
  private static final long CHECK_MILLIS = 100;

  /** The shell's and the dynamic linker's statuses for a program that they cannot execute. */
  private static final Set<Integer> START_FAILURE_STATUSES = Set.of(126, 127);

  /**
   * The shell runs the program beside a watchdog that waits for the host's pipe to close, as it
   * does when the host is killed. The watchdog halts the program and removes the directory before
   * it kills the program, because the program's end makes the shell kill the watchdog. The program
   * may be a wrapper script, so its descendants are stopped and killed with it.
   */
  private static final String WATCHDOG_SCRIPT =
      "stop_tree() { kill -STOP $1; tree=\"$1 $tree\";"
          + " for child in $(cat /proc/$1/task/*/children || pgrep -P $1); do stop_tree $child; done; };"
          + " tree=; ulimit -c 0; exec 3<&0; \"$@\" 3<&- & program=$!;"
          + " (trap '' TERM HUP; read -r line <&3;"
          + " stop_tree $program; rm -rf \"$0\"; kill -9 $tree) & watchdog=$!;"
          + " wait $program; status=$?; kill -9 $watchdog; wait $watchdog; exit $status";

  private static final Set<Subprocess> OPEN_SUBPROCESSES = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> OPEN_SUBPROCESSES.forEach(Subprocess::close)));
  }

  private final Path directory = Files.createTempDirectory("r2o2-");
  private Process process;
  private boolean closed;

  public Subprocess() throws IOException {
    OPEN_SUBPROCESSES.add(this);
  }

  public Path getDirectory() {
    return directory;
  }

  /**
   * Runs the command in the directory and returns its output; throws unless it exits with status 0.
   */
  public String run(
      List<String> command, int memoryMegabytes, long maxIdleMillis, CancellationToken cancellation)
      throws IOException {
    Path log = directory.resolve("log");
    Process started = start(command, log);
    try (CancellationToken.Hook ignored = cancellation.onCancel(() -> kill(started))) {
      Optional<Duration> previousCpuTime = Optional.empty();
      long idleMillis = 0;
      List<ProcessHandle> tree = List.of();
      boolean isProgressing = false;
      while (!started.waitFor(CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
        // Listing descendants is slow, but a wrapper script may start the real program late.
        tree = isProgressing ? tree : listProcessTree(started);
        Optional<Duration> cpuTime =
            tree.stream().flatMap(p -> p.info().totalCpuDuration().stream()).reduce(Duration::plus);
        // Where the system reports no times for the program, they stay at zero.
        boolean idle =
            cpuTime.equals(previousCpuTime) && cpuTime.isPresent() && !cpuTime.get().isZero();
        idleMillis = idle ? idleMillis + CHECK_MILLIS : 0;
        isProgressing = previousCpuTime.isPresent() && !cpuTime.equals(previousCpuTime);
        previousCpuTime = cpuTime;
        if (idleMillis >= maxIdleMillis) {
          throw new ComponentException("deadlocked");
        }
        tree.forEach(member -> MemoryLimit.enforceLimit(member, memoryMegabytes));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    cancellation.throwIfCancelled();
    String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    if (START_FAILURE_STATUSES.contains(started.exitValue())) {
      throw new ComponentException(
          "cannot start: " + output.lines().findFirst().orElse(command.get(0)));
    }
    if (started.exitValue() != 0) {
      throw new ComponentException("crashed with exit status " + started.exitValue());
    }
    return output;
  }

  private synchronized Process start(List<String> command, Path log) throws IOException {
    if (closed) {
      throw new CancellationException();
    }
    List<String> fullCommand = new ArrayList<>();
    if (!WINDOWS) {
      fullCommand.addAll(
          List.of("/bin/sh", "-c", WATCHDOG_SCRIPT, directory.toAbsolutePath().toString()));
    }
    fullCommand.addAll(command);
    process =
        new ProcessBuilder(fullCommand)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    return process;
  }

  private static List<ProcessHandle> listProcessTree(Process root) {
    return Stream.concat(Stream.of(root.toHandle()), root.descendants())
        .collect(Collectors.toList());
  }

  private static void kill(Process process) {
    if (WINDOWS) {
      listProcessTree(process).forEach(ProcessHandle::destroyForcibly);
      return;
    }
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      LOG.debug("The watchdog's pipe is closed already", e);
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    OPEN_SUBPROCESSES.remove(this);
    try {
      if (process != null) {
        kill(process);
        process.waitFor(1, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    // The watchdog may be removing the same files.
    File[] files = directory.toFile().listFiles();
    if (files != null) {
      Arrays.stream(files).forEach(File::delete);
      directory.toFile().delete();
    }
  }
}
