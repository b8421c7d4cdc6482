package org.r2o2.bridge;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLObjectSomeValuesFrom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** The conjuncts of each named class's stated superclasses and definitions. */
final class StatedSuperclasses {
  private final Map<OWLClassExpression, Set<OWLClassExpression>> conjuncts = new HashMap<>();

  StatedSuperclasses(OWLOntology ontology) {
    for (var axiom : ontology.getAxioms(AxiomType.SUBCLASS_OF, Imports.INCLUDED)) {
      addSuperclass(axiom.getSubClass(), axiom.getSuperClass());
    }
    for (var axiom : ontology.getAxioms(AxiomType.EQUIVALENT_CLASSES, Imports.INCLUDED)) {
      for (OWLClass named : axiom.getNamedClasses()) {
        axiom.getClassExpressions().forEach(definition -> addSuperclass(named, definition));
      }
    }
    for (var axiom : ontology.getAxioms(AxiomType.DISJOINT_UNION, Imports.INCLUDED)) {
      axiom.getClassExpressions().forEach(part -> addSuperclass(part, axiom.getOWLClass()));
    }
  }

  boolean containsAny(List<OWLClass> subclasses, List<OWLClass> superclasses) {
    return streamConjuncts(subclasses).anyMatch(superclasses::contains);
  }

  /** Returns the existential restrictions with a named property and a named filler, sorted. */
  List<OWLObjectSomeValuesFrom> getNamedRestrictions(List<OWLClass> subclasses) {
    return streamConjuncts(subclasses)
        .filter(OWLObjectSomeValuesFrom.class::isInstance)
        .map(OWLObjectSomeValuesFrom.class::cast)
        .filter(each -> !each.getProperty().isAnonymous() && !each.getFiller().isAnonymous())
        .distinct()
        .sorted()
        .toList();
  }

  private Stream<OWLClassExpression> streamConjuncts(List<OWLClass> subclasses) {
    return subclasses.stream().flatMap(each -> conjuncts.getOrDefault(each, Set.of()).stream());
  }

  private void addSuperclass(OWLClassExpression subclass, OWLClassExpression superclass) {
    if (!subclass.isAnonymous()) {
      conjuncts.computeIfAbsent(subclass, _ -> new HashSet<>()).addAll(superclass.asConjunctSet());
    }
  }
}
