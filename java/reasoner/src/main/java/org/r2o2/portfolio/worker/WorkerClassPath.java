package org.r2o2.portfolio.worker;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** Where a worker process finds R2O2, its components and the OWL API. */
public final class WorkerClassPath {
  private static volatile Source source;

  private WorkerClassPath() {}

  /** For a host whose class loaders do not reveal their files, such as an OSGi framework. */
  public static void setSource(Source host) {
    source = host;
  }

  static String get() throws IOException {
    return source == null
        ? getCurrentClassPath()
        : source.files().stream()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
  }

  /** The class path, with what launchers such as Maven and JPype add in their own loaders. */
  private static String getCurrentClassPath() {
    Set<String> entries = new LinkedHashSet<>();
    for (ClassLoader loader = WorkerClassPath.class.getClassLoader();
        loader instanceof URLClassLoader;
        loader = loader.getParent()) {
      for (URL url : ((URLClassLoader) loader).getURLs()) {
        try {
          entries.add(Path.of(url.toURI()).toString());
        } catch (URISyntaxException | RuntimeException e) {
          LoggerFactory.getLogger(WorkerClassPath.class)
              .debug("{} is not a file, so a worker cannot use it", url, e);
        }
      }
    }
    entries.add(System.getProperty("java.class.path"));
    return String.join(File.pathSeparator, entries);
  }

  /** Provides the jars. It is called each time that a worker starts, and never earlier. */
  public interface Source {
    List<Path> files() throws IOException;
  }
}
