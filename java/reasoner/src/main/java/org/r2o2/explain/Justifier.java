package org.r2o2.explain;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;

/**
 * Computes justifications, the minimal subsets of an ontology that entail an axiom, from the
 * engine's traces. An instance caches its saturation, and is not thread-safe.
 *
 * <p>Interrupting the calling thread cancels a search.
 */
public final class Justifier {
  /** The axiom that only an inconsistent ontology entails. */
  public static final OWLAxiom INCONSISTENCY = Owl.subClassOf(Owl.THING, Owl.NOTHING);

  /**
   * The namespace of the names x1, x2 and so on that a counterexample gives to unnamed elements.
   */
  public static final String ELEMENT_NAMESPACE = "urn:r2o2:counterexample#";

  final AxiomStore store;
  final FallbackReasoner fallback;
  final JustificationFinder finder;

  /**
   * Searches a snapshot of the logical axioms in the imports closure of {@code ontology}.
   *
   * @param reasonerFactory is used for the subsets and goals that the engine cannot decide
   */
  public Justifier(
      OWLOntology ontology, Function<OWLOntology, ? extends OWLReasoner> reasonerFactory) {
    store = AxiomStore.readImportsClosure(ontology);
    fallback = new FallbackReasoner(reasonerFactory);
    finder = new JustificationFinder(store, fallback);
  }

  /**
   * Returns up to {@code maxCount} justifications without annotations; none if {@code entailment}
   * does not hold.
   */
  public List<List<OWLAxiom>> justify(OWLAxiom entailment, int maxCount) {
    int goal = store.toTerm(entailment);
    return runInterruptibly(() ->
        enumerateJustifications(goal, maxCount).stream()
            .map(justification -> sortForReading(goal, justification))
            .collect(Collectors.toList()));
  }

  /**
   * Divides the derivation of {@code entailment} from one of its justifications into small steps.
   */
  public Proof prove(OWLAxiom entailment, List<OWLAxiom> justification) {
    return runInterruptibly(() ->
        new ProofBuilder(store, fallback, store.toTerms(justification), store.toTerm(entailment))
            .buildProof(entailment));
  }

  /**
   * Returns assertions that violate {@code statement} and hold in a checked model of the ontology.
   * The list is empty if the statement follows, or if the engine cannot construct such a model.
   */
  public List<OWLAxiom> findCounterexample(OWLAxiom statement) {
    return runInterruptibly(
        () -> CounterexampleReader.findCounterexample(store, store.toTerm(statement)));
  }

  /** How many justifications have needed axioms beyond their trace, which is slower. */
  public int getWideningCount() {
    return finder.getWideningCount();
  }

  List<OWLAxiom> sortForReading(int goal, IntList justification) {
    return store.toAxioms(Relevance.sortForReading(store.terms, justification, goal));
  }

  static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new ReasonerInterruptedException("interrupted");
    }
  }

  /** Reports the engine's cancellation as the OWL API does. */
  static <T> T runInterruptibly(Supplier<T> work) {
    try {
      return work.get();
    } catch (CancellationException e) {
      throw new ReasonerInterruptedException("interrupted", e);
    }
  }

  /** Reiter's hitting set tree, whose nodes are sets of removed axioms. */
  private List<IntList> enumerateJustifications(int goal, int maxCount) {
    List<IntList> justifications = new ArrayList<>();
    List<Set<Integer>> repairs = new ArrayList<>();
    Set<Set<Integer>> visitedPaths = new HashSet<>();
    Deque<Set<Integer>> queue = new ArrayDeque<>(List.of(Set.of()));
    IntList module = null;
    while (!queue.isEmpty() && justifications.size() < maxCount) {
      checkInterrupt();
      Set<Integer> removedAxioms = queue.pop();
      if (repairs.stream().anyMatch(removedAxioms::containsAll)) {
        continue;
      }
      IntList justification =
          justifications.stream()
              .filter(members -> members.stream().noneMatch(removedAxioms::contains))
              .findFirst()
              .orElse(null);
      if (justification == null) {
        if (removedAxioms.isEmpty()) {
          justification = finder.findJustification(goal);
        } else {
          module = module == null ? store.extractModule(goal) : module;
          IntList candidates = new IntList().addAll(module);
          candidates.retainIf(axiom -> !removedAxioms.contains(axiom));
          justification = finder.findJustification(goal, candidates);
        }
        if (justification == null) {
          repairs.add(removedAxioms);
          continue;
        }
        justifications.add(justification);
      }
      for (int axiom : justification.toArray()) {
        Set<Integer> path = new HashSet<>(removedAxioms);
        path.add(axiom);
        if (visitedPaths.add(path)) {
          queue.add(path);
        }
      }
    }
    return justifications;
  }
}
