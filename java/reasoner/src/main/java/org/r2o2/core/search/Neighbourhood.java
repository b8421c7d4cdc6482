package org.r2o2.core.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * The edges that a node's at-least restrictions require. A restriction gets none of its own where
 * more specific ones supply enough, so deriving a more specific restriction merges neighbours.
 */
final class Neighbourhood {
  final Search search;
  final ClauseIndex clauses;
  final SuccessorTypes types;
  final Assignment values;
  final Node node;

  /** The node's atoms when the examination began. */
  final ConceptSet label;

  final List<ExistentialEdge> edges = new ArrayList<>();

  /** The edges that may be counted or supply others: identified ones, then by specificity. */
  final List<ExistentialEdge> interactingEdges = new ArrayList<>();

  Neighbourhood(Search search, Node node) {
    this.search = search;
    this.node = node;
    clauses = search.clauses;
    types = search.types;
    values = search.values;
    label = values.getLabel(node);
  }

  int getVariable(int atom) {
    return values.getVariable(node, atom);
  }

  /** The variable for at least {@code count} neighbours of a type. */
  int getAtLeastVariable(long count, SuccessorType type) {
    search.hasLearned |= type.isContradictory();
    return getVariable(
        type.isContradictory() ? ClauseIndex.BOTTOM : types.internAtLeast(count, type));
  }

  /** The weakest true variable that says that the edge has a neighbour. */
  int getExistenceVariable(ExistentialEdge edge) {
    int atLeastOne =
        ClauseIndex.isSearchAtom(edge.some) ? types.internAtLeast(1, edge.type) : edge.some;
    return getVariable(label.contains(atLeastOne) ? atLeastOne : edge.some);
  }

  /**
   * Concludes that one neighbour has the types of all the edges; false if that was known.
   *
   * @param key the at-most restriction or the identity that allows only one neighbour
   */
  boolean mergeEdges(List<ExistentialEdge> merged, int key) {
    int cause = clauses.getType(key) == ClauseIndex.AT_MOST ? getVariable(key) : Trail.ALWAYS;
    IntList reason = IntList.of(cause);
    IntList parts = new IntList();
    for (ExistentialEdge edge : merged) {
      reason.add(getVariable(edge.some));
      Merge earlier = values.trail.getVariable(reason.getLast()).merge;
      parts.addAll(earlier != null && earlier.key == key ? earlier.parts : new int[] {edge.some});
    }
    Merge merge = new Merge(key, cause, parts.toSortedSet());
    SuccessorType type = types.intersectAll(merged);
    if (type.isContradictory()) {
      values.fail(
          EdgeSupport.find(this, merge, SuccessorType::isContradictory).variables.toArray());
    }
    int variable = getAtLeastVariable(1, type);
    boolean hasChanged = values.imply(variable, reason.toArray());
    if (hasChanged && !values.isCertain(variable)) {
      values.trail.getVariable(variable).merge = merge;
    }
    return hasChanged;
  }

  /**
   * If one more neighbour of a type has just been concluded, guesses that there are {@code
   * increment} more. That is the fallback for large cardinalities with too many profiles for the
   * arithmetic.
   */
  void guessLargerCount(int id, long increment) {
    if (increment >= types.strategy.minArithmeticCardinality
        && values.isTrue(id)
        && search.mayDecide) {
      int some = values.getAtom(id);
      int larger = getAtLeastVariable(types.getCount(some) - 1 + increment, types.getType(some));
      if (values.isUnassigned(larger)) {
        values.decide(larger, true, id);
      }
    }
  }

  /**
   * How many of an edge's neighbours the at-most restrictions allow to get a more specific type.
   */
  long countCapacity(SuccessorType type, ExistentialEdge edge) {
    long capacity = Long.MAX_VALUE;
    for (int atMost : label.findAtMosts(type.label.roles, clauses).toArray()) {
      SuccessorType counted = types.getCountedType(atMost);
      if (type.implies(counted) && !edge.type.implies(counted)) {
        capacity = Math.min(capacity, clauses.getMaximum(atMost) - countSupply(counted));
      }
    }
    return capacity;
  }

  /** How many neighbours of a type the interacting edges supply. */
  long countSupply(SuccessorType type) {
    return countSupply(interactingEdges, type);
  }

  static long countSupply(List<ExistentialEdge> suppliers, SuccessorType type) {
    long supply = 0;
    for (ExistentialEdge edge : suppliers) {
      supply += edge.type.implies(type) ? edge.count : 0;
    }
    return supply;
  }

  /** Fills the lists of edges; true if that led to a conclusion instead. */
  boolean collectEdges() {
    List<ExistentialEdge> candidates = new ArrayList<>();
    List<ExistentialEdge> independent = new ArrayList<>();
    for (ConceptSet layer = label; layer != null; layer = layer.base) {
      IntList existentials = layer.getOwnExistentials();
      for (int i = 0; i < existentials.size(); i++) {
        int some = existentials.get(i);
        if (!layer.isExistentialRedundant(i)
            && (layer.base == null || !layer.base.atoms.contains(some))) {
          SuccessorType type = types.getType(some);
          ExistentialEdge edge = new ExistentialEdge(some, type, types.getCount(some));
          if (type.isContradictory() || type.isIdentified() && edge.count > 1) {
            values.fail(getVariable(some));
          }
          if (type.hasIdentity(ClauseIndex.PREDECESSOR) && !countsPredecessor()) {
            continue;
          }
          boolean interacts =
              type.isIdentified() || type.label.isCounted() || ClauseIndex.isSearchAtom(some);
          (interacts ? candidates : independent).add(edge);
        }
      }
    }
    if (!candidates.isEmpty()) {
      candidates.sort(this::compareEdges);
      if (applyIdentityRule(candidates)) {
        return true;
      }
    }
    for (ExistentialEdge edge : independent) {
      edge.count -= countSupply(edge.type);
      if (edge.count > 0) {
        edges.add(edge);
      }
    }
    return false;
  }

  /** The variable of a universal restriction by which a node sends the atom along an edge. */
  int findSender(int atom, Node sender, ConceptSet senderLabel, EdgeLabel edgeLabel) {
    if (search.saturator.getMessage(sender.base, edgeLabel).contains(atom)) {
      return values.tracer == null
          ? Trail.ALWAYS
          : values.getVariable(sender, findUniversal(atom, sender.base, null, edgeLabel, clauses));
    }
    return values.getVariable(
        sender, findUniversal(atom, senderLabel, sender.base, edgeLabel, clauses));
  }

  /** A universal restriction in the layers above {@code floor} that sends the atom, or NONE. */
  static int findUniversal(
      int atom, ConceptSet label, ConceptSet floor, EdgeLabel edgeLabel, ClauseIndex clauses) {
    int found = ClauseIndex.NONE;
    // The last match is in the lowest layer, which depends on the fewest decisions.
    for (ConceptSet layer = label; layer != floor; layer = layer.base) {
      IntList universals = layer.getOwnUniversals();
      for (int i = universals.size() - 1; i >= 0; i--) {
        for (int letter : edgeLabel.letters) {
          found =
              clauses.getSentAtom(universals.get(i), letter) == atom ? universals.get(i) : found;
        }
      }
    }
    return found;
  }

  /** If no restriction counts the predecessor, the element has to do without it. */
  private boolean countsPredecessor() {
    return !label.findAtMosts(search.predecessorLabel.roles, clauses).isEmpty();
  }

  private int compareEdges(ExistentialEdge first, ExistentialEdge second) {
    int order = Boolean.compare(second.type.isIdentified(), first.type.isIdentified());
    if (order == 0) {
      order = second.type.getSpecificity(clauses) - first.type.getSpecificity(clauses);
    }
    // Of several restrictions on one type, the largest supplies the others.
    return order != 0 ? order : Long.compare(second.count, first.count);
  }

  /**
   * Merges the edges that lead to the same identified neighbour, and keeps those that are needed.
   */
  private boolean applyIdentityRule(List<ExistentialEdge> candidates) {
    LongIntMap indexesByIdentity = new LongIntMap();
    Map<Integer, List<ExistentialEdge>> groups = new LinkedHashMap<>(0);
    for (ExistentialEdge edge : candidates) {
      if (!edge.type.isIdentified()) {
        edge.count -= countSupply(edge.type);
      }
      for (int identity : edge.type.identities) {
        if (edge.count > 0 && indexesByIdentity.get(identity) != LongIntMap.ABSENT) {
          ExistentialEdge earlier = interactingEdges.get(indexesByIdentity.get(identity));
          if (!earlier.type.implies(edge.type)) {
            groups.computeIfAbsent(identity, unused -> new ArrayList<>(List.of(earlier))).add(edge);
          }
          edge.count = 0;
        }
      }
      if (edge.count > 0) {
        for (int identity : edge.type.identities) {
          indexesByIdentity.put(identity, interactingEdges.size());
        }
        interactingEdges.add(edge);
        edges.add(edge);
      }
    }
    long timeBefore = values.trail.time;
    groups.forEach((identity, group) -> mergeEdges(group, identity));
    return values.trail.time != timeBefore;
  }
}
