package org.r2o2.queries;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.clauses.RecompileException;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.engine.EngineProvider;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.Solver;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one engine for a reasoner across queries and edits, and compiles the ontology again when an
 * edit or a query breaks a precondition. Java may reclaim it when the host needs the memory.
 */
public final class LiveEngine implements EngineProvider {
  private static final Logger LOG = LoggerFactory.getLogger(LiveEngine.class);

  private final int memoryMegabytes;
  private final boolean usesModels;

  /** The flushed snapshots that the engine has not seen. A flush must not wait for a query. */
  private final Queue<Snapshot> unseenSnapshots = new ConcurrentLinkedQueue<>();

  private volatile SoftReference<CompiledOntology> compiled = new SoftReference<>(null);

  /** The snapshot that {@link #compiled} reflects. */
  private Snapshot currentSnapshot;

  private boolean hasAllLetters;
  private boolean hasTriedAllLetters;

  /** Whether the engine has failed on the current snapshot, so that it is not tried again. */
  private boolean hasFailed;

  public LiveEngine(int memoryMegabytes, boolean usesModels) {
    this.usesModels = usesModels;
    this.memoryMegabytes = memoryMegabytes;
  }

  /** Gives the race the live engine if the problem is the whole ontology, and else a new one. */
  @Override
  public Engine getEngine(Problem problem, ResourceBudget budget, SearchStrategy strategy) {
    CompiledOntology ontology = compiled.get();
    return ontology != null && ontology.preprocessor != null && ontology.isSameProblem(problem)
        ? ontology.getEngine(budget, strategy)
        : EngineProvider.STATELESS.getEngine(problem, budget, strategy);
  }

  /** Frees the engine's memory. */
  public void clear() {
    compiled.clear();
    unseenSnapshots.clear();
  }

  /** Takes note of a flush, and returns at once. */
  void addSnapshot(Snapshot snapshot) {
    if (snapshot.getChange() == null
        || compiled.get() == null
        || unseenSnapshots.size() >= Snapshot.MAX_CHANGES) {
      unseenSnapshots.clear();
    } else {
      unseenSnapshots.add(snapshot);
    }
  }

  /** Remembers that the engine has lost the race for the snapshot's consistency. */
  synchronized void markFailed() {
    hasFailed = true;
  }

  /** The snapshot's compilation if it exists, whether or not the engine can use it; else null. */
  synchronized CompiledOntology findCompiled(Snapshot snapshot) {
    return snapshot == currentSnapshot ? compiled.get() : null;
  }

  /**
   * Brings the compilation up to date, by edits where possible. If it is edited, its engine is
   * ready.
   *
   * @throws UnsupportedAxiomsException if the whole ontology cannot be preprocessed
   */
  synchronized CompiledOntology compile(
      Snapshot snapshot, Solver solver, CancellationToken cancellation) {
    CompiledOntology ontology = compiled.get();
    if (snapshot != currentSnapshot) {
      SnapshotChange change = takeChangesUpTo(snapshot);
      compiled = new SoftReference<>(null);
      currentSnapshot = snapshot;
      hasFailed = false;
      ontology =
          ontology != null && change != null && tryApplyChange(ontology, change, cancellation)
              ? ontology
              : null;
    }
    if (ontology == null || ontology.isEdited() && !ontology.hasExactEngine()) {
      compiled.clear();
      ontology =
          new CompiledOntology(
              snapshot.createProblem(Task.CLASSIFICATION, List.of(), snapshot.getClasses()),
              solver,
              hasAllLetters,
              cancellation);
    }
    compiled = new SoftReference<>(ontology);
    return ontology;
  }

  /**
   * Runs a query on a consistent snapshot, as by {@link Engine#callOnAbox}; returns null if the
   * engine cannot certify the answer.
   */
  <T> T query(
      Snapshot snapshot, Solver solver, TaskExecutor executor, Function<EngineQuery, T> query) {
    while (true) {
      CompiledOntology ontology = findCompiled(snapshot);
      try {
        if (!mayAnswer(ontology)) {
          return null;
        }
        Engine engine = ontology == null ? null : ontology.findReadyEngine();
        if (engine != null) {
          try {
            return executor.runInline(
                cancellation -> runQuery(ontology, engine, query, cancellation));
          } catch (StackOverflowError e) {
            // The state is undefined; the attempt below has a larger stack.
            compiled.clear();
          }
        }
        return executor.await(
            ReasonerProgressMonitor.LOADING,
            cancellation -> prepareAndQuery(snapshot, solver, query, cancellation));
      } catch (IncompleteException | UnsupportedAxiomsException e) {
        LOG.debug("The live engine hands a query over: {}", e.getMessage());
        if (!switchToAllLetters(e)) {
          return null;
        }
      }
    }
  }

  private synchronized boolean mayAnswer(CompiledOntology ontology) {
    return !hasFailed && (ontology == null || ontology.preprocessor != null);
  }

  private synchronized <T> T prepareAndQuery(
      Snapshot snapshot,
      Solver solver,
      Function<EngineQuery, T> query,
      CancellationToken cancellation) {
    CompiledOntology ontology = compile(snapshot, solver, cancellation);
    if (ontology.preprocessor == null) {
      return null;
    }
    Engine engine;
    try {
      engine =
          ontology.getEngine(
              new ResourceBudget(memoryMegabytes, cancellation),
              SearchStrategy.createDefault(usesModels));
    } catch (IncompleteException | UnsupportedAxiomsException e) {
      // More letters can make chains irregular that had no effect before.
      hasFailed = !hasAllLetters;
      hasAllLetters = false;
      ontology.discardEngine(false);
      throw e;
    }
    hasFailed = !engine.isConsistent() || engine.isConjectureUsed();
    ontology.declareIndividuals(cancellation);
    return hasFailed ? null : runQuery(ontology, engine, query, cancellation);
  }

  private synchronized <T> T runQuery(
      CompiledOntology ontology,
      Engine engine,
      Function<EngineQuery, T> query,
      CancellationToken cancellation) {
    int termCount = ontology.terms.size();
    try {
      T result =
          engine.callOnAbox(
              cancellation, () -> query.apply(new EngineQuery(ontology, engine, currentSnapshot)));
      return engine.isConjectureUsed() ? null : result;
    } finally {
      hasFailed |= engine.hasFailedOnAbox();
      ontology.terms.truncate(termCount);
    }
  }

  /** Returns whether the failure is worth a new engine with automata for all roles. */
  private synchronized boolean switchToAllLetters(RuntimeException failure) {
    if (hasTriedAllLetters
        || !(failure instanceof RecompileException)
        || !((RecompileException) failure).isMissingLetter()) {
      return false;
    }
    hasTriedAllLetters = true;
    hasAllLetters = true;
    CompiledOntology ontology = compiled.get();
    if (ontology != null) {
      ontology.discardEngine(true);
    }
    return true;
  }

  /** Returns null if the chain of changes from the current snapshot is broken. */
  private SnapshotChange takeChangesUpTo(Snapshot snapshot) {
    SnapshotChange total = new SnapshotChange();
    Snapshot previous = currentSnapshot;
    while (previous != snapshot) {
      Snapshot next = unseenSnapshots.poll();
      if (next == null) {
        return null;
      }
      if (total != null && next.isSuccessorOf(previous)) {
        total.append(next.getChange());
      } else {
        total = null;
      }
      previous = next;
    }
    return total == null || total.size() > Snapshot.MAX_CHANGES ? null : total;
  }

  private boolean tryApplyChange(
      CompiledOntology ontology, SnapshotChange change, CancellationToken cancellation) {
    try {
      return change.size() == 0 || ontology.applyChange(change, cancellation);
    } catch (IncompleteException | UnsupportedAxiomsException e) {
      LOG.debug("An edit needs a new engine: {}", e.getMessage());
      switchToAllLetters(e);
      return false;
    }
  }
}
