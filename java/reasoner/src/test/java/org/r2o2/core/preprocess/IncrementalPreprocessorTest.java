package org.r2o2.core.preprocess;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.core.ir.TermTable.ABSENT;
import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.owlapi.OwlToTerms;
import org.semanticweb.owlapi.model.OWLOntology;

/** Each precondition of the incremental translation, with a case on either side of it. */
class IncrementalPreprocessorTest {
  private static final String SOME_P = "DataSomeValuesFrom(:p rdfs:Literal)";
  private static final String P_IS_1 = "DataHasValue(:p \"1\"^^xsd:integer)";
  private static final String P_IS_2 = "DataHasValue(:p \"2\"^^xsd:integer)";
  private static final String ASSERT_1 = "DataPropertyAssertion(:p :a \"1\"^^xsd:integer)";
  private static final String ASSERT_2 = "DataPropertyAssertion(:p :a \"2\"^^xsd:integer)";
  private static final String RULE =
      "DLSafeRule(Body(ClassAtom(:A Variable(:x))) Head(ClassAtom(:B Variable(:x))))";

  private static final EncodedProblem.Capabilities CAPABILITIES =
      new EncodedProblem.Capabilities() {
        @Override
        public boolean acceptsIrregularChains(Expressivity expressivity) {
          return false;
        }

        @Override
        public boolean hasSpareElement(Problem problem, CancellationToken token) {
          return false;
        }
      };

  private final CancellationToken cancellation = new CancellationToken();
  private TermTable terms;
  private EncodedProblem encoded;
  private IncrementalPreprocessor preprocessor;

  @Test
  void existsOnlyForAWholeOntologyInTheEnginesLanguage() {
    assertNotNull(load("TransitiveObjectProperty(:r)"));
    assertNull(
        load(
            "TransitiveObjectProperty(:r) FunctionalObjectProperty(:r) ObjectPropertyAssertion(:r :a :b)"));
    assertNotNull(load("DisjointDataProperties(:p :q)", ASSERT_1, ASSERT_2.replace(":p", ":q")));
    load("SubClassOf(:A :B)");
    PreparedProblem module = PreparedProblem.prepareModule(encoded.getProblem(), cancellation);
    assertNull(encode(module).createIncrementalPreprocessor(cancellation));
  }

  @Test
  void translatesObjectExpressionsUnlessTheyNeedChainsOrSimpleProperties() {
    load("TransitiveObjectProperty(:t) SubObjectPropertyOf(:t :u) SubObjectPropertyOf(:r :t)");
    assertEquals(
        intern("ObjectSomeValuesFrom(:t ObjectOneOf(:a))"),
        translate("ObjectHasValue(:t :a)", true));
    assertEquals(
        intern("ObjectSomeValuesFrom(:t :A)"), translate("ObjectMinCardinality(1 :t :A)", false));
    assertTranslatable("ObjectExactCardinality(2 :r :A)", true, true);
    assertTranslatable("ObjectHasSelf(:new)", true, true);
    assertTranslatable("ObjectMaxCardinality(1 ObjectInverseOf(:u))", false, false);
    assertTranslatable("ObjectUnionOf(:A ObjectHasSelf(:t))", false, false);
    assertTranslatable("ObjectSomeValuesFrom(owl:topObjectProperty :A)", false, false);
    assertEquals(NOTHING, translate("ObjectHasSelf(owl:bottomObjectProperty)", false));
    assertEquals(THING, translate("ObjectAllValuesFrom(owl:bottomObjectProperty :A)", true));
    assertEquals(NOTHING, translate("DataHasValue(owl:bottomDataProperty \"1\")", true));
  }

  @Test
  void sharesTheFillersOfNestedExactCardinalities() {
    load("SubClassOf(:A :B)");
    int depth = 60;
    int expression =
        intern("ObjectExactCardinality(2 :r ".repeat(depth) + P_IS_1 + ")".repeat(depth));
    assertEquals(ABSENT, preprocessor.translateExpression(expression, true));
    expression = intern("ObjectExactCardinality(2 :r ".repeat(depth) + ":A" + ")".repeat(depth));
    int size = terms.size();
    assertEquals(Kind.AND, terms.getKind(preprocessor.translateExpression(expression, true)));
    assertTrue(terms.size() - size <= 6 * depth);
    assertNotNull(
        translateAxiom(
            "SubClassOf(:A ObjectExactCardinality(2 :r ObjectExactCardinality(2 :r :A)))"));
    assertNull(
        translateAxiom(
            "SubClassOf(:A ObjectExactCardinality(2 :r ObjectExactCardinality(2 :r ObjectComplementOf(:A))))"));
  }

  @Test
  void replacesHarmlessDemandsByDomains() {
    load(
        "DataPropertyDomain(:q :D) SubDataPropertyOf(:p :q) DataPropertyRange(:q xsd:integer)",
        ASSERT_1);
    assertEquals(intern(":D"), translate(P_IS_2, true));
    assertEquals(intern(":D"), translate(SOME_P, true));
    assertEquals(intern("ObjectComplementOf(:D)"), translate("DataMaxCardinality(5 :p)", false));
    assertArrayEquals(new int[] {internAxiom("ClassAssertion(:D :a)")}, translateAxiom(ASSERT_2));
    assertFalse(preprocessor.keepsAllValues(terms.getOperand(intern(SOME_P), 0)));
    // The asserted value is erased, so no condition may depend on it.
    assertEquals(ABSENT, translate(P_IS_1, false));
    assertEquals(ABSENT, translate(SOME_P.replace(":p", ":q"), false));
    assertNull(translateAxiom("SubClassOf(:A DataMaxCardinality(1 :q))"));
    assertNull(translateAxiom("DataPropertyAssertion(:p :a \"outside the range\")"));
    assertNull(translateAxiom("DataPropertyAssertion(:p :a \"ill-formed\"^^xsd:integer)"));
    assertEquals(ABSENT, translate("DataSomeValuesFrom(:p :Unknown)", true));
    assertEquals(
        ABSENT,
        translate(
            "DataSomeValuesFrom(:p DatatypeRestriction(xsd:int xsd:length \"1\"^^xsd:int))", true));
  }

  @Test
  void refusesEditsOfInformationThatWasCopied() {
    load("DataPropertyDomain(:p :D) DataPropertyRange(:p xsd:integer)", ASSERT_1);
    for (String axiom :
        List.of(
            "DataPropertyDomain(:p :D)",
            "SubClassOf(" + SOME_P + " :D)",
            "SubClassOf(DataMinCardinality(1 :q) :D)",
            "SubClassOf(owl:Thing DataAllValuesFrom(:p xsd:integer))",
            "SubDataPropertyOf(:p :q)",
            "SubObjectPropertyOf(:r :s)",
            "TransitiveObjectProperty(:r)",
            "HasKey(:A (:r) ())",
            RULE)) {
      assertNull(translateAxiom(axiom), axiom);
    }
  }

  @Test
  void linksLaterValuesToSomeValueConditionsThroughAMarker() {
    load("DataPropertyDomain(:p :D) SubDataPropertyOf(:p :q)");
    int condition = translate(SOME_P.replace(":p", ":q"), false);
    int size = terms.size();
    assertEquals(Kind.CLASS, terms.getKind(condition));
    assertNull(terms.getKey(condition));
    int[] conjuncts = terms.getOperands(translate(P_IS_1, true));
    assertEquals(Set.of(intern(":D"), condition, translate(SOME_P, false)), toSet(conjuncts));
    assertEquals(ABSENT, translate(P_IS_1, false));
    terms.truncate(size);
    assertEquals(
        translate("DataSomeValuesFrom(:new rdfs:Literal)", false),
        translate("DataHasValue(:new \"x\")", true));
  }

  @Test
  void givesOneValueToAPropertyThatIsOnlyCounted() {
    load("DataPropertyDomain(:p :D) FunctionalDataProperty(:p)");
    assertEquals(
        Set.of(intern(":D"), translate(SOME_P, false)),
        toSet(terms.getOperands(translate(SOME_P, true))));
    assertEquals(NOTHING, translate("DataMinCardinality(2 :p)", false));
    assertTranslatable(P_IS_1, false, false);
    load("SubClassOf(:A DataAllValuesFrom(:p xsd:integer))");
    assertEquals(ABSENT, translate(SOME_P, true));
    assertEquals(NOTHING, translate(SOME_P, false));
    load(
        "FunctionalDataProperty(:f) SubDataPropertyOf(:p :f) SubDataPropertyOf(:q :f)",
        "DataPropertyRange(:p xsd:integer) DataPropertyRange(:q xsd:string)");
    assertEquals(ABSENT, translate(SOME_P, true));
  }

  @Test
  void keepsEveryRestrictionOnAnObservedProperty() {
    load("FunctionalDataProperty(:p) DataPropertyRange(:p xsd:integer)", ASSERT_1);
    assertTrue(preprocessor.keepsAllValues(terms.getOperand(intern(SOME_P), 0)));
    assertTranslatable(P_IS_2, true, true);
    assertTranslatable("DataSomeValuesFrom(:p xsd:int)", true, true);
    assertTranslatable("DataMinCardinality(2 :p)", true, true);
    assertArrayEquals(new int[] {internAxiom(ASSERT_2)}, translateAxiom(ASSERT_2));
    assertTranslatable("DataHasValue(:p \"x\"^^:Unknown)", false, false);
  }

  @Test
  void reproducesTheCoreAxiomsOfTheWholeOntology() {
    String[] editable = {
      "SubClassOf(:A ObjectExactCardinality(1 :r ObjectHasValue(:s :b)))",
      "EquivalentClasses(:A :E ObjectIntersectionOf(:B " + P_IS_1 + "))",
      "EquivalentClasses(:F :G DataMinCardinality(2 :p))",
      "DisjointUnion(:A :B ObjectSomeValuesFrom(owl:bottomObjectProperty :C) :C)",
      "SubClassOf(:C DataSomeValuesFrom(:q :Small))",
      "ObjectPropertyDomain(ObjectInverseOf(:r) :A)",
      "ObjectPropertyRange(:r :A)",
      "InverseFunctionalObjectProperty(:r)",
      "ObjectPropertyAssertion(ObjectInverseOf(:r) :a :b)",
      "NegativeObjectPropertyAssertion(:r :a :b)",
      "NegativeDataPropertyAssertion(:p :b \"1\"^^xsd:integer)",
      "DataPropertyAssertion(:q :b \"x\")",
      ASSERT_2,
      "SameIndividual(:a :c)",
      "DifferentIndividuals(:a :b)"
    };
    load(
        String.join(" ", editable),
        "DataPropertyDomain(:q :D) DatatypeDefinition(:Small xsd:byte)",
        RULE);
    AxiomList core = encoded.getProblem().getAxiomList();
    for (String axiom : editable) {
      int source = internAxiom(axiom);
      int[] expected = core.filterByIndex(index -> core.getSource(index) == source).asArray();
      assertTrue(expected.length > 0, axiom);
      assertArrayEquals(expected, preprocessor.translateAxiom(source), axiom);
    }
  }

  @Test
  void describesIndividualsUnlessAPassDependsOnAllOfThem() {
    load("ClassAssertion(:A :a)");
    assertArrayEquals(new int[0], preprocessor.describeIndividual(internIndividual("new")));
    assertFalse(preprocessor.dependsOnIndividual(internIndividual("a")));

    load(RULE, "ClassAssertion(:A :a)");
    int[] description = preprocessor.describeIndividual(internIndividual("a"));
    assertEquals(1, description.length);
    assertTrue(toSet(encoded.getProblem().getAxioms()).contains(description[0]));
    assertFalse(preprocessor.dependsOnIndividual(internIndividual("a")));

    assertNull(load(RULE).describeIndividual(internIndividual("new")));

    load("HasKey(:A () (:p)) ClassAssertion(:A :b)", ASSERT_1);
    assertEquals(1, preprocessor.describeIndividual(internIndividual("new")).length);

    load("ClassAssertion(ObjectAllValuesFrom(owl:topObjectProperty :A) :a)");
    assertTrue(preprocessor.dependsOnIndividual(internIndividual("a")));
    assertFalse(preprocessor.dependsOnIndividual(internIndividual("new")));
  }

  @Test
  void listsTheConstantsOfAPropertysFamily() {
    load(
        "SubDataPropertyOf(:p :q) SubClassOf(:A DataHasValue(:q \"in the family\"))",
        "SubClassOf(:A DataHasValue(:other \"outside\"))",
        "DataPropertyRange(:p DatatypeRestriction(xsd:integer xsd:minInclusive \"0\"^^xsd:integer))",
        ASSERT_1);
    int property = terms.getOperand(intern(SOME_P), 0);
    assertEquals(
        Set.of("in the family", "0"),
        Arrays.stream(
                encoded
                    .getPreparedProblem()
                    .getLiteralCandidates(property, new CancellationToken()))
            .mapToObj(literal -> terms.getLiteral(literal).getLexicalForm())
            .collect(Collectors.toSet()));
  }

  private IncrementalPreprocessor load(String... axioms) {
    OWLOntology ontology = Fixtures.parseOntology(axioms);
    Problem input =
        OwlProblem.intern(
            Task.CONSISTENCY,
            ontology.getLogicalAxioms(),
            List.of(),
            ontology.getIndividualsInSignature());
    terms = input.getTerms();
    encoded = encode(PreparedProblem.prepare(input, cancellation));
    preprocessor = encoded.createIncrementalPreprocessor(cancellation);
    return preprocessor;
  }

  private EncodedProblem encode(PreparedProblem prepared) {
    return new EncodedProblem(prepared, Target.ENGINE, Bound.STRONGER, CAPABILITIES, cancellation);
  }

  private void assertTranslatable(String expression, boolean positively, boolean negatively) {
    for (boolean positive : new boolean[] {true, false}) {
      int size = terms.size();
      int result = translate(expression, positive);
      assertEquals(
          positive ? positively : negatively, result != ABSENT, expression + " " + positive);

      terms.truncate(size);
    }
  }

  private int translate(String expression, boolean positive) {
    return preprocessor.translateExpression(intern(expression), positive);
  }

  private int[] translateAxiom(String axiom) {
    return preprocessor.translateAxiom(internAxiom(axiom));
  }

  private int intern(String expression) {
    return new OwlToTerms(terms).convert(Fixtures.parseExpression(expression));
  }

  private int internAxiom(String axiom) {
    return new OwlToTerms(terms).convert(Fixtures.parseAxiom(axiom));
  }

  private int internIndividual(String name) {
    return terms.getOperand(intern("ObjectOneOf(:" + name + ")"), 0);
  }

  private static Set<Integer> toSet(int[] elements) {
    return Arrays.stream(elements).boxed().collect(Collectors.toSet());
  }
}
