package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.r2o2.Fixtures;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Checks what RDF outside OWL 2 DL entails, and what it does not. */
class RdfsReadingTest {
  @TempDir Path directory;

  private OWLOntology loadTurtle(String triples) {
    return Samples.load(
        Samples.writeFile(directory.resolve("a.ttl"), Samples.TURTLE_START + triples));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          :p rdfs:subPropertyOf :q . :a :p :b . | ObjectPropertyAssertion(:q :a :b) | true
          :p rdfs:subPropertyOf :q . :a :p :b, 1 . | DataPropertyAssertion(:q :a "1"^^xsd:integer) | true
          :p a owl:ObjectProperty; rdfs:domain :C . :a :p "x" . | ClassAssertion(:C :a) | true
          :p a owl:DatatypeProperty; rdfs:domain :C . :a :p :b . | ClassAssertion(:C :a) | true
          :p rdfs:range :C . :a :p :b, "x" . | ClassAssertion(:C :b) | true
          :p rdfs:range :C . :a :p :b, "x" . | ClassAssertion(:C :a) | false
          :p a owl:FunctionalProperty . :a :p :b, "x" . | ClassAssertion(owl:Nothing :a) | false
          :p a owl:FunctionalProperty . :a :p :b, :c . :d :p "x" . | SameIndividual(:b :c) | true
          :p a owl:InverseFunctionalProperty . :a :p :x . :b :p :x, 1 . :c :p 1 . | SameIndividual(:a :c) | true
          :p a owl:InverseFunctionalProperty . :a :p 1 . :c :p 2 . | SameIndividual(:a :c) | false
          :p a owl:ObjectProperty; owl:equivalentProperty :q . :q a owl:DatatypeProperty; rdfs:domain :C . :a :p :b . | ClassAssertion(:C :a) | true
          :p a owl:ObjectProperty; owl:inverseOf :q . :q a owl:DatatypeProperty; rdfs:domain :C . :a :p :b . | ClassAssertion(:C :b) | true
          :p rdfs:subPropertyOf rdfs:label; rdfs:domain :C . :a :p "x" . | ClassAssertion(:C :a) | true
          :p rdfs:subPropertyOf rdfs:label; rdfs:domain :C . :a rdfs:label "x" . | ClassAssertion(:C :a) | false
          :p owl:equivalentProperty rdfs:label; rdfs:domain :C . :a rdfs:label "x" . | ClassAssertion(:C :a) | true
          :p a owl:AnnotationProperty; rdfs:subPropertyOf :q . :q a owl:DatatypeProperty; rdfs:domain :C . :a :p 1 . | ClassAssertion(:C :a) | true
          :q a owl:AnnotationProperty; rdfs:domain :C . :p a owl:ObjectProperty; rdfs:subPropertyOf :q . :a :p :b . | ClassAssertion(:C :a) | true
          :p a owl:AnnotationProperty; rdfs:domain :C . :a :p 1 . | ClassAssertion(:C :a) | false
          :p a owl:AnnotationProperty . :A owl:equivalentClass [owl:onProperty :p; owl:minCardinality 2] . :a :p 1, 2 . :b :p :c . | ClassAssertion(:A :a) | true
          :A owl:equivalentClass [owl:onProperty :p; owl:maxCardinality 0] . :B rdfs:subClassOf [owl:onProperty :p; owl:allValuesFrom xsd:int] . :a :p :b . | SubClassOf(:B :A) | false
          :A owl:equivalentClass [owl:onProperty :p; owl:allValuesFrom xsd:int] . :a :p :b; a [owl:onProperty :p; owl:allValuesFrom xsd:byte] . | ClassAssertion(:A :a) | true
          :p rdfs:subPropertyOf rdf:type . :a :p :A . :A rdfs:subClassOf :B . | ClassAssertion(:B :a) | true
          :p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf rdfs:subClassOf . :A :p :B . | SubClassOf(:A :B) | true
          :T rdfs:subClassOf owl:TransitiveProperty . :p a :T . :a :p :b . :b :p :c . | ObjectPropertyAssertion(:p :a :c) | true
          :a a [owl:onProperty rdfs:member; owl:allValuesFrom :C]; rdf:_1 :b . | ClassAssertion(:C :b) | true
          :L rdfs:subClassOf [owl:onProperty rdf:first; owl:allValuesFrom :C] . :p rdfs:range :L . :a :p (:b) . | ClassAssertion(:C :b) | true
          :d a owl:DatatypeProperty . :e owl:propertyChainAxiom (:p :d) . :a :p :b . :b :d 1 . | DataPropertyAssertion(:e :a "1"^^xsd:integer) | true
          :T rdfs:subClassOf xsd:integer . :d rdfs:range :T . | DataPropertyRange(:d xsd:decimal) | true
          :A rdfs:subClassOf [owl:onProperty :p; owl:someValuesFrom :B, :C] . | SubClassOf(:A ObjectSomeValuesFrom(:p :C)) | true
          :A rdfs:subClassOf [owl:onProperty :p; owl:minCardinality 2; owl:maxCardinality 3] . | SubClassOf(owl:Thing ObjectSomeValuesFrom(:p owl:Thing)) | false
          [] a owl:AllDisjointClasses; owl:members (:A) . | SubClassOf(:A owl:Nothing) | false
          """)
  void entailsWhatTheRdfSemanticsDoes(String triples, String conclusion, boolean expected) {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(loadTurtle(triples), R2O2Configuration.builder());
    try {
      OWLAxiom axiom = Samples.parseAxioms(directory, conclusion).iterator().next();
      assertTrue(reasoner.isConsistent());
      assertEquals(expected, reasoner.isEntailed(axiom));
    } finally {
      reasoner.dispose();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          :p a owl:ObjectProperty, owl:FunctionalProperty . :a :p 1, 2 . | false
          :p a owl:ObjectProperty . :a a [owl:onProperty :p; owl:maxCardinality 1]; :p 1, 2 . | false
          :p a owl:ObjectProperty . :a a [owl:onProperty :p; owl:maxCardinality 2]; :p 1, 2, :b . | true
          :p a owl:ObjectProperty; rdfs:range :C . :C a owl:Class . :a :p 1, :b . | true
          :p rdfs:range xsd:string . :a :p :b . | true
          :p rdfs:range xsd:string . :a :p :b, 1 . | false
          :p a owl:AnnotationProperty, owl:FunctionalProperty . :A a owl:Class; :p 1, 2 . | true
          """)
  void decidesConsistencyOfMixedProperties(String triples, boolean expected) {
    for (String component : new String[] {null, "hermit"}) {
      R2O2Configuration.Builder configuration = R2O2Configuration.builder();
      if (component != null) {
        configuration.component(component);
      }
      R2O2Reasoner reasoner = Fixtures.createReasoner(loadTurtle(triples), configuration);
      try {
        assertEquals(expected, reasoner.isConsistent(), component);
      } finally {
        reasoner.dispose();
      }
    }
  }

  /** The oracle is the fixpoint of the RDFS rules. Half of the triples are in an import. */
  @Test
  void randomGraphsHaveExactlyTheTypesOfTheirRdfsClosure() {
    Random random = new Random(11);
    for (int round = 0; round < 150; round++) {
      List<List<String>> triples = generateTriples(random);
      StringBuilder[] parts = {new StringBuilder(), new StringBuilder()};
      for (List<String> triple : triples) {
        parts[random.nextInt(2)].append(String.join(" ", triple)).append(" .\n");
      }
      Samples.writeFile(
          directory.resolve("b.ttl"), Samples.TURTLE_START + ":C0 a rdfs:Class .\n" + parts[1]);
      OWLOntology ontology = loadTurtle("[] owl:imports <b.ttl> .\n" + parts[0]);
      assertEquals(computeRdfsTypes(triples), computeTypes(ontology), parts[0] + "" + parts[1]);
    }
  }

  private static List<List<String>> generateTriples(Random random) {
    List<List<String>> triples = new ArrayList<>();
    List<String> types = List.of("owl:ObjectProperty", "owl:DatatypeProperty", "rdf:Property");
    for (int i = 0; i < 4; i++) {
      triples.add(List.of(":C" + i, "a", "rdfs:Class"));
      if (random.nextBoolean()) {
        triples.add(List.of(":p" + i, "a", types.get(random.nextInt(3))));
      }
    }
    for (int i = 0; i < 12; i++) {
      String property = ":p" + random.nextInt(4);
      String type = ":C" + random.nextInt(4);
      String individual = ":i" + random.nextInt(4);
      String parent = random.nextInt(5) == 0 ? "rdfs:label" : ":p" + random.nextInt(4);
      triples.add(
          switch (random.nextInt(7)) {
            case 0 -> List.of(property, "rdfs:domain", type);
            case 1 -> List.of(property, "rdfs:range", type);
            case 2, 3 -> List.of(property, "rdfs:subPropertyOf", parent);
            case 4 -> List.of(type, "rdfs:subClassOf", ":C" + random.nextInt(4));
            case 5 -> List.of(individual, property, ":i" + random.nextInt(4));
            default -> List.of(individual, property, "\"text\"");
          });
    }
    return triples;
  }

  private static Set<String> computeRdfsTypes(List<List<String>> triples) {
    Set<List<String>> closure = new HashSet<>(triples);
    for (int size = 0; size < closure.size(); ) {
      size = closure.size();
      for (List<String> fact : List.copyOf(closure)) {
        for (List<String> schema : triples) {
          boolean isPredicate = schema.get(0).equals(fact.get(1));
          if (isPredicate && schema.get(1).equals("rdfs:subPropertyOf")) {
            closure.add(List.of(fact.get(0), schema.get(2), fact.get(2)));
          } else if (isPredicate && schema.get(1).equals("rdfs:range")) {
            closure.add(List.of(fact.get(2), "a", schema.get(2)));
          } else if (isPredicate && schema.get(1).equals("rdfs:domain")
              || fact.get(1).equals("a")
                  && fact.get(2).equals(schema.get(0))
                  && schema.get(1).equals("rdfs:subClassOf")) {
            closure.add(List.of(fact.get(0), "a", schema.get(2)));
          }
        }
      }
    }
    Set<String> types = new TreeSet<>();
    for (List<String> triple : closure) {
      if (triple.get(0).startsWith(":i") && triple.get(1).equals("a")) {
        types.add(triple.get(0) + triple.get(2));
      }
    }
    return types;
  }

  private static Set<String> computeTypes(OWLOntology ontology) {
    R2O2Reasoner reasoner = Fixtures.createReasoner(ontology, R2O2Configuration.builder());
    try {
      Set<String> types = new TreeSet<>();
      for (var individual : ontology.getIndividualsInSignature(Imports.INCLUDED)) {
        for (var type : reasoner.getTypes(individual, false).getFlattened()) {
          if (!type.isOWLThing()) {
            types.add((individual.getIRI() + "" + type.getIRI()).replace("http://e/", ":"));
          }
        }
      }
      return types;
    } finally {
      reasoner.dispose();
    }
  }
}
