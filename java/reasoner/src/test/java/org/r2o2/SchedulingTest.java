package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.Fixtures.createClass;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.BufferingMode;
import org.semanticweb.owlapi.reasoner.InferenceType;

/** Fallback and the modes, with components that fail, hang or answer incorrectly. */
@Timeout(120)
class SchedulingTest {
  /** The union is outside EL. */
  private static final String FERRY_AXIOMS =
      "SubClassOf(:Ferry ObjectUnionOf(:Sailer :Steamer)) SubClassOf(:Sailer :Vessel) SubClassOf(:Steamer :Vessel)";

  private static final OWLOntology LARGE_ONTOLOGY =
      Fixtures.parseOntology(FERRY_AXIOMS, Fixtures.createPaddingAxioms(400));

  private static Component createThrowingComponent(String name, Error error) {
    return Fixtures.createComponent(
        name,
        (problem, cancellation) -> {
          throw error;
        });
  }

  /**
   * HermiT under a name that the models do not know, so that it keeps its position in the order.
   */
  private static Component createFallback(String name) {
    return Fixtures.createComponent(
        name,
        (p, cancellation) ->
            Components.getByName("hermit").solve(p, new Resources(0, false), cancellation));
  }

  private static Answer createFlatTaxonomy(Problem problem) {
    return Answer.ofHierarchy(
        TaxonomyBuilder.ofClasses(new OwlProblem(problem).getClasses()).build());
  }

  private static Classification classify(Mode mode, Component... components) {
    R2O2Configuration configuration = R2O2Configuration.builder().mode(mode).build();
    return new R2O2Reasoner(
            LARGE_ONTOLOGY, configuration, BufferingMode.BUFFERING, List.of(components))
        .classify();
  }

  private static void assertCorrect(Classification result) {
    assertTrue(result.taxonomy().isSubsumed(createClass("Ferry"), createClass("Vessel")));
    assertFalse(result.taxonomy().isSubsumed(createClass("Ferry"), createClass("Sailer")));
  }

  @Test
  void fallsBackAfterEachFailure() {
    Classification result =
        classify(
            Mode.RACE,
            createThrowingComponent("first", new StackOverflowError()),
            createThrowingComponent("second", new OutOfMemoryError()),
            createFallback("third"));
    assertCorrect(result);
    assertEquals("third", result.component());
    assertTrue(result.failures().get(0).startsWith("first: java.lang.StackOverflowError"));
  }

  @Test
  void paperModeFallsBackToo() {
    Classification result =
        classify(
            Mode.PAPER,
            createFallback("unranked"),
            createThrowingComponent("konclude", new LinkageError()));
    assertCorrect(result);
    assertEquals(1, result.failures().size());
  }

  @Test
  void anAlternativeReplacesAHangingDefaultWhoseLateAnswerIsDiscarded() {
    AtomicBoolean cancelled = new AtomicBoolean();
    Component hanging =
        Fixtures.createComponent(
            "konclude",
            (problem, cancellation) -> {
              Fixtures.waitUntil("the hanging component is cancelled", cancellation::isCancelled);
              cancelled.set(true);
              return createFlatTaxonomy(problem);
            });
    assertCorrect(classify(Mode.RACE, hanging, createFallback("alternative")));
    Fixtures.waitUntil("the hanging component has returned", cancelled::get);
  }

  @Test
  void aRivalMayWinTheRealisationAndTheEngineAnswersLaterQueries() {
    OWLOntology ontology =
        Fixtures.parseOntology(
            "SubClassOf(:Bird ObjectUnionOf(:Albatross :Flock)) ClassAssertion(:Bird :a)",
            "SymmetricObjectProperty(:meets) ObjectPropertyAssertion(:meets :b :a)",
            Fixtures.createPigeonholeAxioms(16),
            Fixtures.createPaddingAxioms(400));
    OWLNamedIndividual a = Owl.FACTORY.getOWLNamedIndividual(IRI.create(Fixtures.NAMESPACE, "a"));
    OWLNamedIndividual b = Owl.FACTORY.getOWLNamedIndividual(IRI.create(Fixtures.NAMESPACE, "b"));
    Set<OWLClass> types = Set.of(createClass("Bird"), createClass("Albatross"));
    Component rival =
        Fixtures.createComponent(
            "hermit",
            (problem, cancellation) ->
                switch (problem.getTask()) {
                  case CONSISTENCY -> Answer.ofConsistency(true);
                  case REALISATION -> Answer.ofTypes(Map.of(a, types, b, Set.of()));
                  case CLASSIFICATION -> {
                    var hierarchy = TaxonomyBuilder.ofClasses(new OwlProblem(problem).getClasses());
                    hierarchy.addSubsumption(createClass("Flock"), Owl.NOTHING);
                    hierarchy.addSubsumption(createClass("Bird"), createClass("Albatross"));
                    yield Answer.ofHierarchy(hierarchy.build());
                  }
                });
    R2O2Reasoner reasoner =
        new R2O2Reasoner(
            ontology,
            R2O2Configuration.builder().build(),
            BufferingMode.BUFFERING,
            List.of(Components.getByName("saturation"), rival));

    reasoner.precomputeInferences(InferenceType.CLASS_ASSERTIONS);

    assertEquals(Set.of(a), reasoner.getInstances(createClass("Albatross"), false).getFlattened());
    OWLObjectProperty meets =
        Owl.FACTORY.getOWLObjectProperty(IRI.create(Fixtures.NAMESPACE, "meets"));
    assertEquals(Set.of(b), reasoner.getObjectPropertyValues(a, meets).getFlattened());
  }

  @Test
  void theErrorListsEachFailureWhenAllComponentsFail() {
    String message =
        assertThrows(
                NoAnswerException.class,
                () ->
                    classify(
                        Mode.RACE,
                        createThrowingComponent("one", new LinkageError("no library")),
                        createThrowingComponent("two", new StackOverflowError())))
            .getMessage();
    assertTrue(
        message.contains("one: java.lang.LinkageError: no library") && message.contains("two:"),
        message);
  }

  @Test
  void verifyNeedsTwoIndependentComponentsThatAgree() {
    Component hermit = Components.getByName("hermit");
    Component other = createFallback("other");
    Classification agreed = classify(Mode.VERIFY, hermit, Components.getByName("more"), other);
    assertCorrect(agreed);
    assertTrue(agreed.component().contains("+") && agreed.component().contains("other"));

    String singleEngineMessage =
        assertThrows(
                NoAnswerException.class,
                () -> classify(Mode.VERIFY, hermit, Components.getByName("more")))
            .getMessage();
    assertTrue(singleEngineMessage.contains("no independent"), singleEngineMessage);

    Component incorrect =
        Fixtures.createComponent(
            "incorrect", (problem, cancellation) -> createFlatTaxonomy(problem));
    String disagreement =
        assertThrows(NoAnswerException.class, () -> classify(Mode.VERIFY, hermit, incorrect))
            .getMessage();
    assertTrue(
        disagreement.contains("disagree") && disagreement.contains(" SubClassOf urn:t#"),
        disagreement);
  }

  @Test
  void incompleteComponentsAnswerOnlyOnRequestAndReportADoubt() {
    assertTrue(
        Fixtures.createReasoner(LARGE_ONTOLOGY, R2O2Configuration.builder())
            .classify()
            .isComplete());

    Classification approximate =
        Fixtures.createReasoner(LARGE_ONTOLOGY, R2O2Configuration.builder().mode(Mode.APPROXIMATE))
            .classify();
    assertCorrect(approximate);
    assertEquals(approximate.component().equals("trowl"), !approximate.isComplete());

    Classification trowl =
        Fixtures.createReasoner(LARGE_ONTOLOGY, R2O2Configuration.builder().component("trowl"))
            .classify();
    assertCorrect(trowl);
    Classification elk =
        Fixtures.createReasoner(LARGE_ONTOLOGY, R2O2Configuration.builder().component("elk"))
            .classify();
    assertFalse(elk.taxonomy().isSubsumed(createClass("Ferry"), createClass("Vessel")));
    assertEquals("elk is not reliable with unions", elk.doubt());
  }

  @Test
  void theRankingListsComponentsByTheirStartAndTheRestWithReasons() {
    List<Candidate> ranking =
        Fixtures.createReasoner(LARGE_ONTOLOGY, R2O2Configuration.builder()).rank();
    assertEquals(Components.listAll().size(), ranking.size());
    assertEquals("saturation", ranking.get(0).name());
    assertEquals(0, ranking.get(0).startSeconds());
    assertTrue(ranking.get(0).predictedSeconds() > 0);
    assertTrue(ranking.get(1).startSeconds() > 0);
    assertTrue(ranking.get(1).startSeconds() <= ranking.get(2).startSeconds());
    Candidate last = ranking.get(ranking.size() - 1);
    assertEquals("trowl: not reliable with unions", last.name() + ": " + last.ruledOutBecause());
  }

  @Test
  void theRankingShowsThatDelegatesWaitForTheEncodingOfData() {
    OWLOntology ontology =
        Fixtures.parseOntology(
            "HasKey(:Ferry (:owner) ()) ClassAssertion(:Ferry :a) ClassAssertion(:Ferry :b)",
            FERRY_AXIOMS,
            Fixtures.createPaddingAxioms(400));
    List<Candidate> ranking = Fixtures.createReasoner(ontology, R2O2Configuration.builder()).rank();
    assertEquals(Components.listAll().size(), ranking.size());
    assertEquals(List.of(), ranking.get(0).notes());
    Candidate hermit = ranking.stream().filter(c -> c.name().equals("hermit")).findAny().get();
    assertTrue(hermit.notes().contains("data, rules and keys are encoded first"));
  }

  @Test
  void aForcedStrategyTakesKeysUnencodedAndIsNoSecondOpinion() {
    OWLOntology ontology =
        Fixtures.parseOntology(
            "HasKey(:Ferry (:owner) ()) ClassAssertion(:Ferry :a) ClassAssertion(:Ferry :b)",
            FERRY_AXIOMS);
    Component strategy = Components.getByName("saturation-restarts");
    Classification result =
        Fixtures.createReasoner(ontology, R2O2Configuration.builder().component(strategy.getName()))
            .classify();
    assertCorrect(result);
    assertEquals(strategy.getName(), result.component());
    assertThrows(
        NoAnswerException.class,
        () -> classify(Mode.VERIFY, Components.getByName("saturation"), strategy));
  }

  @Test
  void aRacedRealisationAgreesWithHermitAndLeavesTheEngineUsable() {
    OWLOntology ontology =
        Fixtures.parseOntology(
            "ClassAssertion(:Ferry :a) ClassAssertion(:Sailer :b) Declaration(NamedIndividual(:c))",
            FERRY_AXIOMS,
            Fixtures.createPaddingAxioms(400));
    R2O2Reasoner reasoner = Fixtures.createReasoner(ontology, R2O2Configuration.builder());
    assertEquals(
        Fixtures.createReasoner(ontology, R2O2Configuration.builder().component("hermit"))
            .realise(),
        reasoner.realise());
    assertEquals(2, reasoner.getInstances(createClass("Vessel"), false).getFlattened().size());
    assertEquals("saturation", reasoner.classify().component());
  }

  @Test
  void withoutModelsThereIsNoPredictionInAnyMode() {
    for (Mode mode : Mode.values()) {
      R2O2Reasoner reasoner =
          Fixtures.createReasoner(
              LARGE_ONTOLOGY, R2O2Configuration.builder().mode(mode).withoutModels());
      List<Candidate> ranking = reasoner.rank();
      assertEquals("saturation", ranking.get(0).name());
      assertTrue(ranking.stream().allMatch(c -> Double.isNaN(c.predictedSeconds())), mode.name());
    }
    assertFalse(R2O2Configuration.builder().models(Path.of("none")).build().usesModels());
  }
}
