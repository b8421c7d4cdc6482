package org.r2o2.io.manager;

import java.io.InputStream;
import java.io.Reader;
import java.util.Optional;
import org.semanticweb.owlapi.io.OWLOntologyDocumentSource;
import org.semanticweb.owlapi.io.OWLOntologyDocumentSourceBase;
import org.semanticweb.owlapi.model.IRI;

/** The parser set-up that differs between OWL API 4 and 5. This variant is for 5. */
public final class ParserCompatibility {
  public static final String OWL_XML_HANDLER = "org.semanticweb.owlapi.owlxml.parser.OWLXMLPH";

  private ParserCompatibility() {}

  /** The OWL API's own sources copy and compress their whole input first. */
  public static OWLOntologyDocumentSource createSource(IRI location, Reader text) {
    return new OWLOntologyDocumentSourceBase(location, null, null) {
      @Override
      public Optional<Reader> getReader() {
        return Optional.of(text);
      }

      @Override
      public Optional<InputStream> getInputStream() {
        return Optional.empty();
      }
    };
  }
}
