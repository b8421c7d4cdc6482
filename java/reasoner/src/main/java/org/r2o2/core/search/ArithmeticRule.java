package org.r2o2.core.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.QuickXplain;

/**
 * Counts neighbours by integer programming, where the other rules would add one at a time. A
 * <em>profile</em> is a type that says which of a node's at-least restrictions a neighbour
 * satisfies, and which of its at-most restrictions count it. Each restriction bounds a sum of the
 * numbers of neighbours by profile. A solution is only a guess, but the lack of one is a conflict.
 */
final class ArithmeticRule {

  private static final int MAX_PROFILES = 1024;

  private final Neighbourhood neighbourhood;
  private final Search search;
  private final ClauseIndex clauses;
  private final SuccessorTypes types;
  private final Assignment values;

  // The restrictions that share neighbours, directly or through others.
  private final IntSet atLeasts = new IntSet();
  private final IntSet atMosts = new IntSet();

  /** The variables of the counts that an earlier solution has decided, which may be revised. */
  private final IntList guesses = new IntList();

  private List<SuccessorType> profiles = new ArrayList<>();
  private final List<IntegerProgram.Constraint> constraints = new ArrayList<>();

  /** By constraint, the variable whose value it states. */
  private final IntList constraintVariables = new IntList();

  ArithmeticRule(Neighbourhood neighbourhood) {
    this.neighbourhood = neighbourhood;
    search = neighbourhood.search;
    clauses = search.clauses;
    types = search.types;
    values = search.values;
  }

  /** Settles the neighbours that interact with those of an edge; false if it cannot. */
  boolean applyArithmeticRule(ExistentialEdge edge) {
    if (search.arithmeticAttemptsLeft <= 0) {
      return false;
    }
    collectRestrictions((BitSet) edge.label.roles.clone());
    if (!enumerateProfiles()) {
      search.arithmeticAttemptsLeft = 0;
      return false;
    }
    addConstraints();
    IntegerProgram program = new IntegerProgram(profiles.size(), search.saturator.budget);
    long[] solution = program.solve(constraints);
    if (solution == null) {
      values.fail(findConflict(program));
    }
    if (!search.mayDecide) {
      values.hasDeferredDecision = true;
      return true;
    }
    return decideCounts(solution);
  }

  private void collectRestrictions(BitSet roles) {
    for (int count = -1; count != atMosts.size(); ) {
      count = atMosts.size();
      BitSet countedRoles = new BitSet();
      for (int atMost : neighbourhood.label.findAtMosts(roles, clauses).toArray()) {
        atMosts.insert(atMost);
        countedRoles.set(clauses.getRole(atMost));
      }
      for (ConceptSet layer = neighbourhood.label; layer != null; layer = layer.base) {
        for (int some : layer.getOwnExistentials().toArray()) {
          if (types.getType(some).label.roles.intersects(countedRoles)) {
            atLeasts.insert(some);
            roles.or(types.getType(some).label.roles);
          }
        }
      }
    }
  }

  /** Returns false if there are too many profiles. */
  private boolean enumerateProfiles() {
    for (int some : atLeasts.toArray()) {
      if (isGuess(some)) {
        guesses.add(neighbourhood.getVariable(some));
        continue;
      }
      SuccessorType type = types.getType(some);
      List<SuccessorType> extended = new ArrayList<>(List.of(type));
      for (SuccessorType profile : profiles) {
        extended.add(profile);
        if (!profile.implies(type) && !type.implies(profile)) {
          extended.add(types.intersect(profile, type));
        }
      }
      if (!replaceProfiles(extended)) {
        return false;
      }
    }
    for (int atMost : atMosts.toArray()) {
      int filler = clauses.getFiller(atMost);
      List<SuccessorType> split = new ArrayList<>();
      for (SuccessorType profile : profiles) {
        if (!profile.label.roles.get(clauses.getRole(atMost))
            || profile.context.contains(filler)
            || profile.context.contains(clauses.getNegation(filler))) {
          split.add(profile);
        } else {
          split.add(types.addAtom(profile, clauses.getNegation(filler)));
          split.add(types.addAtom(profile, filler));
        }
      }
      if (!replaceProfiles(split)) {
        return false;
      }
    }
    profiles.sort(
        (first, second) -> first.getSpecificity(clauses) - second.getSpecificity(clauses));
    return true;
  }

  private boolean replaceProfiles(List<SuccessorType> candidates) {
    search.saturator.budget.spendSteps(candidates.size() >> 6);
    Set<SuccessorType> distinct = new LinkedHashSet<>(candidates);
    distinct.removeIf(SuccessorType::isContradictory);
    profiles = new ArrayList<>(distinct);
    return profiles.size() <= MAX_PROFILES;
  }

  private boolean isGuess(int some) {
    return ClauseIndex.isSearchAtom(some)
        && types.getCount(some) > 1
        && values.trail.getVariable(neighbourhood.getVariable(some)).isDecision;
  }

  private void addConstraints() {
    for (int some : atLeasts.toArray()) {
      if (!isGuess(some)) {
        addConstraint(
            neighbourhood.getVariable(some),
            findProfiles(types.getType(some)),
            true,
            types.getCount(some));
      }
    }
    for (int atMost : atMosts.toArray()) {
      addConstraint(
          neighbourhood.getVariable(atMost),
          findProfiles(types.getCountedType(atMost)),
          false,
          clauses.getMaximum(atMost));
    }
    // A search atom is read literally, so a false one is an upper bound.
    for (int id : neighbourhood.node.variables.toArray()) {
      int atom = values.getAtom(id);
      if (ClauseIndex.isSearchAtom(atom)
          && !types.isAbsenceRequirement(atom)
          && values.trail.getVariable(id).value == Variable.FALSE) {
        addConstraint(id, findProfiles(types.getType(atom)), false, types.getCount(atom) - 1);
      }
    }
    IntSet identities = new IntSet();
    profiles.forEach(profile -> IntStream.of(profile.identities).forEach(identities::insert));
    for (int identity : identities.toArray()) {
      BitSet columns = new BitSet();
      for (int i = 0; i < profiles.size(); i++) {
        columns.set(i, profiles.get(i).hasIdentity(identity));
      }
      addConstraint(Trail.ALWAYS, columns, false, 1);
    }
  }

  private void addConstraint(int variable, BitSet columns, boolean isLowerBound, long bound) {
    if (isLowerBound || !columns.isEmpty()) {
      constraints.add(new IntegerProgram.Constraint(columns, isLowerBound, bound));
      constraintVariables.add(variable);
    }
  }

  private BitSet findProfiles(SuccessorType type) {
    BitSet columns = new BitSet();
    for (int i = 0; i < profiles.size(); i++) {
      columns.set(i, profiles.get(i).implies(type));
    }
    return columns;
  }

  /** The variables of a minimal set of uncertain constraints that leaves no solution. */
  private int[] findConflict(IntegerProgram program) {
    List<IntegerProgram.Constraint> certain = new ArrayList<>();
    IntList uncertain = new IntList();
    for (int i = 0; i < constraints.size(); i++) {
      if (values.isCertain(constraintVariables.get(i))) {
        certain.add(constraints.get(i));
      } else {
        uncertain.add(i);
      }
    }
    return QuickXplain.findMinimalSubset(
            uncertain,
            subset -> {
              List<IntegerProgram.Constraint> tried = new ArrayList<>(certain);
              subset.stream().forEach(index -> tried.add(constraints.get(index)));
              return program.solve(tried) == null;
            })
        .stream()
        .map(constraintVariables::get)
        .toArray();
  }

  /**
   * Decides first that each profile of the solution has a neighbour, so that a profile which cannot
   * have one is refuted for all counts at once. Returns whether a value has changed.
   */
  private boolean decideCounts(long[] solution) {
    long timeBefore = values.trail.time;
    IntList existences = new IntList();
    IntList counts = new IntList();
    for (int i = 0; i < solution.length; i++) {
      if (solution[i] > 0) {
        SuccessorType profile = profiles.get(i);
        long count = findProfiles(profile).stream().mapToLong(column -> solution[column]).sum();
        existences.add(neighbourhood.getAtLeastVariable(1, profile));
        counts.add(neighbourhood.getAtLeastVariable(count, profile));
      }
    }
    guesses.retainIf(guess -> counts.stream().noneMatch(count -> count == guess));
    if (!guesses.isEmpty()) {
      // Nothing is learned from this, so only a limit on the attempts ensures termination.
      search.arithmeticAttemptsLeft--;
      guesses.stream().forEach(values::retractDecision);
    }
    IntList guard = new IntList().addAll(constraintVariables);
    guard.retainIf(id -> !values.isUnassigned(id) && !values.isCertain(id));
    for (int id : existences.addAll(counts).toArray()) {
      if (values.isUnassigned(id)) {
        values.decide(id, true, guard.toArray());
      } else if (!values.isTrue(id)) {
        break;
      }
      guard.add(id);
    }
    return values.trail.time != timeBefore;
  }
}
