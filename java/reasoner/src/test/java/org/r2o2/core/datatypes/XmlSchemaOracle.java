package org.r2o2.core.datatypes;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.xml.sax.SAXException;

/** Decides membership with the JDK's XML Schema validator, which shares no code with R2O2. */
final class XmlSchemaOracle {
  private final Validator validator;

  /** The facet may be null. */
  XmlSchemaOracle(Datatype datatype, Facet facet, String facetValue) throws SAXException {
    String schema =
        """
        <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="v"><simpleType>
          <restriction base="%s">%s</restriction>
        </simpleType></element></schema>\
        """
            .formatted(
                datatype.getIri().replace(Datatype.XSD, ""),
                facet == null ? "" : "<%s value=\"%s\"/>".formatted(facet, escape(facetValue)));
    validator =
        SchemaFactory.newDefaultInstance()
            .newSchema(new StreamSource(new StringReader(schema)))
            .newValidator();
  }

  boolean accepts(String lexicalForm) {
    try {
      validator.validate(new StreamSource(new StringReader("<v>" + escape(lexicalForm) + "</v>")));
      return true;
    } catch (SAXException e) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String escape(String text) {
    return text.codePoints().mapToObj("&#%d;"::formatted).collect(Collectors.joining());
  }
}
