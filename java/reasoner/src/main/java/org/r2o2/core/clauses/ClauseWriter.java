package org.r2o2.core.clauses;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/**
 * Writes atoms and clauses into a {@link ClauseIndex}: the ontology's in bulk, and later ones row
 * by row. Within a query's scope, every write is logged for rollback.
 */
final class ClauseWriter {
  private final ClauseIndex clauses;
  private final UndoLog undoLog;

  /** The clauses before {@link #finishInitialClauses}; null afterwards. */
  private ClauseDelta initial = new ClauseDelta(false);

  /** Receives the clauses of the ontology or of an edit; null in a query. */
  private ClauseDelta delta = initial;

  private final LongIntMap conjunctionsByPair = new LongIntMap();
  private final BitSet latePartners = new BitSet();
  private final IntSet existentialRoles = new IntSet();

  /** One universal restriction per role; those on the same role differ only in their fillers. */
  private final IntList universalSamples = new IntList();

  private final IntSet universalRoles = new IntSet();
  private final ImpliedUniversals impliedUniversals;
  private int persistentAtomCount;

  /** Null unless the clauses are traced. */
  private final ClauseOrigins origins;

  /** The input axiom that is being translated, or {@link TermTable#ABSENT}. */
  private int source = TermTable.ABSENT;

  ClauseWriter(ClauseIndex clauses, ClauseOrigins origins) {
    this.origins = origins;
    this.clauses = clauses;
    undoLog = clauses.undoLog;
    impliedUniversals = new ImpliedUniversals(clauses, this);
  }

  /** Runs the translation of an edit, and returns the clauses that it added or removed. */
  ClauseDelta recordDelta(boolean isRemoval, Runnable translation) {
    ClauseDelta recorded = new ClauseDelta(isRemoval);
    delta = recorded;
    clauses.version++;
    clauses.removalVersion = isRemoval ? clauses.version : clauses.removalVersion;
    translation.run();
    delta = null;
    if (isRemoval) {
      impliedUniversals.checkRemoval(recorded);
    }
    return recorded;
  }

  int createAtom(byte type, int role, int filler, int number, int[] operands) {
    if (delta != null && delta.isRemoval) {
      throw new RecompileException("a removed axiom was translated differently");
    }
    int atom = clauses.size++;
    if (atom == clauses.types.length) {
      growColumns(2 * atom + 64);
    }
    clauses.types[atom] = type;
    clauses.atomRoles[atom] = role;
    clauses.fillers[atom] = filler;
    clauses.numbers[atom] = number;
    clauses.operands[atom] = operands;
    clauses.implied[atom] = IntList.NONE;
    clauses.partners[atom] = IntList.NONE;
    clauses.conjunctions[atom] = IntList.NONE;
    clauses.latePartners[atom] = IntList.NONE;
    if (undoLog.isRecording()) {
      undoLog.record(() -> clauses.size--);
    } else {
      persistentAtomCount = clauses.size;
    }
    if (type == ClauseIndex.SOME && !existentialRoles.contains(role)) {
      undoLog.insert(existentialRoles, role);
      for (int i = 0; i < universalSamples.size(); i++) {
        checkForwardSend(universalSamples.get(i), role);
      }
    }
    return atom;
  }

  /** Takes note of a universal restriction once all the atoms for its automaton exist. */
  void registerUniversal(int all) {
    if (!universalRoles.contains(clauses.getRole(all))) {
      undoLog.insert(universalRoles, clauses.getRole(all));
      for (int state = all; state < clauses.size; state++) {
        undoLog.add(universalSamples, state);
        for (int i = 0; i < existentialRoles.size(); i++) {
          checkForwardSend(state, existentialRoles.get(i));
        }
      }
    }
  }

  /** Attributes the following implications to an input axiom, and returns the previous one. */
  int setSource(int axiom) {
    int previous = source;
    source = axiom;
    return previous;
  }

  /** Adds an implication that defines an auxiliary atom, and so belongs to no axiom. */
  void addDefinition(int body, int head) {
    int previous = setSource(TermTable.ABSENT);
    addImplication(body, head);
    setSource(previous);
  }

  void addImplication(int body, int head) {
    if (body == head || body == ClauseIndex.BOTTOM || head == ClauseIndex.TOP) {
      return;
    }
    if (origins != null) {
      origins.addImplication(body, head, source);
    }
    if (delta == null) {
      requireQueryAtom(body);
    } else {
      delta.implications.add(body).add(head);
    }
    if (initial == null) {
      int[] row = clauses.implied[body];
      setRow(
          () -> clauses.implied,
          body,
          delta != null && delta.isRemoval ? delete(row, head) : insert(row, row.length, head));
    }
  }

  /** Returns an atom that two distinct atoms imply together. */
  int internConjunction(int first, int second) {
    long key = toPairKey(first, second);
    int result = conjunctionsByPair.get(key);
    if (result != LongIntMap.ABSENT) {
      return result;
    }
    result = createAtom(ClauseIndex.AUXILIARY, 0, 0, 0, null);
    undoLog.put(conjunctionsByPair, key, result);
    if (origins != null) {
      origins.addConjunction(first, second, result);
    }
    if (delta == null) {
      requireQueryAtom(Math.max(first, second));
    } else {
      delta.conjunctions.add(first).add(second);
    }
    if (initial == null) {
      markIfLate(first);
      markIfLate(second);
      addPartner(first, second, result);
      addPartner(second, first, result);
    }
    return result;
  }

  void addEdge(int subject, int role, int object) {
    if (delta.isRemoval) {
      clauses.assertedEdges.remove(subject, role, object);
    } else {
      clauses.assertedEdges.add(subject, role, object);
    }
    if (initial == null) {
      delta.edges.add(subject).add(role).add(object);
    }
  }

  boolean isInitial() {
    return initial != null;
  }

  void finishInitialClauses() {
    impliedUniversals.addImplications(initial.implications);
    fillRows(clauses.implied, initial.implications);
    IntList pairs = new IntList().addAll(initial.conjunctions);
    for (int i = 0; i < initial.conjunctions.size(); i++) {
      pairs.add(initial.conjunctions.get(i ^ 1));
    }
    fillRows(clauses.partners, pairs);
    for (int atom = 0; atom < clauses.size; atom++) {
      int[] partners = clauses.partners[atom];
      if (partners.length > 0) {
        Arrays.sort(partners);
        clauses.conjunctions[atom] = new int[partners.length];
        for (int i = 0; i < partners.length; i++) {
          clauses.conjunctions[atom][i] = conjunctionsByPair.get(toPairKey(atom, partners[i]));
        }
      }
    }
    clauses.initialSize = clauses.size;
    initial = null;
    delta = null;
  }

  /** A query must not change what follows from the ontology's own atoms. */
  private void requireQueryAtom(int body) {
    if (body < persistentAtomCount) {
      throw new IllegalStateException(
          "a query clause has the ontology's atom " + body + " as its body");
    }
  }

  private void checkForwardSend(int all, int letter) {
    if (!clauses.sendsForward && clauses.getSentAtom(all, letter) != ClauseIndex.NONE) {
      clauses.sendsForward = true;
      undoLog.record(() -> clauses.sendsForward = false);
    }
  }

  private void markIfLate(int atom) {
    if (clauses.partners[atom].length == 0) {
      latePartners.set(atom);
      undoLog.record(() -> latePartners.clear(atom));
    }
  }

  private void addPartner(int atom, int partner, int result) {
    int index = -1 - Arrays.binarySearch(clauses.partners[atom], partner);
    setRow(() -> clauses.partners, atom, insert(clauses.partners[atom], index, partner));
    setRow(() -> clauses.conjunctions, atom, insert(clauses.conjunctions[atom], index, result));
    if (latePartners.get(partner)) {
      setRow(() -> clauses.latePartners, atom, insert(clauses.latePartners[atom], 0, partner));
    }
  }

  /** Takes a supplier, because the column may be reallocated before the rollback. */
  private void setRow(Supplier<int[][]> column, int atom, int[] row) {
    int[] previous = column.get()[atom];
    column.get()[atom] = row;
    if (delta != null) {
      clauses.rowVersions[atom] = clauses.version;
    }
    undoLog.record(() -> column.get()[atom] = previous);
  }

  private void fillRows(int[][] rows, IntList pairs) {
    int[] counts = new int[clauses.size];
    for (int i = 0; i < pairs.size(); i += 2) {
      counts[pairs.get(i)]++;
    }
    for (int atom = 0; atom < clauses.size; atom++) {
      rows[atom] = counts[atom] == 0 ? IntList.NONE : new int[counts[atom]];
    }
    for (int i = 0; i < pairs.size(); i += 2) {
      rows[pairs.get(i)][--counts[pairs.get(i)]] = pairs.get(i + 1);
    }
  }

  private void growColumns(int capacity) {
    clauses.types = Arrays.copyOf(clauses.types, capacity);
    clauses.atomRoles = Arrays.copyOf(clauses.atomRoles, capacity);
    clauses.rowVersions = Arrays.copyOf(clauses.rowVersions, capacity);
    clauses.fillers = Arrays.copyOf(clauses.fillers, capacity);
    clauses.numbers = Arrays.copyOf(clauses.numbers, capacity);
    clauses.operands = Arrays.copyOf(clauses.operands, capacity);
    clauses.implied = Arrays.copyOf(clauses.implied, capacity);
    clauses.partners = Arrays.copyOf(clauses.partners, capacity);
    clauses.conjunctions = Arrays.copyOf(clauses.conjunctions, capacity);
    clauses.latePartners = Arrays.copyOf(clauses.latePartners, capacity);
  }

  private static int[] insert(int[] row, int index, int value) {
    int[] longer = Arrays.copyOf(row, row.length + 1);
    System.arraycopy(row, index, longer, index + 1, row.length - index);
    longer[index] = value;
    return longer;
  }

  private static int[] delete(int[] row, int value) {
    for (int i = 0; i < row.length; i++) {
      if (row[i] == value) {
        int[] shorter = Arrays.copyOf(row, row.length - 1);
        System.arraycopy(row, i + 1, shorter, i, shorter.length - i);
        return shorter;
      }
    }
    throw new RecompileException("a removed axiom has no clause");
  }

  private static long toPairKey(int first, int second) {
    return LongIntMap.packPair(Math.min(first, second), Math.max(first, second));
  }
}
