package org.r2o2.portfolio.fact;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.r2o2.owlapi.OwlApi;
import org.r2o2.portfolio.component.ComponentException;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.OWLReasonerFactory;

/** FaCT++ through JNI. Its jar and library are loaded from a directory outside the class path. */
public final class FactPlusPlus extends FactFamily {
  private static final String FACTORY =
      "uk.ac.manchester.cs.factplusplus.owlapiv3.FaCTPlusPlusReasonerFactory";
  private static final String JAR = "factpp.jar";
  private static final String LIBRARY = System.mapLibraryName("FaCTPlusPlusJNI");

  /** A JVM can load a JNI library only once. */
  private static OWLReasonerFactory factory;

  private static Path getHomeDirectory() {
    String setting = System.getProperty("r2o2.factpp", System.getenv("R2O2_FACTPP"));
    return setting != null
        ? Path.of(setting)
        : Path.of(System.getProperty("user.home"), ".cache", "r2o2", "factpp");
  }

  @Override
  public String getName() {
    return "factpp";
  }

  @Override
  public String getInstallationAdvice() {
    if (OwlApi.getMajorVersion() > 4) {
      return "its Java classes exist only for OWL API 4";
    }
    if (Files.exists(getHomeDirectory().resolve(JAR))
        && Files.exists(getHomeDirectory().resolve(LIBRARY))) {
      return null;
    }
    return "build FaCT++ 1.6.5 and put its OWL API 4 classes, as "
        + JAR
        + ", and "
        + LIBRARY
        + " into "
        + getHomeDirectory()
        + " or the directory that R2O2_FACTPP names; build.sh does this where there is apt";
  }

  @Override
  protected OWLReasoner createReasoner(OWLOntology ontology) {
    return getFactory().createReasoner(ontology);
  }

  private static synchronized OWLReasonerFactory getFactory() {
    if (factory == null) {
      System.setProperty(
          "factpp.jni.path", getHomeDirectory().resolve(LIBRARY).toAbsolutePath().toString());
      try {
        URL[] jar = {getHomeDirectory().resolve(JAR).toUri().toURL()};
        ClassLoader loader = new URLClassLoader(jar, FactPlusPlus.class.getClassLoader());
        factory = (OWLReasonerFactory) loader.loadClass(FACTORY).getConstructor().newInstance();
      } catch (IOException | ReflectiveOperationException e) {
        throw new ComponentException("cannot load FaCT++ from " + getHomeDirectory(), e);
      }
    }
    return factory;
  }
}
