package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.R2O2Configuration;
import org.r2o2.UnsupportedOntologyException;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.Node;
import org.semanticweb.owlapi.reasoner.NodeSet;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/** Checks every kind of query on random ontologies against their finite models. */
class RandomQueriesTest {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 40);
  private static final long FIRST_SEED = Long.getLong("seed", 0);

  private final Map<OWLAxiom, Boolean> answers = new LinkedHashMap<>();
  private OWLReasoner reasoner;

  @Test
  void queriesAgreeWithTheModels() {
    int checkedCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      RandomOntology generator = new RandomOntology(seed, Set.of(RandomOntology.Feature.ANONYMOUS));
      List<OWLAxiom> axioms = generator.generateAxioms();
      Stream.of(
              RandomOntology.CLASSES,
              RandomOntology.ROLES,
              RandomOntology.DATA_PROPERTIES,
              RandomOntology.INDIVIDUALS)
          .flatMap(List::stream)
          .forEach(entity -> axioms.add(FACTORY.getOWLDeclarationAxiom(entity)));
      Trial trial = new Trial(axioms);
      reasoner =
          Fixtures.createReasoner(
              trial.getOntology(), R2O2Configuration.builder().timeLimit(Duration.ofSeconds(3)));
      answers.clear();
      try {
        queryClasses(generator.generateExpression(2));
        queryProperties();
        queryIndividuals();
        queryEntailments(generator);
      } catch (InconsistentOntologyException | UnsupportedOntologyException | TimeOutException e) {
        continue;
      } finally {
        reasoner.dispose();
      }
      Set<OWLAxiom> reportedEntailed =
          answers.keySet().stream().filter(answers::get).collect(Collectors.toSet());
      trial.addConclusions(answers.keySet());
      Trial.Status status = trial.checkAnswer(reportedEntailed, answers.keySet());
      assertTrue(
          status == Trial.Status.CORRECT || status == Trial.Status.CONFIRMED,
          "seed "
              + seed
              + ", "
              + status
              + " "
              + trial.findMismatches(reportedEntailed, answers.keySet())
              + " in "
              + axioms);
      checkedCount++;
    }
    assertTrue(checkedCount > TRIAL_COUNT / 2);
  }

  private void recordAnswer(OWLAxiom conclusion, boolean answer) {
    Boolean previous = answers.put(conclusion, answer);
    assertTrue(previous == null || previous == answer, () -> "two queries differ on " + conclusion);
  }

  private void queryClasses(OWLClassExpression expression) {
    recordAnswer(Owl.subClassOf(expression, Owl.NOTHING), !reasoner.isSatisfiable(expression));
    Node<OWLClass> same = reasoner.getEquivalentClasses(expression);
    NodeSet<OWLClass> superclasses = reasoner.getSuperClasses(expression, false);
    NodeSet<OWLClass> subclasses = reasoner.getSubClasses(expression, false);
    NodeSet<OWLClass> disjoint = reasoner.getDisjointClasses(expression);
    for (OWLClass named : RandomOntology.CLASSES) {
      recordAnswer(
          Owl.subClassOf(expression, named),
          same.contains(named) || superclasses.containsEntity(named));
      recordAnswer(
          Owl.subClassOf(named, expression),
          same.contains(named) || subclasses.containsEntity(named));
      recordAnswer(Owl.subClassOf(named, Owl.not(expression)), disjoint.containsEntity(named));
    }
    NodeSet<OWLNamedIndividual> instances = reasoner.getInstances(expression, false);
    for (OWLNamedIndividual individual : RandomOntology.INDIVIDUALS) {
      recordAnswer(
          FACTORY.getOWLClassAssertionAxiom(expression, individual),
          instances.containsEntity(individual));
    }
  }

  private void queryProperties() {
    OWLObjectProperty r = RandomOntology.ROLES.get(0);
    NodeSet<OWLObjectPropertyExpression> disjoint = reasoner.getDisjointObjectProperties(r);
    for (OWLObjectProperty named : RandomOntology.ROLES) {
      for (OWLObjectPropertyExpression other :
          List.of(
              named,
              named.getInverseProperty(),
              FACTORY.getOWLTopObjectProperty(),
              FACTORY.getOWLBottomObjectProperty())) {
        boolean same = reasoner.getEquivalentObjectProperties(r).contains(other);
        recordAnswer(
            FACTORY.getOWLSubObjectPropertyOfAxiom(r, other),
            same || reasoner.getSuperObjectProperties(r, false).containsEntity(other));
        recordAnswer(
            FACTORY.getOWLSubObjectPropertyOfAxiom(other, r),
            same || reasoner.getSubObjectProperties(r, false).containsEntity(other));
        if (!other.equals(r)) {
          recordAnswer(
              FACTORY.getOWLDisjointObjectPropertiesAxiom(r, other),
              disjoint.containsEntity(other));
        }
      }
    }
    OWLDataProperty p = RandomOntology.DATA_PROPERTIES.get(0);
    OWLDataProperty q = RandomOntology.DATA_PROPERTIES.get(1);
    boolean same = reasoner.getEquivalentDataProperties(p).contains(q);
    recordAnswer(
        FACTORY.getOWLSubDataPropertyOfAxiom(p, q),
        same || reasoner.getSuperDataProperties(p, false).containsEntity(q));
    recordAnswer(
        FACTORY.getOWLSubDataPropertyOfAxiom(q, p),
        same || reasoner.getSubDataProperties(p, false).containsEntity(q));
    recordAnswer(
        FACTORY.getOWLDisjointDataPropertiesAxiom(p, q),
        reasoner.getDisjointDataProperties(p).containsEntity(q));
    for (OWLClass named : RandomOntology.CLASSES) {
      recordAnswer(
          FACTORY.getOWLObjectPropertyDomainAxiom(r, named),
          reasoner.getObjectPropertyDomains(r, false).containsEntity(named));
      recordAnswer(
          FACTORY.getOWLObjectPropertyRangeAxiom(r, named),
          reasoner.getObjectPropertyRanges(r, false).containsEntity(named));
      recordAnswer(
          FACTORY.getOWLDataPropertyDomainAxiom(p, named),
          reasoner.getDataPropertyDomains(p, false).containsEntity(named));
    }
  }

  private void queryIndividuals() {
    OWLNamedIndividual a = RandomOntology.INDIVIDUALS.get(0);
    NodeSet<OWLNamedIndividual> different = reasoner.getDifferentIndividuals(a);
    for (OWLNamedIndividual other : RandomOntology.INDIVIDUALS) {
      if (!other.equals(a)) {
        recordAnswer(
            FACTORY.getOWLSameIndividualAxiom(a, other),
            reasoner.getSameIndividuals(a).contains(other));
        recordAnswer(
            FACTORY.getOWLDifferentIndividualsAxiom(a, other), different.containsEntity(other));
      }
      for (OWLObjectProperty named : RandomOntology.ROLES) {
        for (OWLObjectPropertyExpression r : List.of(named, named.getInverseProperty())) {
          recordAnswer(
              FACTORY.getOWLObjectPropertyAssertionAxiom(r, a, other),
              reasoner.getObjectPropertyValues(a, r).containsEntity(other));
        }
      }
    }
    for (OWLDataProperty p : RandomOntology.DATA_PROPERTIES) {
      for (OWLLiteral value : reasoner.getDataPropertyValues(a, p)) {
        recordAnswer(FACTORY.getOWLDataPropertyAssertionAxiom(p, a, value), true);
      }
    }
  }

  private void queryEntailments(RandomOntology generator) {
    for (int i = 0; i < 8; i++) {
      OWLAxiom conclusion = generator.generateAxiom();
      // A key also speaks of individuals that the ontology has not named yet.
      if (!conclusion.isOfType(AxiomType.SWRL_RULE, AxiomType.HAS_KEY)) {
        recordAnswer(conclusion, reasoner.isEntailed(conclusion));
      }
    }
  }
}
