package org.r2o2.portfolio;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.race.Outcome;
import org.r2o2.portfolio.race.Prediction;
import org.r2o2.portfolio.race.UnansweredProblemException;
import org.r2o2.taxonomy.Answer;

/**
 * Stands for all delegates in a race on a problem that they can take only after further encoding.
 */
final class EncodingComponent implements Component {
  static final String NAME = "delegates";

  /** Encodes a problem of the engine for the components of a scheduler. */
  interface Encoder {
    /** The stronger bound, which the components get first. */
    Problem encode(Scheduler delegates, Problem problem, CancellationToken cancellation);

    Outcome solve(Scheduler delegates, Problem problem, CancellationToken cancellation);
  }

  private final Scheduler scheduler;
  private final Encoder encoder;
  private volatile Map<String, Prediction> predictions = Map.of();
  private volatile Outcome outcome;
  private volatile UnsupportedAxiomsException refusal;

  EncodingComponent(Scheduler scheduler, Encoder encoder) {
    this.scheduler = scheduler;
    this.encoder = encoder;
  }

  /** The scheduler of the delegates, which starts with the best of them if they are ranked. */
  Scheduler createScheduler() {
    return scheduler.forDelegates(predictions);
  }

  /**
   * Returns the predictions with one for this component: that of the best delegate that is trusted
   * with the encoding.
   */
  Map<String, Prediction> addPrediction(
      Map<String, Prediction> byComponent, Problem problem, CancellationToken cancellation) {
    predictions = byComponent;
    Map<String, Prediction> all = new HashMap<>(byComponent);
    Scheduler delegates = createScheduler();
    try {
      Problem encoded = encoder.encode(delegates, problem, cancellation);
      delegates.planner.listTrusted(encoded, cancellation).stream()
          .map(component -> byComponent.get(component.getName()))
          .filter(Objects::nonNull)
          .min(Prediction.BEST_FIRST)
          .ifPresent(best -> all.put(NAME, best));
    } catch (UnsupportedAxiomsException e) {
      // Without a prediction this component goes last, and reports the refusal when it runs.
    }
    return all;
  }

  @Override
  public String getName() {
    return NAME;
  }

  @Override
  public String distrust(Expressivity expressivity) {
    return null;
  }

  @Override
  public Answer solve(Problem problem, Resources resources, CancellationToken cancellation) {
    try {
      outcome = encoder.solve(createScheduler(), problem, cancellation);
      return outcome.getAnswer();
    } catch (UnsupportedAxiomsException e) {
      refusal = e;
      throw new HandOverException(e.getMessage());
    } catch (UnansweredProblemException e) {
      throw new HandOverException(e.getMessage().replaceAll("\\s*\\R\\s*", "; "));
    }
  }

  /** Names the delegate that answered, if this component has won the race. */
  Outcome resolve(Outcome result) {
    return result.getComponent().equals(getName())
        ? outcome.withAnswer(result.getAnswer()).withEarlierFailures(result.getFailures())
        : result;
  }

  /** A refusal names the axioms, so it is the better report of a race without an answer. */
  RuntimeException explainFailure(UnansweredProblemException failure) {
    return refusal == null ? failure : refusal;
  }
}
