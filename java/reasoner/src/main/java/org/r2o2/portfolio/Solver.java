package org.r2o2.portfolio;

import static org.r2o2.core.ir.TermTable.TOP_OBJECT_PROPERTY;

import java.util.Arrays;
import java.util.List;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.EncodedProblem;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.Target;
import org.r2o2.core.preprocess.modules.ModuleExtractor;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.race.Outcome;
import org.r2o2.portfolio.saturation.Saturation;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.ClassTaxonomies;

/**
 * Answers a problem in any part of OWL 2. Where no component accepts an exact encoding of the
 * axioms, it solves a weaker and a stronger bound and compares the answers.
 */
public final class Solver {
  private static final int MIN_CLASSES_FOR_SAMPLE = 10_000;
  private static final int SAMPLE_SIZE = 100;

  private final Scheduler scheduler;

  /** False in the solver that takes over from the engine. */
  private final boolean usesEngineFirst;

  public Solver(Scheduler scheduler) {
    this(scheduler, scheduler.startsWithEngine());
  }

  private Solver(Scheduler scheduler, boolean usesEngineFirst) {
    this.scheduler = scheduler;
    this.usesEngineFirst = usesEngineFirst;
  }

  /** The constructs of a whole ontology as the delegates would get it. */
  public Expressivity analyzeForDelegates(Problem input, CancellationToken cancellation) {
    return new Solver(scheduler, false)
        .encode(input, cancellation)
        .getProblem()
        .getExpressivity(cancellation);
  }

  /**
   * Whether a realisation of the result of {@link #encode} may need search, and can have rivals.
   */
  public boolean benefitsFromRace(EncodedProblem stronger) {
    Expressivity expressivity = stronger.getProblem().getExpressivity(new CancellationToken());
    return scheduler.planner.forced == null
        && stronger.isExact()
        && !RacePlanner.isTiny(expressivity)
        && !expressivity.hasAny(Construct.RULE, Construct.KEY)
        && expressivity.hasAny(
            Construct.DISJUNCTION, Construct.NEGATED_CONDITION, Construct.AT_MOST);
  }

  /** What {@link #solve} would do with a whole ontology, without running a component. */
  public RacePreview preview(Problem input, CancellationToken cancellation) {
    EncodedProblem encoded = encode(input, cancellation);
    return new RacePreview(
        scheduler,
        encoded.getProblem(),
        encoded.needsEngine(cancellation) ? createEncoder(encoded.getPreparedProblem()) : null,
        cancellation);
  }

  /** A superset of the values that built-ins compute in every model of a consistent ontology. */
  public List<DataValue> findComputedValues(Problem input, CancellationToken cancellation) {
    EncodedProblem stronger =
        new EncodedProblem(
            PreparedProblem.prepare(input, cancellation),
            Target.ENGINE,
            Bound.STRONGER,
            scheduler,
            cancellation);
    List<DataValue> values = Saturation.findComputedValues(stronger.getProblem(), cancellation);
    if (values == null) {
      throw new UnsupportedAxiomsException(
          "the values that these rules compute could not be determined",
          input.getTerms(),
          Arrays.stream(input.getAxioms())
              .filter(axiom ->
                  input
                      .getTerms()
                      .hasSubterm(axiom, term -> input.getTerms().getKind(term) == Kind.BUILT_IN))
              .toArray());
    }
    return values;
  }

  /** Prepares a whole ontology and encodes its stronger bound, which components get first. */
  public EncodedProblem encode(Problem input, CancellationToken cancellation) {
    return encodeStrongerBound(PreparedProblem.prepare(input, cancellation), cancellation);
  }

  /** Solves any task for the result of {@link #encode}. */
  public Outcome solve(EncodedProblem stronger, Task task, CancellationToken cancellation) {
    EncodedProblem encoded = stronger.withTask(task);
    PreparedProblem prepared = encoded.getPreparedProblem();
    Outcome outcome =
        !encoded.isExact() && hasSeparableRules(prepared.getProblem(), cancellation)
            ? solveRulesSeparately(prepared, cancellation)
            : solveBetweenBounds(encoded, cancellation);
    return outcome.withPreparedProblem(prepared);
  }

  /**
   * Classifies a whole ontology.
   *
   * @param consistent whether the axioms are known to be consistent
   */
  public Outcome classify(Problem input, boolean consistent, CancellationToken cancellation) {
    if (consistent && isMostlyAssertions(input) && !hasTopPropertyInAbox(input)) {
      PreparedProblem tbox = PreparedProblem.prepare(input.restrictToTbox(), cancellation);
      if (isIndependentOfAbox(tbox.getProblem(), cancellation)) {
        return solvePrepared(tbox, cancellation);
      }
    }
    return solvePrepared(PreparedProblem.prepare(input, cancellation), cancellation);
  }

  /**
   * Answers a problem that may concern only a module of the ontology.
   *
   * @param consistent whether the axioms are known to be consistent
   */
  public Outcome query(Problem input, boolean consistent, CancellationToken cancellation) {
    // Assertions are in every module, so extracting one would gain little.
    PreparedProblem prepared =
        input.getTask() != Task.CLASSIFICATION && isMostlyAssertions(input)
            ? PreparedProblem.prepare(input, cancellation)
            : PreparedProblem.prepareModule(input, cancellation);
    Problem problem = prepared.getProblem();
    if (problem.getTask() == Task.CONSISTENCY && problem.getAxioms().length == 0) {
      return new Outcome(Answer.ofConsistency(true), "r2o2", null, List.of())
          .withPreparedProblem(prepared);
    }
    return solvePrepared(
        consistent && isIndependentOfAbox(problem, cancellation)
            ? prepared.restrictTo(problem.restrictToTbox())
            : prepared,
        cancellation);
  }

  /** Through the top property, a class assertion or a rule can constrain every element. */
  private static boolean hasTopPropertyInAbox(Problem input) {
    TermTable terms = input.getTerms();
    return Arrays.stream(input.getAxioms())
        .filter(axiom ->
            terms.getKind(axiom) == Kind.CLASS_ASSERTION || terms.getKind(axiom).isRuleOrKey())
        .anyMatch(axiom -> terms.hasSubterm(axiom, term -> term == TOP_OBJECT_PROPERTY));
  }

  private static boolean isMostlyAssertions(Problem problem) {
    int[] axioms = problem.getAxioms();
    TermTable terms = problem.getTerms();
    return problem.getIndividuals().length > 0
        && 2 * Arrays.stream(axioms).filter(axiom -> terms.getKind(axiom).isAssertion()).count()
            > axioms.length;
  }

  /** Without nominals, individuals affect the class hierarchy only by making it inconsistent. */
  private static boolean isIndependentOfAbox(Problem problem, CancellationToken cancellation) {
    return problem.getTask() == Task.CLASSIFICATION
        && !problem.getExpressivity(cancellation).has(Construct.NOMINAL);
  }

  /** Two runs of a fast component usually beat one of HermiT, unless they need a process. */
  private boolean prefersBounds(Problem problem, CancellationToken cancellation) {
    return scheduler.prefersEngine() || !RacePlanner.isTiny(problem.getExpressivity(cancellation));
  }

  private boolean hasSeparableRules(Problem problem, CancellationToken cancellation) {
    return prefersBounds(problem, cancellation)
        && problem.getExpressivity(cancellation).hasAny(Construct.RULE, Construct.KEY)
        && isIndependentOfAbox(problem, cancellation);
  }

  private EncodedProblem encodeStrongerBound(
      PreparedProblem prepared, CancellationToken cancellation) {
    EncodedProblem direct =
        usesEngineFirst
            ? new EncodedProblem(prepared, Target.ENGINE, Bound.STRONGER, scheduler, cancellation)
            : null;
    if (direct != null && !direct.hasUnknownData()) {
      return direct;
    }
    Target target =
        prefersBounds(prepared.getProblem(), cancellation) ? Target.ANY_DELEGATE : Target.HERMIT;
    return new EncodedProblem(prepared, target, Bound.STRONGER, scheduler, cancellation);
  }

  private Outcome solveEncoded(EncodedProblem encoded, CancellationToken cancellation) {
    if (!encoded.needsEngine(cancellation)) {
      return scheduler.solve(encoded.getProblem(), cancellation);
    }
    return scheduler.solveWithEngine(
        encoded.getProblem(), createEncoder(encoded.getPreparedProblem()), cancellation);
  }

  private static EncodingComponent.Encoder createEncoder(PreparedProblem prepared) {
    return new EncodingComponent.Encoder() {
      @Override
      public Problem encode(Scheduler delegates, Problem problem, CancellationToken cancellation) {
        Solver solver = new Solver(delegates, false);
        Problem first =
            solver.hasSeparableRules(problem, cancellation) ? problem.restrictToTbox() : problem;
        return solver.encodeStrongerBound(prepared.restrictTo(first), cancellation).getProblem();
      }

      @Override
      public Outcome solve(Scheduler delegates, Problem problem, CancellationToken cancellation) {
        return new Solver(delegates, false)
            .solvePrepared(prepared.restrictTo(problem), cancellation);
      }
    };
  }

  private Outcome solvePrepared(PreparedProblem prepared, CancellationToken cancellation) {
    Outcome outcome =
        hasSeparableRules(prepared.getProblem(), cancellation)
            ? solveRulesSeparately(prepared, cancellation)
            : solveBetweenBounds(encodeStrongerBound(prepared, cancellation), cancellation);
    return outcome.withPreparedProblem(prepared);
  }

  /** Tests the consistency of the ABox with its rules and keys, and then classifies the TBox. */
  private Outcome solveRulesSeparately(PreparedProblem prepared, CancellationToken cancellation) {
    Problem problem = prepared.getProblem();
    Problem abox =
        new ModuleExtractor(problem, cancellation).extractModule().withTask(Task.CONSISTENCY);
    Outcome consistency = solvePrepared(prepared.restrictTo(abox), cancellation);
    if (!consistency.getAnswer().isConsistent()) {
      return consistency.withAnswer(
          Answer.ofHierarchy(
              ClassTaxonomies.createInconsistent(new OwlProblem(problem).getClasses())));
    }
    return solvePrepared(prepared.restrictTo(problem.restrictToTbox()), cancellation)
        .withDoubt(consistency.getDoubt());
  }

  /**
   * Throws if the bounds of a large classification differ on the module of a few classes, which
   * takes a fraction of the time.
   */
  private void refuseOnSample(PreparedProblem prepared, CancellationToken cancellation) {
    Problem problem = prepared.getProblem();
    int[] classes = problem.getClasses();
    if (problem.getTask() == Task.CLASSIFICATION && classes.length >= MIN_CLASSES_FOR_SAMPLE) {
      int[] sample = new int[SAMPLE_SIZE];
      Arrays.setAll(sample, index -> classes[index * (classes.length / SAMPLE_SIZE)]);
      Problem module = new ModuleExtractor(problem, cancellation).extractModule(sample);
      solvePrepared(prepared.restrictTo(module.withClasses(sample)), cancellation);
    }
  }

  /** The answer on which both bounds agree. */
  private Outcome solveBetweenBounds(EncodedProblem stronger, CancellationToken cancellation) {
    Problem problem = stronger.getProblem();
    if (stronger.boundsChains() && !scheduler.mayApproximate()) {
      refuseOnSample(stronger.getPreparedProblem(), cancellation);
    }
    Outcome upper = solveEncoded(stronger, cancellation);
    if (stronger.isExact()
        || stronger.differsOnlyByConjectures() && upper.getAnswer().needsNoConjecture()) {
      return upper;
    }
    if (problem.getTask() == Task.CONSISTENCY && upper.getAnswer().isConsistent()) {
      return upper;
    }
    PreparedProblem prepared = stronger.getPreparedProblem();
    EncodedProblem weaker =
        new EncodedProblem(prepared, stronger.getTarget(), Bound.WEAKER, scheduler, cancellation);
    Outcome lower = solveEncoded(weaker, cancellation);
    if (lower.getAnswer().findDifferences(upper.getAnswer(), 1).isEmpty()) {
      return lower.withDoubt(upper.getDoubt());
    }
    if (scheduler.mayApproximate() || lower.getDoubt() != null) {
      return lower.withDoubt("some axioms were used only in part");
    }
    if (stronger.hasAvoidableBound()) {
      Target next = stronger.getTarget() == Target.ENGINE ? Target.ANY_DELEGATE : Target.HERMIT;
      return solveBetweenBounds(
          new EncodedProblem(prepared, next, Bound.STRONGER, scheduler, cancellation),
          cancellation);
    }
    if (scheduler.prefersEngine() && !scheduler.startsWithEngine()) {
      EncodedProblem exact =
          new EncodedProblem(prepared, Target.ENGINE, Bound.STRONGER, scheduler, cancellation);
      if (exact.isExact()
          && !exact.hasUnknownData()
          && exact.getProblem().getExpressivity(cancellation).has(Construct.BUILT_IN)) {
        // Only the engine is trusted with this, which is enough for paper mode and not for verify
        // mode.
        return scheduler.solve(exact.getProblem(), cancellation);
      }
    }
    throw new UnsupportedAxiomsException(
        "the answer depends on axioms outside OWL 2 DL (unknown SWRL built-ins, irregular property chains,"
            + " a transitive or chained property where a simple one is needed, or a literal that is"
            + " ill-formed or has an undefined datatype)",
        problem.getTerms(),
        stronger.getApproximatedSources());
  }
}
