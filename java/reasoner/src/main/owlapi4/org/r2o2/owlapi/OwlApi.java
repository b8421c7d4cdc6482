package org.r2o2.owlapi;

import java.util.Set;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLMutableOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import uk.ac.manchester.cs.owl.owlapi.OWLAnnotationImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLDataFactoryImpl;

/** What depends on the version of the OWL API that R2O2 was compiled for; this is for 4. */
public final class OwlApi {
  private OwlApi() {}

  public static int getMajorVersion() {
    return 4;
  }

  static OWLDataFactory createDataFactory() {
    return new OWLDataFactoryImpl();
  }

  /** Bypasses the data factory's cache, which costs more than it saves in a large file. */
  public static OWLAnnotation createAnnotation(
      OWLAnnotationProperty property, OWLAnnotationValue value) {
    return new OWLAnnotationImpl(property, value, Set.of());
  }

  /** Changes an ontology without the knowledge of its manager or any listener. */
  public static void applyDirectly(OWLOntologyChange change) {
    ((OWLMutableOntology) change.getOntology()).applyChange(change);
  }
}
