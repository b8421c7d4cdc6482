package org.r2o2.io.functional;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.r2o2.io.Prefixes;
import org.r2o2.io.RandomFunctionalSyntax;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAnonymousIndividual;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;

/** The reader gives the ontologies, errors and omissions of the OWL API's parser alone. */
@Tag("owlapi4")
class FunctionalReaderTest {
  private static final int TRIALS = Integer.getInteger("trials", 150);
  private static final String HEADER =
      """
      # comment
      Prefix(:=<urn:x:>) Prefix(p: = <relative/>)
      Ontology(<urn:o> :version
      """;
  private static final List<String> FRAGMENTS =
      List.of(
          "(",
          ")",
          "\"",
          "\\",
          "<",
          ">",
          "#",
          " # é ( \"\n",
          "\n",
          "\r",
          "\r\n",
          "\t",
          "\0",
          "^",
          "^^",
          "@",
          "@en",
          "@Class",
          "=",
          ":",
          " _:b ",
          " _: ",
          " 7",
          " 99999999999 ",
          "é",
          "\uFFFD",
          " ",
          " q:a ",
          " p:a ",
          " <rel> ",
          " <> ",
          " < a> ",
          " :A ",
          " owl:Thing ",
          " Class ",
          " word ",
          "Import(<urn:i>)",
          "Annotation(:note _:b)",
          "Declaration(NamedIndividual(_:b))",
          "DisjointClasses(:A :A)",
          "DisjointClasses(owl:Thing owl:Thing)",
          "SameIndividual(:a :a)",
          "Declaration(Annotation(:note \"x\") Datatype(:T))",
          "Declaration(Class(owl:Thing))",
          "DataPropertyAssertion(:d :a \"1.0f\"^^xsd:float)",
          "ObjectUnionOf(:A :A)",
          "DataPropertyAssertion(:d :a \"a@en\"^^rdf:PlainLiteral)",
          "AnnotationAssertion(:note _:b \"two\r\nlines\")");

  @TempDir Path directory;

  /** Everything that a load shows. A {@code windowBytes} of 0 selects the OWL API's parser. */
  static List<Object> describeLoad(Path file, boolean lenient, boolean lazy, int windowBytes)
      throws IOException {
    LoaderManager manager = new LoaderManager(lazy);
    manager.setImportCallback((_, _) -> manager.createAnonymousOntology());
    OWLOntology ontology = manager.createAnonymousOntology();
    Diagnostics diagnostics = new Diagnostics(lenient);
    try {
      if (windowBytes == 0) {
        FunctionalReader.readWithOwlApi(Document.open(file), ontology, diagnostics);
      } else {
        FunctionalReader.read(Document.open(file), ontology, diagnostics, windowBytes);
      }
    } catch (RuntimeException e) {
      return List.of(String.valueOf(e.getMessage()).replaceAll("column \\d+", ""));
    }
    manager.setImportCallback(null);
    return List.of(
        new HashSet<>(ontology.getSignature()),
        ontology.getAnonymousIndividuals().size(),
        diagnostics.getOmissions(),
        Prefixes.getNamespaces(ontology),
        ontology.getOntologyID().getVersionIRI(),
        ontology.getImportsDeclarations(),
        ontology.getAnnotations().size(),
        describeAxioms(ontology));
  }

  /** Anonymous individuals get new IDs in each load, so each is described by its axioms. */
  private static Map<Object, Integer> describeAxioms(OWLOntology ontology) {
    Map<Object, Integer> counts = new HashMap<>();
    Map<OWLAnonymousIndividual, List<String>> textsByIndividual = new HashMap<>();
    for (OWLAxiom axiom : ontology.getAxioms()) {
      String text = axiom.toString();
      if (text.contains("_:genid") || text.contains("replaced by")) {
        String masked = text.replaceAll("_:genid\\d+|\\d{4}-\\d\\d-\\d\\d[ T][\\d:.]+", "_");
        counts.merge(masked, 1, Integer::sum);
        axiom
            .getAnonymousIndividuals()
            .forEach(each ->
                textsByIndividual.computeIfAbsent(each, _ -> new ArrayList<>()).add(masked));
      } else {
        counts.merge(axiom, 1, Integer::sum);
      }
    }
    textsByIndividual
        .values()
        .forEach(texts -> counts.merge(texts.stream().sorted().toList(), 1, Integer::sum));
    return counts;
  }

  private static String generateDocument(Random random) {
    String axioms =
        new RandomFunctionalSyntax(random.nextLong()).generateAxioms(1 + random.nextInt(8));
    return HEADER
        + (random.nextInt(3) == 0 ? axioms.replaceAll(" :([ab])\\b", " _:$1") : axioms)
        + ")\n";
  }

  private static byte[] mutate(String document, Random random) {
    StringBuilder text = new StringBuilder(document);
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      int index = random.nextInt(text.length());
      // Edits at random offsets alone would leave almost no document valid.
      int boundary = text.indexOf(random.nextBoolean() ? "\n" : " ", index);
      index = boundary < 0 || random.nextInt(4) == 0 ? index : boundary;
      if (random.nextInt(5) == 0) {
        text.delete(index, index + 1 + random.nextInt(12));
      } else {
        text.insert(index, FRAGMENTS.get(random.nextInt(FRAGMENTS.size())));
      }
    }
    String result = text.toString();
    return switch (random.nextInt(20)) {
      case 0 -> document.getBytes(StandardCharsets.ISO_8859_1);
      case 1 -> result.getBytes(StandardCharsets.UTF_16);
      case 2 -> ("\uFEFF" + result).getBytes(StandardCharsets.UTF_8);
      case 3 -> result.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_8);
      case 4 -> result.replace("\n", "\r").getBytes(StandardCharsets.UTF_8);
      case 5 ->
          result.substring(0, random.nextInt(result.length())).getBytes(StandardCharsets.UTF_8);
      default -> result.getBytes(StandardCharsets.UTF_8);
    };
  }

  private void assertSameLoad(byte[] content, boolean lenient, Random random) throws IOException {
    Path file = Files.write(directory.resolve("test.ofn"), content);
    assertEquals(
        describeLoad(file, lenient, false, 0),
        describeLoad(file, lenient, random.nextBoolean(), 100 + random.nextInt(400)),
        () -> new String(content, StandardCharsets.UTF_8));
  }

  @Test
  void readsGeneratedDocumentsAsTheOwlApiDoes() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < TRIALS; trial++) {
      assertSameLoad(generateDocument(random).getBytes(StandardCharsets.UTF_8), false, random);
    }
  }

  @Test
  void readsMutatedDocumentsAsTheOwlApiDoes() throws IOException {
    Random random = new Random(2);
    for (int trial = 0; trial < 3 * TRIALS; trial++) {
      assertSameLoad(mutate(generateDocument(random), random), trial % 3 == 0, random);
    }
  }

  @Test
  void readsTheCorpusAsTheOwlApiDoes() throws IOException {
    String shared = System.getenv("R2O2_SHARED");
    assumeTrue(shared != null, "R2O2_SHARED is not set");
    List<Path> files;
    try (Stream<Path> paths = Files.walk(Path.of(shared, "corpus"))) {
      files =
          paths
              .filter(path -> path.toString().endsWith(".ofn.xz"))
              .filter(path -> path.toFile().length() < Integer.getInteger("maxBytes", 8000))
              .sorted()
              .collect(Collectors.toList());
    }
    assertFalse(files.isEmpty());
    Collections.shuffle(files, new Random(3));
    for (Path file : files.subList(0, Math.min(files.size(), TRIALS / 5))) {
      assertTrue(
          describeLoad(file, false, false, 0)
              .equals(describeLoad(file, false, true, AxiomExtractor.WINDOW_BYTES)),
          file::toString);
    }
  }

  @Test
  void leavesOnlyTheRareAxiomsToTheOwlApi() throws IOException {
    String rule = "DLSafeRule(Body(ClassAtom(:A :a)) Head(ClassAtom(:B :a)))\n";
    String common =
        """
        Declaration(NamedIndividual(:a)) # comment
        SubClassOf(Annotation(:note "é"@fr) :A ObjectMinCardinality(2 ObjectInverseOf(:r)))
        AnnotationAssertion(rdfs:label :A "a \\"b\\"") DataPropertyAssertion(:d _:b "1"^^xsd:int)
        """;
    Document document = Document.ofText("test", HEADER + common + rule + common + ")");
    AxiomExtractor extractor = AxiomExtractor.extract(document, Owl.FACTORY, 100);
    try (InputStream remainder = extractor.getRemainder().openStream()) {
      assertEquals(
          HEADER + " \n\n\n" + rule + " \n\n\n)",
          new String(remainder.readAllBytes(), StandardCharsets.UTF_8));
    }
  }
}
