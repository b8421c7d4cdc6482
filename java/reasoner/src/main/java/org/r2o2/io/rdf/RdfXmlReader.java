package org.r2o2.io.rdf;

import java.util.Objects;
import org.r2o2.io.xml.XmlParser;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntologyLoaderConfiguration;
import org.semanticweb.owlapi.rdf.rdfxml.parser.RDFConsumer;
import org.semanticweb.owlapi.rdf.rdfxml.parser.RDFParser;
import org.semanticweb.owlapi.vocab.Namespaces;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/** Collects the triples that the OWL API's RDF/XML parser finds. */
public final class RdfXmlReader implements RDFConsumer {
  private static final String RDF = Namespaces.RDF.toString();

  private final RdfGraph graph;

  private RdfXmlReader(RdfGraph graph) {
    this.graph = graph;
  }

  /** Whether the root is rdf:RDF or a node element, which RDF/XML allows in its place. */
  public static boolean isRoot(XmlParser.Root root) {
    if (root.name.equals("RDF")) {
      return true;
    }
    for (int i = 0; i < root.attributes.getLength(); i++) {
      if (root.attributes.getURI(i).equals(RDF)) {
        return true;
      }
    }
    return !root.name.equals("Ontology")
        && !root.name.equals("html")
        && !root.namespace.isEmpty()
        && (root.prefixes.containsValue(RDF) || root.namespace.equals(Namespaces.OWL.toString()));
  }

  /** The parser as a handler of XML events, so that it runs under this package's XML settings. */
  public static ContentHandler createHandler(RdfGraph graph, XmlParser.Root root) {
    boolean implicitRoot = !root.name.equals("RDF");
    root.prefixes.forEach(graph::addPrefix);
    return new RDFParser() {
      @Override
      public void startDocument() {
        consumer = new RdfXmlReader(graph);
        baseIRI = IRI.create(graph.getDocument().getLocation());
        super.startDocument();
        if (implicitRoot) {
          try {
            startElement(RDF, "RDF", "rdf:RDF", new AttributesImpl());
          } catch (SAXException e) {
            throw new IllegalStateException(e);
          }
        }
      }

      /** The superclass parses each IRI, and keeps it in two maps. */
      @Override
      public String resolveIRI(String text) {
        return isPlainAbsoluteIri(text) ? text : super.resolveIRI(text);
      }

      @Override
      public void endDocument() {
        if (!implicitRoot) {
          super.endDocument();
        }
      }
    };
  }

  /** Whether {@code text} is an HTTP or HTTPS IRI that is valid and resolves to itself. */
  private static boolean isPlainAbsoluteIri(String text) {
    int hostStart = text.startsWith("http://") ? 7 : text.startsWith("https://") ? 8 : -1;
    if (hostStart < 0 || hostStart == text.length() || text.indexOf('#') != text.lastIndexOf('#')) {
      return false;
    }
    for (int i = hostStart; i < text.length(); i++) {
      char next = text.charAt(i);
      boolean isAlphanumeric =
          next >= 'a' && next <= 'z' || next >= 'A' && next <= 'Z' || next >= '0' && next <= '9';
      if (!isAlphanumeric && (i == hostStart || "/.#_-:~?=&,+()".indexOf(next) < 0)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void statementWithResourceValue(String subject, String predicate, String object) {
    graph.add(subject, predicate, object);
  }

  @Override
  public void statementWithResourceValue(IRI subject, IRI predicate, IRI object) {
    graph.add(subject.toString(), predicate.toString(), object.toString());
  }

  @Override
  public void statementWithLiteralValue(
      String subject, String predicate, String text, String language, String datatype) {
    graph.add(subject, predicate, text, language, datatype);
  }

  @Override
  public void statementWithLiteralValue(
      IRI subject, IRI predicate, String text, String language, IRI datatype) {
    graph.add(
        subject.toString(), predicate.toString(), text, language, Objects.toString(datatype, null));
  }

  @Override
  public void includeModel(String logicalIri, String physicalIri) {
    throw graph.getDocument().createError("<?include-rdf?> is not supported; use owl:imports");
  }

  @Override
  public IRI remapIRI(IRI iri) {
    return iri;
  }

  @Override
  public String remapOnlyIfRemapped(String iri) {
    return iri;
  }

  @Override
  public OWLOntologyLoaderConfiguration getConfiguration() {
    return graph.getOntology().getOWLOntologyManager().getOntologyLoaderConfiguration();
  }

  @Override
  public void startModel(IRI location) {}

  @Override
  public void endModel() {}

  @Override
  public void logicalURI(IRI iri) {}

  @Override
  public void addPrefix(String abbreviation, String value) {}
}
