package org.r2o2.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.semanticweb.owlapi.model.OWLAxiom;

/**
 * Builds a proof from the top down: it replaces premises by a lemma that they entail, until few are
 * left, and then proves each lemma. Every step is tested, so it holds in the whole language.
 */
final class ProofBuilder {
  /** The search for lemmas takes cubic time, so a larger justification is a single step. */
  private static final int MAX_JUSTIFICATION_SIZE = 100;

  /** A step with this many premises is not divided further. */
  private static final int SMALL_STEP_SIZE = 3;

  private final AxiomStore store;
  private final TermTable terms;
  private final FallbackReasoner fallback;
  private final IntList justification;
  private final int goal;

  /** For each lemma and axiom, the indexes in the justification of the axioms that it needs. */
  private final Map<Integer, BitSet> supportsByStatement = new LinkedHashMap<>();

  private final IntSet assertedAxioms = new IntSet();
  private final Map<Integer, Boolean> validityByLemma = new HashMap<>();

  ProofBuilder(AxiomStore store, FallbackReasoner fallback, IntList justification, int goal) {
    this.store = store;
    this.fallback = fallback;
    this.justification = justification;
    this.goal = goal;
    terms = store.terms;
    if (justification.size() > SMALL_STEP_SIZE && justification.size() <= MAX_JUSTIFICATION_SIZE) {
      supportsByStatement.putAll(new LemmaFinder(terms, justification, goal).findSupportsByLemma());
    }
    for (int i = 0; i < justification.size(); i++) {
      BitSet support = new BitSet();
      support.set(i);
      supportsByStatement.put(justification.get(i), support);
      assertedAxioms.insert(justification.get(i));
    }
  }

  /** {@code entailment} is the goal as the caller wrote it. */
  Proof buildProof(OWLAxiom entailment) {
    if (assertedAxioms.contains(goal)) {
      return new Proof(entailment, List.of(), true);
    }
    return new Proof(entailment, provePremises(goal, justification), false);
  }

  private List<Proof> provePremises(int conclusion, IntList axioms) {
    IntList premises = findPremises(conclusion, axioms);
    List<Proof> proofs = new ArrayList<>();
    for (int premise : Relevance.sortForReading(terms, premises, conclusion).toArray()) {
      boolean isAsserted = assertedAxioms.contains(premise);
      proofs.add(
          new Proof(
              store.toAxiom(premise),
              isAsserted ? List.of() : provePremises(premise, getSupport(premise)),
              isAsserted));
    }
    return proofs;
  }

  private IntList findPremises(int conclusion, IntList axioms) {
    EntailmentTester tester = new EntailmentTester(terms, conclusion, fallback);
    // Lemmas that need half of the axioms keep the tree shallow, but may leave a large step.
    IntList balanced =
        applyLemmas(listLemmas(axioms, axioms.size() / 2), axioms, conclusion, tester);
    if (balanced.size() <= SMALL_STEP_SIZE) {
      return balanced;
    }
    IntList linear = applyLemmas(listLemmas(axioms, axioms.size()), axioms, conclusion, tester);
    return linear.size() < balanced.size() ? linear : balanced;
  }

  private IntList applyLemmas(
      List<Integer> lemmas, IntList axioms, int conclusion, EntailmentTester tester) {
    IntList premises = axioms;
    int previousSize;
    do {
      previousSize = premises.size();
      for (int i = 0; i < lemmas.size() && premises.size() > SMALL_STEP_SIZE; i++) {
        IntList replaced = tryLemma(lemmas.get(i), premises, conclusion, tester);
        premises = replaced == null ? premises : replaced;
      }
    } while (premises.size() < previousSize);
    return premises;
  }

  /** The lemmas that need some but not all of the axioms, the preferred and simple ones first. */
  private List<Integer> listLemmas(IntList axioms, int preferredSupportSize) {
    BitSet available = new BitSet();
    axioms.stream().forEach(axiom -> available.or(supportsByStatement.get(axiom)));
    return supportsByStatement.keySet().stream()
        .filter(lemma -> !assertedAxioms.contains(lemma) && isWithin(lemma, available))
        .filter(lemma -> !supportsByStatement.get(lemma).equals(available))
        .sorted(
            Comparator.<Integer>comparingInt(lemma ->
                    Math.abs(supportsByStatement.get(lemma).cardinality() - preferredSupportSize))
                .thenComparingInt(lemma -> collectSubterms(IntList.of(lemma)).size()))
        .collect(Collectors.toList());
  }

  /** Fewer premises, among them the lemma, that still entail the conclusion; or null. */
  private IntList tryLemma(int lemma, IntList premises, int conclusion, EntailmentTester tester) {
    BitSet support = supportsByStatement.get(lemma);
    IntList kept = new IntList().addAll(premises);
    kept.retainIf(premise -> !isWithin(premise, support) || isReusable(premise, lemma));
    if (kept.size() == premises.size()) {
      return null;
    }
    // A lemma that mentions other symbols than the rest of the step is no interpolant.
    IntSet shared = collectSubterms(IntList.of(conclusion).addAll(kept));
    if (terms.hasSubterm(
        lemma, term -> EngineInput.isSymbol(terms, term) && !shared.contains(term))) {
      return null;
    }
    IntList candidates = IntList.of(lemma).addAll(kept);
    if (!tester.isEntailedBy(candidates) || !isValid(lemma)) {
      return null;
    }
    IntList minimal = Minimizer.minimize(candidates, tester::isEntailedBy);
    return minimal.size() < premises.size() ? minimal : null;
  }

  /** Whether the premise is more general than the lemma, so that the step may need it again. */
  private boolean isReusable(int premise, int lemma) {
    Kind kind = terms.getKind(premise);
    return !kind.isAssertion()
        && (terms.getKind(lemma).isAssertion()
            || kind != Kind.SUBCLASS_OF && kind != Kind.EQUIVALENT_CLASSES);
  }

  /** A lemma with several justifications needs more than the axioms that are in all of them. */
  private boolean isValid(int lemma) {
    return validityByLemma.computeIfAbsent(
        lemma,
        unused -> new EntailmentTester(terms, lemma, fallback).isEntailedBy(getSupport(lemma)));
  }

  private IntList getSupport(int lemma) {
    return IntList.of(supportsByStatement.get(lemma).stream().map(justification::get).toArray());
  }

  private boolean isWithin(int statement, BitSet indexes) {
    return supportsByStatement.get(statement).stream().allMatch(indexes::get);
  }

  private IntSet collectSubterms(IntList roots) {
    IntSet subterms = new IntSet();
    roots.stream().forEach(root -> terms.forEachSubterm(root, subterms::insert));
    return subterms;
  }
}
