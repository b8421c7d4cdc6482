package org.r2o2.io.rdf;

import org.r2o2.io.manager.LoaderManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntologyLoaderConfiguration;
import org.semanticweb.owlapi.rdf.rdfxml.parser.OWLRDFConsumer;

/** The OWL API's table of synonyms from DAML+OIL and the drafts of OWL 2. Slow to initialise. */
final class LegacyTerms extends OWLRDFConsumer {
  private static final LegacyTerms INSTANCE = new LegacyTerms();

  private LegacyTerms() {
    super(new LoaderManager().createAnonymousOntology(), new OWLOntologyLoaderConfiguration());
  }

  /** The OWL 2 term that replaced this one, or the argument. */
  static IRI findReplacement(IRI term) {
    return INSTANCE.getSynonym(term);
  }
}
