package org.r2o2.queries;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.SourceAxioms;
import org.r2o2.portfolio.Solver;
import org.r2o2.portfolio.race.Outcome;
import org.r2o2.portfolio.saturation.SaturationAnswers;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One snapshot with its consistency and its class hierarchy, and the two ways to find out more: the
 * live engine, and the portfolio on a copy of the axioms.
 */
public final class KnowledgeBase {
  private static final Logger LOG = LoggerFactory.getLogger(KnowledgeBase.class);

  /** A race copies every individual's types, and no rival is likely to be faster on more. */
  private static final int MAX_RACED_INDIVIDUALS = 10_000;

  public final OntologyAnalysis analysis;

  private final Snapshot snapshot;
  final Solver solver;
  final TaskExecutor executor;

  /** Null in the modes that are about which component answers. */
  private final LiveEngine liveEngine;

  private volatile Boolean isConsistent;
  private volatile Outcome classification;

  /** Whether the live engine has settled every class, which needs no {@link Taxonomy}. */
  private volatile boolean isClassifiedLive;

  private boolean hasLoggedDoubt;
  private boolean hasLoggedIllFormedLiterals;

  public KnowledgeBase(
      Snapshot snapshot, Solver solver, TaskExecutor executor, LiveEngine liveEngine) {
    this.snapshot = snapshot;
    this.solver = solver;
    this.executor = executor;
    this.liveEngine = liveEngine;
    analysis = new OntologyAnalysis(this);
  }

  /** Makes this the successor of the knowledge base of the preceding snapshot. */
  public void succeed(KnowledgeBase earlier) {
    SnapshotChange change = snapshot.getChange();
    boolean onlyAdds =
        change != null && change.axioms.removed.isEmpty() && change.individuals.removed.isEmpty();
    if (onlyAdds && Boolean.FALSE.equals(earlier.isConsistent)) {
      isConsistent = false;
    }
    if (liveEngine != null) {
      liveEngine.addSnapshot(snapshot);
    }
  }

  public Snapshot getSnapshot() {
    return snapshot;
  }

  public boolean isConsistent() {
    if (isConsistent == null) {
      isConsistent = executor.await("Checking consistency", this::decideConsistency);
    }
    return isConsistent;
  }

  public void requireConsistent() {
    if (!isConsistent()) {
      throw new InconsistentOntologyException();
    }
  }

  public boolean isClassified() {
    return classification != null || isClassifiedLive;
  }

  /** Settles every class. After an edit this builds no taxonomy, because few lookups may follow. */
  public void precomputeClassHierarchy() {
    if (!isClassified() && followsEdits()) {
      isClassifiedLive =
          awaitLive(
                  ReasonerProgressMonitor.CLASSIFYING,
                  query -> {
                    query.engine.classifier.classify();
                    return true;
                  })
              != null;
    }
    if (!isClassifiedLive) {
      getTaxonomy();
    }
  }

  /** The class hierarchy, also of an inconsistent ontology. */
  public Outcome getClassification() {
    if (classification == null) {
      classification =
          logDoubt(executor.await(ReasonerProgressMonitor.CLASSIFYING, this::classify));
      isConsistent = classification.getAnswer().isConsistent();
    }
    return classification;
  }

  /** Whether {@link #queryLive} has nothing to compute before it runs a query. */
  boolean hasReadyEngine() {
    CompiledOntology compiled = liveEngine == null ? null : liveEngine.findCompiled(snapshot);
    return Boolean.TRUE.equals(isConsistent)
        && compiled != null
        && compiled.findReadyEngine() != null;
  }

  boolean hasTaxonomy() {
    return classification != null;
  }

  /** The class hierarchy of a consistent ontology. */
  Taxonomy<OWLClass> getTaxonomy() {
    rejectKnownInconsistency();
    Taxonomy<OWLClass> taxonomy = getClassification().getAnswer().getTaxonomy();
    requireConsistent();
    return taxonomy;
  }

  /** Whether the live engine has followed edits to this snapshot, which must be consistent. */
  boolean followsEdits() {
    if (liveEngine == null || snapshot.getChange() == null) {
      return false;
    }
    requireConsistent();
    CompiledOntology compiled = liveEngine.findCompiled(snapshot);
    return compiled != null && compiled.isEdited();
  }

  /**
   * Classifies, and returns whether the live engine did so alone, as queries for subclasses need.
   */
  boolean canClassifyLive() {
    if (liveEngine == null) {
      return false;
    }
    precomputeClassHierarchy();
    return isClassifiedLive
        || classification.getComponent().equals(SaturationAnswers.COMPONENT_NAME);
  }

  /**
   * Races the live engine for the types of all individuals, where its search could be slow.
   *
   * @return the types if another component has found them; null if the live engine has them, or
   *     there was no race
   */
  Map<OWLNamedIndividual, Set<OWLClass>> raceRealisation() {
    int individualCount = snapshot.getIndividuals().size();
    if (liveEngine == null || individualCount == 0 || individualCount > MAX_RACED_INDIVIDUALS) {
      return null;
    }
    requireConsistent();
    CompiledOntology compiled = liveEngine.findCompiled(snapshot);
    if (compiled == null
        || compiled.preprocessor == null
        || compiled.isEdited()
        || !solver.benefitsFromRace(compiled.encoded)) {
      return null;
    }
    Outcome outcome =
        executor.await(
            ReasonerProgressMonitor.REALIZING,
            token -> logDiagnostics(solver.solve(compiled.encoded, Task.REALISATION, token)));
    return outcome.getComponent().equals(SaturationAnswers.COMPONENT_NAME)
        ? null
        : selectOwnIndividuals(outcome.getAnswer());
  }

  /** Asks the live engine about a consistent ontology; null if it cannot certify the answer. */
  <T> T queryLive(Function<EngineQuery, T> query) {
    return queryOnAbox(withClassModels(query));
  }

  /** The same for long work, which the progress monitor is told of. */
  <T> T awaitLive(String taskName, Function<EngineQuery, T> query) {
    return awaitOnAbox(taskName, withClassModels(query));
  }

  /** The same as {@link #queryLive}, for the work that {@link Engine#callOnAbox} allows. */
  <T> T queryOnAbox(Function<EngineQuery, T> query) {
    if (liveEngine == null) {
      return null;
    }
    requireConsistent();
    return liveEngine.query(snapshot, solver, executor, query);
  }

  <T> T awaitOnAbox(String taskName, Function<EngineQuery, T> query) {
    if (liveEngine == null) {
      return null;
    }
    requireConsistent();
    return executor.await(taskName, cancellation -> queryOnWorker(query, cancellation));
  }

  /** Throws if the call in progress has been interrupted or has used up its time. */
  void pollCancellation() {
    executor.runInline(cancellation -> {
      cancellation.throwIfCancelled();
      return null;
    });
  }

  private static <T> Function<EngineQuery, T> withClassModels(Function<EngineQuery, T> query) {
    return view -> {
      view.engine.prepareClassModels();
      return query.apply(view);
    };
  }

  /**
   * Has the portfolio decide whether the ontology, which must be consistent, refutes the axioms.
   */
  boolean refutes(Collection<? extends OWLAxiom> extraAxioms) {
    rejectKnownInconsistency();
    if (delegate("Checking consistency", Task.CONSISTENCY, extraAxioms, List.of()).isConsistent()) {
      isConsistent = true;
      return false;
    }
    requireConsistent();
    return true;
  }

  /**
   * Has the portfolio classify some classes, under extra axioms that only define fresh entities.
   */
  Taxonomy<OWLClass> classifyWith(
      Collection<? extends OWLAxiom> extraAxioms, Collection<OWLClass> classes) {
    requireConsistent();
    return delegate(ReasonerProgressMonitor.CLASSIFYING, Task.CLASSIFICATION, extraAxioms, classes)
        .getTaxonomy();
  }

  /** Has the portfolio find which of some classes each individual is in, under such axioms. */
  Map<OWLNamedIndividual, Set<OWLClass>> realiseWith(
      Collection<? extends OWLAxiom> extraAxioms, Collection<OWLClass> classes) {
    if (snapshot.getIndividuals().isEmpty()) {
      requireConsistent();
      return new HashMap<>();
    }
    rejectKnownInconsistency();
    Answer answer =
        delegate(ReasonerProgressMonitor.REALIZING, Task.REALISATION, extraAxioms, classes);
    isConsistent = answer.isConsistent();
    requireConsistent();
    return selectOwnIndividuals(answer);
  }

  private Map<OWLNamedIndividual, Set<OWLClass>> selectOwnIndividuals(Answer answer) {
    Map<OWLNamedIndividual, Set<OWLClass>> types = new HashMap<>();
    snapshot
        .getIndividuals()
        .forEach(individual -> types.put(individual, answer.getTypes().get(individual)));
    return types;
  }

  private void rejectKnownInconsistency() {
    if (Boolean.FALSE.equals(isConsistent)) {
      throw new InconsistentOntologyException();
    }
  }

  private boolean decideConsistency(CancellationToken cancellation) {
    CompiledOntology compiled = tryCompile(cancellation);
    if (compiled == null || compiled.preprocessor == null) {
      // The module of the assertions is often far easier than the whole ontology.
      Problem problem = snapshot.createProblem(Task.CONSISTENCY, List.of(), List.of());
      return logDiagnostics(solver.query(problem, false, cancellation)).getAnswer().isConsistent();
    }
    if (compiled.hasExactEngine()) {
      return compiled.findReadyEngine().isConsistent();
    }
    Outcome outcome =
        logDiagnostics(solver.solve(compiled.encoded, Task.CONSISTENCY, cancellation));
    if (!outcome.getComponent().equals(SaturationAnswers.COMPONENT_NAME)) {
      liveEngine.markFailed();
    }
    return outcome.getAnswer().isConsistent();
  }

  private Outcome classify(CancellationToken cancellation) {
    CompiledOntology compiled = tryCompile(cancellation);
    if (compiled != null && compiled.isEdited()) {
      Answer answer =
          compiled.findReadyEngine().isConsistent()
              ? queryOnWorker(
                  withClassModels(query -> SaturationAnswers.classify(query.engine)), cancellation)
              : Answer.ofHierarchy(ClassTaxonomies.createInconsistent(snapshot.getClasses()));
      if (answer != null) {
        return Outcome.of(answer, SaturationAnswers.COMPONENT_NAME);
      }
    } else if (compiled != null
        && (compiled.preprocessor != null || !Boolean.TRUE.equals(isConsistent))) {
      return logDiagnostics(solver.solve(compiled.encoded, Task.CLASSIFICATION, cancellation));
    }
    return logDiagnostics(
        solver.classify(createWholeProblem(), Boolean.TRUE.equals(isConsistent), cancellation));
  }

  private <T> T queryOnWorker(Function<EngineQuery, T> query, CancellationToken cancellation) {
    return liveEngine.query(
        snapshot,
        solver,
        new TaskExecutor() {
          @Override
          public <R> R await(String taskName, Function<CancellationToken, R> work) {
            return runInline(work);
          }

          @Override
          public <R> R runInline(Function<CancellationToken, R> work) {
            return work.apply(cancellation);
          }
        },
        query);
  }

  /**
   * Returns null if there is no live engine, or only a module of the ontology can be preprocessed.
   */
  CompiledOntology tryCompile(CancellationToken cancellation) {
    try {
      return liveEngine == null ? null : liveEngine.compile(snapshot, solver, cancellation);
    } catch (UnsupportedAxiomsException e) {
      liveEngine.markFailed();
      return null;
    }
  }

  PreparedProblem findPreparedProblem(boolean needsAssertions) {
    CompiledOntology compiled = liveEngine == null ? null : liveEngine.findCompiled(snapshot);
    return compiled == null
            || (needsAssertions ? compiled.isEdited() : compiled.hasEditedDataRestriction())
        ? null
        : compiled.encoded.getPreparedProblem();
  }

  Problem createWholeProblem() {
    return snapshot.createProblem(Task.CLASSIFICATION, List.of(), snapshot.getClasses());
  }

  private Answer delegate(
      String taskName,
      Task task,
      Collection<? extends OWLAxiom> extraAxioms,
      Collection<OWLClass> classes) {
    return executor
        .await(
            taskName,
            cancellation ->
                logDiagnostics(
                    solver.query(
                        snapshot.createProblem(task, extraAxioms, classes),
                        task == Task.CLASSIFICATION,
                        cancellation)))
        .getAnswer();
  }

  private Outcome logDiagnostics(Outcome outcome) {
    PreparedProblem prepared = outcome.getPreparedProblem();
    if (!prepared.getIllFormedLiterals().isEmpty() && !hasLoggedIllFormedLiterals) {
      hasLoggedIllFormedLiterals = true;
      Set<OWLAxiom> axioms =
          SourceAxioms.convertIllFormedLiterals(
                  prepared.getProblem().getTerms(), prepared.getIllFormedLiterals(), List.of())
              .keySet();
      LOG.warn("Ill-formed literals are read as unknown values:{}", Owl.formatAxioms(axioms));
    }
    return logDoubt(outcome);
  }

  private Outcome logDoubt(Outcome outcome) {
    if (outcome.getDoubt() != null && !hasLoggedDoubt) {
      hasLoggedDoubt = true;
      LOG.warn("Answers may be incomplete: {}", outcome.getDoubt());
    }
    return outcome;
  }
}
