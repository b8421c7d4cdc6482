package org.r2o2.explain;

import java.util.List;
import java.util.stream.Collectors;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;

/** Finds the documents that assert an axiom. */
public final class AxiomSources {
  private AxiomSources() {}

  /**
   * The document IRIs of the ontologies in the imports closure that have the axiom, with any
   * annotations.
   */
  public static List<IRI> findDocuments(OWLOntology root, OWLAxiom axiom) {
    return root.getImportsClosure().stream()
        .filter(member ->
            member.containsAxiom(axiom) || !member.getAxiomsIgnoreAnnotations(axiom).isEmpty())
        .map(root.getOWLOntologyManager()::getOntologyDocumentIRI)
        .sorted()
        .collect(Collectors.toList());
  }
}
