package org.r2o2.owlapi.store;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDeclarationAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLObject;

/**
 * A set of logical axioms and declarations, each as a term with a set of annotations. The term of a
 * declaration is the leaf of its entity.
 */
final class TermAxioms {
  final TermTable terms;

  /** Each term that has ever been stated, once, in the order of addition. */
  private final Map<Kind, IntList> listedTermsByKind;

  private final BitSet listedTerms;
  private final BitSet unannotatedTerms;

  /** The annotation sets with which a term is stated. Copies share the values. */
  private final Map<Integer, Set<Set<OWLAnnotation>>> annotationsByTerm;

  TermAxioms() {
    terms = new TermTable();
    listedTermsByKind = new EnumMap<>(Kind.class);
    listedTerms = new BitSet();
    unannotatedTerms = new BitSet();
    annotationsByTerm = new HashMap<>();
  }

  /** A copy that shares the table, so that nothing may be added to either set afterwards. */
  TermAxioms(TermAxioms source) {
    terms = source.terms;
    listedTermsByKind = source.listedTermsByKind;
    listedTerms = source.listedTerms;
    unannotatedTerms = (BitSet) source.unannotatedTerms.clone();
    annotationsByTerm = new HashMap<>(source.annotationsByTerm);
  }

  /** Whether the term of such an axiom determines it, including the order of its operands. */
  static boolean canStore(OWLAxiom axiom) {
    AxiomType<?> type = axiom.getAxiomType();
    return type == AxiomType.DECLARATION
        ? !((OWLDeclarationAxiom) axiom).getEntity().isOWLAnnotationProperty()
        : axiom.isLogicalAxiom()
            && type != AxiomType.SWRL_RULE
            && type != AxiomType.INVERSE_OBJECT_PROPERTIES;
  }

  /** The part of an axiom that its term represents. */
  static OWLObject getTermObject(OWLAxiom axiom) {
    return axiom instanceof OWLDeclarationAxiom ? ((OWLDeclarationAxiom) axiom).getEntity() : axiom;
  }

  /** The OWL API's own sets break the contract of {@link Set#hashCode}. */
  static Set<OWLAnnotation> getAnnotations(OWLAxiom axiom) {
    return axiom.isAnnotated() ? Set.copyOf(axiom.getAnnotations()) : Set.of();
  }

  int findTerm(OWLAxiom axiom) {
    return canStore(axiom) ? OwlToTerms.findTerm(terms, getTermObject(axiom)) : TermTable.ABSENT;
  }

  /** Returns whether the axiom is new. */
  boolean add(int term, Set<OWLAnnotation> annotations) {
    if (!listedTerms.get(term)) {
      listedTerms.set(term);
      listedTermsByKind.computeIfAbsent(terms.getKind(term), kind -> new IntList()).add(term);
    }
    if (annotations.isEmpty()) {
      boolean isNew = !unannotatedTerms.get(term);
      unannotatedTerms.set(term);
      return isNew;
    }
    // Most terms have one variant, which an immutable singleton holds without hashing it.
    Set<Set<OWLAnnotation>> variants = annotationsByTerm.putIfAbsent(term, Set.of(annotations));
    if (variants != null && variants.size() == 1) {
      variants = new LinkedHashSet<>(variants);
      annotationsByTerm.put(term, variants);
    }
    return variants == null || variants.add(annotations);
  }

  /** Returns whether the axiom was present. */
  boolean remove(OWLAxiom axiom) {
    int term = findTerm(axiom);
    if (!contains(term, getAnnotations(axiom))) {
      return false;
    }
    if (!axiom.isAnnotated()) {
      unannotatedTerms.clear(term);
      return true;
    }
    Set<Set<OWLAnnotation>> variants = new LinkedHashSet<>(annotationsByTerm.remove(term));
    variants.remove(getAnnotations(axiom));
    if (!variants.isEmpty()) {
      annotationsByTerm.put(term, variants);
    }
    return true;
  }

  boolean contains(OWLAxiom axiom) {
    return contains(findTerm(axiom), getAnnotations(axiom));
  }

  /** Whether the term is stated with any annotations. */
  boolean isStated(int term) {
    return term != TermTable.ABSENT
        && (unannotatedTerms.get(term) || annotationsByTerm.containsKey(term));
  }

  Set<Integer> getAnnotatedTerms() {
    return annotationsByTerm.keySet();
  }

  boolean isEmpty() {
    return unannotatedTerms.isEmpty() && annotationsByTerm.isEmpty();
  }

  /** Calls the action for each stated term whose kind passes the filter, grouped by kind. */
  void forEachTerm(Predicate<Kind> filter, IntConsumer action) {
    listedTermsByKind.forEach((kind, listed) -> {
      for (int i = 0, count = filter.test(kind) ? listed.size() : 0; i < count; i++) {
        if (isStated(listed.get(i))) {
          action.accept(listed.get(i));
        }
      }
    });
  }

  /** The stated terms whose kind passes the filter. */
  int[] getTerms(Predicate<Kind> filter) {
    IntList found = new IntList();
    forEachTerm(filter, found::add);
    return found.toArray();
  }

  /** The filter for the terms of the axioms of one type. */
  static Predicate<Kind> createFilter(AxiomType<?> type) {
    Kind axiomKind = OwlToTerms.getAxiomKind(type);
    return type == AxiomType.DECLARATION ? Kind::isLeaf : kind -> kind == axiomKind;
  }

  /** Builds each axiom with this term, which may be absent. */
  List<OWLAxiom> createAxioms(int term, TermsToOwl converter) {
    List<OWLAxiom> axioms = new ArrayList<>(1);
    if (isStated(term)) {
      OWLObject object = converter.convert(term);
      OWLAxiom axiom =
          object instanceof OWLEntity
              ? Owl.FACTORY.getOWLDeclarationAxiom((OWLEntity) object)
              : (OWLAxiom) object;
      if (unannotatedTerms.get(term)) {
        axioms.add(axiom);
      }
      for (Set<OWLAnnotation> annotations : annotationsByTerm.getOrDefault(term, Set.of())) {
        axioms.add(axiom.getAnnotatedAxiom(annotations));
      }
    }
    return axioms;
  }

  /** Builds each axiom whose kind passes the filter. */
  void forEachAxiom(Predicate<Kind> filter, Consumer<OWLAxiom> action) {
    TermsToOwl converter = new TermsToOwl(terms);
    forEachTerm(filter, term -> createAxioms(term, converter).forEach(action));
  }

  private boolean contains(int term, Set<OWLAnnotation> annotations) {
    return term != TermTable.ABSENT
        && (annotations.isEmpty()
            ? unannotatedTerms.get(term)
            : annotationsByTerm.getOrDefault(term, Set.of()).contains(annotations));
  }
}
