package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.NoAnswerException;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.UnsupportedOntologyException;
import org.r2o2.core.preprocess.Normalizer;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.preprocess.roles.RoleAutomata;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.explain.Justifier;
import org.r2o2.explain.RepairRanking;
import org.r2o2.fuzz.RandomOntology.Feature;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.SWRLRule;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;

/**
 * Checks the explanations of random entailments. {@code -Dentailments} and {@code -Dseed} size a
 * run.
 */
class RandomProofsTest {
  private static final int ENTAILMENT_COUNT = Integer.getInteger("entailments", 150);
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final int MAX_GOALS_PER_ONTOLOGY = 6;

  @Test
  void justificationsAreSufficientAndMinimalAndEachStepFollows() {
    ExplanationChecker checker = new ExplanationChecker();
    int searchCount = 0;
    int wideningCount = 0;
    int refusedCount = 0;
    long seed = FIRST_SEED;
    for (; checker.getJustificationCount() < ENTAILMENT_COUNT; seed++) {
      RandomOntology generator = createGenerator(seed);
      List<OWLAxiom> axioms = generator.generateAxioms();
      if (!meetsGlobalRestrictions(axioms)) {
        continue;
      }
      OWLOntology ontology = ReferenceReasoner.createOntology(axioms);
      Justifier justifier = new Justifier(ontology, new R2O2ReasonerFactory()::createReasoner);
      try {
        List<OWLAxiom> goals = selectGoals(ontology, generator, seed);
        for (OWLAxiom goal : goals) {
          List<List<OWLAxiom>> justifications = justifier.justify(goal, 1);
          assertEquals(1, justifications.size(), "justifications of " + goal);
          assertTrue(ontology.getAxioms().containsAll(justifications.getFirst()));
          // A tautology would count as an entailment without testing a trace.
          if (!justifications.getFirst().isEmpty()) {
            checker.checkJustification(justifier, goal, justifications.getFirst());
          }
        }
        searchCount += goals.size();
        wideningCount += justifier.getWideningCount();
      } catch (UnsupportedOntologyException | NoAnswerException e) {
        refusedCount++;
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("seed " + seed + ": " + e, e);
      }
    }
    String summary =
        "%s; %d of %d traces widened; %d of %d ontologies refused"
            .formatted(checker, wideningCount, searchCount, refusedCount, seed - FIRST_SEED);
    System.out.println(summary);
    assertTrue(wideningCount < 0.1 * searchCount, summary);
    assertTrue(refusedCount < 0.15 * (seed - FIRST_SEED), summary);
  }

  @Test
  void aCounterexampleIsConsistentWithTheOntologyAndViolatesTheStatement() {
    ExplanationChecker checker = new ExplanationChecker();
    // Rules and keys would apply to the names that a counterexample gives to unnamed elements.
    Set<Feature> excluded =
        Set.of(Feature.RULE, Feature.KEY, Feature.DATA, Feature.CHAIN, Feature.TRANSITIVE);
    int checkedCount = 0;
    int missingCount = 0;
    for (long seed = FIRST_SEED; checkedCount < Math.max(40, ENTAILMENT_COUNT / 20); seed++) {
      RandomOntology generator = new RandomOntology(seed, excluded);
      List<OWLAxiom> axioms = generator.generateAxioms();
      OWLAxiom statement =
          seed % 2 == 0
              ? Owl.subClassOf(generator.generateExpression(1), generator.generateExpression(2))
              : Owl.FACTORY.getOWLClassAssertionAxiom(
                  generator.generateExpression(2), generator.pickNamedIndividual());
      OWLOntology ontology = ReferenceReasoner.createOntology(axioms);
      Justifier justifier = new Justifier(ontology, new R2O2ReasonerFactory()::createReasoner);
      if (!meetsGlobalRestrictions(Stream.concat(axioms.stream(), Stream.of(statement)).toList())
          || !statement.getAnonymousIndividuals().isEmpty()
          || !justifier.justify(statement, 1).isEmpty()) {
        continue;
      }
      List<OWLAxiom> counterexample = justifier.findCounterexample(statement);
      if (counterexample.isEmpty()) {
        // The engine has handed over.
        assertTrue(++missingCount <= checkedCount / 50, "seed " + seed);
        continue;
      }
      List<OWLAxiom> extended = new ArrayList<>(axioms);
      extended.addAll(counterexample);
      checker.checkEntailment(extended, Justifier.INCONSISTENCY, false);
      List<OWLAxiom> contradiction = new ArrayList<>(counterexample);
      contradiction.add(statement);
      checker.checkEntailment(contradiction, Justifier.INCONSISTENCY, true);
      checkedCount++;
    }
  }

  @Test
  void repairsHaveTheCountsOfAFreshClassification() {
    int checkedCount = 0;
    for (long seed = FIRST_SEED; checkedCount < 25; seed++) {
      List<OWLAxiom> axioms =
          new RandomOntology(
                  seed, Set.of(Feature.RULE, Feature.DATA, Feature.CHAIN, Feature.TRANSITIVE))
              .generateAxioms();
      Set<OWLClass> unsatisfiable = findUnsatisfiableClasses(axioms);
      if (unsatisfiable.size() < 2) {
        continue;
      }
      Map<OWLAxiom, Integer> expected = new HashMap<>();
      for (OWLAxiom axiom : axioms) {
        List<OWLAxiom> others = axioms.stream().filter(other -> !other.equals(axiom)).toList();
        expected.put(axiom, unsatisfiable.size() - findUnsatisfiableClasses(others).size());
      }
      Justifier justifier =
          new Justifier(
              ReferenceReasoner.createOntology(axioms), new R2O2ReasonerFactory()::createReasoner);
      Map<OWLAxiom, Integer> actual =
          RepairRanking.rankRepairs(justifier, unsatisfiable, axioms, 3);
      assertTrue(expected.entrySet().containsAll(actual.entrySet()), "seed " + seed);
      assertEquals(
          expected.values().stream()
              .filter(count -> count > 0)
              .sorted(Comparator.reverseOrder())
              .limit(3)
              .toList(),
          List.copyOf(actual.values()),
          "seed " + seed);
      checkedCount++;
    }
  }

  @Test
  void aJustificationHasAnAxiomThatOnlyNamesAnIndividualForARule() {
    OWLOntology ontology =
        Fixtures.parseOntology(
            "SubClassOf(:A ObjectHasValue(:r :c)) SubClassOf(:A :B)",
            "DLSafeRule(Body(ClassAtom(owl:Thing Variable(:x))) Head(ClassAtom(owl:Nothing Variable(:x))))");
    Justifier justifier = new Justifier(ontology, new R2O2ReasonerFactory()::createReasoner);
    assertEquals(2, justifier.justify(Justifier.INCONSISTENCY, 1).getFirst().size());
  }

  @Test
  void anInterruptCancelsATraceAndLeavesTheJustifierUsable() throws InterruptedException {
    OWLOntology ontology =
        Fixtures.parseOntology(
            Fixtures.createPigeonholeAxioms(16), "SubClassOf(:A :B) SubClassOf(:B :C)");
    Justifier justifier = new Justifier(ontology, new R2O2ReasonerFactory()::createReasoner);
    FutureTask<?> search =
        new FutureTask<>(
            () -> justifier.justify(Fixtures.parseAxiom("SubClassOf(:Flock owl:Nothing)"), 1));
    Thread thread = Thread.ofPlatform().daemon().start(search);
    Thread.sleep(200);
    thread.interrupt();
    ExecutionException failure =
        assertThrows(ExecutionException.class, () -> search.get(10, TimeUnit.SECONDS));
    assertInstanceOf(ReasonerInterruptedException.class, failure.getCause());
    assertEquals(
        2, justifier.justify(Fixtures.parseAxiom("SubClassOf(:A :C)"), 1).getFirst().size());
  }

  /**
   * Without those of OWL 2 DL, HermiT refuses, and all models may be too large for the SAT oracle.
   */
  private static boolean meetsGlobalRestrictions(List<OWLAxiom> axioms) {
    CancellationToken token = new CancellationToken();
    Problem input = OwlProblem.intern(Task.CONSISTENCY, axioms, List.of(), List.of());
    Expressivity expressivity = Normalizer.normalize(input, token).getExpressivity(token);
    return !expressivity.misusesComplexProperty()
        && new RoleAutomata(expressivity.getRoleBox(), Bound.WEAKER, token).isRegular();
  }

  private static RandomOntology createGenerator(long seed) {
    Set<Feature> required =
        switch ((int) (seed % 4)) {
          case 0 -> Set.of(Feature.RULE_RICH, Feature.REFERENCE_FRAGMENT);
          case 1 -> Set.of(Feature.DATA_RICH);
          default -> Set.of();
        };
    return new RandomOntology(seed, Set.of(Feature.DATA_UNKNOWN), required);
  }

  /** Entailments that are not asserted: atomic ones, and random axioms of any kind. */
  private static List<OWLAxiom> selectGoals(
      OWLOntology ontology, RandomOntology generator, long seed) {
    OWLReasoner reasoner = new R2O2ReasonerFactory().createReasoner(ontology);
    try {
      if (!reasoner.isConsistent()) {
        return List.of(Justifier.INCONSISTENCY);
      }
      List<OWLAxiom> goals =
          new ArrayList<>(new TreeSet<>(new Entailments(ontology).query(reasoner, seed, false)));
      goals.removeIf(RandomProofsTest::isTrivial);
      for (OWLAxiom axiom : generator.generateAxioms(4)) {
        if (!(axiom instanceof SWRLRule)
            && axiom.getAnonymousIndividuals().isEmpty()
            && reasoner.isEntailed(axiom)) {
          goals.add(axiom);
        }
      }
      goals.removeIf(ontology::containsAxiom);
      Collections.shuffle(goals, new Random(seed));
      return goals.subList(0, Math.min(MAX_GOALS_PER_ONTOLOGY, goals.size()));
    } finally {
      reasoner.dispose();
    }
  }

  private static boolean isTrivial(OWLAxiom axiom) {
    return axiom instanceof OWLSubClassOfAxiom inclusion
        ? inclusion.getSubClass().isOWLNothing()
            || inclusion.getSuperClass().isOWLThing()
            || inclusion.getSubClass().equals(inclusion.getSuperClass())
        : axiom instanceof OWLClassAssertionAxiom assertion
            && assertion.getClassExpression().isOWLThing();
  }

  /** Empty for an inconsistent ontology. */
  private static Set<OWLClass> findUnsatisfiableClasses(List<OWLAxiom> axioms) {
    OWLReasoner reasoner =
        new R2O2ReasonerFactory().createReasoner(ReferenceReasoner.createOntology(axioms));
    try {
      return reasoner.isConsistent()
          ? reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom()
          : Set.of();
    } finally {
      reasoner.dispose();
    }
  }
}
