package org.r2o2.core.preprocess;

import static org.r2o2.core.ir.TermTable.ABSENT;
import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/** A rule as one class inclusion. Body atoms that fit no tree are weakened or omitted. */
final class RuleTree {
  private final TermTable terms;
  private final TermFactory factory;
  private final int namedClass;
  private final Set<Integer> remainingAtoms = new LinkedHashSet<>();
  private final IntSet visitedArguments = new IntSet();
  private final int body;
  private final int head;
  private boolean exact = true;

  /** Variables range over {@code namedClass}. */
  RuleTree(TermTable terms, int rule, int namedClass) {
    this.terms = terms;
    factory = new TermFactory(terms);
    this.namedClass = namedClass;
    Arrays.stream(terms.getOperands(terms.getOperand(rule, 0))).forEach(remainingAtoms::add);
    int[] headAtoms = terms.getOperands(terms.getOperand(rule, 1));
    IntSet subjects = new IntSet();
    IntList conclusions = new IntList();
    for (int atom : headAtoms) {
      if (terms.getKind(atom) == Kind.CLASS_ATOM) {
        conclusions.add(terms.getOperand(atom, 0));
        subjects.insert(terms.getOperand(atom, 1));
      }
    }
    boolean hasClassHead = subjects.size() == 1 && conclusions.size() == headAtoms.length;
    int root = hasClassHead ? subjects.get(0) : findIndividualArgument();
    body = root == ABSENT ? THING : rollUp(root);
    head = hasClassHead ? factory.and(conclusions.toArray()) : NOTHING;
    exact &= remainingAtoms.isEmpty() && (hasClassHead || headAtoms.length == 0);
  }

  int getBody() {
    return body;
  }

  /** The conjunction of the head's classes, or owl:Nothing for any other head. */
  int getHead() {
    return head;
  }

  /** Whether the inclusion is equivalent to the rule; otherwise it is stronger. */
  boolean isExact() {
    return exact;
  }

  private int findIndividualArgument() {
    for (int atom : remainingAtoms) {
      Kind kind = terms.getKind(atom);
      if (kind == Kind.SAME_INDIVIDUAL_ATOM || kind == Kind.DIFFERENT_INDIVIDUALS_ATOM) {
        return terms.getOperand(atom, 0);
      }
      if (kind != Kind.BUILT_IN_ATOM && kind != Kind.DATA_RANGE_ATOM) {
        return terms.getOperand(atom, 1);
      }
    }
    return ABSENT;
  }

  private int rollUp(int argument) {
    visitedArguments.insert(argument);
    IntList conditions =
        IntList.of(terms.getKind(argument) == Kind.VARIABLE ? namedClass : factory.oneOf(argument));
    for (int atom : List.copyOf(remainingAtoms)) {
      if (remainingAtoms.contains(atom) && isAttachedTo(atom, argument)) {
        remainingAtoms.remove(atom);
        conditions.add(rollUpAtom(atom, argument));
      }
    }
    return factory.and(conditions.toArray());
  }

  private boolean isAttachedTo(int atom, int argument) {
    switch (terms.getKind(atom)) {
      case CLASS_ATOM:
      case DATA_PROPERTY_ATOM:
        return terms.getOperand(atom, 1) == argument;
      case OBJECT_PROPERTY_ATOM:
        return terms.getOperand(atom, 1) == argument || terms.getOperand(atom, 2) == argument;
      default:
        return false;
    }
  }

  private int rollUpAtom(int atom, int argument) {
    int predicate = terms.getOperand(atom, 0);
    if (terms.getKind(atom) == Kind.CLASS_ATOM) {
      return predicate;
    }
    if (terms.getKind(atom) == Kind.DATA_PROPERTY_ATOM) {
      return terms.intern(Kind.DATA_SOME, predicate, rollUpValue(terms.getOperand(atom, 2)));
    }
    boolean isForward = terms.getOperand(atom, 1) == argument;
    int target = terms.getOperand(atom, isForward ? 2 : 1);
    // An edge that closes a cycle is only required to lead to some named individual.
    boolean closesCycle = visitedArguments.contains(target);
    exact &= !closesCycle;
    return factory.some(
        isForward ? predicate : factory.inverse(predicate),
        closesCycle ? namedClass : rollUp(target));
  }

  private int rollUpValue(int argument) {
    if (terms.getKind(argument) == Kind.LITERAL) {
      return terms.intern(Kind.DATA_ONE_OF, argument);
    }
    exact &= visitedArguments.insert(argument);
    IntList ranges = new IntList();
    for (int atom : List.copyOf(remainingAtoms)) {
      if (terms.getKind(atom) == Kind.DATA_RANGE_ATOM && terms.getOperand(atom, 1) == argument) {
        remainingAtoms.remove(atom);
        ranges.add(terms.getOperand(atom, 0));
      }
    }
    return factory.dataAnd(ranges.toArray());
  }
}
