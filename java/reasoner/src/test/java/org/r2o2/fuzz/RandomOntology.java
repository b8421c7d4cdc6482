package org.r2o2.fuzz;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLPropertyExpression;

/**
 * A small random ontology over all of OWL 2, with rules. Each uses only a few kinds of construct,
 * which makes those interact far more often than a uniform mix would.
 */
final class RandomOntology extends RandomExpressions {
  /** The groups of constructs, with the percentage of ontologies that have each. */
  enum Feature {
    BOOLEAN(50),
    UNIVERSAL(45),
    INVERSE(45),
    HIERARCHY(55),
    TRANSITIVE(30),
    CHAIN(30),
    RANGE(45),
    FUNCTIONAL(25),
    COUNTING(30),
    HAS_VALUE(20),
    ONE_OF(20),
    SELF(12),
    ROLE_CONSTRAINT(15),
    ASSERTION(45),
    EQUALITY(20),
    ANONYMOUS(8),
    TOP_ROLE(4),
    KEY(7),
    RULE(8),
    DATA(35),
    DATA_COUNTING(40),
    DATA_FACET(45),
    DATA_ENUMERATION(30),
    DATA_OPERATOR(25),
    DATA_HIERARCHY(35),
    DATA_UNKNOWN(10),
    /** Makes most axioms about data, and keys, rules and disjoint properties frequent. */
    DATA_RICH(0),
    BUILT_IN(0),
    /** Restricts data and rules to what HermiT decides correctly and quickly. */
    REFERENCE_FRAGMENT(0),
    /** Makes most axioms assertions, rules and keys, and built-ins frequent. */
    RULE_RICH(0);

    private final int percent;

    Feature(int percent) {
      this.percent = percent;
    }
  }

  RandomOntology(long seed, Set<Feature> excludedFeatures) {
    this(seed, excludedFeatures, Set.of());
  }

  RandomOntology(long seed, Set<Feature> excludedFeatures, Set<Feature> requiredFeatures) {
    // Neighbouring seeds would otherwise start with nearly the same number.
    this(new Random(seed * 0x9E3779B97F4A7C15L), excludedFeatures, requiredFeatures);
  }

  private RandomOntology(
      Random random, Set<Feature> excludedFeatures, Set<Feature> requiredFeatures) {
    super(random, selectFeatures(random, excludedFeatures, requiredFeatures));
  }

  private static Set<Feature> selectFeatures(
      Random random, Set<Feature> excludedFeatures, Set<Feature> requiredFeatures) {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    features.addAll(requiredFeatures);
    for (Feature feature : Feature.values()) {
      if (random.nextInt(100) < feature.percent && !excludedFeatures.contains(feature)) {
        features.add(feature);
      }
    }
    if (features.contains(Feature.DATA_RICH)) {
      features.add(Feature.DATA);
      for (Feature feature : List.of(Feature.KEY, Feature.RULE, Feature.ROLE_CONSTRAINT)) {
        if (random.nextInt(8) == 0) {
          features.add(feature);
        }
      }
    }
    if (features.contains(Feature.RULE_RICH)) {
      features.addAll(List.of(Feature.ASSERTION, Feature.RULE));
      for (Feature feature : List.of(Feature.DATA, Feature.BUILT_IN)) {
        if (random.nextInt(4) > 0) {
          features.add(feature);
        }
      }
      for (Feature feature : List.of(Feature.KEY, Feature.EQUALITY, Feature.ROLE_CONSTRAINT)) {
        if (random.nextInt(4) == 0) {
          features.add(feature);
        }
      }
      features.removeAll(excludedFeatures);
    }
    return features;
  }

  List<OWLAxiom> generateAxioms() {
    return generateAxioms(4 + random.nextInt(10) + (hasFeature(Feature.RULE_RICH) ? 2 : 0));
  }

  List<OWLAxiom> generateAxioms(int axiomCount) {
    Set<OWLAxiom> axioms = new LinkedHashSet<>();
    while (axioms.size() < axiomCount) {
      axioms.add(hasFeature(Feature.RULE_RICH) ? generateRuleRichAxiom() : generateAxiom());
    }
    return new ArrayList<>(axioms);
  }

  private OWLAxiom generateRuleRichAxiom() {
    WeightedChoice<OWLAxiom> choice = createChoice();
    addAssertions(choice);
    addDataAxioms(choice);
    choice.add(10, this::generateDataAssertion, Feature.DATA);
    choice.add(14, this::generateRule);
    choice.add(5, this::generateKey, Feature.KEY);
    choice.add(16, this::generateAxiom);
    return choice.generateValue();
  }

  private OWLAxiom generateDataAssertion() {
    return FACTORY.getOWLDataPropertyAssertionAxiom(
        pickDataProperty(), pickIndividual(), pickLiteral());
  }

  private OWLAxiom generateRule() {
    return new RandomRule(this, random).generateRule();
  }

  private OWLAxiom generateKey() {
    Set<OWLPropertyExpression> properties = new LinkedHashSet<>();
    for (int remaining = random.nextInt(4) / 3; remaining >= 0; remaining--) {
      properties.add(
          hasFeature(Feature.DATA) && random.nextInt(3) > 0 ? pickDataProperty() : pickRole());
    }
    return FACTORY.getOWLHasKeyAxiom(
        random.nextInt(4) == 0 ? Owl.THING : generateExpression(random.nextInt(4) / 3), properties);
  }

  OWLAxiom generateAxiom() {
    WeightedChoice<OWLAxiom> choice = createChoice();
    choice.add(8, () -> FACTORY.getOWLSubClassOfAxiom(pickItem(classes), generateExpression(2)));
    choice.add(
        3, () -> FACTORY.getOWLSubClassOfAxiom(generateExpression(2), generateExpression(1)));
    choice.add(
        6,
        () ->
            FACTORY.getOWLEquivalentClassesAxiom(
                generatePair(() -> pickItem(classes), () -> generateExpression(2))));
    choice.add(
        1,
        () ->
            FACTORY.getOWLDisjointClassesAxiom(
                generatePair(() -> pickItem(classes), () -> generateExpression(1))));
    choice.add(
        1,
        () ->
            FACTORY.getOWLDisjointUnionAxiom(
                pickItem(classes),
                generatePair(() -> pickItem(classes), () -> generateExpression(1))),
        Feature.BOOLEAN);
    addPropertyAxioms(choice);
    addAssertions(choice);
    for (int copy = hasFeature(Feature.DATA_RICH) ? 2 : 1; copy > 0; copy--) {
      addDataAxioms(choice);
    }
    choice.add(3, this::generateKey, Feature.KEY);
    choice.add(4, this::generateRule, Feature.RULE);
    return choice.generateValue();
  }

  private void addPropertyAxioms(WeightedChoice<OWLAxiom> choice) {
    choice.add(
        3, () -> FACTORY.getOWLSubObjectPropertyOfAxiom(pickRole(), pickRole()), Feature.HIERARCHY);
    choice.add(
        1,
        () -> FACTORY.getOWLInverseObjectPropertiesAxiom(pickRole(), pickRole()),
        Feature.INVERSE);
    choice.add(
        1,
        () -> FACTORY.getOWLSymmetricObjectPropertyAxiom(pickRole()),
        Feature.INVERSE,
        Feature.HIERARCHY);
    choice.add(
        3, () -> FACTORY.getOWLTransitiveObjectPropertyAxiom(pickRole()), Feature.TRANSITIVE);
    choice.add(
        3,
        () -> FACTORY.getOWLSubPropertyChainOfAxiom(List.of(pickRole(), pickRole()), pickRole()),
        Feature.CHAIN);
    choice.add(
        2,
        () -> FACTORY.getOWLObjectPropertyDomainAxiom(pickRole(), generateExpression(1)),
        Feature.RANGE);
    choice.add(
        2,
        () -> FACTORY.getOWLObjectPropertyRangeAxiom(pickRole(), generateExpression(1)),
        Feature.RANGE);
    choice.add(
        3, () -> FACTORY.getOWLFunctionalObjectPropertyAxiom(pickRole()), Feature.FUNCTIONAL);
    choice.add(1, () -> FACTORY.getOWLReflexiveObjectPropertyAxiom(pickRole()), Feature.SELF);
    choice.add(
        1, () -> FACTORY.getOWLIrreflexiveObjectPropertyAxiom(pickRole()), Feature.ROLE_CONSTRAINT);
    choice.add(
        1, () -> FACTORY.getOWLAsymmetricObjectPropertyAxiom(pickRole()), Feature.ROLE_CONSTRAINT);
    choice.add(
        1,
        () ->
            FACTORY.getOWLDisjointObjectPropertiesAxiom(
                generatePair(this::pickRole, () -> pickItem(roles))),
        Feature.ROLE_CONSTRAINT);
  }

  private void addAssertions(WeightedChoice<OWLAxiom> choice) {
    Feature assertion = Feature.ASSERTION;
    Supplier<Set<OWLIndividual>> individualPair =
        () -> generatePair(() -> pickNamedIndividual(), () -> pickNamedIndividual());
    choice.add(
        5,
        () -> FACTORY.getOWLClassAssertionAxiom(generateExpression(1), pickIndividual()),
        assertion);
    choice.add(
        5,
        () ->
            FACTORY.getOWLObjectPropertyAssertionAxiom(
                pickRole(), pickIndividual(), pickIndividual()),
        assertion);
    choice.add(
        1,
        () ->
            FACTORY.getOWLNegativeObjectPropertyAssertionAxiom(
                pickRole(), pickNamedIndividual(), pickNamedIndividual()),
        assertion,
        Feature.BOOLEAN);
    choice.add(1, () -> FACTORY.getOWLSameIndividualAxiom(individualPair.get()), Feature.EQUALITY);
    choice.add(
        2, () -> FACTORY.getOWLDifferentIndividualsAxiom(individualPair.get()), Feature.EQUALITY);
  }

  private void addDataAxioms(WeightedChoice<OWLAxiom> choice) {
    Feature data = Feature.DATA;
    choice.add(4, this::generateDataAssertion, data, Feature.ASSERTION);
    choice.add(
        1,
        () ->
            FACTORY.getOWLNegativeDataPropertyAssertionAxiom(
                pickDataProperty(), pickNamedIndividual(), pickLiteral()),
        data,
        Feature.ASSERTION,
        Feature.BOOLEAN);
    choice.add(
        2,
        () -> FACTORY.getOWLDataPropertyRangeAxiom(pickDataProperty(), generateDataRange(1)),
        data);
    choice.add(
        1,
        () -> FACTORY.getOWLDataPropertyDomainAxiom(pickDataProperty(), generateExpression(1)),
        data);
    choice.add(2, () -> FACTORY.getOWLFunctionalDataPropertyAxiom(pickDataProperty()), data);
    choice.add(
        2,
        () ->
            FACTORY.getOWLSubDataPropertyOfAxiom(
                dataProperties.get(random.nextInt(dataProperties.size() - 1)),
                dataProperties.getLast()),
        data,
        Feature.DATA_HIERARCHY);
    choice.add(
        2,
        () ->
            FACTORY.getOWLDisjointDataPropertiesAxiom(
                generatePair(this::pickDataProperty, this::pickDataProperty)),
        data,
        Feature.ROLE_CONSTRAINT);
  }
}
