package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.r2o2.R2O2Reasoner;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;

/**
 * Selects the candidate axioms that can each be added without making a class unsatisfiable. It adds
 * them to the ontology temporarily, so that the reasoner can classify incrementally.
 */
final class CoherenceFilter {
  private final R2O2Reasoner reasoner;
  private final int unsatisfiableCount;

  /** Takes a non-buffering reasoner and its current hierarchy. */
  CoherenceFilter(R2O2Reasoner reasoner, Taxonomy<OWLClass> hierarchy) {
    this.reasoner = reasoner;
    unsatisfiableCount = hierarchy.unsatisfiable().size();
  }

  /**
   * The first {@code maxCount} candidates that preserve coherence. No candidate may be entailed.
   */
  List<OWLSubClassOfAxiom> selectCoherent(List<OWLSubClassOfAxiom> candidates, int maxCount) {
    List<OWLSubClassOfAxiom> pending = removeDisjointPairs(candidates);
    List<OWLSubClassOfAxiom> accepted = new ArrayList<>();
    while (accepted.size() < maxCount && !pending.isEmpty()) {
      int batchSize = Math.min(maxCount - accepted.size(), pending.size());
      bisectGroup(pending.subList(0, batchSize), accepted);
      pending = pending.subList(batchSize, pending.size());
    }
    return accepted;
  }

  /**
   * Most rejected candidates relate disjoint classes, and one classification finds all of those.
   */
  private List<OWLSubClassOfAxiom> removeDisjointPairs(List<OWLSubClassOfAxiom> candidates) {
    List<OWLClass> queryClasses = new ArrayList<>();
    List<OWLAxiom> definitions = new ArrayList<>();
    for (OWLSubClassOfAxiom candidate : candidates) {
      OWLClass queryClass = FreshEntities.createQueryClass();
      queryClasses.add(queryClass);
      definitions.add(
          Owl.subClassOf(queryClass, Owl.and(candidate.getSubClass(), candidate.getSuperClass())));
    }
    Set<OWLClass> unsatisfiable = classifyWith(definitions).unsatisfiable();
    List<OWLSubClassOfAxiom> remaining = new ArrayList<>();
    for (int i = 0; i < queryClasses.size(); i++) {
      if (!unsatisfiable.contains(queryClasses.get(i))) {
        remaining.add(candidates.get(i));
      }
    }
    return remaining;
  }

  /** Group testing: by monotonicity, every member of a coherent group is coherent alone. */
  private void bisectGroup(List<OWLSubClassOfAxiom> group, List<OWLSubClassOfAxiom> accepted) {
    Taxonomy<OWLClass> taxonomy = classifyWith(group);
    if (taxonomy.isConsistent() && taxonomy.unsatisfiable().size() == unsatisfiableCount) {
      accepted.addAll(group);
    } else if (group.size() > 1) {
      bisectGroup(group.subList(0, group.size() / 2), accepted);
      bisectGroup(group.subList(group.size() / 2, group.size()), accepted);
    }
  }

  private Taxonomy<OWLClass> classifyWith(List<? extends OWLAxiom> additionalAxioms) {
    OWLOntology ontology = reasoner.getRootOntology();
    Set<OWLAxiom> axioms = new HashSet<>(additionalAxioms);
    axioms.removeIf(ontology::containsAxiom);
    try {
      ontology.getOWLOntologyManager().addAxioms(ontology, axioms);
      return Subsumptions.classifyExactly(reasoner);
    } finally {
      ontology.getOWLOntologyManager().removeAxioms(ontology, axioms);
    }
  }
}
