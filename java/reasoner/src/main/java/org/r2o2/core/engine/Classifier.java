package org.r2o2.core.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.search.UndecidedException;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/** Settles the subsumers of named classes, on demand, and again for those that an edit affects. */
public final class Classifier {
  /** Fewer deferred classes than this get a model of the individuals each, not a shared one. */
  private static final int MIN_CLASSES_PER_SHARED_MODEL = 4;

  private static final int MAX_SHARED_MODELS = 12;

  private final Engine engine;
  private final ClauseIndex clauses;
  private final SubsumptionStore store;

  /** The atoms that the search gave to individuals in models that have since been replaced. */
  private final BitSet earlierModelAtoms = new BitSet();

  private final Map<Integer, IntSet> requestedAtoms = new LinkedHashMap<>();

  /** By class atom, the terms of the subsumers that the second engine has found. */
  private final Map<Integer, int[]> importedSubsumers = new HashMap<>();

  private SecondEngine secondEngine;
  private boolean hasNewRequests;
  private boolean hasPartialResult;
  private UndecidedException undecided;

  /** Receives a subclass and a superclass. */
  public interface SubsumptionConsumer {
    void accept(int subClass, int superClass);
  }

  Classifier(Engine engine) {
    this.engine = engine;
    clauses = engine.clauses;
    store = engine.store;
  }

  /**
   * Settles every class. After an {@link IncompleteException}, {@link #getOpenClasses} and {@link
   * #forEachSubsumption} give the partial result.
   */
  public void classify() {
    classify(null);
  }

  /**
   * The same with the help of a second engine, unless that is null. The classes that it settles
   * count for {@link #getOpenClasses} and {@link #forEachSubsumption}, but have no models here, so
   * the next classification settles them again.
   */
  public void classify(SecondEngine second) {
    hasPartialResult = false;
    importedSubsumers.clear();
    long startNanos = System.nanoTime();
    IntList pending = listUnsettled();
    undecided = null;
    getSubsumers(ClauseIndex.TOP);
    hasPartialResult = true;
    secondEngine = second;
    requestedAtoms.clear();
    hasNewRequests = false;
    try {
      settleOrDefer(pending, engine.compileNanos + System.nanoTime() - startNanos);
      settleInSharedModels(pending);
      pending.retainIf(atom -> !trySettle(atom, false));
      if (undecided != null) {
        throw undecided;
      }
    } finally {
      secondEngine = null;
      if (second != null) {
        second.stop();
      }
    }
  }

  /** Reports all subsumers of each class that can be settled in the present model, last first. */
  void settleInReverse(BiConsumer<Integer, int[]> receiver) {
    IntList pending = listUnsettled();
    getSubsumers(ClauseIndex.TOP);
    while (!pending.isEmpty()) {
      int atom = pending.pop();
      if (engine.saturator.getContext(atom).needsSearch()
          && trySettle(atom, true)
          && store.get(atom) != null) {
        Subsumers subsumers = store.get(atom);
        IntList atoms =
            subsumers.isUnsatisfiable()
                ? IntList.of(ClauseIndex.BOTTOM)
                : subsumers.getClasses(clauses);
        receiver.accept(toTerm(atom), atoms.stream().map(this::toTerm).toArray());
      }
    }
  }

  /** General classes go first by default, so that the others inherit what is proved of them. */
  private IntList listUnsettled() {
    int[] unsettled = store.getUnsettled();
    int sign = engine.strategy.settlesSpecificClassesFirst() ? -1 : 1;
    long[] order = new long[unsettled.length];
    for (int i = 0; i < unsettled.length; i++) {
      int size =
          unsettled[i] == ClauseIndex.TOP
              ? 0
              : engine.saturator.getContext(unsettled[i]).countAtoms();
      order[i] = LongIntMap.packPair(sign * size, unsettled[i]);
    }
    Arrays.sort(order);
    IntList atoms = new IntList();
    for (long key : order) {
      atoms.add((int) key);
    }
    return atoms;
  }

  /** Leaves in the list the classes whose instances do not fit the model of the individuals. */
  private void settleOrDefer(IntList pending, long setupNanos) {
    long startNanos = System.nanoTime();
    int[] atoms = pending.toArray();
    pending.truncate(0);
    for (int i = 0; i < atoms.length; i++) {
      if (!trySettle(atoms[i], true)) {
        pending.add(atoms[i]);
      }
      if (secondEngine != null && engine.saturator.getContext(atoms[i]).needsSearch()) {
        secondEngine.startIfUseful(
            engine, setupNanos, System.nanoTime() - startNanos, (i + 1.0) / atoms.length);
      }
    }
  }

  /** Whether every class has a complete context, which the partial result needs. */
  public boolean hasPartialResult() {
    return hasPartialResult;
  }

  /** All classes, without owl:Thing and owl:Nothing. */
  public int[] getClasses() {
    return Arrays.stream(store.getDeclared()).skip(1).map(this::toTerm).toArray();
  }

  /** The classes whose superclasses are not certified. */
  public int[] getOpenClasses() {
    return Arrays.stream(store.getUnsettled())
        .filter(atom -> !importedSubsumers.containsKey(atom))
        .map(this::toTerm)
        .toArray();
  }

  /** Reports subsumptions whose transitive closure is the hierarchy, apart from trivial ones. */
  public void forEachSubsumption(SubsumptionConsumer consumer) {
    for (int atom : store.getDeclared()) {
      int subClass = toTerm(atom);
      store.forEachParent(
          atom,
          engine.saturator.findContext(atom),
          parent -> consumer.accept(subClass, toTerm(parent)));
    }
    importedSubsumers.forEach((atom, subsumers) -> {
      Context context = engine.saturator.findContext(atom);
      for (int subsumer : subsumers) {
        if (subsumer == TermTable.NOTHING || !context.contains(engine.findAtom(subsumer))) {
          consumer.accept(toTerm(atom), subsumer);
        }
      }
    });
  }

  /** The subsumers of a declared class; no scope may be open. */
  Subsumers getSubsumers(int atom) {
    if (store.get(atom) == null) {
      settle(atom, false);
    }
    return store.get(atom);
  }

  int toTerm(int atom) {
    if (atom <= ClauseIndex.BOTTOM) {
      return atom == ClauseIndex.TOP ? TermTable.THING : TermTable.NOTHING;
    }
    return clauses.getClassTerm(atom);
  }

  /** Whether an individual had the atom in an earlier model, to which witnesses may be fitted. */
  boolean occursInEarlierModel(int atom) {
    return earlierModelAtoms.get(atom);
  }

  /**
   * A model of the individuals is expensive. So classes whose instances do not fit the current one
   * are deferred, until a model has been built that serves as many of them as possible.
   */
  private void settleInSharedModels(IntList pending) {
    for (int count = 0;
        count < MAX_SHARED_MODELS
            && hasNewRequests
            && pending.size() >= MIN_CLASSES_PER_SHARED_MODEL;
        count++) {
      hasNewRequests = false;
      recordModelAtoms();
      Map<Integer, int[]> preferences = new LinkedHashMap<>();
      requestedAtoms.forEach((individual, atoms) -> preferences.put(individual, atoms.toArray()));
      engine.abox.revisit(preferences.keySet(), true);
      engine.checkAbox(engine.abox.solvePreferring(new IntList(), preferences, true));
      pending.retainIf(atom -> !trySettle(atom, true));
    }
  }

  /** Returns false if the class is deferred. An undecided class stays open, and others go on. */
  private boolean trySettle(int atom, boolean mayDefer) {
    try {
      return store.get(atom) != null || tryImport(atom) || settle(atom, mayDefer);
    } catch (UndecidedException e) {
      undecided = e;
      return true;
    }
  }

  private boolean tryImport(int atom) {
    int[] subsumers = secondEngine == null ? null : secondEngine.findSubsumers(toTerm(atom));
    if (subsumers != null) {
      importedSubsumers.put(atom, subsumers);
    }
    return subsumers != null;
  }

  private boolean settle(int atom, boolean mayDefer) {
    Context context = engine.saturator.getContext(atom);
    Subsumers subsumers =
        context.needsSearch() || context.isContradictory()
            ? new SubsumerSearch(engine, context, atom)
                .allowDeferral(mayDefer ? this::request : null)
                .findSubsumers(unused -> true)
            : new Subsumers(context);
    if (subsumers != null) {
      store.put(atom, subsumers);
      engine.saturator.budget.getCancellation().reportProgress();
    }
    return subsumers != null;
  }

  private void request(int individual, int atom) {
    hasNewRequests |=
        requestedAtoms.computeIfAbsent(individual, unused -> new IntSet()).insert(atom);
  }

  private void recordModelAtoms() {
    AboxModel model = engine.builder.model;
    for (int index = 0; index < model.size(); index++) {
      for (ConceptSet layer = model.getIndividual(index).label;
          !(layer instanceof Context);
          layer = layer.base) {
        Arrays.stream(layer.atoms.toArray())
            .filter(atom -> !ClauseIndex.isSearchAtom(atom))
            .forEach(earlierModelAtoms::set);
      }
    }
  }
}
