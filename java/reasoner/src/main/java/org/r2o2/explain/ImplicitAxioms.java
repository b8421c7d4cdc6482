package org.r2o2.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * The axioms that leave no clause in a trace, because preprocessing builds them into hierarchies,
 * automata, joins and data ranges. Each is read as a rule from some symbols to others.
 */
final class ImplicitAxioms {
  private final TermTable terms;
  private final List<Dependency> dependencies = new ArrayList<>();

  /** An axiom that has no effect unless all of {@code premises} are non-empty. */
  private static final class Dependency {
    private final int axiom;
    private final int[] premises;

    /** What it can make non-empty; none for a constraint, which always matters. */
    private final int[] conclusions;

    Dependency(int axiom, int[] premises, int[] conclusions) {
      this.axiom = axiom;
      this.premises = premises;
      this.conclusions = conclusions;
    }
  }

  ImplicitAxioms(TermTable terms, int[] axioms) {
    this.terms = terms;
    Arrays.stream(axioms).forEach(this::addDependencies);
  }

  /**
   * The traced axioms, followed by the implicit ones that lead from their symbols to their symbols.
   */
  IntList complete(IntSet traced, boolean includesRules) {
    IntSet reachable = new IntSet();
    IntSet needed = new IntSet();
    for (int symbol : listSymbols(traced.toArray())) {
      reachable.insert(symbol);
      needed.insert(symbol);
    }
    List<Dependency> applicable =
        selectClosure(
            dependencies,
            dependency ->
                (includesRules || !terms.getKind(dependency.axiom).isRuleOrKey())
                    && containsAll(reachable, dependency.premises),
            dependency -> Arrays.stream(dependency.conclusions).forEach(reachable::insert));
    selectClosure(
        applicable,
        dependency ->
            dependency.conclusions.length == 0
                || terms.getKind(dependency.axiom) == Kind.RULE
                || Arrays.stream(dependency.conclusions).anyMatch(needed::contains),
        dependency -> {
          Arrays.stream(dependency.premises).forEach(needed::insert);
          traced.insert(dependency.axiom);
        });
    return traced;
  }

  /** Applies the action to each candidate once it passes the test, which the actions may weaken. */
  private static List<Dependency> selectClosure(
      List<Dependency> candidates, Predicate<Dependency> test, Consumer<Dependency> action) {
    List<Dependency> selected = new ArrayList<>();
    List<Dependency> remaining = new ArrayList<>(candidates);
    Predicate<Dependency> trySelect =
        dependency -> {
          if (!test.test(dependency)) {
            return false;
          }
          action.accept(dependency);
          return selected.add(dependency);
        };
    while (remaining.removeIf(trySelect)) {
      Justifier.checkInterrupt();
    }
    return selected;
  }

  private void addDependencies(int axiom) {
    int count = terms.getOperandCount(axiom);
    switch (terms.getKind(axiom)) {
      case SUB_OBJECT_PROPERTY:
      case SUB_DATA_PROPERTY:
      case PROPERTY_CHAIN:
      case RULE:
        int[] body = Arrays.copyOf(terms.getOperands(axiom), count - 1);
        add(axiom, listSymbols(body), listSymbols(terms.getOperand(axiom, count - 1)));
        break;
      case EQUIVALENT_OBJECT_PROPERTIES:
      case EQUIVALENT_DATA_PROPERTIES:
      case INVERSE_PROPERTIES:
      case SYMMETRIC:
      case TRANSITIVE:
      case DATATYPE_DEFINITION:
        for (int operand : terms.getOperands(axiom)) {
          add(axiom, listSymbols(operand), listSymbols(axiom));
          if (terms.getKind(axiom) == Kind.DATATYPE_DEFINITION) {
            break;
          }
        }
        break;
      case DISJOINT_OBJECT_PROPERTIES:
      case DISJOINT_DATA_PROPERTIES:
      case ASYMMETRIC:
      case DATA_PROPERTY_DOMAIN:
        for (int operand : terms.getOperands(axiom)) {
          if (terms.getKind(axiom) != Kind.DATA_PROPERTY_DOMAIN
              || terms.getKind(operand) == Kind.DATA_PROPERTY) {
            add(axiom, listSymbols(operand), IntList.NONE);
          }
        }
        break;
      case HAS_KEY:
        add(axiom, listSymbols(terms.getOperandsFrom(axiom, 1)), IntList.NONE);
        break;
      default:
        break;
    }
  }

  private void add(int axiom, int[] premises, int[] conclusions) {
    dependencies.add(new Dependency(axiom, premises, conclusions));
  }

  /** The properties and datatypes in the terms, without the datatypes of a rule. */
  private int[] listSymbols(int... roots) {
    IntSet symbols = new IntSet();
    for (int root : roots) {
      boolean isRulePart = terms.getKind(root) == Kind.ATOMS;
      terms.forEachSubterm(
          root,
          term -> {
            Kind kind = terms.getKind(term);
            if (kind == Kind.OBJECT_PROPERTY || kind == Kind.DATA_PROPERTY) {
              symbols.insert(term);
            } else if (!isRulePart && (kind == Kind.DATATYPE || kind == Kind.LITERAL)) {
              symbols.insert(kind == Kind.LITERAL ? terms.getLiteral(term).getDatatype() : term);
            }
          });
    }
    return symbols.toArray();
  }

  private static boolean containsAll(IntSet set, int[] items) {
    for (int item : items) {
      if (!set.contains(item)) {
        return false;
      }
    }
    return true;
  }
}
