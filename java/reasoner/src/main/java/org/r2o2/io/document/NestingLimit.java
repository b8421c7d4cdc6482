package org.r2o2.io.document;

import java.util.Collection;
import java.util.List;
import org.semanticweb.owlapi.io.OWLParserException;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLDataComplementOf;
import org.semanticweb.owlapi.model.OWLDatatypeDefinitionAxiom;
import org.semanticweb.owlapi.model.OWLDisjointUnionAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLHasKeyAxiom;
import org.semanticweb.owlapi.model.OWLNaryBooleanClassExpression;
import org.semanticweb.owlapi.model.OWLNaryClassAxiom;
import org.semanticweb.owlapi.model.OWLNaryDataRange;
import org.semanticweb.owlapi.model.OWLObjectComplementOf;
import org.semanticweb.owlapi.model.OWLPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLPropertyDomainAxiom;
import org.semanticweb.owlapi.model.OWLPropertyRangeAxiom;
import org.semanticweb.owlapi.model.OWLQuantifiedRestriction;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.SWRLAtom;
import org.semanticweb.owlapi.model.SWRLRule;

/** The limit on how deep expressions nest, which is the same in every syntax. */
public final class NestingLimit {
  public static final int MAX_DEPTH = 1000;
  public static final String ERROR_MESSAGE =
      "expressions are nested deeper than the limit of " + MAX_DEPTH;

  private NestingLimit() {}

  /** Throws an OWLParserException if the axiom is too deep. */
  public static void check(OWLAxiom axiom) {
    if (axiom.isAnnotated()) {
      checkDepth(axiom.getAnnotations(), 1);
    }
    if (axiom instanceof OWLSubClassOfAxiom) {
      checkDepth(((OWLSubClassOfAxiom) axiom).getSubClass(), 1);
      checkDepth(((OWLSubClassOfAxiom) axiom).getSuperClass(), 1);
    } else if (axiom.isLogicalAxiom() && !(axiom instanceof OWLPropertyAssertionAxiom)) {
      checkDepth(getExpressions(axiom), 1);
    }
  }

  private static Collection<?> getExpressions(OWLAxiom axiom) {
    if (axiom instanceof OWLNaryClassAxiom) {
      return ((OWLNaryClassAxiom) axiom).getClassExpressionsAsList();
    } else if (axiom instanceof OWLClassAssertionAxiom) {
      return List.of(((OWLClassAssertionAxiom) axiom).getClassExpression());
    } else if (axiom instanceof OWLPropertyDomainAxiom) {
      return List.of(((OWLPropertyDomainAxiom<?>) axiom).getDomain());
    } else if (axiom instanceof OWLPropertyRangeAxiom) {
      return List.of(((OWLPropertyRangeAxiom<?, ?>) axiom).getRange());
    } else if (axiom instanceof OWLDisjointUnionAxiom) {
      return ((OWLDisjointUnionAxiom) axiom).getClassExpressions();
    } else if (axiom instanceof OWLHasKeyAxiom) {
      return List.of(((OWLHasKeyAxiom) axiom).getClassExpression());
    } else if (axiom instanceof OWLDatatypeDefinitionAxiom) {
      return List.of(((OWLDatatypeDefinitionAxiom) axiom).getDataRange());
    } else if (axiom instanceof SWRLRule) {
      return List.of(((SWRLRule) axiom).getBody(), ((SWRLRule) axiom).getHead());
    }
    return List.of();
  }

  private static void checkDepth(Object node, int depth) {
    if (node instanceof OWLEntity) {
      return;
    }
    if (node instanceof Collection) {
      for (Object member : (Collection<?>) node) {
        checkDepth(member, depth);
      }
    } else if (node instanceof SWRLAtom) {
      checkDepth(((SWRLAtom) node).getPredicate(), depth);
    } else if (depth > MAX_DEPTH) {
      throw new OWLParserException(ERROR_MESSAGE);
    } else {
      checkDepth(getChildren(node), depth + 1);
    }
  }

  private static Object getChildren(Object node) {
    if (node instanceof OWLQuantifiedRestriction) {
      return ((OWLQuantifiedRestriction<?>) node).getFiller();
    } else if (node instanceof OWLNaryBooleanClassExpression) {
      return ((OWLNaryBooleanClassExpression) node).getOperandsAsList();
    } else if (node instanceof OWLObjectComplementOf) {
      return ((OWLObjectComplementOf) node).getOperand();
    } else if (node instanceof OWLAnnotation) {
      return ((OWLAnnotation) node).getAnnotations();
    } else if (node instanceof OWLNaryDataRange) {
      return ((OWLNaryDataRange) node).getOperands();
    } else if (node instanceof OWLDataComplementOf) {
      return ((OWLDataComplementOf) node).getDataRange();
    }
    return List.of();
  }
}
