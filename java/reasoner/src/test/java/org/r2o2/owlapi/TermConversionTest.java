package org.r2o2.owlapi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.owlapi.Owl.FACTORY;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.Normalizer;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;

/** Conversion between OWL API objects and terms. */
class TermConversionTest {
  private static final List<String> AXIOM_TEMPLATES =
      List.of(
          "SubClassOf($C $C)",
          "EquivalentClasses($C $C $C)",
          "DisjointClasses(:X $C $C)",
          "DisjointUnion(:A :X $C)",
          "ClassAssertion($C $I)",
          "ObjectPropertyAssertion($R $I $I)",
          "NegativeObjectPropertyAssertion($R $I $I)",
          "DataPropertyAssertion($P $I $L)",
          "NegativeDataPropertyAssertion($P $I $L)",
          "SameIndividual(:x $I)",
          "DifferentIndividuals(:x $I $I)",
          "SubObjectPropertyOf($R $R)",
          "SubObjectPropertyOf(ObjectPropertyChain($R $R $R) $R)",
          "EquivalentObjectProperties(:u $R)",
          "DisjointObjectProperties(:u $R)",
          "InverseObjectProperties($R $R)",
          "ObjectPropertyDomain($R $C)",
          "ObjectPropertyRange($R $C)",
          "FunctionalObjectProperty($R)",
          "InverseFunctionalObjectProperty($R)",
          "ReflexiveObjectProperty($R)",
          "IrreflexiveObjectProperty($R)",
          "SymmetricObjectProperty($R)",
          "AsymmetricObjectProperty($R)",
          "TransitiveObjectProperty($R)",
          "SubDataPropertyOf($P $P)",
          "EquivalentDataProperties(:d $P)",
          "DisjointDataProperties(:d $P)",
          "DataPropertyDomain($P $C)",
          "DataPropertyRange($P $D)",
          "FunctionalDataProperty($P)",
          "DatatypeDefinition(:T $D)",
          "HasKey($C ($R $R) ($P))",
          "DLSafeRule(Body(ClassAtom($C $V) ObjectPropertyAtom($R $V :a) DataPropertyAtom($P $V $L)"
              + " DataRangeAtom($D $V) BuiltInAtom(:f $V $L))"
              + " Head(SameIndividualAtom($V :a) DifferentIndividualsAtom(:b $V)))");

  private static final Map<Character, String> PRODUCTIONS =
      Map.of(
          'C',
          ":A|:B|owl:Thing|owl:Nothing|:A|:B|:A|:B|:A|:B|ObjectIntersectionOf(:X $C)"
              + "|ObjectUnionOf($C :X $C)|ObjectComplementOf($C)|ObjectOneOf($I $I)"
              + "|ObjectSomeValuesFrom($R $C)|ObjectAllValuesFrom($R $C)|ObjectHasValue($R $I)"
              + "|ObjectHasSelf($R)|ObjectMinCardinality($N $R $C)|ObjectMaxCardinality($N $R)"
              + "|ObjectExactCardinality($N $R $C)|DataSomeValuesFrom($P $D)"
              + "|DataAllValuesFrom($P $D)|DataHasValue($P $L)|DataMinCardinality($N $P $D)"
              + "|DataMaxCardinality($N $P $D)|DataExactCardinality($N $P)",
          'D',
          "xsd:integer|rdfs:Literal|:T|DataOneOf($L $L)|DataComplementOf($D)"
              + "|DataUnionOf(:U $D)|DataIntersectionOf(:U $D)"
              + "|DatatypeRestriction(xsd:integer xsd:minInclusive $L xsd:maxExclusive $L)",
          'R',
          ":r|:s|ObjectInverseOf(:r)|owl:topObjectProperty|owl:bottomObjectProperty",
          'P',
          ":p|:q|owl:topDataProperty|owl:bottomDataProperty",
          'I',
          ":a|:b|:A|_:n",
          'L',
          "\"1\"^^xsd:integer|\"1\"^^xsd:decimal|\"1\"|\"1\"@en|\"1\"^^:T|\"true\"^^xsd:boolean",
          'V',
          "Variable(:v)|Variable(:w)",
          'N',
          "0|1|2");

  private final TermTable terms = new TermTable();
  private final OwlToTerms toTerms = new OwlToTerms(terms);
  private final TermsToOwl toOwl = new TermsToOwl(terms);

  @Test
  void randomAxiomsOfEveryKindSurviveTheRoundTrip() {
    Random random = new Random(1);
    String[] axioms = new String[2000];
    Arrays.setAll(axioms, i -> expand(AXIOM_TEMPLATES.get(i % AXIOM_TEMPLATES.size()), random));
    Set<Kind> missingKinds = EnumSet.allOf(Kind.class);
    for (OWLAxiom axiom : Fixtures.parseOntology(axioms).getLogicalAxioms()) {
      int term = toTerms.convert(axiom);
      OWLAxiom restored = toOwl.convert(term);
      assertEquals(axiom, restored);
      assertEquals(term, toTerms.convert(restored));
      boolean hasData =
          !axiom.getDataPropertiesInSignature().isEmpty()
              || !axiom.getDatatypesInSignature().isEmpty();
      assertEquals(hasData, terms.containsData(term), axiom::toString);
      terms.forEachSubterm(term, subterm -> missingKinds.remove(terms.getKind(subterm)));
    }
    assertEquals(Set.of(), missingKinds);
  }

  @Test
  void keepsOperandOrderAndDropsAnnotations() {
    int axiom =
        toTerms.convert(
            Fixtures.parseOntology("SubClassOf(Annotation(rdfs:label \"x\") :A owl:Nothing)")
                .getLogicalAxioms()
                .iterator()
                .next());
    int subclass = terms.findLeaf(FACTORY.getOWLClass(IRI.create(Fixtures.NAMESPACE + "A")));
    assertEquals(terms.intern(Kind.SUBCLASS_OF, subclass, TermTable.NOTHING), axiom);
  }

  @Test
  void restoresDerivedFormsAndKeepsThoseThatAreGiven() {
    Set<? extends OWLAxiom> axioms =
        Fixtures.parseOntology(
                "ObjectPropertyDomain(:r :A) ObjectPropertyRange(:r :B) DataPropertyDomain(:p :A)",
                "DataPropertyRange(:p xsd:int) FunctionalDataProperty(:p)",
                "FunctionalObjectProperty(:r) InverseFunctionalObjectProperty(:r)",
                "ReflexiveObjectProperty(:s) IrreflexiveObjectProperty(:r)",
                "TransitiveObjectProperty(:s)")
            .getLogicalAxioms();
    Problem input = OwlProblem.intern(Task.CONSISTENCY, axioms, List.of(), List.of());
    for (Problem problem : List.of(input, Normalizer.normalize(input, new CancellationToken()))) {
      assertEquals(axioms, Set.copyOf(new OwlProblem(problem).convertAxiomsToDerivedForms()));
    }
  }

  @Test
  void comparesLiteralsAsText() {
    assertNotEquals(
        toTerms.convert(FACTORY.getOWLLiteral(0.0)), toTerms.convert(FACTORY.getOWLLiteral(-0.0)));
    assertEquals(
        toTerms.convert(FACTORY.getOWLLiteral(Double.NaN)),
        toTerms.convert(FACTORY.getOWLLiteral(Double.NaN)));
  }

  @Test
  void givesEachFreshClassOneInternalIri() {
    int fresh = terms.createFresh(Kind.CLASS);
    OWLClass entity = toOwl.convert(fresh);
    assertTrue(entity.getIRI().toString().startsWith("internal:"));
    assertEquals(entity, toOwl.convert(fresh));
    assertNotEquals(entity, toOwl.convert(terms.createFresh(Kind.CLASS)));
  }

  @Test
  void rejectsNonLogicalAxioms() {
    OWLAxiom declaration = FACTORY.getOWLDeclarationAxiom(Owl.THING);
    assertThrows(IllegalArgumentException.class, () -> toTerms.convert(declaration));
  }

  private static String expand(String template, Random random) {
    return Pattern.compile("\\$(.)")
        .matcher(template)
        .replaceAll(placeholder -> {
          String[] choices = PRODUCTIONS.get(placeholder.group(1).charAt(0)).split("\\|");
          return expand(choices[random.nextInt(choices.length)], random);
        });
  }
}
