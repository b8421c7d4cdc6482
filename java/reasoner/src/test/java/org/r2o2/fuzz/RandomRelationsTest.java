package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.UnsupportedOntologyException;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Relations;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/** Checks the bulk computation of A ⊑ ∃r.B on random ontologies. */
class RandomRelationsTest {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 15);
  private static final long FIRST_SEED = Long.getLong("seed", 0);

  /** The inclusions about which a reasoner was asked, and those that it reported. */
  private record Answer(Set<OWLAxiom> queried, Set<OWLAxiom> entailed) {}

  @Test
  void relationsAgreeWithTheFiniteModels() {
    int checkedCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      List<OWLAxiom> axioms =
          new RandomOntology(seed, Set.of(RandomOntology.Feature.ANONYMOUS)).generateAxioms();
      Trial trial = new Trial(axioms);
      Answer answer;
      try {
        answer = findRelations(trial.getOntology(), R2O2Configuration.builder());
      } catch (InconsistentOntologyException | UnsupportedOntologyException | TimeOutException e) {
        continue;
      }
      trial.addConclusions(answer.queried);
      Trial.Status status = trial.checkAnswer(answer.entailed, answer.queried);
      assertTrue(
          status == Trial.Status.CORRECT || status == Trial.Status.CONFIRMED,
          "seed " + seed + ", " + status + " " + axioms);
      checkedCount++;
    }
    assertTrue(checkedCount > TRIAL_COUNT / 2, "only " + checkedCount + " trials were checked");
  }

  @Test
  void relationsAlongChainsAndInversesAgreeWithSingleTests() {
    int entailedCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + 3 * TRIAL_COUNT; seed++) {
      OWLOntology ontology = generateChainOntology(seed);
      R2O2Reasoner reasoner = Fixtures.createReasoner(ontology, R2O2Configuration.builder());
      if (reasoner.isConsistent()) {
        Answer answer = findRelations(ontology, R2O2Configuration.builder());
        assertEquals(
            answer.queried.stream().filter(reasoner::isEntailed).collect(Collectors.toSet()),
            answer.entailed,
            "seed " + seed);
        entailedCount += answer.entailed.size();
      }
      reasoner.dispose();
    }
    assertTrue(entailedCount > 10 * TRIAL_COUNT, "only " + entailedCount + " inclusions hold");
  }

  @Test
  void aDelegateGivesTheSameRelations() {
    OWLOntology ontology =
        Fixtures.parseOntology(
            "SubClassOf(:A ObjectUnionOf(ObjectSomeValuesFrom(:r :B) ObjectSomeValuesFrom(:s :C)))",
            "SubObjectPropertyOf(:s :r) TransitiveObjectProperty(:r) SubClassOf(:B :D)",
            "SubClassOf(:C :D) SubClassOf(:D ObjectSomeValuesFrom(:r :E)) EquivalentClasses(:E :F)");
    Answer delegated = findRelations(ontology, R2O2Configuration.builder().component("hermit"));

    assertTrue(
        delegated.entailed.contains(
            Fixtures.parseAxiom("SubClassOf(:A ObjectSomeValuesFrom(:r :F))")));
    assertEquals(delegated, findRelations(ontology, R2O2Configuration.builder()));
  }

  private static Answer findRelations(OWLOntology ontology, R2O2Configuration.Builder settings) {
    R2O2Reasoner reasoner =
        Fixtures.createReasoner(ontology, settings.timeLimit(Duration.ofSeconds(10)));
    try {
      Set<OWLObjectProperty> properties = new HashSet<>(ontology.getObjectPropertiesInSignature());
      properties.removeIf(OWLObjectProperty::isBuiltIn);
      Relations relations = reasoner.findRelations(properties);
      Set<OWLClass> classes = new HashSet<>(ontology.getClassesInSignature());
      classes.add(Owl.THING);
      Answer answer = new Answer(new HashSet<>(), new HashSet<>());
      for (OWLClass subject : classes.stream().filter(reasoner::isSatisfiable).toList()) {
        for (OWLObjectProperty property : properties) {
          classes.forEach(
              filler -> answer.queried.add(Owl.subClassOf(subject, Owl.some(property, filler))));
          relations
              .findFillers(subject, property)
              .forEach(filler ->
                  answer.entailed.add(Owl.subClassOf(subject, Owl.some(property, filler))));
        }
      }
      return answer;
    } finally {
      reasoner.dispose();
    }
  }

  /** A chain implies a property with a higher number than its other links, so it is regular. */
  private static OWLOntology generateChainOntology(long seed) {
    Random random = new Random(seed);
    Supplier<String> pickClass = () -> ":C" + random.nextInt(7);
    List<String> axioms = new ArrayList<>();
    for (int implied = 2; implied < 5; implied++) {
      String first = pickRole(random, implied);
      String second = random.nextInt(3) == 0 ? ":r" + implied : pickRole(random, implied);
      axioms.add(
          "SubObjectPropertyOf(ObjectPropertyChain(%s %s) :r%d)".formatted(first, second, implied));
      axioms.add("SubObjectPropertyOf(%s :r%d)".formatted(pickRole(random, implied), implied));
      if (random.nextInt(3) == 0) {
        axioms.add("TransitiveObjectProperty(:r%d)".formatted(implied));
      }
    }
    for (int i = 0; i < 10; i++) {
      String some = "ObjectSomeValuesFrom(%s %s)".formatted(pickRole(random, 4), pickClass.get());
      String superClass =
          switch (random.nextInt(seed % 2 == 0 ? 8 : 13)) {
            case 0 -> pickClass.get();
            case 1 -> "ObjectAllValuesFrom(%s %s)".formatted(pickRole(random, 5), pickClass.get());
            case 8 -> "ObjectUnionOf(%s %s)".formatted(some, pickClass.get());
            case 9 -> "ObjectUnionOf(%s %s)".formatted(pickClass.get(), pickClass.get());
            case 10 -> "ObjectMaxCardinality(1 %s)".formatted(pickRole(random, 2));
            case 11 -> "ObjectHasSelf(%s)".formatted(pickRole(random, 2));
            case 12 -> "ObjectHasValue(%s :a)".formatted(pickRole(random, 3));
            default -> some;
          };
      axioms.add("SubClassOf(%s %s)".formatted(pickClass.get(), superClass));
    }
    return Fixtures.parseOntology(axioms.toArray(String[]::new));
  }

  private static String pickRole(Random random, int bound) {
    String property = ":r" + random.nextInt(bound);
    return random.nextInt(3) == 0 ? "ObjectInverseOf(" + property + ")" : property;
  }
}
