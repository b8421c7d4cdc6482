package org.r2o2.qtableau;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.Threads;
import org.r2o2.owlapi.InterruptibleExecutor;
import org.r2o2.owlapi.OwlProblem;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** A problem instance on which Python trains and compares branching heuristics. */
public final class TrainingInstance {
  // The operators of a formula. Variables are numbered from 0, and junctions are followed by their
  // number of operands.
  public static final int NOT = -1;
  public static final int AND = -2;
  public static final int OR = -3;
  public static final int DIAMOND = -4;
  public static final int BOX = -5;

  private final BiFunction<BranchingHeuristic, ResourceLimits, String> solver;

  /** The result of one run. */
  public static final class Result {
    /** "satisfiable", "unsatisfiable" or the digest of a hierarchy; null if a limit was reached. */
    public final String answer;

    public final long branchPoints;

    public final double seconds;

    /** Ends a run that began at {@code startNanos}. */
    public Result(String answer, long branchPoints, long startNanos) {
      this.answer = answer;
      this.branchPoints = branchPoints;
      seconds = (System.nanoTime() - startNanos) / 1e9;
    }
  }

  private TrainingInstance(BiFunction<BranchingHeuristic, ResourceLimits, String> solver) {
    this.solver = solver;
  }

  /** The classification of an ontology, sorted so that the branch points are deterministic. */
  public static Problem createProblem(OWLOntology ontology) {
    List<OWLAxiom> axioms = new ArrayList<>(ontology.getLogicalAxioms(Imports.INCLUDED));
    List<OWLClass> classes = new ArrayList<>(ontology.getClassesInSignature(Imports.INCLUDED));
    classes.removeIf(OWLClass::isBuiltIn);
    Collections.sort(axioms);
    Collections.sort(classes);
    return OwlProblem.intern(
        Task.CLASSIFICATION,
        axioms,
        classes,
        new TreeSet<>(ontology.getIndividualsInSignature(Imports.INCLUDED)));
  }

  /** Creates an instance that classifies the ALCH axioms of {@code ontology}. */
  public static TrainingInstance fromOntology(OWLOntology ontology) {
    CancellationToken cancellation = new CancellationToken();
    Problem given = createProblem(ontology);
    Problem core = onLargeStack(() -> PreparedProblem.prepare(given, cancellation).getProblem());
    Problem part = core.restrictTo(TableauReasoner.ALCH, cancellation);
    part.getExpressivity(cancellation);
    return new TrainingInstance((heuristic, limits) ->
        new TableauReasoner(part.copy(), heuristic, limits).solve().getTaxonomy().digest());
  }

  /**
   * Creates an instance that tests the satisfiability of a formula of the modal logic K, as an ALC
   * concept. Unlike an OWL API expression, it preserves the order of operands.
   */
  public static TrainingInstance fromFormula(int[] postfix) {
    return new TrainingInstance((heuristic, limits) -> {
      UnfoldingRules rules = new UnfoldingRules(new BitSet[] {BitSet.valueOf(new long[] {1})});
      int[] label = {parsePostfix(postfix, rules.concepts)};
      boolean satisfiable = new Tableau(rules, heuristic, limits).findModel(label) != null;
      return satisfiable ? "satisfiable" : "unsatisfiable";
    });
  }

  /** Solves the instance. The heuristic is stateful and must be new. */
  public Result run(BranchingHeuristic heuristic, long maxBranchPoints, double timeoutSeconds) {
    CancellationToken cancellation = new CancellationToken();
    ResourceLimits limits = new ResourceLimits(maxBranchPoints, 0, cancellation);
    Future<?> timer = Threads.scheduleOnce((long) (1000 * timeoutSeconds), cancellation::cancel);
    try {
      return onLargeStack(() -> runTimed(heuristic, limits));
    } finally {
      timer.cancel(false);
    }
  }

  private Result runTimed(BranchingHeuristic heuristic, ResourceLimits limits) {
    long startNanos = System.nanoTime();
    String answer;
    try {
      answer = solver.apply(heuristic, limits);
    } catch (ResourceLimits.LimitExceededException | CancellationException e) {
      answer = null;
    }
    return new Result(answer, limits.branchPoints, startNanos);
  }

  private static <T> T onLargeStack(Supplier<T> work) {
    return new InterruptibleExecutor().run(work);
  }

  private static int parsePostfix(int[] postfix, ConceptTable concepts) {
    Map<Integer, Integer> atoms = new HashMap<>();
    IntList stack = new IntList();
    int position = 0;
    while (position < postfix.length) {
      int token = postfix[position++];
      if (token >= 0) {
        stack.add(atoms.computeIfAbsent(token, unused -> concepts.createAtom()));
      } else if (token == NOT) {
        stack.add(ConceptTable.not(stack.pop()));
      } else if (token == DIAMOND || token == BOX) {
        stack.add(token == BOX ? concepts.only(0, stack.pop()) : concepts.some(0, stack.pop()));
      } else {
        int first = stack.size() - postfix[position++];
        int[] operands = stack.toArrayFrom(first);
        stack.truncate(first);
        stack.add(token == AND ? concepts.and(operands) : concepts.or(operands));
      }
    }
    return stack.pop();
  }
}
