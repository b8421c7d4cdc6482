package org.r2o2.io.xml;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import javax.xml.XMLConstants;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.manager.ParserCompatibility;
import org.semanticweb.owlapi.formats.OWLXMLDocumentFormat;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.vocab.Namespaces;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/** Reads OWL/XML: validates each SAX event, then passes it to the OWL API's handler. */
public final class OwlXmlReader extends XMLFilterImpl {
  private final Document document;
  private final Diagnostics diagnostics;
  private final OwlXmlValidator validator;
  private final OWLXMLDocumentFormat format = new OWLXMLDocumentFormat();

  /** The events of the current child of the root, held back until it has proved valid. */
  private final List<Event> events = new ArrayList<>();

  private int depth;
  private boolean skipping;

  private interface Event {
    void replay() throws SAXException;
  }

  public OwlXmlReader(Document document, OWLOntology ontology, Diagnostics diagnostics) {
    this.document = document;
    this.diagnostics = diagnostics;
    validator = new OwlXmlValidator(document);
    setContentHandler(createHandler(ontology));
    ontology.getOWLOntologyManager().setOntologyFormat(ontology, format);
  }

  /**
   * The OWL API's public parser creates its own XML reader, which has the JDK's limits and cannot
   * be configured. Its handler is package-private, so it takes reflection to run it under ours.
   */
  private static ContentHandler createHandler(OWLOntology ontology) {
    try {
      var constructor =
          Class.forName(ParserCompatibility.OWL_XML_HANDLER).getConstructor(OWLOntology.class);
      constructor.setAccessible(true);
      return (ContentHandler) constructor.newInstance(ontology);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "cannot instantiate " + ParserCompatibility.OWL_XML_HANDLER, e);
    }
  }

  @Override
  public void setDocumentLocator(Locator locator) {
    validator.setDocumentLocator(locator);
    super.setDocumentLocator(locator);
  }

  @Override
  public void startElement(
      String namespace, String name, String qualifiedName, Attributes attributes)
      throws SAXException {
    depth++;
    if (isValid(() -> validator.startElement(namespace, name, qualifiedName, attributes))) {
      recordPrefix(name, attributes);
      Attributes copy = copyAttributes(attributes);
      events.add(() -> super.startElement(namespace, name, qualifiedName, copy));
    }
    replayCompleteEvents();
  }

  @Override
  public void characters(char[] text, int start, int length) {
    if (depth > 1 && !skipping) {
      char[] copy = Arrays.copyOfRange(text, start, start + length);
      events.add(() -> super.characters(copy, 0, length));
    }
  }

  @Override
  public void endElement(String namespace, String name, String qualifiedName) throws SAXException {
    if (isValid(() -> validator.endElement(namespace, name, qualifiedName))) {
      events.add(() -> super.endElement(namespace, name, qualifiedName));
    }
    depth--;
    replayCompleteEvents();
  }

  private boolean isValid(Runnable check) {
    try {
      if (!skipping) {
        check.run();
      }
    } catch (DocumentException e) {
      diagnostics.omitOrThrow(e);
      validator.discardAxiom();
      events.clear();
      skipping = true;
    }
    return !skipping;
  }

  private void replayCompleteEvents() throws SAXException {
    if (depth <= 1) {
      for (Event event : events) {
        event.replay();
      }
      events.clear();
      skipping = false;
    }
  }

  /** The OWL API drops xml:lang if the datatype is rdf:langString, which the tag implies. */
  private static Attributes copyAttributes(Attributes attributes) {
    AttributesImpl copy = new AttributesImpl(attributes);
    int index = copy.getIndex("datatypeIRI");
    if (index >= 0
        && copy.getValue(index).equals(Namespaces.RDF + "langString")
        && copy.getIndex(XMLConstants.XML_NS_URI, "lang") >= 0) {
      copy.removeAttribute(index);
    }
    return copy;
  }

  private void recordPrefix(String element, Attributes attributes) {
    if (element.equals("Ontology")) {
      String base =
          Objects.requireNonNullElse(
              attributes.getValue(XMLConstants.XML_NS_URI, "base"),
              document.getLocation().toString());
      format.setDefaultPrefix(base.endsWith("/") || base.endsWith("#") ? base : base + "#");
    } else if (element.equals("Prefix")
        && attributes.getValue("name") != null
        && attributes.getValue("IRI") != null) {
      format.setPrefix(attributes.getValue("name"), attributes.getValue("IRI"));
    }
  }
}
