package org.r2o2.fuzz;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLDataPropertyAxiom;
import org.semanticweb.owlapi.model.OWLDisjointUnionAxiom;
import org.semanticweb.owlapi.model.OWLHasKeyAxiom;
import org.semanticweb.owlapi.model.OWLInverseObjectPropertiesAxiom;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLNaryPropertyAxiom;
import org.semanticweb.owlapi.model.OWLObjectPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLObjectPropertyCharacteristicAxiom;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyExpression;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiomSetShortCut;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiomShortCut;
import org.semanticweb.owlapi.model.OWLSubPropertyAxiom;
import org.semanticweb.owlapi.model.OWLSubPropertyChainOfAxiom;
import org.semanticweb.owlapi.model.OWLSymmetricObjectPropertyAxiom;
import org.semanticweb.owlapi.model.OWLTransitiveObjectPropertyAxiom;
import org.semanticweb.owlapi.model.SWRLRule;

/**
 * The models of an ontology that have a given number of elements, by the direct semantics of OWL 2.
 * It shares no code with the reasoner, and a model that it finds is a proof of non-entailment.
 */
final class FiniteModels {
  private final SymbolicInterpretation interpretation;
  private final Circuit circuit;

  /**
   * With {@code writtenValues}, built-ins apply only to those and to the values that rules compute.
   * With null they apply to all values, as in SWRL's own semantics.
   */
  FiniteModels(
      Collection<OWLAxiom> axioms,
      List<SampleValue> values,
      List<OWLNamedIndividual> namedIndividuals,
      int size,
      Set<SampleValue> writtenValues) {
    interpretation = new SymbolicInterpretation(values, namedIndividuals, size);
    circuit = interpretation.circuit;
    RuleClauses ruleClauses = new RuleClauses(interpretation);
    for (OWLAxiom axiom : axioms) {
      if (axiom instanceof SWRLRule rule) {
        ruleClauses.assertRule(rule, writtenValues);
      } else {
        circuit.addClause(encodeAxiom(axiom));
      }
    }
  }

  /** Removes each of the {@code conclusions} that has a countermodel. */
  void removeRefuted(Set<OWLAxiom> conclusions) {
    Map<OWLAxiom, Integer> literals = new LinkedHashMap<>();
    conclusions.forEach(conclusion -> literals.put(conclusion, encodeAxiom(conclusion)));
    // A solver has values only for the variables that its clauses mention.
    literals
        .values()
        .forEach(literal -> circuit.addClause(literal, circuit.getVariable("slack", literal)));
    // One search for any countermodel is cheaper than one for each conclusion, if it finishes.
    while (circuit.isSatisfiable(-interpretation.forAllItems(conclusions, literals::get))) {
      conclusions.removeIf(other -> !circuit.isTrue(literals.get(other)));
    }
    if (!circuit.hasTimedOut()) {
      return;
    }
    for (Map.Entry<OWLAxiom, Integer> conclusion : literals.entrySet()) {
      if (conclusions.contains(conclusion.getKey())
          && circuit.isSatisfiable(-conclusion.getValue())) {
        conclusions.removeIf(other -> !circuit.isTrue(literals.get(other)));
      }
    }
  }

  private int encodeAxiom(OWLAxiom axiom) {
    if (axiom instanceof OWLObjectPropertyAssertionAxiom fact) {
      return interpretation.forAllElements(x ->
          interpretation.forAllElements(y ->
              circuit.or(
                  -interpretation.encodeIndividual(fact.getSubject(), x),
                  -interpretation.encodeIndividual(fact.getObject(), y),
                  interpretation.encodeEdge(fact.getProperty(), x, y))));
    }
    if (axiom instanceof OWLDataPropertyAssertionAxiom fact
        && !SampleSemantics.UNKNOWN_VALUES.contains(fact.getObject())) {
      int value = interpretation.getValueIndex(SampleSemantics.parse(fact.getObject()));
      return interpretation.forAllElements(x ->
          circuit.or(
              -interpretation.encodeIndividual(fact.getSubject(), x),
              interpretation.encodeEdge(fact.getProperty(), x, value)));
    }
    if (axiom instanceof OWLSubClassOfAxiom) {
      OWLSubClassOfAxiom typedAxiom = (OWLSubClassOfAxiom) axiom;
      return interpretation.forAllElements(x ->
          circuit.or(
              -interpretation.encodeMembership(typedAxiom.getSubClass(), x),
              interpretation.encodeMembership(typedAxiom.getSuperClass(), x)));
    }
    if (axiom instanceof OWLSubClassOfAxiomShortCut) {
      return encodeAxiom(((OWLSubClassOfAxiomShortCut) axiom).asOWLSubClassOfAxiom());
    }
    if (axiom instanceof OWLSubClassOfAxiomSetShortCut) {
      return interpretation.forAllItems(
          ((OWLSubClassOfAxiomSetShortCut) axiom).asOWLSubClassOfAxioms(), this::encodeAxiom);
    }
    if (axiom instanceof OWLDisjointUnionAxiom) {
      OWLDisjointUnionAxiom typedAxiom = (OWLDisjointUnionAxiom) axiom;
      return circuit.and(
          encodeAxiom(typedAxiom.getOWLEquivalentClassesAxiom()),
          encodeAxiom(typedAxiom.getOWLDisjointClassesAxiom()));
    }
    if (axiom instanceof OWLHasKeyAxiom) {
      return encodeKey((OWLHasKeyAxiom) axiom);
    }
    int targetCount =
        axiom instanceof OWLDataPropertyAxiom ? interpretation.values.size() : interpretation.size;
    return interpretation.forAllElements(
        x -> interpretation.forAllIndices(targetCount, y -> encodeAxiomForPair(axiom, x, y)));
  }

  private int encodeAxiomForPair(OWLAxiom axiom, int x, int y) {
    if (axiom instanceof OWLSubPropertyAxiom) {
      OWLSubPropertyAxiom<?> typedAxiom = (OWLSubPropertyAxiom<?>) axiom;
      return circuit.or(
          -interpretation.encodeEdge(typedAxiom.getSubProperty(), x, y),
          interpretation.encodeEdge(typedAxiom.getSuperProperty(), x, y));
    }
    if (axiom instanceof OWLSubPropertyChainOfAxiom) {
      OWLSubPropertyChainOfAxiom typedAxiom = (OWLSubPropertyChainOfAxiom) axiom;
      return circuit.or(
          -interpretation.encodePath(typedAxiom.getPropertyChain(), x, y),
          interpretation.encodeEdge(typedAxiom.getSuperProperty(), x, y));
    }
    if (axiom instanceof OWLInverseObjectPropertiesAxiom) {
      OWLInverseObjectPropertiesAxiom typedAxiom = (OWLInverseObjectPropertiesAxiom) axiom;
      return interpretation.encodeEquivalence(
          interpretation.encodeEdge(typedAxiom.getFirstProperty(), x, y),
          interpretation.encodeEdge(typedAxiom.getSecondProperty(), y, x));
    }
    if (axiom instanceof OWLNaryPropertyAxiom) {
      int[] edges =
          ((OWLNaryPropertyAxiom<?>) axiom)
              .getProperties().stream()
                  .mapToInt(property -> interpretation.encodeEdge(property, x, y))
                  .toArray();
      return axiom.getAxiomType().getName().startsWith("Disjoint")
          ? -circuit.atLeast(2, edges)
          : interpretation.encodeEquivalence(circuit.or(edges), circuit.and(edges));
    }
    OWLObjectPropertyExpression property =
        ((OWLObjectPropertyCharacteristicAxiom) axiom).getProperty();
    if (axiom instanceof OWLTransitiveObjectPropertyAxiom) {
      return circuit.or(
          -interpretation.encodePath(List.of(property, property), x, y),
          interpretation.encodeEdge(property, x, y));
    }
    int inverseEdge = interpretation.encodeEdge(property, y, x);
    return circuit.or(
        -interpretation.encodeEdge(property, x, y),
        axiom instanceof OWLSymmetricObjectPropertyAxiom ? inverseEdge : -inverseEdge);
  }

  private int encodeKey(OWLHasKeyAxiom key) {
    return interpretation.forAllElements(x ->
        interpretation.forAllIndices(
            x,
            y ->
                -circuit.and(
                    interpretation.encodeIsNamed(x),
                    interpretation.encodeIsNamed(y),
                    interpretation.encodeMembership(key.getClassExpression(), x),
                    interpretation.encodeMembership(key.getClassExpression(), y),
                    interpretation.forAllItems(
                        key.getPropertyExpressions(),
                        property -> encodeSharedValue(property, x, y)))));
  }

  private int encodeSharedValue(OWLPropertyExpression property, int x, int y) {
    boolean isData = property.isDataPropertyExpression();
    return -interpretation.forAllIndices(
        isData ? interpretation.values.size() : interpretation.size,
        z ->
            -circuit.and(
                interpretation.encodeEdge(property, x, z),
                interpretation.encodeEdge(property, y, z),
                isData ? circuit.trueLiteral : interpretation.encodeIsNamed(z)));
  }
}
