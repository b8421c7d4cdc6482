package org.r2o2.portfolio.hermit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.ComponentException;
import org.semanticweb.HermiT.model.Atom;
import org.semanticweb.HermiT.model.AtomicConcept;
import org.semanticweb.HermiT.model.Individual;
import org.semanticweb.HermiT.tableau.ExtensionTable;
import org.semanticweb.HermiT.tableau.Node;
import org.semanticweb.HermiT.tableau.ReasoningTaskDescription;
import org.semanticweb.HermiT.tableau.Tableau;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;

/**
 * Finds the types of individuals with HermiT's tableau. HermiT's own realiser is unsound: when a
 * choice merges two individuals, it takes the types of one for certain types of the other.
 */
final class HermitRealiser {
  private final Tableau tableau;
  private final CancellationToken cancellation;
  private final Map<AtomicConcept, OWLClass> classes = new HashMap<>();
  private final Map<Individual, OWLNamedIndividual> individuals = new HashMap<>();
  private final Map<Individual, Node> nodes = new HashMap<>();
  private final Map<OWLNamedIndividual, Set<OWLClass>> types = new HashMap<>();

  /**
   * The assertions that have held in every model so far, but depend on a nondeterministic choice.
   */
  private final Set<Atom> possibleAssertions = new LinkedHashSet<>();

  HermitRealiser(Tableau tableau, OwlProblem problem, CancellationToken cancellation) {
    this.tableau = tableau;
    this.cancellation = cancellation;
    problem.getClasses().forEach(c -> classes.put(AtomicConcept.create(c.getIRI().toString()), c));
    for (OWLNamedIndividual individual : problem.getIndividuals()) {
      individuals.put(Individual.create(individual.getIRI().toString()), individual);
      types.put(individual, new HashSet<>());
    }
  }

  Map<OWLNamedIndividual, Set<OWLClass>> computeTypes() {
    if (!hasModelWithout(List.of())) {
      throw new ComponentException("HermiT contradicts its own consistency test");
    }
    individuals.keySet().forEach(this::readTypes);
    testCandidates(new ArrayList<>(possibleAssertions));
    return types;
  }

  private void readTypes(Individual individual) {
    Node node = nodes.get(individual);
    boolean isDeterministicNode = node.getCanonicalNodeDependencySet().isEmpty();
    ExtensionTable.Retrieval label =
        tableau
            .getExtensionManager()
            .getBinaryExtensionTable()
            .createRetrieval(new boolean[] {false, true}, ExtensionTable.View.TOTAL);
    label.getBindingsBuffer()[1] = node.getCanonicalNode();
    for (label.open(); !label.afterLast(); label.next()) {
      Object concept = label.getTupleBuffer()[0];
      if (classes.containsKey(concept)) {
        Atom assertion = Atom.create((AtomicConcept) concept, individual);
        if (isDeterministicNode && label.getDependencySet().isEmpty()) {
          addType(assertion);
        } else {
          possibleAssertions.add(assertion);
        }
      }
    }
  }

  /** One model usually refutes many assertions, so they are tested in halves and not one by one. */
  private void testCandidates(List<Atom> candidates) {
    List<Atom> batch =
        candidates.stream().filter(possibleAssertions::contains).collect(Collectors.toList());
    if (batch.isEmpty()) {
      return;
    }
    if (hasModelWithout(batch)) {
      possibleAssertions.removeIf(assertion -> !holdsInModel(assertion));
    } else if (batch.size() == 1) {
      possibleAssertions.remove(batch.get(0));
      addType(batch.get(0));
    } else {
      testCandidates(batch.subList(0, batch.size() / 2));
      testCandidates(batch.subList(batch.size() / 2, batch.size()));
    }
  }

  private boolean hasModelWithout(List<Atom> assertions) {
    cancellation.throwIfCancelled();
    individuals.keySet().forEach(individual -> nodes.put(individual, null));
    ReasoningTaskDescription task = ReasoningTaskDescription.isABoxSatisfiable();
    return tableau.isSatisfiable(
        true, false, null, new HashSet<>(assertions), null, null, nodes, task);
  }

  private boolean holdsInModel(Atom assertion) {
    Node node = nodes.get(assertion.getArgument(0)).getCanonicalNode();
    return tableau
        .getExtensionManager()
        .containsConceptAssertion((AtomicConcept) assertion.getDLPredicate(), node);
  }

  private void addType(Atom assertion) {
    types
        .get(individuals.get(assertion.getArgument(0)))
        .add(classes.get(assertion.getDLPredicate()));
  }
}
