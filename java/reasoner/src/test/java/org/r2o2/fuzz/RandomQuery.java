package org.r2o2.fuzz;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.r2o2.R2O2Reasoner;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.SWRLRule;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.NodeSet;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.UnsupportedEntailmentTypeException;

/** A random call of the reasoner interface, with an answer that can be compared by equality. */
record RandomQuery(String description, Function<OWLReasoner, Object> call) {
  private static final int KIND_COUNT = 22;

  static RandomQuery create(RandomOntology source, Random random) {
    OWLClassExpression expression = source.generateExpression(random.nextInt(3));
    OWLObjectPropertyExpression role = source.pickRole();
    OWLDataProperty dataProperty = pickItem(RandomOntology.DATA_PROPERTIES, random);
    OWLNamedIndividual individual = pickItem(RandomOntology.INDIVIDUALS, random);
    OWLAxiom axiom = source.generateAxiom();
    boolean direct = random.nextBoolean();
    int kind = random.nextInt(KIND_COUNT + 6);
    Function<OWLReasoner, Object> call =
        switch (kind) {
          case 0 -> OWLReasoner::isConsistent;
          case 1 -> reasoner -> ((R2O2Reasoner) reasoner).classify().taxonomy().digest();
          case 2 -> reasoner -> reasoner.isSatisfiable(expression);
          case 3 -> reasoner -> toSets(reasoner.getSuperClasses(expression, direct));
          case 4 -> reasoner -> reasoner.getEquivalentClasses(expression).getEntities();
          case 5 -> reasoner -> toSets(reasoner.getDisjointClasses(expression));
          case 6 -> reasoner -> reasoner.getUnsatisfiableClasses().getEntities();
          case 7 -> reasoner -> toSets(reasoner.getSuperObjectProperties(role, direct));
          case 8 -> reasoner -> toSets(reasoner.getDisjointObjectProperties(role));
          case 9 -> reasoner -> toSets(reasoner.getObjectPropertyDomains(role, direct));
          case 10 -> reasoner -> toSets(reasoner.getObjectPropertyRanges(role, direct));
          case 11 -> reasoner -> toSets(reasoner.getDataPropertyDomains(dataProperty, direct));
          case 12 -> reasoner -> toSets(reasoner.getSuperDataProperties(dataProperty, direct));
          case 13 -> reasoner -> toSets(reasoner.getObjectPropertyValues(individual, role));
          case 14 -> reasoner -> reasoner.getDataPropertyValues(individual, dataProperty);
          case 15 -> reasoner -> reasoner.getSameIndividuals(individual).getEntities();
          case 16 -> reasoner -> toSets(reasoner.getDifferentIndividuals(individual));
          case 17, 18 -> reasoner -> !(axiom instanceof SWRLRule) && reasoner.isEntailed(axiom);
          case 19 ->
              reasoner -> {
                reasoner.precomputeInferences(
                    direct ? InferenceType.CLASS_HIERARCHY : InferenceType.CLASS_ASSERTIONS);
                return true;
              };
          case 20, 21, 22 -> reasoner -> toSets(reasoner.getTypes(individual, direct));
          case 23, 24 -> reasoner -> toSets(reasoner.getInstances(expression, direct));
          default -> reasoner -> toSets(reasoner.getSubClasses(expression, direct));
        };
    return new RandomQuery(
        "query %d (direct %s) on %s, %s, %s, %s, %s"
            .formatted(kind, direct, expression, role, dataProperty, individual, axiom),
        call);
  }

  Object evaluateOn(OWLReasoner reasoner) {
    try {
      return call.apply(reasoner);
    } catch (InconsistentOntologyException e) {
      return "inconsistent";
    } catch (UnsupportedEntailmentTypeException e) {
      // The axiom has a cycle of anonymous individuals, which OWL 2 DL forbids.
      return "unsupported";
    }
  }

  private static <E extends OWLObject> Set<Set<E>> toSets(NodeSet<E> nodes) {
    return nodes.getNodes().stream().map(node -> node.getEntities()).collect(Collectors.toSet());
  }

  private static <T> T pickItem(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
