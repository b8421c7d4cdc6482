package org.r2o2.core.preprocess.problem;

import static org.r2o2.core.ir.TermTable.ABSENT;

import java.util.Arrays;
import java.util.Set;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;

/**
 * A task on interned axioms, with the classes and individuals that the answer covers. No array that
 * is passed in or returned may be modified.
 */
public final class Problem {
  private final Task task;
  private final TermTable terms;
  private final AxiomList axioms;
  private final int[] classes;
  private final int[] individuals;
  private final int conjectureClass;
  private volatile Expressivity expressivity;

  /**
   * Creates a problem on input axioms.
   *
   * @param classes the classes to classify, without owl:Thing and owl:Nothing; an answer refers to
   *     them and to the individuals by their keys, so none may be a fresh leaf
   * @param individuals all named individuals, because rules and keys apply to each of them
   */
  public Problem(Task task, TermTable terms, int[] axioms, int[] classes, int[] individuals) {
    this(task, terms, AxiomList.of(axioms), classes, individuals, ABSENT, null);
  }

  private Problem(
      Task task,
      TermTable terms,
      AxiomList axioms,
      int[] classes,
      int[] individuals,
      int conjectureClass,
      Expressivity expressivity) {
    this.task = task;
    this.terms = terms;
    this.axioms = axioms;
    this.classes = classes;
    this.individuals = individuals;
    this.conjectureClass = conjectureClass;
    this.expressivity = expressivity;
  }

  /** The same task on other axioms of the same table. */
  public Problem withAxioms(AxiomList newAxioms) {
    return new Problem(task, terms, newAxioms, classes, individuals, conjectureClass, null);
  }

  public Problem withTask(Task newTask) {
    return new Problem(newTask, terms, axioms, classes, individuals, conjectureClass, expressivity);
  }

  public Problem withClasses(int[] newClasses) {
    return new Problem(task, terms, axioms, newClasses, individuals, conjectureClass, expressivity);
  }

  public Problem withConjectureClass(int markerClass) {
    return new Problem(task, terms, axioms, classes, individuals, markerClass, expressivity);
  }

  /** The same problem on a copy of the table, to which another thread may then add terms. */
  public Problem copy() {
    return new Problem(
        task, terms.copy(), axioms, classes, individuals, conjectureClass, expressivity);
  }

  /** The same task without the assertions, rules and keys. */
  public Problem restrictToTbox() {
    return withAxioms(
        axioms.filter(
            axiom -> !terms.getKind(axiom).isAssertion() && !terms.getKind(axiom).isRuleOrKey()));
  }

  /** The same task on the core axioms that use only these constructs. */
  public Problem restrictTo(Set<Construct> constructs, CancellationToken cancellation) {
    return withAxioms(axioms.filterByIndex(getExpressivity(cancellation).selectWithin(constructs)));
  }

  public Task getTask() {
    return task;
  }

  public TermTable getTerms() {
    return terms;
  }

  /** The axioms; one that was derived from several sources occurs once for each. */
  public int[] getAxioms() {
    return axioms.asArray();
  }

  /** The axioms with their sources. */
  public AxiomList getAxiomList() {
    return axioms;
  }

  /** The classes that the answer covers; none for a consistency test. */
  public int[] getClasses() {
    return task == Task.CONSISTENCY ? IntList.NONE : classes;
  }

  public int[] getIndividuals() {
    return individuals;
  }

  /**
   * The class that holds wherever a <em>conjecture</em> applies, which is an axiom that a stronger
   * bound has added. {@link TermTable#ABSENT} if there is no conjecture.
   */
  public int getConjectureClass() {
    return conjectureClass;
  }

  /** Whether individuals affect the answer even if no axiom mentions them. */
  public boolean needsAllIndividuals() {
    return task == Task.REALISATION
        || Arrays.stream(getAxioms()).anyMatch(axiom -> terms.getKind(axiom).isRuleOrKey());
  }

  /**
   * The constructs of the axioms, which must be in the core language. The first call analyzes them,
   * and adds the inverses of properties to the table.
   */
  public Expressivity getExpressivity(CancellationToken cancellation) {
    if (expressivity == null) {
      expressivity = new Expressivity(terms, axioms, cancellation);
    }
    return expressivity;
  }
}
