package org.r2o2.core.abox;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.modelcheck.ModelChecker;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.search.Nogood;
import org.r2o2.core.search.SatisfiabilityNode;
import org.r2o2.core.util.IntList;

/**
 * Finds the superclasses of the classes that individuals have, in an ontology with nominals. There
 * the classifier would need the full model, to which an instance of a class may have to be fitted.
 */
final class TypeHierarchy {
  private final AboxSaturator abox;
  private final ElementAssigner assigner;
  private final ClauseIndex clauses;
  private final Map<Integer, int[]> superClassesByAtom = new HashMap<>();

  /** The distinct labels of the individuals in the model; null until needed. */
  private Set<ConceptSet> modelLabels;

  TypeHierarchy(AboxSaturator abox, ElementAssigner assigner) {
    this.abox = abox;
    this.assigner = assigner;
    clauses = abox.clauses;
  }

  /**
   * Returns null if that stays open.
   *
   * @param candidates all types of an instance of the class
   */
  int[] findSuperClasses(int atom, int[] candidates) {
    if (!superClassesByAtom.containsKey(atom)) {
      Context context = abox.saturator.getContext(atom);
      IntList found = IntList.of(candidates);
      found.retainIf(
          candidate -> context.contains(candidate) || !isRefuted(atom, context, candidate));
      if (!found.stream().allMatch(candidate -> isProved(context, candidate))) {
        return null;
      }
      superClassesByAtom.put(atom, found.toArray());
    }
    return superClassesByAtom.get(atom);
  }

  private boolean isRefuted(int atom, Context context, int candidate) {
    if (context.findNominals(clauses).isEmpty()) {
      SatisfiabilityNode element = constructCounterexample(context, candidate);
      if (element.nogood == null && element.undecided == null) {
        new ModelChecker(clauses, abox.saturator.budget).checkTree(element);
        return true;
      }
    }
    return getModelLabels().stream()
        .anyMatch(label -> label.contains(atom) && !label.contains(candidate));
  }

  /** A counterexample that would have to be an individual fails if that is in the class too. */
  private boolean isProved(Context context, int candidate) {
    if (context.contains(candidate)) {
      return true;
    }
    IntList nominals = context.findNominals(clauses);
    if (nominals.isEmpty()) {
      Nogood nogood = constructCounterexample(context, candidate).nogood;
      if (nogood == null || !nogood.isUnconditional()) {
        return false;
      }
      nominals.addAll(nogood.forbiddenAtoms).retainIf(atom -> atom != candidate);
    }
    return nominals.stream()
        .allMatch(nominal ->
            clauses.getType(nominal) == ClauseIndex.NOMINAL
                && abox.getContext(abox.graph.findRepresentative(clauses.getIndividual(nominal)))
                    .contains(candidate));
  }

  private SatisfiabilityNode constructCounterexample(Context context, int candidate) {
    SatisfiabilityNode any = abox.namedElements.builder.construct(context, IntList.NONE);
    return any.label != null && !any.label.contains(candidate)
        ? any
        : abox.namedElements.builder.construct(context, new int[] {candidate});
  }

  private Set<ConceptSet> getModelLabels() {
    if (modelLabels == null) {
      modelLabels =
          IntStream.range(0, abox.graph.size())
              .filter(abox.graph::isRepresentative)
              .mapToObj(individual -> assigner.getElement(individual).label)
              .collect(Collectors.toSet());
    }
    return modelLabels;
  }
}
