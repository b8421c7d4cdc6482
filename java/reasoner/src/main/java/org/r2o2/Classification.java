package org.r2o2;

import java.util.List;
import org.r2o2.portfolio.race.Outcome;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;

/** A class hierarchy, with the component that computed it and its completeness status. */
public final class Classification {
  private final Outcome outcome;

  Classification(Outcome outcome) {
    this.outcome = outcome;
  }

  public Taxonomy<OWLClass> taxonomy() {
    return outcome.getAnswer().getTaxonomy();
  }

  /**
   * The component that answered. Two that agreed in verify mode are joined by a plus sign, and two
   * that each answered a part by a slash.
   */
  public String component() {
    return outcome.getComponent();
  }

  /** False only in approximate mode or with a forced component. */
  public boolean isComplete() {
    return outcome.getDoubt() == null;
  }

  /** Why the hierarchy may be incomplete, or null if it is complete. */
  public String doubt() {
    return outcome.getDoubt();
  }

  /** The components that failed before one answered, each with the cause. */
  public List<String> failures() {
    return outcome.getFailures();
  }
}
