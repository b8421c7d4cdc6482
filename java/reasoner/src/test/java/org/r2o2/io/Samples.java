package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Small ontologies and helpers for the tests of this package. */
final class Samples {
  static final String RDF_XML_START =
      "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'"
          + " xmlns:rdfs='http://www.w3.org/2000/01/rdf-schema#'"
          + " xmlns:owl='http://www.w3.org/2002/07/owl#' xml:base='http://e/'>\n";
  static final String OWL_XML_START =
      "<Ontology xmlns='http://www.w3.org/2002/07/owl#' xml:base='http://e/'>\n";
  static final String TURTLE_START =
      "@prefix : <http://e/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
          + "PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>\n"
          + "PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>\n"
          + "PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>\n"
          + "PREFIX swrl: <http://www.w3.org/2003/11/swrl#>\n";
  static final String MANCHESTER_START = "Prefix: : <http://e/>\nOntology:\n";
  static final String SUBCLASS_OF = "http://www.w3.org/2000/01/rdf-schema#subClassOf";

  /** SubClassOf(:Café :B) in every syntax. */
  static final Map<String, String> BY_SYNTAX =
      Map.ofEntries(
          Map.entry("functional", wrapFunctional("# note\nSubClassOf(:Café :B)")),
          Map.entry(
              "rdfxml",
              RDF_XML_START
                  + "<owl:Class rdf:about='Café'>\n<rdfs:subClassOf rdf:resource='B'/></owl:Class></rdf:RDF>\n"),
          Map.entry(
              "owlxml",
              OWL_XML_START
                  + "<SubClassOf><Class IRI='Café'/>\n<Class IRI='B'/></SubClassOf></Ontology>\n"),
          Map.entry("turtle", "# note\n" + TURTLE_START + ":Café rdfs:subClassOf :B .\n"),
          Map.entry("ntriples", "<http://e/Café> <" + SUBCLASS_OF + "> <http://e/B> .\n"),
          Map.entry("manchester", MANCHESTER_START + "Class: B\nClass: Café\n  SubClassOf: B\n"),
          Map.entry("obo", "format-version: 1.2\n\n[Term]\nid: http://e/Café\nis_a: http://e/B\n"),
          Map.entry(
              "jsonld",
              "[{\"@id\": \"http://e/Café\",\n\""
                  + SUBCLASS_OF
                  + "\": {\"@id\": \"http://e/B\"}}]\n"),
          Map.entry("trig", TURTLE_START + ":g { :Café rdfs:subClassOf :B }\n"),
          Map.entry("nquads", "<http://e/Café> <" + SUBCLASS_OF + "> <http://e/B> <urn:g> .\n"),
          Map.entry(
              "obographs",
"""
{"graphs": [{"edges": [
{"sub": "http://e/Café", "pred": "is_a", "obj": "http://e/B"}]}]}
"""));

  private Samples() {}

  static String wrapFunctional(String body) {
    return "Prefix(:=<http://e/>)\nOntology(\n" + body + "\n)\n";
  }

  static Path writeFile(Path file, String text) {
    return writeFile(file, text.getBytes(StandardCharsets.UTF_8));
  }

  static Path writeFile(Path file, byte[] content) {
    try {
      Files.createDirectories(file.getParent());
      return Files.write(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(compressed)) {
      out.write(content);
    }
    return compressed.toByteArray();
  }

  static OWLOntology load(Path file) {
    return new OntologyLoader().offline(true).load(file);
  }

  /** The logical axioms of the imports closure, without their annotations. */
  static Set<OWLAxiom> getLogicalAxioms(OWLOntology ontology) {
    return ontology.getLogicalAxioms(Imports.INCLUDED).stream()
        .<OWLAxiom>map(axiom -> axiom.getAxiomWithoutAnnotations())
        .collect(Collectors.toSet());
  }

  static Set<OWLAxiom> parseAxioms(Path directory, String body) {
    return getLogicalAxioms(
        load(writeFile(directory.resolve("expected.ofn"), wrapFunctional(body))));
  }

  static void assertRejected(Path file, String... expectedParts) {
    assertRejected(new OntologyLoader().offline(true), file, expectedParts);
  }

  /** Asserts an error of at most five lines, with the path and all {@code expectedParts}. */
  static void assertRejected(OntologyLoader loader, Path file, String... expectedParts) {
    String message = assertThrows(BadInputException.class, () -> loader.load(file)).getMessage();
    assertTrue(message.startsWith(file.toString()) && message.lines().count() <= 5, message);
    for (String part : expectedParts) {
      assertTrue(message.contains(part), message);
    }
  }
}
