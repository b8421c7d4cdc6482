package org.r2o2.qtableau;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDifferentIndividualsAxiom;
import org.semanticweb.owlapi.model.OWLDisjointClassesAxiom;
import org.semanticweb.owlapi.model.OWLEquivalentClassesAxiom;
import org.semanticweb.owlapi.model.OWLNaryClassAxiom;
import org.semanticweb.owlapi.model.OWLNaryIndividualAxiom;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectAllValuesFrom;
import org.semanticweb.owlapi.model.OWLObjectComplementOf;
import org.semanticweb.owlapi.model.OWLObjectIntersectionOf;
import org.semanticweb.owlapi.model.OWLObjectPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLObjectSomeValuesFrom;
import org.semanticweb.owlapi.model.OWLObjectUnionOf;
import org.semanticweb.owlapi.model.OWLSameIndividualAxiom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiomShortCut;
import org.semanticweb.owlapi.model.OWLSubObjectPropertyOfAxiom;

/** Translates a normalised ALCH problem into unfolding rules and an ABox. */
final class AxiomTranslator {
  final UnfoldingRules rules;
  final Abox abox;

  /** The atoms of the problem's classes, in their order. */
  final int[] classes;

  private final OwlProblem problem;
  private final ConceptTable concepts;
  private final Absorption absorption;
  private final Map<OWLClass, Integer> atoms = new HashMap<>();

  AxiomTranslator(OwlProblem problem, ResourceLimits limits) {
    this.problem = problem;
    RoleBox roles = problem.getProblem().getExpressivity(limits.cancellation).getRoleBox();
    BitSet[] superRoles = new BitSet[roles.size()];
    Arrays.setAll(superRoles, roles::getSuperRoles);
    rules = new UnfoldingRules(superRoles);
    concepts = rules.concepts;
    absorption = new Absorption(rules);
    abox = new Abox(rules, limits);
    atoms.put(Owl.THING, ConceptTable.TOP);
    atoms.put(Owl.NOTHING, ConceptTable.BOTTOM);
    classes = problem.getClasses().stream().mapToInt(this::translateConcept).toArray();
    if (problem.getTask() == Task.REALISATION) {
      problem.getIndividuals().forEach(abox::internIndividual);
    }
    for (OWLAxiom axiom : problem.convertAxiomsToDerivedForms()) {
      limits.checkResources();
      translateAxiom(axiom);
    }
    absorption.absorbClauses();
  }

  private void translateAxiom(OWLAxiom axiom) {
    if (AxiomType.ABoxAxiomTypes.contains(axiom.getAxiomType())) {
      translateAssertion(axiom);
    } else if (axiom instanceof OWLSubClassOfAxiom) {
      OWLSubClassOfAxiom inclusion = (OWLSubClassOfAxiom) axiom;
      absorption.addInclusion(
          translateConcept(inclusion.getSubClass()), translateConcept(inclusion.getSuperClass()));
    } else if (axiom instanceof OWLSubClassOfAxiomShortCut) {
      translateAxiom(((OWLSubClassOfAxiomShortCut) axiom).asOWLSubClassOfAxiom());
    } else if (axiom instanceof OWLEquivalentClassesAxiom) {
      int[] operands = translateConcepts(((OWLNaryClassAxiom) axiom).getClassExpressionsAsList());
      for (int i = 1; i < operands.length; i++) {
        absorption.addInclusion(operands[0], operands[i]);
        absorption.addInclusion(operands[i], operands[0]);
      }
    } else if (axiom instanceof OWLDisjointClassesAxiom) {
      absorption.addDisjointness(
          translateConcepts(((OWLNaryClassAxiom) axiom).getClassExpressionsAsList()));
    } else if (!(axiom instanceof OWLSubObjectPropertyOfAxiom)) {
      throw createUnsupportedException(axiom);
    }
  }

  private void translateAssertion(OWLAxiom axiom) {
    if (axiom instanceof OWLClassAssertionAxiom) {
      OWLClassAssertionAxiom assertion = (OWLClassAssertionAxiom) axiom;
      abox.addType(assertion.getIndividual(), translateConcept(assertion.getClassExpression()));
    } else if (axiom instanceof OWLObjectPropertyAssertionAxiom) {
      OWLObjectPropertyAssertionAxiom assertion = (OWLObjectPropertyAssertionAxiom) axiom;
      abox.addEdge(
          assertion.getSubject(), translateRole(assertion.getProperty()), assertion.getObject());
    } else if (axiom instanceof OWLSameIndividualAxiom) {
      abox.addEquality(((OWLNaryIndividualAxiom) axiom).getIndividualsAsList());
    } else if (axiom instanceof OWLDifferentIndividualsAxiom) {
      abox.addInequality(((OWLNaryIndividualAxiom) axiom).getIndividualsAsList());
    } else {
      throw createUnsupportedException(axiom);
    }
  }

  private int[] translateConcepts(List<OWLClassExpression> expressions) {
    return expressions.stream().mapToInt(this::translateConcept).toArray();
  }

  private int translateConcept(OWLClassExpression expression) {
    switch (expression.getClassExpressionType()) {
      case OWL_CLASS:
        return atoms.computeIfAbsent(expression.asOWLClass(), unused -> concepts.createAtom());
      case OBJECT_COMPLEMENT_OF:
        return ConceptTable.not(
            translateConcept(((OWLObjectComplementOf) expression).getOperand()));
      case OBJECT_INTERSECTION_OF:
        return concepts.and(
            translateConcepts(((OWLObjectIntersectionOf) expression).getOperandsAsList()));
      case OBJECT_UNION_OF:
        return concepts.or(translateConcepts(((OWLObjectUnionOf) expression).getOperandsAsList()));
      case OBJECT_SOME_VALUES_FROM:
        OWLObjectSomeValuesFrom some = (OWLObjectSomeValuesFrom) expression;
        return createExistential(
            translateRole(some.getProperty()), translateConcept(some.getFiller()));
      case OBJECT_ALL_VALUES_FROM:
        OWLObjectAllValuesFrom only = (OWLObjectAllValuesFrom) expression;
        return ConceptTable.not(
            createExistential(
                translateRole(only.getProperty()),
                ConceptTable.not(translateConcept(only.getFiller()))));
      default:
        throw createUnsupportedException(expression);
    }
  }

  /** A property without a role id cannot have an edge. */
  private int createExistential(int role, int filler) {
    return role < 0 ? ConceptTable.BOTTOM : concepts.some(role, filler);
  }

  private int translateRole(OWLObjectPropertyExpression property) {
    if (property.isAnonymous()) {
      throw createUnsupportedException(property);
    }
    return problem.getRole(property);
  }

  private static IllegalArgumentException createUnsupportedException(OWLObject construct) {
    return new IllegalArgumentException(construct + " is outside ALCH");
  }
}
