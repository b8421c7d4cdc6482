package org.r2o2.portfolio.fact;

import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlApi;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.taxonomy.Taxonomy;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import uk.ac.manchester.cs.jfact.JFactFactory;

/** JFact, the Java port of FaCT++. */
public final class JFact extends FactFamily {
  @Override
  public String getName() {
    return "jfact";
  }

  /** JFact 5.0.3 misses subsumptions that follow from a range, even in ALC. */
  @Override
  public String distrust(Expressivity expressivity) {
    return OwlApi.getMajorVersion() > 4
        ? "not reliable on OWL API 5"
        : super.distrust(expressivity);
  }

  /** Its classifier can place a class below one that is equivalent, so each parent is tested. */
  @Override
  protected Taxonomy<OWLClass> computeTaxonomy(
      OWLReasoner reasoner, OwlProblem problem, CancellationToken cancellation) {
    Taxonomy<OWLClass> reported = super.computeTaxonomy(reasoner, problem, cancellation);
    TaxonomyBuilder<OWLClass> corrected = TaxonomyBuilder.ofClasses(problem.getClasses());
    reported.forEachLink((sub, sup) -> {
      cancellation.throwIfCancelled();
      corrected.addSubsumption(sub, sup);
      if (!sub.isOWLNothing()
          && !reported.isSubsumed(sup, sub)
          && !reasoner.isSatisfiable(Owl.and(sup, Owl.not(sub)))) {
        corrected.addSubsumption(sup, sub);
      }
    });
    return corrected.build();
  }

  @Override
  protected OWLReasoner createReasoner(OWLOntology ontology) {
    return new JFactFactory().createReasoner(ontology);
  }
}
