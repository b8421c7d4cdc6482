package org.r2o2.core.clauses;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * The normal forms of EL++ as tables of numbers, read off the engine's clauses. The problem's
 * classes are the first concepts; then comes owl:Thing, and then individuals and nested
 * expressions. The given properties are followed by those that split long chains.
 */
public final class NormalForms {
  /** A row has the numbers of the concepts and properties in the order that they are written. */
  public enum Form {
    /** A ⊑ B. */
    NF1,
    /** A ⊓ B ⊑ C. */
    NF2,
    /** A ⊑ ∃r.B. */
    NF3,
    /** ∃r.A ⊑ B. */
    NF4,
    /** A ⊓ B ⊑ ⊥, where A and B may be the same. */
    DISJOINT,
    /** r ⊑ s. */
    SUBPROPERTY,
    /** r ∘ s ⊑ t. */
    CHAIN
  }

  private final Map<Form, IntList> tables = new EnumMap<>(Form.class);
  private final TermFactory factory;
  private final LongIntMap numbersByProperty = new LongIntMap();
  private final LongIntMap numbersByRole = new LongIntMap();
  private final ClauseIndex clauses;
  private final int[] conceptsByAtom;

  /** The names of whole left-hand sides, which the standard normal form does without. */
  private final BitSet inlinedAtoms = new BitSet();

  private int conceptCount;
  private int propertyCount;

  /** Takes a classification problem in the EL++ part of the core language. */
  public NormalForms(Problem problem, int[] properties, CancellationToken cancellation) {
    TermTable terms = problem.getTerms();
    factory = new TermFactory(terms);
    Arrays.stream(Form.values()).forEach(form -> tables.put(form, new IntList()));
    Arrays.stream(properties).forEach(property -> numbersByProperty.put(property, propertyCount++));
    // The engine would merge equivalent properties and turn chains into automata.
    IntList classAxioms = new IntList();
    for (int axiom : problem.getAxioms()) {
      Kind kind = terms.getKind(axiom);
      if (kind == Kind.SUB_OBJECT_PROPERTY || kind == Kind.PROPERTY_CHAIN) {
        addPropertyInclusion(
            Arrays.stream(terms.getOperands(axiom)).map(this::getPropertyNumber).toArray());
      } else {
        classAxioms.add(axiom);
      }
    }
    clauses =
        new Clausifier(
                problem.withAxioms(AxiomList.of(classAxioms.toArray())), false, () -> cancellation)
            .clauses;
    for (int property : properties) {
      int role = clauses.roles.findRole(property);
      if (role != ClauseIndex.NONE) {
        numbersByRole.put(role, getPropertyNumber(property));
      }
    }
    conceptsByAtom = new int[clauses.size()];
    Arrays.fill(conceptsByAtom, ClauseIndex.NONE);
    Arrays.stream(clauses.classAtoms.toArray()).forEach(this::internConcept);
    internConcept(ClauseIndex.TOP);
    findInlinedAtoms();
    readClauses();
    readAssertedEdges();
  }

  public int getConceptCount() {
    return conceptCount;
  }

  public int getPropertyCount() {
    return propertyCount;
  }

  /** The rows one after the other; some may repeat. */
  public int[] getTable(Form form) {
    return tables.get(form).toArray();
  }

  /** Takes the links of a chain, or one subproperty, followed by the superproperty. */
  private void addPropertyInclusion(int[] operands) {
    if (operands.length == 2) {
      addRow(Form.SUBPROPERTY, operands);
    }
    int prefix = operands[0];
    for (int i = 1; i < operands.length - 1; i++) {
      int longerPrefix = i == operands.length - 2 ? operands[i + 1] : propertyCount++;
      addRow(Form.CHAIN, prefix, operands[i], longerPrefix);
      prefix = longerPrefix;
    }
  }

  private void findInlinedAtoms() {
    for (int atom = 0; atom < clauses.size(); atom++) {
      for (int result : clauses.conjunctions[atom]) {
        inlineIfImpliesOnly(result, head -> head == ClauseIndex.BOTTOM || clauses.isClass(head));
      }
      if (clauses.getType(atom) == ClauseIndex.ALL
          && clauses.getFiller(atom) != ClauseIndex.BOTTOM) {
        inlineIfImpliesOnly(clauses.getFiller(atom), clauses::isClass);
      }
    }
  }

  private void inlineIfImpliesOnly(int atom, IntPredicate isPlainHead) {
    inlinedAtoms.set(
        atom,
        clauses.getPartners(atom).length == 0
            && Arrays.stream(clauses.getImplied(atom)).allMatch(isPlainHead));
  }

  private void readClauses() {
    for (int atom = 0; atom < clauses.size(); atom++) {
      if (clauses.getType(atom) == ClauseIndex.SOME
          && clauses.getType(clauses.getFiller(atom)) == ClauseIndex.SOME) {
        addImplication(clauses.getFiller(atom), clauses.getFiller(atom));
      }
      for (int head : inlinedAtoms.get(atom) ? IntList.NONE : clauses.getImplied(atom)) {
        addImplication(atom, head);
      }
      for (int partner : clauses.getPartners(atom)) {
        if (atom < partner) {
          addConjunction(atom, partner);
        }
      }
    }
  }

  private int[] getHeads(int atom) {
    return inlinedAtoms.get(atom) ? clauses.getImplied(atom) : new int[] {atom};
  }

  private void addImplication(int body, int head) {
    if (head == ClauseIndex.BOTTOM) {
      addRow(Form.DISJOINT, internConcept(body), internConcept(body));
    } else if (clauses.getType(head) == ClauseIndex.SOME) {
      addRow(
          Form.NF3,
          internConcept(body),
          numbersByRole.get(clauses.getRole(head)),
          internConcept(clauses.getFiller(head)));
    } else if (clauses.getType(head) == ClauseIndex.ALL) {
      // The engine writes ∃r.A ⊑ B as A ⊑ ∀r⁻.B.
      for (int superClass : getHeads(clauses.getFiller(head))) {
        addRow(
            Form.NF4,
            numbersByRole.get(clauses.roles.getInverse(clauses.getRole(head))),
            internConcept(body),
            internConcept(superClass));
      }
    } else {
      addRow(Form.NF1, internConcept(body), internConcept(head));
    }
  }

  private void addConjunction(int first, int second) {
    for (int head : getHeads(clauses.getConjunction(first, second))) {
      if (head == ClauseIndex.BOTTOM) {
        addRow(Form.DISJOINT, internConcept(first), internConcept(second));
      } else {
        addRow(Form.NF2, internConcept(first), internConcept(second), internConcept(head));
      }
    }
  }

  private void readAssertedEdges() {
    for (int subject = 0; subject < clauses.nominals.size(); subject++) {
      IntList edges = clauses.assertedEdges.getEdges(subject);
      for (int i = 0; i < edges.size(); i += 2) {
        int property = numbersByRole.get(edges.get(i));
        // The object lists the edge too, with the inverse role, which has no number.
        if (property != LongIntMap.ABSENT) {
          addRow(
              Form.NF3,
              internConcept(clauses.nominals.get(subject)),
              property,
              internConcept(clauses.nominals.get(edges.get(i + 1))));
        }
      }
    }
  }

  private int internConcept(int atom) {
    if (conceptsByAtom[atom] == ClauseIndex.NONE) {
      conceptsByAtom[atom] = conceptCount++;
    }
    return conceptsByAtom[atom];
  }

  /** An inverse gets here only as transitive, and then so is the named property. */
  private int getPropertyNumber(int property) {
    return numbersByProperty.get(factory.getNamedProperty(property));
  }

  private void addRow(Form form, int... row) {
    tables.get(form).addAll(row);
  }
}
