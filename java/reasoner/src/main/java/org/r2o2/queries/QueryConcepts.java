package org.r2o2.queries;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLNamedIndividual;

/** Fresh classes that each stand for one key, with their definitions, for a delegated query. */
final class QueryConcepts<K> {
  private final Map<OWLClass, K> keys = new LinkedHashMap<>();
  private final List<OWLAxiom> axioms = new ArrayList<>();

  /** Creates a class without a definition. */
  OWLClass createClass(K key) {
    OWLClass concept = FreshEntities.createQueryClass();
    keys.put(concept, key);
    return concept;
  }

  void addEquivalentClass(K key, OWLClassExpression expression) {
    addAxiom(Owl.FACTORY.getOWLEquivalentClassesAxiom(createClass(key), expression));
  }

  /** Adds a class with the instances of the expression, which is cheaper than an equivalence. */
  void addSuperClass(K key, OWLClassExpression expression) {
    addAxiom(Owl.subClassOf(expression, createClass(key)));
  }

  void addAxiom(OWLAxiom axiom) {
    axioms.add(axiom);
  }

  List<OWLAxiom> getAxioms() {
    return axioms;
  }

  Set<OWLClass> getClasses() {
    return keys.keySet();
  }

  /** The key of a query concept, or null for any other class. */
  K getKey(OWLClass concept) {
    return keys.get(concept);
  }

  Taxonomy<OWLClass> classify(KnowledgeBase knowledgeBase) {
    return knowledgeBase.classifyWith(axioms, getClasses());
  }

  List<K> findUnsatisfiable(KnowledgeBase knowledgeBase) {
    return keys.isEmpty()
        ? List.of()
        : classify(knowledgeBase).unsatisfiable().stream()
            .map(keys::get)
            .collect(Collectors.toList());
  }

  /** For each key, the instances of its class; keys without any are left out. */
  Map<K, Set<OWLNamedIndividual>> findInstances(KnowledgeBase knowledgeBase) {
    Map<K, Set<OWLNamedIndividual>> instances = new HashMap<>();
    if (keys.isEmpty()) {
      knowledgeBase.requireConsistent();
      return instances;
    }
    knowledgeBase
        .realiseWith(axioms, getClasses())
        .forEach((individual, types) -> {
          for (OWLClass type : types) {
            instances.computeIfAbsent(keys.get(type), unused -> new HashSet<>()).add(individual);
          }
        });
    return instances;
  }
}
