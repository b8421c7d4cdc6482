package org.r2o2.owlapi.store;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObject;

/** The signature of an {@link AxiomStore} as reference counts, so that a removal updates it. */
final class SignatureCounts {
  private final TermTable terms;

  /** By term: the axioms that state it, plus the referenced terms that have it as an operand. */
  private int[] termCounts;

  /** The annotation properties, datatypes and anonymous individuals of the annotations. */
  private final Map<OWLObject, Integer> annotationCounts;

  private final Map<Kind, IntList> leavesByKind = new EnumMap<>(Kind.class);

  /** The terms below this id are in {@link #leavesByKind}. */
  private int indexedTermCount;

  SignatureCounts(TermTable terms) {
    this.terms = terms;
    termCounts = new int[0];
    annotationCounts = new LinkedHashMap<>();
  }

  SignatureCounts(SignatureCounts source) {
    terms = source.terms;
    termCounts = source.termCounts.clone();
    annotationCounts = new LinkedHashMap<>(source.annotationCounts);
  }

  void reserve(int termCount) {
    termCounts = Arrays.copyOf(termCounts, Math.max(termCounts.length, terms.size() + termCount));
  }

  /** Adds {@code delta}, which is 1 or -1, to the references to {@code term}. */
  void countTerm(int term, int delta) {
    if (term >= termCounts.length) {
      termCounts = Arrays.copyOf(termCounts, terms.size() + terms.size() / 2);
    }
    termCounts[term] += delta;
    if (termCounts[term] != (delta > 0 ? 1 : 0)) {
      return;
    }
    if (terms.getKind(term) == Kind.LITERAL) {
      countTerm(terms.getLiteral(term).getDatatype(), delta);
    }
    for (int i = terms.getOperandCount(term) - 1; i >= 0; i--) {
      countTerm(terms.getOperand(term, i), delta);
    }
  }

  void countAnnotations(Set<OWLAnnotation> annotations, int delta) {
    if (!annotations.isEmpty()) {
      for (OWLAnnotation annotation : annotations) {
        countAnnotationPart(annotation.getProperty(), delta);
        countAnnotationPart(annotation.getValue(), delta);
        countAnnotations(annotation.getAnnotations(), delta);
      }
    }
  }

  /** Counts the property, subject or value of an annotation. */
  void countAnnotationPart(OWLObject part, int delta) {
    if (!(part instanceof IRI)) {
      OWLObject key = part instanceof OWLLiteral ? ((OWLLiteral) part).getDatatype() : part;
      int count = annotationCounts.getOrDefault(key, 0) + delta;
      if (count == 0) {
        annotationCounts.remove(key);
      } else {
        annotationCounts.put(key, count);
      }
    }
  }

  boolean contains(OWLEntity entity) {
    return annotationCounts.containsKey(entity)
        || !entity.isOWLAnnotationProperty() && isReferenced(OwlToTerms.findTerm(terms, entity));
  }

  /** Adds the entities or anonymous individuals of a type, whose leaves have {@code kind}. */
  <T extends OWLObject> void collect(Class<T> type, Kind kind, Set<? super T> target) {
    for (; indexedTermCount < terms.size(); indexedTermCount++) {
      Kind termKind = terms.getKind(indexedTermCount);
      if (termKind.isLeaf() && termKind != Kind.LITERAL) {
        leavesByKind.computeIfAbsent(termKind, key -> new IntList()).add(indexedTermCount);
      }
    }
    IntList leaves = leavesByKind.getOrDefault(kind, new IntList());
    TermsToOwl converter = new TermsToOwl(terms);
    for (int i = 0; i < leaves.size(); i++) {
      if (isReferenced(leaves.get(i))) {
        target.add(type.cast(converter.convert(leaves.get(i))));
      }
    }
    for (OWLObject part : annotationCounts.keySet()) {
      if (type.isInstance(part)) {
        target.add(type.cast(part));
      }
    }
  }

  private boolean isReferenced(int term) {
    return term != TermTable.ABSENT && term < termCounts.length && termCounts[term] > 0;
  }
}
