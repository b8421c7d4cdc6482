package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.Fixtures.createClass;
import static org.r2o2.Fixtures.parseAxiom;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;

/** Combinations of data constructs that the small random ontologies do not cover. */
class DataReasoningTest {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final OWLDataProperty PROPERTY =
      FACTORY.getOWLDataProperty(IRI.create(Fixtures.NAMESPACE, "p"));
  private static final OWLNamedIndividual SUBJECT =
      FACTORY.getOWLNamedIndividual(IRI.create(Fixtures.NAMESPACE, "a"));

  private static R2O2Reasoner createReasoner(OWLAxiom... axioms) {
    OWLOntology ontology = Owl.createEmptyOntology();
    ontology.getOWLOntologyManager().addAxioms(ontology, Set.of(axioms));
    return Fixtures.createReasoner(ontology, R2O2Configuration.builder());
  }

  private static String describeIntegers(int above, int below) {
    return "DatatypeRestriction(xsd:integer xsd:minExclusive \"%d\"^^xsd:integer xsd:maxExclusive \"%d\"^^xsd:integer)"
        .formatted(above, below);
  }

  @Test
  void aValueThatOnlyRangesForceIsListedWithoutTheLiveEngine() {
    OWLOntology ontology =
        Fixtures.parseOntology(
            "ClassAssertion(DataSomeValuesFrom(:p " + describeIntegers(4, 9000) + ") :a)",
            "ClassAssertion(DataAllValuesFrom(:p " + describeIntegers(-9000, 6) + ") :a)");
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(ontology, R2O2Configuration.builder().component("hermit"));
    assertEquals(
        Set.of(FACTORY.getOWLLiteral(5)), reasoner.getDataPropertyValues(SUBJECT, PROPERTY));
  }

  @Test
  void manyForcedValuesAreListedAndTooManyAreRefused() {
    String template = "ClassAssertion(DataMinCardinality(%d :p %s) :a)";
    assertEquals(
        300,
        Fixtures.createReasoner(template.formatted(300, describeIntegers(0, 301)))
            .getDataPropertyValues(SUBJECT, PROPERTY)
            .size());
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(template.formatted(200_000, describeIntegers(0, 200_001)));
    Exception refusal =
        assertThrows(
            UnsupportedOntologyException.class,
            () -> reasoner.getDataPropertyValues(SUBJECT, PROPERTY));
    assertTrue(refusal.getMessage().contains("100000 values"), refusal::getMessage);
  }

  @Test
  void anIllFormedLiteralIsAnUnknownValueAndIsReported() {
    String assertion = "DataPropertyAssertion(:age :a \"ten\"^^xsd:integer)";
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            assertion,
            """
            FunctionalDataProperty(:age) DataPropertyRange(:age xsd:integer)
            EquivalentClasses(:Aged DataSomeValuesFrom(:age xsd:integer))
            EquivalentClasses(:Adult DataSomeValuesFrom(:age
              DatatypeRestriction(xsd:integer xsd:minInclusive "18"^^xsd:integer)))
            """);

    assertTrue(reasoner.isEntailed(parseAxiom("ClassAssertion(:Aged :a)")));
    assertFalse(reasoner.isEntailed(parseAxiom("ClassAssertion(:Adult :a)")));
    assertFalse(reasoner.isEntailed(parseAxiom("ClassAssertion(ObjectComplementOf(:Adult) :a)")));
    assertEquals(Set.of(parseAxiom(assertion)), reasoner.findIllFormedLiterals().keySet());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DataPropertyRange(:p DataOneOf(\"2\"^^xsd:integer))",
        "DataPropertyRange(:q DataOneOf(\"2\"^^xsd:integer)) DataPropertyAssertion(:q :b \"u\"^^:D)",
        """
        DataPropertyRange(:p DataOneOf("1"^^xsd:integer "2"^^xsd:integer))
        DataPropertyRange(:q DataOneOf("2"^^xsd:integer "3"^^xsd:integer))
        DataPropertyAssertion(:q :b "u"^^:D)\
        """
      })
  void anUnknownValueThatTheAxiomsDetermineIsListedByItsValueToo(String axioms) {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner("DataPropertyAssertion(:p :a \"u\"^^:D)", axioms);
    var assertion =
        (OWLDataPropertyAssertionAxiom)
            parseAxiom("DataPropertyAssertion(:p :a \"2\"^^xsd:integer)");

    Set<OWLLiteral> values =
        reasoner.getDataPropertyValues(
            assertion.getSubject().asOWLNamedIndividual(),
            assertion.getProperty().asOWLDataProperty());

    assertTrue(reasoner.isEntailed(assertion));
    assertEquals(
        Set.of("u", "2"), values.stream().map(OWLLiteral::getLiteral).collect(Collectors.toSet()));
  }

  @Test
  void theErrorNamesACopiedUnknownValueThatMustBeEquated() {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            """
            FunctionalDataProperty(:p) SubClassOf(:B DataSomeValuesFrom(:p xsd:positiveInteger))
            DataPropertyAssertion(:q :b "1"^^xsd:integer) DataPropertyAssertion(:q :c "1"^^xsd:integer)
            DLSafeRule(Body(DataPropertyAtom(:q Variable(:x) Variable(:v))) Head(ClassAtom(:B Variable(:x))))
            DLSafeRule(
              Body(DataPropertyAtom(:p Variable(:x) Variable(:v)) ClassAtom(:B Variable(:x))
                DataPropertyAtom(:q Variable(:z) "1"^^xsd:integer))
              Head(DataPropertyAtom(:p Variable(:z) Variable(:v))))
            """);

    String message = assertThrows(NoAnswerException.class, reasoner::isConsistent).getMessage();

    assertTrue(message.contains("cannot equate two unknown data values"), message);
  }

  @Test
  void anIllFormedLiteralIsReportedAfterAClassificationToo() {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            "SubClassOf(:A DataHasValue(:p \"2031-02-30\"^^xsd:date)) DataPropertyAssertion(:q :a \"x\"^^:Custom)");
    reasoner.classify();

    List<String> literals =
        reasoner.findIllFormedLiterals().values().stream()
            .flatMap(Set::stream)
            .map(OWLLiteral::getLiteral)
            .toList();
    assertEquals(List.of("2031-02-30"), literals);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          xsd:string xsd:pattern "(a"; expected ')'
          xsd:boolean xsd:minLength "1"; does not apply
          xsd:integer xsd:minInclusive "ten"^^xsd:integer; is ill-formed
          :Custom xsd:minLength "1"; no facet applies
          """)
  void anInvalidFacetIsRefusedWithItsAxiom(String restriction, String expected) {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            "EquivalentClasses(:Culprit DataSomeValuesFrom(:p DatatypeRestriction("
                + restriction
                + ")))");

    String message =
        assertThrows(UnsupportedOntologyException.class, reasoner::classify).getMessage();
    assertTrue(message.contains(expected) && message.contains("Culprit"), message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "HasKey(owl:Thing () (:shape)) DataPropertyAssertion(:shape :b \"P\"^^:wkt)"})
  void aLiteralBelongsToItsOwnUndefinedDatatype(String extraAxioms) {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            extraAxioms,
            """
            EquivalentClasses(:Drawn DataSomeValuesFrom(:shape :wkt))
            DataPropertyAssertion(:shape :a "P"^^:wkt) DataPropertyAssertion(:shape :c "P"^^:gml)
            """);

    assertEquals(
        extraAxioms.isEmpty() ? "a" : "a b",
        Fixtures.formatNames(reasoner.getInstances(createClass("Drawn"), false)));
  }

  @Test
  void aLiteralOfADefinedDatatypeHasTheValueOfItsBaseType() {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            """
            DatatypeDefinition(:age DatatypeRestriction(xsd:integer xsd:maxInclusive "150"^^xsd:integer))
            EquivalentClasses(:Twenty DataHasValue(:p "20"^^xsd:int))
            DataPropertyAssertion(:p :a "20"^^:age) DataPropertyAssertion(:p :b "21"^^:age)
            """);

    assertEquals("a", Fixtures.formatNames(reasoner.getInstances(createClass("Twenty"), false)));
  }

  /** The patterns overlap in 2^12 ways. */
  @Test
  void overlappingPatternsAreNotEnumerated() {
    String definitions =
        "abcdefghijkl"
            .chars()
            .mapToObj(
                """
                EquivalentClasses(:Has_%c DataSomeValuesFrom(:p
                  DatatypeRestriction(xsd:string xsd:pattern ".*%<c.*")))
                """
                    ::formatted)
            .collect(Collectors.joining());
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            definitions,
            """
            FunctionalDataProperty(:p) DataPropertyAssertion(:p :x "lamb")
            SubClassOf(:Pair DataSomeValuesFrom(:p DatatypeRestriction(xsd:string xsd:pattern "cd+")))
            """);

    assertEquals("saturation", reasoner.classify().component());
    assertEquals(
        "Has_c Has_d", Fixtures.formatNames(reasoner.getSuperClasses(createClass("Pair"), true)));
    assertEquals(
        "Has_a Has_b Has_l",
        Fixtures.formatNames(
            reasoner.getTypes(
                FACTORY.getOWLNamedIndividual(IRI.create(Fixtures.NAMESPACE, "x")), true)));
  }

  @ParameterizedTest
  @CsvSource({"128, true, ''", "129, false, ''", "128, true, DisjointDataProperties(:p :q)"})
  void aUniversalRestrictionCanLeaveTooFewValues(
      int minimum, boolean expected, String extraAxioms) {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            extraAxioms,
            """
            ClassAssertion(DataMinCardinality(%d :p xsd:byte) :a) DataPropertyAssertion(:q :a "x")
            ClassAssertion(DataAllValuesFrom(:p xsd:nonNegativeInteger) :a)
            """
                .formatted(minimum));

    assertEquals(expected, reasoner.isConsistent());
  }

  @ParameterizedTest
  @CsvSource({
    "DataPropertyRange(owl:topDataProperty rdfs:Literal), true",
    "DataPropertyRange(owl:topDataProperty xsd:string), false",
    "FunctionalDataProperty(owl:topDataProperty), false",
    "ClassAssertion(DataExactCardinality(2 owl:topDataProperty xsd:boolean) :a), true",
    "ClassAssertion(DataMinCardinality(3 owl:topDataProperty xsd:boolean) :a), false",
    "NegativeDataPropertyAssertion(owl:topDataProperty :a \"x\"), false"
  })
  void theTopDataPropertyHasEveryValue(String axiom, boolean expected) {
    assertEquals(expected, Fixtures.createReasoner(axiom).isConsistent());
  }

  /** Only NaN is a float that is neither above 1 nor below 2. */
  @Test
  void theEngineDecidesCardinalitiesOverSmallValueSets() {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            """
            DataPropertyRange(:p xsd:float)
            EquivalentClasses(:High DataSomeValuesFrom(:p
              DatatypeRestriction(xsd:float xsd:minExclusive "1"^^xsd:float)))
            EquivalentClasses(:Low DataSomeValuesFrom(:p
              DatatypeRestriction(xsd:float xsd:maxExclusive "2"^^xsd:float)))
            EquivalentClasses(:Ordered ObjectUnionOf(:High :Low))
            SubClassOf(:One DataMinCardinality(1 :p)) SubClassOf(:Two DataMinCardinality(2 :p))
            """);

    assertEquals("saturation", reasoner.classify().component());
    assertFalse(reasoner.isEntailed(parseAxiom("SubClassOf(:One :Ordered)")));
    assertTrue(reasoner.isEntailed(parseAxiom("SubClassOf(:Two :Ordered)")));
  }

  @ParameterizedTest
  @CsvSource({"256, true", "257, false"})
  void aLargeMinimumIsComparedWithTheSizeOfItsRange(int minimum, boolean expected) {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            "FunctionalDataProperty(:q) SubDataPropertyOf(:q :p) DataPropertyRange(:p xsd:hexBinary)",
            "SubClassOf(:A DataMinCardinality(%d :p DatatypeRestriction(xsd:hexBinary xsd:length \"1\"^^xsd:int)))"
                .formatted(minimum));

    assertEquals(expected, reasoner.isSatisfiable(createClass("A")));
  }

  @ParameterizedTest
  @CsvSource({"2147483647, true", "2000000000, false"})
  void cardinalitiesNearTheLargestIntDoNotOverflow(int maximum, boolean fitsOneGroup) {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(
            """
            DisjointClasses(:B :C)
            EquivalentClasses(:Few ObjectMaxCardinality(%d :r))
            EquivalentClasses(:One ObjectMinCardinality(2100000000 :r :B))
            EquivalentClasses(:Both ObjectIntersectionOf(:One ObjectMinCardinality(2100000000 :r :C)))
            EquivalentClasses(:FewOne ObjectIntersectionOf(:Few :One))
            EquivalentClasses(:FewBoth ObjectIntersectionOf(:Few :Both))
            """
                .formatted(maximum));

    assertEquals(fitsOneGroup, reasoner.isSatisfiable(createClass("FewOne")));
    assertTrue(reasoner.isSatisfiable(createClass("Both")));
    assertFalse(reasoner.isSatisfiable(createClass("FewBoth")));
  }

  @Test
  void parsedPositiveAndNegativeZeroAreDistinct() {
    R2O2Reasoner reasoner =
        createReasoner(
            FACTORY.getOWLFunctionalDataPropertyAxiom(PROPERTY),
            FACTORY.getOWLDataPropertyRangeAxiom(
                PROPERTY, FACTORY.getOWLDataOneOf(FACTORY.getOWLLiteral(0.0))),
            Owl.subClassOf(
                createClass("Plus"),
                FACTORY.getOWLDataHasValue(PROPERTY, FACTORY.getOWLLiteral(0.0))),
            Owl.subClassOf(
                createClass("Minus"),
                FACTORY.getOWLDataHasValue(PROPERTY, FACTORY.getOWLLiteral(-0.0))));

    assertTrue(reasoner.isSatisfiable(createClass("Plus")));
    assertFalse(reasoner.isSatisfiable(createClass("Minus")));
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY})
  void aParsedNonFiniteValueImpliesTheDomain(double value) {
    R2O2Reasoner reasoner =
        createReasoner(
            FACTORY.getOWLDataPropertyDomainAxiom(PROPERTY, createClass("A")),
            FACTORY.getOWLDataPropertyAssertionAxiom(PROPERTY, SUBJECT, value));

    assertEquals("A", Fixtures.formatNames(reasoner.getTypes(SUBJECT, true)));
    assertEquals(Map.of(), reasoner.findIllFormedLiterals());
  }

  @Test
  void anInferredValueKeepsItsLexicalForm() {
    OWLLiteral five = FACTORY.getOWLLiteral(5);
    R2O2Reasoner reasoner =
        createReasoner(
            FACTORY.getOWLClassAssertionAxiom(FACTORY.getOWLDataHasValue(PROPERTY, five), SUBJECT));

    assertEquals(
        List.of("5"),
        reasoner.getDataPropertyValues(SUBJECT, PROPERTY).stream()
            .map(OWLLiteral::getLiteral)
            .toList());
  }
}
