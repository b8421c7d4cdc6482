package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;

class OntologyWriterTest {
  @TempDir Path directory;

  private Set<OWLAxiom> createSingleAxiom() {
    return Samples.parseAxioms(directory, "SubClassOf(:A :B)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"owl", "rdf", "ttl", "owx", "ofn", "omn", "OWL.gz"})
  void outputIsDeterministicAndRoundTrips(String extension) throws IOException {
    Random random = new Random(1);
    List<String> names =
        List.of(
            ":A",
            ":Café",
            "<http://e/1,2(x)>",
            "<http://e/q?a=1&b>",
            "<urn:x:1>",
            "owl:Thing",
            "owl:Nothing");
    StringBuilder body =
        new StringBuilder(
            "EquivalentClasses(:E :F) ClassAssertion(:A :i) SubClassOf(:E ObjectSomeValuesFrom(:r :F))");
    for (int i = 0; i < 30; i++) {
      body.append(
          " SubClassOf(" + names.get(random.nextInt(6)) + " " + names.get(random.nextInt(7)) + ")");
    }
    List<OWLAxiom> axioms = new ArrayList<>(Samples.parseAxioms(directory, body.toString()));
    Path outputFile = directory.resolve("out." + extension);
    OntologyWriter.write(axioms, outputFile);
    byte[] first = Files.readAllBytes(outputFile);
    Collections.shuffle(axioms, random);
    OntologyWriter.write(axioms, outputFile);
    assertArrayEquals(first, Files.readAllBytes(outputFile));
    assertEquals(new HashSet<>(axioms), Samples.getLogicalAxioms(Samples.load(outputFile)));

    OntologyWriter.write(List.of(), outputFile);
    assertEquals(0, Samples.load(outputFile).getAxiomCount());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"out.txt | unknown extension", "absent/out.owl | does not exist", ". | directory"})
  void checkRejectsAnInvalidOutputPath(String name, String cause) {
    String message =
        assertThrows(BadInputException.class, () -> OntologyWriter.check(directory.resolve(name)))
            .getMessage();
    assertTrue(message.contains(name) && message.contains(cause), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "out.omn | DisjointClasses(ObjectComplementOf(:A) ObjectComplementOf(:B))",
        "out.owx | SubClassOf(<http://e/a b> :B)",
        "out.rdf | SubClassOf(<http://e/a##b> :B)",
        "out.owl | ObjectPropertyAssertion(<http://e/123> :a :b)"
      })
  void unrepresentableAxiomsLeaveTheExistingFileUnchanged(String name, String body)
      throws IOException {
    Set<OWLAxiom> axioms = Samples.parseAxioms(directory, body);
    Path outputFile = Samples.writeFile(directory.resolve("results").resolve(name), "old");
    assertThrows(BadInputException.class, () -> OntologyWriter.write(axioms, outputFile));
    assertEquals("old", Files.readString(outputFile));
    assertArrayEquals(new String[] {name}, outputFile.getParent().toFile().list());
  }

  @Test
  void writesThroughALinkAndKeepsPermissions() throws IOException {
    Path real = Samples.writeFile(directory.resolve("real.ofn"), "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(directory.resolve("link.ofn"), Path.of("real.ofn"));
    OntologyWriter.write(createSingleAxiom(), link);
    assertTrue(Files.isSymbolicLink(link));
    assertEquals(createSingleAxiom(), Samples.getLogicalAxioms(Samples.load(real)));
    assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(real)));
  }

  @Test
  void writesIntoAndReadsFromAPipe() throws Exception {
    Path pipe = directory.resolve("pipe");
    assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
    FutureTask<OWLOntology> reader = new FutureTask<>(() -> Samples.load(pipe));
    new Thread(reader).start();
    OntologyWriter.write(createSingleAxiom(), pipe);
    assertEquals(createSingleAxiom(), Samples.getLogicalAxioms(reader.get()));
  }
}
