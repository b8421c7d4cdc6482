package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.NoAnswerException;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.qtableau.BaselineHeuristic;
import org.r2o2.qtableau.BranchingHeuristic;
import org.r2o2.qtableau.BranchingPolicy;
import org.r2o2.qtableau.ExplorationHeuristic;
import org.r2o2.qtableau.LearnedHeuristic;
import org.r2o2.qtableau.ResourceLimits;
import org.r2o2.qtableau.TableauReasoner;
import org.r2o2.taxonomy.Answer;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * Compares the tableau with HermiT on random ALCH ontologies, under each branching heuristic. The
 * system properties {@code trials} and {@code seed} make a longer run.
 */
class TableauTest {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 600);
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final int WEIGHT_COUNT =
      BranchingPolicy.STATE_FEATURES.size() * BranchingPolicy.CHOICE_FEATURES.size();
  private static final Set<RandomOntology.Feature> NON_ALCH_FEATURES =
      EnumSet.complementOf(
          EnumSet.of(
              RandomOntology.Feature.BOOLEAN,
              RandomOntology.Feature.UNIVERSAL,
              RandomOntology.Feature.HIERARCHY,
              RandomOntology.Feature.RANGE,
              RandomOntology.Feature.ASSERTION,
              RandomOntology.Feature.EQUALITY));

  private static Map<String, BranchingHeuristic> createHeuristics(Random random) {
    Map<String, BranchingHeuristic> heuristics = new LinkedHashMap<>();
    heuristics.put("shipped", new LearnedHeuristic(BranchingPolicy.shipped()));
    heuristics.put("switching", new LearnedHeuristic(BranchingPolicy.shipped(), 2));
    heuristics.put("untrained", new LearnedHeuristic(new BranchingPolicy(new float[WEIGHT_COUNT])));
    heuristics.put(
        "reversed",
        new LearnedHeuristic(
            new BranchingPolicy(negateWeights(BranchingPolicy.shipped().weights()))));
    float[] extremeWeights = {Float.NaN, Float.NEGATIVE_INFINITY, Float.MAX_VALUE};
    float[] weights = new float[WEIGHT_COUNT];
    for (int i = 0; i < WEIGHT_COUNT; i++) {
      weights[i] = (float) random.nextGaussian();
    }
    heuristics.put("random", new LearnedHeuristic(new BranchingPolicy(weights)));
    weights[random.nextInt(WEIGHT_COUNT)] = extremeWeights[random.nextInt(extremeWeights.length)];
    heuristics.put("extreme", new LearnedHeuristic(new BranchingPolicy(weights)));
    heuristics.put(
        "exploring", new ExplorationHeuristic(BranchingPolicy.shipped(), 10, random.nextLong()));
    for (BaselineHeuristic.Kind kind : BaselineHeuristic.Kind.values()) {
      heuristics.put(kind.name(), new BaselineHeuristic(kind));
    }
    return heuristics;
  }

  private static float[] negateWeights(float[] weights) {
    for (int i = 0; i < weights.length; i++) {
      weights[i] = -weights[i];
    }
    return weights;
  }

  /** Odd seeds generate more unions and universal restrictions than the default distribution. */
  private static List<OWLAxiom> generateAxioms(long seed) {
    if (seed % 2 == 0) {
      return new RandomOntology(seed, NON_ALCH_FEATURES).generateAxioms();
    }
    RandomOntology source =
        new RandomOntology(
            seed, NON_ALCH_FEATURES, EnumSet.complementOf(EnumSet.copyOf(NON_ALCH_FEATURES)));
    List<OWLAxiom> axioms = source.generateAxioms();
    for (int i = 0; i < 3; i++) {
      OWLClassExpression union =
          Owl.or(List.of(source.generateExpression(2), source.generateExpression(3)));
      axioms.add(Owl.subClassOf(source.generateExpression(0), union));
    }
    return axioms;
  }

  private static Problem createProblem(OWLOntology ontology, Task task) {
    List<OWLClass> classes = new ArrayList<>(ontology.getClassesInSignature());
    classes.removeIf(OWLClass::isBuiltIn);
    List<OWLAxiom> axioms = new ArrayList<>(ontology.getLogicalAxioms());
    List<OWLNamedIndividual> individuals = new ArrayList<>(ontology.getIndividualsInSignature());
    return PreparedProblem.prepare(
            OwlProblem.intern(task, axioms, classes, individuals), new CancellationToken())
        .getProblem();
  }

  private static Answer solveProblem(Problem problem, BranchingHeuristic heuristic) {
    return new TableauReasoner(
            problem, heuristic, new ResourceLimits(Long.MAX_VALUE, 0, new CancellationToken()))
        .solve();
  }

  @Test
  void everyOrderAgreesWithHermit() {
    List<String> failures = new ArrayList<>();
    int consistentCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      OWLOntology ontology = new Trial(generateAxioms(seed)).getOntology();
      for (Task task : List.of(Task.CLASSIFICATION, Task.REALISATION)) {
        Problem problem = createProblem(ontology, task);
        assertNull(
            Components.getByName("qtableau")
                .distrust(problem.getExpressivity(new CancellationToken())));
        Answer expected =
            Components.getByName("hermit")
                .solve(problem, new Resources(0, true), new CancellationToken());
        consistentCount += task == Task.CLASSIFICATION && expected.isConsistent() ? 1 : 0;
        for (Map.Entry<String, BranchingHeuristic> heuristic :
            createHeuristics(new Random(seed)).entrySet()) {
          Answer actual = solveProblem(problem, heuristic.getValue());
          List<String> differences = actual.findDifferences(expected, 1);
          if (!differences.isEmpty() && (actual.isConsistent() || expected.isConsistent())) {
            failures.add("seed " + seed + ", " + heuristic.getKey() + ": " + differences);
          }
        }
      }
    }
    System.out.println("qtableau: " + consistentCount + " of " + TRIAL_COUNT + " are consistent");
    assertEquals(List.of(), failures);
    assertTrue(consistentCount > TRIAL_COUNT / 2 && consistentCount < TRIAL_COUNT);
  }

  private static R2O2Reasoner createTableauReasoner(String... axioms) {
    return Fixtures.createReasoner(
        Fixtures.parseOntology(axioms), R2O2Configuration.builder().component("qtableau"));
  }

  @Test
  void aResultBlockedByAnUnsatisfiableAncestorIsInvalidated() {
    // While X's successor A is open, B is satisfiable by blocking on A. Then A has a clash.
    for (String[] names : new String[][] {{":B", ":C"}, {":C", ":B"}}) {
      R2O2Reasoner reasoner =
          createTableauReasoner(
              "SubClassOf(:A ObjectIntersectionOf(ObjectSomeValuesFrom(:r :B)",
              "  ObjectSomeValuesFrom(:r :C)))",
              "SubClassOf(" + names[0] + " ObjectSomeValuesFrom(:r :A))",
              "SubClassOf(" + names[1] + " owl:Nothing)",
              "SubClassOf(:X ObjectSomeValuesFrom(:r :A))",
              "SubClassOf(:Y ObjectSomeValuesFrom(:r " + names[0] + "))");
      assertEquals("A B C Nothing X Y", Fixtures.formatNames(reasoner.getUnsatisfiableClasses()));
    }
  }

  @Test
  void aLargeDisjointnessAxiomCoversEachPair() {
    int count = 40;
    StringBuilder members = new StringBuilder();
    List<String> axioms = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      members.append(" :C").append(i);
      for (int j = 0; j < i; j++) {
        axioms.add(
            "SubClassOf(:P" + i + "x" + j + " ObjectIntersectionOf(:C" + i + " :C" + j + "))");
      }
    }
    axioms.add("DisjointClasses(" + members + ")");
    R2O2Reasoner reasoner = createTableauReasoner(axioms.toArray(new String[0]));
    assertEquals(count * (count - 1) / 2 + 1, reasoner.getUnsatisfiableClasses().getSize());
  }

  @Test
  void unsatisfiabilityPropagatesAlongALongSuccessorChain() {
    int length = 20_000;
    String chain =
        IntStream.range(0, length)
            .mapToObj(i -> "SubClassOf(:C" + i + " ObjectSomeValuesFrom(:r :C" + (i + 1) + "))")
            .collect(Collectors.joining("\n"));
    R2O2Reasoner reasoner =
        createTableauReasoner(chain, "SubClassOf(:C" + length + " owl:Nothing)");
    assertEquals(length + 2, reasoner.getUnsatisfiableClasses().getSize());
  }

  @Test
  void refusesOntologiesOutsideAlch() {
    R2O2Reasoner reasoner =
        createTableauReasoner(
            "SubClassOf(:A ObjectMinCardinality(2 :r :B))", "FunctionalObjectProperty(:r)");
    NoAnswerException refusal = assertThrows(NoAnswerException.class, reasoner::classify);
    assertTrue(refusal.getMessage().contains("minimum cardinalities"), refusal::getMessage);
  }
}
