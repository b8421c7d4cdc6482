package org.r2o2.protege.driver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.protege.editor.owl.model.inference.ReasonerStatus;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.search.EntitySearcher;

/**
 * Times Start reasoner, Synchronize reasoner and selections, with a class displayed in the Entities
 * tab. Each step has two times: until the window is usable, and until its views are complete.
 */
final class StartupBenchmark {
  private static final int RUN_COUNT = 3;
  private static final int IDEAL_VALUE_COUNT = 3;

  private final ProtegeDriver protege;
  private final String reasoner;
  private final OWLOntology ontology;
  private final OWLDataFactory factory;

  StartupBenchmark(ProtegeDriver protege, String reasoner) {
    this.protege = protege;
    this.reasoner = reasoner;
    ontology = protege.model.getActiveOntology();
    factory = protege.model.getOWLDataFactory();
  }

  void runBenchmark() {
    OWLClass displayedClass = chooseClass();
    protege.selectEntity(displayedClass);
    timeStep("first start", 1, run -> prepareStart());
    SwingDriver.saveScreenshot(reasoner + "-class");
    timeStep(
        "synchronise, new subclass",
        RUN_COUNT,
        run ->
            prepareSynchronisation(
                factory.getOWLSubClassOfAxiom(
                    factory.getOWLClass(IRI.create("urn:benchmark#Class" + run)), displayedClass)));
    timeStep(
        "synchronise, new individual",
        RUN_COUNT,
        run ->
            prepareSynchronisation(
                factory.getOWLClassAssertionAxiom(
                    displayedClass,
                    factory.getOWLNamedIndividual(IRI.create("urn:benchmark#individual" + run)))));
    timeStep("later start", RUN_COUNT, run -> prepareStart());
    List<OWLNamedIndividual> individuals = rankIndividuals();
    timeStep("select an individual", 1, run -> () -> protege.selectEntity(individuals.get(0)));
    protege.selectEntity(
        individuals.stream().filter(this::hasInferredType).findFirst().orElse(individuals.get(0)));
    protege.waitForCompleteViews();
    SwingDriver.saveScreenshot(reasoner + "-individual");
  }

  /** Reports the medians. {@code setUp} is not timed, and returns the action that is. */
  private void timeStep(String name, int runCount, IntFunction<Runnable> setUp) {
    List<Double> usableSeconds = new ArrayList<>();
    List<Double> completeSeconds = new ArrayList<>();
    double maxEventSeconds = 0;
    for (int run = 0; run < runCount; run++) {
      Runnable action = setUp.apply(run);
      SwingDriver.waitForIdleEventQueue();
      SwingDriver.resetMaxLatency();
      long startNanos = System.nanoTime();
      action.run();
      protege.assertStatus(ReasonerStatus.INITIALIZED);
      SwingDriver.waitForIdleEventQueue();
      usableSeconds.add(SwingDriver.getElapsedSeconds(startNanos));
      protege.waitForCompleteViews();
      completeSeconds.add(SwingDriver.getElapsedSeconds(startNanos));
      maxEventSeconds = Math.max(maxEventSeconds, SwingDriver.resetMaxLatency());
    }
    DriverActivator.printReport(
        "%-7s %-28s %6.2f s, views complete %6.2f s, longest freeze %5.2f s",
        reasoner, name, getMedian(usableSeconds), getMedian(completeSeconds), maxEventSeconds);
  }

  private Runnable prepareStart() {
    protege.clickReasonerMenu("None");
    protege.clickReasonerMenu(reasoner);
    return () -> protege.clickReasonerMenu("Start reasoner");
  }

  private Runnable prepareSynchronisation(OWLAxiom axiom) {
    protege.addAxiom(axiom);
    protege.assertStatus(ReasonerStatus.OUT_OF_SYNC);
    return () -> protege.clickReasonerMenu("Synchronize reasoner");
  }

  /** Prefers a class with few asserted instances, so that Protégé's own rendering costs little. */
  private OWLClass chooseClass() {
    Comparator<OWLClass> byInstanceCount =
        Comparator.comparing(candidate -> ontology.getClassAssertionAxioms(candidate).size());
    return ontology.getClassesInSignature().stream()
        .filter(candidate -> !candidate.isBuiltIn())
        .filter(candidate -> !ontology.getClassAssertionAxioms(candidate).isEmpty())
        .min(byInstanceCount.thenComparing(Comparator.naturalOrder()))
        .orElse(factory.getOWLThing());
  }

  /** Puts first the individuals that have a few inferred property values, to fit a screenshot. */
  private List<OWLNamedIndividual> rankIndividuals() {
    Map<OWLIndividual, Integer> valueCounts = new HashMap<>();
    for (OWLObjectPropertyAssertionAxiom assertion :
        ontology.getAxioms(AxiomType.OBJECT_PROPERTY_ASSERTION)) {
      if (!ontology.getObjectSubPropertyAxiomsForSubProperty(assertion.getProperty()).isEmpty()) {
        valueCounts.merge(assertion.getSubject(), 1, Integer::sum);
      }
      for (OWLObjectPropertyExpression inverse :
          EntitySearcher.getInverses(assertion.getProperty(), ontology)) {
        if (!ontology.containsAxiom(
            factory.getOWLObjectPropertyAssertionAxiom(
                inverse, assertion.getObject(), assertion.getSubject()))) {
          valueCounts.merge(assertion.getObject(), 1, Integer::sum);
        }
      }
    }
    Comparator<OWLNamedIndividual> byDeviation =
        Comparator.comparing(
            individual -> Math.abs(valueCounts.getOrDefault(individual, 0) - IDEAL_VALUE_COUNT));
    List<OWLNamedIndividual> individuals = new ArrayList<>(ontology.getIndividualsInSignature());
    individuals.sort(byDeviation.thenComparing(Comparator.naturalOrder()));
    return individuals;
  }

  private boolean hasInferredType(OWLNamedIndividual individual) {
    return protege.model.getReasoner().getTypes(individual, true).getFlattened().stream()
        .map(type -> factory.getOWLClassAssertionAxiom(type, individual))
        .anyMatch(axiom -> !ontology.containsAxiomIgnoreAnnotations(axiom));
  }

  private static double getMedian(List<Double> values) {
    Collections.sort(values);
    return values.get(values.size() / 2);
  }
}
