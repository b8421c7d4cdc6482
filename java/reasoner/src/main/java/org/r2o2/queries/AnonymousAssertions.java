package org.r2o2.queries;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLObjectPropertyAssertionAxiom;
import org.semanticweb.owlapi.reasoner.UnsupportedEntailmentTypeException;

/**
 * Rolls up assertions about anonymous individuals into class expressions that must be non-empty.
 */
final class AnonymousAssertions {
  private final Set<OWLAxiom> remainingAssertions;
  private final Set<OWLIndividual> visited = new HashSet<>();

  private AnonymousAssertions(List<OWLAxiom> assertions) {
    remainingAssertions = new LinkedHashSet<>(assertions);
  }

  /** One expression for each tree of anonymous individuals. OWL 2 DL allows only forests. */
  static List<OWLClassExpression> rollUp(List<OWLAxiom> assertions) {
    AnonymousAssertions forest = new AnonymousAssertions(assertions);
    List<OWLClassExpression> trees = new ArrayList<>();
    while (!forest.remainingAssertions.isEmpty()) {
      OWLAxiom next = forest.remainingAssertions.iterator().next();
      trees.add(forest.rollUpNode(next.getAnonymousIndividuals().iterator().next(), next));
    }
    return trees;
  }

  private OWLClassExpression rollUpNode(OWLIndividual node, OWLAxiom incomingAssertion) {
    if (node.isNamed()) {
      return Owl.FACTORY.getOWLObjectOneOf(node);
    }
    if (!visited.add(node)) {
      throw new UnsupportedEntailmentTypeException(incomingAssertion);
    }
    List<OWLClassExpression> conjuncts = new ArrayList<>();
    for (OWLAxiom axiom : new ArrayList<>(remainingAssertions)) {
      if (axiom.getAnonymousIndividuals().contains(node) && remainingAssertions.remove(axiom)) {
        conjuncts.add(toConjunct(node, axiom));
      }
    }
    return Owl.and(conjuncts);
  }

  private OWLClassExpression toConjunct(OWLIndividual node, OWLAxiom axiom) {
    if (axiom instanceof OWLClassAssertionAxiom) {
      OWLClassExpression type = ((OWLClassAssertionAxiom) axiom).getClassExpression();
      if (type.getAnonymousIndividuals().isEmpty()) {
        return type;
      }
    } else if (axiom instanceof OWLDataPropertyAssertionAxiom) {
      OWLDataPropertyAssertionAxiom value = (OWLDataPropertyAssertionAxiom) axiom;
      return Owl.FACTORY.getOWLDataHasValue(value.getProperty(), value.getObject());
    } else if (axiom instanceof OWLObjectPropertyAssertionAxiom) {
      OWLObjectPropertyAssertionAxiom edge = (OWLObjectPropertyAssertionAxiom) axiom;
      return edge.getSubject().equals(node)
          ? Owl.some(edge.getProperty(), rollUpNode(edge.getObject(), axiom))
          : Owl.some(edge.getProperty().getInverseProperty(), rollUpNode(edge.getSubject(), axiom));
    }
    throw new UnsupportedEntailmentTypeException(axiom);
  }
}
