package org.r2o2.portfolio.delegate;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** A component that is driven through the OWL API's reasoner interface. */
public abstract class OwlApiComponent extends JvmComponent {
  protected abstract OWLReasoner createReasoner(OWLOntology ontology);

  @Override
  public Answer solveInProcess(OwlProblem problem, CancellationToken cancellation) {
    OWLReasoner reasoner = createReasoner(createOntology(problem, cancellation));
    try (CancellationToken.Hook ignored = cancellation.onCancel(reasoner::interrupt)) {
      if (problem.getTask() == Task.CLASSIFICATION) {
        return Answer.ofHierarchy(computeTaxonomy(reasoner, problem, cancellation));
      }
      boolean consistent = reasoner.isConsistent();
      return consistent && problem.getTask() == Task.REALISATION
          ? Answer.ofTypes(computeTypes(reasoner, problem, cancellation))
          : Answer.ofConsistency(consistent);
    } finally {
      reasoner.dispose();
    }
  }

  protected Taxonomy<OWLClass> computeTaxonomy(
      OWLReasoner reasoner, OwlProblem problem, CancellationToken cancellation) {
    return ClassTaxonomies.read(reasoner, problem.getClasses());
  }

  /** The types of all individuals in a consistent ontology. */
  protected Map<OWLNamedIndividual, Set<OWLClass>> computeTypes(
      OWLReasoner reasoner, OwlProblem problem, CancellationToken cancellation) {
    reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY);
    reasoner.precomputeInferences(InferenceType.CLASS_ASSERTIONS);
    Set<OWLClass> expectedClasses = new HashSet<>(problem.getClasses());
    Map<OWLNamedIndividual, Set<OWLClass>> types = new HashMap<>();
    for (OWLNamedIndividual individual : problem.getIndividuals()) {
      cancellation.throwIfCancelled();
      Set<OWLClass> individualTypes =
          new HashSet<>(reasoner.getTypes(individual, false).getFlattened());
      individualTypes.retainAll(expectedClasses);
      types.put(individual, individualTypes);
    }
    return types;
  }

  private static OWLOntology createOntology(OwlProblem problem, CancellationToken cancellation) {
    OWLOntology ontology = Owl.createEmptyOntology();
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    Set<OWLAxiom> axioms = new LinkedHashSet<>();
    problem.getClasses().forEach(entity -> axioms.add(Owl.FACTORY.getOWLDeclarationAxiom(entity)));
    axioms.addAll(problem.convertAxiomsToDerivedForms());
    if (problem.getProblem().needsAllIndividuals()) {
      for (OWLNamedIndividual individual : problem.getIndividuals()) {
        axioms.add(Owl.FACTORY.getOWLClassAssertionAxiom(Owl.THING, individual));
      }
    }
    manager.addAxioms(ontology, axioms);
    cancellation.throwIfCancelled();
    return ontology;
  }
}
