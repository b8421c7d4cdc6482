package org.r2o2.io.imports;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.Messages;
import org.r2o2.io.functional.FunctionalReader;
import org.r2o2.io.json.JsonReader;
import org.r2o2.io.manchester.ManchesterReader;
import org.r2o2.io.obo.OboReader;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfXmlReader;
import org.r2o2.io.rdf.TurtleReader;
import org.r2o2.io.resolver.DocumentResolver;
import org.r2o2.io.xml.OwlXmlReader;
import org.r2o2.io.xml.XmlParser;
import org.semanticweb.owlapi.model.OWLOntology;

/** Dispatches a document to the reader for its syntax. */
final class DocumentParser {
  private DocumentParser() {}

  /**
   * Returns the triples of an RDF document. For other syntaxes, fills {@code ontology} and returns
   * null.
   */
  static RdfGraph parse(
      Document document, DocumentSyntax syntax, OWLOntology ontology, DocumentResolver resolver)
      throws IOException {
    Diagnostics diagnostics = resolver.getDiagnostics();
    switch (syntax) {
      case FUNCTIONAL:
        FunctionalReader.read(document, ontology, diagnostics);
        return null;
      case MANCHESTER:
        ManchesterReader.read(document, ontology, diagnostics);
        return null;
      case OBO:
        OboReader.read(document, ontology, diagnostics);
        return null;
      case TURTLE:
        return TurtleReader.read(new RdfGraph(document, ontology));
      case JSON:
        return JsonReader.read(new RdfGraph(document, ontology), resolver);
      default:
        return parseXml(document, ontology, diagnostics);
    }
  }

  private static RdfGraph parseXml(Document document, OWLOntology ontology, Diagnostics diagnostics)
      throws IOException {
    AtomicReference<RdfGraph> graph = new AtomicReference<>();
    XmlParser.parse(
        document,
        root -> {
          if (RdfXmlReader.isRoot(root)) {
            graph.set(new RdfGraph(document, ontology));
            return RdfXmlReader.createHandler(graph.get(), root);
          }
          if (root.name.equals("Ontology")) {
            return new OwlXmlReader(document, ontology, diagnostics);
          }
          throw document.createError(
              root.name.equals("html")
                  ? "it is an HTML page, not an ontology"
                  : "it is XML, but its root element <"
                      + Messages.abbreviate(root.name)
                      + "> is neither RDF/XML nor OWL/XML's <Ontology>");
        });
    return graph.get();
  }
}
