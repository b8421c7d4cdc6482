package org.r2o2.ranking;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The files of a model directory, on disk or on the class path. */
final class ModelDirectory {
  static final ModelDirectory SHIPPED = new ModelDirectory(null);

  private static final String RESOURCES = "/org/r2o2/models/";

  /** Null for the class path. */
  private final Path path;

  private ModelDirectory(Path path) {
    this.path = path;
  }

  static ModelDirectory open(Path path) {
    ModelDirectory directory = new ModelDirectory(path);
    if (!Files.isDirectory(path)) {
      throw directory.createException("there is no such directory", null);
    }
    return directory;
  }

  byte[] read(String file) {
    try {
      return path == null ? readResource(file) : Files.readAllBytes(path.resolve(file));
    } catch (NoSuchFileException e) {
      throw createException(
          file + " is missing; `r2o2 train` writes a complete model directory", e);
    } catch (IOException e) {
      throw createException(file + " is unreadable (" + e + ")", e);
    }
  }

  ModelException createException(String detail, Throwable cause) {
    return new ModelException(path == null ? "R2O2's jar" : path.toString(), detail, cause);
  }

  private static byte[] readResource(String file) throws IOException {
    try (InputStream in = ModelDirectory.class.getResourceAsStream(RESOURCES + file)) {
      if (in == null) {
        throw new NoSuchFileException(RESOURCES + file);
      }
      return in.readAllBytes();
    }
  }
}
