package org.r2o2.portfolio.saturation;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.engine.SecondEngine;
import org.r2o2.core.preprocess.EncodedProblem;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.Target;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.saturation.HeapFullException;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.semanticweb.owlapi.model.OWLClass;

/**
 * R2O2's own engine as a component. It answers only with a certificate, or says what stays open.
 */
public final class Saturation implements Component {
  private static final int MIN_LARGE_ASSERTION_COUNT = 100_000;

  private static final EncodedProblem.Capabilities ENGINE_CAPABILITIES =
      new EncodedProblem.Capabilities() {
        @Override
        public boolean acceptsIrregularChains(Expressivity expressivity) {
          return false;
        }

        @Override
        public boolean hasSpareElement(Problem problem, CancellationToken cancellation) {
          return Saturation.hasSpareElement(problem, cancellation);
        }
      };

  /** The engine has settled only some of the classes. */
  public static final class PartialResultException extends HandOverException {
    private static final long serialVersionUID = 1;

    private final transient Answer partialAnswer;
    private final transient List<OWLClass> openClasses;

    PartialResultException(Answer partialAnswer, List<OWLClass> openClasses, String cause) {
      super("left " + openClasses.size() + " of the classes open: " + cause);
      this.partialAnswer = partialAnswer;
      this.openClasses = openClasses;
    }

    /** The hierarchy, in which the open classes may lack superclasses. */
    public Answer getPartialAnswer() {
      return partialAnswer;
    }

    public List<OWLClass> getOpenClasses() {
      return openClasses;
    }
  }

  public Saturation() {}

  /** Encodes a bound of a problem for the engine, where no other component will take over. */
  public static EncodedProblem encode(
      PreparedProblem prepared, Bound bound, CancellationToken cancellation) {
    return new EncodedProblem(prepared, Target.ENGINE, bound, ENGINE_CAPABILITIES, cancellation);
  }

  /** Whether the engine finds a model with an element from which no individual can be reached. */
  public static boolean hasSpareElement(Problem problem, CancellationToken cancellation) {
    try {
      Engine engine = new Engine(problem, false, 0, cancellation);
      return engine.call(cancellation, engine::hasAnonymousComponent);
    } catch (IncompleteException e) {
      return false;
    }
  }

  /** The values that rules have computed in the search for a model; null if it finds none. */
  public static List<DataValue> findComputedValues(
      Problem problem, CancellationToken cancellation) {
    try {
      Engine engine = new Engine(problem, false, 0, cancellation);
      return engine.isConsistent() ? engine.dataValues.listUnspelledValues() : null;
    } catch (IncompleteException e) {
      return null;
    }
  }

  @Override
  public String getName() {
    return SaturationAnswers.COMPONENT_NAME;
  }

  @Override
  public String distrust(Expressivity expressivity) {
    return null;
  }

  @Override
  public Answer solve(Problem problem, Resources resources, CancellationToken cancellation) {
    ResourceBudget budget = new ResourceBudget(resources.getMemoryMegabytes(), cancellation);
    Supplier<SearchStrategy> strategyFactory =
        () -> SearchStrategy.createDefault(resources.usesModels());
    return solveWith(
        () -> resources.getEngineProvider().getEngine(problem, budget, strategyFactory.get()),
        new SecondEngine(problem, strategyFactory),
        problem,
        resources,
        cancellation);
  }

  /** Solves with the supplied engine, which {@code secondEngine} helps to classify unless null. */
  static Answer solveWith(
      Supplier<Engine> engineFactory,
      SecondEngine secondEngine,
      Problem problem,
      Resources resources,
      CancellationToken cancellation) {
    try {
      Engine engine = engineFactory.get();
      Answer answer = engine.callOnAbox(cancellation, () -> solve(engine, secondEngine, problem));
      return engine.isConjectureUsed() ? answer : answer.withoutConjectures();
    } catch (IncompleteException e) {
      if (e instanceof HeapFullException
          && resources.getMemoryMegabytes() > 0
          && hasManyAssertions(problem)) {
        throw new OutOfMemoryError(
            "the assertions do not fit into " + resources.getMemoryMegabytes() + " MB");
      }
      throw new HandOverException("certified nothing: " + e.getMessage());
    }
  }

  /** Every delegate needs more memory for these than the engine does, and has the same limit. */
  private static boolean hasManyAssertions(Problem problem) {
    return Arrays.stream(problem.getAxioms())
            .filter(axiom -> problem.getTerms().getKind(axiom).isAssertion())
            .count()
        >= MIN_LARGE_ASSERTION_COUNT;
  }

  private static Answer solve(Engine engine, SecondEngine secondEngine, Problem problem) {
    if (!engine.isConsistent()) {
      return Answer.ofHierarchy(
          ClassTaxonomies.createInconsistent(
              SaturationAnswers.toClasses(engine.terms, problem.getClasses())));
    }
    if (problem.getTask() != Task.CLASSIFICATION) {
      return problem.getTask() == Task.REALISATION
          ? SaturationAnswers.realise(engine, problem.getIndividuals())
          : Answer.ofConsistency(true);
    }
    engine.prepareClassModels();
    try {
      engine.classifier.classify(secondEngine);
      return SaturationAnswers.toHierarchy(engine);
    } catch (IncompleteException e) {
      if (!engine.classifier.hasPartialResult()) {
        throw e;
      }
      Engine.reportIfFault(e);
      throw new PartialResultException(
          SaturationAnswers.toHierarchy(engine),
          SaturationAnswers.toClasses(engine.terms, engine.classifier.getOpenClasses()),
          e.getMessage());
    }
  }
}
