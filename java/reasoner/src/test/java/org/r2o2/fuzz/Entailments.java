package org.r2o2.fuzz;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.r2o2.R2O2Reasoner;
import org.r2o2.owlapi.Owl;
import org.r2o2.queries.AssertionHandler;
import org.r2o2.queries.AssertionKind;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/** The subsumptions, types, property values and equalities that a reasoner reports, as axioms. */
final class Entailments {
  static final OWLAxiom INCONSISTENCY = Owl.subClassOf(Owl.THING, Owl.NOTHING);
  private static final OWLDataFactory FACTORY = Owl.FACTORY;

  /** For all queries together; a reasoner limits only each one. */
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final Set<OWLClass> classes;
  private final Set<OWLNamedIndividual> individuals;
  private final Set<OWLObjectProperty> roles;
  private final Set<OWLDataProperty> dataProperties;
  private final Map<SampleValue, OWLLiteral> literals;
  private long deadline;

  Entailments(OWLOntology ontology) {
    classes = new TreeSet<>(ontology.getClassesInSignature());
    classes.addAll(List.of(Owl.THING, Owl.NOTHING));
    individuals = new TreeSet<>(ontology.getIndividualsInSignature());
    roles = new TreeSet<>(ontology.getObjectPropertiesInSignature());
    roles.removeIf(OWLObjectProperty::isBuiltIn);
    dataProperties = new TreeSet<>(ontology.getDataPropertiesInSignature());
    literals = RuleGrounding.findComputableValues(new TreeSet<>(ontology.getAxioms()));
  }

  /** Every assertion over the signature and the values that are written or could be computed. */
  List<OWLAxiom> listAssertions() {
    List<OWLAxiom> assertions = new ArrayList<>();
    for (OWLNamedIndividual subject : individuals) {
      for (OWLNamedIndividual object : individuals) {
        roles.forEach(role ->
            assertions.add(FACTORY.getOWLObjectPropertyAssertionAxiom(role, subject, object)));
        if (subject.compareTo(object) < 0) {
          assertions.add(FACTORY.getOWLSameIndividualAxiom(subject, object));
        }
      }
      for (OWLDataProperty property : dataProperties) {
        for (OWLLiteral literal : literals.values()) {
          assertions.add(FACTORY.getOWLDataPropertyAssertionAxiom(property, subject, literal));
        }
      }
    }
    return assertions;
  }

  /**
   * Asks the kinds of query in an order that depends on the seed. An inconsistent ontology gives
   * {@link #INCONSISTENCY} alone.
   *
   * @param queriesByValue whether to find data values as the instances of value restrictions, for a
   *     reasoner that otherwise lists only the asserted ones
   */
  Set<OWLAxiom> query(OWLReasoner reasoner, long seed, boolean queriesByValue) {
    deadline = System.nanoTime() + TIMEOUT.toNanos();
    if (!reasoner.isConsistent()) {
      return Set.of(INCONSISTENCY);
    }
    Set<OWLAxiom> entailed = new LinkedHashSet<>();
    List<Runnable> queries = new ArrayList<>();
    queries.add(() -> querySubsumptions(reasoner, entailed));
    if (reasoner instanceof R2O2Reasoner own && seed % 3 == 0) {
      queries.add(() -> materialize(own, entailed));
    } else {
      queries.add(() -> queryTypes(reasoner, entailed));
      queries.add(() -> queryEqualities(reasoner, entailed));
      queries.add(() -> queryObjectValues(reasoner, entailed));
      queries.add(
          queriesByValue
              ? () -> queryValueRestrictions(reasoner, entailed)
              : () -> queryDataValues(reasoner, entailed));
    }
    Collections.shuffle(queries, new Random(seed));
    queries.forEach(Runnable::run);
    return entailed;
  }

  private void materialize(R2O2Reasoner reasoner, Set<OWLAxiom> entailed) {
    reasoner.materialize(
        EnumSet.allOf(AssertionKind.class),
        false,
        new AssertionHandler() {
          @Override
          public void handleType(OWLNamedIndividual subject, OWLClass type) {
            entailed.add(FACTORY.getOWLClassAssertionAxiom(type, subject));
          }

          @Override
          public void handleObjectValue(
              OWLNamedIndividual subject, OWLObjectProperty property, OWLNamedIndividual value) {
            entailed.add(FACTORY.getOWLObjectPropertyAssertionAxiom(property, subject, value));
          }

          @Override
          public void handleDataValue(
              OWLNamedIndividual subject, OWLDataProperty property, OWLLiteral value) {
            entailed.add(toAssertion(property, subject, value));
          }

          @Override
          public void handleSameIndividual(OWLNamedIndividual subject, OWLNamedIndividual other) {
            entailed.add(FACTORY.getOWLSameIndividualAxiom(subject, other));
          }
        });
  }

  /** Spells the value as the other answers do. */
  private OWLAxiom toAssertion(
      OWLDataProperty property, OWLNamedIndividual subject, OWLLiteral value) {
    OWLLiteral literal =
        SampleSemantics.UNKNOWN_VALUES.contains(value)
            ? value
            : literals.getOrDefault(SampleSemantics.parse(value), value);
    return FACTORY.getOWLDataPropertyAssertionAxiom(property, subject, literal);
  }

  private void checkDeadline() {
    if (System.nanoTime() > deadline) {
      throw new TimeOutException("the queries exceed " + TIMEOUT);
    }
  }

  private void querySubsumptions(OWLReasoner reasoner, Set<OWLAxiom> entailed) {
    for (OWLClass sub : classes) {
      reasoner.getEquivalentClasses(sub).forEach(sup -> entailed.add(Owl.subClassOf(sub, sup)));
      for (OWLClass sup : reasoner.getSuperClasses(sub, false).getFlattened()) {
        entailed.add(Owl.subClassOf(sub, sup));
      }
    }
  }

  private void queryTypes(OWLReasoner reasoner, Set<OWLAxiom> entailed) {
    for (OWLNamedIndividual individual : individuals) {
      for (OWLClass type : reasoner.getTypes(individual, false).getFlattened()) {
        entailed.add(FACTORY.getOWLClassAssertionAxiom(type, individual));
      }
    }
  }

  private void queryEqualities(OWLReasoner reasoner, Set<OWLAxiom> entailed) {
    for (OWLNamedIndividual individual : individuals) {
      for (OWLNamedIndividual other : reasoner.getSameIndividuals(individual)) {
        if (individual.compareTo(other) < 0) {
          entailed.add(FACTORY.getOWLSameIndividualAxiom(individual, other));
        }
      }
    }
  }

  private void queryObjectValues(OWLReasoner reasoner, Set<OWLAxiom> entailed) {
    for (OWLObjectProperty role : roles) {
      for (OWLNamedIndividual subject : individuals) {
        checkDeadline();
        for (var object : reasoner.getObjectPropertyValues(subject, role).getFlattened()) {
          entailed.add(FACTORY.getOWLObjectPropertyAssertionAxiom(role, subject, object));
        }
      }
    }
  }

  private void queryDataValues(OWLReasoner reasoner, Set<OWLAxiom> entailed) {
    for (OWLDataProperty property : dataProperties) {
      for (OWLNamedIndividual subject : individuals) {
        checkDeadline();
        for (OWLLiteral value : reasoner.getDataPropertyValues(subject, property)) {
          entailed.add(toAssertion(property, subject, value));
        }
      }
    }
  }

  private void queryValueRestrictions(OWLReasoner reasoner, Set<OWLAxiom> entailed) {
    for (OWLDataProperty property : dataProperties) {
      for (OWLLiteral literal : literals.values()) {
        var restriction = FACTORY.getOWLDataHasValue(property, literal);
        for (var subject : reasoner.getInstances(restriction, false).getFlattened()) {
          entailed.add(FACTORY.getOWLDataPropertyAssertionAxiom(property, subject, literal));
        }
      }
    }
  }
}
