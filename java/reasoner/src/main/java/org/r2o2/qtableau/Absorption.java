package org.r2o2.qtableau;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Absorbs each axiom into one of its guards, so that it is unfolded only where the guard holds. */
final class Absorption {
  /** Larger disjointness axioms get a binary encoding, to avoid a rule for each pair. */
  private static final int MAX_PAIRWISE_DISJOINT = 32;

  private final UnfoldingRules rules;
  private final ConceptTable concepts;
  private final List<int[]> clauses = new ArrayList<>();
  private final Map<Integer, Integer> guardsOfConjunctions = new HashMap<>();
  private final Map<Integer, Boolean> guardable = new HashMap<>();

  Absorption(UnfoldingRules rules) {
    this.rules = rules;
    concepts = rules.concepts;
  }

  void addInclusion(int sub, int sup) {
    if (concepts.kind(sub) == ConceptTable.ATOM && concepts.kind(sup) % 2 == 0) {
      rules.addUnfolding(sub, sup);
    } else {
      addClauses(concepts.or(ConceptTable.not(sub), sup));
    }
  }

  void addDisjointness(int[] members) {
    if (members.length <= MAX_PAIRWISE_DISJOINT) {
      for (int i = 0; i < members.length; i++) {
        for (int j = 0; j < i; j++) {
          addInclusion(members[j], ConceptTable.not(members[i]));
        }
      }
      return;
    }
    for (int bit = 1; bit < members.length; bit <<= 1) {
      int bitAtom = concepts.createAtom();
      for (int i = 0; i < members.length; i++) {
        addInclusion(members[i], (i & bit) == 0 ? bitAtom : ConceptTable.not(bitAtom));
      }
    }
  }

  /** Absorbs each clause into its least frequent guard. Call after all axioms have been added. */
  void absorbClauses() {
    int[] occurrenceCounts = new int[concepts.size()];
    for (int[] clause : clauses) {
      for (int disjunct : clause) {
        occurrenceCounts[disjunct]++;
      }
    }
    for (int[] clause : clauses) {
      int[] guards = Arrays.stream(clause).filter(this::isGuard).toArray();
      if (guards.length == 0) {
        rules.globalConcepts.add(concepts.or(clause));
      } else if (clause.length == 2 && guards.length == 2) {
        // Each side then excludes the other by propagation, without a decision.
        absorbClause(clause, guards[0]);
        absorbClause(clause, guards[1]);
      } else {
        Comparator<Integer> byFrequency =
            Comparator.<Integer, Boolean>comparing(
                    guard -> rules.isEdgeAtom(ConceptTable.not(guard)))
                .thenComparing(guard -> occurrenceCounts[guard]);
        absorbClause(clause, Arrays.stream(guards).boxed().min(byFrequency).orElseThrow());
      }
    }
  }

  private void absorbClause(int[] clause, int guard) {
    int[] remaining = Arrays.stream(clause).filter(disjunct -> disjunct != guard).toArray();
    rules.addUnfolding(ConceptTable.not(guard), concepts.or(remaining));
  }

  private void addClauses(int concept) {
    if (concepts.kind(concept) == ConceptTable.AND) {
      Arrays.stream(concepts.operands(concept)).forEach(this::addClauses);
      return;
    }
    int[] clause = rules.toClause(concept);
    for (int i = 0; i < clause.length; i++) {
      if (concepts.kind(clause[i]) == ConceptTable.AND && isGuardable(clause[i])) {
        clause[i] = ConceptTable.not(defineGuard(clause[i]));
      }
    }
    clauses.add(clause);
  }

  /** A fresh atom that holds wherever the conjunction does not, such as a union on the left. */
  private int defineGuard(int conjunction) {
    Integer guard = guardsOfConjunctions.get(conjunction);
    if (guard == null) {
      guard = concepts.createAtom();
      guardsOfConjunctions.put(conjunction, guard);
      for (int conjunct : concepts.operands(conjunction)) {
        addClauses(concepts.or(conjunct, guard));
      }
    }
    return guard;
  }

  private boolean isGuard(int disjunct) {
    return concepts.kind(disjunct) == ConceptTable.NEGATED_ATOM;
  }

  /** Whether the concept holds of an element that has no atoms and no edges. */
  private boolean isGuardable(int concept) {
    int kind = concepts.kind(concept);
    if (kind != ConceptTable.AND && kind != ConceptTable.OR) {
      return kind == ConceptTable.NEGATED_ATOM || kind == ConceptTable.ONLY;
    }
    Boolean cached = guardable.get(concept);
    if (cached == null) {
      IntStream operands = Arrays.stream(concepts.operands(concept));
      cached =
          kind == ConceptTable.AND
              ? operands.allMatch(this::isGuardable)
              : operands.anyMatch(this::isGuardable);
      guardable.put(concept, cached);
    }
    return cached;
  }
}
