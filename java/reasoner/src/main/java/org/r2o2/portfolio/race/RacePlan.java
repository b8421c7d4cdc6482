package org.r2o2.portfolio.race;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.ranking.Schedule;

/** The components and settings of one race, which a {@link Race} runs. */
public final class RacePlan {
  /** Computes predictions by component name. */
  public interface Predictor {
    /** May add terms to the table of {@code problem}. */
    Map<String, Prediction> predict(Problem problem, CancellationToken cancellation);
  }

  final List<Component> components;
  final Predictor predictor;
  final boolean needsTwoAnswers;
  private final Supplier<Schedule> schedule;

  /**
   * Creates a plan.
   *
   * @param components the first starts at once
   * @param schedule is only called once the first has started
   * @param predictor null for a race without a ranking
   * @param needsTwoAnswers whether the race goes on until two independent components agree
   */
  public RacePlan(
      List<Component> components,
      Supplier<Schedule> schedule,
      Predictor predictor,
      boolean needsTwoAnswers) {
    this.components = components;
    this.schedule = schedule;
    this.predictor = predictor;
    this.needsTwoAnswers = needsTwoAnswers;
  }

  /** Each component runs once its predecessor has failed. */
  public static RacePlan createSequential(List<Component> components) {
    return new RacePlan(components, () -> Schedule.SEQUENTIAL, null, false);
  }

  Agenda createAgenda(Problem problem) {
    Map<String, Set<String>> engines = new LinkedHashMap<>();
    components.forEach(component -> engines.put(component.getName(), component.getEngines()));
    int entityCount = problem.getClasses().length + problem.getIndividuals().length;
    Agenda agenda = new Agenda(schedule.get(), engines, entityCount, predictor != null);
    if (needsTwoAnswers) {
      agenda.requireTwoAnswers();
    }
    return agenda;
  }
}
