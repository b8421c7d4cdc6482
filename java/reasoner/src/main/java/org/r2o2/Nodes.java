package org.r2o2;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.reasoner.Node;
import org.semanticweb.owlapi.reasoner.NodeSet;
import org.semanticweb.owlapi.reasoner.impl.DefaultNodeSet;
import org.semanticweb.owlapi.reasoner.impl.OWLClassNode;
import org.semanticweb.owlapi.reasoner.impl.OWLClassNodeSet;
import org.semanticweb.owlapi.reasoner.impl.OWLDataPropertyNode;
import org.semanticweb.owlapi.reasoner.impl.OWLDataPropertyNodeSet;
import org.semanticweb.owlapi.reasoner.impl.OWLNamedIndividualNode;
import org.semanticweb.owlapi.reasoner.impl.OWLNamedIndividualNodeSet;
import org.semanticweb.owlapi.reasoner.impl.OWLObjectPropertyNode;
import org.semanticweb.owlapi.reasoner.impl.OWLObjectPropertyNodeSet;

/** Wraps groups of equivalent entities in the OWL API's nodes. */
final class Nodes {
  private Nodes() {}

  static Node<OWLClass> toClassNode(Collection<OWLClass> group) {
    return group.size() == 1
        ? new OWLClassNode(group.iterator().next())
        : new OWLClassNode(new HashSet<>(group));
  }

  static Node<OWLObjectPropertyExpression> toObjectPropertyNode(
      Collection<OWLObjectPropertyExpression> group) {
    return new OWLObjectPropertyNode(new HashSet<>(group));
  }

  static Node<OWLDataProperty> toDataPropertyNode(Collection<OWLDataProperty> group) {
    return new OWLDataPropertyNode(new HashSet<>(group));
  }

  static Node<OWLNamedIndividual> toIndividualNode(Collection<OWLNamedIndividual> group) {
    return group.size() == 1
        ? new OWLNamedIndividualNode(group.iterator().next())
        : new OWLNamedIndividualNode(new HashSet<>(group));
  }

  static NodeSet<OWLObjectPropertyExpression> toObjectPropertyNodeSet(
      List<List<OWLObjectPropertyExpression>> groups) {
    return addNodes(new OWLObjectPropertyNodeSet(), groups, Nodes::toObjectPropertyNode);
  }

  static NodeSet<OWLDataProperty> toDataPropertyNodeSet(List<List<OWLDataProperty>> groups) {
    return addNodes(new OWLDataPropertyNodeSet(), groups, Nodes::toDataPropertyNode);
  }

  static NodeSet<OWLClass> toClassNodeSet(List<List<OWLClass>> groups) {
    return new LazyNodeSet<>(
        groups, all -> addNodes(new OWLClassNodeSet(), all, Nodes::toClassNode));
  }

  /** The function gives an individual's group, or is null if each is alone in its own. */
  static NodeSet<OWLNamedIndividual> toIndividualNodeSet(
      Set<OWLNamedIndividual> individuals,
      Function<OWLNamedIndividual, Set<OWLNamedIndividual>> toGroup) {
    List<Collection<OWLNamedIndividual>> groups = new ArrayList<>(individuals.size());
    if (toGroup == null) {
      individuals.forEach(individual -> groups.add(List.of(individual)));
    } else {
      individuals.stream().map(toGroup).distinct().forEach(groups::add);
    }
    return new LazyNodeSet<>(
        groups, all -> addNodes(new OWLNamedIndividualNodeSet(), all, Nodes::toIndividualNode));
  }

  private static <E extends OWLObject> NodeSet<E> addNodes(
      DefaultNodeSet<E> nodes,
      Collection<? extends Collection<E>> groups,
      Function<Collection<E>, Node<E>> toNode) {
    groups.forEach(group -> nodes.addNode(toNode.apply(group)));
    return nodes;
  }
}
