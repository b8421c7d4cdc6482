package org.r2o2.metrics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;

class MetricsTest {
  private static final OWLDataFactory FACTORY = OWLManager.getOWLDataFactory();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "|SOV=1 ENR=0 EOG=0 TIP=0 ELPROP=0 aNOC=0",
        "SubClassOf(:A :B) SubClassOf(:B :C) SubClassOf(:A :C)|TIP=1 mDIT=3 tDIT=6 aDIT=1.5 mNOC=2",
        "SubClassOf(:A :B) SubClassOf(:B :A) SubClassOf(:C :A)|CYC=1 mDIT=2 tDIT=4",
        "SubClassOf(:A ObjectSomeValuesFrom(:r :B)) SubClassOf(:B ObjectSomeValuesFrom(:r :C))"
            + "|SUPECHN=1 DSUPECHN=2 SUBECHN=1 DSUBECHN=2 ESUB=1 EF=2 EFP=1 ELAXPRT=1",
        "SubClassOf(:A ObjectSomeValuesFrom(:r :A))|SUPECHN=0 DSUPECHN=0",
        "SubClassOf(:A ObjectUnionOf(:B ObjectUnionOf(:C :D)))|SUPDCHN=0 DSUB=1 HLC=1 ELAXPRT=0",
        "SubClassOf(:A ObjectUnionOf(:B :C)) SubClassOf(:B ObjectUnionOf(:D :E))"
            + "|SUPDCHN=1 DSUPDCHN=2",
        "SubClassOf(ObjectIntersectionOf(:A ObjectIntersectionOf(:B :C)) :D)|CSUB=0 GCI=1 SUBCCHN=0",
        "SubClassOf(ObjectIntersectionOf(:A ObjectSomeValuesFrom(:r ObjectIntersectionOf(:B :C)))"
            + " :D)|CSUB=1 SUBCCHN=1 DSUBCCHN=2",
        "SubClassOf(:A ObjectSomeValuesFrom(ObjectInverseOf(:r) ObjectAllValuesFrom(:r :B)))"
            + " TransitiveObjectProperty(:r) InverseObjectProperties(:r :s)"
            + " SubObjectPropertyOf(:r :t) ObjectPropertyAssertion(:r :a :b)"
            + "|HLC=3 RHLC=0.6 ITR=2 IIR=2 IHR=2 OBP=3",
        "SubObjectPropertyOf(ObjectPropertyChain(:r :r ObjectInverseOf(:s)) :t)"
            + "|OBP=5 CHN=2 CHNP=0.4 SUBP=1 SOV=4",
        "SymmetricObjectProperty(:r) TransitiveObjectProperty(:r) ReflexiveObjectProperty(:s)"
            + " FunctionalObjectProperty(ObjectInverseOf(:t)) IrreflexiveObjectProperty(:u)"
            + "|SYM=1 TRN=0 REFLEP=0.25 IRREFP=0.25 IFUN=1 FUN=0 ELPROP=0.25",
        "EquivalentObjectProperties(:r :s :t) DisjointDataProperties(:d :e)|EQVP=3 DISP=1 DTPP=0.4",
        "DisjointUnion(:A :B :C) DisjointClasses(:B :C) SubClassOf(:A :D)|HGCI=0 DISJ=1 tCOD=9",
        "HasKey(:A (:r) (:d)) ClassAssertion(ObjectHasSelf(:r) _:x)|SELF=1 IND=1 SOV=4 mCOD=3",
        "DataPropertyAssertion(:d :a \"1\"^^xsd:int) NegativeDataPropertyAssertion(:d :a"
            + " \"2\"^^xsd:int) SameIndividual(:a :b)|SOV=7 IND=2",
        "ClassAssertion(:A :A)|SOV=3 IND=1",
        "DLSafeRule(Annotation(rdfs:label \"x\") Body(ClassAtom(ObjectComplementOf(:A)"
            + " Variable(:x))) Head(ClassAtom(:B Variable(:x))))|SOV=3 NEG=1",
        "DatatypeDefinition(:T DataOneOf(\"1\"^^xsd:int)) SubClassOf(:A :B)|SOV=5 ELAXPRT=0.5",
        "Declaration(AnnotationProperty(:p)) AnnotationAssertion(:p :A \"x\")|SOV=1"
      })
  void metricsMatchTheirDefinitions(String axioms, String expected)
      throws OWLOntologyCreationException {
    String document = "Prefix(:=<urn:test#>) Ontology(" + (axioms == null ? "" : axioms) + ")";
    double[] actual =
        Metrics.of(
            OWLManager.createOWLOntologyManager()
                .loadOntologyFromOntologyDocument(new StringDocumentSource(document))
                .getAxioms());
    for (String entry : expected.split(" ")) {
      String[] parts = entry.split("=");
      assertEquals(Double.parseDouble(parts[1]), getMetric(actual, parts[0]), 1e-12, parts[0]);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, Graph.MAX_STORED_CLIQUE_SIZE, Graph.MAX_STORED_CLIQUE_SIZE + 1, 90})
  void naryAxiomEqualsItsPairwiseAxioms(int size) {
    List<OWLClass> classes = createClasses(size);
    OWLAxiom closesCycles = FACTORY.getOWLSubClassOfAxiom(classes.get(size - 1), classes.get(0));
    List<OWLAxiom> pairs = new ArrayList<>(List.of(closesCycles));
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        pairs.add(FACTORY.getOWLDisjointClassesAxiom(classes.get(i), classes.get(j)));
      }
    }
    double[] expected = Metrics.of(pairs);
    double[] actual = Metrics.of(List.of(closesCycles, createDisjointness(classes)));
    // The only metric here that counts axioms.
    actual[Metrics.NAMES.indexOf("ELAXPRT")] = getMetric(expected, "ELAXPRT");
    assertArrayEquals(expected, actual);
  }

  @Test
  void largeCliquesAndLongChainsUseLinearMemoryAndNoRecursion() {
    int size = 100_000;
    List<OWLClass> classes = createClasses(size);
    List<OWLAxiom> axioms = new ArrayList<>(List.of(createDisjointness(classes)));
    for (int i = 1; i < size; i++) {
      axioms.add(FACTORY.getOWLSubClassOfAxiom(classes.get(i - 1), classes.get(i)));
    }
    double[] actual = Metrics.of(axioms);
    assertEquals(size, getMetric(actual, "mDIT"));
    assertEquals(size + size * (size - 1L) / 2, getMetric(actual, "tCOD"));
  }

  @Test
  void metricsAreIndependentOfAxiomOrder() {
    Random random = new Random(0);
    for (int round = 0; round < 200; round++) {
      Set<OWLAxiom> distinct = new HashSet<>();
      while (distinct.size() < 25) {
        OWLClassExpression left = generateExpression(random, random.nextInt(2));
        OWLClassExpression right = generateExpression(random, 3);
        distinct.add(
            random.nextInt(5) == 0
                ? FACTORY.getOWLEquivalentClassesAxiom(left, right)
                : FACTORY.getOWLSubClassOfAxiom(left, right));
      }
      List<OWLAxiom> axioms = new ArrayList<>(distinct);
      double[] first = Metrics.of(axioms);
      Collections.shuffle(axioms, random);
      assertArrayEquals(first, Metrics.of(axioms));
      assertTrue(Arrays.stream(first).allMatch(value -> Double.isFinite(value) && value >= 0));
    }
  }

  @Test
  void interruptThrowsCancellationException() {
    List<OWLAxiom> axioms = List.of(createDisjointness(createClasses(3)));
    Thread.currentThread().interrupt();
    try {
      assertThrows(CancellationException.class, () -> Metrics.of(axioms));
    } finally {
      assertTrue(Thread.interrupted());
    }
  }

  private static OWLClassExpression generateExpression(Random random, int depth) {
    OWLObjectProperty property =
        FACTORY.getOWLObjectProperty(IRI.create("urn:r" + random.nextInt(3)));
    switch (depth == 0 ? -1 : random.nextInt(6)) {
      case 0:
        return FACTORY.getOWLObjectSomeValuesFrom(property, generateExpression(random, depth - 1));
      case 1:
        return FACTORY.getOWLObjectMaxCardinality(
            1, property, generateExpression(random, depth - 1));
      case 2:
        return FACTORY.getOWLObjectUnionOf(
            generateExpression(random, depth - 1), generateExpression(random, 0));
      case 3:
        return FACTORY.getOWLObjectIntersectionOf(
            generateExpression(random, depth - 1), generateExpression(random, 0));
      default:
        return createClass(random.nextInt(20));
    }
  }

  private static OWLAxiom createDisjointness(Collection<OWLClass> classes) {
    return FACTORY.getOWLDisjointClassesAxiom(new HashSet<>(classes));
  }

  private static List<OWLClass> createClasses(int count) {
    List<OWLClass> classes = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      classes.add(createClass(i));
    }
    return classes;
  }

  private static OWLClass createClass(int index) {
    return FACTORY.getOWLClass(IRI.create("urn:test#C" + index));
  }

  private static double getMetric(double[] metrics, String name) {
    return metrics[Metrics.NAMES.indexOf(name)];
  }
}
