package org.r2o2.core.clauses;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntSupplier;
import org.r2o2.core.data.DataRestriction;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/**
 * Interns atoms, each with the clauses that define it. A definition is written once, when its atom
 * is created. It is a conservative extension, so it stays when the axiom that needed it is removed.
 */
final class AtomFactory {
  /** Up to this many disjoint atoms get a clause for each pair. */
  private static final int MAX_PAIRWISE_DISJOINT = 6;

  /** A union with more members is a tree of unions, each with at most {@link #UNION_FAN_OUT}. */
  private static final int MAX_FLAT_UNION = 256;

  private static final int UNION_FAN_OUT = 16;

  private final ClauseIndex clauses;
  private final ClauseWriter writer;
  private final UndoLog undoLog;
  private final LongIntMap universals = new LongIntMap();
  private final LongIntMap existentials = new LongIntMap();
  private final LongIntMap existentialTests = new LongIntMap();
  private final LongIntMap loopTests = new LongIntMap();
  private final Map<IntArrayKey, Integer> otherAtoms = new HashMap<>();

  AtomFactory(ClauseIndex clauses, ClauseWriter writer) {
    this.clauses = clauses;
    this.writer = writer;
    undoLog = clauses.undoLog;
    for (int atom = 0; atom <= ClauseIndex.PREDECESSOR; atom++) {
      createAuxiliary();
    }
  }

  int createAuxiliary() {
    return writer.createAtom(ClauseIndex.AUXILIARY, 0, 0, 0, null);
  }

  int createClass(int term) {
    int atom = writer.createAtom(ClauseIndex.CLASS, 0, 0, term, null);
    undoLog.add(clauses.classAtoms, atom);
    return atom;
  }

  int createNominal() {
    int atom = writer.createAtom(ClauseIndex.NOMINAL, 0, 0, clauses.nominals.size(), null);
    undoLog.add(clauses.nominals, atom);
    return atom;
  }

  /** Returns an atom that the two imply together. */
  int internConjunction(int first, int second) {
    if (first == ClauseIndex.TOP || second == ClauseIndex.BOTTOM || first == second) {
      return second;
    }
    return second == ClauseIndex.TOP || first == ClauseIndex.BOTTOM
        ? first
        : writer.internConjunction(first, second);
  }

  /** Returns an atom that all of them imply together. */
  int internConjunction(IntList atoms) {
    int conjunction = ClauseIndex.TOP;
    for (int i = 0; i < atoms.size(); i++) {
      conjunction = internConjunction(conjunction, atoms.get(i));
    }
    return conjunction;
  }

  /** Returns an atom that each of them implies. */
  int internUnionTest(IntList atoms) {
    int[] distinct = atoms.toSortedSet();
    if (distinct.length < 2 || distinct[0] == ClauseIndex.TOP) {
      return distinct.length == 0 ? ClauseIndex.BOTTOM : distinct[0];
    }
    return intern(
        new IntArrayKey(ClauseIndex.AUXILIARY, 0, distinct),
        () -> {
          int test = createAuxiliary();
          for (int atom : distinct) {
            writer.addDefinition(atom, test);
          }
          return test;
        });
  }

  /** Returns an atom that holds of each element from which the role leads to the filler. */
  int internExistentialTest(int role, int filler) {
    if (filler == ClauseIndex.BOTTOM) {
      return ClauseIndex.BOTTOM;
    }
    int test = existentialTests.get(LongIntMap.packPair(role, filler));
    if (test == LongIntMap.ABSENT) {
      test = createAuxiliary();
      undoLog.put(existentialTests, LongIntMap.packPair(role, filler), test);
      writer.addDefinition(filler, internUniversal(clauses.roles.getInverse(role), test));
    }
    return test;
  }

  /** Returns an atom that holds of each element with a loop in the role. */
  int internLoopTest(int role) {
    if (loopTests.get(role) == LongIntMap.ABSENT) {
      if (!writer.isInitial()) {
        throw new RecompileException("a property gets its first negative self restriction");
      }
      loopTests.put(role, createAuxiliary());
      clauses.loopTests.add(role).add(loopTests.get(role));
    }
    return loopTests.get(role);
  }

  /** Provides {@link ClauseIndex#getNegation} for the atom. */
  void ensureNegation(int atom) {
    if (clauses.getNegation(atom) == ClauseIndex.NONE) {
      undoLog.put(clauses.negations, atom, createAuxiliary());
      writer.addDefinition(internConjunction(atom, clauses.getNegation(atom)), ClauseIndex.BOTTOM);
    }
  }

  /** Returns an atom that implies one of them. The search tries the cheapest members first. */
  int internUnion(IntList atoms) {
    int[] members = atoms.toSortedSet();
    if (members.length < 2) {
      return members.length == 0 ? ClauseIndex.BOTTOM : members[0];
    }
    return intern(
        new IntArrayKey(ClauseIndex.UNION, 0, members),
        () -> {
          int[] ordered =
              Arrays.stream(members)
                  .mapToLong(member -> LongIntMap.packPair(getCost(member), member))
                  .sorted()
                  .mapToInt(key -> (int) key)
                  .toArray();
          // A query must not add clauses about the ontology's atoms.
          return ordered.length > MAX_FLAT_UNION && !undoLog.isRecording()
              ? createUnionTree(ordered)
              : createUnion(ordered);
        });
  }

  int internAtLeast(long count, int role, int filler) {
    if (filler == ClauseIndex.BOTTOM) {
      return ClauseIndex.BOTTOM;
    }
    if (!writer.isInitial()) {
      clauses.automata.requireLetter(role);
    }
    if (filler == ClauseIndex.SELF) {
      clauses.roles.markLoop(role);
    }
    if (count > 1) {
      return intern(
          new IntArrayKey(ClauseIndex.SOME, (int) count, new int[] {role, filler}),
          () -> writer.createAtom(ClauseIndex.SOME, role, filler, (int) count, null));
    }
    int atom = existentials.get(LongIntMap.packPair(role, filler));
    if (atom == LongIntMap.ABSENT) {
      atom = writer.createAtom(ClauseIndex.SOME, role, filler, 1, null);
      undoLog.put(existentials, LongIntMap.packPair(role, filler), atom);
    }
    return atom;
  }

  int internAtMost(int count, int role, int filler) {
    if (filler == ClauseIndex.BOTTOM) {
      return ClauseIndex.TOP;
    }
    clauses.roles.markCounted(role);
    ensureNegation(filler);
    return intern(
        new IntArrayKey(ClauseIndex.AT_MOST, count, new int[] {role, filler}),
        () -> writer.createAtom(ClauseIndex.AT_MOST, role, filler, count, null));
  }

  /** Returns the first of consecutive atoms, one for each state of the role's automaton. */
  int internUniversal(int role, int filler) {
    if (filler == ClauseIndex.TOP) {
      return ClauseIndex.TOP;
    }
    int first = universals.get(LongIntMap.packPair(role, filler));
    if (first == LongIntMap.ABSENT) {
      PathAutomaton automaton = clauses.automata.getAutomaton(role);
      first = clauses.size();
      undoLog.put(universals, LongIntMap.packPair(role, filler), first);
      for (int state = 0; state < automaton.getStateCount(); state++) {
        int atom = writer.createAtom(ClauseIndex.ALL, role, filler, 0, automaton.rows[state]);
        if (automaton.isAccepting(state)) {
          writer.addDefinition(atom, filler);
        }
      }
      writer.registerUniversal(first);
    }
    return first;
  }

  void addDisjointness(int first, int second) {
    writer.addImplication(internConjunction(first, second), ClauseIndex.BOTTOM);
  }

  /** Makes the atoms pairwise disjoint. A balanced tree of unions keeps the clause count linear. */
  void addDisjointness(IntList atoms) {
    int next = 0;
    for (; atoms.size() - next > MAX_PAIRWISE_DISJOINT; next += 2) {
      addDisjointness(atoms.get(next), atoms.get(next + 1));
      atoms.add(internUnionTest(IntList.of(atoms.get(next), atoms.get(next + 1))));
    }
    for (int first = next; first < atoms.size(); first++) {
      for (int second = next; second < first; second++) {
        addDisjointness(atoms.get(first), atoms.get(second));
      }
    }
  }

  private int createUnion(int[] members) {
    return writer.createAtom(ClauseIndex.UNION, 0, 0, 0, members);
  }

  /**
   * Each member implies its own inner union, so finding a true member takes logarithmic time, where
   * a flat union would take a scan of all members for each element.
   */
  private int createUnionTree(int[] members) {
    if (members.length <= UNION_FAN_OUT) {
      return createUnion(members);
    }
    IntList innerUnions = new IntList();
    for (int first = 0; first < members.length; first += UNION_FAN_OUT) {
      int[] part =
          Arrays.copyOfRange(members, first, Math.min(members.length, first + UNION_FAN_OUT));
      innerUnions.add(createUnion(part));
      for (int member : part) {
        writer.addDefinition(member, innerUnions.getLast());
      }
    }
    return createUnionTree(innerUnions.toArray());
  }

  /**
   * A class or nominal in a model is a candidate to refute, and an existential is a new element.
   */
  private int getCost(int atom) {
    byte type = clauses.getType(atom);
    if (type == ClauseIndex.CLASS || type == ClauseIndex.NOMINAL) {
      return 2;
    }
    boolean isDemand =
        type == ClauseIndex.DATA
            && clauses.data.theory.getRestriction(atom).type == DataRestriction.Type.DEMAND;
    return type == ClauseIndex.SOME || isDemand ? 1 : 0;
  }

  private int intern(IntArrayKey key, IntSupplier create) {
    Integer atom = otherAtoms.get(key);
    if (atom == null) {
      atom = create.getAsInt();
      undoLog.put(otherAtoms, key, atom);
    }
    return atom;
  }
}
