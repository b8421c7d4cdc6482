package org.r2o2.portfolio.external;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.ComponentException;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;

/**
 * Runs an external reasoner inside a worker, on a class path of its own: it may bring any release
 * of the OWL API. Only text crosses between the two class paths.
 */
public final class ExternalReasonerLoader extends URLClassLoader {
  private static final String DRIVER = ExternalReasonerDriver.class.getName();
  private static final String OWL_API = "org/semanticweb/owlapi/model/OWLOntology.class";
  private static final Map<List<String>, ExternalReasonerLoader> LOADERS_BY_JARS =
      new ConcurrentHashMap<>();

  private ExternalReasonerLoader(List<String> jars) {
    super(new URL[0], ClassLoader.getPlatformClassLoader());
    jars.forEach(jar -> add(URI.create(jar)));
    // Two releases of the OWL API on one path would find each other's parsers.
    if (findResource(OWL_API) == null) {
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        add(Path.of(entry).toUri());
      }
    }
  }

  /**
   * Solves a problem with an external reasoner.
   *
   * @param launchArguments the factory's class name, and then the URIs of the jars
   * @param problem gives the task, classes and individuals; the axioms are in the text
   */
  public static Answer solve(
      List<String> launchArguments,
      OwlProblem problem,
      InputStream text,
      CancellationToken cancellation) {
    ExternalReasonerLoader loader =
        LOADERS_BY_JARS.computeIfAbsent(
            launchArguments.subList(1, launchArguments.size()), ExternalReasonerLoader::new);
    Map<String, List<String>> superclassesByIri =
        loader.invokeDriver(launchArguments.get(0), problem.getTask(), text, cancellation);
    if (superclassesByIri == null) {
      return Answer.ofHierarchy(ClassTaxonomies.createInconsistent(problem.getClasses()));
    }
    if (problem.getTask() == Task.REALISATION) {
      return toTypes(superclassesByIri, problem);
    }
    TaxonomyBuilder<OWLClass> builder = TaxonomyBuilder.ofClasses(problem.getClasses());
    superclassesByIri.forEach((sub, superclasses) ->
        superclasses.forEach(s -> builder.addSubsumption(getClassByIri(sub), getClassByIri(s))));
    return Answer.ofHierarchy(builder.build());
  }

  private static Answer toTypes(Map<String, List<String>> superclassesByIri, OwlProblem problem) {
    Set<OWLClass> expectedClasses = new HashSet<>(problem.getClasses());
    Map<OWLNamedIndividual, Set<OWLClass>> types = new HashMap<>();
    for (OWLNamedIndividual individual : problem.getIndividuals()) {
      Set<OWLClass> individualTypes = new HashSet<>();
      superclassesByIri
          .get(individual.getIRI().toString())
          .forEach(type -> individualTypes.add(getClassByIri(type)));
      individualTypes.retainAll(expectedClasses);
      types.put(individual, individualTypes);
    }
    return Answer.ofTypes(types);
  }

  private static OWLClass getClassByIri(String iri) {
    return Owl.FACTORY.getOWLClass(IRI.create(iri));
  }

  @SuppressWarnings("unchecked")
  private Map<String, List<String>> invokeDriver(
      String factory, Task task, InputStream text, CancellationToken cancellation) {
    Function<Runnable, AutoCloseable> onCancel = cancellation::onCancel;
    Thread thread = Thread.currentThread();
    ClassLoader previousLoader = thread.getContextClassLoader();
    thread.setContextClassLoader(this);
    try {
      return (Map<String, List<String>>)
          loadClass(DRIVER)
              .getMethod("solve", String.class, String.class, InputStream.class, Function.class)
              .invoke(null, factory, task.name(), text, onCancel);
    } catch (InvocationTargetException e) {
      throw createException(e.getCause(), factory);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw createException(e, factory);
    } finally {
      thread.setContextClassLoader(previousLoader);
    }
  }

  private static ComponentException createException(Throwable failure, String factory) {
    if (failure instanceof ClassNotFoundException && factory.equals(failure.getMessage())) {
      return new ComponentException("its jars have no class " + factory);
    }
    if (failure instanceof InvocationTargetException
        || failure instanceof ExceptionInInitializerError && failure.getCause() != null) {
      return createException(failure.getCause(), factory);
    }
    return new ComponentException(
        failure instanceof LinkageError
            ? "its jars lack a library, or need another release of the OWL API or Java: " + failure
            : failure.toString());
  }

  /** The driver is R2O2's, but has to be linked against the external reasoner's OWL API. */
  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!name.equals(DRIVER)) {
      return super.findClass(name);
    }
    try (InputStream in =
        ExternalReasonerLoader.class.getResourceAsStream("ExternalReasonerDriver.class")) {
      byte[] code = in.readAllBytes();
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private void add(URI entry) {
    try {
      addURL(entry.toURL());
    } catch (MalformedURLException e) {
      throw new ComponentException("cannot read " + entry, e);
    }
  }
}
