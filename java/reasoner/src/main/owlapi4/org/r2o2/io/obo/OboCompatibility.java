package org.r2o2.io.obo;

import java.util.Map;
import org.obolibrary.obo2owl.OWLAPIOwl2Obo;
import org.semanticweb.owlapi.util.DefaultPrefixManager;

/** The parts of the OBO translation that differ between the versions of the OWL API. */
final class OboCompatibility {
  private OboCompatibility() {}

  static void setIdSpaces(OWLAPIOwl2Obo translator, Map<String, String> namespacesByPrefix) {
    DefaultPrefixManager prefixes = new DefaultPrefixManager();
    prefixes.clear();
    namespacesByPrefix.forEach((prefix, namespace) -> prefixes.setPrefix(prefix + ":", namespace));
    translator.setPrefixManager(prefixes);
  }
}
