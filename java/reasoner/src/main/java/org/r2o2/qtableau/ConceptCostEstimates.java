package org.r2o2.qtableau;

import java.util.Arrays;

/** Estimates the expansion cost of each concept by summing over its consequences. */
final class ConceptCostEstimates {
  private static final Cost ZERO = new Cost();

  private final UnfoldingRules rules;
  private final ConceptTable concepts;
  private Cost[] cache = {};

  /** A shared subconcept counts at each occurrence, and a cycle counts once. */
  static final class Cost {
    float factCount;
    float disjunctionCount;
    float existentialCount;

    /** Includes the subconcepts of disjunctions and restrictions. */
    float size;

    /** The logarithms of the four counts, which are features of the learned policy. */
    final float[] logarithms = new float[4];
  }

  ConceptCostEstimates(UnfoldingRules rules) {
    this.rules = rules;
    concepts = rules.concepts;
  }

  Cost getCost(int assertedConcept) {
    int concept = concepts.getOriginal(assertedConcept);
    if (concept >= cache.length) {
      cache = Arrays.copyOf(cache, concepts.size());
    }
    if (cache[concept] == null) {
      cache[concept] = ZERO;
      Cost cost = computeCost(concept);
      cache[concept] = cost;
    }
    return cache[concept];
  }

  private Cost computeCost(int concept) {
    Cost cost = new Cost();
    int kind = concepts.kind(concept);
    cost.factCount = 1;
    cost.size = 1;
    cost.existentialCount = kind == ConceptTable.SOME ? 1 : 0;
    boolean guarded = false;
    for (int part : rules.getConsequences(concept)) {
      Cost partCost = getCost(part);
      cost.size += partCost.size;
      guarded |= concepts.kind(part) == ConceptTable.NEGATED_ATOM;
      if (kind != ConceptTable.OR) {
        cost.factCount += partCost.factCount;
        cost.disjunctionCount += partCost.disjunctionCount;
        cost.existentialCount += partCost.existentialCount;
      }
    }
    if (kind == ConceptTable.OR) {
      cost.disjunctionCount = guarded ? 0.5f : 1;
    } else if (kind == ConceptTable.SOME || kind == ConceptTable.ONLY) {
      cost.size += getCost(concepts.filler(concept)).size;
    }
    float[] counts = {cost.factCount, cost.disjunctionCount, cost.existentialCount, cost.size};
    for (int i = 0; i < counts.length; i++) {
      cost.logarithms[i] = (float) Math.log1p(Math.min(counts[i], 1000));
    }
    return cost;
  }
}
