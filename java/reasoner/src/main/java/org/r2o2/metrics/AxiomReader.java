package org.r2o2.metrics;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.r2o2.metrics.PropertyNode.Characteristic;
import org.semanticweb.owlapi.model.OWLAsymmetricObjectPropertyAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLClassAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLDatatypeDefinitionAxiom;
import org.semanticweb.owlapi.model.OWLDeclarationAxiom;
import org.semanticweb.owlapi.model.OWLDisjointDataPropertiesAxiom;
import org.semanticweb.owlapi.model.OWLDisjointObjectPropertiesAxiom;
import org.semanticweb.owlapi.model.OWLDisjointUnionAxiom;
import org.semanticweb.owlapi.model.OWLEquivalentClassesAxiom;
import org.semanticweb.owlapi.model.OWLHasKeyAxiom;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLIndividualAxiom;
import org.semanticweb.owlapi.model.OWLInverseFunctionalObjectPropertyAxiom;
import org.semanticweb.owlapi.model.OWLInverseObjectPropertiesAxiom;
import org.semanticweb.owlapi.model.OWLIrreflexiveObjectPropertyAxiom;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNaryClassAxiom;
import org.semanticweb.owlapi.model.OWLNaryIndividualAxiom;
import org.semanticweb.owlapi.model.OWLNaryPropertyAxiom;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLPropertyAxiom;
import org.semanticweb.owlapi.model.OWLPropertyDomainAxiom;
import org.semanticweb.owlapi.model.OWLPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyRangeAxiom;
import org.semanticweb.owlapi.model.OWLReflexiveObjectPropertyAxiom;
import org.semanticweb.owlapi.model.OWLSameIndividualAxiom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.OWLSubPropertyAxiom;
import org.semanticweb.owlapi.model.OWLSubPropertyChainOfAxiom;
import org.semanticweb.owlapi.model.OWLSymmetricObjectPropertyAxiom;
import org.semanticweb.owlapi.model.OWLTransitiveObjectPropertyAxiom;
import org.semanticweb.owlapi.model.OWLUnaryPropertyAxiom;

/** Builds the ontology graph from axioms, and counts the axioms by kind. */
final class AxiomReader {
  final TermGraph terms = new TermGraph();

  /** The two sides of each SubClassOf axiom, at equal positions. */
  final List<ClassNode> subclasses = new ArrayList<>();

  final List<ClassNode> superclasses = new ArrayList<>();

  int logicalAxiomCount;

  /** Class axioms, keys and datatype definitions. */
  int terminologicalAxiomCount;

  int elAxiomCount;
  int gciCount;

  private final Graph graph = terms.graph;
  private int traversal;

  AxiomReader(Collection<? extends OWLAxiom> axioms) {
    for (OWLAxiom axiom : axioms) {
      Interrupts.throwIfInterrupted();
      if (axiom.isLogicalAxiom()) {
        logicalAxiomCount++;
        readLogical(axiom);
      } else if (axiom instanceof OWLDeclarationAxiom) {
        terms.internEntity(((OWLDeclarationAxiom) axiom).getEntity());
      }
    }
    for (ClassNode node : terms.classes) {
      if (!node.named || !node.isSubclass) {
        graph.addEdge(node, EdgeLabel.SUB_CLASS, graph.root);
      }
    }
    graph.computeDegrees();
  }

  private void readLogical(OWLAxiom axiom) {
    if (axiom instanceof OWLClassAxiom) {
      terminologicalAxiomCount++;
      countUses(readClassAxiom(axiom));
    } else if (axiom instanceof OWLIndividualAxiom) {
      readAssertion(axiom);
    } else if (axiom instanceof OWLPropertyAxiom) {
      readPropertyAxiom(axiom);
    } else if (axiom instanceof OWLHasKeyAxiom) {
      terminologicalAxiomCount++;
      OWLHasKeyAxiom key = (OWLHasKeyAxiom) axiom;
      ClassNode keyedClass = terms.internClassExpression(key.getClassExpression());
      for (OWLPropertyExpression property : key.getPropertyExpressions()) {
        graph.addEdge(keyedClass, EdgeLabel.KEY, terms.internProperty(property));
      }
    } else {
      // Rules and datatype definitions add nodes but no edges.
      if (axiom instanceof OWLDatatypeDefinitionAxiom) {
        terminologicalAxiomCount++;
      }
      OWLAxiom unannotated = axiom.getAxiomWithoutAnnotations();
      terms.internSignature(unannotated);
      unannotated.getNestedClassExpressions().forEach(terms::internClassExpression);
    }
  }

  /** Returns the axiom's top-level class expressions. */
  private List<ClassNode> readClassAxiom(OWLAxiom axiom) {
    if (axiom instanceof OWLSubClassOfAxiom) {
      return readSubClassOf((OWLSubClassOfAxiom) axiom);
    }
    if (axiom instanceof OWLDisjointUnionAxiom) {
      OWLDisjointUnionAxiom union = (OWLDisjointUnionAxiom) axiom;
      addClique(
          union.getClassExpressions(), terms::internClassExpression, EdgeLabel.DISJOINT_CLASS);
      return addClique(
          union.getOWLEquivalentClassesAxiom().getClassExpressions(),
          terms::internClassExpression,
          EdgeLabel.EQUIVALENT_CLASS);
    }
    boolean equivalence = axiom instanceof OWLEquivalentClassesAxiom;
    List<ClassNode> operands =
        addClique(
            ((OWLNaryClassAxiom) axiom).getClassExpressions(),
            terms::internClassExpression,
            equivalence ? EdgeLabel.EQUIVALENT_CLASS : EdgeLabel.DISJOINT_CLASS);
    boolean anyNamed = false;
    boolean inEl = equivalence;
    for (ClassNode operand : operands) {
      anyNamed |= operand.named;
      inEl &= operand.inEl;
      operand.inEquivalence |= equivalence;
    }
    gciCount += anyNamed ? 0 : 1;
    elAxiomCount += inEl ? 1 : 0;
    return operands;
  }

  private List<ClassNode> readSubClassOf(OWLSubClassOfAxiom axiom) {
    ClassNode subclass = terms.internClassExpression(axiom.getSubClass());
    ClassNode superclass = terms.internClassExpression(axiom.getSuperClass());
    graph.addEdge(subclass, EdgeLabel.SUB_CLASS, superclass);
    subclass.isSubclass = true;
    subclasses.add(subclass);
    superclasses.add(superclass);
    gciCount += subclass.named ? 0 : 1;
    elAxiomCount += subclass.inEl && superclass.inEl ? 1 : 0;
    if (subclass.named) {
      traversal++;
      visitProperties(superclass, property -> property.superclassUseCount++);
    }
    return List.of(subclass, superclass);
  }

  private void readAssertion(OWLAxiom axiom) {
    if (axiom instanceof OWLClassAssertionAxiom) {
      OWLClassAssertionAxiom assertion = (OWLClassAssertionAxiom) axiom;
      ClassNode type = terms.internClassExpression(assertion.getClassExpression());
      graph.addEdge(terms.internIndividual(assertion.getIndividual()), EdgeLabel.TYPE, type);
      countUses(List.of(type));
    } else if (axiom instanceof OWLPropertyAssertionAxiom) {
      OWLPropertyAssertionAxiom<?, ?> assertion = (OWLPropertyAssertionAxiom<?, ?>) axiom;
      OWLObject value = assertion.getObject();
      terms.addEdge(
          terms.internIndividual(assertion.getSubject()),
          assertion.getProperty(),
          value instanceof OWLLiteral
              ? terms.internLiteral((OWLLiteral) value)
              : terms.internIndividual((OWLIndividual) value));
      terms.internNamedProperty(assertion.getProperty()).useCount++;
    } else {
      addClique(
          ((OWLNaryIndividualAxiom) axiom).getIndividuals(),
          terms::internIndividual,
          axiom instanceof OWLSameIndividualAxiom
              ? EdgeLabel.SAME_INDIVIDUAL
              : EdgeLabel.DIFFERENT_INDIVIDUAL);
    }
  }

  private void readPropertyAxiom(OWLAxiom axiom) {
    if (axiom instanceof OWLSubPropertyAxiom) {
      OWLSubPropertyAxiom<?> inclusion = (OWLSubPropertyAxiom<?>) axiom;
      PropertyNode subproperty = terms.internProperty(inclusion.getSubProperty());
      PropertyNode superproperty = terms.internProperty(inclusion.getSuperProperty());
      graph.addEdge(subproperty, EdgeLabel.SUB_PROPERTY, superproperty);
      subproperty.hasSuperproperty = true;
      superproperty.hasSubproperty = true;
    } else if (axiom instanceof OWLSubPropertyChainOfAxiom) {
      OWLSubPropertyChainOfAxiom inclusion = (OWLSubPropertyChainOfAxiom) axiom;
      PropertyNode chain = terms.addChain();
      for (OWLPropertyExpression member : inclusion.getPropertyChain()) {
        graph.addEdge(chain, EdgeLabel.CHAIN_MEMBER, terms.internProperty(member));
      }
      graph.addEdge(
          chain, EdgeLabel.SUB_PROPERTY, terms.internProperty(inclusion.getSuperProperty()));
    } else if (axiom instanceof OWLInverseObjectPropertiesAxiom) {
      OWLInverseObjectPropertiesAxiom inverses = (OWLInverseObjectPropertiesAxiom) axiom;
      PropertyNode first = terms.internProperty(inverses.getFirstProperty());
      PropertyNode second = terms.internProperty(inverses.getSecondProperty());
      graph.addEdge(first, EdgeLabel.INVERSE, second);
      first.hasInverse = true;
      second.hasInverse = true;
    } else if (axiom instanceof OWLNaryPropertyAxiom) {
      boolean disjoint =
          axiom instanceof OWLDisjointObjectPropertiesAxiom
              || axiom instanceof OWLDisjointDataPropertiesAxiom;
      addClique(
          ((OWLNaryPropertyAxiom<?>) axiom).getProperties(),
          terms::internProperty,
          disjoint ? EdgeLabel.DISJOINT_PROPERTY : EdgeLabel.EQUIVALENT_PROPERTY);
    } else {
      readUnaryPropertyAxiom((OWLUnaryPropertyAxiom<?>) axiom);
    }
  }

  private void readUnaryPropertyAxiom(OWLUnaryPropertyAxiom<?> axiom) {
    OWLPropertyExpression property = axiom.getProperty();
    if (axiom instanceof OWLPropertyDomainAxiom) {
      OWLClassExpression domain = ((OWLPropertyDomainAxiom<?>) axiom).getDomain();
      graph.addEdge(
          terms.internProperty(property), EdgeLabel.DOMAIN, terms.internClassExpression(domain));
    } else if (axiom instanceof OWLPropertyRangeAxiom) {
      OWLObject range = ((OWLPropertyRangeAxiom<?, ?>) axiom).getRange();
      graph.addEdge(
          terms.internProperty(property),
          EdgeLabel.RANGE,
          range instanceof OWLClassExpression
              ? terms.internClassExpression((OWLClassExpression) range)
              : terms.internDataRange((OWLDataRange) range));
    } else {
      terms.internNamedProperty(property).characteristics.add(getCharacteristic(axiom));
    }
  }

  /** The characteristic of the named property, which the axiom may mention as an inverse. */
  private static Characteristic getCharacteristic(OWLUnaryPropertyAxiom<?> axiom) {
    boolean inverted = axiom.getProperty().isAnonymous();
    if (axiom instanceof OWLInverseFunctionalObjectPropertyAxiom) {
      return inverted ? Characteristic.FUN : Characteristic.IFUN;
    } else if (axiom instanceof OWLSymmetricObjectPropertyAxiom) {
      return Characteristic.SYM;
    } else if (axiom instanceof OWLTransitiveObjectPropertyAxiom) {
      return Characteristic.TRN;
    } else if (axiom instanceof OWLAsymmetricObjectPropertyAxiom) {
      return Characteristic.ASYM;
    } else if (axiom instanceof OWLReflexiveObjectPropertyAxiom) {
      return Characteristic.REFLE;
    } else if (axiom instanceof OWLIrreflexiveObjectPropertyAxiom) {
      return Characteristic.IRREF;
    }
    return inverted ? Characteristic.IFUN : Characteristic.FUN;
  }

  /** Adds an edge from each operand to every later one in sort order, and returns their nodes. */
  private <T extends OWLObject, N extends Node> List<N> addClique(
      Collection<? extends T> operands, Function<T, N> toNode, EdgeLabel label) {
    List<T> sorted = new ArrayList<>(operands);
    sorted.sort(null);
    List<N> members = new ArrayList<>(sorted.size());
    for (T operand : sorted) {
      members.add(toNode.apply(operand));
    }
    graph.addClique(members, label);
    return members;
  }

  private void countUses(List<ClassNode> expressions) {
    traversal++;
    for (ClassNode expression : expressions) {
      visitProperties(expression, property -> property.useCount++);
    }
  }

  /** Visits the object properties in {@code expression} that this traversal has not visited. */
  private void visitProperties(ClassNode expression, Consumer<PropertyNode> visitor) {
    if (expression.named || expression.lastTraversal == traversal) {
      return;
    }
    expression.lastTraversal = traversal;
    if (expression.property != null && expression.property.lastTraversal != traversal) {
      expression.property.lastTraversal = traversal;
      visitor.accept(expression.property);
    }
    for (ClassNode part : expression.subexpressions) {
      visitProperties(part, visitor);
    }
  }
}
