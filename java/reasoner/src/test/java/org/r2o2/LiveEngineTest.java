package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.NullReasonerProgressMonitor;

/** Queries and edits use the engine that classified the ontology, and leak no memory. */
class LiveEngineTest {
  private static final int QUERY_COUNT = Integer.getInteger("queries", 100_000);
  private static final int CLASS_COUNT = 40;
  private static final int INDIVIDUAL_COUNT = 6;

  /** Less than one small object for each query. */
  private static final long MAX_HEAP_GROWTH_BYTES = 1 << 20;

  // The OWL API caches every entity that it creates, so each is created once.
  private static final List<OWLClass> CLASSES =
      IntStream.range(0, CLASS_COUNT + 4)
          .mapToObj(index -> Fixtures.createClass("Pad" + index))
          .toList();
  private static final List<OWLNamedIndividual> INDIVIDUALS =
      IntStream.range(0, 2 * INDIVIDUAL_COUNT)
          .mapToObj(index ->
              Owl.FACTORY.getOWLNamedIndividual(IRI.create(Fixtures.NAMESPACE, "i" + index)))
          .toList();
  private static final OWLObjectProperty R =
      Owl.FACTORY.getOWLObjectProperty(IRI.create(Fixtures.NAMESPACE, "r"));
  private static final OWLObjectProperty S =
      Owl.FACTORY.getOWLObjectProperty(IRI.create(Fixtures.NAMESPACE, "s"));

  private final List<String> taskNames = new ArrayList<>();
  private final OWLOntology ontology =
      Fixtures.parseOntology(
          Fixtures.createPaddingAxioms(CLASS_COUNT),
          """
          SubClassOf(:Pad1 ObjectUnionOf(:Pad2 :Pad3)) DisjointClasses(:Pad5 :Pad9)
          SubClassOf(:Pad6 ObjectSomeValuesFrom(:r :Pad10)) SubClassOf(:Pad7 ObjectHasValue(:s :i0))
          EquivalentClasses(:Pad30 ObjectSomeValuesFrom(:r :Pad2)) TransitiveObjectProperty(:r)
          ClassAssertion(:Pad6 :i1) ClassAssertion(:Pad7 :i2) ClassAssertion(:Pad9 :i5)
          ObjectPropertyAssertion(:r :i1 :i2) ObjectPropertyAssertion(:r :i2 :i3)
          ObjectPropertyAssertion(:s :i3 :i4) ObjectPropertyAssertion(:s :i3 :i5)\
          """);

  private final R2O2Reasoner reasoner =
      Fixtures.createReasoner(
          ontology,
          R2O2Configuration.builder()
              .progressMonitor(
                  new NullReasonerProgressMonitor() {
                    private static final long serialVersionUID = 1;

                    @Override
                    public void reasonerTaskStarted(String taskName) {
                      taskNames.add(taskName);
                    }
                  }));

  @Test
  void queriesStartNoTaskAndDoNotGrowTheHeap() {
    reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY, InferenceType.CLASS_ASSERTIONS);
    Random random = new Random(0);
    runQueries(QUERY_COUNT / 50, random);
    taskNames.clear();
    long bytesBefore = measureLiveHeap();
    runQueries(QUERY_COUNT, random);
    long growth = measureLiveHeap() - bytesBefore;
    Reference.reachabilityFence(reasoner);
    assertEquals(List.of(), taskNames);
    assertTrue(growth < MAX_HEAP_GROWTH_BYTES, "the heap grew by " + growth + " bytes");
  }

  @Test
  void editsStartNoClassificationOrRealisation() {
    reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY, InferenceType.CLASS_ASSERTIONS);
    OWLAxiom definition =
        Fixtures.parseAxiom("EquivalentClasses(:New ObjectSomeValuesFrom(:r :Pad7))");
    OWLAxiom assertion = Fixtures.parseAxiom("ObjectPropertyAssertion(:r :new :i1)");
    taskNames.clear();
    ontology.getOWLOntologyManager().addAxioms(ontology, Set.of(definition, assertion));
    reasoner.flush();
    assertEquals(
        "i1 new", Fixtures.formatNames(reasoner.getInstances(Fixtures.createClass("New"), false)));
    ontology.getOWLOntologyManager().removeAxiom(ontology, assertion);
    reasoner.flush();
    assertEquals(
        "i1", Fixtures.formatNames(reasoner.getInstances(Fixtures.createClass("New"), false)));
    assertEquals(List.of("Checking consistency", "Checking consistency"), taskNames);
  }

  @Test
  void aCachedInconsistencyIsReportedWithoutATask() {
    ontology
        .getOWLOntologyManager()
        .addAxiom(ontology, Fixtures.parseAxiom("ClassAssertion(:Pad5 :i5)"));
    reasoner.flush();
    assertFalse(reasoner.isConsistent());
    ontology
        .getOWLOntologyManager()
        .addAxiom(ontology, Fixtures.parseAxiom("SubObjectPropertyOf(:s :t)"));
    reasoner.flush();
    taskNames.clear();
    OWLClassExpression expression = Fixtures.parseExpression("ObjectSomeValuesFrom(:r :Pad7)");
    assertThrows(
        InconsistentOntologyException.class, () -> reasoner.getInstances(expression, false));
    assertThrows(
        InconsistentOntologyException.class, () -> reasoner.getSubClasses(expression, false));
    assertThrows(
        InconsistentOntologyException.class, () -> reasoner.getSubClasses(Owl.THING, false));
    assertThrows(InconsistentOntologyException.class, () -> reasoner.isSatisfiable(expression));
    assertThrows(
        InconsistentOntologyException.class, () -> reasoner.getTypes(INDIVIDUALS.get(1), true));
    assertEquals(List.of(), taskNames);
  }

  @Test
  void aRuleThatAppliesToNoIndividualLeavesQueriesWithTheEngine() {
    ontology.getOWLOntologyManager().removeAxioms(ontology, ontology.getAxioms());
    ontology
        .getOWLOntologyManager()
        .addAxioms(
            ontology,
            Fixtures.parseOntology(
                    """
                    ClassAssertion(:A :a) ClassAssertion(:B :b) ObjectPropertyAssertion(:r :a :b)
                    DLSafeRule(
                      Body(ClassAtom(:A Variable(:x)) ClassAtom(:B Variable(:x)))
                      Head(ObjectPropertyAtom(:r Variable(:x) Variable(:x))))\
                    """)
                .getAxioms());
    reasoner.flush();
    OWLClassExpression expression = Fixtures.parseExpression("ObjectComplementOf(:C)");
    reasoner.getInstances(expression, false);
    taskNames.clear();
    assertEquals("", Fixtures.formatNames(reasoner.getInstances(expression, false)));
    assertEquals(List.of(), taskNames);
  }

  private void runQueries(int count, Random random) {
    for (int i = 0; i < count; i++) {
      OWLClassExpression expression = createExpression(2, random);
      switch (i % 10) {
        case 0 -> reasoner.getSubClasses(expression, true);
        case 1 -> reasoner.getInstances(expression, false);
        case 2, 3 ->
            reasoner.isEntailed(
                Owl.FACTORY.getOWLClassAssertionAxiom(
                    expression, INDIVIDUALS.get(random.nextInt(2 * INDIVIDUAL_COUNT))));
        case 4, 5 -> reasoner.getSuperClasses(expression, true);
        case 6 ->
            reasoner.getObjectPropertyValues(INDIVIDUALS.get(random.nextInt(INDIVIDUAL_COUNT)), R);
        default -> reasoner.isSatisfiable(expression);
      }
    }
  }

  /** Some classes are fresh, and nearly every expression is new. */
  private static OWLClassExpression createExpression(int depth, Random random) {
    if (depth == 0) {
      return CLASSES.get(random.nextInt(CLASSES.size()));
    }
    OWLClassExpression operand = createExpression(depth - 1, random);
    OWLObjectProperty property = random.nextBoolean() ? R : S;
    return switch (random.nextInt(6)) {
      case 0 -> Owl.or(List.of(operand, createExpression(depth - 1, random)));
      case 1 -> Owl.and(Owl.not(operand), createExpression(depth - 1, random));
      case 2 -> Owl.only(property, operand);
      case 3 -> Owl.FACTORY.getOWLObjectMinCardinality(2, S, operand);
      default -> Owl.and(createExpression(0, random), Owl.some(property, operand));
    };
  }

  private static long measureLiveHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
