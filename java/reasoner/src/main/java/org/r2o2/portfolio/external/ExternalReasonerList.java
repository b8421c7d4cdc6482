package org.r2o2.portfolio.external;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the properties file in which a user lists reasoners. docs/own-corpus.md has the keys. */
public final class ExternalReasonerList {
  /** Names the file. Without it, the environment variable R2O2_REASONERS does. */
  public static final String PROPERTY = "r2o2.reasoners";

  private static final Pattern KEY = Pattern.compile("([a-z][a-z0-9-]*)\\.(factory|jars|trust)");

  /** These would clash with other columns of the measurement tables. */
  private static final Set<String> RESERVED_NAMES = Set.of("r2o2", "limit", "metrics");

  private static final long MAX_FILE_BYTES = 1 << 20;

  private final Path file;
  private final Properties entries = new Properties();
  private final Predicate<String> isBuiltInName;

  private ExternalReasonerList(Path file, Predicate<String> isBuiltInName) {
    this.file = file.toAbsolutePath();
    this.isBuiltInName = isBuiltInName;
  }

  /**
   * The reasoners in the file that this process is configured with, sorted by name. None of their
   * code is loaded.
   *
   * @throws IllegalArgumentException naming the file and its error
   */
  public static List<ExternalReasoner> readConfigured(Predicate<String> isBuiltInName) {
    String setting = System.getProperty(PROPERTY, System.getenv("R2O2_REASONERS"));
    if (setting == null || setting.isEmpty()) {
      return List.of();
    }
    ExternalReasonerList list = new ExternalReasonerList(Path.of(setting), isBuiltInName);
    list.load();
    return list.listNames().stream().map(list::createReasoner).collect(Collectors.toList());
  }

  private void load() {
    try {
      if (Files.size(file) > MAX_FILE_BYTES) {
        throw createError("it is larger than 1 MB, so it is no list of reasoners");
      }
      // A backslash is no escape here, so that Windows paths can be pasted.
      String text = Files.readString(file).replaceFirst("^\uFEFF", "").replace("\\", "\\\\");
      try (Reader reader = new StringReader(text)) {
        entries.load(reader);
      }
    } catch (NoSuchFileException e) {
      throw createError("there is no such file");
    } catch (CharacterCodingException e) {
      throw createError("it is not UTF-8 text");
    } catch (IOException e) {
      throw createError("it is unreadable (" + e + ")");
    }
  }

  private Set<String> listNames() {
    Set<String> names = new TreeSet<>();
    for (String key : new TreeSet<>(entries.stringPropertyNames())) {
      Matcher parts = KEY.matcher(key);
      if (!parts.matches()) {
        throw createError(
            "'"
                + key
                + "' is not NAME.factory, NAME.jars or NAME.trust, with a name of lower-case"
                + " letters, digits and -");
      }
      names.add(parts.group(1));
    }
    return names;
  }

  private ExternalReasoner createReasoner(String name) {
    if (RESERVED_NAMES.contains(name) || isBuiltInName.test(name)) {
      throw createError("the name " + name + " is taken");
    }
    List<Path> jars = new ArrayList<>();
    for (String location : getRequiredValue(name + ".jars").split(",")) {
      jars.addAll(listJars(location.strip()));
    }
    return new ExternalReasoner(
        name, getRequiredValue(name + ".factory"), jars, parseTrustLevel(name + ".trust"));
  }

  private List<Path> listJars(String location) {
    try {
      Path path = file.resolveSibling(location);
      if (Files.isRegularFile(path)) {
        return List.of(path);
      }
      try (Stream<Path> files = Files.list(path)) {
        List<Path> jars =
            files.filter(f -> f.toString().endsWith(".jar")).sorted().collect(Collectors.toList());
        if (jars.isEmpty()) {
          throw createError(path + " holds no jars");
        }
        return jars;
      }
    } catch (IOException | InvalidPathException e) {
      throw createError("'" + location + "' is neither a jar nor a readable directory");
    }
  }

  private ExternalReasoner.TrustLevel parseTrustLevel(String key) {
    String value = entries.getProperty(key, "none").strip();
    return Arrays.stream(ExternalReasoner.TrustLevel.values())
        .filter(level -> level.toString().equalsIgnoreCase(value))
        .findFirst()
        .orElseThrow(
            () -> createError(key + " is '" + value + "'; choose from none, el, sriq, all"));
  }

  private String getRequiredValue(String key) {
    String value = entries.getProperty(key, "").strip();
    if (value.isEmpty()) {
      throw createError("it lacks " + key);
    }
    return value;
  }

  private IllegalArgumentException createError(String reason) {
    return new IllegalArgumentException("cannot use the reasoners in " + file + ": " + reason);
  }
}
