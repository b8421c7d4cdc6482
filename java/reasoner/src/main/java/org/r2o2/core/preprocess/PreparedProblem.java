package org.r2o2.core.preprocess;

import java.util.Map;
import org.r2o2.core.preprocess.data.DataRelevance;
import org.r2o2.core.preprocess.data.DataSimplifier;
import org.r2o2.core.preprocess.modules.ModuleExtractor;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * The result of the exact passes that every problem goes through: an equivalent problem in the core
 * language, without the data that cannot affect an answer.
 */
public final class PreparedProblem {
  private final Problem problem;

  /** Whether the problem has all the input axioms, and is not a module or another part of them. */
  final boolean complete;

  final Map<Integer, IntSet> definitionsByDatatype;
  final int hubIndividual;
  final DataRelevance dataRelevance;

  private PreparedProblem(Problem input, boolean complete, CancellationToken cancellation) {
    this.complete = complete;
    definitionsByDatatype = Normalizer.findDefinitions(input);
    Normalizer normalizer =
        new Normalizer(
            input.getTerms(), input.getIndividuals(), definitionsByDatatype, cancellation);
    Problem normalized = input.withAxioms(normalizer.rewriteAll(input.getAxiomList()));
    hubIndividual = normalizer.getHubIndividual();
    if (!complete) {
      // Assertions are in every module, and with them everything that follows for individuals.
      int[] seeds = input.getTask() == Task.CLASSIFICATION ? input.getClasses() : IntList.NONE;
      normalized = new ModuleExtractor(normalized, cancellation).extractModule(seeds);
    }
    dataRelevance = new DataRelevance(normalized, cancellation);
    problem = DataSimplifier.simplify(normalized, dataRelevance, cancellation);
  }

  private PreparedProblem(PreparedProblem original, Problem problem, boolean complete) {
    this.problem = problem;
    this.complete = complete;
    definitionsByDatatype = original.definitionsByDatatype;
    hubIndividual = original.hubIndividual;
    dataRelevance = original.dataRelevance;
  }

  /** Prepares all the axioms, so that the result serves every task. */
  public static PreparedProblem prepare(Problem input, CancellationToken cancellation) {
    return new PreparedProblem(input, true, cancellation);
  }

  /** Prepares only the module that determines the answer to the problem's own task. */
  public static PreparedProblem prepareModule(Problem input, CancellationToken cancellation) {
    return new PreparedProblem(input, false, cancellation);
  }

  /** Like {@link #getIllFormedLiterals}, but also for input that has unsupported facets. */
  public static Map<Integer, IntSet> findIllFormedLiterals(
      Problem input, CancellationToken cancellation) {
    return new DataRelevance(Normalizer.normalize(input, cancellation), cancellation)
        .getIllFormedLiterals();
  }

  /** The prepared form of a problem that has a subset of the axioms of {@link #getProblem}. */
  public PreparedProblem restrictTo(Problem part) {
    return new PreparedProblem(this, part, false);
  }

  PreparedProblem withTask(Task task) {
    return new PreparedProblem(this, problem.withTask(task), complete);
  }

  public Problem getProblem() {
    return problem;
  }

  /** Whether a literal or datatype without a known meaning can affect the answer. */
  boolean hasUnknownData(CancellationToken cancellation) {
    return dataRelevance.hasUnknowns() && new DataRelevance(problem, cancellation).hasUnknowns();
  }

  /** For each source axiom that has any, the literals that their own datatypes reject. */
  public Map<Integer, IntSet> getIllFormedLiterals() {
    return dataRelevance.getIllFormedLiterals();
  }

  /**
   * The literals outside data property assertions that may be values of the property: those that
   * occur with a property of its family. Axioms that are added later are not covered.
   */
  public int[] getLiteralCandidates(int dataProperty, CancellationToken cancellation) {
    return dataRelevance.getConstants(dataProperty, cancellation);
  }

  /** The candidates that suffice beside the assertions and the values that the engine finds. */
  public int[] getDemandedLiterals(int dataProperty) {
    return dataRelevance.getDemandedConstants(dataProperty);
  }
}
