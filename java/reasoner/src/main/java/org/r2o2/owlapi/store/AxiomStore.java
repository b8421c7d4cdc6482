package org.r2o2.owlapi.store;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.r2o2.core.ir.TermTable;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAnnotationSubject;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;

/**
 * The axioms of one document without the OWL API's indexes: logical axioms and declarations as
 * terms, and annotation assertions by subject. A reader fills it, and a {@link LazyOntology} may
 * then only remove from it.
 */
public final class AxiomStore {
  final TermAxioms termAxioms;
  final SignatureCounts signature;

  /** A list may have duplicates, because hashing the axioms would slow down every load. */
  private final Map<OWLAnnotationSubject, List<OWLAnnotationAssertionAxiom>> assertionsBySubject;

  private final OwlToTerms converter;

  public AxiomStore() {
    termAxioms = new TermAxioms();
    signature = new SignatureCounts(termAxioms.terms);
    assertionsBySubject = new LinkedHashMap<>();
    converter = new OwlToTerms(termAxioms.terms);
  }

  /** A copy that shares the table, so that nothing may be added to either store afterwards. */
  AxiomStore(AxiomStore source) {
    termAxioms = new TermAxioms(source.termAxioms);
    signature = new SignatureCounts(source.signature);
    assertionsBySubject = new LinkedHashMap<>(source.assertionsBySubject);
    assertionsBySubject.replaceAll((subject, assertions) -> new ArrayList<>(assertions));
    converter = source.converter;
  }

  public TermTable getTerms() {
    return termAxioms.terms;
  }

  /** See {@link TermTable#reserve}. */
  void reserveTerms(int termCount) {
    getTerms().reserve(termCount);
    signature.reserve(termCount);
  }

  /** States a term of {@link #getTerms}: a logical axiom, or a leaf to declare its entity. */
  public void addTerm(int term, Set<OWLAnnotation> annotations) {
    if (termAxioms.add(term, annotations)) {
      signature.countTerm(term, 1);
      signature.countAnnotations(annotations, 1);
    }
  }

  /** Returns false, and adds nothing, for the rare types of axiom that a store cannot hold. */
  public boolean tryAdd(OWLAxiom axiom) {
    if (axiom instanceof OWLAnnotationAssertionAxiom) {
      OWLAnnotationAssertionAxiom assertion = (OWLAnnotationAssertionAxiom) axiom;
      assertionsBySubject
          .computeIfAbsent(assertion.getSubject(), subject -> new ArrayList<>(2))
          .add(assertion);
      countAssertion(assertion, 1);
    } else if (TermAxioms.canStore(axiom)) {
      addTerm(converter.convert(TermAxioms.getTermObject(axiom)), TermAxioms.getAnnotations(axiom));
    } else {
      return false;
    }
    return true;
  }

  /** Builds each axiom. An annotation assertion may come more than once. */
  public void forEachAxiom(Consumer<OWLAxiom> action) {
    termAxioms.forEachAxiom(kind -> true, action);
    forEachAxiom(AxiomType.ANNOTATION_ASSERTION, action);
  }

  void forEachAxiom(AxiomType<?> type, Consumer<OWLAxiom> action) {
    if (type == AxiomType.ANNOTATION_ASSERTION) {
      assertionsBySubject.values().forEach(assertions -> assertions.forEach(action));
    } else {
      termAxioms.forEachAxiom(TermAxioms.createFilter(type), action);
    }
  }

  /** Returns whether the axiom was present. */
  boolean remove(OWLAxiom axiom) {
    if (axiom instanceof OWLAnnotationAssertionAxiom) {
      OWLAnnotationAssertionAxiom assertion = (OWLAnnotationAssertionAxiom) axiom;
      List<OWLAnnotationAssertionAxiom> assertions = getAssertions(assertion.getSubject());
      int oldSize = assertions.size();
      while (assertions.remove(assertion)) {
        countAssertion(assertion, -1);
      }
      return assertions.size() < oldSize;
    }
    if (!termAxioms.remove(axiom)) {
      return false;
    }
    signature.countTerm(termAxioms.findTerm(axiom), -1);
    signature.countAnnotations(axiom.getAnnotations(), -1);
    return true;
  }

  boolean contains(OWLAxiom axiom) {
    return axiom instanceof OWLAnnotationAssertionAxiom
        ? getAssertions(((OWLAnnotationAssertionAxiom) axiom).getSubject()).contains(axiom)
        : termAxioms.contains(axiom);
  }

  List<OWLAnnotationAssertionAxiom> getAssertions(OWLAnnotationSubject subject) {
    return assertionsBySubject.getOrDefault(subject, Collections.emptyList());
  }

  /** Builds the axioms that mention a class, a logical property or a named individual. */
  void forEachReferencingAxiom(OWLEntity entity, Consumer<OWLAxiom> action) {
    TermTable terms = getTerms();
    int leaf = OwlToTerms.findTerm(terms, entity);
    if (leaf == TermTable.ABSENT) {
      return;
    }
    TermsToOwl toOwl = new TermsToOwl(terms);
    BitSet referencingTerms = new BitSet();
    for (int term = leaf; term < terms.size(); term++) {
      boolean isReferencing = term == leaf;
      for (int i = terms.getOperandCount(term) - 1; i >= 0; i--) {
        isReferencing |= referencingTerms.get(terms.getOperand(term, i));
      }
      if (isReferencing) {
        referencingTerms.set(term);
        termAxioms.createAxioms(term, toOwl).forEach(action);
      }
    }
  }

  private void countAssertion(OWLAnnotationAssertionAxiom assertion, int delta) {
    signature.countAnnotationPart(assertion.getProperty(), delta);
    signature.countAnnotationPart(assertion.getSubject(), delta);
    signature.countAnnotationPart(assertion.getValue(), delta);
    signature.countAnnotations(assertion.getAnnotations(), delta);
  }
}
