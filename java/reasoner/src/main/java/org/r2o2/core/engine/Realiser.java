package org.r2o2.core.engine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.util.IntList;

/** Finds the types of individuals: those in the stored model that no other model takes away. */
public final class Realiser {
  /** A caller who needs the search for this many individuals will probably ask about all. */
  private static final int MAX_SINGLE_SEARCHES = 8;

  private final Engine engine;
  private final ClauseIndex clauses;
  private final AboxModel model;

  /** All types of the individuals for which the certain label did not suffice. */
  private final Map<Integer, int[]> searchedTypes = new HashMap<>();

  /** Individuals of the abstraction share their labels. */
  private final Map<ConceptSet, int[]> typesByLabel = new IdentityHashMap<>();

  private int singleSearchCount;

  Realiser(Engine engine) {
    this.engine = engine;
    clauses = engine.clauses;
    model = engine.builder.model;
  }

  /** Settles the types of all individuals. */
  public void realise() {
    settle(
        IntStream.range(0, clauses.nominals.size())
            .filter(
                index -> engine.clausifier.signature.getIndividualTerm(index) != TermTable.ABSENT)
            .toArray());
  }

  /** The classes of a declared individual, without owl:Thing. Equal sets have the same order. */
  public int[] getTypes(int individualTerm) {
    int[] atoms = findTypeAtoms(individualTerm);
    int[] terms = new int[atoms.length];
    for (int i = 0; i < atoms.length; i++) {
      terms[i] = clauses.getClassTerm(atoms[i]);
    }
    return terms;
  }

  /** The groups of equivalent types of a declared individual. */
  public List<int[]> getTypeGroups(int individualTerm, boolean isDirect) {
    int[] types = IntList.of(findTypeAtoms(individualTerm)).add(ClauseIndex.TOP).toArray();
    ClassOrder order =
        engine.isAboxDeferred() && clauses.hasNominalConcepts() ? orderByAbstraction(types) : null;
    if (order == null) {
      engine.prepareClassModels();
      order = new ClassOrder(engine, types);
    }
    return order.getGroups(isDirect, true);
  }

  /** Returns null if that needs the full model. */
  private ClassOrder orderByAbstraction(int[] types) {
    Map<Integer, int[]> superClasses = new HashMap<>();
    for (int type : types) {
      superClasses.put(type, engine.abstraction.findSuperClasses(type, types));
      if (superClasses.get(type) == null) {
        return null;
      }
    }
    return new ClassOrder(
        engine, types, (type, action) -> Arrays.stream(superClasses.get(type)).forEach(action));
  }

  boolean hasSearchedTypes() {
    return !searchedTypes.isEmpty();
  }

  void invalidate(int individual) {
    searchedTypes.remove(individual);
  }

  void invalidateAll() {
    searchedTypes.clear();
  }

  /** Must follow each edit. */
  void resetCaches() {
    typesByLabel.clear();
    singleSearchCount = 0;
  }

  private int[] findTypeAtoms(int individualTerm) {
    int index = clauses.getIndividual(engine.findAtom(individualTerm));
    if (settle(index) && ++singleSearchCount == MAX_SINGLE_SEARCHES) {
      realise();
    }
    if (engine.isAboxDeferred()) {
      return typesByLabel.computeIfAbsent(
          engine.abstraction.getCertainLabel(index),
          label -> toDeclared(label.findClasses(null, clauses)));
    }
    return toDeclared(
        searchedTypes.containsKey(index)
            ? IntList.of(searchedTypes.get(index))
            : model.getIndividual(index).certainLabel.findClasses(null, clauses));
  }

  private int[] toDeclared(IntList types) {
    types.retainIf(engine.store::isDeclared);
    return types.toSortedSet();
  }

  /** Returns whether any of the individuals needed the search. */
  private boolean settle(int... indexes) {
    engine.updater.completeDefinitions();
    if (engine.isAboxDeferred()) {
      if (engine.abstraction.trySettleTypes(indexes)) {
        return false;
      }
      engine.abstraction = engine.abstraction.isValid() ? engine.abstraction : null;
    }
    engine.completeAbox();
    Map<Integer, int[]> candidates = new LinkedHashMap<>();
    for (int index : indexes) {
      Individual individual = model.getIndividual(index);
      if (individual.label != individual.certainLabel
          && !searchedTypes.containsKey(index)
          && engine.clausifier.signature.getIndividualTerm(index) != TermTable.ABSENT) {
        int[] uncertain = individual.label.findClasses(individual.certainLabel, clauses).toArray();
        if (uncertain.length > 0) {
          candidates.put(index, uncertain);
        }
      }
    }
    if (candidates.isEmpty()) {
      return false;
    }
    Map<Integer, IntList> proved =
        engine.runQuery(() ->
            new CounterexampleSearch(engine, new LinkedHashMap<>(candidates), false)
                .findIrrefutable());
    engine.retainConjectureUse();
    for (int index : candidates.keySet()) {
      searchedTypes.put(
          index,
          model
              .getIndividual(index)
              .certainLabel
              .findClasses(null, clauses)
              .addAll(proved.getOrDefault(index, new IntList()))
              .toArray());
    }
    return true;
  }
}
