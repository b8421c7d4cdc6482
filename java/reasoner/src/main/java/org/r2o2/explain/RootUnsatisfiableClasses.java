package org.r2o2.explain;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.util.Digraph;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLEquivalentClassesAxiom;
import org.semanticweb.owlapi.model.OWLObjectCardinalityRestriction;
import org.semanticweb.owlapi.model.OWLObjectIntersectionOf;
import org.semanticweb.owlapi.model.OWLObjectSomeValuesFrom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;

/**
 * Partitions the unsatisfiable classes of a consistent ontology. A <em>root</em> has a
 * justification of which no proper subset makes any class unsatisfiable. A <em>derived</em> class
 * has a justification that also makes a root unsatisfiable, and possibly other justifications.
 */
public final class RootUnsatisfiableClasses {
  private final Justifier justifier;
  private final List<OWLClass> classes;
  private final Map<OWLClass, List<OWLAxiom>> roots = new LinkedHashMap<>();

  /** For a derived class, the next unsatisfiable class on its path to a root. */
  private final Map<OWLClass, OWLClass> causes = new HashMap<>();

  /** Examines {@code unsatisfiable} until {@code maxRootCount} roots are found. */
  public RootUnsatisfiableClasses(
      Justifier justifier, Collection<OWLClass> unsatisfiable, int maxRootCount) {
    this.justifier = justifier;
    classes = new ArrayList<>(new TreeSet<>(unsatisfiable));
    findToldCauses();
    for (OWLClass candidate : classes) {
      if (roots.size() < maxRootCount
          && !causes.containsKey(candidate)
          && !roots.containsKey(candidate)) {
        Justifier.runInterruptibly(() -> findRoot(candidate));
      }
    }
  }

  public static OWLAxiom createUnsatisfiabilityAxiom(OWLClassExpression expression) {
    return Owl.subClassOf(expression, Owl.NOTHING);
  }

  /** Each root with the justification that shows it to be one. */
  public Map<OWLClass, List<OWLAxiom>> getRoots() {
    return Collections.unmodifiableMap(roots);
  }

  /** Each class that is known to be derived, with its root. */
  public Map<OWLClass, OWLClass> getDerivedClasses() {
    Map<OWLClass, OWLClass> rootsByClass = new HashMap<>();
    for (OWLClass start : classes) {
      List<OWLClass> path = new ArrayList<>();
      OWLClass end = start;
      for (; causes.containsKey(end); end = rootsByClass.getOrDefault(end, causes.get(end))) {
        path.add(end);
      }
      for (OWLClass visited : path) {
        rootsByClass.put(visited, end);
      }
    }
    rootsByClass.values().retainAll(roots.keySet());
    return new TreeMap<>(rootsByClass);
  }

  /**
   * Marks as derived, without a search, classes with an unsatisfiable told superclass or filler.
   */
  private void findToldCauses() {
    Map<OWLClassExpression, Integer> indices = new HashMap<>();
    classes.forEach(member -> indices.put(member, indices.size()));
    Digraph dependencies = new Digraph(classes.size());
    for (OWLAxiom axiom : justifier.store.getOriginals()) {
      for (OWLSubClassOfAxiom inclusion : getSubClassAxioms(axiom)) {
        Integer from = indices.get(inclusion.getSubClass());
        if (from != null) {
          getRequiredExpressions(inclusion.getSuperClass())
              .filter(indices::containsKey)
              .forEach(dependency -> dependencies.addEdge(from, indices.get(dependency)));
        }
      }
    }
    int[] components = dependencies.findComponents();
    for (int i = 0; i < classes.size(); i++) {
      int from = i;
      dependencies.forEachSuccessor(
          from,
          to -> {
            if (components[from] != components[to]) {
              causes.putIfAbsent(classes.get(from), classes.get(to));
            }
          });
    }
  }

  private static Collection<OWLSubClassOfAxiom> getSubClassAxioms(OWLAxiom axiom) {
    if (axiom instanceof OWLEquivalentClassesAxiom) {
      return ((OWLEquivalentClassesAxiom) axiom).asOWLSubClassOfAxioms();
    }
    return axiom instanceof OWLSubClassOfAxiom ? List.of((OWLSubClassOfAxiom) axiom) : List.of();
  }

  /** The subexpressions that are non-empty whenever {@code expression} is. */
  private static Stream<OWLClassExpression> getRequiredExpressions(OWLClassExpression expression) {
    switch (expression.getClassExpressionType()) {
      case OBJECT_INTERSECTION_OF:
        return ((OWLObjectIntersectionOf) expression)
            .getOperandsAsList().stream().flatMap(RootUnsatisfiableClasses::getRequiredExpressions);
      case OBJECT_SOME_VALUES_FROM:
        return getRequiredExpressions(((OWLObjectSomeValuesFrom) expression).getFiller());
      case OBJECT_MIN_CARDINALITY:
      case OBJECT_EXACT_CARDINALITY:
        OWLObjectCardinalityRestriction restriction = (OWLObjectCardinalityRestriction) expression;
        return restriction.getCardinality() > 0
            ? getRequiredExpressions(restriction.getFiller())
            : Stream.empty();
      default:
        return Stream.of(expression);
    }
  }

  /** Shrinks a justification of {@code candidate} to that of a root, and returns the root. */
  private OWLClass findRoot(OWLClass candidate) {
    AxiomStore store = justifier.store;
    int goal = store.toTerm(createUnsatisfiabilityAxiom(candidate));
    IntList justification = justifier.finder.findJustification(goal);
    if (justification == null) {
      return null; // Possible only with an incomplete reasoner, in approximate mode.
    }
    int[] mentioned = EngineInput.listSymbols(store.terms, justification.toArray(), Kind.CLASS);
    OWLClass root = candidate;
    for (int member :
        UnsatisfiableClassFinder.selectUnsatisfiable(justifier, justification, mentioned)) {
      OWLClass other = new TermsToOwl(store.terms).convert(member);
      int otherGoal = store.toTerm(createUnsatisfiabilityAxiom(other));
      IntList smaller =
          other.equals(candidate)
              ? null
              : justifier.finder.findJustification(otherGoal, justification);
      if (smaller != null && smaller.size() < justification.size()) {
        root = other;
        goal = otherGoal;
        justification = smaller;
      }
    }
    causes.put(candidate, root);
    causes.remove(root);
    roots.putIfAbsent(root, justifier.sortForReading(goal, justification));
    return root;
  }
}
