package org.r2o2.core.clauses;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.UndoLog;

/** Translates axioms of the core language into clauses. */
public final class Clausifier {
  /** How many predecessors of individuals the at-most restrictions may name in all. */
  public static final int RESERVED_NOMINAL_COUNT = 24;

  public final ClauseIndex clauses;
  public final Signature signature;

  /** An individual that no clause mentions, which can play any one element. */
  public final int spareIndividual;

  private final TermTable terms;
  private final ClauseWriter writer;
  private final AtomFactory atoms;
  private final ConceptCompiler concepts;

  /** Null without rules and keys. */
  private RulePredicates predicates;

  /**
   * Translates a problem.
   *
   * @param hasAllLetters whether queries and edits may create edges in any role of a chain
   * @param cancellation supplies the token of the call in progress
   */
  public Clausifier(
      Problem problem, boolean hasAllLetters, Supplier<CancellationToken> cancellation) {
    this(problem, hasAllLetters, cancellation, null);
  }

  /** The same, and records the source of each clause in {@code origins}, unless that is null. */
  public Clausifier(
      Problem problem,
      boolean hasAllLetters,
      Supplier<CancellationToken> cancellation,
      ClauseOrigins origins) {
    CancellationToken token = cancellation.get();
    Expressivity expressivity = problem.getExpressivity(token);
    RoleBox box = expressivity.getRoleBox();
    UndoLog undoLog = new UndoLog();
    terms = problem.getTerms();
    RoleHierarchy roles = new RoleHierarchy(box, terms, undoLog);
    clauses =
        new ClauseIndex(roles, new PathAutomata(box, roles, hasAllLetters, cancellation), undoLog);
    writer = new ClauseWriter(clauses, origins);
    atoms = new AtomFactory(clauses, writer);
    clauses.data = new DataAtoms(problem, writer, undoLog);
    signature = new Signature(clauses, atoms, terms.size());
    concepts = new ConceptCompiler(clauses, writer, atoms, signature);
    for (int term : problem.getClasses()) {
      signature.declareClass(term);
    }
    AxiomList axioms = problem.getAxiomList();
    for (int i = 0; i < axioms.size(); i++) {
      token.throwIfCancelled();
      writer.setSource(axioms.getSource(i));
      translateAxiom(axioms.get(i));
    }
    writer.setSource(TermTable.ABSENT);
    for (int i = 0;
        expressivity.countsPredecessorsOfNominals() && i < RESERVED_NOMINAL_COUNT;
        i++) {
      clauses.reservedNominals.add(signature.createNominal(TermTable.ABSENT));
    }
    spareIndividual = clauses.getIndividual(signature.createNominal(TermTable.ABSENT));
    if (problem.getConjectureClass() != TermTable.ABSENT) {
      clauses.conjectureAtom = signature.findAtom(problem.getConjectureClass());
    }
    if (expressivity.hasAny(Construct.RULE, Construct.KEY)) {
      compileRules(problem, box);
    }
    writer.finishInitialClauses();
  }

  public ClauseDelta addAxioms(int[] axioms) {
    return writer.recordDelta(
        false,
        () -> {
          Arrays.stream(axioms).forEach(this::translateAxiom);
          if (predicates != null) {
            predicates.addMarkers();
          }
        });
  }

  /** Translates the axioms again, and removes each implication instead of adding it. */
  public ClauseDelta removeAxioms(int[] axioms) {
    return writer.recordDelta(true, () -> Arrays.stream(axioms).forEach(this::translateAxiom));
  }

  /** Returns an atom that implies the concept. Its clauses last until the current scope ends. */
  public int compileQuery(SignedConcept concept) {
    if (!clauses.undoLog.isRecording()) {
      throw new IllegalStateException("a query needs a scope");
    }
    return concepts.compileHead(concept);
  }

  /** Returns an atom for a loop in a role that has edges, until the current scope ends. */
  public int compileLoop(int role) {
    return atoms.internAtLeast(1, role, ClauseIndex.SELF);
  }

  private void translateAxiom(int axiom) {
    switch (terms.getKind(axiom)) {
      case SUBCLASS_OF:
        translateInclusion(terms.getOperand(axiom, 0), terms.getOperand(axiom, 1));
        break;
      case EQUIVALENT_CLASSES:
        translateEquivalence(terms.getOperands(axiom));
        break;
      case DISJOINT_CLASSES:
        translateDisjointness(terms.getOperands(axiom));
        break;
      case CLASS_ASSERTION:
        concepts.addInclusion(internNominal(axiom, 1), toConcept(terms.getOperand(axiom, 0), true));
        break;
      case OBJECT_ASSERTION:
        int role = clauses.roles.internRole(terms.getOperand(axiom, 0));
        if (!writer.isInitial()) {
          clauses.automata.requireLetter(role);
        }
        writer.addEdge(
            clauses.getIndividual(internNominal(axiom, 1)),
            role,
            clauses.getIndividual(internNominal(axiom, 2)));
        break;
      case SAME_INDIVIDUAL:
        for (int i = 1; i < terms.getOperandCount(axiom); i++) {
          writer.addImplication(internNominal(axiom, 0), internNominal(axiom, i));
          writer.addImplication(internNominal(axiom, i), internNominal(axiom, 0));
        }
        break;
      case DIFFERENT_INDIVIDUALS:
        atoms.addDisjointness(
            IntList.of(
                Arrays.stream(terms.getOperands(axiom)).map(signature::internNominal).toArray()));
        break;
      case DISJOINT_OBJECT_PROPERTIES:
        requireInitial();
        clauses.roles.addDisjointGroup(
            Arrays.stream(terms.getOperands(axiom)).map(clauses.roles::internRole).toArray());
        break;
      case DATA_ASSERTION:
        writer.addImplication(internNominal(axiom, 1), clauses.data.internAssertedValue(axiom));
        break;
      case SUB_DATA_PROPERTY:
      case DISJOINT_DATA_PROPERTIES:
      case RULE:
      case HAS_KEY:
      case SUB_OBJECT_PROPERTY:
      case PROPERTY_CHAIN:
        requireInitial();
        break;
      default:
        throw new IllegalArgumentException(
            "cannot clausify an axiom of kind " + terms.getKind(axiom));
    }
  }

  private void compileRules(Problem problem, RoleBox box) {
    predicates = new RulePredicates(problem, box, clauses, writer, atoms, concepts, signature);
    AxiomList axioms = problem.getAxiomList();
    for (int i = 0; i < axioms.size(); i++) {
      if (terms.getKind(axioms.get(i)) == Kind.RULE) {
        new RuleCompiler(predicates, axioms.get(i), axioms.getSource(i)).compile();
      } else if (terms.getKind(axioms.get(i)) == Kind.HAS_KEY) {
        predicates.addKey(axioms.get(i), axioms.getSource(i));
      }
    }
    predicates.finish();
  }

  private void translateInclusion(int subClass, int superClass) {
    if (terms.getKind(subClass) == Kind.CLASS) {
      concepts.addInclusion(signature.internClass(subClass), toConcept(superClass, true));
    } else {
      concepts.addClause(
          ClauseIndex.TOP, List.of(toConcept(subClass, false), toConcept(superClass, true)));
    }
  }

  private void translateEquivalence(int[] operands) {
    // A named class as the hub makes each inclusion from it a told one.
    int hub =
        Arrays.stream(operands)
            .filter(operand -> terms.getKind(operand) == Kind.CLASS)
            .findFirst()
            .orElse(operands[0]);
    for (int operand : operands) {
      if (operand != hub) {
        translateInclusion(hub, operand);
        translateInclusion(operand, hub);
      }
    }
  }

  private void translateDisjointness(int[] operands) {
    if (operands.length == 2) {
      concepts.addClause(
          ClauseIndex.TOP, List.of(toConcept(operands[0], false), toConcept(operands[1], false)));
    } else {
      atoms.addDisjointness(
          IntList.of(
              Arrays.stream(operands)
                  .map(operand -> concepts.compileExactBody(toConcept(operand, true)))
                  .toArray()));
    }
  }

  private void requireInitial() {
    if (!writer.isInitial()) {
      throw new RecompileException("the property hierarchy, a rule or a key has changed");
    }
  }

  private int internNominal(int axiom, int operandIndex) {
    return signature.internNominal(terms.getOperand(axiom, operandIndex));
  }

  private SignedConcept toConcept(int expression, boolean isPositive) {
    return new SignedConcept(terms, expression, isPositive);
  }
}
