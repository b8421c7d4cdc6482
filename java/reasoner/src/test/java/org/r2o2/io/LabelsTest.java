package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

class LabelsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"Hund\"@de, \"dog\"@en, \"canis\" | dog",
        "\"Hund\"@de, \"canis\" | canis",
        "\"Hund\"@de, \"hound\"@en-GB | hound",
        "\"chien\"@fr, \"Hund\"@de | Hund",
        "\"b\", \"a\" | a",
        "\" \", :other | 123"
      })
  void prefersEnglishAcrossImports(String labels, String expected) {
    Samples.writeFile(
        directory.resolve("b.ttl"),
        Samples.TURTLE_START + ":123 a owl:Class; rdfs:label " + labels + " .");
    OWLOntology ontology =
        Samples.load(
            Samples.writeFile(
                directory.resolve("a.ttl"), Samples.TURTLE_START + "[] owl:imports <b.ttl> ."));
    assertEquals(
        expected,
        new Labels(ontology)
            .of(ontology.getClassesInSignature(Imports.INCLUDED).iterator().next()));
  }
}
