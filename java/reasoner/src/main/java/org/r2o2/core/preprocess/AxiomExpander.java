package org.r2o2.core.preprocess;

import static org.r2o2.core.ir.TermTable.ABSENT;
import static org.r2o2.core.ir.TermTable.BOTTOM_DATA_PROPERTY;
import static org.r2o2.core.ir.TermTable.BOTTOM_OBJECT_PROPERTY;
import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;
import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;
import static org.r2o2.core.ir.TermTable.TOP_DATA_PROPERTY;
import static org.r2o2.core.ir.TermTable.TOP_OBJECT_PROPERTY;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;

/** Expresses the axioms that the core language lacks with those that it has. */
public final class AxiomExpander {
  private final TermTable terms;
  private final TermFactory factory;

  public AxiomExpander(TermTable terms) {
    this.terms = terms;
    factory = new TermFactory(terms);
  }

  /**
   * Equivalent axioms that are closer to the core language, or null if the axiom's own constructor
   * and properties are in that language or have no expansion.
   */
  public int[] expand(int axiom) {
    int operandCount = terms.getOperandCount(axiom);
    switch (terms.getKind(axiom)) {
      case EQUIVALENT_CLASSES:
        return operandCount < 2 ? IntList.NONE : null;
      case DISJOINT_CLASSES:
        return expandSingleton(axiom, operand -> factory.subClassOf(operand, NOTHING));
      case DISJOINT_OBJECT_PROPERTIES:
        return expandSingleton(
            axiom, property -> factory.subClassOf(factory.some(property, THING), NOTHING));
      case DISJOINT_DATA_PROPERTIES:
        return expandSingleton(
            axiom, property -> factory.subClassOf(factory.someValue(property), NOTHING));
      case SAME_INDIVIDUAL:
        return expandSingleton(axiom, individual -> factory.classAssertion(THING, individual));
      case DIFFERENT_INDIVIDUALS:
        return expandSingleton(axiom, individual -> factory.classAssertion(NOTHING, individual));
      case DISJOINT_UNION:
        int[] parts = terms.getOperandsFrom(axiom, 1);
        int cover =
            terms.intern(Kind.EQUIVALENT_CLASSES, terms.getOperand(axiom, 0), factory.or(parts));
        return parts.length < 2
            ? new int[] {cover}
            : new int[] {cover, terms.intern(Kind.DISJOINT_CLASSES, parts)};
      case OBJECT_ASSERTION:
      case DATA_ASSERTION:
      case NEGATIVE_OBJECT_ASSERTION:
      case NEGATIVE_DATA_ASSERTION:
        return expandPropertyAssertion(axiom);
      case SUB_OBJECT_PROPERTY:
      case PROPERTY_CHAIN:
        return expandRoleInclusion(axiom);
      case SUB_DATA_PROPERTY:
        return terms.getOperand(axiom, 1) == TOP_DATA_PROPERTY ? IntList.NONE : null;
      case EQUIVALENT_OBJECT_PROPERTIES:
        return createCycle(Kind.SUB_OBJECT_PROPERTY, terms.getOperands(axiom));
      case EQUIVALENT_DATA_PROPERTIES:
        return createCycle(Kind.SUB_DATA_PROPERTY, terms.getOperands(axiom));
      case INVERSE_PROPERTIES:
        int first = terms.getOperand(axiom, 0);
        int second = terms.getOperand(axiom, operandCount - 1);
        return new int[] {includeInverse(first, second), includeInverse(second, first)};
      default:
        int expansion = expandCharacteristic(axiom);
        return expansion == ABSENT ? null : new int[] {expansion};
    }
  }

  /** The OWL API stores "a differs from a" and the like as a set with one operand. */
  private int[] expandSingleton(int axiom, IntUnaryOperator createAxiom) {
    return terms.getOperandCount(axiom) < 2
        ? Arrays.stream(terms.getOperands(axiom)).map(createAxiom).toArray()
        : null;
  }

  private int[] expandPropertyAssertion(int axiom) {
    int property = terms.getOperand(axiom, 0);
    int subject = terms.getOperand(axiom, 1);
    int object = terms.getOperand(axiom, 2);
    switch (terms.getKind(axiom)) {
      case NEGATIVE_OBJECT_ASSERTION:
        // A marker class avoids a nominal, which would exclude the fast components.
        int marker = terms.internMarkerClass(object);
        return new int[] {
          factory.classAssertion(marker, object),
          factory.classAssertion(factory.not(factory.some(property, marker)), subject)
        };
      case NEGATIVE_DATA_ASSERTION:
        return new int[] {
          factory.classAssertion(factory.not(factory.hasLiteral(property, object)), subject)
        };
      default:
        if (factory.isInverse(property)) {
          return new int[] {factory.objectAssertion(property, subject, object)};
        }
        if (property == BOTTOM_OBJECT_PROPERTY || property == BOTTOM_DATA_PROPERTY) {
          return new int[] {factory.classAssertion(NOTHING, subject)};
        }
        return property == TOP_DATA_PROPERTY
            ? new int[] {factory.classAssertion(THING, subject)}
            : null;
    }
  }

  private int[] expandRoleInclusion(int axiom) {
    int subproperty = terms.getOperand(axiom, 0);
    int superproperty = terms.getOperand(axiom, terms.getOperandCount(axiom) - 1);
    if (factory.getNamedProperty(superproperty) == TOP_OBJECT_PROPERTY) {
      return IntList.NONE;
    }
    if (terms.getKind(axiom) == Kind.PROPERTY_CHAIN) {
      return terms.getOperandCount(axiom) == 2
          ? new int[] {terms.intern(Kind.SUB_OBJECT_PROPERTY, subproperty, superproperty)}
          : null;
    }
    return factory.isInverse(subproperty)
        ? new int[] {includeInverse(subproperty, factory.inverse(superproperty))}
        : null;
  }

  private int expandCharacteristic(int axiom) {
    int property = terms.getOperand(axiom, 0);
    switch (terms.getKind(axiom)) {
      case OBJECT_PROPERTY_DOMAIN:
        return factory.subClassOf(factory.some(property, THING), terms.getOperand(axiom, 1));
      case OBJECT_PROPERTY_RANGE:
        return factory.subClassOf(THING, factory.all(property, terms.getOperand(axiom, 1)));
      case FUNCTIONAL:
        return factory.subClassOf(THING, terms.intern(Kind.MAX, property, THING, 1));
      case INVERSE_FUNCTIONAL:
        return factory.subClassOf(
            THING, terms.intern(Kind.MAX, factory.inverse(property), THING, 1));
      case REFLEXIVE:
        return factory.subClassOf(THING, terms.intern(Kind.SELF, property));
      case IRREFLEXIVE:
        return factory.subClassOf(terms.intern(Kind.SELF, property), NOTHING);
      case SYMMETRIC:
        return includeInverse(property, property);
      case ASYMMETRIC:
        return terms.intern(Kind.DISJOINT_OBJECT_PROPERTIES, property, factory.inverse(property));
      case TRANSITIVE:
        return terms.intern(Kind.PROPERTY_CHAIN, property, property, property);
      case DATA_PROPERTY_DOMAIN:
        return factory.subClassOf(factory.someValue(property), terms.getOperand(axiom, 1));
      case DATA_PROPERTY_RANGE:
        return factory.subClassOf(
            THING, terms.intern(Kind.DATA_ALL, property, terms.getOperand(axiom, 1)));
      case DATA_FUNCTIONAL:
        return factory.subClassOf(THING, terms.intern(Kind.DATA_MAX, property, TOP_DATATYPE, 1));
      default:
        return ABSENT;
    }
  }

  /** The axiom that the inverse of a property is a subproperty of another. */
  private int includeInverse(int property, int superproperty) {
    return terms.intern(Kind.SUB_OBJECT_PROPERTY, factory.inverse(property), superproperty);
  }

  private int[] createCycle(Kind inclusion, int[] properties) {
    return IntStream.range(0, properties.length)
        .map(i -> terms.intern(inclusion, properties[i], properties[(i + 1) % properties.length]))
        .toArray();
  }
}
