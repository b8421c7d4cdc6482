package org.r2o2.qtableau;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * The deterministic consequences of each concept (lazy unfolding).
 *
 * <p>An atom holds only where it is in the label, so a disjunction with a negated atom is satisfied
 * until that atom is added. The atom is a <em>guard</em>. Each role has an atom for the existence
 * of an edge, which guards the disjunctions with a universal restriction on that role.
 */
final class UnfoldingRules {
  final ConceptTable concepts = new ConceptTable();

  /** The unabsorbed concepts, which hold for every element. */
  final IntList globalConcepts = new IntList();

  private final BitSet[] superRoles;
  private final int[] edgeAtoms;
  private final Map<Integer, IntList> unfoldings = new HashMap<>();

  /** By individual, pairs of a role and another individual. */
  private final Map<Integer, IntList> edges = new HashMap<>();

  private int[][] consequences = {};

  /**
   * Creates an empty rule set.
   *
   * @param superRoles by role, its reflexive and transitive super-roles
   */
  UnfoldingRules(BitSet[] superRoles) {
    this.superRoles = superRoles;
    edgeAtoms = new int[superRoles.length];
    Arrays.setAll(edgeAtoms, unused -> concepts.createAtom());
  }

  boolean isSubRole(int role, int other) {
    return superRoles[role].get(other);
  }

  boolean isEdgeAtom(int atom) {
    return edgeAtoms.length > 0 && atom <= edgeAtoms[edgeAtoms.length - 1];
  }

  /** The atoms that hold wherever an edge of the role starts. */
  int[] getEdgeAtoms(int role) {
    return superRoles[role].stream().map(superRole -> edgeAtoms[superRole]).toArray();
  }

  void addUnfolding(int atom, int consequence) {
    unfoldings.computeIfAbsent(atom, unused -> new IntList()).add(consequence);
  }

  void addEdge(int individual, int role, int other) {
    edges.computeIfAbsent(individual, unused -> new IntList()).add(role).add(other);
  }

  /** The disjuncts of any concept, and after them the negated atoms of the roles that guard it. */
  int[] toClause(int concept) {
    int[] disjuncts =
        concepts.kind(concept) == ConceptTable.OR
            ? concepts.operands(concept)
            : new int[] {concept};
    IntSet clause = new IntSet();
    for (int disjunct : disjuncts) {
      if (concepts.kind(disjunct) != ConceptTable.ONLY
          || concepts.filler(disjunct) != ConceptTable.BOTTOM) {
        clause.insert(disjunct);
      }
    }
    for (int disjunct : disjuncts) {
      if (concepts.kind(disjunct) == ConceptTable.ONLY) {
        clause.insert(ConceptTable.not(edgeAtoms[concepts.role(disjunct)]));
      }
    }
    return clause.toArray();
  }

  /**
   * The clause of a disjunction, or the concepts that any other concept adds to its label. Call
   * after all axioms have been added.
   */
  int[] getConsequences(int concept) {
    if (concept >= consequences.length) {
      consequences = Arrays.copyOf(consequences, concepts.size() + concepts.size() / 2);
    }
    if (consequences[concept] == null) {
      int[] result =
          concepts.getOwner(concept) == ConceptTable.NO_OWNER
              ? computeConsequences(concept)
              : computeAssertedConsequences(concept);
      consequences[concept] = result;
    }
    return consequences[concept];
  }

  private int[] computeConsequences(int concept) {
    switch (concepts.kind(concept)) {
      case ConceptTable.ATOM:
        return unfoldings.containsKey(concept) ? unfoldings.get(concept).toArray() : IntList.NONE;
      case ConceptTable.AND:
        return concepts.operands(concept);
      case ConceptTable.OR:
        return toClause(concept);
      case ConceptTable.SOME:
        return getEdgeAtoms(concepts.role(concept));
      default:
        return IntList.NONE;
    }
  }

  private int[] computeAssertedConsequences(int concept) {
    int owner = concepts.getOwner(concept);
    IntList result = new IntList();
    for (int part : getConsequences(concepts.getOriginal(concept))) {
      result.add(concepts.internAssertion(owner, part));
    }
    IntList outgoingEdges = edges.get(owner);
    if (outgoingEdges != null && concepts.kind(concept) == ConceptTable.ONLY) {
      for (int i = 0; i < outgoingEdges.size(); i += 2) {
        if (isSubRole(outgoingEdges.get(i), concepts.role(concept))) {
          result.add(concepts.internAssertion(outgoingEdges.get(i + 1), concepts.filler(concept)));
        }
      }
    }
    return result.toArray();
  }
}
