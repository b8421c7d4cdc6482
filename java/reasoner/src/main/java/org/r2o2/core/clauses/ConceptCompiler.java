package org.r2o2.core.clauses;

import java.util.ArrayList;
import java.util.List;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * Compiles class expressions into atoms and clauses. Absorption moves negative occurrences into
 * clause bodies, which keeps clauses Horn wherever that is possible.
 *
 * <p>In a query's scope, only named classes and nominals are absorbed, and always beside a new
 * atom. So no clause of a query applies to an existing context or model.
 */
final class ConceptCompiler {
  private final ClauseIndex clauses;
  private final ClauseWriter writer;
  private final AtomFactory atoms;
  private final Signature signature;
  private final LongIntMap headAtoms = new LongIntMap();
  private final LongIntMap choiceAtoms = new LongIntMap();

  ConceptCompiler(
      ClauseIndex clauses, ClauseWriter writer, AtomFactory atoms, Signature signature) {
    this.clauses = clauses;
    this.writer = writer;
    this.atoms = atoms;
    this.signature = signature;
  }

  /** States that the atom implies the concept. */
  void addInclusion(int body, SignedConcept head) {
    if (head.isPositive && (head.kind == Kind.CLASS || head.kind == Kind.SOME)) {
      writer.addImplication(body, compileHead(head));
    } else {
      addClause(body, List.of(head));
    }
  }

  /** States that the atom implies one of the concepts. */
  void addClause(int guard, List<SignedConcept> disjuncts) {
    IntList body = IntList.of(guard);
    List<SignedConcept> heads = new ArrayList<>();
    disjuncts.forEach(disjunct -> absorb(disjunct, body, heads));
    if (heads.size() == 1 && heads.get(0).isConjunction()) {
      int premise = atoms.internConjunction(body);
      heads.get(0).getOperands().forEach(operand -> addInclusion(premise, operand));
      return;
    }
    if (heads.size() == 1 && heads.get(0).kind == Kind.ONE_OF && !heads.get(0).isPositive) {
      int premise = atoms.internConjunction(body);
      for (int nominal : compileNominals(heads.get(0)).toArray()) {
        atoms.addDisjointness(premise, nominal);
      }
      return;
    }
    IntList members = new IntList();
    for (SignedConcept head : heads) {
      if (heads.size() > 1 && !isQuery()) {
        // A choice is needed only where no disjunct holds by default.
        body.add(compileBody(head.negate()));
      }
      int member = compileHead(head);
      if (member == ClauseIndex.TOP) {
        return;
      }
      if (member != ClauseIndex.BOTTOM) {
        members.add(member);
      }
    }
    writer.addImplication(atoms.internConjunction(body), atoms.internUnion(members));
  }

  /** Returns an atom that holds wherever the concept does, by a choice if it is not absorbable. */
  int compileExactBody(SignedConcept concept) {
    if (isAbsorbable(concept)) {
      return compileBody(concept);
    }
    int atom = choiceAtoms.get(concept.toKey());
    if (atom == LongIntMap.ABSENT) {
      atom = atoms.createAuxiliary();
      choiceAtoms.put(concept.toKey(), atom);
      writer.addDefinition(
          compileBody(concept), atoms.internUnion(IntList.of(atom, compileHead(concept.negate()))));
    }
    return atom;
  }

  /** Returns an atom that implies the concept. */
  int compileHead(SignedConcept concept) {
    if (concept.kind.isDataRestriction()) {
      return clauses.data.internHead(concept);
    }
    if (concept.isRestriction()) {
      return concept.getMinimum() > 0
          ? atoms.internAtLeast(
              concept.getMinimum(), getRole(concept), compileHead(concept.getCountedConcept()))
          : compileUpperBound(concept);
    }
    if (concept.isPositive && concept.kind == Kind.CLASS) {
      return signature.internClass(concept.term);
    }
    if (concept.isPositive && concept.kind == Kind.ONE_OF) {
      IntList members = compileNominals(concept);
      for (int i = 0; members.size() > 1 && i < members.size(); i++) {
        atoms.ensureNegation(members.get(i));
      }
      return atoms.internUnion(members);
    }
    if (concept.isPositive && concept.kind == Kind.SELF) {
      return atoms.internAtLeast(1, getRole(concept), ClauseIndex.SELF);
    }
    int atom = headAtoms.get(concept.toKey());
    if (atom == LongIntMap.ABSENT) {
      atom = atoms.createAuxiliary();
      clauses.undoLog.put(headAtoms, concept.toKey(), atom);
      int source = writer.setSource(TermTable.ABSENT);
      addInclusion(atom, concept);
      writer.setSource(source);
    }
    return atom;
  }

  private void absorb(SignedConcept disjunct, IntList body, List<SignedConcept> heads) {
    if (disjunct.isJunction() && !disjunct.isConjunction()) {
      disjunct.getOperands().forEach(operand -> absorb(operand, body, heads));
    } else if (isAbsorbable(disjunct.negate())) {
      body.add(compileBody(disjunct.negate()));
    } else {
      heads.add(disjunct);
    }
  }

  /** Whether Horn clauses can derive the concept wherever it holds, and nowhere else. */
  private boolean isAbsorbable(SignedConcept concept) {
    if (concept.kind.isDataRestriction()) {
      return !isQuery() && concept.getMinimum() == 1;
    }
    if (concept.isJunction()) {
      return !isQuery() && concept.getOperands().stream().allMatch(this::isAbsorbable);
    }
    if (concept.isRestriction()) {
      return !isQuery() && concept.getMinimum() == 1 && isAbsorbable(concept.getCountedConcept());
    }
    if (concept.kind == Kind.ONE_OF && isQuery() && concept.getIndividuals().length > 1) {
      return false;
    }
    return concept.isPositive
        || concept.term == TermTable.THING
        || concept.term == TermTable.NOTHING;
  }

  /**
   * Returns an atom that is derived wherever the concept holds; if it is absorbable, only there.
   */
  private int compileBody(SignedConcept concept) {
    if (concept.kind.isDataRestriction()) {
      return concept.getMinimum() == 0 ? ClauseIndex.TOP : clauses.data.internTest(concept);
    }
    if (concept.isJunction()) {
      IntList operands = new IntList();
      concept.getOperands().forEach(operand -> operands.add(compileBody(operand)));
      return concept.isConjunction()
          ? atoms.internConjunction(operands)
          : atoms.internUnionTest(operands);
    }
    if (concept.isRestriction()) {
      return concept.getMinimum() == 0
          ? ClauseIndex.TOP
          : atoms.internExistentialTest(getRole(concept), compileBody(concept.getCountedConcept()));
    }
    if (!concept.isPositive) {
      return concept.term == TermTable.THING ? ClauseIndex.BOTTOM : ClauseIndex.TOP;
    }
    if (concept.kind == Kind.ONE_OF) {
      return atoms.internUnionTest(compileNominals(concept));
    }
    return concept.kind == Kind.CLASS
        ? signature.internClass(concept.term)
        : atoms.internLoopTest(getRole(concept));
  }

  /** Returns an atom that implies a universal or an at-most restriction. */
  private int compileUpperBound(SignedConcept restriction) {
    int role = getRole(restriction);
    int maximum = Math.toIntExact(restriction.negate().getMinimum() - 1);
    SignedConcept counted = restriction.getCountedConcept();
    if (maximum == 0) {
      return atoms.internUniversal(role, compileHead(counted.negate()));
    }
    if (isAbsorbable(counted)) {
      return atoms.internAtMost(maximum, role, compileBody(counted));
    }
    int atom = headAtoms.get(restriction.toKey());
    if (atom == LongIntMap.ABSENT) {
      // The choice whether an element counts is needed only at the neighbours.
      atom = atoms.createAuxiliary();
      clauses.undoLog.put(headAtoms, restriction.toKey(), atom);
      int isCounted = atoms.createAuxiliary();
      int mustChoose = atoms.createAuxiliary();
      writer.addDefinition(
          isQuery() ? mustChoose : atoms.internConjunction(mustChoose, compileBody(counted)),
          atoms.internUnion(IntList.of(isCounted, compileHead(counted.negate()))));
      writer.addDefinition(atom, atoms.internUniversal(role, mustChoose));
      writer.addDefinition(atom, atoms.internAtMost(maximum, role, isCounted));
    }
    return atom;
  }

  private IntList compileNominals(SignedConcept enumeration) {
    clauses.hasNominalConcepts |= !isQuery();
    IntList nominals = new IntList();
    for (int individual : enumeration.getIndividuals()) {
      nominals.add(signature.internNominal(individual));
    }
    return nominals;
  }

  private int getRole(SignedConcept restriction) {
    return clauses.roles.internRole(restriction.getProperty());
  }

  private boolean isQuery() {
    return clauses.undoLog.isRecording();
  }
}
