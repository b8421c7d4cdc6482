package org.r2o2.fuzz;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.r2o2.fuzz.RandomOntology.Feature;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;

/** Random entities, class expressions and data ranges over a small signature. */
class RandomExpressions {
  protected static final OWLDataFactory FACTORY = Owl.FACTORY;

  static final List<OWLClass> CLASSES = createEntities("A B C D E", FACTORY::getOWLClass);
  static final List<OWLObjectProperty> ROLES =
      createEntities("r s t", FACTORY::getOWLObjectProperty);
  static final List<OWLDataProperty> DATA_PROPERTIES =
      createEntities("p q", FACTORY::getOWLDataProperty);
  static final List<OWLNamedIndividual> INDIVIDUALS =
      createEntities("a b c", FACTORY::getOWLNamedIndividual);

  protected final Random random;
  protected List<OWLClass> classes = CLASSES;
  protected List<OWLObjectProperty> roles = ROLES;
  protected List<OWLDataProperty> dataProperties = DATA_PROPERTIES;
  private List<OWLNamedIndividual> individuals = INDIVIDUALS;
  private final Set<Feature> features;
  private final RandomData data;
  private int roleCount;

  RandomExpressions(Random random, Set<Feature> features) {
    this.random = random;
    this.features = features;
    List<List<String>> datatypeGroups = SampleLiterals.GROUPS;
    if (features.contains(Feature.RULE_RICH)) {
      datatypeGroups = random.nextInt(4) == 0 ? datatypeGroups : SampleLiterals.OPERAND_GROUPS;
      classes = CLASSES.subList(0, 3);
    }
    data = new RandomData(random, datatypeGroups, features);
    roleCount = 1 + Math.min(2, random.nextInt(5));
  }

  static <E> List<E> createEntities(String names, Function<IRI, E> entity) {
    return Arrays.stream(names.split(" "))
        .map(name -> entity.apply(IRI.create("urn:t#", name)))
        .collect(Collectors.toList());
  }

  /** Replaces the signature with one that suits an ontology of this many axioms. */
  void scaleSignature(int axiomCount) {
    classes = createEntities("C", axiomCount / 4, FACTORY::getOWLClass);
    roleCount = 2 + axiomCount / 25;
    roles = createEntities("r", roleCount, FACTORY::getOWLObjectProperty);
    dataProperties = createEntities("p", 2 + axiomCount / 75, FACTORY::getOWLDataProperty);
    individuals = createEntities("i", 2 + axiomCount / 15, FACTORY::getOWLNamedIndividual);
  }

  private static <E> List<E> createEntities(String prefix, int count, Function<IRI, E> entity) {
    return IntStream.range(0, count)
        .mapToObj(index -> entity.apply(IRI.create("urn:t#", prefix + index)))
        .toList();
  }

  OWLClassExpression generateExpression(int depth) {
    if (depth == 0) {
      return random.nextInt(12) == 0 ? Owl.THING : pickItem(classes);
    }
    Supplier<OWLClassExpression> operand = () -> generateExpression(random.nextInt(depth));
    WeightedChoice<OWLClassExpression> choice = createChoice();
    choice.add(3, () -> generateExpression(0));
    choice.add(
        4,
        () ->
            FACTORY.getOWLObjectIntersectionOf(
                generatePair(operand, () -> generateExpression(depth - 1))));
    choice.add(6, () -> Owl.some(pickRole(), operand.get()));
    choice.add(
        3, () -> FACTORY.getOWLObjectUnionOf(generatePair(operand, operand)), Feature.BOOLEAN);
    choice.add(2, () -> FACTORY.getOWLObjectComplementOf(operand.get()), Feature.BOOLEAN);
    choice.add(4, () -> Owl.only(pickRole(), operand.get()), Feature.UNIVERSAL);
    choice.add(
        2,
        () -> FACTORY.getOWLObjectMinCardinality(pickCardinality(), pickRole(), operand.get()),
        Feature.COUNTING);
    choice.add(
        2,
        () -> FACTORY.getOWLObjectMaxCardinality(pickCardinality(), pickRole(), operand.get()),
        Feature.COUNTING);
    choice.add(
        1,
        () -> FACTORY.getOWLObjectExactCardinality(pickCardinality(), pickRole(), operand.get()),
        Feature.COUNTING);
    choice.add(
        1,
        () -> FACTORY.getOWLObjectExactCardinality(1, pickRole(), operand.get()),
        Feature.FUNCTIONAL);
    choice.add(
        3,
        () -> FACTORY.getOWLObjectHasValue(pickRole(), pickNamedIndividual()),
        Feature.HAS_VALUE);
    choice.add(
        3,
        () -> FACTORY.getOWLObjectOneOf(pickNamedIndividual(), pickNamedIndividual()),
        Feature.ONE_OF);
    choice.add(3, () -> FACTORY.getOWLObjectHasSelf(pickRole()), Feature.SELF);
    choice.add(
        hasFeature(Feature.DATA_RICH) ? 60 : 12, this::generateDataRestriction, Feature.DATA);
    return choice.generateValue();
  }

  private OWLClassExpression generateDataRestriction() {
    OWLDataProperty property =
        dataProperties.get(random.nextInt(dataProperties.size() + 1) % dataProperties.size());
    WeightedChoice<OWLClassExpression> choice = createChoice();
    choice.add(5, () -> FACTORY.getOWLDataSomeValuesFrom(property, generateDataRange(1)));
    choice.add(3, () -> FACTORY.getOWLDataHasValue(property, pickLiteral()));
    choice.add(2, () -> FACTORY.getOWLDataAllValuesFrom(property, generateDataRange(1)));
    choice.add(1, () -> FACTORY.getOWLDataExactCardinality(1, property, generateDataRange(0)));
    choice.add(
        2,
        () -> FACTORY.getOWLDataMinCardinality(pickCardinality(), property, generateDataRange(1)),
        Feature.DATA_COUNTING);
    choice.add(
        2,
        () -> FACTORY.getOWLDataMaxCardinality(pickCardinality(), property, generateDataRange(1)),
        Feature.DATA_COUNTING);
    return choice.generateValue();
  }

  OWLDataRange generateDataRange(int depth) {
    WeightedChoice<OWLDataRange> choice = createChoice();
    choice.add(1, () -> Owl.LITERAL);
    choice.add(3, data::pickDatatype);
    choice.add(hasFeature(Feature.DATA_RICH) ? 3 : 0, data::createRestriction);
    choice.add(4, data::createRestriction, Feature.DATA_FACET);
    choice.add(
        3, () -> FACTORY.getOWLDataOneOf(pickLiteral(), pickLiteral()), Feature.DATA_ENUMERATION);
    if (depth > 0) {
      Supplier<OWLDataRange> operand = () -> generateDataRange(0);
      choice.add(1, () -> FACTORY.getOWLDataComplementOf(operand.get()), Feature.DATA_OPERATOR);
      choice.add(
          2,
          () -> FACTORY.getOWLDataUnionOf(generatePair(operand, operand)),
          Feature.DATA_OPERATOR);
      choice.add(
          1,
          () -> FACTORY.getOWLDataIntersectionOf(generatePair(operand, operand)),
          Feature.DATA_OPERATOR);
    }
    return choice.generateValue();
  }

  OWLObjectPropertyExpression pickRole() {
    if (hasFeature(Feature.TOP_ROLE) && random.nextInt(8) == 0) {
      return random.nextInt(4) == 0
          ? FACTORY.getOWLBottomObjectProperty()
          : FACTORY.getOWLTopObjectProperty();
    }
    OWLObjectProperty named = roles.get(random.nextInt(roleCount));
    return hasFeature(Feature.INVERSE) && random.nextInt(4) == 0
        ? named.getInverseProperty()
        : named;
  }

  protected OWLIndividual pickIndividual() {
    return hasFeature(Feature.ANONYMOUS) && random.nextInt(3) == 0
        ? FACTORY.getOWLAnonymousIndividual("n" + random.nextInt(2))
        : pickNamedIndividual();
  }

  OWLNamedIndividual pickNamedIndividual() {
    return pickItem(individuals);
  }

  OWLDataProperty pickDataProperty() {
    return pickItem(dataProperties);
  }

  OWLLiteral pickKnownLiteral() {
    return data.pickKnownLiteral();
  }

  protected OWLLiteral pickLiteral() {
    return data.pickLiteral();
  }

  private int pickCardinality() {
    return pickItem(List.of(0, 1, 1, 2, 2, 2, 3));
  }

  boolean hasFeature(Feature feature) {
    return features.contains(feature);
  }

  protected <T> T pickItem(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  protected static <T> Set<T> generatePair(
      Supplier<? extends T> first, Supplier<? extends T> second) {
    Set<T> pair = new LinkedHashSet<>();
    while (pair.size() < 2) {
      pair.clear();
      pair.add(first.get());
      pair.add(second.get());
    }
    return pair;
  }

  <T> WeightedChoice<T> createChoice() {
    return new WeightedChoice<>(random, features);
  }
}
