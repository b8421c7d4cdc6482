package org.r2o2.portfolio.race;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.CrashLog;
import org.r2o2.core.util.Threads;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.ComponentException;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.component.ResultValidator;
import org.r2o2.portfolio.saturation.EngineComponents;
import org.r2o2.portfolio.saturation.Saturation;
import org.r2o2.taxonomy.Answer;
import org.semanticweb.owlapi.model.OWLClass;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs components on one problem, as an {@link Agenda} decides, until enough have answered. The
 * other runs are cancelled.
 */
public final class Race {
  private static final Logger LOG = LoggerFactory.getLogger(Race.class);
  private static final int MAX_REPORTED_DIFFERENCES = 10;
  private static final double NANOS_PER_SECOND = 1e9;

  /** For each unit of the problem's weight, how long progress may keep renewing the head start. */
  private static final double MAX_RENEWAL_NANOS_PER_WEIGHT = 300_000;

  private final Problem problem;
  private final Resources resources;
  private final Set<String> activity;

  /** The events of other threads; only the thread that runs the race accesses its state. */
  private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();

  private final Map<String, Component> candidates = new LinkedHashMap<>();

  /** The cancellation token of each active run, including the ranking. */
  private final Map<String, CancellationToken> running = new HashMap<>();

  /** The component runs that have not returned yet, including cancelled ones. */
  private final Set<CancellationToken> unfinished = new HashSet<>();

  private final Map<Component, Answer> answers = new LinkedHashMap<>();
  private final List<String> failures = new ArrayList<>();
  private RacePlan.Predictor predictor;
  private ProgressMonitor progress;
  private Agenda agenda;
  private int startCount;
  private boolean hasStartedRanking;
  private boolean verify;
  private Outcome outcome;
  private boolean acceptsPartialResults;
  private List<OWLClass> open = List.of();

  /**
   * Prepares a race.
   *
   * @param activity receives the name of each component for as long as it runs
   */
  public Race(Problem problem, Resources resources, Set<String> activity) {
    this.problem = problem;
    this.resources = resources;
    this.activity = activity;
  }

  /** Returns the first answer, or the first on which two independent components agree. */
  public Outcome run(RacePlan plan, CancellationToken cancellation) {
    plan.components.forEach(component -> candidates.put(component.getName(), component));
    predictor = plan.predictor;
    verify = plan.needsTwoAnswers;
    double weight = problem.getExpressivity(cancellation).getWeight();
    progress = new ProgressMonitor(weight);
    long start = System.nanoTime();
    long renewalDeadline = start + (long) (MAX_RENEWAL_NANOS_PER_WEIGHT * weight);
    try (CancellationToken.Hook ignored = cancellation.onCancel(() -> events.add(() -> {}))) {
      startComponent(plan.components.get(0));
      agenda = plan.createAgenda(problem);
      while (outcome == null) {
        cancellation.throwIfCancelled();
        // Pending events go first: a default that has answered needs no alternative.
        Runnable event = events.poll();
        if (event == null) {
          if (System.nanoTime() - renewalDeadline < 0 && hasLoneDefaultProgressed()) {
            start = System.nanoTime();
          }
          double now = (System.nanoTime() - start) / NANOS_PER_SECOND;
          if (hasStartedRanking) {
            reportStalls(now);
          }
          applyAgenda(now);
          double delay = agenda.getNextEventTime() - now;
          delay = hasStartedRanking ? Math.min(delay, ProgressMonitor.POLL_INTERVAL) : delay;
          event = events.poll((long) (delay * NANOS_PER_SECOND), TimeUnit.NANOSECONDS);
        }
        if (event != null) {
          event.run();
        }
      }
      cancellation.throwIfCancelled();
      return outcome;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      List.copyOf(running.keySet()).forEach(this::cancelRun);
      if (outcome == null) {
        awaitCancelledRuns();
      }
    }
  }

  /** Lets the race end with a hierarchy in which some classes are {@link #getOpenClasses}. */
  public Race withPartialResults() {
    acceptsPartialResults = true;
    return this;
  }

  /** The classes whose superclasses the outcome may lack. */
  public List<OWLClass> getOpenClasses() {
    return open;
  }

  /** A rival would only take processor time and memory from an engine that is working steadily. */
  private boolean hasLoneDefaultProgressed() {
    return !verify
        && !hasStartedRanking
        && startCount == 1
        && running.size() == 1
        && progress.pollProgress(running.values().iterator().next());
  }

  /** Only the engine reports progress. */
  private void reportStalls(double now) {
    running.forEach((name, run) -> {
      if (EngineComponents.contains(candidates.get(name)) && progress.pollStall(run, now)) {
        agenda.recordStall(name);
      }
    });
  }

  private void applyAgenda(double now) {
    List<String> stopped = new ArrayList<>();
    List<String> started = new ArrayList<>();
    agenda.reschedule(now, stopped, started);
    stopped.forEach(this::cancelRun);
    for (String name : started) {
      if (name.equals(Agenda.RANKING)) {
        startRanking();
      } else {
        startComponent(candidates.get(name));
      }
    }
    if (running.isEmpty()) {
      throw createUnansweredException();
    }
  }

  private void cancelRun(String name) {
    running.remove(name).cancel();
    activity.remove(name);
  }

  private void startRanking() {
    CancellationToken cancellation = new CancellationToken();
    running.put(Agenda.RANKING, cancellation);
    hasStartedRanking = true;
    Problem input = problem.copy();
    Threads.start(() -> {
      Map<String, Prediction> predictions = new HashMap<>();
      try {
        predictions.putAll(predictor.predict(input, cancellation));
      } catch (RuntimeException | OutOfMemoryError e) {
        if (!cancellation.isCancelled()) {
          LOG.warn("Using the fixed order of components, because ranking failed", e);
        }
      } finally {
        events.add(() -> {
          running.remove(Agenda.RANKING);
          agenda.recordRanking(predictions);
        });
      }
    });
  }

  private void startComponent(Component component) {
    CancellationToken cancellation = new CancellationToken();
    running.put(component.getName(), cancellation);
    unfinished.add(cancellation);
    startCount++;
    activity.add(component.getName());
    // The caller may modify the table during a cancelled run, and delegates add terms to theirs.
    Problem input = component instanceof Saturation ? problem : problem.copy();
    Threads.start(() -> {
      Runnable report;
      try {
        Answer answer =
            ResultValidator.validateAnswer(
                component.solve(input, resources, cancellation), new OwlProblem(input));
        report = () -> handleAnswer(component, answer);
      } catch (RuntimeException | Error e) {
        report = () -> handleFailure(component, e);
      }
      events.add(new CompletionEvent(component, cancellation, report));
    });
  }

  private void handleAnswer(Component component, Answer answer) {
    if (!verify) {
      // Other components build on the engine, but give it axioms of their own.
      Answer own = EngineComponents.contains(component) ? answer : answer.clearConjectureFlag();
      outcome = new Outcome(own, component.getName(), null, failures);
      return;
    }
    for (Map.Entry<Component, Answer> earlier : answers.entrySet()) {
      String first = earlier.getKey().getName();
      List<String> differences =
          earlier.getValue().findDifferences(answer, MAX_REPORTED_DIFFERENCES);
      if (!differences.isEmpty()) {
        throw new UnansweredProblemException(
            first
                + " and "
                + component.getName()
                + " disagree:\n  "
                + String.join("\n  ", differences));
      }
      if (agenda.areIndependent(first, component.getName())) {
        outcome =
            new Outcome(
                answer.clearConjectureFlag(), first + "+" + component.getName(), null, failures);
      }
    }
    answers.put(component, answer);
    agenda.recordAnswer(component.getName());
  }

  private void handleFailure(Component component, Throwable failure) {
    if (failure instanceof UnsupportedAxiomsException && EngineComponents.contains(component)) {
      throw (UnsupportedAxiomsException) failure;
    }
    if (failure instanceof OutOfMemoryError
        && component instanceof Saturation
        && resources.getMemoryMegabytes() > 0) {
      throw (OutOfMemoryError) failure;
    }
    // A strategy must not end the runs that may still give the whole answer.
    if (failure instanceof Saturation.PartialResultException
        && acceptsPartialResults
        && !verify
        && (component instanceof Saturation || running.isEmpty())) {
      Saturation.PartialResultException partial = (Saturation.PartialResultException) failure;
      outcome = new Outcome(partial.getPartialAnswer(), component.getName(), null, failures);
      open = partial.getOpenClasses();
      return;
    }
    agenda.recordFailure(component.getName());
    // A delegate refuses the irregular chains that are left in the problem for ELK.
    if (failure instanceof HandOverException
        || failure instanceof OutOfMemoryError
        || failure instanceof UnsupportedAxiomsException) {
      LOG.debug("{} handed over", component.getName(), failure);
    } else {
      CrashLog.report(component.getName(), failure);
    }
    String cause =
        failure instanceof ComponentException ? failure.getMessage() : failure.toString();
    failures.add(component.getName() + ": " + cause.lines().findFirst().orElse(""));
  }

  private UnansweredProblemException createUnansweredException() {
    String headline =
        answers.isEmpty()
            ? "no trusted component could answer"
            : "no independent trusted component could confirm the answer of "
                + answers.keySet().iterator().next().getName();
    return new UnansweredProblemException(
        headline + failures.stream().map(line -> "\n  " + line).collect(Collectors.joining()));
  }

  /**
   * An answer is returned without this wait, but a cancelled call returns only after the runs have
   * ended.
   */
  private void awaitCancelledRuns() {
    try {
      while (!unfinished.isEmpty()) {
        Runnable event = events.poll(1, TimeUnit.SECONDS);
        if (event == null) {
          return;
        }
        if (event instanceof CompletionEvent) {
          unfinished.remove(((CompletionEvent) event).cancellation);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The end of a component's run. */
  private final class CompletionEvent implements Runnable {
    private final Component component;
    private final CancellationToken cancellation;
    private final Runnable report;

    CompletionEvent(Component component, CancellationToken cancellation, Runnable report) {
      this.cancellation = cancellation;
      this.component = component;
      this.report = report;
    }

    @Override
    public void run() {
      unfinished.remove(cancellation);
      // The result of a cancelled run may be incomplete.
      if (running.remove(component.getName(), cancellation)) {
        activity.remove(component.getName());
        report.run();
      }
    }
  }
}
