package org.r2o2.io;

import java.util.List;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.manager.LoaderManager;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

/** What a load omitted, downloaded or reinterpreted, as one line of text for each item. */
public final class LoadReport {
  private final Diagnostics diagnostics;

  private LoadReport(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** The report for an ontology from {@link OntologyLoader}; empty for any other ontology. */
  public static LoadReport of(OWLOntology ontology) {
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    Diagnostics diagnostics =
        manager instanceof LoaderManager ? ((LoaderManager) manager).getDiagnostics() : null;
    return new LoadReport(diagnostics == null ? new Diagnostics(false) : diagnostics);
  }

  /** The statements and imports that were omitted. If there are any, answers may be incomplete. */
  public List<String> getOmissions() {
    return diagnostics.getOmissions();
  }

  /** The downloads, the imports found beside the file and the terms that were corrected. */
  public List<String> getNotices() {
    return diagnostics.getNotices();
  }
}
