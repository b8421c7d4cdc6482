package org.r2o2.core.clauses;

import java.util.Arrays;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;

/** The atoms of classes and individuals, by term. */
public final class Signature {
  private final ClauseIndex clauses;
  private final AtomFactory atoms;

  /** Each term's atom plus one, so that 0 means none. */
  private int[] atomsByTerm;

  /** By individual, its term; {@link TermTable#ABSENT} for one that the engine has added. */
  private final IntList individualTerms = new IntList();

  Signature(ClauseIndex clauses, AtomFactory atoms, int termCount) {
    this.clauses = clauses;
    this.atoms = atoms;
    atomsByTerm = new int[termCount];
    put(TermTable.THING, ClauseIndex.TOP);
    put(TermTable.NOTHING, ClauseIndex.BOTTOM);
  }

  /** The atom of a class or an individual, or {@link ClauseIndex#NONE}. */
  public int findAtom(int term) {
    return term < atomsByTerm.length ? atomsByTerm[term] - 1 : ClauseIndex.NONE;
  }

  public int getIndividualTerm(int individual) {
    return individualTerms.get(individual);
  }

  /** Returns the atom of a class that answers may name; no clause may have used it as auxiliary. */
  public int declareClass(int term) {
    int atom = findAtom(term);
    return atom == ClauseIndex.NONE ? put(term, atoms.createClass(term)) : atom;
  }

  public int internNominal(int term) {
    int atom = findAtom(term);
    return atom == ClauseIndex.NONE ? put(term, createNominal(term)) : atom;
  }

  int internClass(int term) {
    int atom = findAtom(term);
    return atom == ClauseIndex.NONE ? put(term, atoms.createAuxiliary()) : atom;
  }

  int createNominal(int term) {
    clauses.undoLog.add(individualTerms, term);
    return atoms.createNominal();
  }

  private int put(int term, int atom) {
    if (term >= atomsByTerm.length) {
      atomsByTerm = Arrays.copyOf(atomsByTerm, term + term / 2 + 16);
    }
    atomsByTerm[term] = atom + 1;
    if (clauses.undoLog.isRecording()) {
      clauses.undoLog.record(() -> atomsByTerm[term] = 0);
    }
    return atom;
  }
}
