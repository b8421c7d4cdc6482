package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.NestingLimit;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class SyntaxesTest {
  @TempDir Path directory;

  private Path writeDocument(String text) {
    return Samples.writeFile(directory.resolve("my file.owl"), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "functional",
        "rdfxml",
        "owlxml",
        "turtle",
        "ntriples",
        "manchester",
        "obo",
        "obographs",
        "trig",
        "nquads",
        "jsonld"
      })
  void readsEverySyntaxInEveryEncodingAndCompression(String syntax) throws IOException {
    String text = Samples.BY_SYNTAX.get(syntax);
    byte[] plain = text.getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream xz = new ByteArrayOutputStream();
    try (OutputStream out = new XZOutputStream(xz, new LZMA2Options(0))) {
      out.write(plain);
    }
    Set<OWLAxiom> expected = Samples.parseAxioms(directory, "SubClassOf(:Café :B)");
    for (byte[] content :
        List.of(
            plain,
            Samples.gzip(plain),
            xz.toByteArray(),
            ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_8),
            text.replace("\n", "\r").getBytes(StandardCharsets.UTF_8),
            ("\n\n" + text).getBytes(StandardCharsets.UTF_8),
            text.getBytes(StandardCharsets.UTF_16))) {
      assertEquals(
          expected,
          Samples.getLogicalAxioms(
              Samples.load(Samples.writeFile(directory.resolve("a b.owl"), content))));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "functional",
        "rdfxml",
        "owlxml",
        "turtle",
        "ntriples",
        "trig",
        "nquads",
        "jsonld",
        "obographs"
      })
  void rejectsEveryTruncation(String syntax) {
    String text = Samples.BY_SYNTAX.get(syntax).strip();
    for (int length = 0; length < text.length(); length += 1 + length % 3) {
      Samples.assertRejected(writeDocument(text.substring(0, length)));
    }
  }

  @Test
  void rejectsTruncationInSyntaxesWithoutAnEndMarker() throws IOException {
    Samples.assertRejected(
        writeDocument("format-version: 1.2\n[Term]\nid: X:1\nis_a: X:2\n[Term]\nid: X:3\nname: cu"),
        "X:2",
        "truncated");
    Samples.assertRejected(writeDocument("format-version: 1.2\n"), "truncated");
    Samples.assertRejected(
        writeDocument(Samples.MANCHESTER_START + "Class: A SubClassOf:"), "truncated");
    Samples.assertRejected(
        writeDocument(Samples.MANCHESTER_START + "Class: A Annotations: rdfs:label \"cu"),
        "truncated");
    Samples.assertRejected(writeDocument("Prefix: : <http://e/>\n"), "truncated");
    byte[] compressed = Samples.gzip(Samples.BY_SYNTAX.get("obo").getBytes(StandardCharsets.UTF_8));
    Samples.assertRejected(
        Samples.writeFile(
            directory.resolve("a.gz"), Arrays.copyOf(compressed, compressed.length - 4)),
        "truncated");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | empty",
        "'# only a comment' | empty",
        "'ontology: go\nname: x' | not an ontology",
        "'id,label\n1,a' | not an ontology",
        "<!DOCTYPE html><p>404 | HTML",
        "<?xml version=\"1.0\"?><html><br></html> | HTML",
        "<project><a/></project> | <project>",
        "'Ontology(\nSubCla' | may be truncated",
        "'Ontology(\nSubCla)\n' | line 2: not valid functional syntax: unexpected SubCla",
        "{\"error\": \"not found\"} | JSON",
        "{\"@id\": \"a\", \"@id\": \"b\"} | Duplicate",
        "version https://git-lfs.github.com/spec/v1 | Git LFS",
        "<urn:a> <urn:b> <urn:c> . | no OWL or RDFS",
        "'[Instance]\nid: X:2\nis_a: X:1' | is_a",
        "{\"graphs\": [{\"newAxioms\": [1]}]} | newAxioms",
        "{\"@id\": \"urn:a\", \"urn:p\": {\"@value\": \"a\", \"@language\": \"e n\"}} | language tag",
        "'<urn:g> {\n<urn:a> a . }' | line 2: not valid TriG",
        "'[Typedef]\nid: r\nunion_of: s\nunion_of: t' | union_of",
        "'[Term]\nid: X:1\nwords' | line 3",
        "'Ontology(\nSubClassOf(<a:a> <a:b> <a:c>))' | line 2",
        "'Ontology:\nClass: <a:a>\nSubClassOf: <a:b>' | end it with a line break",
        "'Ontology:\nClass: <a:a>\nSubClassOf: <a:b> <a:c>\n' | line 3",
        "'Prefix: xml: <a:>\nClass: <a:a> SubClassOf: <a:1>,<a:2>,<a:3>,<a:4>,<a:5>,<a:6>\n' | truncated",
        "'<urn:g> { <urn:a> a <urn:b> }\n<urn:a> a <urn:c> ' | truncated",
        "'<a:a> a <a:b> .\n<a:a> a .' | line 2",
      })
  void reportsTheCauseOfAnError(String text, String cause) {
    Samples.assertRejected(writeDocument(text), cause);
  }

  @Test
  void rejectsDirectoriesMissingFilesAndInvalidUtf8() {
    Samples.assertRejected(directory, "directory");
    Samples.assertRejected(directory.resolve("absent.owl"), "no such file");
    byte[] latin = Samples.BY_SYNTAX.get("functional").getBytes(StandardCharsets.ISO_8859_1);
    Samples.assertRejected(Samples.writeFile(directory.resolve("a.ofn"), latin), "line 4", "UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<SubclassOf><Class IRI='A'/><Class IRI='B'/></SubclassOf>",
        "<SubClassOf><Class IRI='A'/><Class IRI='B'/><Class IRI='C'/></SubClassOf>",
        "<DisjointClasses><Class IRI='A'/><Class IRI='B'/><Datatype IRI='C'/></DisjointClasses>"
      })
  void rejectsOwlXmlThatTheOwlApiIgnores(String axiom) {
    Samples.assertRejected(
        writeDocument(Samples.OWL_XML_START + axiom + "</Ontology>"), "line 2", "OWL/XML");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<urn:g> { %s }", "GRAPH <urn:g>\n{ %s . }", "{ %s }", "%s _:g ."})
  void readsANamedGraphAfterTheDefaultGraph(String template) {
    String triple = "<http://e/%s> <" + Samples.SUBCLASS_OF + "> <http://e/C>";
    String named = template.formatted(triple.formatted("B")) + "\n";
    assertEquals(
        Samples.parseAxioms(directory, "SubClassOf(:B :C)"),
        Samples.getLogicalAxioms(Samples.load(writeDocument(named))));
    assertEquals(
        Samples.parseAxioms(directory, "SubClassOf(:A :C) SubClassOf(:B :C)"),
        Samples.getLogicalAxioms(
            Samples.load(writeDocument((triple.formatted("A") + " .\n").repeat(2000) + named))));
  }

  @Test
  void aJsonLdTermMayBeCalledGraphs() {
    String text =
        "{\"@context\": {\"graphs\": \"@graph\"}, \"graphs\": "
            + Samples.BY_SYNTAX.get("jsonld")
            + "}";
    assertEquals(1, Samples.load(writeDocument(text)).getLogicalAxiomCount());
  }

  @Test
  void expandsInternalEntitiesButNeverExternalOnes() {
    String body = "<owl:Class rdf:about='&e;A'/>".repeat(120_000);
    String internal =
        "<!DOCTYPE r [<!ENTITY e 'http://e/'>]>" + Samples.RDF_XML_START + body + "</rdf:RDF>";
    assertEquals(1, Samples.load(writeDocument(internal)).getAxiomCount());

    String dtd =
        Samples.writeFile(directory.resolve("a.dtd"), "<!ENTITY e 'secret'>").toUri().toString();
    String unused = "<!DOCTYPE r SYSTEM '" + dtd + "'>" + Samples.BY_SYNTAX.get("rdfxml");
    assertEquals(1, Samples.load(writeDocument(unused)).getLogicalAxiomCount());
    for (String type :
        List.of(
            "SYSTEM '" + dtd + "'",
            "[<!ENTITY e SYSTEM '" + dtd + "'>]",
            "[<!ENTITY % p SYSTEM '" + dtd + "'> %p;]")) {
      for (String syntax : List.of("rdfxml", "owlxml")) {
        String text =
            "<!DOCTYPE r " + type + ">" + Samples.BY_SYNTAX.get(syntax).replace("'B'", "'&e;'");
        Samples.assertRejected(writeDocument(text), "&e;", "never read");
      }
    }
  }

  /** Java 25 allows 200 attributes, names of 1,000 characters and 100,000 from entities. */
  @ParameterizedTest
  @ValueSource(strings = {"rdfxml", "owlxml"})
  void ignoresTheXmlLimitsOfTheJdk(String syntax) {
    StringBuilder namespaces = new StringBuilder("xmlns:long='urn:" + "x".repeat(2000) + "'");
    for (int i = 0; i < 300; i++) {
      namespaces.append(" xmlns:p" + i + "='urn:p" + i + "'");
    }
    String longEntity = "<!ENTITY e '" + "x".repeat(200_000) + "'>";
    String text =
        "<!DOCTYPE r [<!ENTITY % p \""
            + longEntity
            + "\"> %p; <!ENTITY empty ''>]>"
            + Samples.BY_SYNTAX
                .get(syntax)
                .replace("xml:base", namespaces + " xml:base")
                .replace("'B'", "'&e;" + "&empty;".repeat(3000) + "'");
    assertEquals(1, Samples.load(writeDocument(text)).getLogicalAxiomCount());
  }

  @Test
  void rejectsExponentialEntityExpansion() {
    StringBuilder type = new StringBuilder("<!DOCTYPE r [<!ENTITY e0 'x'>");
    for (int i = 1; i < 10; i++) {
      type.append("<!ENTITY e" + i + " '" + ("&e" + (i - 1) + ";").repeat(10) + "'>");
    }
    Samples.assertRejected(
        writeDocument(type + "]>" + Samples.BY_SYNTAX.get("rdfxml").replace("'B'", "'&e9;'")),
        "limit");
  }

  @Test
  void rejectsAFileOverTheSizeLimit() throws IOException {
    Path sparse = directory.resolve("large.owl");
    try (FileChannel channel =
        FileChannel.open(
            sparse,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.SPARSE)) {
      channel.write(ByteBuffer.allocate(1), Document.MAX_CONTENT_BYTES);
    }
    Samples.assertRejected(sparse, "4 GiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"functional", "rdfxml", "owlxml", "turtle", "manchester", "jsonld"})
  void enforcesTheNestingLimit(String syntax) {
    assertEquals(
        1,
        Samples.load(writeDocument(createNestedDocument(syntax, NestingLimit.MAX_DEPTH)))
            .getLogicalAxiomCount());
    Samples.assertRejected(
        writeDocument(createNestedDocument(syntax, NestingLimit.MAX_DEPTH + 1)),
        NestingLimit.ERROR_MESSAGE);
    Samples.assertRejected(
        writeDocument(createNestedDocument(syntax, 50 * NestingLimit.MAX_DEPTH)),
        NestingLimit.ERROR_MESSAGE);
  }

  private static String createNestedDocument(String syntax, int depth) {
    switch (syntax) {
      case "functional":
        return Samples.wrapFunctional(
            "SubClassOf(:A " + "ObjectUnionOf(:C ".repeat(depth) + ":B" + ")".repeat(depth + 1));
      case "rdfxml":
        return Samples.RDF_XML_START
            + "<owl:Class rdf:about='A'><rdfs:subClassOf>"
            + "<owl:Class><owl:complementOf>".repeat(depth)
            + "<owl:Class rdf:about='B'/>"
            + "</owl:complementOf></owl:Class>".repeat(depth)
            + "</rdfs:subClassOf></owl:Class></rdf:RDF>";
      case "owlxml":
        return Samples.OWL_XML_START
            + "<SubClassOf><Class IRI='A'/>"
            + "<ObjectComplementOf>".repeat(depth)
            + "<Class IRI='B'/>"
            + "</ObjectComplementOf>".repeat(depth)
            + "</SubClassOf></Ontology>";
      case "turtle":
        return Samples.TURTLE_START
            + ":A rdfs:subClassOf "
            + "[ owl:unionOf ( :C ".repeat(depth)
            + ":B"
            + " ) ]".repeat(depth)
            + " .";
      case "manchester":
        return Samples.MANCHESTER_START
            + "ObjectProperty: r Class: B Class: A SubClassOf: "
            + "r some (".repeat(depth)
            + "B"
            + ")".repeat(depth);
      default:
        return "{\"@id\": \"http://e/A\", \""
            + Samples.SUBCLASS_OF
            + "\": "
            + "{\"http://www.w3.org/2002/07/owl#complementOf\": ".repeat(depth)
            + "{\"@id\": \"http://e/B\"}"
            + "}".repeat(depth + 1);
    }
  }
}
