package org.r2o2.io.imports;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.r2o2.io.document.Document;
import org.r2o2.io.json.JsonReader;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfHeader;
import org.r2o2.io.rdf.RdfXmlReader;
import org.r2o2.io.rdf.TurtleReader;
import org.r2o2.io.resolver.DocumentResolver;
import org.r2o2.io.xml.XmlParser;
import org.semanticweb.owlapi.model.IRI;
import org.slf4j.LoggerFactory;

/** A document's ontology IRI and version IRI, read without its axioms or imports. */
final class OntologyHeader {
  private static final String OBO = "http://purl.obolibrary.org/obo/";
  private static final int MAX_HEADER_LINES = 5000;
  private static final Pattern OWL_HEADER =
      Pattern.compile("\\bOntology\\s*[(:]\\s*(?:<([^>]*)>\\s*(?:<([^>]*)>)?)?");

  private final List<String> iris = new ArrayList<>();

  private OntologyHeader() {}

  /** The IRIs that occur before the first error; an unrelated file may hold anything. */
  static OntologyHeader read(Supplier<Document> source, DocumentResolver resolver) {
    OntologyHeader name = new OntologyHeader();
    RdfGraph graph = null;
    try {
      graph = new RdfGraph(source.get(), new LoaderManager().createAnonymousOntology());
      name.parse(graph, resolver);
    } catch (CancellationException e) {
      throw e;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      LoggerFactory.getLogger(OntologyHeader.class).trace("The search for a header ended", e);
    }
    IRI header = graph == null ? null : RdfHeader.findHeader(graph);
    if (header != null && !RdfGraph.isBlank(header)) {
      name.addIri(header);
      name.addIri(RdfHeader.findVersion(graph, header));
    }
    return name;
  }

  boolean isAnonymous() {
    return iris.isEmpty();
  }

  boolean matches(String iri) {
    return iris.contains(stripSeparator(iri));
  }

  static String stripSeparator(String iri) {
    return iri.replaceFirst("[#/]$", "");
  }

  private void addIri(Object iri) {
    if (iri != null) {
      iris.add(stripSeparator(iri.toString()));
    }
  }

  private void parse(RdfGraph graph, DocumentResolver resolver) throws IOException {
    Document document = graph.getDocument();
    switch (DocumentSyntax.detect(document)) {
      case TURTLE:
        TurtleReader.read(graph);
        break;
      case JSON:
        JsonReader.read(graph, resolver);
        break;
      case XML:
        XmlParser.parse(
            document,
            root -> {
              if (RdfXmlReader.isRoot(root)) {
                return RdfXmlReader.createHandler(graph, root);
              }
              addIri(root.attributes.getValue("ontologyIRI"));
              addIri(root.attributes.getValue("versionIRI"));
              throw document.createError("the root element is all that is needed");
            });
        break;
      case OBO:
        parseOboHeader(readHeaderText(document));
        break;
      default:
        Matcher header = OWL_HEADER.matcher(readHeaderText(document));
        if (header.find()) {
          addIri(header.group(1));
          addIri(header.group(2));
        }
    }
  }

  private void parseOboHeader(String text) {
    Matcher id = Pattern.compile("(?m)^ontology:\\s*(\\S+)").matcher(text);
    Matcher version = Pattern.compile("(?m)^data-version:\\s*(\\S+)").matcher(text);
    if (!id.find()) {
      return;
    }
    if (id.group(1).contains(":")) {
      addIri(id.group(1));
      return;
    }
    String prefix = OBO + id.group(1);
    addIri(prefix + ".owl");
    addIri(prefix + ".obo");
    if (version.find()) {
      addIri(prefix + "/" + version.group(1) + "/" + id.group(1) + ".owl");
    }
  }

  private static String readHeaderText(Document document) throws IOException {
    try (BufferedReader text = document.openLenientReader()) {
      return text.lines()
          .filter(line -> !line.stripLeading().startsWith("#"))
          .limit(MAX_HEADER_LINES)
          .collect(Collectors.joining("\n"));
    }
  }
}
