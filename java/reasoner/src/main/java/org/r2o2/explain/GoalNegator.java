package org.r2o2.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.AxiomExpander;

/**
 * Turns an axiom into its <em>violations</em>: the sets of assertions, one of which holds if it is
 * false.
 */
final class GoalNegator {
  private final TermTable terms;
  private final TermFactory factory;
  private final List<int[]> violations = new ArrayList<>();

  private GoalNegator(TermTable terms) {
    this.terms = terms;
    factory = new TermFactory(terms);
  }

  /**
   * Returns null if the violations need more than assertions: for an axiom with anonymous
   * individuals, a key, a rule, a datatype definition or a relation between data properties.
   */
  static List<int[]> findViolations(TermTable terms, int axiom) {
    GoalNegator negator = new GoalNegator(terms);
    return !terms.hasSubterm(axiom, term -> terms.getKind(term) == Kind.ANONYMOUS_INDIVIDUAL)
            && negator.tryNegate(axiom)
        ? negator.violations
        : null;
  }

  private boolean tryNegate(int axiom) {
    Kind kind = terms.getKind(axiom);
    // The expansion of a negative assertion is equisatisfiable, but not equivalent.
    int[] parts =
        kind == Kind.NEGATIVE_OBJECT_ASSERTION ? null : new AxiomExpander(terms).expand(axiom);
    if (parts != null) {
      return Arrays.stream(parts).allMatch(this::tryNegate);
    }
    int[] operands = terms.getOperands(axiom);
    switch (kind) {
      case SUBCLASS_OF:
        addInstance(operands[0], factory.not(operands[1]));
        return true;
      case EQUIVALENT_CLASSES:
        for (int i = 0; i < operands.length; i++) {
          addInstance(operands[i], factory.not(operands[(i + 1) % operands.length]));
        }
        return true;
      case CLASS_ASSERTION:
        addViolation(factory.classAssertion(factory.not(operands[0]), operands[1]));
        return true;
      case OBJECT_ASSERTION:
        addViolation(terms.intern(Kind.NEGATIVE_OBJECT_ASSERTION, operands));
        return true;
      case NEGATIVE_OBJECT_ASSERTION:
        addViolation(terms.intern(Kind.OBJECT_ASSERTION, operands));
        return true;
      case DATA_ASSERTION:
        addViolation(terms.intern(Kind.NEGATIVE_DATA_ASSERTION, operands));
        return true;
      case SUB_OBJECT_PROPERTY:
      case PROPERTY_CHAIN:
        addPath(operands);
        return true;
      case DISJOINT_CLASSES:
      case DISJOINT_OBJECT_PROPERTIES:
      case SAME_INDIVIDUAL:
      case DIFFERENT_INDIVIDUALS:
        for (int i = 0; i < operands.length; i++) {
          for (int j = 0; j < i; j++) {
            addPair(kind, operands[j], operands[i]);
          }
        }
        return true;
      default:
        return false;
    }
  }

  private void addPair(Kind kind, int first, int second) {
    if (kind == Kind.DISJOINT_CLASSES) {
      addInstance(first, second);
    } else if (kind == Kind.DISJOINT_OBJECT_PROPERTIES) {
      int subject = createElement();
      int object = createElement();
      addViolation(
          factory.objectAssertion(first, subject, object),
          factory.objectAssertion(second, subject, object));
    } else {
      Kind opposite =
          kind == Kind.SAME_INDIVIDUAL ? Kind.DIFFERENT_INDIVIDUALS : Kind.SAME_INDIVIDUAL;
      addViolation(terms.intern(opposite, first, second));
    }
  }

  /** Takes the links of a path, followed by the property that must not connect its ends. */
  private void addPath(int[] properties) {
    int start = createElement();
    int end = start;
    int[] assertions = new int[properties.length];
    int last = properties.length - 1;
    for (int i = 0; i < last; i++) {
      int next = createElement();
      assertions[i] = factory.objectAssertion(properties[i], end, next);
      end = next;
    }
    assertions[last] = terms.intern(Kind.NEGATIVE_OBJECT_ASSERTION, properties[last], start, end);
    addViolation(assertions);
  }

  private void addInstance(int... types) {
    int element = createElement();
    addViolation(
        Arrays.stream(types)
            .filter(type -> type != TermTable.THING)
            .map(type -> factory.classAssertion(type, element))
            .toArray());
  }

  private void addViolation(int... assertions) {
    violations.add(assertions);
  }

  /** Rules and keys would apply to a named individual. */
  private int createElement() {
    return terms.createFresh(Kind.ANONYMOUS_INDIVIDUAL);
  }
}
