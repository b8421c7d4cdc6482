package org.r2o2.portfolio.worker;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.r2o2.portfolio.process.MemoryLimit;

/** The command line of a worker's JVM, which also reads options from the host's environment. */
final class WorkerCommand {
  /** An option that selects a garbage collector, or a file of options that may select one. */
  private static final Pattern COLLECTOR_OPTION =
      Pattern.compile("-XX:(\\+Use\\w+GC\\b|Flags=|VMOptionsFile=)|(^|\\s)[\"']?@");

  /** The first Java that restricts native access and sun.misc.Unsafe by default. */
  private static final int FIRST_RESTRICTING_JAVA = 24;

  /** It is given by name because it depends on every component, and they depend on this package. */
  private static final String MAIN_CLASS = "org.r2o2.portfolio.WorkerMain";

  /** The system properties that locate FaCT++. */
  private static final List<String> FORWARDED_PROPERTIES = List.of("r2o2.factpp", "user.home");

  private WorkerCommand() {}

  /** A {@code memoryMegabytes} of 0 means the default share of the machine's memory. */
  static List<String> build(int memoryMegabytes) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:+IgnoreUnrecognizedVMOptions");
    if (memoryMegabytes > 0) {
      command.add("-Xmx" + memoryMegabytes + "m");
      // An inherited -Xms above this limit would keep the JVM from starting; 0 restores the
      // default.
      command.add("-Xms0");
    } else {
      command.add("-XX:MaxRAMPercentage=" + MemoryLimit.DEFAULT_PERCENT);
    }
    // The JVM does not start if two collectors are selected.
    if (!environmentSelectsCollector()) {
      command.add("-XX:+UseSerialGC");
    }
    if (Runtime.version().feature() >= FIRST_RESTRICTING_JAVA) {
      command.add("--enable-native-access=ALL-UNNAMED");
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    command.addAll(
        List.of(
            "-XX:+ExitOnOutOfMemoryError",
            // These keep a worker that crashes or is killed from leaving files behind.
            "-XX:-UsePerfData",
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash"));
    for (String property : FORWARDED_PROPERTIES) {
      if (System.getProperty(property) != null) {
        command.add("-D" + property + "=" + System.getProperty(property));
      }
    }
    command.add(MAIN_CLASS);
    return command;
  }

  private static boolean environmentSelectsCollector() {
    return Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .map(System::getenv)
        .filter(Objects::nonNull)
        .anyMatch(options -> COLLECTOR_OPTION.matcher(options).find());
  }
}
