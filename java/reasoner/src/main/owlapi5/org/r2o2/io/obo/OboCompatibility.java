package org.r2o2.io.obo;

import java.util.Map;
import org.obolibrary.obo2owl.OWLAPIOwl2Obo;

/** The parts of the OBO translation that differ between the versions of the OWL API. */
final class OboCompatibility {
  private OboCompatibility() {}

  /** OWL API 5 writes no ID spaces, so the axioms that need one go into the owl-axioms tag. */
  static void setIdSpaces(OWLAPIOwl2Obo translator, Map<String, String> namespacesByPrefix) {}
}
