package org.r2o2.io.manager;

import java.util.Set;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.AddOntologyAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLImportsDeclaration;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.SetOntologyID;

/** Copies ontologies for writing, each into a manager of its own that loads no import. */
public final class OntologyCopies {
  private OntologyCopies() {}

  /** An ontology with {@code axioms}, and with the ID and the annotations of {@code source}. */
  public static OWLOntology copyHeader(
      OWLOntology source, boolean keepsImports, Set<OWLAxiom> axioms) {
    LoaderManager manager = new LoaderManager();
    OWLOntology copy = manager.createAnonymousOntology();
    if (!source.isAnonymous()) {
      manager.applyChange(new SetOntologyID(copy, source.getOntologyID()));
    }
    for (OWLAnnotation annotation : source.getAnnotations()) {
      manager.applyChange(new AddOntologyAnnotation(copy, annotation));
    }
    if (keepsImports) {
      for (OWLImportsDeclaration declaration : source.getImportsDeclarations()) {
        manager.applyChange(new AddImport(copy, declaration));
      }
    }
    manager.addAxioms(copy, axioms);
    return copy;
  }
}
