package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.r2o2.R2O2ReasonerFactory;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** Data files beside a schema, and batches of triples on a loaded ontology. */
class DataFilesTest {
  private static final String PREFIXES =
      """
      @prefix : <urn:x:> .
      @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
      @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
      @prefix owl: <http://www.w3.org/2002/07/owl#> .
      """;
  private static final String FUNCTIONAL_SCHEMA =
      """
      Prefix(:=<urn:x:>)
      Ontology(<urn:schema> ObjectPropertyDomain(:knows :Person) DataPropertyDomain(:name :Person))
      """;
  private static final String SCHEMA_STATEMENTS =
      """
      <urn:main> a owl:Ontology ; :note 'header' .
      :p rdfs:subPropertyOf :q .
      :q rdfs:domain :A .
      :q rdfs:range :T .
      :p a owl:DatatypeProperty ; rdfs:range :T .
      :q a owl:FunctionalProperty .
      :A rdfs:subClassOf [ owl:onProperty :p ; owl:minCardinality 2 ] .
      :A rdfs:subClassOf [ owl:onProperty :q ; owl:allValuesFrom :T ] .
      :B rdfs:subClassOf [ owl:onProperty :p ] .
      :B owl:equivalentClass [ owl:unionOf 'malformed' ] .
      :B owl:unionOf :list . :list rdf:first :A ; rdf:rest rdf:nil .
      :T rdfs:subClassOf :U .
      :A a owl:Class ; :note 'class' ; :p 'value' .
      :a :note 'individual' ; :q :b .
      :r rdfs:subPropertyOf rdf:type .
      :note a owl:AnnotationProperty .
      """;
  private static final String DATA_STATEMENTS =
      """
      :a :p :b .
      :a :p 1 .
      :a :q :b .
      :a :q 'x'^^:T .
      :a :note 'data' ; rdfs:label 'a' .
      :a a :T .
      :a :r :A .
      :a owl:sameAs [ a :B ] .
      :A a owl:NamedIndividual .
      :a a owl:Class .
      :q a owl:DatatypeProperty .
      :U a rdfs:Datatype .
      :note rdfs:domain :B .
      :list rdf:first :B .
      """;

  @TempDir Path directory;

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(
        directory.resolve(name), name.endsWith("ttl") ? PREFIXES + text : text);
  }

  private static Set<String> formatAxioms(OWLOntology ontology) {
    return ontology.getAxioms(Imports.INCLUDED).stream()
        .map(axiom -> axiom.toString().replaceAll("urn:x:|genid\\d+", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Test
  void dataTakesTheKindsOfPropertiesFromTheSchema() throws IOException {
    Path data = writeFile("data.ttl", ":a :knows :b ; :name 'A' .");
    OWLOntology ontology =
        new OntologyLoader().load(writeFile("schema.ofn", FUNCTIONAL_SCHEMA), List.of(data, data));
    assertEquals(
        1, ontology.getAxioms(AxiomType.OBJECT_PROPERTY_ASSERTION, Imports.INCLUDED).size());
    assertEquals(1, ontology.getAxioms(AxiomType.DATA_PROPERTY_ASSERTION, Imports.INCLUDED).size());
  }

  @Test
  void anUnknownPredicateStatesFactsAboutIndividuals() throws IOException {
    String triples =
        ":a :colour 'red' ; :nextTo :b ; :shape 'x'^^:custom . :Person :colour 'blue' .";
    Path schema = writeFile("schema.ofn", FUNCTIONAL_SCHEMA);
    OWLOntology loaded = new OntologyLoader().load(schema, List.of(writeFile("data.ttl", triples)));
    assertTrue(
        formatAxioms(loaded)
            .containsAll(
                List.of(
                    "DataPropertyAssertion(<colour> <a> \"red\"^^xsd:string)",
                    "ObjectPropertyAssertion(<nextTo> <a> <b>)",
                    "AnnotationAssertion(<colour> <Person> \"blue\"^^xsd:string)")),
        formatAxioms(loaded)::toString);
    OWLReasoner reasoner = new R2O2ReasonerFactory().createReasoner(loaded);
    assertTrue(reasoner.isConsistent());
    reasoner.dispose();
    OWLOntology edited = new OntologyLoader().load(schema);
    new TripleEditor(edited).addTriples(PREFIXES + triples);
    assertEquals(formatAxioms(loaded), formatAxioms(edited));
    assertEquals(4, new TripleEditor(edited).removeTriples(PREFIXES + triples));
  }

  @Test
  void eachFileHasItsOwnBlankNodes() throws IOException {
    List<Path> data = new ArrayList<>();
    for (String name : List.of("first", "second")) {
      data.add(writeFile(name + ".ttl", "_:x a :A ; :knows _:x ."));
      data.add(writeFile(name + ".ofn", "Ontology(ClassAssertion(<urn:x:A> _:x))"));
    }
    OWLOntology ontology =
        new OntologyLoader().load(writeFile("schema.ofn", FUNCTIONAL_SCHEMA), data);
    assertEquals(4, ontology.getReferencedAnonymousIndividuals(Imports.INCLUDED).size());
  }

  @Test
  void aParsedSchemaGivesTheSameOntologiesAsSeparateLoads() throws IOException {
    writeFile("import.ofn", FUNCTIONAL_SCHEMA);
    Path schema =
        writeFile(
            "schema.ttl",
            "<urn:main> owl:imports <urn:schema> . :p rdfs:subPropertyOf :q . :q rdfs:domain :A .");
    var parsed = new OntologyLoader().parseSchema(schema);
    for (String text : List.of(":a :p 1 .", ":a :p :b ; :knows :c .", ":c :name 'C' .")) {
      List<Path> broken = List.of(writeFile("broken.ttl", ":z a :A . :z :p"));
      assertThrows(BadInputException.class, () -> parsed.apply(broken));
      List<Path> data = List.of(writeFile("data.ttl", text));
      assertEquals(
          formatAxioms(new OntologyLoader().load(schema, data)), formatAxioms(parsed.apply(data)));
    }
  }

  @Test
  void aParsedSchemaIsTranslatedOnceAndStaysUnedited() throws IOException {
    Path schema = writeFile("schema.ttl", ":p rdfs:domain :A . :A rdfs:label 'A' .");
    var parsed = new OntologyLoader().lazy(true).parseSchema(schema);
    OWLOntology first = parsed.apply(List.of(writeFile("first.ttl", ":a :p :b .")));
    OWLAxiom label = first.getAxioms(AxiomType.ANNOTATION_ASSERTION).iterator().next();
    first.getOWLOntologyManager().removeAxioms(first, first.getAxioms());
    OWLOntology second =
        parsed.apply(List.of(writeFile("second.ttl", ":c :p :d ; :unknown 1 ; rdfs:label 'c' .")));
    assertSame(label, second.getAxioms(AxiomType.ANNOTATION_ASSERTION).iterator().next());
    assertEquals(1, second.getAxiomCount(AxiomType.OBJECT_PROPERTY_DOMAIN));
  }

  @Test
  void dataThatChangesTheMeaningOfAParsedSchemaGetsItsOwnTranslation() throws IOException {
    Random random = new Random(0);
    OntologyLoader loader = new OntologyLoader().lazy(true).lenient(true);
    for (int trial = 0; trial < Integer.getInteger("trials", 60); trial++) {
      String schemaText = sampleStatements(SCHEMA_STATEMENTS, 6, random);
      Path schema = writeFile("schema.ttl", schemaText);
      var parsed = loader.parseSchema(schema);
      for (int fileIndex = 0; fileIndex < 8; fileIndex++) {
        String dataText = sampleStatements(DATA_STATEMENTS, 2, random);
        List<Path> data = List.of(writeFile("data.ttl", dataText));
        assertEquals(
            describeLoad(loader.load(schema, data)),
            describeLoad(parsed.apply(data)),
            schemaText + "\nwith\n" + dataText);
      }
    }
  }

  private static String sampleStatements(String statements, int count, Random random) {
    List<String> lines = new ArrayList<>(statements.lines().toList());
    Collections.shuffle(lines, random);
    return String.join("\n", lines.subList(0, count));
  }

  private static List<Object> describeLoad(OWLOntology ontology) {
    LoadReport report = LoadReport.of(ontology);
    return List.of(
        formatAxioms(ontology),
        ontology.getAnnotations(),
        report.getNotices(),
        report.getOmissions());
  }

  @Test
  void removingABatchUndoesAddingIt() throws IOException {
    Path schema = writeFile("schema.ofn", FUNCTIONAL_SCHEMA);
    OWLOntology ontology = new OntologyLoader().load(schema);
    Set<String> initial = formatAxioms(ontology);
    TripleEditor editor = new TripleEditor(ontology);
    String batch = PREFIXES + ":a a :Person ; :knows _:b ; :name 'A' ; rdfs:label 'a' .";
    assertEquals(4, editor.addTriples(batch));
    assertEquals(0, editor.addTriples(batch));
    assertEquals(5, ontology.getLogicalAxiomCount());
    assertEquals(4, editor.removeTriples(batch));
    assertEquals(0, editor.removeTriples(batch));
    assertEquals(initial, formatAxioms(ontology));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          :A a owl:Class . :a :p :b, [ :q 1 ] .                          | :p rdfs:domain :A .
          :p rdfs:subPropertyOf :q . :q a owl:FunctionalProperty .       | :a :p 1, 2 .
          :p rdfs:subPropertyOf rdf:type .                               | :a :p :A .
          :A a owl:Class . :a :p :A .                                    | :p rdfs:subPropertyOf rdf:type .
          :p a owl:AnnotationProperty . :q rdfs:subPropertyOf :p .       | :a :p :b ; :q :c .
          """)
  void aBatchAddsTheAssertionsOfOneLoadOfBoth(String first, String second) throws IOException {
    OWLOntology expected = new OntologyLoader().load(writeFile("both.ttl", first + second));
    OWLOntology actual = new OntologyLoader().lazy(true).load(writeFile("first.ttl", first));
    new TripleEditor(actual).addTriples(PREFIXES + second);
    // Link axioms and the properties' axioms for a kind that has no values may be added.
    assertTrue(
        formatAxioms(actual).containsAll(formatAxioms(expected)),
        formatAxioms(actual) + " lacks some of " + formatAxioms(expected));
    assertEquals(
        expected.getABoxAxioms(Imports.INCLUDED).size(),
        actual.getABoxAxioms(Imports.INCLUDED).size());
    assertEquals(
        expected.getAxiomCount(AxiomType.ANNOTATION_ASSERTION),
        actual.getAxiomCount(AxiomType.ANNOTATION_ASSERTION));
  }

  @Test
  void anInvalidBatchChangesNothing() throws IOException {
    OWLOntology ontology = new OntologyLoader().load(writeFile("schema.ofn", FUNCTIONAL_SCHEMA));
    Map.of(
            ":a :knows", "not valid Turtle|truncated",
            ":A owl:subClassOf :B .", "owl:subClassOf does not exist",
            ":o owl:imports :p .", "owl:imports cannot be added")
        .forEach((triple, expected) -> {
          String text = PREFIXES + ":a a :Person . " + triple;
          String message =
              assertThrows(
                      BadInputException.class, () -> new TripleEditor(ontology).addTriples(text))
                  .getMessage();
          assertTrue(Pattern.compile(expected).matcher(message).find(), message);
          assertEquals(2, ontology.getAxiomCount());
        });
  }
}
