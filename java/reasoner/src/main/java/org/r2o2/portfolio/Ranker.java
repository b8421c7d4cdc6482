package org.r2o2.portfolio;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.metrics.EngineProbe;
import org.r2o2.metrics.Metrics;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.process.MemoryLimit;
import org.r2o2.portfolio.race.Prediction;
import org.r2o2.portfolio.saturation.EngineComponents;
import org.r2o2.ranking.ModelException;
import org.r2o2.ranking.Models;
import org.r2o2.ranking.ModelsUnavailableException;
import org.r2o2.ranking.Schedule;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies the models to one ontology. The metrics are computed on first use, and once. */
public final class Ranker {
  private static final Logger LOG = LoggerFactory.getLogger(Ranker.class);

  private final Supplier<Collection<OWLAxiom>> axioms;
  private final Path modelDirectory;
  private final Resources resources;
  private volatile double[] metrics;
  private volatile Schedule schedule;

  /**
   * Prepares to rank.
   *
   * @param axioms the ontology's declarations and logical axioms
   * @param modelDirectory null for the shipped models
   */
  public Ranker(Supplier<Collection<OWLAxiom>> axioms, Path modelDirectory, Resources resources) {
    this.axioms = axioms;
    this.modelDirectory = modelDirectory;
    this.resources = resources;
    schedule = resources.usesModels() ? null : Schedule.FIXED;
  }

  /** A ranker whose metrics are those of a part of the ontology. */
  Ranker restrictTo(Problem part) {
    // The metrics are computed on another thread, while components may add terms to the table.
    OwlProblem copy = new OwlProblem(part.copy());
    Supplier<Collection<OWLAxiom>> partAxioms =
        () -> {
          synchronized (copy) {
            Set<OWLAxiom> all = new HashSet<>(copy.convertAxiomsToDerivedForms());
            copy.getClasses().forEach(c -> all.add(Owl.FACTORY.getOWLDeclarationAxiom(c)));
            return all;
          }
        };
    return new Ranker(partAxioms, modelDirectory, resources);
  }

  public double[] getMetrics(CancellationToken cancellation) {
    if (metrics == null) {
      // Only this step is interrupted: an interrupt while ONNX Runtime unpacks would break it.
      try (CancellationToken.Hook ignored =
          cancellation.onCancel(Thread.currentThread()::interrupt)) {
        metrics = Metrics.of(axioms.get());
      } finally {
        Thread.interrupted();
      }
    }
    cancellation.throwIfCancelled();
    return metrics.clone();
  }

  /** Reads only the models' manifest. */
  Schedule getSchedule() {
    if (schedule == null) {
      try {
        schedule = modelDirectory == null ? Schedule.shipped() : Schedule.load(modelDirectory);
      } catch (ModelException e) {
        LOG.warn("Using the fixed schedule", e);
        schedule = Schedule.FIXED;
      }
    }
    return schedule;
  }

  /**
   * The regressors' predictions for the components that they know; none without models or where
   * ONNX Runtime cannot load. It may add terms to the problem's table.
   */
  public Map<String, Prediction> predict(
      Problem problem, List<Component> components, CancellationToken cancellation) {
    return queryModels(models -> predict(models, problem, components, cancellation), Map.of());
  }

  private Map<String, Prediction> predict(
      Models models, Problem problem, List<Component> components, CancellationToken cancellation) {
    double[] probe =
        models.usesProbe() ? EngineProbe.measure(problem, cancellation) : new double[0];
    double[] features =
        DoubleStream.concat(Arrays.stream(getMetrics(cancellation)), Arrays.stream(probe))
            .toArray();
    Map<String, Double> seconds = models.predictSeconds(features, listNames(components));
    Map<String, Double> megabytes = models.predictMegabytes(features, listNames(components));
    Runtime runtime = Runtime.getRuntime();
    long freeHeap = (runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory()) >> 20;
    long freeForChild = MemoryLimit.getAvailableMegabytes(resources.getMemoryMegabytes());
    Map<String, Prediction> predictions = new HashMap<>();
    for (Component component : components) {
      Double time = seconds.get(component.getName());
      if (time != null) {
        double memory = megabytes.getOrDefault(component.getName(), Double.NaN);
        // The delegates that run in the host move to a worker when the heap fills.
        long free = EngineComponents.contains(component) ? freeHeap : freeForChild;
        predictions.put(
            component.getName(),
            new Prediction(time, memory, time >= models.getLimitSeconds(), memory > free));
      }
    }
    return predictions;
  }

  /** The components by the rankers' vote, or else in the order of the fixed schedule. */
  List<Component> sortByVote(List<Component> components, CancellationToken cancellation) {
    List<Component> ordered = new ArrayList<>(components);
    if (components.size() > 1) {
      List<String> names = listNames(components);
      List<String> ranked =
          queryModels(
              models -> models.rank(getMetrics(cancellation), names),
              Schedule.FIXED.sortComponents(names));
      ordered.sort(Comparator.comparing(component -> ranked.indexOf(component.getName())));
    }
    return ordered;
  }

  private <T> T queryModels(Function<Models, T> query, T fallback) {
    if (!resources.usesModels()) {
      return fallback;
    }
    try {
      return query.apply(modelDirectory == null ? Models.shipped() : Models.load(modelDirectory));
    } catch (ModelsUnavailableException e) {
      LOG.info("Using the fixed order of components: {}", e.getMessage());
      return fallback;
    }
  }

  static List<String> listNames(List<Component> components) {
    return components.stream().map(Component::getName).collect(Collectors.toList());
  }
}
