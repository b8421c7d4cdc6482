package org.r2o2.io;

import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;

/** Selects display names for the entities of an ontology and its imports. */
public final class Labels {
  private static final Comparator<OWLLiteral> PREFERENCE =
      Comparator.comparingInt(Labels::getLanguageRank)
          .thenComparing(OWLLiteral::getLang)
          .thenComparing(OWLLiteral::getLiteral);

  private final Set<OWLOntology> closure;

  public Labels(OWLOntology ontology) {
    closure = ontology.getImportsClosure();
  }

  /** The entity's rdfs:label, by preference English or untagged, else the short form of its IRI. */
  public String of(OWLEntity entity) {
    OWLLiteral best = null;
    for (OWLOntology ontology : closure) {
      for (OWLAnnotationAssertionAxiom axiom :
          ontology.getAnnotationAssertionAxioms(entity.getIRI())) {
        if (axiom.getProperty().isLabel() && axiom.getValue() instanceof OWLLiteral) {
          OWLLiteral label = (OWLLiteral) axiom.getValue();
          if (!label.getLiteral().isBlank()
              && (best == null || PREFERENCE.compare(label, best) < 0)) {
            best = label;
          }
        }
      }
    }
    return best == null ? getShortForm(entity.getIRI().toString()) : best.getLiteral();
  }

  private static int getLanguageRank(OWLLiteral label) {
    String language = label.getLang().toLowerCase(Locale.ROOT);
    if (language.equals("en")) {
      return 0;
    }
    if (language.isEmpty()) {
      return 1;
    }
    return language.startsWith("en-") ? 2 : 3;
  }

  /** The last segment of {@code iri}. Unlike the OWL API's short form, it keeps leading digits. */
  public static String getShortForm(String iri) {
    int start = Math.max(iri.lastIndexOf('#'), iri.lastIndexOf('/')) + 1;
    return start == iri.length() ? iri : iri.substring(start);
  }
}
