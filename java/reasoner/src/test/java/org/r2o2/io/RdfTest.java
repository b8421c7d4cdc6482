package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.semanticweb.owlapi.model.OWLAxiom;

class RdfTest {
  @TempDir Path directory;

  private Path writeTurtle(String triples) {
    return Samples.writeFile(directory.resolve("a.ttl"), Samples.TURTLE_START + triples);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ":p rdfs:domain :C . :a :p :b . | ObjectPropertyDomain(:p :C) ObjectPropertyAssertion(:p :a :b)",
        ":p rdfs:domain :C . :q rdfs:subPropertyOf :p . :a :q 3 . | DataPropertyDomain(:p :C) SubDataPropertyOf(:q :p) DataPropertyAssertion(:q :a \"3\"^^xsd:integer)",
        ":A a owl:Class; :note :B, \"text\" . :note rdfs:subPropertyOf rdfs:comment . | ''",
        ":A owl:equivalentClass :B . | EquivalentClasses(:A :B)",
        ":A owl:onProperty :p; owl:minCardinality 1 . | EquivalentClasses(:A ObjectMinCardinality(1 :p))",
        ":D a rdfs:Datatype; owl:oneOf (1) . | DatatypeDefinition(:D DataOneOf(\"1\"^^xsd:integer))",
        ":p rdfs:range _:d . :q rdfs:range _:d . _:d a rdfs:Datatype; owl:datatypeComplementOf xsd:int . | DataPropertyRange(:p DataComplementOf(xsd:int)) DataPropertyRange(:q DataComplementOf(xsd:int))",
        ":A owl:unionOf _:l . :B owl:intersectionOf _:l . _:l rdf:first :C; rdf:rest (:D) . | EquivalentClasses(:A ObjectUnionOf(:C :D)) EquivalentClasses(:B ObjectIntersectionOf(:C :D))",
        "[] a owl:AllDisjointProperties; owl:members (:p :q) . :a :p :b . | DisjointObjectProperties(:p :q) ObjectPropertyAssertion(:p :a :b)",
        ":a owl:differentFrom :a . | ClassAssertion(owl:Nothing :a)",
        ":A owl:unionOf () . | EquivalentClasses(:A owl:Nothing)",
        ":p a owl:DatatypeProperty, owl:InverseFunctionalProperty . | HasKey(owl:Thing () (:p))",
        ":A rdfs:subClassOf [a owl:Restriction; owl:onProperty :p] . | SubClassOf(:A owl:Thing)",
        ":p a owl:ObjectProperty; owl:subPropertyOf :q . :q a owl:ObjectProperty . | SubObjectPropertyOf(:p :q)",
        ":A <http://www.daml.org/2001/03/daml+oil#subClassOf> :B . | SubClassOf(:A :B)",
        "rdfs:description a owl:AnnotationProperty . :A rdfs:description 1 . | ''",
        ":D a rdfs:Datatype . xsd:int owl:equivalentClass :D . :D owl:equivalentClass xsd:int . | DatatypeDefinition(:D xsd:int)",
        ":C rdfs:subClassOf :D . [] a owl:Axiom; owl:annotatedSource :A; owl:annotatedProperty rdf:value; owl:annotatedTarget :B; rdfs:comment \"x\" . | SubClassOf(:C :D)",
        ":x a swrl:Variable . :r swrl:body ([a swrl:ClassAtom; swrl:classPredicate :A; swrl:argument1 :x]); swrl:head () . | DLSafeRule(Body(ClassAtom(:A Variable(:x))) Head())",
      })
  void translatesTriplesOutsideTheOwlMapping(String triples, String axioms) {
    assertEquals(
        Samples.parseAxioms(directory, axioms),
        Samples.getLogicalAxioms(Samples.load(writeTurtle(triples))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ":A rdfs:subClassOf [a owl:Restriction; owl:someValuesFrom :B] . | incomplete",
        ":A rdfs:subClassOf [owl:onProperty :p; owl:hasSelf false] . | hasSelf",
        ":A owl:unionOf [rdf:first :B] . | complete list",
        ":A owl:unionOf (:B 1) . | literal",
        ":A owl:unionOf _:l . _:l rdf:first :B; rdf:rest _:l . | loops",
        ":A rdfs:subClassOf _:x . _:x owl:complementOf _:x . | contains itself",
        ":A owl:subClassOf :B . | rdfs:subClassOf",
        ":A rdfs:subClassOf \"B\" . | literal",
        ":A rdfs:subClassOf [owl:unionOf (:B :C); owl:complementOf :D] . | both",
        ":A rdfs:subClassOf [owl:onProperty :p, :q; owl:someValuesFrom :B] . | two values",
        ":A rdfs:subClassOf [owl:onProperty :p; :minCardinality 1] . | incomplete",
        ":A rdfs:subClassOf [owl:onProperty :p; owl:maxCardinality 4294967296] . | 4294967296",
        ":A rdfs:subClassOf [owl:onProperty :p; owl:minCardinalty 1] . | owl:minCardinalty",
        ":A a owl:class . | owl:class does not exist; the term is owl:Class",
        ":A a rdfs:Property . | rdf:Property",
        ":A a owl:inverseOf . | owl:inverseOf is not a class",
        ":A owl:equivalentTo :B . | owl:equivalentTo does not exist",
        ":A owl:subPropertyOf :B . | rdfs:subPropertyOf",
        ":A rdfs:subClassOf owl:thing . | owl:Thing",
        ":A rdfs:lable 1 . | rdfs:lable",
        ":A <https://www.w3.org/2000/01/rdf-schema#subClassOf> :B . | the term is rdfs:subClassOf",
        ":A a <http://www.w3.org/2002/07/owlClass> . | the term is owl:Class",
        ":A rdfs:range [owl:onDatatype xsd:int; owl:withRestrictions ([xsd:minimum 1])] . | facet",
      })
  void rejectsUntranslatableTriples(String triples, String cause) {
    Samples.assertRejected(writeTurtle(triples), cause, "<http://e/A>");
  }

  @Test
  void rejectsSharedNodesThatExpandExponentially() {
    StringBuilder triples =
        new StringBuilder(":A rdfs:subClassOf _:n0 . _:n60 owl:complementOf :B .");
    for (int i = 0; i < 60; i++) {
      triples.append(
          String.format("_:n%d owl:unionOf (_:n%d [owl:complementOf _:n%2$d]) .", i, i + 1));
    }
    Samples.assertRejected(writeTurtle(triples.toString()), "parts");
  }

  @Test
  void translationIsIndependentOfTripleOrder() {
    List<String> triples =
        new ArrayList<>(
            List.of(
                ":A rdfs:subClassOf _:r .",
                "_:r owl:onProperty _:i .",
                "_:i owl:inverseOf :p .",
                "_:r owl:someValuesFrom _:s .",
                "_:s owl:onProperty :d .",
                "_:s owl:allValuesFrom _:c .",
                "_:c a rdfs:Datatype .",
                "_:c owl:datatypeComplementOf xsd:int .",
                ":q rdfs:subPropertyOf :p .",
                ":a :q :b .",
                ":e rdfs:subPropertyOf :d .",
                ":B owl:equivalentClass :A .",
                ":a a :B ."));
    Set<OWLAxiom> expected =
        Samples.parseAxioms(
            directory,
            "SubClassOf(:A ObjectSomeValuesFrom(ObjectInverseOf(:p) DataAllValuesFrom(:d DataComplementOf(xsd:int))))"
                + " SubObjectPropertyOf(:q :p) ObjectPropertyAssertion(:q :a :b) SubDataPropertyOf(:e :d) EquivalentClasses(:A :B) ClassAssertion(:B :a)");
    Random random = new Random(1);
    for (int round = 0; round < 100; round++) {
      Collections.shuffle(triples, random);
      String text = String.join("\n", triples);
      assertEquals(expected, Samples.getLogicalAxioms(Samples.load(writeTurtle(text))), text);
    }
  }
}
