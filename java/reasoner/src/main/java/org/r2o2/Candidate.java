package org.r2o2;

import java.util.ArrayList;
import java.util.List;
import org.r2o2.portfolio.RacePreview;
import org.r2o2.portfolio.race.PlannedRun;
import org.r2o2.portfolio.race.Prediction;

/** A component's start and predicted cost in classifying one ontology, or why it is ruled out. */
public final class Candidate {
  private final PlannedRun run;
  private final Prediction prediction;
  private final String ruledOutBecause;

  private Candidate(PlannedRun run, Prediction prediction, String ruledOutBecause) {
    this.run = run;
    this.prediction = prediction;
    this.ruledOutBecause = ruledOutBecause;
  }

  /** Returns the components in the order of their starts, followed by those that are ruled out. */
  static List<Candidate> listCandidates(RacePreview preview) {
    List<Candidate> candidates = new ArrayList<>();
    for (PlannedRun run : preview.getRuns()) {
      candidates.add(new Candidate(run, preview.getPredictions().get(run.component), null));
    }
    preview
        .getExclusions()
        .forEach((name, reason) ->
            candidates.add(
                new Candidate(new PlannedRun(name, Double.NaN, List.of()), null, reason)));
    return candidates;
  }

  public String name() {
    return run.component;
  }

  /**
   * When it starts if no run has ended before. Infinite if it starts only after a failure, and NaN
   * if it is ruled out.
   */
  public double startSeconds() {
    return run.startSeconds;
  }

  /** What delays its start, apart from the schedule. */
  public List<String> notes() {
    return run.notes;
  }

  /** NaN if the component is ruled out or the models have no prediction for it. */
  public double predictedSeconds() {
    return prediction == null ? Double.NaN : prediction.seconds;
  }

  /** Its peak memory; NaN in the same cases, and for models that do not predict memory. */
  public double predictedMegabytes() {
    return prediction == null ? Double.NaN : prediction.megabytes;
  }

  /** Null if the component is installed and trusted. */
  public String ruledOutBecause() {
    return ruledOutBecause;
  }
}
