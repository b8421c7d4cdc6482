package org.r2o2.io.xml;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.Messages;
import org.semanticweb.owlapi.rdf.rdfxml.parser.RDFParserException;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** Parses XML without reading external entities or DTDs. */
public final class XmlParser extends DefaultHandler2 {
  private static final String FEATURE = "http://xml.org/sax/features/";
  private static final String PROPERTY = "http://xml.org/sax/properties/";
  private static final String LIMIT = "http://www.oracle.com/xml/jaxp/properties/";

  /** Per element, with namespace declarations, which the parser handles in quadratic time. */
  static final int MAX_ATTRIBUTE_COUNT = 10_000;

  /** A document's root element. */
  public static final class Root {
    public final String namespace;
    public final String name;
    public final Attributes attributes;

    /** The namespaces that it declares, by prefix. */
    public final Map<String, String> prefixes;

    private Root(
        String namespace, String name, Attributes attributes, Map<String, String> prefixes) {
      this.namespace = namespace;
      this.name = name;
      this.attributes = attributes;
      this.prefixes = prefixes;
    }
  }

  /** Selects the handler for a document. */
  public interface HandlerFactory {
    ContentHandler createHandler(Root root);
  }

  private final Map<String, String> prefixes = new HashMap<>();
  private final Document document;
  private final HandlerFactory handlerFactory;
  private final XMLReader reader;
  private final Set<String> entities = new HashSet<>(List.of("lt", "gt", "amp", "apos", "quot"));
  private boolean hasExternalDeclarations;
  private Locator locator;

  private XmlParser(Document document, HandlerFactory handlerFactory, XMLReader reader) {
    this.document = document;
    this.handlerFactory = handlerFactory;
    this.reader = reader;
  }

  public static void parse(Document document, HandlerFactory handlerFactory) throws IOException {
    try (InputStream in = document.openStream()) {
      XMLReader reader = createReader(document.getSize());
      XmlParser prologue = new XmlParser(document, handlerFactory, reader);
      reader.setContentHandler(prologue);
      reader.setErrorHandler(prologue);
      reader.setProperty(PROPERTY + "lexical-handler", prologue);
      reader.setProperty(PROPERTY + "declaration-handler", prologue);
      InputSource source = new InputSource(in);
      source.setSystemId(document.getLocation().toString());
      reader.parse(source);
    } catch (SAXParseException e) {
      throw document.createError(e.getLineNumber(), describeError(e));
    } catch (RDFParserException e) {
      String cause = e.getMessage().replaceFirst("^\\[line=[^]]*] ", "");
      throw document.createError(
          e.getLineNumber(), "not valid RDF/XML: " + Messages.abbreviate(cause));
    } catch (SAXException | ParserConfigurationException e) {
      throw document.createError(Messages.describeCause(e), e);
    }
  }

  private static String describeError(SAXParseException error) {
    String text = Messages.abbreviate(error.getMessage());
    if (text.startsWith("JAXP00010002")) {
      return "an XML element has more than " + MAX_ATTRIBUTE_COUNT + " attributes, the limit";
    }
    if (text.startsWith("JAXP")) {
      return "its XML entities expand past the limit. " + text;
    }
    if (text.contains("start and end within the same entity") || text.contains("Premature end")) {
      return "the XML ends too early, so the file is probably truncated";
    }
    return "not valid XML: " + text;
  }

  private static XMLReader createReader(long size)
      throws SAXException, ParserConfigurationException {
    SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
    factory.setNamespaceAware(true);
    XMLReader reader = factory.newSAXParser().getXMLReader();
    reader.setFeature(FEATURE + "external-general-entities", false);
    reader.setFeature(FEATURE + "external-parameter-entities", false);
    reader.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
    reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
    // Ontologies abbreviate every IRI with an entity, so the limit grows with the document.
    reader.setProperty(LIMIT + "entityExpansionLimit", formatLimit(100_000 + size));
    reader.setProperty(LIMIT + "entityReplacementLimit", formatLimit(100_000 + size));
    reader.setProperty(LIMIT + "totalEntitySizeLimit", formatLimit(10_000_000 + 20 * size));
    // These depend on the JDK's version and configuration. The totals above bound the entities,
    // and Nesting bounds the depth. Java 11 reads a name limit of 0 literally.
    reader.setProperty(LIMIT + "maxGeneralEntitySizeLimit", "0");
    reader.setProperty(LIMIT + "maxParameterEntitySizeLimit", formatLimit(10_000_000));
    reader.setProperty(LIMIT + "maxElementDepth", "0");
    reader.setProperty(LIMIT + "maxXMLNameLimit", formatLimit(Integer.MAX_VALUE));
    reader.setProperty(LIMIT + "elementAttributeLimit", formatLimit(MAX_ATTRIBUTE_COUNT));
    return reader;
  }

  private static String formatLimit(long value) {
    return Long.toString(Math.min(value, Integer.MAX_VALUE));
  }

  @Override
  public void setDocumentLocator(Locator documentLocator) {
    locator = documentLocator;
  }

  @Override
  public void startPrefixMapping(String prefix, String namespace) {
    prefixes.put(prefix, namespace);
  }

  @Override
  public void startDTD(String name, String publicId, String systemId) {
    hasExternalDeclarations = systemId != null;
  }

  @Override
  public void internalEntityDecl(String name, String value) {
    entities.add(name);
  }

  @Override
  public void externalEntityDecl(String name, String publicId, String systemId) {
    hasExternalDeclarations = true;
  }

  @Override
  public void startElement(
      String namespace, String name, String qualifiedName, Attributes attributes)
      throws SAXException {
    ContentHandler handler =
        handlerFactory.createHandler(new Root(namespace, name, attributes, prefixes));
    if (hasExternalDeclarations) {
      rejectExternalEntities();
    }
    reader.setContentHandler(handler);
    handler.setDocumentLocator(locator);
    handler.startDocument();
    for (Map.Entry<String, String> prefix : prefixes.entrySet()) {
      handler.startPrefixMapping(prefix.getKey(), prefix.getValue());
    }
    handler.startElement(namespace, name, qualifiedName, attributes);
  }

  /** The parser replaces an entity that it has not read with nothing, in attributes unreported. */
  private void rejectExternalEntities() throws SAXException {
    Matcher reference = Pattern.compile("&([\\p{L}_][\\p{L}\\d_.:-]*+);").matcher("");
    try (BufferedReader text = document.openLenientReader()) {
      long lineNumber = 1;
      for (String line = text.readLine(); line != null; line = text.readLine(), lineNumber++) {
        for (reference.reset(line); reference.find(); ) {
          if (!entities.contains(reference.group(1))) {
            throw document.createError(
                lineNumber,
                "the entity "
                    + Messages.abbreviate(reference.group())
                    + " is defined outside the file, and external XML entities are never read");
          }
        }
      }
    } catch (IOException e) {
      throw new SAXException(e);
    }
  }
}
