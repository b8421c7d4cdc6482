package org.r2o2.core.preprocess.rewriting;

import static org.r2o2.core.ir.TermTable.ABSENT;
import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;

import java.util.Arrays;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * One pass over axioms of the core language. It rebuilds each axiom from its operands, so a
 * subclass that changes nothing is a plain traversal.
 */
public abstract class AxiomRewriter extends ExpressionRewriter {
  protected final CancellationToken cancellation;
  private final AxiomList.Builder output = new AxiomList.Builder();
  private int currentSource = ABSENT;

  protected AxiomRewriter(TermTable terms, CancellationToken cancellation) {
    super(terms);
    this.cancellation = cancellation;
  }

  /** Rewrites the axioms, and returns everything that has been emitted. */
  public final AxiomList rewriteAll(AxiomList axioms) {
    output.reserve(axioms.size() + axioms.size() / 16);
    for (int index = 0; index < axioms.size(); index++) {
      cancellation.throwIfCancelled();
      currentSource = axioms.getSource(index);
      rewriteAxiom(axioms.get(index));
    }
    currentSource = ABSENT;
    emitFinalAxioms();
    return output.build();
  }

  /** Is called after the last axiom, to emit axioms that have no single source. */
  protected void emitFinalAxioms() {}

  /** The source of the axiom that is being rewritten. */
  protected final int getCurrentSource() {
    return currentSource;
  }

  protected void emit(int axiom) {
    output.add(axiom, currentSource);
  }

  protected final void emitSubClassOf(int subclass, int superclass) {
    if (subclass != NOTHING && superclass != THING) {
      emit(factory.subClassOf(subclass, superclass));
    }
  }

  /** An exception that names the source of the current axiom. */
  protected final UnsupportedAxiomsException createUnsupportedException(String reason) {
    return new UnsupportedAxiomsException(reason, terms, currentSource);
  }

  protected void rewriteAxiom(int axiom) {
    switch (terms.getKind(axiom)) {
      case SUBCLASS_OF:
        rewriteSubClassOf(axiom);
        break;
      case EQUIVALENT_CLASSES:
        rewriteEquivalentClasses(axiom);
        break;
      case DISJOINT_CLASSES:
        rewriteDisjointClasses(axiom);
        break;
      case CLASS_ASSERTION:
        visitIndividuals(axiom, 1);
        emit(replaceOperand(axiom, 0, rewrite(terms.getOperand(axiom, 0), true)));
        break;
      case OBJECT_ASSERTION:
        visitIndividuals(axiom, 1);
        emit(replaceOperand(axiom, 0, rewriteObjectProperty(terms.getOperand(axiom, 0))));
        break;
      case DATA_ASSERTION:
        visitIndividual(terms.getOperand(axiom, 1));
        emit(rewriteDataEdge(axiom));
        break;
      case SAME_INDIVIDUAL:
      case DIFFERENT_INDIVIDUALS:
        visitIndividuals(axiom, 0);
        emit(axiom);
        break;
      case HAS_KEY:
        emit(rewriteOperands(axiom, this::rewriteKeyOperand));
        break;
      case RULE:
        int body = rewriteOperands(terms.getOperand(axiom, 0), atom -> rewriteAtom(atom, false));
        int head = rewriteOperands(terms.getOperand(axiom, 1), atom -> rewriteAtom(atom, true));
        emit(replaceOperand(replaceOperand(axiom, 0, body), 1, head));
        break;
      case SUB_DATA_PROPERTY:
      case DISJOINT_DATA_PROPERTIES:
        emit(rewriteOperands(axiom, this::rewriteDataProperty));
        break;
      default:
        emit(rewriteOperands(axiom, this::rewriteObjectProperty));
    }
  }

  protected int rewriteAtom(int atom, boolean inHead) {
    int predicate = terms.getOperand(atom, 0);
    switch (terms.getKind(atom)) {
      case CLASS_ATOM:
        return replaceOperand(atom, 0, rewrite(predicate, inHead));
      case OBJECT_PROPERTY_ATOM:
        return replaceOperand(atom, 0, rewriteObjectProperty(predicate));
      case DATA_PROPERTY_ATOM:
        return rewriteDataEdge(atom);
      case DATA_RANGE_ATOM:
        return rewriteValue(replaceOperand(atom, 0, rewriteDataRange(predicate, inHead)), 1);
      default:
        return atom;
    }
  }

  /** The term with one operand replaced; it must have no cardinality. */
  protected final int replaceOperand(int term, int index, int operand) {
    if (operand == terms.getOperand(term, index)) {
      return term;
    }
    int[] operands = terms.getOperands(term);
    operands[index] = operand;
    return terms.intern(terms.getKind(term), operands);
  }

  /** Rewrites a data property assertion or atom. */
  private int rewriteDataEdge(int edge) {
    return rewriteValue(replaceOperand(edge, 0, rewriteDataProperty(terms.getOperand(edge, 0))), 2);
  }

  private int rewriteValue(int term, int index) {
    int value = terms.getOperand(term, index);
    return terms.getKind(value) == Kind.LITERAL
        ? replaceOperand(term, index, rewriteLiteral(value))
        : term;
  }

  private int rewriteKeyOperand(int operand) {
    switch (terms.getKind(operand)) {
      case DATA_PROPERTY:
        return rewriteDataProperty(operand);
      case OBJECT_PROPERTY:
      case INVERSE:
        return rewriteObjectProperty(operand);
      default:
        return rewrite(operand, false);
    }
  }

  private void rewriteSubClassOf(int axiom) {
    int subclass = rewrite(terms.getOperand(axiom, 0), false);
    int superclass = rewrite(terms.getOperand(axiom, 1), true);
    if (subclass == terms.getOperand(axiom, 0) && superclass == terms.getOperand(axiom, 1)) {
      emit(axiom);
    } else {
      emitSubClassOf(subclass, superclass);
    }
  }

  private void rewriteEquivalentClasses(int axiom) {
    int[] operands = terms.getOperands(axiom);
    int[] subclasses = new int[operands.length];
    int[] superclasses = new int[operands.length];
    for (int i = 0; i < operands.length; i++) {
      subclasses[i] = rewrite(operands[i], false);
      superclasses[i] = rewrite(operands[i], true);
    }
    if (!Arrays.equals(subclasses, superclasses)) {
      for (int i = 0; i < operands.length; i++) {
        emitSubClassOf(subclasses[i], superclasses[(i + 1) % operands.length]);
      }
    } else if (Arrays.equals(subclasses, operands)) {
      emit(axiom);
    } else if (IntList.of(subclasses).toSortedSet().length > 1) {
      emit(terms.intern(Kind.EQUIVALENT_CLASSES, subclasses));
    }
  }

  private void rewriteDisjointClasses(int axiom) {
    int[] operands = mapOperands(axiom, operand -> rewrite(operand, false));
    if (operands == null) {
      emit(axiom);
      return;
    }
    IntSet distinct = new IntSet();
    for (int operand : operands) {
      if (!distinct.insert(operand)) {
        emitSubClassOf(operand, NOTHING);
      }
    }
    if (distinct.size() > 1) {
      emit(terms.intern(Kind.DISJOINT_CLASSES, distinct.toArray()));
    }
  }
}
