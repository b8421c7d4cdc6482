package org.r2o2.bridge.workload;

import java.util.List;
import java.util.Random;
import org.r2o2.bridge.workload.ToldIndex.Restriction;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLObjectProperty;

/** Draws random class expressions over the signature of an ontology that has a class. */
final class ExpressionSampler {
  private static final int MAX_GENERALIZATION_STEPS = 2;
  private static final int MAX_CARDINALITY = 3;

  private final ToldIndex index;
  private final Random random;

  ExpressionSampler(ToldIndex index, Random random) {
    this.index = index;
    this.random = random;
  }

  /**
   * Returns an EL expression. Four of the five shapes generalise the told description of a class,
   * which is then a subclass of the expression or equivalent to it.
   */
  OWLClassExpression sampleQueryExpression() {
    if (index.restrictions.isEmpty()) {
      return sampleRandomExpression(2, index.classes, index.properties, List.of());
    }
    Restriction restriction = choose(index.restrictions);
    OWLClass genus = generalize(chooseParent(restriction.subject()));
    OWLObjectProperty property = restriction.property();
    OWLClass filler = restriction.filler();
    return switch (random.nextInt(5)) {
      case 0 -> generalize(restriction);
      case 1 -> Owl.and(genus, generalize(restriction));
      case 2 -> Owl.and(genus, generalize(restriction), sampleRestriction(restriction.subject()));
      case 3 ->
          Owl.and(
              genus, Owl.some(property, Owl.and(generalize(filler), sampleRestriction(filler))));
      default -> Owl.and(genus, generalize(choose(index.getRestrictions(property))));
    };
  }

  /**
   * Returns an expression with at most {@code depth} levels of constructors. It is in EL if {@code
   * simpleProperties}, which cardinality restrictions may use, is empty, and in ALCQ otherwise.
   */
  OWLClassExpression sampleRandomExpression(
      int depth,
      List<OWLClass> classes,
      List<OWLObjectProperty> properties,
      List<OWLObjectProperty> simpleProperties) {
    if (depth == 0) {
      return generalize(choose(classes));
    }
    OWLClassExpression first =
        sampleRandomExpression(depth - 1, classes, properties, simpleProperties);
    OWLClassExpression second =
        sampleRandomExpression(random.nextInt(depth), classes, properties, simpleProperties);
    if (properties.isEmpty()) {
      return Owl.and(first, second);
    }
    int cardinality = 1 + random.nextInt(MAX_CARDINALITY);
    return switch (random.nextInt(simpleProperties.isEmpty() ? 3 : 8)) {
      case 0 -> Owl.and(first, second);
      case 1 -> Owl.some(choose(properties), first);
      case 2 -> Owl.and(second, Owl.some(choose(properties), first));
      case 3 -> Owl.or(List.of(first, second));
      case 4 -> Owl.not(first);
      case 5 -> Owl.only(choose(properties), first);
      case 6 ->
          Owl.FACTORY.getOWLObjectMinCardinality(cardinality, choose(simpleProperties), first);
      default ->
          Owl.FACTORY.getOWLObjectMaxCardinality(cardinality, choose(simpleProperties), first);
    };
  }

  /** Returns a told superclass of {@code subject}, or {@code subject} if it has none. */
  OWLClass chooseParent(OWLClass subject) {
    List<OWLClass> parents = index.getParents(subject);
    return parents.isEmpty() ? subject : choose(parents);
  }

  <T> T choose(List<T> elements) {
    return elements.get(random.nextInt(elements.size()));
  }

  /** Returns a generalised restriction of {@code subject}, or a superclass if it has none. */
  private OWLClassExpression sampleRestriction(OWLClass subject) {
    List<Restriction> restrictions = index.getRestrictions(subject);
    return restrictions.isEmpty() ? chooseParent(subject) : generalize(choose(restrictions));
  }

  private OWLClassExpression generalize(Restriction restriction) {
    return Owl.some(restriction.property(), generalize(restriction.filler()));
  }

  private OWLClass generalize(OWLClass subject) {
    OWLClass ancestor = subject;
    for (int steps = random.nextInt(MAX_GENERALIZATION_STEPS + 1); steps > 0; steps--) {
      ancestor = chooseParent(ancestor);
    }
    return ancestor;
  }
}
