package org.r2o2.metrics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.semanticweb.owlapi.model.OWLAnonymousIndividual;
import org.semanticweb.owlapi.model.OWLCardinalityRestriction;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataHasValue;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNaryBooleanClassExpression;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectComplementOf;
import org.semanticweb.owlapi.model.OWLObjectHasValue;
import org.semanticweb.owlapi.model.OWLObjectOneOf;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyExpression;
import org.semanticweb.owlapi.model.OWLQuantifiedDataRestriction;
import org.semanticweb.owlapi.model.OWLQuantifiedObjectRestriction;
import org.semanticweb.owlapi.model.OWLRestriction;

/** Interns each distinct term as one node of the graph. */
final class TermGraph {
  final Graph graph = new Graph();
  final List<ClassNode> classes = new ArrayList<>();
  final List<PropertyNode> properties = new ArrayList<>();

  private final Map<OWLObject, Node> nodes = new HashMap<>();

  ClassNode internClassExpression(OWLClassExpression expression) {
    ClassNode node = (ClassNode) nodes.get(expression);
    if (node == null) {
      Interrupts.throwIfInterrupted();
      node = add(expression, new ClassNode(expression.getClassExpressionType()));
      classes.add(node);
      if (!node.named) {
        addOperandEdges(expression, node);
      }
      node.computeAttributes();
    }
    return node;
  }

  /** The node of a property or, for an inverse, of the inverse itself. */
  PropertyNode internProperty(OWLPropertyExpression property) {
    PropertyNode node = (PropertyNode) nodes.get(property);
    if (node == null) {
      if (property.isAnonymous()) {
        internNamedProperty(property);
      }
      Node.Kind kind =
          property.isDataPropertyExpression() ? Node.Kind.DATA_PROPERTY : Node.Kind.OBJECT_PROPERTY;
      node = add(property, new PropertyNode(kind, !property.isAnonymous()));
      properties.add(node);
    }
    return node;
  }

  /** The node of a property or, for an inverse, of the property that it inverts. */
  PropertyNode internNamedProperty(OWLPropertyExpression property) {
    return internProperty(
        property.isAnonymous()
            ? ((OWLObjectPropertyExpression) property).getNamedProperty()
            : property);
  }

  PropertyNode addChain() {
    PropertyNode chain = graph.add(new PropertyNode(Node.Kind.OBJECT_PROPERTY, false));
    properties.add(chain);
    return chain;
  }

  Node internIndividual(OWLIndividual individual) {
    Node node = nodes.get(individual);
    if (node == null) {
      Interrupts.throwIfInterrupted();
      boolean named = !(individual instanceof OWLAnonymousIndividual);
      node = add(individual, new Node(Node.Kind.INDIVIDUAL, named));
    }
    return node;
  }

  Node internDataRange(OWLDataRange range) {
    Node node = nodes.get(range);
    if (node == null) {
      node = add(range, new Node(Node.Kind.DATA, range instanceof OWLEntity));
      if (!node.named) {
        internSignature(range);
      }
    }
    return node;
  }

  Node internLiteral(OWLLiteral literal) {
    Node node = nodes.get(literal);
    if (node == null) {
      node = add(literal, new Node(Node.Kind.DATA, true));
      internDataRange(literal.getDatatype());
    }
    return node;
  }

  void internEntity(OWLEntity entity) {
    if (entity.isOWLClass()) {
      internClassExpression(entity.asOWLClass());
    } else if (entity.isOWLNamedIndividual()) {
      internIndividual(entity.asOWLNamedIndividual());
    } else if (entity.isOWLObjectProperty()) {
      internProperty(entity.asOWLObjectProperty());
    } else if (entity.isOWLDataProperty()) {
      internProperty(entity.asOWLDataProperty());
    } else if (entity.isOWLDatatype()) {
      internDataRange(entity.asOWLDatatype());
    }
  }

  void internSignature(OWLObject object) {
    for (OWLEntity entity : object.getSignature()) {
      internEntity(entity);
    }
  }

  void addEdge(Node source, OWLPropertyExpression label, Node target) {
    graph.addEdge(source, internNamedProperty(label), label.isAnonymous(), target);
  }

  private <N extends Node> N add(OWLObject term, N node) {
    nodes.put(term, graph.add(node));
    return node;
  }

  private void addOperandEdges(OWLClassExpression expression, ClassNode node) {
    if (expression instanceof OWLRestriction) {
      addFillerEdge((OWLRestriction) expression, node);
      return;
    }
    if (expression instanceof OWLNaryBooleanClassExpression) {
      node.subexpressions = new ArrayList<>();
      for (OWLClassExpression operand :
          ((OWLNaryBooleanClassExpression) expression).getOperandsAsList()) {
        node.subexpressions.add(internClassExpression(operand));
      }
    } else if (expression instanceof OWLObjectComplementOf) {
      node.subexpressions =
          List.of(internClassExpression(((OWLObjectComplementOf) expression).getOperand()));
    } else {
      for (OWLIndividual individual : ((OWLObjectOneOf) expression).getIndividuals()) {
        graph.addEdge(node, EdgeLabel.OPERAND, internIndividual(individual));
      }
    }
    for (ClassNode subexpression : node.subexpressions) {
      graph.addEdge(node, EdgeLabel.OPERAND, subexpression);
    }
  }

  private void addFillerEdge(OWLRestriction restriction, ClassNode node) {
    PropertyNode property = internNamedProperty(restriction.getProperty());
    if (property.kind == Node.Kind.OBJECT_PROPERTY) {
      node.property = property;
    }
    Node filler = null;
    if (restriction instanceof OWLQuantifiedObjectRestriction) {
      node.subexpressions =
          List.of(
              internClassExpression(((OWLQuantifiedObjectRestriction) restriction).getFiller()));
      filler = node.subexpressions.get(0);
    } else if (restriction instanceof OWLQuantifiedDataRestriction) {
      filler = internDataRange(((OWLQuantifiedDataRestriction) restriction).getFiller());
    } else if (restriction instanceof OWLObjectHasValue) {
      filler = internIndividual(((OWLObjectHasValue) restriction).getFiller());
    } else if (restriction instanceof OWLDataHasValue) {
      internDataRange(((OWLDataHasValue) restriction).getFiller().getDatatype());
    }
    boolean unqualified =
        restriction instanceof OWLCardinalityRestriction
            && !((OWLCardinalityRestriction<?>) restriction).isQualified();
    if (filler != null && !unqualified) {
      addEdge(node, restriction.getProperty(), filler);
    }
  }
}
