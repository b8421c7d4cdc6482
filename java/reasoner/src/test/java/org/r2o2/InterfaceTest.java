package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.Fixtures.createClass;
import static org.r2o2.Fixtures.createReasoner;
import static org.r2o2.Fixtures.formatNames;
import static org.r2o2.Fixtures.parseAxiom;
import static org.r2o2.Fixtures.parseExpression;
import static org.r2o2.Fixtures.parseOntology;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLImportsDeclaration;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.model.RemoveImport;
import org.semanticweb.owlapi.reasoner.FreshEntitiesException;
import org.semanticweb.owlapi.reasoner.FreshEntityPolicy;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.IndividualNodeSetPolicy;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.NodeSet;
import org.semanticweb.owlapi.reasoner.NullReasonerProgressMonitor;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;
import org.semanticweb.owlapi.reasoner.SimpleConfiguration;
import org.semanticweb.owlapi.reasoner.UnsupportedEntailmentTypeException;

/** The contract of the OWLReasoner interface, apart from the correctness of entailments. */
class InterfaceTest {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final String FAMILY_AXIOMS =
      "SubClassOf(:Mother :Parent) SubClassOf(:Parent :Person) EquivalentClasses(:Person :Human)"
          + " EquivalentClasses(:Parent ObjectSomeValuesFrom(:hasChild :Person))"
          + " ObjectPropertyRange(:hasChild :Person) InverseObjectProperties(:hasChild :hasParent)"
          + " SubObjectPropertyOf(:hasSon :hasChild) ObjectPropertyAssertion(:hasSon :ann :bob)"
          + " SameIndividual(:bob :robert) ClassAssertion(:Mother :eve)"
          + " SubDataPropertyOf(:nickname :name) DataPropertyAssertion(:nickname :bob \"Bobby\")"
          + " SubClassOf(:Mother DataHasValue(:name \"Mum\"))";

  private static IRI createIri(String name) {
    return IRI.create(Fixtures.NAMESPACE, name);
  }

  private static OWLNamedIndividual createIndividual(String name) {
    return FACTORY.getOWLNamedIndividual(createIri(name));
  }

  private static OWLObjectProperty createProperty(String name) {
    return FACTORY.getOWLObjectProperty(createIri(name));
  }

  @Test
  void directQueriesReturnOnlyDirectNodes() {
    OWLReasoner family = createReasoner(FAMILY_AXIOMS);
    assertEquals("Human Person", formatNames(family.getSuperClasses(createClass("Parent"), true)));
    assertEquals(
        "Parent",
        formatNames(
            family.getSuperClasses(
                parseExpression("ObjectSomeValuesFrom(:hasSon owl:Thing)"), true)));
    assertEquals("Parent", formatNames(family.getTypes(createIndividual("ann"), true)));
    assertEquals(
        "Human Parent Person Thing", formatNames(family.getTypes(createIndividual("ann"), false)));
    assertEquals("ann", formatNames(family.getInstances(createClass("Parent"), true)));
    assertEquals("ann eve", formatNames(family.getInstances(createClass("Parent"), false)));
    assertEquals(
        "Parent", formatNames(family.getObjectPropertyDomains(createProperty("hasSon"), true)));
    assertEquals(
        "Parent", formatNames(family.getObjectPropertyDomains(createProperty("hasChild"), true)));
    assertEquals(
        "Human Person",
        formatNames(family.getObjectPropertyRanges(createProperty("hasSon"), true)));
    assertEquals(
        "hasChild hasParent-",
        formatNames(family.getSuperObjectProperties(createProperty("hasSon"), true)));
    assertEquals(
        "hasChild- hasParent",
        formatNames(family.getInverseObjectProperties(createProperty("hasChild"))));
  }

  @Test
  void dataValuesAreInferredFromSubpropertiesEqualityAndClasses() {
    OWLReasoner family = createReasoner(FAMILY_AXIOMS);
    OWLDataProperty name = FACTORY.getOWLDataProperty(createIri("name"));
    Function<String, List<String>> getNameValues =
        individualName ->
            family.getDataPropertyValues(createIndividual(individualName), name).stream()
                .map(OWLLiteral::getLiteral)
                .collect(Collectors.toList());
    assertEquals(List.of("Bobby"), getNameValues.apply("robert"));
    assertEquals(List.of("Mum"), getNameValues.apply("eve"));
    assertEquals(List.of(), getNameValues.apply("ann"));
  }

  @Test
  void thePolicyDecidesWhetherEqualIndividualsShareANode() {
    for (IndividualNodeSetPolicy policy : IndividualNodeSetPolicy.values()) {
      OWLReasoner family =
          createReasoner(
              parseOntology(FAMILY_AXIOMS),
              R2O2Configuration.builder().individualNodeSetPolicy(policy));
      NodeSet<OWLNamedIndividual> children =
          family.getObjectPropertyValues(createIndividual("ann"), createProperty("hasChild"));
      assertEquals("bob robert", formatNames(children));
      assertEquals(policy == IndividualNodeSetPolicy.BY_NAME ? 2 : 1, children.getNodes().size());
    }
  }

  @Test
  void freshEntitiesAreUnconstrainedOrRefused() {
    OWLReasoner allowing = createReasoner(FAMILY_AXIOMS);
    assertEquals("Thing", formatNames(allowing.getSuperClasses(createClass("New"), true)));
    assertEquals("Nothing", formatNames(allowing.getSubClasses(createClass("New"), false)));
    assertEquals("New", formatNames(allowing.getEquivalentClasses(createClass("New"))));
    assertEquals("Thing", formatNames(allowing.getTypes(createIndividual("new"), false)));
    assertEquals(
        "topObjectProperty",
        formatNames(allowing.getSuperObjectProperties(createProperty("new"), true)));
    assertTrue(allowing.isSatisfiable(createClass("New")));

    OWLReasoner refusing =
        createReasoner(
            parseOntology(FAMILY_AXIOMS),
            R2O2Configuration.builder().freshEntityPolicy(FreshEntityPolicy.DISALLOW));
    FreshEntitiesException error =
        assertThrows(
            FreshEntitiesException.class,
            () -> refusing.isEntailed(parseAxiom("SubClassOf(:New :Person)")));
    assertEquals("New", formatNames(error.getEntities()));
    assertTrue(refusing.isEntailed(parseAxiom("SubClassOf(:Mother owl:Thing)")));
  }

  @Test
  void queriesOnAnInconsistentOntologyThrow() {
    List<Consumer<OWLReasoner>> queries =
        List.of(
            r -> r.precomputeInferences(InferenceType.CLASS_HIERARCHY),
            OWLReasoner::getUnsatisfiableClasses,
            OWLReasoner::getTopObjectPropertyNode,
            OWLReasoner::getTopDataPropertyNode,
            r -> r.isSatisfiable(createClass("A")),
            r -> r.isEntailed(parseAxiom("SubClassOf(:A :B)")),
            r -> r.getTypes(createIndividual("a"), true),
            r -> r.getSameIndividuals(createIndividual("a")),
            r -> r.getObjectPropertyValues(createIndividual("a"), createProperty("r")));
    for (Consumer<OWLReasoner> query : queries) {
      OWLReasoner inconsistent = createReasoner("ClassAssertion(:A :a) SubClassOf(:A owl:Nothing)");
      assertThrows(InconsistentOntologyException.class, () -> query.accept(inconsistent));
      assertFalse(inconsistent.isConsistent());
    }
  }

  @Test
  void anonymousIndividualsInAConclusionAreExistential() {
    OWLReasoner family = createReasoner(FAMILY_AXIOMS);
    Function<String, Boolean> entails =
        type ->
            family.isEntailed(
                parseOntology(
                        "ObjectPropertyAssertion(:hasChild :eve _:x) ClassAssertion("
                            + type
                            + " _:x)")
                    .getAxioms());
    assertTrue(entails.apply(":Person"));
    assertFalse(entails.apply(":Mother"));
    assertThrows(
        UnsupportedEntailmentTypeException.class,
        () ->
            family.isEntailed(
                parseAxiom("DLSafeRule(Body(ClassAtom(:A :a)) Head(ClassAtom(:B :a)))")));
  }

  @Test
  void keysAndDatatypeDefinitionsCanBeEntailed() {
    OWLReasoner cars =
        createReasoner(
            "HasKey(:Vehicle () (:plate)) SubClassOf(:Car :Vehicle) DatatypeDefinition(:Small DataOneOf(\"0\"^^xsd:int))");
    assertTrue(cars.isEntailed(parseAxiom("HasKey(:Car (:owner) (:plate))")));
    assertFalse(cars.isEntailed(parseAxiom("HasKey(:Car (:owner) ())")));
    assertTrue(
        cars.isEntailed(
            parseAxiom(
                "DatatypeDefinition(:Small DataIntersectionOf(xsd:nonNegativeInteger xsd:nonPositiveInteger))")));
    assertFalse(cars.isEntailed(parseAxiom("DatatypeDefinition(:Small xsd:int)")));
  }

  @Test
  void aBufferingReasonerAppliesChangesOnlyAfterAFlush() {
    OWLOntology ontology = parseOntology("SubClassOf(:A :B) SubClassOf(:B :C)");
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    OWLReasoner buffering = new R2O2ReasonerFactory().createReasoner(ontology);
    OWLReasoner nonBuffering = new R2O2ReasonerFactory().createNonBufferingReasoner(ontology);
    manager.removeAxiom(ontology, parseAxiom("SubClassOf(:B :C)"));
    manager.addAxiom(ontology, parseAxiom("SubClassOf(:B :D)"));
    manager.addAxiom(
        ontology,
        FACTORY.getOWLAnnotationAssertionAxiom(
            FACTORY.getRDFSLabel(), createIri("A"), FACTORY.getOWLLiteral("a")));

    assertEquals("B D Thing", formatNames(nonBuffering.getSuperClasses(createClass("A"), false)));
    assertEquals(List.of(), nonBuffering.getPendingChanges());
    assertEquals("B C Thing", formatNames(buffering.getSuperClasses(createClass("A"), false)));
    assertEquals(2, buffering.getPendingChanges().size());
    assertEquals(Set.of(parseAxiom("SubClassOf(:B :D)")), buffering.getPendingAxiomAdditions());
    assertEquals(Set.of(parseAxiom("SubClassOf(:B :C)")), buffering.getPendingAxiomRemovals());
    assertTrue(buffering.isPrecomputed(InferenceType.CLASS_HIERARCHY));

    buffering.flush();
    assertFalse(buffering.isPrecomputed(InferenceType.CLASS_HIERARCHY));
    assertEquals("B D Thing", formatNames(buffering.getSuperClasses(createClass("A"), false)));
    assertEquals(List.of(), buffering.getPendingChanges());
  }

  @Test
  void addingAndRemovingAnImportChangesTheAnswers() throws OWLOntologyCreationException {
    OWLOntology root = parseOntology("SubClassOf(:A :B)");
    OWLOntologyManager manager = root.getOWLOntologyManager();
    OWLReasoner reasoner = new R2O2ReasonerFactory().createNonBufferingReasoner(root);
    OWLOntology other =
        manager.createOntology(Set.of(parseAxiom("SubClassOf(:B :C)")), IRI.create("urn:other"));
    assertEquals("B Thing", formatNames(reasoner.getSuperClasses(createClass("A"), false)));

    OWLImportsDeclaration declaration = FACTORY.getOWLImportsDeclaration(IRI.create("urn:other"));
    manager.applyChange(new AddImport(root, declaration));
    manager.addAxiom(other, parseAxiom("SubClassOf(:C :D)"));
    assertEquals("B C D Thing", formatNames(reasoner.getSuperClasses(createClass("A"), false)));
    manager.applyChange(new RemoveImport(root, declaration));
    assertEquals("B Thing", formatNames(reasoner.getSuperClasses(createClass("A"), false)));
  }

  @Test
  void everyPrecomputationIsReportedAndTasksDoNotNest() {
    List<String> events = new ArrayList<>();
    ReasonerProgressMonitor monitor =
        new NullReasonerProgressMonitor() {
          private static final long serialVersionUID = 1;

          @Override
          public void reasonerTaskStarted(String task) {
            events.add("(");
          }

          @Override
          public void reasonerTaskStopped() {
            events.add(")");
          }
        };
    OWLReasoner family =
        new R2O2ReasonerFactory()
            .createReasoner(parseOntology(FAMILY_AXIOMS), new SimpleConfiguration(monitor));
    family.precomputeInferences(InferenceType.values());

    assertTrue(String.join("", events).matches("(\\(\\))+"), events::toString);
    assertEquals(6, family.getPrecomputableInferenceTypes().size());
    family
        .getPrecomputableInferenceTypes()
        .forEach(type -> assertTrue(family.isPrecomputed(type), type::toString));
  }

  @Test
  void systemPropertiesProvideDefaultsForUnsetOptions() {
    System.setProperty("r2o2.component", "elk");
    try {
      assertEquals("elk", createReasoner(FAMILY_AXIOMS).classify().component());
      assertEquals(
          "hermit",
          createReasoner(
                  parseOntology(FAMILY_AXIOMS), R2O2Configuration.builder().component("hermit"))
              .classify()
              .component());
      System.setProperty("r2o2.component", "pellet");
      String message =
          assertThrows(IllegalArgumentException.class, () -> createReasoner(FAMILY_AXIOMS))
              .getMessage();
      assertTrue(message.contains("pellet") && message.contains("konclude"), message);
    } finally {
      System.clearProperty("r2o2.component");
    }
  }
}
