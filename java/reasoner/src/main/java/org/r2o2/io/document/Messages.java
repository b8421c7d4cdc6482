package org.r2o2.io.document;

import java.io.EOFException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Formats paths, library exceptions and excerpts of input for error messages. */
public final class Messages {
  private static final int MAX_LENGTH = 300;

  private Messages() {}

  /** The path as the user wrote it, even if the JVM's locale cannot encode it. */
  public static String formatPath(Path path) {
    String name = path.toString();
    return name.indexOf('\uFFFD') < 0 ? name : path.toUri().getPath();
  }

  /** One line of bounded length, without a URL's password or terminal control characters. */
  public static String abbreviate(Object text) {
    String fullText = String.valueOf(text);
    String start = fullText.substring(0, Math.min(fullText.length(), 10 * MAX_LENGTH));
    start = start.replaceAll("(://[^/\\s:]*):(?!\\d*[/>])[^\\s>]*@", "$1:***@");
    String line = start.replaceAll("[\\s\\p{Cc}\\p{Cf}]+", " ").strip();
    return line.length() <= MAX_LENGTH ? line : line.substring(0, MAX_LENGTH) + "...";
  }

  /** The root cause of {@code error}, without the file name or class name that Java adds. */
  public static String describeCause(Throwable error) {
    Throwable root = error;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof NoSuchFileException) {
      return "no such file";
    }
    if (root instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (root instanceof FileSystemException) {
      return abbreviate(((FileSystemException) root).getReason());
    }
    if (root instanceof UnknownHostException) {
      return "unknown host " + abbreviate(root.getMessage());
    }
    if (root instanceof EOFException) {
      return "it ends too early, so it is probably truncated";
    }
    if (root instanceof NumberFormatException) {
      return "a number is malformed or too large. " + abbreviate(root.getMessage());
    }
    return root.getMessage() == null
        ? root.getClass().getSimpleName()
        : abbreviate(root.getMessage());
  }
}
