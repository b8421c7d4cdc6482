package org.r2o2.core.preprocess;

import org.r2o2.core.preprocess.data.DataAsIntegers;
import org.r2o2.core.preprocess.data.DataAsObjects;
import org.r2o2.core.preprocess.data.DataFamilies;
import org.r2o2.core.preprocess.data.DataObjectEncoding;
import org.r2o2.core.preprocess.data.UnknownDataRelaxation;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;

/**
 * A prepared problem after the encodings that may only give a bound: of rules and keys, of data,
 * and of the property chains that OWL 2 DL forbids. It records how it differs from its input.
 */
public final class EncodedProblem {
  private final PreparedProblem prepared;
  private final Target target;
  private final IntList approximatedSources;
  private Problem problem;
  private boolean hasAvoidableBound;
  private boolean differsOnlyByConjectures;
  private boolean chainsEliminated;
  private boolean boundsChains;

  /** Null if there was no rule or key. */
  private RuleRollUp ruleRollUp;

  private boolean hasEncodedData;
  private boolean hasUnknownData;

  /** The families that were encoded for the engine; null if there are none. */
  private DataFamilies encodedFamilies;

  /** What the encodings need to know about the components. */
  public interface Capabilities {
    /** Whether a component that accepts even irregular chains will get a problem like this. */
    boolean acceptsIrregularChains(Expressivity expressivity);

    /** Whether the axioms are known to have a model with an element that reaches no individual. */
    boolean hasSpareElement(Problem problem, CancellationToken cancellation);
  }

  /** Encodes a problem, and adds terms to its table. */
  public EncodedProblem(
      PreparedProblem prepared,
      Target target,
      Bound bound,
      Capabilities capabilities,
      CancellationToken cancellation) {
    this.prepared = prepared;
    this.target = target;
    approximatedSources = new IntList();
    problem = prepared.getProblem();
    if (problem.getExpressivity(cancellation).hasAny(Construct.RULE, Construct.KEY)) {
      ruleRollUp = new RuleRollUp(problem, target, bound, cancellation);
      problem = ruleRollUp.getResult();
      approximatedSources.addAll(ruleRollUp.getApproximatedSources());
      differsOnlyByConjectures = !ruleRollUp.confinesKeys();
      hasAvoidableBound = target != Target.HERMIT && !approximatedSources.isEmpty();
    }
    if (target == Target.ENGINE && prepared.hasUnknownData(cancellation)) {
      encodeUnknownData(bound, capabilities, cancellation);
    } else if (target != Target.ENGINE
        && problem.getExpressivity(cancellation).has(Construct.DATA)) {
      hasEncodedData = true;
      encodeData(bound, capabilities, cancellation);
    }
    Expressivity expressivity = problem.getExpressivity(cancellation);
    if (!capabilities.acceptsIrregularChains(expressivity)
        && !ChainElimination.isExact(expressivity, cancellation)) {
      ChainElimination elimination = new ChainElimination(problem, bound, cancellation);
      problem = elimination.getResult();
      chainsEliminated = true;
      boundsChains = elimination.getApproximatedSources().length > 0;
      // Without data and rules, ELK may take irregular chains as they are.
      hasAvoidableBound |=
          boundsChains && needsEngine(expressivity) && !expressivity.misusesComplexProperty();
      addApproximatedSources(elimination.getApproximatedSources());
    }
  }

  private EncodedProblem(EncodedProblem original, Task task) {
    prepared = original.prepared.withTask(task);
    problem = original.problem.withTask(task);
    target = original.target;
    approximatedSources = original.approximatedSources;
    hasAvoidableBound = original.hasAvoidableBound;
    differsOnlyByConjectures = original.differsOnlyByConjectures;
    chainsEliminated = original.chainsEliminated;
    boundsChains = original.boundsChains;
    ruleRollUp = original.ruleRollUp;
    hasEncodedData = original.hasEncodedData;
    hasUnknownData = original.hasUnknownData;
    encodedFamilies = original.encodedFamilies;
  }

  /** The same encoding for another task; the input must not have been reduced to a module. */
  public EncodedProblem withTask(Task task) {
    return new EncodedProblem(this, task);
  }

  public Problem getProblem() {
    return problem;
  }

  public PreparedProblem getPreparedProblem() {
    return prepared;
  }

  /** Whether an unknown value or datatype is left that the engine cannot take. */
  public boolean hasUnknownData() {
    return hasUnknownData;
  }

  public Target getTarget() {
    return target;
  }

  /** Whether the problem has data, rules or keys as only the engine takes them. */
  public boolean needsEngine(CancellationToken cancellation) {
    return needsEngine(problem.getExpressivity(cancellation));
  }

  private boolean needsEngine(Expressivity expressivity) {
    return target == Target.ENGINE
        && expressivity.hasAny(Construct.DATA, Construct.RULE, Construct.KEY);
  }

  /** Whether the problem is equivalent to its input, and not only a bound. */
  public boolean isExact() {
    return approximatedSources.isEmpty() && !hasAvoidableBound;
  }

  /** Whether every answer that is derived without the conjecture class holds for the input too. */
  public boolean differsOnlyByConjectures() {
    return differsOnlyByConjectures;
  }

  /** See {@link Problem#getConjectureClass}. */
  public int getConjectureClass() {
    return problem.getConjectureClass();
  }

  /** Whether the encoding for the next {@link Target} may be closer to the input. */
  public boolean hasAvoidableBound() {
    return hasAvoidableBound;
  }

  /** Whether irregular chains, or complex properties that should be simple, are only bounded. */
  public boolean boundsChains() {
    return boundsChains;
  }

  /** The source axioms that could only be bounded. */
  public int[] getApproximatedSources() {
    return approximatedSources.toArray();
  }

  /**
   * A translator for later input, or null if there can be none: the input was reduced to a part of
   * its axioms, chains had to be eliminated, or it was encoded for delegates.
   */
  public IncrementalPreprocessor createIncrementalPreprocessor(CancellationToken cancellation) {
    Expressivity expressivity = problem.getExpressivity(cancellation);
    if (!prepared.complete
        || chainsEliminated
        || hasEncodedData
        || target != Target.ENGINE && ruleRollUp != null) {
      return null;
    }
    return new IncrementalPreprocessor(
        prepared, expressivity.getRoleBox(), ruleRollUp, encodedFamilies);
  }

  /** The theory of datatypes needs known sets of values, so the other families become objects. */
  private void encodeUnknownData(
      Bound bound, Capabilities capabilities, CancellationToken cancellation) {
    DataFamilies families = DataFamilies.withUnknowns(problem, cancellation);
    encodedFamilies = families;
    if (tryEncodeAsObjects(families, bound, true, capabilities, cancellation)) {
      return;
    }
    // Without a spare element, the models of the encoding are still models of its input.
    Problem stronger =
        DataAsObjects.encode(
            problem,
            new DataObjectEncoding(problem.getTerms(), families, Bound.STRONGER),
            unused -> true,
            cancellation);
    hasUnknownData = stronger == null;
    if (stronger != null) {
      problem =
          bound == Bound.STRONGER ? stronger : UnknownDataRelaxation.relax(problem, cancellation);
      hasAvoidableBound = true;
      differsOnlyByConjectures = false;
    }
  }

  private boolean tryEncodeAsObjects(
      DataFamilies families,
      Bound bound,
      boolean acceptsBounds,
      Capabilities capabilities,
      CancellationToken cancellation) {
    DataObjectEncoding encoding = new DataObjectEncoding(problem.getTerms(), families, bound);
    Problem encoded =
        DataAsObjects.encode(
            problem,
            encoding,
            part -> capabilities.hasSpareElement(part, cancellation),
            cancellation);
    if (encoded == null || !acceptsBounds && !encoding.isExact()) {
      return false;
    }
    hasAvoidableBound |= !encoding.isExact();
    differsOnlyByConjectures &= encoding.isExact();
    problem = encoded;

    return true;
  }

  /** Afterwards every datatype is a range of integers or has no definition. */
  private void encodeData(Bound bound, Capabilities capabilities, CancellationToken cancellation) {
    boolean eager = target == Target.ANY_DELEGATE;
    DataFamilies families = new DataFamilies(problem, eager, cancellation);
    if ((eager || !families.hasUnknownValues())
        && tryEncodeAsObjects(families, bound, eager, capabilities, cancellation)) {
      return;
    }
    DataFamilies exactFamilies =
        families.isSampled() ? new DataFamilies(problem, false, cancellation) : families;
    DataAsIntegers integers = new DataAsIntegers(problem, exactFamilies, bound, cancellation);
    problem = integers.encode();
    addApproximatedSources(integers.getApproximatedSources());
  }

  private void addApproximatedSources(int[] sources) {
    approximatedSources.addAll(sources);
    differsOnlyByConjectures &= sources.length == 0;
  }
}
