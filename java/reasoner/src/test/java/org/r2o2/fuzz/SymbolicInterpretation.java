package org.r2o2.fuzz;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.semanticweb.owlapi.model.OWLCardinalityRestriction;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataComplementOf;
import org.semanticweb.owlapi.model.OWLDataIntersectionOf;
import org.semanticweb.owlapi.model.OWLDataOneOf;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLDataUnionOf;
import org.semanticweb.owlapi.model.OWLHasValueRestriction;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectComplementOf;
import org.semanticweb.owlapi.model.OWLObjectHasSelf;
import org.semanticweb.owlapi.model.OWLObjectIntersectionOf;
import org.semanticweb.owlapi.model.OWLObjectOneOf;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLObjectUnionOf;
import org.semanticweb.owlapi.model.OWLPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyRange;
import org.semanticweb.owlapi.model.OWLQuantifiedRestriction;

/**
 * An unknown interpretation with a given number of elements. Each statement about its elements and
 * values is a literal of a circuit.
 */
final class SymbolicInterpretation {
  final Circuit circuit = new Circuit();
  final int size;
  final List<SampleValue> values;
  private final List<OWLNamedIndividual> namedIndividuals;
  private final Map<SampleValue, Integer> valueIndexes = new HashMap<>();
  private final int[] isNamed;
  private final Set<OWLObject> encodedConstants = new HashSet<>();
  private final Map<List<Object>, Integer> memberships = new HashMap<>();

  SymbolicInterpretation(
      List<SampleValue> values, List<OWLNamedIndividual> namedIndividuals, int size) {
    this.size = size;
    this.namedIndividuals = namedIndividuals;
    this.values = values;
    values.forEach(value -> valueIndexes.put(value, valueIndexes.size()));
    isNamed = new int[size];
  }

  /** The index of a sample value, or null for any other value. */
  Integer getValueIndex(SampleValue value) {
    return valueIndexes.get(value);
  }

  int encodeMembership(OWLPropertyRange range, int x) {
    List<Object> key = List.of(range, x);
    if (!memberships.containsKey(key)) {
      memberships.put(
          key,
          range instanceof OWLDataRange
              ? encodeDataRange((OWLDataRange) range, x)
              : encodeClass((OWLClassExpression) range, x));
    }
    return memberships.get(key);
  }

  private int encodeDataRange(OWLDataRange range, int x) {
    return switch (range) {
      case OWLDataComplementOf complement -> -encodeMembership(complement.getDataRange(), x);
      case OWLDataIntersectionOf all ->
          forAllItems(all.getOperands(), operand -> encodeMembership(operand, x));
      case OWLDataUnionOf any ->
          -forAllItems(any.getOperands(), operand -> -encodeMembership(operand, x));
      case OWLDataOneOf oneOf ->
          -forAllItems(oneOf.getValues(), literal -> -encodeLiteral(literal, x));
      default ->
          range.equals(SampleSemantics.UNKNOWN_DATATYPE)
              ? circuit.getVariable(range, x)
              : encodeConstant(SampleSemantics.contains(range, values.get(x)));
    };
  }

  private int encodeLiteral(OWLLiteral literal, int x) {
    if (literal.getDatatype().equals(SampleSemantics.UNKNOWN_DATATYPE)) {
      circuit.addClause(
          -encodeDenotation(literal, values.size(), x), encodeMembership(literal.getDatatype(), x));
    }
    return SampleSemantics.UNKNOWN_VALUES.contains(literal)
        ? encodeDenotation(literal, values.size(), x)
        : encodeConstant(SampleSemantics.parse(literal).equals(values.get(x)));
  }

  private int encodeClass(OWLClassExpression type, int x) {
    switch (type.getClassExpressionType()) {
      case OWL_CLASS:
        return type.asOWLClass().isBuiltIn()
            ? encodeConstant(type.isOWLThing())
            : circuit.getVariable(type, x);
      case OBJECT_INTERSECTION_OF:
        return forAllItems(
            ((OWLObjectIntersectionOf) type).getOperands(),
            operand -> encodeMembership(operand, x));
      case OBJECT_UNION_OF:
        return -forAllItems(
            ((OWLObjectUnionOf) type).getOperands(), operand -> -encodeMembership(operand, x));
      case OBJECT_COMPLEMENT_OF:
        return -encodeMembership(((OWLObjectComplementOf) type).getOperand(), x);
      case OBJECT_ONE_OF:
        return -forAllItems(
            ((OWLObjectOneOf) type).getIndividuals(),
            individual -> -encodeIndividual(individual, x));
      case OBJECT_HAS_SELF:
        return encodeEdge(((OWLObjectHasSelf) type).getProperty(), x, x);
      case OBJECT_HAS_VALUE:
      case DATA_HAS_VALUE:
        return encodeMembership(((OWLHasValueRestriction<?>) type).asSomeValuesFrom(), x);
      default:
        return encodeRestriction((OWLQuantifiedRestriction<?>) type, x);
    }
  }

  private int encodeRestriction(OWLQuantifiedRestriction<?> type, int x) {
    String kind = type.getClassExpressionType().getName();
    int sign = kind.contains("All") ? -1 : 1;
    int[] successors =
        IntStream.range(0, type.getProperty().isDataPropertyExpression() ? values.size() : size)
            .map(y ->
                circuit.and(
                    encodeEdge(type.getProperty(), x, y),
                    sign * encodeMembership(type.getFiller(), y)))
            .toArray();
    if (!(type instanceof OWLCardinalityRestriction)) {
      return sign * circuit.or(successors);
    }
    int count = ((OWLCardinalityRestriction<?>) type).getCardinality();
    return circuit.and(
        kind.contains("Max") ? circuit.trueLiteral : circuit.atLeast(count, successors),
        kind.contains("Min") ? circuit.trueLiteral : -circuit.atLeast(count + 1, successors));
  }

  int encodeEdge(OWLPropertyExpression property, int x, int y) {
    if (property.isAnonymous()) {
      return encodeEdge(((OWLObjectPropertyExpression) property).getNamedProperty(), y, x);
    }
    return property.isTopEntity() || property.isBottomEntity()
        ? encodeConstant(property.isTopEntity())
        : circuit.getVariable(property, x, y);
  }

  int encodePath(List<OWLObjectPropertyExpression> chain, int x, int y) {
    if (chain.size() == 1) {
      return encodeEdge(chain.get(0), x, y);
    }
    List<OWLObjectPropertyExpression> rest = chain.subList(1, chain.size());
    return -forAllElements(
        z -> -circuit.and(encodeEdge(chain.get(0), x, z), encodePath(rest, z, y)));
  }

  /** Any model can be renumbered so that no named individual's element exceeds its own index. */
  int encodeIndividual(OWLIndividual individual, int x) {
    int index = namedIndividuals.indexOf(individual);
    int candidateCount = index < 0 ? size : Math.min(size, index + 1);
    if (x >= candidateCount || candidateCount == 1) {
      return encodeConstant(x < candidateCount);
    }
    return encodeDenotation(individual, candidateCount, x);
  }

  /**
   * Whether the constant denotes x, where it denotes exactly one of {@code candidateCount}
   * elements.
   */
  private int encodeDenotation(OWLObject constant, int candidateCount, int x) {
    if (encodedConstants.add(constant)) {
      int[] choices =
          IntStream.range(0, candidateCount).map(y -> circuit.getVariable(constant, y)).toArray();
      circuit.addClause(choices);
      circuit.addClause(-circuit.atLeast(2, choices));
    }
    return circuit.getVariable(constant, x);
  }

  int encodeIsNamed(int x) {
    if (isNamed[x] == 0) {
      isNamed[x] = -forAllItems(namedIndividuals, individual -> -encodeIndividual(individual, x));
    }
    return isNamed[x];
  }

  int encodeEquivalence(int left, int right) {
    return circuit.and(circuit.or(-left, right), circuit.or(left, -right));
  }

  int encodeConstant(boolean value) {
    return value ? circuit.trueLiteral : -circuit.trueLiteral;
  }

  int forAllElements(IntUnaryOperator condition) {
    return forAllIndices(size, condition);
  }

  int forAllIndices(int count, IntUnaryOperator condition) {
    return circuit.and(IntStream.range(0, count).map(condition).toArray());
  }

  <T> int forAllItems(Collection<T> items, ToIntFunction<T> condition) {
    return circuit.and(items.stream().mapToInt(condition).toArray());
  }
}
