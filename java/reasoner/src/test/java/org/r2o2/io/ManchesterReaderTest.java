package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.r2o2.io.document.NestingLimit;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLOntology;

/** Manchester syntax that no renderer writes: missing frames, extensions and errors. */
class ManchesterReaderTest {
  @TempDir Path directory;

  private Path writeFrames(String frames) {
    return Samples.writeFile(
        directory.resolve("main.omn"),
        Samples.MANCHESTER_START + frames.replace("\\n", "\n") + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Class: A SubClassOf: B, r some (not C) | SubClassOf(:A :B) SubClassOf(:A ObjectSomeValuesFrom(:r ObjectComplementOf(:C)))
          Class: A SubClassOf: d min 1, d only xsd:int[> 1], r value a | SubClassOf(:A DataMinCardinality(1 :d)) SubClassOf(:A DataAllValuesFrom(:d DatatypeRestriction(xsd:int xsd:minExclusive "1"^^xsd:integer))) SubClassOf(:A ObjectHasValue(:r :a))
          Class: A Annotations: note "x"@en EquivalentTo: {a, b} | EquivalentClasses(:A ObjectOneOf(:a :b))
          Individual: a Types: A Facts: r b, d 1 SameAs: c | ClassAssertion(:A :a) ObjectPropertyAssertion(:r :a :b) DataPropertyAssertion(:d :a "1"^^xsd:integer) SameIndividual(:a :c)
          ObjectProperty: r Domain: A SubPropertyOf: s InverseOf: t | ObjectPropertyDomain(:r :A) SubObjectPropertyOf(:r :s) InverseObjectProperties(:r :t)
          Class: A subclassof: B EquivalentProperties: r, s | SubClassOf(:A :B) EquivalentObjectProperties(:r :s)
          DataProperty: d SubPropertyOf: e | SubDataPropertyOf(:d :e)
          EquivalentProperties: a, b EquivalentProperties: b, c Individual: x Facts: c 1 | EquivalentDataProperties(:a :b) EquivalentDataProperties(:b :c) DataPropertyAssertion(:c :x "1"^^xsd:integer)
          Class: A SubClassOf: d some T DataProperty: e Range: T | SubClassOf(:A DataSomeValuesFrom(:d :T)) DataPropertyRange(:e :T)
          Class: A HasKey: r d ObjectProperty: r DataProperty: d | HasKey(:A (:r) (:d))
          Class: A DisjointWith: C Annotations: rdfs:label "a" DisjointUnionOf: B, C | DisjointClasses(:A :C) DisjointUnion(:A :B :C)
          Class: A SubClassOf: A some A, A value A ObjectProperty: A | SubClassOf(:A ObjectSomeValuesFrom(:A :A)) SubClassOf(:A ObjectHasValue(:A :A))
          ObjectProperty: p DataProperty: p Individual: a Facts: p a, p 1 Types: p some xsd:int | ObjectPropertyAssertion(:p :a :a) DataPropertyAssertion(:p :a "1"^^xsd:integer) ClassAssertion(DataSomeValuesFrom(:p xsd:int) :a)
          Class: Not Class: A SubClassOf: Not AND NOT value VALUE 1 DataProperty: value | SubClassOf(:A ObjectIntersectionOf(:Not ObjectComplementOf(DataHasValue(:value "1"^^xsd:integer))))
          Class: A SubClassOf: r min 1 OR Thing # comment, B | SubClassOf(:A ObjectUnionOf(ObjectMinCardinality(1 :r) owl:Thing))
          Class: A SubClassOf: d some integer or xsd:int and xsd:long or B | SubClassOf(:A ObjectUnionOf(:B DataSomeValuesFrom(:d DataUnionOf(xsd:integer DataIntersectionOf(xsd:int xsd:long)))))
          Datatype: T EquivalentTo: xsd:string[minLength 3], xsd:date[>= 2020-01-01] | DatatypeDefinition(:T DatatypeRestriction(xsd:string xsd:minLength "3"^^xsd:integer)) DatatypeDefinition(:T DatatypeRestriction(xsd:date xsd:minInclusive "2020-01-01"^^xsd:date))
          Individual: a Facts: d 12345678901, d 1e3, not d -INFf | DataPropertyAssertion(:d :a "12345678901"^^xsd:integer) DataPropertyAssertion(:d :a "1e3"^^xsd:double) NegativeDataPropertyAssertion(:d :a "-INF"^^xsd:float)
          Class: r some A SubClassOf: B Class: B SuperClassOf: C Individuals: a | SubClassOf(ObjectSomeValuesFrom(:r :A) :B) SubClassOf(:C :B) ClassAssertion(:B :a)
          Class: A SubClassOf: r onlysome [B] | SubClassOf(:A ObjectIntersectionOf(ObjectSomeValuesFrom(:r :B) ObjectAllValuesFrom(:r :B)))
          Prefix: x: <http://e/X> Class: x: SubClassOf: A Class: B SubClassOf: x: | SubClassOf(:X :A) SubClassOf(:B :X)
          ValuePartition: r A [B, C] | FunctionalObjectProperty(:r) ObjectPropertyRange(:r :A) SubClassOf(:B :A) SubClassOf(:C :A) DisjointClasses(:B :C)
          Individual: a DifferentFrom: a Class: A DisjointWith: A | ClassAssertion(owl:Nothing :a) SubClassOf(:A owl:Nothing)
          Rule: d(a, ?v), lessThan(?v, 2) -> A(a) Class: A SubClassOf: d value 1 | SubClassOf(:A DataHasValue(:d "1"^^xsd:integer)) DLSafeRule(Body(DataPropertyAtom(:d :a Variable(<urn:swrl:var#v>)) BuiltInAtom(<http://www.w3.org/2003/11/swrlb#lessThan> Variable(<urn:swrl:var#v>) "2"^^xsd:integer)) Head(ClassAtom(:A :a)))
          """)
  void translatesFrames(String frames, String expected) {
    assertEquals(
        Samples.parseAxioms(directory, expected),
        Samples.getLogicalAxioms(Samples.load(writeFrames(frames))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Class: A\\nSubClassOf: r some\\nClass: B | 4 | expected a name
          Class: A\\nSubClassOf: (B\\nClass: B | 4 | expected )
          Class: A\\n\\nSubclasOf: B | 5 | "SubclasOf:"
          Class: A\\nSubClassOf: B,\\n  q:C | 5 | the prefix "q:"
          Class: A\\nSubClassOf: owl:Thin | 4 | not a built-in class
          Class: A\\nSubClassOf: 'a label' | 4 | expected a name
          Class: A\\nDomain: B | 4 | not allowed in the frame of a class
          ObjectProperty: r\\nClass: A SubClassOf: r | 4 | has the type object property
          ObjectProperty: r\\nIndividual: a Facts: r 1 | 4 | expected a name
          Individual: a Facts: p 1,\\np b | 4 | expected a literal
          DataProperty: d\\nCharacteristics: Transitive | 4 | cannot be Transitive
          Class: A\\nRule: A(?x), swrlb:lesThan(?x, 1) -> A(?x) | 4 | expected a built-in
          Class: A\\nAnnotations: rdfs:label "a\\nb | 4 | quotation is not closed
          Class: A\\nSubClassOf: B and | 4 | truncated
          """)
  void reportsTheLineAndCauseOfAnError(String frames, int lineNumber, String cause) {
    Samples.assertRejected(writeFrames(frames), "line " + lineNumber + ":", cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Clas: C SubClassOf: D",
        "SubClassOf: D Class C SubClassOf: D",
        "Class: C D SubClassOf: D",
        "SubClassOf: some, Annotations: rdfs:label \"x\" D"
      })
  void lenientRecoveryAttachesNothingToThePreviousFrame(String invalidText) {
    OWLOntology ontology =
        new OntologyLoader()
            .offline(true)
            .lenient(true)
            .load(writeFrames("Class: A SubClassOf: B " + invalidText + " Class: B SubClassOf: C"));
    assertEquals(
        Samples.parseAxioms(directory, "SubClassOf(:A :B) SubClassOf(:B :C)"),
        Samples.getLogicalAxioms(ontology));
    assertEquals(0, ontology.getAxiomCount(AxiomType.ANNOTATION_ASSERTION));
    assertEquals(1, LoadReport.of(ontology).getOmissions().size());
  }

  @Test
  void aCyclicImportSeesTheDeclarationsOfItsImporter() {
    Samples.writeFile(
        directory.resolve("other.omn"),
        Samples.MANCHESTER_START + "Import: <main.omn> Class: A SubClassOf: d min 1\n");
    assertEquals(
        Samples.parseAxioms(directory, "SubClassOf(:A DataMinCardinality(1 :d))"),
        Samples.getLogicalAxioms(Samples.load(writeFrames("Import: <other.omn> DataProperty: d"))));
  }

  @Test
  void readsNestedAnnotationsOnTheOntologyAndOnDeclarations() {
    String annotations =
        "Annotations: Annotations: rdfs:seeAlso B rdfs:label \"a\"@en, rdfs:comment 1";
    OWLOntology actual = Samples.load(writeFrames(annotations + " Class: " + annotations + " A"));
    String functional =
        "Annotation(Annotation(rdfs:seeAlso :B) rdfs:label \"a\"@en) Annotation(rdfs:comment \"1\"^^xsd:integer)";
    OWLOntology expected =
        Samples.load(
            Samples.writeFile(
                directory.resolve("expected.ofn"),
                Samples.wrapFunctional(functional + " Declaration(" + functional + " Class(:A))")));
    assertEquals(expected.getAnnotations(), actual.getAnnotations());
    assertEquals(expected.getAxioms(), actual.getAxioms());
  }

  @Test
  void everyTruncationLoadsOrGivesASyntaxError() {
    String frames =
        "Class: Annotations: rdfs:label \"a\"@en A HasKey: d SubClassOf: inverse (r) min 1 {a}, d some xsd:int[<5,>1]"
            + " Rule: A(?x), d(?x, \"1\"^^xsd:int) -> SameAs(?x, a)";
    for (int length = 0; length <= frames.length(); length++) {
      try {
        Samples.load(writeFrames(frames.substring(0, length)));
      } catch (BadInputException e) {
        assertTrue(
            length < frames.length() && e.getMessage().contains(", line 3: "), e.getMessage());
      }
    }
  }

  @Test
  void limitsTheNestingOfAnnotations() {
    Samples.assertRejected(
        writeFrames("Class: A " + "Annotations: ".repeat(50_000) + "rdfs:label 1 ".repeat(50_000)),
        "line 3",
        NestingLimit.ERROR_MESSAGE);
  }
}
