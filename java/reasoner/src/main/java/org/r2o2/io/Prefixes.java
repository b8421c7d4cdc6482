package org.r2o2.io;

import java.util.HashMap;
import java.util.Map;
import org.semanticweb.owlapi.formats.PrefixDocumentFormat;
import org.semanticweb.owlapi.model.OWLDocumentFormat;
import org.semanticweb.owlapi.model.OWLOntology;

/** The prefixes that a loaded ontology's file declares. */
public final class Prefixes {
  private Prefixes() {}

  /** Each prefix, without its colon, and its namespace. In RDF, the first declaration counts. */
  public static Map<String, String> getNamespaces(OWLOntology ontology) {
    Map<String, String> namespaces = new HashMap<>();
    OWLDocumentFormat format = ontology.getOWLOntologyManager().getOntologyFormat(ontology);
    if (format instanceof PrefixDocumentFormat) {
      ((PrefixDocumentFormat) format)
          .getPrefixName2PrefixMap()
          .forEach((name, iri) -> namespaces.put(name.replace(":", ""), iri));
    }
    return namespaces;
  }
}
