package org.r2o2.io.manager;

import java.util.HashMap;
import java.util.Map;
import org.semanticweb.owlapi.io.XMLUtils;
import org.semanticweb.owlapi.model.IRI;

/**
 * Creates IRIs that share their namespace strings. {@link IRI#create(String)} caches namespaces by
 * identity, so each call misses, evicts an entry and retains its own copy of the namespace.
 */
public final class IriFactory {
  private final Map<String, String> namespaces = new HashMap<>();

  /** Equals {@code IRI.create(text)}. */
  public IRI createIri(String text) {
    int index = XMLUtils.getNCNameSuffixIndex(text);
    if (index <= 0) {
      return IRI.create(text);
    }
    // Interning makes the comparisons with vocabularies and other documents compare references.
    String namespace = namespaces.computeIfAbsent(text.substring(0, index), String::intern);
    return IRI.create(namespace, text.substring(index));
  }
}
