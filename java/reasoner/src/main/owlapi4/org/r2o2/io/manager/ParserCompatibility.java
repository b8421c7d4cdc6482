package org.r2o2.io.manager;

import java.io.InputStream;
import java.io.Reader;
import org.semanticweb.owlapi.io.OWLOntologyDocumentSource;
import org.semanticweb.owlapi.io.OWLOntologyDocumentSourceBase;
import org.semanticweb.owlapi.model.IRI;

/** The parser set-up that differs between OWL API 4 and 5. This variant is for 4. */
public final class ParserCompatibility {
  public static final String OWL_XML_HANDLER =
      "org.semanticweb.owlapi.owlxml.parser.OWLXMLParserHandler";

  private ParserCompatibility() {}

  /** The OWL API's own sources copy and compress their whole input first. */
  public static OWLOntologyDocumentSource createSource(IRI location, Reader text) {
    return new OWLOntologyDocumentSourceBase(null, null) {
      @Override
      public boolean isReaderAvailable() {
        return true;
      }

      @Override
      public Reader getReader() {
        return text;
      }

      @Override
      public boolean isInputStreamAvailable() {
        return false;
      }

      @Override
      public InputStream getInputStream() {
        throw new IllegalStateException("the source has only a reader");
      }

      @Override
      public IRI getDocumentIRI() {
        return location;
      }
    };
  }
}
