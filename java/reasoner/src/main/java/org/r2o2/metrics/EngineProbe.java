package org.r2o2.metrics;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.engine.EngineStatistics;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.modules.ModuleExtractor;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.saturation.WorkCounters;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;

/**
 * Features from a short run of a temporary engine, which docs/metrics.md defines. The limits count
 * work, not time, so the features do not depend on the machine or its load.
 */
public final class EngineProbe {
  /** The features' names, in the order of {@link #measure}. */
  public static final List<String> NAMES =
      List.of(
          ("realisation weight sample_share data rules nominals inverses consistent finished"
                  + " abox_decisions abox_conflicts decisions conflicts elements derived_atoms"
                  + " conflicts_per_decision conflicts_per_element atoms union_share at_most_share"
                  + " universal_share contexts horn_share settled_share")
              .split(" "));

  private static final int MAX_STEPS = 1000;
  private static final int MAX_MEGABYTES = 8;

  /** A problem with more axioms is sampled. */
  private static final int MAX_AXIOMS = 5000;

  private static final int SAMPLED_CLASS_COUNT = 50;
  private static final int SAMPLED_ASSERTION_COUNT = 2000;

  private final Map<String, Double> values = new HashMap<>();
  private final ResourceBudget budget;
  private final CancellationToken cancellation;

  private EngineProbe(CancellationToken cancellation) {
    this.cancellation = cancellation;
    budget = new ResourceBudget(MAX_MEGABYTES, cancellation).withStepLimit(MAX_STEPS);
  }

  /**
   * Probes a prepared problem, and may add terms to its table. A consistency test is probed as a
   * realisation, of which it is the first part.
   *
   * @return finite values in the order of {@link #NAMES}
   */
  public static double[] measure(Problem problem, CancellationToken cancellation) {
    EngineProbe probe = new EngineProbe(cancellation);
    probe.run(problem.getTask() == Task.CONSISTENCY ? problem.withTask(Task.REALISATION) : problem);
    return NAMES.stream().mapToDouble(name -> probe.values.getOrDefault(name, 0.0)).toArray();
  }

  private void run(Problem problem) {
    Expressivity expressivity = problem.getExpressivity(cancellation);
    Problem sample = problem.getAxioms().length > MAX_AXIOMS ? extractSample(problem) : problem;
    putFlag("realisation", problem.getTask() == Task.REALISATION);
    putValue("weight", expressivity.getWeight());
    putRatio("sample_share", sample.getAxioms().length, problem.getAxioms().length);
    putFlag("data", expressivity.has(Construct.DATA));
    putFlag("rules", expressivity.hasAny(Construct.RULE, Construct.KEY));
    putFlag("nominals", expressivity.has(Construct.NOMINAL));
    putFlag("inverses", expressivity.has(Construct.INVERSE));
    Engine engine = createEngine(sample);
    WorkCounters counters = budget.counters;
    putValue("abox_decisions", counters.decisionCount);
    putValue("abox_conflicts", counters.conflictCount);
    if (engine != null) {
      putFlag("consistent", engine.isConsistent());
      putFlag("finished", !engine.isConsistent() || trySolve(engine, sample));
      putStatistics(new EngineStatistics(engine));
    }
    putValue("decisions", counters.decisionCount);
    putValue("conflicts", counters.conflictCount);
    putValue("elements", counters.elementCount);
    putValue("derived_atoms", counters.derivedAtomCount);
    putRatio("conflicts_per_decision", counters.conflictCount, counters.decisionCount);
    putRatio("conflicts_per_element", counters.conflictCount, counters.elementCount);
  }

  /** The module of evenly spaced classes and of the first assertions. */
  private Problem extractSample(Problem problem) {
    TermTable terms = problem.getTerms();
    int[] all = problem.getClasses();
    int count = Math.min(all.length, SAMPLED_CLASS_COUNT);
    int[] classes = IntStream.range(0, count).map(i -> all[i * (all.length / count)]).toArray();
    int[] assertionCount = {0};
    Problem reduced =
        problem.withAxioms(
            problem
                .getAxiomList()
                .filter(axiom ->
                    !terms.getKind(axiom).isAssertion()
                        || assertionCount[0]++ < SAMPLED_ASSERTION_COUNT));
    int[] axioms = new ModuleExtractor(reduced, cancellation).extractModule(classes).getAxioms();
    BitSet mentioned = new BitSet();
    Arrays.stream(axioms).forEach(axiom -> terms.forEachSubterm(axiom, mentioned::set));
    int[] individuals = Arrays.stream(problem.getIndividuals()).filter(mentioned::get).toArray();
    return new Problem(problem.getTask(), terms, axioms, classes, individuals);
  }

  /** Null if the consistency stays open within the limits. */
  private Engine createEngine(Problem sample) {
    try {
      return new Engine(sample, false, budget);
    } catch (IncompleteException | UnsupportedAxiomsException e) {
      return null;
    }
  }

  private boolean trySolve(Engine engine, Problem sample) {
    try {
      return engine.callOnAbox(
          cancellation,
          () -> {
            if (sample.getTask() == Task.REALISATION) {
              engine.updater.add(IntList.NONE, IntList.NONE, sample.getIndividuals());
              engine.realiser.realise();
            } else {
              engine.prepareClassModels();
              engine.classifier.classify();
            }
            return true;
          });
    } catch (IncompleteException | UnsupportedAxiomsException e) {
      return false;
    }
  }

  private void putStatistics(EngineStatistics statistics) {
    int atomCount = statistics.atomCount;
    putValue("atoms", atomCount);
    putRatio("union_share", statistics.countAtoms(ClauseIndex.UNION), atomCount);
    putRatio("at_most_share", statistics.countAtoms(ClauseIndex.AT_MOST), atomCount);
    putRatio("universal_share", statistics.countAtoms(ClauseIndex.ALL), atomCount);
    putValue("contexts", statistics.getSaturatedClassCount());
    putRatio("horn_share", statistics.getHornClassCount(), statistics.getSaturatedClassCount());
    putRatio("settled_share", statistics.getSettledClassCount(), statistics.classCount);
  }

  private void putValue(String name, double value) {
    values.put(name, value);
  }

  private void putFlag(String name, boolean value) {
    putValue(name, value ? 1 : 0);
  }

  private void putRatio(String name, double numerator, double denominator) {
    putValue(name, denominator == 0 ? 0 : numerator / denominator);
  }
}
