package org.r2o2.bridge.corpus;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLEquivalentClassesAxiom;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLObjectSomeValuesFrom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;

/** Adds the axioms outside EL that an author might add to an ontology, and drops a few others. */
final class AxiomMutator {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final int MAX_SIBLINGS = 10;
  private static final int MAX_CARDINALITY = 4;
  private static final int AXIOMS_PER_ADDITION = 6;
  private static final int AXIOMS_PER_REMOVAL = 100;

  private enum Mutation {
    COVERING,
    DISJOINTNESS,
    DEFINITION,
    CLOSURE,
    AT_MOST,
    AT_LEAST,
    INVERSE
  }

  private record Edge(
      OWLClass subject, OWLObjectPropertyExpression role, OWLClassExpression filler) {}

  private final SortedSet<OWLAxiom> axioms;
  private final Set<OWLObjectProperty> complexProperties;
  private final Random random;
  private final Map<OWLClass, SortedSet<OWLClass>> children = new TreeMap<>();
  private final Map<OWLClass, SortedSet<OWLClassExpression>> conditions = new TreeMap<>();
  private final List<Edge> edges = new ArrayList<>();

  /** No cardinality is put on the {@code complexProperties}, as OWL 2 DL requires. */
  AxiomMutator(
      SortedSet<OWLAxiom> axioms, Set<OWLObjectProperty> complexProperties, Random random) {
    this.axioms = axioms;
    this.complexProperties = complexProperties;
    this.random = random;
    for (OWLAxiom axiom : axioms) {
      if (axiom instanceof OWLSubClassOfAxiom inclusion) {
        indexInclusion(inclusion);
      } else if (axiom instanceof OWLEquivalentClassesAxiom equivalence) {
        new TreeSet<>(equivalence.asOWLSubClassOfAxioms()).forEach(this::indexInclusion);
      }
    }
  }

  private void indexInclusion(OWLSubClassOfAxiom inclusion) {
    if (!(inclusion.getSubClass() instanceof OWLClass subject)) {
      return;
    }
    for (OWLClassExpression condition : new TreeSet<>(inclusion.getSuperClass().asConjunctSet())) {
      conditions.computeIfAbsent(subject, _ -> new TreeSet<>()).add(condition);
      if (condition instanceof OWLClass parent && !parent.isBuiltIn()) {
        children.computeIfAbsent(parent, _ -> new TreeSet<>()).add(subject);
      } else if (condition instanceof OWLObjectSomeValuesFrom some) {
        edges.add(new Edge(subject, some.getProperty(), some.getFiller()));
      }
    }
  }

  /** A new set of the axioms after one round of mutations. */
  SortedSet<OWLAxiom> mutate() {
    SortedSet<OWLAxiom> result = new TreeSet<>(axioms);
    result.removeIf(_ -> random.nextInt(AXIOMS_PER_REMOVAL) == 0);
    // A random mix of kinds makes the variants differ in what is hard about them.
    List<Mutation> kinds =
        new ArrayList<>(List.of(Mutation.DEFINITION, Mutation.COVERING, Mutation.CLOSURE));
    random.ints(3, 0, Mutation.values().length).forEach(i -> kinds.add(Mutation.values()[i]));
    List<OWLClass> parents =
        children.keySet().stream()
            .filter(parent -> children.get(parent).size() > 1)
            .filter(parent -> children.get(parent).size() <= MAX_SIBLINGS)
            .toList();
    for (int count = 0; count <= axioms.size() / AXIOMS_PER_ADDITION; count++) {
      Mutation kind = pick(kinds);
      if (kind == Mutation.COVERING || kind == Mutation.DISJOINTNESS) {
        if (!parents.isEmpty()) {
          result.add(createSiblingAxiom(kind, pick(parents)));
        }
      } else if (!edges.isEmpty()) {
        result.add(createRestrictionAxiom(kind, pick(edges)));
      }
    }
    return result;
  }

  private OWLAxiom createSiblingAxiom(Mutation kind, OWLClass parent) {
    Set<OWLClass> siblings = children.get(parent);
    return kind == Mutation.COVERING
        ? FACTORY.getOWLSubClassOfAxiom(parent, FACTORY.getOWLObjectUnionOf(siblings))
        : FACTORY.getOWLDisjointClassesAxiom(siblings);
  }

  private OWLAxiom createRestrictionAxiom(Mutation kind, Edge edge) {
    int cardinality = 1 + random.nextInt(MAX_CARDINALITY);
    boolean isSimple = !complexProperties.contains(edge.role.getNamedProperty());
    if (kind == Mutation.INVERSE) {
      return FACTORY.getOWLSubClassOfAxiom(
          edge.filler,
          FACTORY.getOWLObjectSomeValuesFrom(edge.role.getInverseProperty(), edge.subject));
    }
    if (kind == Mutation.DEFINITION && conditions.get(edge.subject).size() > 1) {
      return FACTORY.getOWLEquivalentClassesAxiom(
          edge.subject, FACTORY.getOWLObjectIntersectionOf(conditions.get(edge.subject)));
    }
    OWLClassExpression restriction;
    if (kind == Mutation.AT_MOST && isSimple) {
      restriction = FACTORY.getOWLObjectMaxCardinality(cardinality, edge.role);
    } else if (kind == Mutation.AT_LEAST && isSimple) {
      restriction = FACTORY.getOWLObjectMinCardinality(cardinality + 1, edge.role, edge.filler);
    } else {
      restriction = createClosure(edge);
    }
    return FACTORY.getOWLSubClassOfAxiom(edge.subject, restriction);
  }

  /** Restricts the role to the fillers that the subject has, and to that of one other edge. */
  private OWLClassExpression createClosure(Edge edge) {
    List<Edge> sameRole = edges.stream().filter(other -> other.role.equals(edge.role)).toList();
    Set<OWLClassExpression> fillers = new HashSet<>(Set.of(pick(sameRole).filler));
    sameRole.stream()
        .filter(other -> other.subject.equals(edge.subject))
        .forEach(other -> fillers.add(other.filler));
    return FACTORY.getOWLObjectAllValuesFrom(
        edge.role, fillers.size() == 1 ? edge.filler : FACTORY.getOWLObjectUnionOf(fillers));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
