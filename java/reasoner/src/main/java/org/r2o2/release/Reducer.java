package org.r2o2.release;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.r2o2.R2O2Reasoner;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.AxiomSets;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.GroupIndex;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLObjectPropertyCharacteristicAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.OWLSubObjectPropertyOfAxiom;
import org.semanticweb.owlapi.model.OWLSubPropertyChainOfAxiom;

/**
 * Finds redundant subclass axioms, by the criteria of ROBOT's {@code reduce}. Those can select an
 * axiom whose redundancy depends on itself, so an axiom stays unless the remaining ones entail it.
 */
public final class Reducer {
  /** Which axioms may be redundant, and which others can make them so. */
  public enum Scope {
    /** Axioms between named classes, given the whole ontology. */
    NAMED_CLASSES,
    /** All subclass axioms, given those and the characteristics of object properties. */
    CLASS_EXPRESSIONS,
    /** The same, also given subproperties and chains. */
    SUBPROPERTIES;

    private boolean includes(OWLAxiom axiom) {
      return this == NAMED_CLASSES
          || axiom instanceof OWLSubClassOfAxiom
          || axiom instanceof OWLObjectPropertyCharacteristicAxiom
          || this == SUBPROPERTIES
              && (axiom instanceof OWLSubObjectPropertyOfAxiom
                  || axiom instanceof OWLSubPropertyChainOfAxiom);
    }
  }

  private final Set<OWLAxiom> axioms;
  private final Scope scope;
  private final Function<OWLOntology, R2O2Reasoner> reasonerFactory;
  private final Set<OWLSubClassOfAxiom> requiredAxioms = new HashSet<>();

  /** {@code axioms} are those of the whole imports closure. */
  public Reducer(
      Set<OWLAxiom> axioms, Scope scope, Function<OWLOntology, R2O2Reasoner> reasonerFactory) {
    this.axioms = axioms;
    this.scope = scope;
    this.reasonerFactory = reasonerFactory;
  }

  /**
   * Returns those of {@code subClassAxioms} that pass {@code isRemovable} and can all be removed
   * together. Returns none if the axioms in scope are inconsistent.
   */
  public Set<OWLSubClassOfAxiom> findRedundantAxioms(
      Collection<OWLSubClassOfAxiom> subClassAxioms, Predicate<OWLSubClassOfAxiom> isRemovable) {
    Set<OWLAxiom> premises = axioms.stream().filter(scope::includes).collect(Collectors.toSet());
    Set<OWLSubClassOfAxiom> redundant =
        scope == Scope.NAMED_CLASSES
            ? findIndirectNamedAxioms(subClassAxioms)
            : findIndirectAxioms(subClassAxioms, new HashSet<>(premises));
    redundant.removeIf(isRemovable.negate());
    requiredAxioms.addAll(redundant);
    // The axioms in scope are easier than the whole ontology, and usually suffice.
    removeEntailedAxioms(premises, redundant);
    if (premises.size() < axioms.size()) {
      removeEntailedAxioms(axioms, redundant);
    }
    redundant.removeAll(requiredAxioms);
    return redundant;
  }

  /** The axioms that meet the criteria, but that the remaining axioms would not entail. */
  public Set<OWLSubClassOfAxiom> getRequiredAxioms() {
    return requiredAxioms;
  }

  private void removeEntailedAxioms(Set<OWLAxiom> premises, Set<OWLSubClassOfAxiom> omitted) {
    if (!requiredAxioms.isEmpty()) {
      Set<OWLAxiom> remaining = new HashSet<>(premises);
      omitted.forEach(remaining::remove);
      queryReasoner(
          remaining,
          reasoner -> reasoner.isConsistent() && requiredAxioms.removeIf(reasoner::isEntailed));
    }
  }

  private Set<OWLSubClassOfAxiom> findIndirectNamedAxioms(
      Collection<OWLSubClassOfAxiom> subClassAxioms) {
    Taxonomy<OWLClass> taxonomy = classifyAxioms(axioms);
    return subClassAxioms.stream()
        .filter(axiom -> taxonomy.isConsistent() && isNamed(axiom) && !isDirect(axiom, taxonomy))
        .collect(Collectors.toSet());
  }

  static boolean isNamed(OWLSubClassOfAxiom axiom) {
    return !axiom.getSubClass().isAnonymous() && !axiom.getSuperClass().isAnonymous();
  }

  /** Takes an axiom between two classes of the taxonomy. */
  static boolean isDirect(OWLSubClassOfAxiom axiom, Taxonomy<OWLClass> taxonomy) {
    return taxonomy.above(axiom.getSubClass().asOWLClass(), true).stream()
        .anyMatch(parents -> parents.contains(axiom.getSuperClass().asOWLClass()));
  }

  /**
   * C ⊑ D is indirect if D is strictly above another told superclass of C. For an anonymous C, each
   * strict superclass with an axiom of its own counts as told.
   */
  private Set<OWLSubClassOfAxiom> findIndirectAxioms(
      Collection<OWLSubClassOfAxiom> subClassAxioms, Set<OWLAxiom> premises) {
    Map<OWLClassExpression, OWLClass> names = new HashMap<>();
    for (OWLSubClassOfAxiom axiom : subClassAxioms) {
      for (OWLClassExpression side : List.of(axiom.getSubClass(), axiom.getSuperClass())) {
        names.computeIfAbsent(side, unused -> defineName(side, premises));
      }
    }
    Set<OWLSubClassOfAxiom> indirect = new HashSet<>();
    GroupIndex index = new GroupIndex(classifyAxioms(premises));
    Map<OWLClassExpression, List<OWLSubClassOfAxiom>> axiomsBySubClass =
        subClassAxioms.stream().collect(Collectors.groupingBy(OWLSubClassOfAxiom::getSubClass));
    Set<Integer> groupsWithAxioms = new HashSet<>();
    axiomsBySubClass.keySet().forEach(sub -> groupsWithAxioms.add(index.getGroup(names.get(sub))));
    axiomsBySubClass.forEach((subClass, told) -> {
      IntList groups = new IntList();
      told.forEach(axiom -> groups.add(index.getGroup(names.get(axiom.getSuperClass()))));
      if (subClass.isAnonymous()) {
        Arrays.stream(findStrictAncestors(index, index.getGroup(names.get(subClass))))
            .filter(groupsWithAxioms::contains)
            .forEach(groups::add);
      }
      int[] ancestors = findStrictAncestors(index, groups.toArray());
      for (int i = 0; i < told.size(); i++) {
        if (Arrays.binarySearch(ancestors, groups.get(i)) >= 0) {
          indirect.add(told.get(i));
        }
      }
    });
    return indirect;
  }

  private static OWLClass defineName(OWLClassExpression expression, Set<OWLAxiom> premises) {
    if (!expression.isAnonymous()) {
      return expression.asOWLClass();
    }
    OWLClass name = FreshEntities.createQueryClass();
    premises.add(Owl.FACTORY.getOWLEquivalentClassesAxiom(name, expression));
    return name;
  }

  /** The groups strictly above one of {@code groups}, in ascending order. */
  private static int[] findStrictAncestors(GroupIndex index, int... groups) {
    IntList parents = new IntList();
    for (int group : groups) {
      if (group == GroupIndex.ABSENT) {
        return IntStream.range(0, index.size()).toArray();
      }
      parents.addAll(index.getOrder().getParents(group));
    }
    return index.getOrder().findClosure(parents.toArray());
  }

  private Taxonomy<OWLClass> classifyAxioms(Set<OWLAxiom> premises) {
    return queryReasoner(premises, reasoner -> reasoner.classify().taxonomy());
  }

  private <T> T queryReasoner(Set<OWLAxiom> premises, Function<R2O2Reasoner, T> query) {
    R2O2Reasoner reasoner = reasonerFactory.apply(AxiomSets.createOntology(premises));
    try {
      return query.apply(reasoner);
    } finally {
      reasoner.dispose();
    }
  }
}
