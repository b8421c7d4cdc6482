package org.r2o2.io.document;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Converts loosely formatted URI references into URIs and paths. */
public final class Locations {
  private Locations() {}

  /** Resolves a reference that may hold spaces, backslashes or non-ASCII letters. */
  public static URI resolve(URI base, String reference) {
    StringBuilder escaped = new StringBuilder();
    String text = reference.strip().replace('\\', '/').replaceAll("%(?!\\p{XDigit}{2})", "%25");
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      if (b <= ' ' || "\"<>^`{|}[]".indexOf(b) >= 0) {
        escaped.append(String.format("%%%02X", b & 0xff));
      } else {
        escaped.append((char) b);
      }
    }
    // URI.resolve("") wrongly drops the last segment, and leaves "file:name" unresolved.
    String relative = escaped.toString().replaceFirst("^file:(?!/)", "");
    if (relative.matches("[A-Za-z]:/.*")) {
      return URI.create("file:///" + relative);
    }
    return relative.isEmpty() ? base : base.resolve(relative);
  }

  public static URI removeCredentials(URI location) {
    return URI.create(location.toString().replaceFirst("^([^/]*//)[^/?#]*@", "$1"));
  }

  public static boolean isFile(URI location) {
    return "file".equalsIgnoreCase(location.getScheme());
  }

  /** Only the form "file:///" reaches the file system byte for byte, whatever the locale. */
  public static Path toPath(URI file) {
    String host = file.getRawAuthority();
    if (host != null && !host.equals("localhost")) {
      throw new DocumentException(Messages.abbreviate(file) + ": it is a file on another machine");
    }
    return Path.of(URI.create("file://" + file.getRawPath()));
  }
}
