package org.r2o2.owlapi;

import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLMutableOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import uk.ac.manchester.cs.owl.owlapi.OWLAnnotationImplNotAnnotated;

/** What depends on the version of the OWL API that R2O2 was compiled for; this is for 5. */
public final class OwlApi {
  private OwlApi() {}

  public static int getMajorVersion() {
    return 5;
  }

  static OWLDataFactory createDataFactory() {
    return new TolerantDataFactory();
  }

  /** Bypasses the data factory's cache, which costs more than it saves in a large file. */
  public static OWLAnnotation createAnnotation(
      OWLAnnotationProperty property, OWLAnnotationValue value) {
    return new OWLAnnotationImplNotAnnotated(property, value);
  }

  /** Changes an ontology without the knowledge of its manager or any listener. */
  public static void applyDirectly(OWLOntologyChange change) {
    ((OWLMutableOntology) change.getOntology()).applyDirectChange(change);
  }
}
