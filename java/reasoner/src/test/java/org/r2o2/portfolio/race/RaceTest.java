package org.r2o2.portfolio.race;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.r2o2.CrashRecorder;
import org.r2o2.Fixtures;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.ranking.Schedule;
import org.r2o2.taxonomy.Answer;

/** A race carries out its agenda on real threads. tests/test_schedule.py tests the decisions. */
@Timeout(60)
class RaceTest {
  private static final double SHORT_DELAY = 0.02;
  private static final double ONE_HOUR = 3600;

  private final List<String> starts = new CopyOnWriteArrayList<>();
  private final Set<String> activity = ConcurrentHashMap.newKeySet();
  private final Race race =
      new Race(
          OwlProblem.intern(Task.CONSISTENCY, List.of(), List.of(), List.of()),
          new Resources(0, false),
          activity);
  private RacePlan.Predictor predictor;

  /** Answers "consistent", or the wrong "inconsistent" once it has been stopped. */
  private Component createComponent(String name, Consumer<CancellationToken> work) {
    return Fixtures.createComponent(
        name,
        (problem, cancellation) -> {
          starts.add(name);
          work.accept(cancellation);
          return Answer.ofConsistency(!cancellation.isCancelled());
        });
  }

  private static void hang(CancellationToken cancellation) {
    Semaphore stopped = new Semaphore(0);
    try (CancellationToken.Hook ignored = cancellation.onCancel(stopped::release)) {
      stopped.acquireUninterruptibly();
    }
  }

  private static void fail(CancellationToken cancellation) {
    throw new IllegalStateException();
  }

  private String runRace(Schedule schedule, Component... components) {
    RacePlan plan = new RacePlan(List.of(components), () -> schedule, predictor, false);
    Outcome outcome = race.run(plan, new CancellationToken());
    assertTrue(outcome.getAnswer().isConsistent(), "a stopped run's answer was used");
    assertEquals(Set.of(), activity);
    return outcome.getComponent();
  }

  private static Schedule createSchedule(
      double headStart, Map<String, Double> probes, double limit) {
    return new Schedule(List.of(), Map.of("a", headStart, "b", headStart), probes, ONE_HOUR, limit);
  }

  @Test
  void aProbeReleasesItsSlotToTheRankingAndItsChoice() {
    Component best = createComponent("d", cancellation -> {});
    predictor = (_, _) -> Map.of("d", new Prediction(ONE_HOUR, 1, false, false));
    Schedule schedule = createSchedule(SHORT_DELAY, Map.of("c", SHORT_DELAY), Schedule.NEVER);
    Component[] all = {
      createComponent("a", RaceTest::hang),
      createComponent("b", RaceTest::hang),
      createComponent("c", RaceTest::hang),
      best
    };
    assertEquals("d", runRace(schedule, all));
    assertTrue(!starts.contains("b"), starts.toString());
  }

  @Test
  void aComponentThatWouldExhaustTheMemoryRunsOnlyAfterTheOthersHaveFailed() {
    Semaphore hasFailed = new Semaphore(0);
    Prediction slow = new Prediction(ONE_HOUR, 1, false, false);
    predictor = (_, _) -> Map.of("a", slow, "b", new Prediction(0, 1e9, false, true), "c", slow);
    Component[] all = {
      createComponent(
          "a",
          cancellation -> {
            hasFailed.acquireUninterruptibly();
            fail(cancellation);
          }),
      createComponent("b", _ -> {}),
      createComponent(
          "c",
          cancellation -> {
            hasFailed.release();
            fail(cancellation);
          })
    };
    assertEquals("b", runRace(createSchedule(SHORT_DELAY, Map.of(), Schedule.NEVER), all));
    assertEquals(2, starts.indexOf("b"));
  }

  @Test
  void aSlowerComponentStartsOnceTheLeaderHasFarExceededItsPrediction() {
    Prediction slow = new Prediction(ONE_HOUR, 1, false, false);
    predictor = (_, _) -> Map.of("a", new Prediction(SHORT_DELAY, 1, false, false), "b", slow);
    Component[] all = {createComponent("a", RaceTest::hang), createComponent("b", _ -> {})};
    assertEquals("b", runRace(createSchedule(SHORT_DELAY, Map.of(), Schedule.NEVER), all));
  }

  @Test
  void aDefaultThatWasStoppedStartsAgainWhenTheOthersHaveFailed() {
    Semaphore stopped = new Semaphore(0);
    AtomicInteger runs = new AtomicInteger();
    Component slow =
        createComponent(
            "a",
            cancellation -> {
              if (cancellation.isCancelled() || runs.getAndIncrement() == 0) {
                hang(cancellation);
                runs.incrementAndGet();
                stopped.release();
              }
            });
    Component failing =
        createComponent(
            "b",
            cancellation -> {
              stopped.acquireUninterruptibly();
              fail(cancellation);
            });
    assertEquals("a", runRace(createSchedule(ONE_HOUR, Map.of(), SHORT_DELAY), slow, failing));
    assertEquals(2, starts.stream().filter("a"::equals).count());
  }

  @Test
  void aDefaultThatFailsAloneHandsOverWithoutARanking() {
    predictor =
        (_, _) -> {
          starts.add(Agenda.RANKING);
          return Map.of();
        };
    Component[] all = {
      createComponent("a", RaceTest::fail),
      createComponent("b", cancellation -> {}),
      createComponent("c", cancellation -> {})
    };
    assertEquals("b", runRace(createSchedule(ONE_HOUR, Map.of(), Schedule.NEVER), all));
    assertEquals(List.of("a", "b"), starts);
  }

  @Test
  void aDefaultThatReportsProgressKeepsItsRivalsWaiting() {
    Problem heavy =
        OwlProblem.intern(
            Task.CONSISTENCY,
            List.of(Fixtures.parseAxiom("SubClassOf(:A ObjectMinCardinality(10000 :r))")),
            List.of(),
            List.of());
    Component steady =
        createComponent(
            "a",
            cancellation -> {
              for (int step = 0; step < 150; step++) {
                cancellation.reportProgress();
                LockSupport.parkNanos(10_000_000);
              }
            });
    new Race(heavy, new Resources(0, false), activity)
        .run(
            new RacePlan(
                List.of(steady, createComponent("b", _ -> {})),
                () -> createSchedule(1, Map.of(), ONE_HOUR),
                null,
                false),
            new CancellationToken());
    assertEquals(List.of("a"), starts);
  }

  @Test
  void theDefaultStartsBeforeTheScheduleIsRead() {
    Semaphore started = new Semaphore(0);
    Outcome outcome =
        race.run(
            new RacePlan(
                List.of(createComponent("a", cancellation -> started.release())),
                () -> {
                  started.acquireUninterruptibly();
                  return Schedule.FIXED;
                },
                null,
                false),
            new CancellationToken());
    assertEquals("a", outcome.getComponent());
  }

  @Test
  void aCrashIsReportedButAHandOverIsNot() {
    List<Component> components =
        List.of(
            createComponent(
                "limited",
                cancellation -> {
                  throw new HandOverException("the search outgrew its limit");
                }),
            createComponent("broken", RaceTest::fail),
            createComponent("working", cancellation -> {}));
    try (CrashRecorder limited = new CrashRecorder("limited"::equals);
        CrashRecorder broken = new CrashRecorder("broken"::equals)) {
      assertEquals(
          "working",
          race.run(RacePlan.createSequential(components), new CancellationToken()).getComponent());

      limited.assertNoCrash(() -> "an empty problem");
      assertThrows(AssertionError.class, () -> broken.assertNoCrash(() -> "an empty problem"));
    }
  }
}
