package org.r2o2.queries;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.preprocess.EncodedProblem;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.IntSet;
import org.r2o2.metrics.EngineProbe;
import org.r2o2.owlapi.SourceAxioms;
import org.r2o2.portfolio.RacePreview;
import org.r2o2.portfolio.Solver;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.saturation.EngineComponents;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/** What can be said of a snapshot's axioms without answering a query about them. */
public final class OntologyAnalysis {
  private final KnowledgeBase knowledgeBase;
  private final Snapshot snapshot;
  private final Solver solver;
  private final TaskExecutor executor;
  private Expressivity expressivity;
  private Map<OWLAxiom, Set<OWLLiteral>> illFormedLiterals;

  OntologyAnalysis(KnowledgeBase knowledgeBase) {
    this.knowledgeBase = knowledgeBase;
    snapshot = knowledgeBase.getSnapshot();
    solver = knowledgeBase.solver;
    executor = knowledgeBase.executor;
  }

  /** Why a component is not trusted with a task on the whole ontology, or null if it is. */
  public String distrust(Component component, Task task) {
    // The engine certifies its answers, and needs no encoding, which could be refused.
    return EngineComponents.contains(component)
        ? null
        : component.distrust(getExpressivity(), task);
  }

  /** The constructs by which the delegates are trusted with the ontology. */
  Expressivity getExpressivity() {
    if (expressivity == null) {
      expressivity =
          executor.await(
              "Analyzing",
              cancellation ->
                  solver.analyzeForDelegates(knowledgeBase.createWholeProblem(), cancellation));
    }
    return expressivity;
  }

  /** What the portfolio would do to classify the ontology. */
  public RacePreview previewRace() {
    return executor.await(
        "Ranking",
        cancellation -> solver.preview(knowledgeBase.createWholeProblem(), cancellation));
  }

  /** The features that the ranking would get from the engine probe for a task. */
  public double[] probeEngine(Task task) {
    return executor.await(
        "Probing",
        cancellation -> {
          CompiledOntology compiled = knowledgeBase.tryCompile(cancellation);
          EncodedProblem encoded =
              compiled == null || compiled.isEdited()
                  ? solver.encode(knowledgeBase.createWholeProblem(), cancellation)
                  : compiled.encoded;
          return EngineProbe.measure(encoded.getProblem().withTask(task).copy(), cancellation);
        });
  }

  /** The literals that their datatypes reject, by axiom. */
  public Map<OWLAxiom, Set<OWLLiteral>> findIllFormedLiterals() {
    if (snapshot.getDataProperties().isEmpty()) {
      return Map.of();
    }
    if (illFormedLiterals == null) {
      illFormedLiterals =
          executor.await(
              ReasonerProgressMonitor.LOADING,
              cancellation -> {
                PreparedProblem prepared = knowledgeBase.findPreparedProblem(true);
                Problem problem =
                    prepared != null ? prepared.getProblem() : knowledgeBase.createWholeProblem();
                Map<Integer, IntSet> found =
                    prepared != null
                        ? prepared.getIllFormedLiterals()
                        : PreparedProblem.findIllFormedLiterals(problem, cancellation);
                return SourceAxioms.convertIllFormedLiterals(
                    problem.getTerms(),
                    found,
                    snapshot.findCandidateAxioms(
                        problem.getTerms(),
                        found.keySet().stream().mapToInt(source -> source).toArray()));
              });
    }
    return new LinkedHashMap<>(illFormedLiterals);
  }
}
