package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.Fixtures.createClass;
import static org.r2o2.Fixtures.findDescendantProcesses;
import static org.r2o2.Fixtures.waitUntil;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.r2o2.core.util.Threads;
import org.r2o2.owlapi.OwlApi;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.konclude.Konclude;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.BufferingMode;

/**
 * Components that crash, hang or return invalid output, in the host, in a worker and in a
 * subprocess.
 */
@Timeout(180)
@EnabledOnOs(value = OS.LINUX, disabledReason = "it reads command lines of processes")
class IsolationTest {
  private static final String OWL_XML_START_TAG =
      "<Ontology xmlns='http://www.w3.org/2002/07/owl#'>";

  private static final String SMALL_AXIOMS =
      "SubClassOf(:Ferry ObjectSomeValuesFrom(:carries :Car)) SubClassOf(:Car :Load)"
          + " SubClassOf(ObjectSomeValuesFrom(:carries :Load) :Carrier)"
          + " SubClassOf(:Empty ObjectIntersectionOf(:Ferry :Car)) DisjointClasses(:Carrier :Load)";

  @TempDir Path directory;

  @AfterEach
  void restoreKonclude() {
    System.clearProperty("r2o2.konclude");
  }

  private static R2O2Reasoner createPigeonholeReasoner(
      int holeCount, R2O2Configuration.Builder configuration) {
    return Fixtures.createReasoner(
        Fixtures.parseOntology(
            Fixtures.createPigeonholeAxioms(holeCount), Fixtures.createPaddingAxioms(400)),
        configuration);
  }

  private void replaceKonclude(String script) throws IOException {
    Path executable =
        Files.writeString(directory.resolve("Konclude"), "#!/bin/sh\n" + script + "\n");
    assertTrue(executable.toFile().setExecutable(true));
    System.setProperty("r2o2.konclude", executable.toString());
  }

  /** The fixed schedule starts Konclude before HermiT, whatever the shipped models say. */
  private static R2O2Reasoner createKoncludeFirstReasoner(Mode mode) {
    return new R2O2Reasoner(
        Fixtures.parseOntology(
            Fixtures.createPigeonholeAxioms(3), Fixtures.createPaddingAxioms(400)),
        R2O2Configuration.builder().mode(mode).withoutModels().build(),
        BufferingMode.BUFFERING,
        List.of(Components.getByName("konclude"), Components.getByName("hermit")));
  }

  private static void assertCorrect(Classification result) {
    assertEquals(Set.of(createClass("Flock")), result.taxonomy().unsatisfiable());
    assertTrue(result.taxonomy().isSubsumed(createClass("Pad5"), createClass("Pad0")));
  }

  @Test
  void answersCorrectlyAfterTheFirstComponentIsKilled() throws Exception {
    Fixtures.assumeInstalled("konclude");
    // The real executable runs, but on a task that it cannot finish before the test finds it.
    Path intractableFile = directory.resolve("endless.ofn");
    Files.writeString(
        intractableFile,
        "Prefix(:=<urn:t#>) Ontology(" + Fixtures.createPigeonholeAxioms(16) + ")");
    replaceKonclude(
        "exec " + Konclude.findExecutable() + " classification -w 2 -i " + intractableFile);
    R2O2Reasoner reasoner = createKoncludeFirstReasoner(Mode.PAPER);
    Future<Classification> result = Threads.start(reasoner::classify);

    waitUntil(
        "Konclude runs", () -> !findDescendantProcesses(intractableFile.toString()).isEmpty());
    findDescendantProcesses(intractableFile.toString()).forEach(ProcessHandle::destroyForcibly);

    assertCorrect(result.get());
    assertEquals(List.of("konclude: crashed with exit status 137"), result.get().failures());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kill -SEGV $$",
        "exec sleep 600",
        "while :; do :; done",
        "exit 0",
        "echo nonsense > out.owx",
        "echo \"" + OWL_XML_START_TAG + "\" > out.owx",
        "echo \"" + OWL_XML_START_TAG + "</Ontology>\" > out.owx",
        "echo '{error} cannot parse'; echo \""
            + OWL_XML_START_TAG
            + "<SubClassOf><Class IRI='http://www.w3.org/2002/07/owl#Thing'/>"
            + "<Class IRI='http://www.w3.org/2002/07/owl#Nothing'/></SubClassOf></Ontology>\" > out.owx",
      })
  void fallsBackFromABrokenKonclude(String script) throws IOException {
    long initialDirectoryCount = Fixtures.countTemporaryDirectories();
    replaceKonclude(script);
    // Only a race ends a script that never returns; the other faults must be noticed without a
    // rival.
    Mode mode = script.startsWith("while") || script.contains("sleep") ? Mode.RACE : Mode.PAPER;
    Classification result = createKoncludeFirstReasoner(mode).classify();

    assertCorrect(result);
    assertNotEquals("konclude", result.component());
    waitUntil(
        "the subprocess has exited",
        () ->
            findDescendantProcesses(directory.toString()).isEmpty()
                && findDescendantProcesses("sleep 600").isEmpty());
    waitUntil(
        "the temporary directory is deleted",
        () -> Fixtures.countTemporaryDirectories() <= initialDirectoryCount);
  }

  @Test
  void koncludeMissesNoTypeInARealisation() {
    R2O2Reasoner reasoner =
        new R2O2Reasoner(
            Fixtures.parseOntology(
                "SubClassOf(:A :C) SubClassOf(:C :D) SubClassOf(:D ObjectComplementOf(ObjectUnionOf(:C :E)))",
                "EquivalentClasses(:B ObjectSomeValuesFrom(:r ObjectComplementOf(:A)))",
                "ObjectPropertyAssertion(:r :b :c)",
                "DisjointClasses("
                    + IntStream.range(0, 50)
                        .mapToObj(i -> ":F" + i)
                        .collect(Collectors.joining(" "))
                    + ")",
                "ClassAssertion(:F0 :d)"),
            R2O2Configuration.builder().build(),
            BufferingMode.BUFFERING,
            List.of(Components.getByName("konclude"), Components.getByName("hermit")));
    assertEquals("b", Fixtures.formatNames(reasoner.getInstances(createClass("B"), false)));
  }

  @Test
  void detectsADeadlockWithoutASecondComponent() throws IOException {
    replaceKonclude("i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done; exec sleep 600");
    R2O2Reasoner reasoner =
        createPigeonholeReasoner(3, R2O2Configuration.builder().component("konclude"));
    String message = assertThrows(NoAnswerException.class, reasoner::classify).getMessage();
    assertTrue(message.contains("deadlocked"), message);
  }

  @Test
  @Tag("owlapi4")
  void aFactPlusPlusWorkerThatDiesIsReplaced() {
    assertDeadWorkerIsReplaced("factpp");
  }

  @Test
  void aJFactWorkerThatDiesIsReplaced() {
    assertDeadWorkerIsReplaced("jfact");
  }

  private static void assertDeadWorkerIsReplaced(String component) {
    Fixtures.assumeInstalled(component);
    R2O2Reasoner reasoner =
        createPigeonholeReasoner(16, R2O2Configuration.builder().component(component));
    Future<Classification> result = Threads.start(reasoner::classify);
    waitUntil(
        "the run fails",
        () -> {
          findDescendantProcesses("WorkerMain").forEach(ProcessHandle::destroyForcibly);
          return result.isDone();
        });

    assertInstanceOf(
        NoAnswerException.class, assertThrows(ExecutionException.class, result::get).getCause());
    waitUntil("the workers have exited", () -> findDescendantProcesses("WorkerMain").isEmpty());
    assertCorrect(
        createPigeonholeReasoner(3, R2O2Configuration.builder().component(component)).classify());
  }

  /** The ways in which a worker process fails. */
  enum WorkerFault {
    KILLED("worker process"),
    FROZEN(null),
    CORRUPTED("damaged reply");

    private final String expectedFailure;

    WorkerFault(String expectedFailure) {
      this.expectedFailure = expectedFailure;
    }
  }

  /** The handling of faults does not depend on the OWL API, so the build for 5 tries only one. */
  private static Stream<String> selectComponents(String... components) {
    return Stream.of(components).limit(OwlApi.getMajorVersion() > 4 ? 1 : components.length);
  }

  static Stream<Arguments> listWorkerFaults() {
    return selectComponents("hermit", "factpp", "jfact")
        .flatMap(name -> Stream.of(WorkerFault.values()).map(fault -> Arguments.of(name, fault)));
  }

  @ParameterizedTest
  @MethodSource("listWorkerFaults")
  void fallsBackFromABrokenWorker(String name, WorkerFault fault) throws Exception {
    Fixtures.assumeInstalled(name);
    ProcessHandle worker = createSuspendedWorker();
    // The DisjointClasses axiom raises the weight, so that HermiT runs in a worker.
    String disjointClasses =
        IntStream.range(0, 300).mapToObj(i -> ":D" + i).collect(Collectors.joining(" "));
    R2O2Reasoner reasoner =
        createSequentialReasoner(
            Fixtures.parseOntology(
                SMALL_AXIOMS,
                name.equals("hermit") ? "DisjointClasses(" + disjointClasses + ")" : ""),
            FaultInjector.wrapComponent(
                "broken", Components.getByName(name), (problem, cancellation) -> problem),
            "saturation",
            () -> fault == WorkerFault.FROZEN && FaultInjector.isWaitingForWorker());
    try {
      Future<Classification> result = Threads.start(reasoner::classify);
      if (fault != WorkerFault.FROZEN) {
        waitUntil(
            "the worker has the job", () -> result.isDone() || FaultInjector.isWaitingForWorker());
      }
      if (fault == WorkerFault.KILLED) {
        worker.destroyForcibly();
      } else if (fault == WorkerFault.CORRUPTED) {
        Path output = Path.of("/proc/" + worker.pid() + "/fd/1");
        Files.writeString(output, "\nr2o2-reply 1 pairs 2 3\n", StandardOpenOption.WRITE);
      }

      assertFallbackAnswered(result.get(), fault.expectedFailure);
      waitUntil("the worker has exited", () -> !worker.isAlive());
    } finally {
      worker.destroyForcibly();
    }
  }

  /**
   * Starts the only worker, which therefore gets the next job, and suspends it so that it cannot
   * finish early.
   */
  private static ProcessHandle createSuspendedWorker() throws Exception {
    findDescendantProcesses("WorkerMain").forEach(ProcessHandle::destroyForcibly);
    waitUntil("all workers have exited", () -> findDescendantProcesses("WorkerMain").isEmpty());
    Fixtures.createReasoner(
            Fixtures.parseOntology("SubClassOf(:A :B)"),
            R2O2Configuration.builder().component("jfact"))
        .classify();
    ProcessHandle worker = findDescendantProcesses("WorkerMain").get(0);
    assertEquals(0, new ProcessBuilder("sh", "-c", "kill -STOP " + worker.pid()).start().waitFor());
    return worker;
  }

  static Stream<Arguments> listInProcessFaults() {
    return selectComponents("elk", "saturation", "hermit", "more", "trowl", "qtableau")
        .flatMap(
            name -> Stream.of(FaultInjector.Kind.values()).map(kind -> Arguments.of(name, kind)));
  }

  @ParameterizedTest
  @MethodSource("listInProcessFaults")
  void fallsBackFromABrokenInProcessComponent(String name, FaultInjector.Kind kind) {
    String fallback = name.equals("elk") ? "hermit" : "elk";
    try (FaultInjector injector = new FaultInjector(kind)) {
      R2O2Reasoner reasoner =
          createSequentialReasoner(
              Fixtures.parseOntology(SMALL_AXIOMS),
              injector.injectInto(Components.getByName(name)),
              fallback,
              () -> kind == FaultInjector.Kind.HANG && injector.wasTriggered());
      assertFallbackAnswered(reasoner.classify(), kind.expectedFailure);
      assertTrue(injector.wasTriggered(), "the component never triggered the fault");
    }
  }

  /** On any machine, the fallback starts only after the broken component has failed or hangs. */
  private static R2O2Reasoner createSequentialReasoner(
      OWLOntology ontology, Component broken, String fallback, BooleanSupplier hangs) {
    AtomicReference<R2O2Reasoner> reasoner = new AtomicReference<>();
    Component next =
        FaultInjector.wrapComponent(
            "next",
            Components.getByName(fallback),
            (problem, cancellation) -> {
              waitUntil(
                  "the fault is triggered",
                  () -> hangs.getAsBoolean() || !reasoner.get().activity().contains("broken"));
              return problem;
            });
    R2O2Configuration configuration = R2O2Configuration.builder().build();
    reasoner.set(
        new R2O2Reasoner(ontology, configuration, BufferingMode.BUFFERING, List.of(broken, next)));
    return reasoner.get();
  }

  /**
   * A hanging component is cancelled, not listed as a failure; {@code expectedFailure} is then
   * null.
   */
  private static void assertFallbackAnswered(Classification result, String expectedFailure) {
    assertEquals(Set.of(createClass("Empty")), result.taxonomy().unsatisfiable());
    assertTrue(result.taxonomy().isSubsumed(createClass("Ferry"), createClass("Carrier")));
    assertFalse(result.taxonomy().isSubsumed(createClass("Carrier"), createClass("Ferry")));
    assertEquals("next", result.component());
    if (expectedFailure == null) {
      assertEquals(List.of(), result.failures());
    } else {
      assertTrue(
          result.failures().toString().contains(expectedFailure), result.failures().toString());
    }
  }

  @Test
  void theHostSurvivesAComponentThatRunsOutOfMemory() {
    R2O2Reasoner overLimit =
        Fixtures.createReasoner(
            Fixtures.parseOntology("SubClassOf(:A ObjectExactCardinality(20000 :r :B))"),
            R2O2Configuration.builder().component("hermit").memoryMegabytes(96));
    String message = assertThrows(NoAnswerException.class, overLimit::classify).getMessage();
    assertTrue(message.contains("memory"), message);
  }

  @ParameterizedTest
  @CsvSource({"konclude, classification", "jfact, WorkerMain"})
  void childProcessesExitWhenTheHostIsKilled(String component, String command) throws Exception {
    Fixtures.assumeInstalled(component);
    Process host =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + directory,
                "-cp",
                System.getProperty("java.class.path"),
                Host.class.getName(),
                component)
            .start();
    Supplier<List<ProcessHandle>> findChildren =
        () ->
            host.descendants()
                .filter(p -> p.info().commandLine().orElse("").contains(command))
                .collect(Collectors.toList());
    waitUntil(
        "the child runs",
        () -> findChildren.get().size() >= (component.equals("konclude") ? 3 : 1));
    List<ProcessHandle> orphans = findChildren.get();

    host.destroyForcibly().waitFor();

    // A zombie process has no command.
    waitUntil(
        "the child processes have exited",
        () -> orphans.stream().allMatch(p -> p.info().command().isEmpty()));
    waitUntil("the temporary files are deleted", () -> directory.toFile().list().length == 0);
  }

  /** A host process whose classification does not terminate. */
  static final class Host {
    private Host() {}

    public static void main(String[] arguments) {
      createPigeonholeReasoner(16, R2O2Configuration.builder().component(arguments[0])).classify();
    }
  }
}
