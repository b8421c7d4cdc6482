package org.r2o2.io.obo;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;

/** Chooses the idspace lines of an OBO header. Without one, an ID is read as an OBO Foundry IRI. */
final class IdSpaces {
  private static final String FOUNDRY_NAMESPACE = "http://purl.obolibrary.org/obo/";
  private static final Pattern PREFIX = Pattern.compile("(?!https?$|urn$)[A-Za-z][A-Za-z0-9]*");

  private IdSpaces() {}

  /** A prefix for each other namespace of a class or a relation, from {@code prefixes} if there. */
  static Map<String, String> choose(OWLOntology ontology, Map<String, String> prefixes) {
    String ownNamespace =
        ontology.isAnonymous()
            ? ""
            : ontology
                .getOntologyID()
                .getOntologyIRI()
                .get()
                .toString()
                .replaceFirst("\\.owl$", "#");
    Set<String> namespaces = new TreeSet<>();
    for (OWLEntity entity : ontology.getSignature()) {
      if (!entity.isBuiltIn() && (entity.isOWLClass() || entity.isOWLObjectProperty())) {
        String iri = entity.getIRI().toString();
        int separator = Math.max(iri.lastIndexOf('#'), iri.lastIndexOf('/'));
        namespaces.add(iri.substring(0, separator + 1));
      }
    }
    namespaces.removeIf(namespace ->
        namespace.isEmpty()
            || namespace.equals(FOUNDRY_NAMESPACE)
            || namespace.equals(ownNamespace) && namespace.startsWith(FOUNDRY_NAMESPACE));
    Map<String, String> chosen = new TreeMap<>();
    new TreeMap<>(prefixes)
        .forEach((prefix, namespace) -> {
          if (PREFIX.matcher(prefix).matches() && namespaces.remove(namespace)) {
            chosen.put(prefix, namespace);
          }
        });
    int number = 1;
    for (String namespace : namespaces) {
      while (chosen.putIfAbsent("ns" + number, namespace) != null) {
        number++;
      }
    }
    return chosen;
  }
}
