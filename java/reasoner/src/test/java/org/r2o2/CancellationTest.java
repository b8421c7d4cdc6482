package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.Fixtures.createClass;
import static org.r2o2.Fixtures.findDescendantProcesses;
import static org.r2o2.Fixtures.waitUntil;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.r2o2.core.util.Threads;
import org.semanticweb.elk.reasoner.config.ReasonerConfiguration;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;
import org.semanticweb.owlapi.reasoner.SimpleConfiguration;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/** Interrupts, timeouts, and resource leaks in a long-running host. */
@Timeout(300)
class CancellationTest {
  private static final String INTRACTABLE_AXIOMS = Fixtures.createPigeonholeAxioms(16);

  @Test
  void anInterruptedElkRunDoesNotAffectTheNextOne() {
    new org.semanticweb.elk.reasoner.ReasonerFactory()
        .createReasoner(ReasonerConfiguration.getConfiguration())
        .interrupt();
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            Fixtures.parseOntology("SubClassOf(:A :B)"),
            R2O2Configuration.builder().component("elk"));
    assertTrue(
        reasoner
            .classify()
            .taxonomy()
            .isSubsumed(Fixtures.createClass("A"), Fixtures.createClass("B")));
  }

  private static Duration getCpuTime() {
    return Stream.concat(Stream.of(ProcessHandle.current()), ProcessHandle.current().descendants())
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  private static void assertBecomesIdle(long initialDirectoryCount) {
    waitUntil(
        "the CPU is idle",
        () -> {
          Duration before = getCpuTime();
          java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
          return getCpuTime().minus(before).toMillis() < 40;
        });
    assertEquals(List.of(), findDescendantProcesses("Konclude"));
    assertTrue(Fixtures.countTemporaryDirectories() <= initialDirectoryCount);
  }

  @Test
  @Tag("owlapi4")
  void anInterruptCancelsFactPlusPlus() throws Exception {
    anInterruptCancelsAllWorkAndLeavesTheReasonerUsable("factpp");
  }

  @ParameterizedTest
  @ValueSource(strings = {"race", "hermit", "konclude", "jfact", "more", "qtableau"})
  void anInterruptCancelsAllWorkAndLeavesTheReasonerUsable(String component) throws Exception {
    R2O2Configuration.Builder configuration = R2O2Configuration.builder();
    if (!component.equals("race")) {
      Fixtures.assumeInstalled(component);
      configuration.component(component);
    }
    long directoryCount = Fixtures.countTemporaryDirectories();
    OWLOntology ontology = Fixtures.parseOntology(INTRACTABLE_AXIOMS, "SubClassOf(:A :B)");
    R2O2Reasoner reasoner = Fixtures.createReasoner(ontology, configuration);
    Random random = new Random(1);
    for (int minDelayMillis : new int[] {2, 10, 50, 250, 1500}) {
      Future<Classification> call = Threads.start(reasoner::classify);
      Thread.sleep(minDelayMillis + random.nextInt(minDelayMillis));
      waitUntil(
          "the call ends",
          () -> {
            reasoner.interrupt();
            return call.isDone();
          });
      assertInstanceOf(
          ReasonerInterruptedException.class,
          assertThrows(ExecutionException.class, call::get).getCause());
      assertBecomesIdle(directoryCount);
    }

    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    manager.removeAxioms(ontology, ontology.getAxioms(AxiomType.DISJOINT_CLASSES));
    reasoner.flush();
    assertEquals("B", Fixtures.formatNames(reasoner.getSuperClasses(createClass("A"), true)));
  }

  @Test
  void theTimeoutAppliesToEachCall() {
    long directoryCount = Fixtures.countTemporaryDirectories();
    OWLReasoner reasoner =
        new R2O2ReasonerFactory()
            .createReasoner(
                Fixtures.parseOntology(INTRACTABLE_AXIOMS, "SubClassOf(:A :B)"),
                new SimpleConfiguration(2000));
    assertThrows(TimeOutException.class, reasoner::getUnsatisfiableClasses);
    assertBecomesIdle(directoryCount);
    assertTrue(reasoner.isEntailed(Fixtures.parseAxiom("SubClassOf(:A :B)")));
  }

  @Test
  void concurrentReasonersAreIndependent() throws Exception {
    R2O2Reasoner busyReasoner = Fixtures.createReasoner(INTRACTABLE_AXIOMS);
    Future<Classification> pendingResult = Threads.start(busyReasoner::classify);
    List<Future<String>> results = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      String axioms =
          "SubClassOf(:A ObjectUnionOf(:B :C)) SubClassOf(:B :D"
              + i
              + ") SubClassOf(:C :D"
              + i
              + ")";
      R2O2Reasoner reasoner =
          Fixtures.createReasoner(axioms, Fixtures.createPaddingAxioms(i % 2 * 400));
      results.add(
          Threads.start(
              () -> Fixtures.formatNames(reasoner.getSuperClasses(createClass("A"), true))));
    }
    waitUntil(
        "the busy reasoner has an active component", () -> !busyReasoner.activity().isEmpty());
    busyReasoner.dispose();

    for (int i = 0; i < results.size(); i++) {
      assertEquals("D" + i, results.get(i).get());
    }
    assertThrows(ExecutionException.class, pendingResult::get);
  }

  @Test
  void repeatedCreateChangeAndDisposeLeaksNoResources() {
    OWLOntology tiny =
        Fixtures.parseOntology("SubClassOf(:A ObjectUnionOf(:B :C)) SubClassOf(:B :D)");
    OWLOntology large =
        Fixtures.parseOntology(
            "SubClassOf(:A ObjectUnionOf(:B :C)) SubClassOf(:B :D)",
            Fixtures.createPaddingAxioms(400));
    OWLAxiom change = Fixtures.parseAxiom("SubClassOf(:C :D)");
    IntConsumer iteration =
        index -> {
          OWLOntology ontology = index % 100 == 0 ? large : tiny;
          R2O2Configuration.Builder configuration = R2O2Configuration.builder();
          OWLReasoner reasoner =
              Fixtures.createReasoner(
                  ontology, index % 100 == 50 ? configuration.component("jfact") : configuration);
          ontology.getOWLOntologyManager().addAxiom(ontology, change);
          reasoner.flush();
          assertEquals("D", Fixtures.formatNames(reasoner.getSuperClasses(createClass("A"), true)));
          ontology.getOWLOntologyManager().removeAxiom(ontology, change);
          reasoner.dispose();
        };
    IntStream.range(0, 1000).forEach(iteration);
    long[] before = measureResources();
    IntStream.range(0, 10_000).forEach(iteration);
    long[] after = measureResources();

    long[] tolerances = {8 << 20, 6, 8, 1, 0};
    for (int i = 0; i < tolerances.length; i++) {
      assertTrue(
          after[i] <= before[i] + tolerances[i],
          Arrays.toString(before) + " became " + Arrays.toString(after));
    }
  }

  /** Heap bytes, threads, file handles, child processes and temporary directories. */
  private static long[] measureResources() {
    System.gc();
    Object system = ManagementFactory.getOperatingSystemMXBean();
    return new long[] {
      ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
      ManagementFactory.getThreadMXBean().getThreadCount(),
      system instanceof UnixOperatingSystemMXBean
          ? ((UnixOperatingSystemMXBean) system).getOpenFileDescriptorCount()
          : 0,
      ProcessHandle.current().descendants().count(),
      Fixtures.countTemporaryDirectories()
    };
  }
}
