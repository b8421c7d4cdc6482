package org.r2o2.bridge.workload;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectSomeValuesFrom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.parameters.Imports;

/**
 * The told superclasses and existential restrictions of each class. Every list is sorted, so that a
 * seed selects the same elements in every run.
 */
final class ToldIndex {
  /** The told subsumption {@code subject SubClassOf property some filler}. */
  record Restriction(OWLClass subject, OWLObjectProperty property, OWLClass filler) {}

  final List<OWLClass> classes;
  final List<OWLObjectProperty> properties;
  final List<Restriction> restrictions = new ArrayList<>();

  private final Map<OWLClass, List<OWLClass>> parents = new HashMap<>();
  private final Map<OWLClass, List<Restriction>> restrictionsByClass = new HashMap<>();
  private final Map<OWLObjectProperty, List<Restriction>> restrictionsByProperty = new HashMap<>();
  private final Set<OWLClassExpression> toldExpressions = new HashSet<>();

  ToldIndex(OWLOntology ontology) {
    classes =
        ontology.getClassesInSignature(Imports.INCLUDED).stream()
            .filter(entity -> !entity.isBuiltIn())
            .sorted()
            .toList();
    properties =
        ontology.getObjectPropertiesInSignature(Imports.INCLUDED).stream()
            .filter(entity -> !entity.isBuiltIn())
            .sorted()
            .toList();
    List<OWLSubClassOfAxiom> axioms =
        new ArrayList<>(ontology.getAxioms(AxiomType.SUBCLASS_OF, Imports.INCLUDED));
    ontology
        .getAxioms(AxiomType.EQUIVALENT_CLASSES, Imports.INCLUDED)
        .forEach(axiom -> axioms.addAll(axiom.asOWLSubClassOfAxioms()));
    Map<OWLClassExpression, List<OWLClassExpression>> conjuncts = new HashMap<>();
    for (OWLSubClassOfAxiom axiom : axioms) {
      toldExpressions.add(axiom.getSubClass());
      toldExpressions.addAll(axiom.getSuperClass().getNestedClassExpressions());
      conjuncts
          .computeIfAbsent(axiom.getSubClass(), _ -> new ArrayList<>())
          .addAll(axiom.getSuperClass().asConjunctSet());
    }
    for (OWLClass subject : classes) {
      conjuncts.getOrDefault(subject, List.of()).stream()
          .distinct()
          .sorted()
          .forEach(conjunct -> indexConjunct(subject, conjunct));
    }
  }

  List<OWLClass> getParents(OWLClass subject) {
    return parents.getOrDefault(subject, List.of());
  }

  List<Restriction> getRestrictions(OWLClass subject) {
    return restrictionsByClass.getOrDefault(subject, List.of());
  }

  List<Restriction> getRestrictions(OWLObjectProperty property) {
    return restrictionsByProperty.getOrDefault(property, List.of());
  }

  /** Returns whether a subclass or equivalence axiom has the expression. */
  boolean containsExpression(OWLClassExpression expression) {
    return toldExpressions.contains(expression);
  }

  private void indexConjunct(OWLClass subject, OWLClassExpression conjunct) {
    if (conjunct instanceof OWLClass parent && !parent.isBuiltIn()) {
      parents.computeIfAbsent(subject, _ -> new ArrayList<>()).add(parent);
    } else if (conjunct instanceof OWLObjectSomeValuesFrom existential
        && existential.getProperty() instanceof OWLObjectProperty property
        && !property.isBuiltIn()
        && existential.getFiller() instanceof OWLClass filler) {
      Restriction restriction = new Restriction(subject, property, filler);
      restrictions.add(restriction);
      restrictionsByClass.computeIfAbsent(subject, _ -> new ArrayList<>()).add(restriction);
      restrictionsByProperty.computeIfAbsent(property, _ -> new ArrayList<>()).add(restriction);
    }
  }
}
