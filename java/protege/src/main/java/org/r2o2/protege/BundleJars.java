package org.r2o2.protege;

import com.google.common.base.Optional;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.semanticweb.owlapi.model.OWLOntology;
import org.slf4j.Logger;

/** Converts the OSGi bundles that R2O2 depends on into a class path for worker processes. */
final class BundleJars {
  private static final String FILE_SCHEME = "file:";

  private BundleJars() {}

  /** Logback is left out, because without Protégé's configuration it would print everything. */
  static synchronized List<Path> getWorkerClassPath() throws IOException {
    List<Path> jars = new ArrayList<>();
    for (Class<?> member :
        List.of(BundleJars.class, OWLOntology.class, Optional.class, Inject.class, Logger.class)) {
      Bundle bundle = FrameworkUtil.getBundle(member);
      jars.add(getBundleFile(bundle));
      String bundleClassPath = bundle.getHeaders().get(Constants.BUNDLE_CLASSPATH);
      for (String entry :
          bundleClassPath == null ? new String[0] : bundleClassPath.split("\\s*,\\s*")) {
        URL nestedJar = entry.endsWith(".jar") ? bundle.getEntry(entry) : null;
        if (nestedJar != null) {
          jars.add(extractJar(nestedJar, bundle.getSymbolicName() + "/" + entry));
        }
      }
    }
    return jars;
  }

  /** Protégé's launcher gives a bundle's location as a URI, and its installer as a bare path. */
  private static Path getBundleFile(Bundle bundle) throws IOException {
    String location = bundle.getLocation();
    if (location.startsWith(FILE_SCHEME)) {
      try {
        return Path.of(URI.create(location));
      } catch (IllegalArgumentException e) {
        return Path.of(location.substring(FILE_SCHEME.length()));
      }
    }
    throw new IOException(bundle.getSymbolicName() + " was not installed from a file: " + location);
  }

  /** Copies into the framework's storage directory, which Protégé deletes when it exits. */
  private static Path extractJar(URL nestedJar, String name) throws IOException {
    Path copy = FrameworkUtil.getBundle(BundleJars.class).getDataFile(name).toPath();
    if (!Files.exists(copy)) {
      Files.createDirectories(copy.getParent());
      Path temporaryFile = copy.resolveSibling("partial.tmp");
      try (InputStream in = nestedJar.openStream()) {
        Files.copy(in, temporaryFile, StandardCopyOption.REPLACE_EXISTING);
      }
      Files.move(temporaryFile, copy);
    }
    return copy;
  }
}
