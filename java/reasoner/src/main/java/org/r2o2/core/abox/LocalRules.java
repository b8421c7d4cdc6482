package org.r2o2.core.abox;

import java.util.Arrays;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.data.DataClause;
import org.r2o2.core.data.DataTheory;
import org.r2o2.core.model.IndividualGraph;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.search.Nogood;
import org.r2o2.core.search.SatisfiabilityNode;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/** The rules of {@link AboxSaturator} that read an individual's whole neighbourhood or label. */
final class LocalRules {
  private final AboxSaturator abox;
  private final ClauseIndex clauses;
  private final IndividualGraph graph;
  private final DataTheory theory;

  LocalRules(AboxSaturator abox) {
    this.abox = abox;
    clauses = abox.clauses;
    graph = abox.graph;
    theory = clauses.getData().theory;
  }

  void apply(int individual) {
    ContextSummary summary = abox.summarize(abox.getContext(individual));
    for (int i = 0; i < summary.functionalRestrictions.size(); i++) {
      applyUniqueNeighbourRule(
          individual, summary.functionalRestrictions.get(i), summary.countedExistentials.get(i));
    }
    for (int i = 0; i < summary.countingUnions.size(); i++) {
      applyDistinctNeighboursRule(individual, summary.countingUnions.get(i));
    }
    if (clauses.getData().getValueCount() > 0) {
      applyValueRule(individual, summary);
    }
  }

  /** Adopts what the search for an element of the individual's context has proved. */
  void applyElementRule(int individual) {
    Context context = abox.getContext(individual);
    SatisfiabilityNode element = abox.namedElements.builder.construct(context, IntList.NONE);
    Nogood nogood = element.nogood;
    if (nogood == null && element.undecided == null) {
      for (ConceptSet layer = element.certainLabel; layer != context; layer = layer.base) {
        for (int i = 0; i < layer.atoms.size(); i++) {
          if (!ClauseIndex.isSearchAtom(layer.atoms.get(i))) {
            abox.deriveAtom(individual, layer.atoms.get(i));
          }
        }
      }
    } else if (nogood != null
        && !nogood.isInconclusive
        && nogood.forbiddenAtoms.isEmpty()
        && nogood.trueAssertions.isEmpty()) {
      if (nogood.falseAssertions.isEmpty()) {
        abox.deriveContradiction();
      } else if (nogood.falseAssertions.size() == 2) {
        abox.deriveAtom(nogood.falseAssertions.get(0), nogood.falseAssertions.get(1));
      }
    }
  }

  /**
   * The neighbours that the restriction counts are one, which satisfies the existential
   * restrictions.
   */
  private void applyUniqueNeighbourRule(int individual, int atMost, int[] existentials) {
    IntList edges = graph.getEdges(individual);
    IntList roles = new IntList();
    int unique = ClauseIndex.NONE;
    for (int i = 0; i < edges.size(); i += 2) {
      int neighbour = graph.findRepresentative(edges.get(i + 1));
      if (isCounted(edges.get(i), neighbour, atMost)) {
        unique = unique == ClauseIndex.NONE ? neighbour : unique;
        abox.deriveEquality(unique, neighbour);
        roles.add(edges.get(i));
      }
    }
    for (int some : unique == ClauseIndex.NONE ? IntList.NONE : existentials) {
      if (clauses.getFiller(some) == ClauseIndex.SELF) {
        abox.deriveEquality(individual, unique);
      } else {
        abox.deriveAtom(unique, clauses.getFiller(some));
      }
      if (!impliesAny(roles, clauses.getRole(some))) {
        abox.deriveEdge(individual, clauses.getRole(some), unique);
      }
    }
  }

  /** If different neighbours exceed all members of the union but one, that one holds. */
  private void applyDistinctNeighboursRule(int individual, int union) {
    IntList members = IntList.of(clauses.getMembers(union));
    members.retainIf(member ->
        clauses.getType(member) != ClauseIndex.AT_MOST || !isExceeded(individual, member));
    if (members.size() <= 1) {
      abox.deriveAtom(individual, members.isEmpty() ? ClauseIndex.BOTTOM : members.get(0));
    }
  }

  /** Searches greedily for more pairwise different neighbours than the restriction allows. */
  private boolean isExceeded(int individual, int atMost) {
    IntSet counted = findCountedNeighbours(individual, atMost);
    int maximum = clauses.getMaximum(atMost);
    IntList different = new IntList();
    for (int i = 0; different.size() + counted.size() - i > maximum; i++) {
      if (different.size() > maximum) {
        return true;
      }
      int neighbour = counted.get(i);
      if (different.stream().allMatch(other -> abox.areDifferent(other, neighbour))) {
        different.add(neighbour);
      }
    }
    return false;
  }

  /** The representatives that an at-most restriction of the individual counts in every model. */
  IntSet findCountedNeighbours(int individual, int atMost) {
    IntList edges = graph.getEdges(individual);
    IntSet counted = new IntSet();
    for (int i = 0; i < edges.size(); i += 2) {
      if (isCounted(edges.get(i), edges.get(i + 1), atMost)) {
        counted.insert(graph.findRepresentative(edges.get(i + 1)));
      }
    }
    return counted;
  }

  private boolean isCounted(int role, int neighbour, int atMost) {
    return clauses.roles.implies(role, clauses.getRole(atMost))
        && abox.getContext(graph.findRepresentative(neighbour)).contains(clauses.getFiller(atMost));
  }

  private boolean impliesAny(IntList subRoles, int role) {
    for (int i = 0; i < subRoles.size(); i++) {
      if (clauses.roles.implies(subRoles.get(i), role)) {
        return true;
      }
    }
    return false;
  }

  /** Applies the theory of datatypes to each family in which a value meets another restriction. */
  private void applyValueRule(int individual, ContextSummary summary) {
    IntList values = graph.getValues(individual);
    long[] keys = new long[values.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = LongIntMap.packPair(theory.getRestriction(values.get(i)).family, values.get(i));
    }
    Arrays.sort(keys);
    for (int start = 0, end = 1; start < keys.length; start = end++) {
      int family = (int) (keys[start] >> Integer.SIZE);
      while (end < keys.length && keys[end] >> Integer.SIZE == family) {
        end++;
      }
      if (keys[start] != keys[end - 1] || summary.restrictedFamilies.get(family)) {
        IntList problem = new IntList().addAll(summary.dataAtoms);
        problem.retainIf(atom -> theory.getRestriction(atom).family == family);
        for (int i = start; i < end; i++) {
          problem.add((int) keys[i]);
        }
        enforceClauses(individual, problem.toSortedSet());
      }
    }
  }

  private void enforceClauses(int individual, int[] problem) {
    for (DataClause clause : theory.findViolatedClauses(problem)) {
      if (clause.tests.length == 0) {
        abox.deriveContradiction();
      }
      // A choice among tests is left to the element, whose context then needs the values.
      for (int atom : clause.tests.length == 1 ? clause.tests : problem) {
        abox.deriveAtom(individual, atom);
      }
    }
  }
}
