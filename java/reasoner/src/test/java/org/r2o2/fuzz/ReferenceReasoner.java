package org.r2o2.fuzz;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.r2o2.owlapi.Owl;
import org.semanticweb.HermiT.Configuration;
import org.semanticweb.HermiT.Reasoner;
import org.semanticweb.HermiT.monitor.TableauMonitorAdapter;
import org.semanticweb.HermiT.tableau.ReasoningTaskDescription;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.SWRLArgument;
import org.semanticweb.owlapi.model.SWRLAtom;
import org.semanticweb.owlapi.model.SWRLDataPropertyAtom;
import org.semanticweb.owlapi.model.SWRLRule;
import org.semanticweb.owlapi.model.SWRLVariable;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/**
 * HermiT without R2O2's preprocessing or workarounds. It has no built-ins, so it gets an instance
 * of such a rule for each binding that satisfies them.
 */
final class ReferenceReasoner {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final Duration CPU_TIMEOUT = Duration.ofMillis(500);
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());

  private ReferenceReasoner() {}

  /** Throws if HermiT rejects the axioms, crashes or exceeds the timeout. */
  static <T> T query(List<OWLAxiom> axioms, Function<OWLReasoner, T> query) {
    try {
      return queryWithTimeout(axioms, query);
    } catch (StackOverflowError e) {
      throw new IllegalStateException("HermiT recurses without end", e);
    }
  }

  private static <T> T queryWithTimeout(List<OWLAxiom> axioms, Function<OWLReasoner, T> query) {

    long threadId = Thread.currentThread().threadId();
    long deadline = THREADS.getCurrentThreadCpuTime() + CPU_TIMEOUT.toNanos();
    Configuration configuration = new Configuration();
    // The query for equal individuals can repeat a test forever that never polls for interrupts.
    configuration.monitor =
        new TableauMonitorAdapter() {
          @Override
          public void isSatisfiableStarted(ReasoningTaskDescription task) {
            if (THREADS.getThreadCpuTime(threadId) > deadline) {
              throw new TimeOutException("HermiT exceeds " + CPU_TIMEOUT);
            }
          }
        };
    OWLReasoner reasoner = new Reasoner(configuration, createOntology(ground(axioms)));
    // Each of HermiT's tasks clears the interrupt flag, so one interrupt may be lost.
    ScheduledFuture<?> interrupts =
        TIMER.scheduleWithFixedDelay(
            () -> {
              if (THREADS.getThreadCpuTime(threadId) > deadline) {
                reasoner.interrupt();
              }
            },
            CPU_TIMEOUT.toMillis(),
            5,
            TimeUnit.MILLISECONDS);
    try {
      return query.apply(reasoner);

    } finally {
      interrupts.cancel(false);
      reasoner.dispose();
    }
  }

  static OWLOntology createOntology(List<OWLAxiom> axioms) {
    OWLOntology ontology = Owl.createEmptyOntology();
    ontology.getOWLOntologyManager().addAxioms(ontology, new HashSet<>(axioms));
    return ontology;
  }

  static List<? extends OWLAxiom> declareEntities(OWLAxiom axiom) {
    return axiom.getSignature().stream()
        .filter(entity -> !entity.isBuiltIn() && !entity.isOWLDatatype())
        .map(FACTORY::getOWLDeclarationAxiom)
        .toList();
  }

  private static List<OWLAxiom> ground(List<OWLAxiom> axioms) {
    Map<SampleValue, OWLLiteral> literals = RuleGrounding.findComputableValues(axioms);
    List<OWLAxiom> grounded = new ArrayList<>();
    for (OWLAxiom axiom : axioms) {
      if (axiom instanceof SWRLRule rule) {
        RuleGrounding grounding = new RuleGrounding(rule);
        for (var binding :
            grounding.listBindings(grounding.listBuiltInInputs(), literals.keySet())) {
          grounded.add(
              instantiate(rule, grounding, argument -> literals.get(binding.get(argument))));
        }
        // A rule without instances would otherwise take its entities out of the signature.
        grounded.addAll(declareEntities(rule));
      } else {
        grounded.add(axiom);
      }
    }
    return grounded;
  }

  private static SWRLRule instantiate(
      SWRLRule rule, RuleGrounding grounding, Function<SWRLArgument, OWLLiteral> binding) {
    Set<SWRLAtom> body =
        replaceValues(
            grounding.getOtherAtoms(),
            argument -> argument instanceof SWRLVariable ? null : binding.apply(argument));
    for (SWRLVariable input : grounding.listBuiltInInputs()) {
      body.add(FACTORY.getSWRLDataRangeAtom(FACTORY.getOWLDataOneOf(binding.apply(input)), input));
    }
    Set<SWRLAtom> head = replaceValues(rule.getHead(), binding);
    if (head.isEmpty()) {
      // HermiT ignores a rule without a head.
      head.add(FACTORY.getSWRLClassAtom(Owl.NOTHING, RandomRule.FIRST_VARIABLE));
    }
    return FACTORY.getSWRLRule(body, head);
  }

  /** HermiT misses matches of a data property atom with a literal, but not of a restriction. */
  private static Set<SWRLAtom> replaceValues(
      Collection<SWRLAtom> atoms, Function<SWRLArgument, OWLLiteral> binding) {
    Set<SWRLAtom> replaced = new LinkedHashSet<>();
    for (SWRLAtom atom : atoms) {
      replaced.add(
          atom instanceof SWRLDataPropertyAtom fact
                  && binding.apply(fact.getSecondArgument()) instanceof OWLLiteral value
              ? FACTORY.getSWRLClassAtom(
                  FACTORY.getOWLDataHasValue(fact.getPredicate(), value), fact.getFirstArgument())
              : atom);
    }
    return replaced;
  }
}
