package org.r2o2.core.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.r2o2.core.clauses.AssertedEdges;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * The individuals as classes of equal ones, with their asserted and derived edges and data values.
 * One member of each class is its <em>representative</em>.
 */
public final class IndividualGraph {
  private final ClauseIndex clauses;
  private final IntList parents = new IntList();
  private final IntList classSizes = new IntList();

  /** The members of each class form a ring. */
  private final IntList nextMembers = new IntList();

  private final AssertedEdges derivedEdges;
  private final Map<Integer, LongIntMap> derivedPairsByRole = new HashMap<>();
  private final List<IntList> derivedValues = new ArrayList<>();
  private final LongIntMap derivedValueKeys = new LongIntMap();
  private boolean hasMerges;

  public IndividualGraph(ClauseIndex clauses) {
    this.clauses = clauses;
    derivedEdges = new AssertedEdges(clauses.roles);
  }

  public int size() {
    return parents.size();
  }

  public void addIndividual() {
    nextMembers.add(size());
    classSizes.add(1);
    derivedValues.add(null);
    parents.add(size());
  }

  public boolean hasMerges() {
    return hasMerges;
  }

  public int findRepresentative(int individual) {
    int root = individual;
    while (hasMerges && parents.get(root) != root) {
      root = parents.get(root);
    }
    return root;
  }

  public boolean isRepresentative(int individual) {
    return !hasMerges || parents.get(individual) == individual;
  }

  public int getClassSize(int representative) {
    return classSizes.get(representative);
  }

  /** The individual and those that are equal to it. */
  public int[] getMembers(int individual) {
    int[] members = new int[classSizes.get(findRepresentative(individual))];
    members[0] = individual;
    for (int i = 1; i < members.length; i++) {
      members[i] = nextMembers.get(members[i - 1]);
    }
    return members;
  }

  /** Unites two classes; the absorbed one should be the smaller. */
  public void merge(int representative, int absorbed) {
    hasMerges = true;
    parents.set(absorbed, representative);
    classSizes.set(representative, classSizes.get(representative) + classSizes.get(absorbed));
    int next = nextMembers.get(representative);
    nextMembers.set(representative, nextMembers.get(absorbed));
    nextMembers.set(absorbed, next);
  }

  /**
   * The pairs of a role and a neighbour, which need not be a representative. Pairs may repeat, and
   * callers must not change the list.
   */
  public IntList getEdges(int representative) {
    if (nextMembers.get(representative) == representative
        && derivedEdges.getEdges(representative).isEmpty()) {
      return clauses.assertedEdges.getEdges(representative);
    }
    IntList edges = new IntList();
    for (int member : getMembers(representative)) {
      edges.addAll(clauses.assertedEdges.getEdges(member)).addAll(derivedEdges.getEdges(member));
    }
    return edges;
  }

  /** Returns false if this call has been made before. */
  public boolean addEdge(int subject, int role, int object) {
    LongIntMap pairs = derivedPairsByRole.computeIfAbsent(role, unused -> new LongIntMap());
    if (!pairs.insert(LongIntMap.packPair(subject, object))) {
      return false;
    }
    derivedEdges.add(subject, role, object);
    return true;
  }

  /**
   * Reports what the nominals of a class imply with each other, or with a label that lacks them.
   */
  public void forEachNominalConclusion(int representative, ConceptSet label, IntConsumer action) {
    int member = representative;
    do {
      int nominal = clauses.nominals.get(member);
      for (int partner : clauses.getPartners(nominal)) {
        if (clauses.getType(partner) == ClauseIndex.NOMINAL
            ? findRepresentative(clauses.getIndividual(partner)) == representative
            : label.contains(partner)) {
          action.accept(clauses.getConjunction(nominal, partner));
        }
      }
      member = nextMembers.get(member);
    } while (member != representative);
  }

  /**
   * Whether the atom demands one data value and is in no clause body. Such atoms are kept apart
   * from the labels, so that individuals with different values can share one.
   */
  public boolean isValue(int atom) {
    return clauses.getType(atom) == ClauseIndex.DATA
        && clauses.getData().theory.isKnownValue(atom)
        && clauses.getImplied(atom).length == 0
        && clauses.getPartners(atom).length == 0;
  }

  /** A new list of the class's value atoms, which may repeat. */
  public IntList getValues(int representative) {
    IntList values = new IntList();
    int member = representative;
    do {
      for (int atom : clauses.getImplied(clauses.nominals.get(member))) {
        if (isValue(atom)) {
          values.add(atom);
        }
      }
      if (derivedValues.get(member) != null) {
        values.addAll(derivedValues.get(member));
      }
      member = nextMembers.get(member);
    } while (member != representative);
    return values;
  }

  /** Returns false if this call has been made before. */
  public boolean addValue(int individual, int atom) {
    if (!derivedValueKeys.insert(LongIntMap.packPair(individual, atom))) {
      return false;
    }
    if (derivedValues.get(individual) == null) {
      derivedValues.set(individual, new IntList());
    }
    derivedValues.get(individual).add(atom);
    return true;
  }
}
