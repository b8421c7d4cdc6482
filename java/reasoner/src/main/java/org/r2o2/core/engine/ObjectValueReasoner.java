package org.r2o2.core.engine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.r2o2.core.abox.AboxAbstraction;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.Signature;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.paths.PathEvaluator;
import org.r2o2.core.paths.PathGraph;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * Finds the values of object properties. Paths that every model has are a lower bound, and those of
 * the stored model an upper bound; one search decides all the pairs between them.
 */
public final class ObjectValueReasoner {
  private final Engine engine;
  private final ClauseIndex clauses;
  private final Signature signature;

  private Bounds abstractionBounds;
  private Bounds modelBounds;

  /** The two bounds of one state of the individuals, with what has been computed on them. */
  private final class Bounds {
    final int clauseVersion = clauses.getVersion();
    final int individualCount = clauses.nominals.size();

    /** Null for the full model. */
    final AboxAbstraction source;

    final int sourceVersion;
    final PathGraph lower;
    final PathGraph upper;
    final Map<IntArrayKey, Table> tables = new HashMap<>();

    Bounds(AboxAbstraction source, PathGraph lower, PathGraph upper) {
      this.source = source;
      sourceVersion = source == null ? 0 : source.getVersion();
      this.lower = lower;
      this.upper = upper;
    }

    boolean isCurrent(AboxAbstraction currentSource) {
      return source == currentSource
          && (source == null || sourceVersion == source.getVersion())
          && clauseVersion == clauses.getVersion()
          && individualCount == clauses.nominals.size();
    }

    Table getTable(int[] roles) {
      return tables.computeIfAbsent(new IntArrayKey(roles), unused -> new Table(this, roles));
    }
  }

  /** The values of some roles. */
  private static final class Table {
    final PathEvaluator lower;
    final PathEvaluator upper;

    /** By subject, the values beyond the lower bound; null until all subjects are settled. */
    Map<Integer, long[]> provedValues;

    boolean needsFullModel;

    Table(Bounds bounds, int[] roles) {
      lower = new PathEvaluator(bounds.lower, roles);
      upper = new PathEvaluator(bounds.upper, roles);
    }
  }

  ObjectValueReasoner(Engine engine) {
    this.engine = engine;
    clauses = engine.clauses;
    signature = engine.clausifier.signature;
  }

  /** One subject's values if the abstraction's bounds agree on them; otherwise null. */
  public int[] lookUpValues(int subjectTerm, int property) {
    engine.updater.completeDefinitions();
    if (engine.abstraction == null || engine.findAtom(subjectTerm) == ClauseIndex.NONE) {
      return null;
    }
    Table table = getAbstractionBounds().getTable(new int[] {clauses.roles.findRole(property)});
    int subject = clauses.getIndividual(engine.findAtom(subjectTerm));
    long[] values = table.lower.findValues(subject);
    if (!isHorn() && table.upper.findValues(subject).length > values.length) {
      return null;
    }
    IntList terms = new IntList();
    for (long value : toTerms(values)) {
      terms.add((int) value);
    }
    return terms.toArray();
  }

  /**
   * Settles the properties for all individuals, unless that has been done, and returns a function
   * that is valid until the call ends. It gives a declared individual's term the {@link
   * LongIntMap#packPair pairs} of a property's index and a value's term. This adds terms to the
   * table.
   */
  public IntFunction<long[]> settleValues(int[] properties) {
    engine.updater.completeDefinitions();
    int[] roles = Arrays.stream(properties).map(clauses.roles::findRole).toArray();
    Table table = engine.abstraction == null ? null : settleOnAbstraction(roles);
    Table settled = table != null ? table : settleOnFullModel(properties, roles);
    return subjectTerm -> {
      int subject = clauses.getIndividual(engine.findAtom(subjectTerm));
      long[] values = settled.lower.findValues(subject);
      long[] proved = settled.provedValues.isEmpty() ? null : settled.provedValues.get(subject);
      return toTerms(proved == null ? values : concatenate(values, proved));
    };
  }

  /**
   * Whether only single edges imply the property, so that all its values take time linear in the
   * model.
   */
  public boolean isSimple(int property) {
    int role = clauses.roles.findRole(property);
    return role == ClauseIndex.NONE || clauses.automata.getAutomaton(role).isSimple();
  }

  private boolean isHorn() {
    return !engine.abstraction.hasSearchedElements();
  }

  private Bounds getAbstractionBounds() {
    AboxAbstraction abstraction = engine.abstraction;
    if (abstractionBounds == null || !abstractionBounds.isCurrent(abstraction)) {
      abstractionBounds =
          new Bounds(
              abstraction,
              PathGraph.of(abstraction, engine.builder, false),
              PathGraph.of(abstraction, engine.builder, true));
    }
    return abstractionBounds;
  }

  /** Returns null if the bounds differ. */
  private Table settleOnAbstraction(int[] roles) {
    Table table = getAbstractionBounds().getTable(roles);
    if (table.provedValues == null && !table.needsFullModel) {
      table.needsFullModel =
          !isHorn()
              && listSubjects().anyMatch(subject -> findCandidates(table, subject).length > 0);
      table.provedValues = table.needsFullModel ? null : Map.of();
    }
    return table.needsFullModel ? null : table;
  }

  private Table settleOnFullModel(int[] properties, int[] roles) {
    engine.completeAbox();
    if (modelBounds == null || !modelBounds.isCurrent(null)) {
      modelBounds =
          new Bounds(null, PathGraph.of(engine.builder, false), PathGraph.of(engine.builder, true));
    }
    Table table = modelBounds.getTable(roles);
    if (table.provedValues == null) {
      Map<Integer, long[]> candidates = new LinkedHashMap<>();
      listSubjects().forEach(subject -> candidates.put(subject, findCandidates(table, subject)));
      candidates.values().removeIf(values -> values.length == 0);
      table.provedValues =
          candidates.isEmpty()
              ? Map.of()
              : engine.runQuery(() -> proveValues(properties, candidates));
      engine.retainConjectureUse();
    }
    return table;
  }

  private IntStream listSubjects() {
    return IntStream.range(0, clauses.nominals.size()).filter(this::hasTerm);
  }

  private boolean hasTerm(int individual) {
    return signature.getIndividualTerm(individual) != TermTable.ABSENT;
  }

  private long[] findCandidates(Table table, int subject) {
    long[] certain = table.lower.findValues(subject);
    long[] possible = table.upper.findValues(subject);
    return possible.length == certain.length
        ? new long[0]
        : Arrays.stream(possible)
            .filter(value -> hasTerm((int) value) && Arrays.binarySearch(certain, value) < 0)
            .toArray();
  }

  /** A counterexample to r(a, b) gives b the complement of ∃r⁻.{a}. */
  private Map<Integer, long[]> proveValues(int[] properties, Map<Integer, long[]> candidates) {
    TermFactory factory = new TermFactory(engine.terms);
    Map<Integer, IntList> atomsByValue = new LinkedHashMap<>();

    Map<Long, Integer> atomsBySlot = new HashMap<>();
    candidates.forEach((subject, values) -> {
      int nominal = factory.oneOf(signature.getIndividualTerm(subject));
      for (long value : values) {
        int property = properties[(int) (value >> Integer.SIZE)];
        int atom =
            atomsBySlot.computeIfAbsent(
                toSlot(subject, value),
                unused ->
                    engine.compileQuery(factory.some(factory.inverse(property), nominal), false));
        atomsByValue.computeIfAbsent((int) value, unused -> new IntList()).add(atom);
      }
    });
    Map<Integer, int[]> pending = new LinkedHashMap<>();
    atomsByValue.forEach((value, atoms) -> pending.put(value, atoms.toSortedSet()));
    LongIntMap irrefutable = new LongIntMap();
    new CounterexampleSearch(engine, pending, true)
        .withRestart()
        .findIrrefutable()
        .forEach((value, atoms) ->
            atoms.stream().forEach(atom -> irrefutable.insert(LongIntMap.packPair(value, atom))));
    candidates.replaceAll((subject, values) ->
        Arrays.stream(values)
            .filter(value ->
                irrefutable.get(
                        LongIntMap.packPair((int) value, atomsBySlot.get(toSlot(subject, value))))
                    != LongIntMap.ABSENT)
            .toArray());
    return candidates;
  }

  private static long toSlot(int subject, long value) {
    return LongIntMap.packPair((int) (value >> Integer.SIZE), subject);
  }

  private static long[] concatenate(long[] first, long[] second) {
    return LongStream.concat(Arrays.stream(first), Arrays.stream(second)).sorted().toArray();
  }

  /** Replaces the individuals by their terms in place, and drops those without one. */
  private long[] toTerms(long[] values) {
    int count = 0;
    for (long value : values) {
      if (hasTerm((int) value)) {
        values[count++] =
            LongIntMap.packPair(
                (int) (value >> Integer.SIZE), signature.getIndividualTerm((int) value));
      }
    }
    return count == values.length ? values : Arrays.copyOf(values, count);
  }
}
