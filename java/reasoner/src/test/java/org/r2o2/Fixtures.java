package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.taxonomy.Answer;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.FunctionalSyntaxDocumentFormat;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectInverseOf;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.reasoner.NodeSet;

/** Factories for test ontologies and reasoners, and checks for leaked processes and directories. */
public final class Fixtures {
  public static final String NAMESPACE = "urn:t#";
  private static final int WAIT_TIMEOUT_SECONDS = 30;

  private Fixtures() {}

  /** An ontology of axioms in functional syntax, whose names have the empty prefix. */
  public static OWLOntology parseOntology(String... axioms) {
    String document =
        "Prefix(:=<" + NAMESPACE + ">) Ontology(\n" + String.join("\n", axioms) + "\n)";
    try {
      return OWLManager.createOWLOntologyManager()
          .loadOntologyFromOntologyDocument(
              new StringDocumentSource(
                  document, IRI.create("urn:t"), new FunctionalSyntaxDocumentFormat(), null));
    } catch (OWLOntologyCreationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  public static OWLAxiom parseAxiom(String text) {
    return parseOntology(text).getLogicalAxioms().iterator().next();
  }

  public static OWLClassExpression parseExpression(String text) {
    return ((OWLSubClassOfAxiom) parseAxiom("SubClassOf(owl:Thing " + text + ")")).getSuperClass();
  }

  public static OWLClass createClass(String name) {
    return Owl.FACTORY.getOWLClass(IRI.create(NAMESPACE, name));
  }

  /** The short names of the entities, sorted and separated by spaces. */
  public static String formatNames(Iterable<? extends OWLObject> entities) {
    Set<String> names = new TreeSet<>();
    for (OWLObject entity : entities) {
      String name = entity.getSignature().iterator().next().getIRI().getShortForm();
      names.add(entity instanceof OWLObjectInverseOf ? name + "-" : name);
    }
    return String.join(" ", names);
  }

  public static String formatNames(NodeSet<? extends OWLObject> nodes) {
    return formatNames(nodes.getFlattened());
  }

  /**
   * A pigeonhole problem: a tableau needs time exponential in {@code holeCount} to prove the class
   * Flock unsatisfiable.
   */
  public static String createPigeonholeAxioms(int holeCount) {
    StringBuilder axioms = new StringBuilder();
    for (int pigeon = 0; pigeon <= holeCount; pigeon++) {
      axioms.append("SubClassOf(:Flock ObjectUnionOf(");
      for (int hole = 0; hole < holeCount; hole++) {
        axioms.append(" :P").append(pigeon).append('H').append(hole);
      }
      axioms.append("))\n");
    }
    for (int hole = 0; hole < holeCount; hole++) {
      axioms.append("DisjointClasses(");
      for (int pigeon = 0; pigeon <= holeCount; pigeon++) {
        axioms.append(" :P").append(pigeon).append('H').append(hole);
      }
      axioms.append(")\n");
    }
    return axioms.toString();
  }

  /** A tree of Pad classes, which makes an ontology too large to be scheduled as tiny. */
  public static String createPaddingAxioms(int axiomCount) {
    return IntStream.range(0, axiomCount)
        .mapToObj(i -> "SubClassOf(:Pad" + (i + 1) + " :Pad" + i / 4 + ")")
        .collect(Collectors.joining("\n"));
  }

  public static R2O2Reasoner createReasoner(
      OWLOntology ontology, R2O2Configuration.Builder configuration) {
    return new R2O2ReasonerFactory().createReasoner(ontology, configuration.build());
  }

  public static R2O2Reasoner createReasoner(String... axioms) {
    return createReasoner(parseOntology(axioms), R2O2Configuration.builder());
  }

  /** A stub component that is trusted with every problem and delegates to {@code behaviour}. */
  public static Component createComponent(
      String name, BiFunction<Problem, CancellationToken, Answer> behaviour) {
    return new Component() {
      @Override
      public String getName() {
        return name;
      }

      @Override
      public String distrust(Expressivity expressivity) {
        return null;
      }

      @Override
      public Answer solve(Problem problem, Resources resources, CancellationToken cancellation) {
        return behaviour.apply(problem, cancellation);
      }
    };
  }

  /** Skips the test, giving the reason, where a native component is not installed. */
  public static void assumeInstalled(String component) {
    String installationAdvice = Components.getByName(component).getInstallationAdvice();
    Assumptions.assumeTrue(
        installationAdvice == null, () -> component + " is not installed: " + installationAdvice);
  }

  /** The corpus files below a compressed size, shuffled; fails if there are none. */
  public static List<Path> listCorpusFiles(long maxBytes, Random random) throws IOException {
    List<Path> files;
    try (Stream<Path> entries =
        Files.list(Path.of(System.getenv("R2O2_SHARED"), "corpus", "ontologies"))) {
      files =
          new ArrayList<>(
              entries.filter(file -> file.toFile().length() < maxBytes).sorted().toList());
    }
    assertFalse(files.isEmpty(), "the corpus has no file under " + maxBytes + " bytes");
    Collections.shuffle(files, random);
    return files;
  }

  /** The descendants of this process whose command lines contain the text. */
  public static List<ProcessHandle> findDescendantProcesses(String text) {
    return ProcessHandle.current()
        .descendants()
        .filter(process -> process.info().commandLine().orElse("").contains(text))
        .collect(Collectors.toList());
  }

  public static long countTemporaryDirectories() {
    File[] directories =
        new File(System.getProperty("java.io.tmpdir"))
            .listFiles((directory, name) -> name.startsWith("r2o2-"));
    return Objects.requireNonNull(directories).length;
  }

  /** Polls until {@code condition} holds; fails after {@link #WAIT_TIMEOUT_SECONDS}. */
  public static void waitUntil(String description, BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(WAIT_TIMEOUT_SECONDS);
    while (!condition.getAsBoolean()) {
      assertTrue(
          System.nanoTime() < deadline,
          "timed out after " + WAIT_TIMEOUT_SECONDS + " s waiting until " + description);
      java.util.concurrent.locks.LockSupport.parkNanos(2_000_000);
    }
  }
}
