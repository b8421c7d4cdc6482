package org.r2o2.core.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.tracing.ContextTracer;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/** Interns successor types, and the search atoms that require some number of neighbours of one. */
final class SuccessorTypes {
  final SuccessorPooling pooling;
  final SearchStrategy strategy;

  /** Null unless the searches over these types are traced. */
  ContextTracer tracer;

  private final ClauseIndex clauses;
  private final Saturator saturator;
  private final UndoLog undoLog;
  private final List<SuccessorType> types = new ArrayList<>();
  private final Map<IntArrayKey, SuccessorType> typesByKey = new HashMap<>();

  /** Every asserted edge has such a type, so these are interned without allocating a key. */
  private final LongIntMap singleAtomTypes = new LongIntMap();

  private SuccessorType[] typesByAtom = {};

  // By search atom.
  private final List<SuccessorType> searchAtomTypes = new ArrayList<>();
  private final IntList searchAtomCounts = new IntList();

  private final LongIntMap searchAtoms = new LongIntMap();

  /** By an individual and an at-most restriction, the index of its first reserved nominal. */
  private final LongIntMap firstReservedIndexes = new LongIntMap();

  private int usedReservedCount;

  SuccessorTypes(Saturator saturator, SearchStrategy strategy) {
    this.strategy = strategy;
    this.saturator = saturator;
    clauses = saturator.clauses;
    undoLog = clauses.undoLog;
    pooling = new SuccessorPooling(saturator, this);
  }

  /** The type of the neighbours that an at-least restriction requires. */
  SuccessorType getType(int some) {
    if (ClauseIndex.isSearchAtom(some)) {
      return searchAtomTypes.get(some - ClauseIndex.FIRST_SEARCH_ATOM);
    }
    if (some >= typesByAtom.length) {
      typesByAtom = Arrays.copyOf(typesByAtom, clauses.size() + clauses.size() / 4);
    }
    SuccessorType previous = typesByAtom[some];
    if (previous == null || previous.context.isDiscarded()) {
      typesByAtom[some] =
          getType(clauses.roles.getLabel(clauses.getRole(some)), clauses.getFiller(some));
      undoLog.record(() -> typesByAtom[some] = previous);
    }
    return typesByAtom[some];
  }

  SuccessorType getType(EdgeLabel label, int atom) {
    SuccessorType type = findType(label, atom);
    if (type == null) {
      type = createType(label, new int[] {atom});
      undoLog.put(singleAtomTypes, LongIntMap.packPair(label.id, atom), type.id);
    }
    return type;
  }

  /** The type with one atom if it has been interned, or else null. */
  SuccessorType findType(EdgeLabel label, int atom) {
    int id = singleAtomTypes.get(LongIntMap.packPair(label.id, atom));
    return id == LongIntMap.ABSENT || types.get(id).context.isDiscarded() ? null : types.get(id);
  }

  /** The type of the neighbours that an at-most restriction counts. */
  SuccessorType getCountedType(int atMost) {
    return getType(clauses.roles.getLabel(clauses.getRole(atMost)), clauses.getFiller(atMost));
  }

  long getCount(int some) {
    return ClauseIndex.isSearchAtom(some)
        ? Integer.toUnsignedLong(searchAtomCounts.get(some - ClauseIndex.FIRST_SEARCH_ATOM))
        : clauses.getMinimum(some);
  }

  /** Whether the atom says that the predecessor lacks an atom; see {@link PredecessorRule}. */
  boolean isAbsenceRequirement(int atom) {
    return ClauseIndex.isSearchAtom(atom) && getCount(atom) == 0;
  }

  /** Returns the search atom for at least {@code minimum} neighbours of the type. */
  int internAtLeast(long minimum, SuccessorType type) {
    if (minimum >>> Integer.SIZE != 0) {
      throw new UndecidedException("a merged cardinality of " + minimum + " exceeds 2^32 - 1");
    }
    long key = LongIntMap.packPair(type.id, (int) minimum);
    int atom = searchAtoms.get(key);
    if (atom == LongIntMap.ABSENT) {
      atom = ClauseIndex.FIRST_SEARCH_ATOM + searchAtomTypes.size();
      undoLog.put(searchAtoms, key, atom);
      undoLog.add(searchAtomTypes, type);
      undoLog.add(searchAtomCounts, (int) minimum);
    }
    return atom;
  }

  /**
   * Nominals for the neighbours that an at-most restriction allows an individual; null if too few
   * are left.
   */
  int[] reserveNominals(int individual, int atMost) {
    long key = LongIntMap.packPair(individual, atMost);
    int count = clauses.getMaximum(atMost);
    if (firstReservedIndexes.get(key) == LongIntMap.ABSENT) {
      if (count > clauses.reservedNominals.size() - usedReservedCount) {
        return null;
      }
      undoLog.put(firstReservedIndexes, key, usedReservedCount);
      usedReservedCount += count;
      undoLog.record(() -> usedReservedCount -= count);
    }
    int first = firstReservedIndexes.get(key);
    return Arrays.copyOfRange(clauses.reservedNominals.toArray(), first, first + count);
  }

  SuccessorType addAtom(SuccessorType type, int atom) {
    return intern(type.label, IntList.of(type.atoms).add(atom).toSortedSet());
  }

  SuccessorType addLabel(SuccessorType type, EdgeLabel label) {
    return intern(clauses.roles.merge(type.label, label), type.atoms);
  }

  SuccessorType intersect(SuccessorType first, SuccessorType second) {
    return intern(
        clauses.roles.merge(first.label, second.label),
        IntList.of(first.atoms).addAll(second.atoms).toSortedSet());
  }

  SuccessorType intersectAll(List<ExistentialEdge> edges) {
    IntList restrictions = new IntList();
    edges.forEach(edge -> restrictions.add(edge.some));
    return intersectRestrictions(restrictions);
  }

  /** The type of a neighbour that satisfies each of one or more at-least restrictions. */
  SuccessorType intersectRestrictions(IntList restrictions) {
    EdgeLabel label = getType(restrictions.get(0)).label;
    IntList atoms = new IntList();
    for (int i = 0; i < restrictions.size(); i++) {
      SuccessorType type = getType(restrictions.get(i));
      label = clauses.roles.merge(label, type.label);
      atoms.addAll(type.atoms);
    }
    return intern(label, atoms.toSortedSet());
  }

  /** Files a nogood under the first atom of its type, where {@link #findNogoods} looks for it. */
  void addNogood(Nogood nogood) {
    undoLog.add(getType(nogood.type.label, nogood.type.atoms[0]).nogoods, nogood);
  }

  /** The nogoods of the type, and of those with the same label and a subset of its atoms. */
  List<Nogood> findNogoods(SuccessorType type) {
    List<Nogood> found = List.of();
    for (int i = -1; i < type.atoms.length; i++) {
      SuccessorType owner = findType(type.label, i < 0 ? ClauseIndex.TOP : type.atoms[i]);
      if (owner != null && !owner.nogoods.isEmpty()) {
        found = found.isEmpty() ? new ArrayList<>() : found;
        found.addAll(owner.nogoods);
        found.removeIf(nogood -> !type.implies(nogood.type));
      }
    }
    return found;
  }

  /** Nogoods do not record which clauses they rest on, so a removal invalidates all of them. */
  void clearNogoods() {
    types.forEach(type -> type.nogoods.clear());
  }

  /** The type with one or more atoms, which are in ascending order. */
  SuccessorType intern(EdgeLabel label, int[] atoms) {
    if (atoms.length == 1) {
      return getType(label, atoms[0]);
    }
    IntArrayKey key = new IntArrayKey(label.id, 0, atoms);
    SuccessorType type = typesByKey.get(key);
    if (type == null || type.context.isDiscarded()) {
      type = createType(label, atoms);
      undoLog.put(typesByKey, key, type);
    }
    return type;
  }

  private SuccessorType createType(EdgeLabel label, int[] atoms) {
    Context context = saturateAtoms(atoms);
    IntList identities = context.findNominals(clauses);
    for (int atom : atoms) {
      if (atom == ClauseIndex.SELF || atom == ClauseIndex.PREDECESSOR) {
        identities.add(atom);
      }
    }
    SuccessorType type =
        new SuccessorType(types.size(), label, atoms, context, identities.toSortedSet());
    if (type.hasIdentity(ClauseIndex.SELF) && !label.implies(label.getInverse())) {
      return intern(clauses.roles.merge(label, label.getInverse()), atoms);
    }
    undoLog.add(types, type);
    return type;
  }

  /** Extends the largest context, which leaves the least to derive. */
  private Context saturateAtoms(int[] atoms) {
    Context largest = saturator.getContext(atoms[0]);
    if (atoms.length == 1) {
      return largest;
    }
    for (int atom : atoms) {
      Context context = saturator.getContext(atom);
      largest = context.atoms.size() > largest.atoms.size() ? context : largest;
    }
    return saturator.getExtension(largest, atoms);
  }
}
