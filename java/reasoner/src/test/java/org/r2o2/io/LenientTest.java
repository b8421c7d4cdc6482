package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.semanticweb.owlapi.model.OWLOntology;

class LenientTest {
  private final OntologyLoader loader = new OntologyLoader().offline(true).lenient(true);

  @TempDir Path directory;

  /** Each text has SubClassOf(:A :B) and one error, whose message has the second argument. */
  static Stream<Arguments> listInvalidDocuments() {
    String turtle = Samples.TURTLE_START + "%s :A rdfs:subClassOf :B .";
    String functional = Samples.wrapFunctional("%s\nSubClassOf(:A :B) # )");
    String manchester = Samples.MANCHESTER_START + "%s\nClass: B Class: A SubClassOf: B\n";
    String obo = "format-version: 1.2\n%s\n[Term]\nid: http://e/A\nis_a: http://e/B\n";
    return Stream.of(
        Arguments.of(turtle.formatted(":C a owl:class ."), "owl:class"),
        Arguments.of(turtle.formatted(":A owl:unionOf (:C 1) ."), "literal"),
        Arguments.of(turtle.formatted("[] owl:imports <urn:absent> ."), "<urn:absent>"),
        Arguments.of(functional.formatted("Import(<urn:absent>)"), "<urn:absent>"),
        Arguments.of(functional.formatted("Import(<truncated.ofn>)"), "truncated"),
        Arguments.of(functional.formatted("SubClassOf(:A :C :D)"), "line 3"),
        Arguments.of(functional.formatted("SubClassOf(:A undefined:C)"), "undefined:C"),
        Arguments.of(manchester.formatted("Import: <urn:absent>"), "<urn:absent>"),
        Arguments.of(manchester.formatted("Class: A SubClassOf: B sume B"), "sume"),
        Arguments.of(obo.formatted("[Term]\nid: X:1\nwords"), "words"),
        Arguments.of(obo.formatted("[Typedef]\nid: r\nunion_of: s\nunion_of: t"), "union_of"),
        Arguments.of(
            Samples.OWL_XML_START
                + "<SubClassOf><Class IRI='A'/><Clas IRI='C'><a/></Clas></SubClassOf>"
                + "<SubClassOf><Class IRI='A'/><Class IRI='B'/></SubClassOf></Ontology>",
            "<Clas>"),
        Arguments.of(
            """
            {"graphs": [{"edges": [{"sub": "http://e/A", "pred": "is_a", "obj": "http://e/B"}],
              "logicalDefinitionAxioms": [{"definedClassId": "http://e/A",
                "genusIds": ["http://e/C"], "restrictions": [null]}]}]}
            """,
            "logicalDefinitionAxioms"));
  }

  @ParameterizedTest
  @MethodSource("listInvalidDocuments")
  void omitsAndReportsInvalidStatements(String text, String cause) {
    Samples.writeFile(
        directory.resolve("truncated.ofn"), "Ontology(SubClassOf(<urn:x> <urn:y>) Sub");
    Path file = Samples.writeFile(directory.resolve("main.owl"), text);
    Samples.assertRejected(file);
    OWLOntology ontology = loader.load(file);
    assertEquals(
        Samples.parseAxioms(directory, "SubClassOf(:A :B)"), Samples.getLogicalAxioms(ontology));
    List<String> omissions = LoadReport.of(ontology).getOmissions();
    assertEquals(1, omissions.size(), omissions.toString());
    assertTrue(omissions.getFirst().contains(cause), omissions.getFirst());
  }

  @Test
  void omitsNothingFromAValidFileAndRejectsATruncatedOne() {
    for (String text : Samples.BY_SYNTAX.values()) {
      Path file = Samples.writeFile(directory.resolve("a.owl"), text);
      assertEquals(List.of(), LoadReport.of(loader.load(file)).getOmissions());
    }
    for (String syntax : List.of("functional", "owlxml", "rdfxml", "turtle", "jsonld")) {
      String text = Samples.BY_SYNTAX.get(syntax);
      Samples.assertRejected(
          loader,
          Samples.writeFile(directory.resolve("a.owl"), text.substring(0, text.length() - 3)));
    }
  }
}
