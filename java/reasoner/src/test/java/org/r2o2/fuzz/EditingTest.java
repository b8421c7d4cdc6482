package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.r2o2.CrashRecorder;
import org.r2o2.Fixtures;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.UnsupportedOntologyException;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/** After any sequence of edits, queries and interrupts, a reasoner answers as a new one does. */
class EditingTest {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 300);
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final int STEP_COUNT = 16;
  private static final int MAX_INTERRUPT_DELAY_NANOS = 300_000;

  /** With these features, most edits force a recompilation, which tests no incremental update. */
  private static final Set<RandomOntology.Feature> RECOMPILING_FEATURES =
      Set.of(
          RandomOntology.Feature.DATA,
          RandomOntology.Feature.KEY,
          RandomOntology.Feature.RULE,
          RandomOntology.Feature.TOP_ROLE);

  private int comparisonCount;
  private int interruptCount;

  @Test
  void answersEqualThoseOfANewReasoner() throws InterruptedException {
    int refusedCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      try {
        runSequence(seed);
      } catch (UnsupportedOntologyException | TimeOutException e) {
        refusedCount++;
      }
    }
    String summary =
        "%d sequences, %d aborted, %d answers compared, %d calls interrupted"
            .formatted(TRIAL_COUNT, refusedCount, comparisonCount, interruptCount);
    System.out.println(summary);
    assertTrue(refusedCount < 0.2 * TRIAL_COUNT && interruptCount > 0, summary);
  }

  private void runSequence(long seed) throws InterruptedException {
    RandomOntology source =
        new RandomOntology(
            seed,
            seed % 4 < 2 ? RECOMPILING_FEATURES : Set.of(),
            switch ((int) (seed % 8)) {
              case 3 -> Set.of(RandomOntology.Feature.DATA_RICH);
              case 0, 1, 2 -> Set.of(RandomOntology.Feature.ASSERTION);
              default -> Set.of();
            });
    Random random = new Random(seed * 0x9E3779B97F4A7C15L + 1);
    List<OWLAxiom> axioms = source.generateAxioms();
    OWLOntology ontology = new Trial(axioms).getOntology();
    List<String> history = new ArrayList<>(List.of("seed " + seed + ": " + axioms));
    R2O2Reasoner reasoner = createReasoner(ontology);
    try (CrashRecorder crashes = new CrashRecorder(component -> true)) {
      for (int step = 0; step < STEP_COUNT; step++) {
        if (step > 0 && random.nextInt(5) < 2) {
          for (int count = random.nextInt(4) == 0 ? 3 : 1; count > 0; count--) {
            history.add(applyRandomEdit(ontology, axioms, source, random));
          }
          reasoner.flush();
          continue;
        }
        RandomQuery query = RandomQuery.create(source, random);
        history.add(query.description());
        int delayNanos = random.nextInt(MAX_INTERRUPT_DELAY_NANOS);
        if (random.nextInt(8) == 0) {
          queryWithInterrupt(reasoner, query, delayNanos, random.nextBoolean());
        }
        R2O2Reasoner fresh = createReasoner(ontology);
        try {
          assertEquals(
              query.evaluateOn(fresh),
              query.evaluateOn(reasoner),
              () -> String.join("\n", history));
          crashes.assertNoCrash(() -> String.join("\n", history));
          comparisonCount++;
        } finally {
          fresh.dispose();
        }
      }
    } finally {
      reasoner.dispose();
    }
  }

  private static String applyRandomEdit(
      OWLOntology ontology, List<OWLAxiom> axioms, RandomOntology source, Random random) {
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    if (random.nextInt(5) < 2 && !axioms.isEmpty()) {
      OWLAxiom removed = axioms.remove(random.nextInt(axioms.size()));
      manager.removeAxiom(ontology, removed);
      return "remove " + removed;
    }
    axioms.add(source.generateAxiom());
    manager.addAxiom(ontology, axioms.getLast());
    return "add " + axioms.getLast();
  }

  /** Interrupts either the calling thread beforehand, or the reasoner at a random moment. */
  private void queryWithInterrupt(
      R2O2Reasoner reasoner, RandomQuery query, int delayNanos, boolean interruptsThread)
      throws InterruptedException {
    Thread interrupter =
        Thread.ofPlatform()
            .start(() -> {
              LockSupport.parkNanos(delayNanos);
              reasoner.interrupt();
            });
    if (interruptsThread) {
      Thread.currentThread().interrupt();
    }
    try {
      query.evaluateOn(reasoner);
    } catch (ReasonerInterruptedException e) {
      interruptCount++;
    } finally {
      Thread.interrupted();
      interrupter.join();
    }
  }

  private static R2O2Reasoner createReasoner(OWLOntology ontology) {
    return Fixtures.createReasoner(
        ontology, R2O2Configuration.builder().timeLimit(Duration.ofSeconds(2)));
  }
}
