package org.r2o2.bridge;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.r2o2.bridge.triples.RdfTerm;
import org.r2o2.io.Prefixes;
import org.semanticweb.owlapi.model.OWLOntology;

/** Selects the prefixes for written Turtle and for SPARQL queries. */
final class Namespaces {
  private static final Pattern PREFIX = Pattern.compile("(?!xml$)([A-Za-z][\\w-]*)?");
  private static final Pattern NAMESPACE =
      Pattern.compile("[A-Za-z][\\w+.-]*:[^\\s<>\"{}|^`\\\\]*");

  private Namespaces() {}

  /** By prefix: the standard ones, then those of the ontology, then of its imports and data. */
  static Map<String, String> collectNamespaces(OWLOntology ontology) {
    Map<String, String> namespaces = new LinkedHashMap<>();
    namespaces.put("rdf", RdfTerm.RDF);
    namespaces.put("rdfs", RdfTerm.RDFS);
    namespaces.put("owl", RdfTerm.OWL);
    namespaces.put("xsd", RdfTerm.XSD);
    Map<String, String> own = new TreeMap<>(Prefixes.getNamespaces(ontology));
    // A prefix on which the other files disagree is left out, as they have no order.
    Map<String, String> imported = new TreeMap<>();
    ontology.getImportsClosure().stream()
        .flatMap(member -> Prefixes.getNamespaces(member).entrySet().stream())
        .forEach(entry ->
            imported.merge(entry.getKey(), entry.getValue(), (a, b) -> a.equals(b) ? a : ""));
    Stream.concat(own.entrySet().stream(), imported.entrySet().stream())
        .filter(entry -> PREFIX.matcher(entry.getKey()).matches())
        .filter(entry -> NAMESPACE.matcher(entry.getValue()).matches())
        .forEach(entry -> namespaces.putIfAbsent(entry.getKey(), entry.getValue()));
    return namespaces;
  }
}
