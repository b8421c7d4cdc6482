package org.r2o2.protege;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.protege.editor.core.prefs.Preferences;
import org.protege.editor.core.prefs.PreferencesManager;
import org.r2o2.Mode;
import org.r2o2.R2O2Configuration;
import org.r2o2.portfolio.external.ExternalReasonerList;
import org.r2o2.ranking.ModelException;

/** The plugin's settings, stored in Protégé's preferences. A limit of zero means the default. */
final class Settings {
  static final int MIN_MEMORY_MEGABYTES = 64;

  private static final String MODE_KEY = "mode";
  private static final String TIME_LIMIT_KEY = "timeLimitMillis";
  private static final String MEMORY_KEY = "memoryMegabytes";
  private static final String KONCLUDE_KEY = "konclude";
  private static final String MODELS_KEY = "models";
  private static final String REASONER_LIST_KEY = "reasoners";
  private static final String INITIAL_REASONER_LIST =
      System.getProperty(ExternalReasonerList.PROPERTY);
  private static final String KONCLUDE_PROPERTY = "r2o2.konclude";
  private static final String INITIAL_KONCLUDE_PATH = System.getProperty(KONCLUDE_PROPERTY);

  final Mode mode;
  final long timeLimitMillis;
  final int memoryMegabytes;

  /** Empty to search the PATH. */
  final String koncludePath;

  /** The directory that {@code r2o2 train} wrote; empty for the shipped models. */
  final String modelDirectory;

  /** The file that lists the user's own reasoners; empty for none. */
  final String reasonerListPath;

  Settings(
      Mode mode,
      long timeLimitMillis,
      int memoryMegabytes,
      String koncludePath,
      String modelDirectory,
      String reasonerListPath) {
    this.mode = mode;
    this.timeLimitMillis = timeLimitMillis;
    this.memoryMegabytes = memoryMegabytes;
    this.koncludePath = koncludePath;
    this.modelDirectory = modelDirectory;
    this.reasonerListPath = reasonerListPath;
  }

  static Settings load() {
    Preferences preferences = getPreferences();
    String mode = preferences.getString(MODE_KEY, "");
    return new Settings(
        // Another release of the plugin may have stored a mode that this one lacks.
        Arrays.stream(Mode.values())
            .filter(candidate -> candidate.toString().equals(mode))
            .findFirst()
            .orElse(Mode.RACE),
        preferences.getLong(TIME_LIMIT_KEY, 0),
        preferences.getInt(MEMORY_KEY, 0),
        preferences.getString(KONCLUDE_KEY, ""),
        preferences.getString(MODELS_KEY, ""),
        preferences.getString(REASONER_LIST_KEY, ""));
  }

  void save() {
    Preferences preferences = getPreferences();
    preferences.putString(MODE_KEY, mode.toString());
    preferences.putLong(TIME_LIMIT_KEY, timeLimitMillis);
    preferences.putInt(MEMORY_KEY, memoryMegabytes);
    preferences.putString(KONCLUDE_KEY, koncludePath);
    preferences.putString(MODELS_KEY, modelDirectory);
    preferences.putString(REASONER_LIST_KEY, reasonerListPath);
    publishComponentPaths();
  }

  /** A desktop application rarely inherits the PATH of the user's shell. */
  void publishComponentPaths() {
    setOrClearProperty(
        KONCLUDE_PROPERTY, koncludePath.isEmpty() ? INITIAL_KONCLUDE_PATH : koncludePath);
    setOrClearProperty(
        ExternalReasonerList.PROPERTY,
        reasonerListPath.isEmpty() ? INITIAL_REASONER_LIST : reasonerListPath);
  }

  private static void setOrClearProperty(String property, String value) {
    if (value == null) {
      System.clearProperty(property);
    } else {
      System.setProperty(property, value);
    }
  }

  /** Returns the error message for an invalid model directory or reasoner list, or null. */
  String findError() {
    try {
      createBuilder().build();
      return null;
    } catch (ModelException | IllegalArgumentException e) {
      return e.getMessage();
    }
  }

  R2O2Configuration.Builder createBuilder() {
    R2O2Configuration.Builder builder = R2O2Configuration.builder().mode(mode);
    if (timeLimitMillis > 0) {
      builder.timeLimit(Duration.ofMillis(timeLimitMillis));
    }
    if (memoryMegabytes > 0) {
      builder.memoryMegabytes(memoryMegabytes);
    }
    if (!modelDirectory.isEmpty()) {
      builder.models(Path.of(modelDirectory));
    }
    return builder;
  }

  private static Preferences getPreferences() {
    return PreferencesManager.getInstance().getPreferencesForSet("org.r2o2", "reasoner");
  }
}
