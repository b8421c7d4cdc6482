package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.semanticweb.owlapi.model.OWLOntology;

class ImportsTest {
  @TempDir Path directory;
  private HttpServer server;
  private String site;
  private final AtomicInteger requests = new AtomicInteger();

  @BeforeEach
  void startServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    site = "http://127.0.0.1:" + server.getAddress().getPort();
    server.start();
  }

  @AfterEach
  void stopServer() {
    server.stop(0);
  }

  /** Serves the text, or with a redirect's status sends the client to it. */
  private void addRoute(String path, int status, String text) {
    server.createContext(
        path,
        exchange -> {
          requests.incrementAndGet();
          exchange.getResponseHeaders().add("Location", status == 302 ? text : "/");
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
          exchange.close();
        });
  }

  /** Ignores the proxy variables of the machine that runs the test. */
  private static OntologyLoader createOnlineLoader() {
    return new OntologyLoader().environment(Map.of());
  }

  private Path writeFile(String name, String text) {
    return Samples.writeFile(directory.resolve(name), text);
  }

  private Path writeImporter(String iri) {
    return writeFile("main.ofn", Samples.wrapFunctional("Import(<" + iri + ">)"));
  }

  private Path writeCatalog(String name, String entries) {
    return writeFile(
        name,
        "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>" + entries + "</catalog>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<uri name='urn:x:b.owl' uri='sub dir/b.owl'/><uri name='urn:x:b.owl' uri='second.owl'/>",
        "<uri name='urn:x:b.owl' uri='sub%20dir\\b.owl'/>",
        "<group xml:base=''><group xml:base='sub dir/'><uri name='urn:x:b.owl' uri='b.owl'/></group></group>",
        "<rewriteURI uriStartString='urn:x:' rewritePrefix='sub dir/'/>",
        "<delegateURI uriStartString='urn:y' catalog='catalog-v001.xml'/><delegateURI uriStartString='urn:x:' catalog='sub dir/next.xml'/>",
        "<uriSuffix uriSuffix=':b.owl' uri='sub dir/b.owl'/>",
        "<nextCatalog catalog='catalog-v001.xml'/><nextCatalog catalog='sub dir/next.xml'/>"
      })
  void followsTheCatalogBesideTheFile(String entries) {
    writeCatalog("catalog-v001.xml", entries);
    writeCatalog("sub dir/next.xml", "<uri name='urn:x:b.owl' uri='b.owl'/>");
    for (String text : Samples.BY_SYNTAX.values()) {
      writeFile("sub dir/b.owl", text);
      assertEquals(1, Samples.getLogicalAxioms(Samples.load(writeImporter("urn:x:b.owl"))).size());
    }
  }

  @Test
  void anExplicitCatalogReplacesTheDefaultAndItsDtdIsNotRead() {
    writeFile("b.owl", Samples.BY_SYNTAX.get("turtle"));
    writeFile("catalog-v001.xml", "not XML");
    addRoute("/dtd", 200, "");
    Path explicitCatalog =
        writeFile(
            "given.xml",
            "<!DOCTYPE catalog SYSTEM '"
                + site
                + "/dtd'><catalog><uri name='urn:b' uri='b.owl'/></catalog>");
    assertEquals(
        1,
        Samples.getLogicalAxioms(
                createOnlineLoader().catalog(explicitCatalog).load(writeImporter("urn:b")))
            .size());
    assertEquals(0, requests.get());
    Samples.assertRejected(writeImporter("urn:b"), "catalog-v001.xml", "not valid XML");
  }

  @Test
  void reportsAMissingOrInvalidImport() {
    Samples.assertRejected(writeImporter("urn:b"), "<urn:b>", "offline");
    writeCatalog("catalog-v001.xml", "<uri name='urn:b' uri='b.owl'/>");
    Samples.assertRejected(writeImporter("urn:b"), "<urn:b>", "b.owl: no such file");
    writeFile("b.owl", "<html></html>");
    Samples.assertRejected(writeImporter("urn:b"), "<urn:b>", "HTML");
  }

  @Test
  void everySyntaxImportsAndMayBeImportedBack() {
    writeFile(
        "b.ttl",
        Samples.TURTLE_START
            + "<urn:b> owl:imports <urn:a> . :A a owl:Class; rdfs:subClassOf :B .");
    writeCatalog("catalog-v001.xml", "<uri name='urn:b' uri='b.ttl'/>");
    for (String text :
        List.of(
            "Ontology(<urn:a> Import(<urn:b>))",
            "Ontology: <urn:a> Import: <urn:b>",
            "ontology: urn:a\nformat-version: 1.2\nimport: b.ttl\n",
            Samples.TURTLE_START + "<urn:a> owl:imports <urn:b> .",
            "<Ontology xmlns='http://www.w3.org/2002/07/owl#' ontologyIRI='urn:a'><Import>urn:b</Import></Ontology>")) {
      OWLOntology ontology = Samples.load(writeFile("a.owl", text));
      assertEquals(2, ontology.getImportsClosure().size(), text);
      assertEquals(1, Samples.getLogicalAxioms(ontology).size(), text);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# Ontology(<urn:x>)\nOntology(<@o.owl> <@o/1/o.owl> SubClassOf(<urn:a> <urn:b>))",
        "Ontology: <@o.owl> <@o/1/o.owl> Class: <urn:a> SubClassOf: <urn:b>\n",
        "format-version: 1.2\nontology: o\ndata-version: 1\n[Term]\nid: X:1\nis_a: Y:2\n",
        Samples.TURTLE_START
            + ":A rdfs:subClassOf :B . <@o.owl> a owl:Ontology; owl:versionIRI <@o/1/o.owl> .",
        Samples.RDF_XML_START
            + "<owl:Ontology rdf:about='@o.owl'><owl:versionIRI rdf:resource='@o/1/o.owl'/></owl:Ontology><owl:Thing rdf:about='a'/></rdf:RDF>",
        "<Ontology xmlns='http://www.w3.org/2002/07/owl#' ontologyIRI='@o.owl' versionIRI='@o/1/o.owl'><SubClassOf><Class IRI='A'/><Class IRI='B'/></SubClassOf></Ontology>",
        "{\"graphs\": [{\"id\": \"@o.owl\", \"meta\": {\"version\": \"@o/1/o.owl\"}, \"edges\": [{\"sub\": \"X:1\", \"pred\": \"is_a\", \"obj\": \"X:2\"}]}]}"
      })
  void findsAnImportBesideTheFileByItsOntologyIriOrVersionIri(String template) throws IOException {
    String base = "http://purl.obolibrary.org/obo/";
    byte[] content = template.replace("@o", base + "o").getBytes(StandardCharsets.UTF_8);
    Samples.writeFile(directory.resolve("any name.owl.gz"), Samples.gzip(content));
    writeFile(
        "o.owl", Samples.wrapFunctional("<urn:unrelated> SubClassOf(:A :B) SubClassOf(:B :C)"));
    writeFile("broken.ttl", "@prefix");
    for (String iri : List.of("o.owl", "o/1/o.owl")) {
      assertEquals(
          1, Samples.getLogicalAxioms(Samples.load(writeImporter(base + iri))).size(), iri);
    }
    Samples.assertRejected(writeImporter(base + "o/2/o.owl"), "offline");
  }

  @Test
  void rejectsAnImportThatMatchesTwoSiblingFiles() {
    writeFile("old.ofn", Samples.wrapFunctional("<urn:b> <urn:b:1> SubClassOf(:A :B)"));
    writeFile("new.ofn", Samples.wrapFunctional("<urn:b> <urn:b:2>"));
    Samples.assertRejected(writeImporter("urn:b"), "old.ofn", "new.ofn");
    assertEquals(1, Samples.getLogicalAxioms(Samples.load(writeImporter("urn:b:1"))).size());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://www.w3.org/2003/11/swrlb",
        "http://www.w3.org/2002/07/owl#",
        "http://www.w3.org/2000/01/rdf-schema",
        "http://swrl.stanford.edu/ontologies/3.3/swrla.owl"
      })
  void needsNoDocumentForABuiltInVocabulary(String iri) {
    assertEquals(List.of(), LoadReport.of(Samples.load(writeImporter(iri))).getOmissions());
  }

  @Test
  void anImportInANamedGraphIsAnotherGraphOrAListedOmission() {
    String text =
        Samples.TURTLE_START
            + ":g { :g owl:imports :h, :absent } :i { :h a owl:Ontology . :A rdfs:subClassOf :B }";
    List<String> omissions = LoadReport.of(Samples.load(writeFile("a.trig", text))).getOmissions();
    assertEquals(1, omissions.size(), omissions.toString());
    assertTrue(omissions.getFirst().contains("<http://e/absent>"), omissions.getFirst());
  }

  @Test
  void loadsBothFilesThatShareAnOntologyIri() {
    writeFile("b.ofn", Samples.wrapFunctional("<urn:a> SubClassOf(:B :C)"));
    writeCatalog("catalog-v001.xml", "<uri name='urn:b' uri='b.ofn'/>");
    Path main =
        writeFile("a.ofn", Samples.wrapFunctional("<urn:a> Import(<urn:b>) SubClassOf(:A :B)"));
    assertEquals(2, Samples.getLogicalAxioms(Samples.load(main)).size());
  }

  @Test
  void assertionsUseDeclarationsFromTheWholeClosure() {
    writeFile("facts.nt", "<http://e/a> <http://e/p> <http://e/b> .");
    Path main =
        writeFile(
            "a.ttl",
            Samples.TURTLE_START + "[] owl:imports <facts.nt> . :p a owl:ObjectProperty .");
    assertEquals(
        Samples.parseAxioms(directory, "ObjectPropertyAssertion(:p :a :b)"),
        Samples.getLogicalAxioms(Samples.load(main)));
  }

  @Test
  void fetchesRemoteImportsUnlessOffline() {
    addRoute("/old", 302, "/new");
    addRoute("/new", 200, Samples.BY_SYNTAX.get("rdfxml"));
    Samples.assertRejected(writeImporter(site + "/old"), site + "/old", "offline");
    assertEquals(0, requests.get());
    assertEquals(
        1,
        Samples.getLogicalAxioms(createOnlineLoader().load(writeImporter(site + "/old"))).size());
  }

  @Test
  void fetchesRemoteContextsUnlessOffline() {
    addRoute(
        "/context",
        200,
        "{\"@context\": {\"sub\": {\"@id\": \""
            + Samples.SUBCLASS_OF
            + "\", \"@type\": \"@id\"}}}");
    Path main =
        writeFile(
            "a.jsonld",
            "{\"@context\": \"" + site + "/context\", \"@id\": \"urn:a\", \"sub\": \"urn:b\"}");
    Samples.assertRejected(main, site + "/context", "offline");
    assertEquals(0, requests.get());
    assertEquals(1, Samples.getLogicalAxioms(createOnlineLoader().load(main)).size());
  }

  @Test
  void reportsTheFailureOfARemoteImport() {
    String local = writeFile("b.ttl", Samples.BY_SYNTAX.get("turtle")).toUri().toString();
    addRoute("/gone", 404, "");
    addRoute("/loop", 302, "/loop");
    addRoute("/to-file", 302, local);
    addRoute("/imports-file", 200, Samples.wrapFunctional("Import(<" + local + ">)"));
    Map.of(
            "/gone",
            "404",
            "/loop",
            "redirects",
            "/to-file",
            "only http",
            "/imports-file",
            "local file")
        .forEach((path, cause) ->
            Samples.assertRejected(createOnlineLoader(), writeImporter(site + path), path, cause));
  }

  @Test
  void timesOutOnAnUnresponsiveServer() {
    server.createContext("/silent", exchange -> exchange.sendResponseHeaders(200, 100));
    OntologyLoader loader = createOnlineLoader().importTimeLimit(Duration.ofMillis(200));
    Samples.assertRejected(loader, writeImporter(site + "/silent"), "/silent", "timeout");
  }

  @Test
  void anInterruptCancelsTheLoad() {
    Thread caller = Thread.currentThread();
    server.createContext("/silent", exchange -> caller.interrupt());
    Path main = writeImporter(site + "/silent");
    assertThrows(CancellationException.class, () -> createOnlineLoader().load(main));
    assertTrue(Thread.interrupted());
  }
}
