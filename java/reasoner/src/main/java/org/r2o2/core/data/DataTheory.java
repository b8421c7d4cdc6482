package org.r2o2.core.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.datatypes.ValueSet;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.QuickXplain;
import org.r2o2.core.util.UndoLog;

/**
 * Decides whether the data restrictions of a label can be satisfied. A <em>problem</em> is the
 * label's atoms of one family, in ascending order; the family's other tests are false.
 */
public final class DataTheory {
  /** The size of the largest region whose values are considered one by one. */
  public static final int MAX_LISTED_VALUES = 100_000;

  public final DataProperties properties;

  /** The properties whose values a rule or key compares between individuals. */
  public final BitSet comparedProperties = new BitSet();

  private final UndoLog undoLog;
  private final Map<Integer, TestIndex> testsByFamily = new HashMap<>();
  private final BitSet familiesWithDemands = new BitSet();
  private final BitSet knownValues = new BitSet();
  private DataRestriction[] restrictionsByAtom = {};
  private Runnable onStep = () -> {};

  // Operations on sets of values are slow, so problems with an unknown value are cached.
  private final Map<IntArrayKey, List<DataClause>> clausesByProblem = new HashMap<>();
  private final Map<IntArrayKey, List<DataClause>> clausesByDemand = new HashMap<>();
  private final Map<IntArrayKey, List<ValueGroup>> solutionsByProblem = new HashMap<>();
  private final Map<IntArrayKey, DataClause> choicesByProblem = new HashMap<>();

  public DataTheory(DataProperties properties, UndoLog undoLog) {
    this.properties = properties;
    this.undoLog = undoLog;
  }

  /** Sets what to run at each step of a search for values, which may throw to end it. */
  public void setStepListener(Runnable listener) {
    onStep = listener;
  }

  /** Gives an atom its meaning. A test cannot be added in a scope. */
  public void define(
      int atom, DataRestriction.Type type, int[] owners, ValueSet range, long count) {
    DataRestriction restriction =
        new DataRestriction(atom, type, properties.getFamily(owners[0]), owners, range, count);
    store(restriction);
    if (type == DataRestriction.Type.TEST) {
      testsByFamily.computeIfAbsent(restriction.family, unused -> new TestIndex()).add(restriction);
    }
  }

  /** Makes an atom the demand for one value. */
  public void defineValue(int atom, int property, DataValue value, int literal) {
    store(new DataRestriction(atom, properties.getFamily(property), property, value, literal));
  }

  /** Whether a data atom demands one known value. */
  public boolean isKnownValue(int atom) {
    return knownValues.get(atom);
  }

  public DataRestriction getRestriction(int atom) {
    return restrictionsByAtom[atom];
  }

  /** Whether an atom outside a query demands a value that a test on the property could see. */
  public boolean hasDemands(int property) {
    return familiesWithDemands.get(properties.getFamily(property));
  }

  /** A superset of the tests whose ranges share a value with the demand's. */
  public List<DataRestriction> findTests(DataRestriction demand) {
    // No test is added to a family once it has a demand.
    if (demand.candidateTests == null) {
      TestIndex index = testsByFamily.isEmpty() ? null : testsByFamily.get(demand.family);
      demand.candidateTests = index == null ? List.of() : index.findCandidates(demand);
    }
    return demand.candidateTests;
  }

  /** Minimal clauses that the problem violates; none if it has a solution. */
  public List<DataClause> findViolatedClauses(int[] problem) {
    if (findOnlyValue(problem) != null) {
      return List.of();
    }
    return hasOnlyKnownValues(problem)
        ? computeViolatedClauses(problem)
        : getCached(
            clausesByProblem, new IntArrayKey(problem), () -> computeViolatedClauses(problem));
  }

  /**
   * Values that satisfy the problem, or null.
   *
   * @param minRegionSize 0; or else each value of a compared property must be known or come from a
   *     region this many times the number of unknown ones, so that it can differ from all others
   */
  public List<ValueGroup> findValues(int[] problem, int minRegionSize) {
    DataRestriction only = findOnlyValue(problem);
    if (only != null) {
      return List.of(
          new ValueGroup(only.value, null, properties.getClosure(only.properties[0]), 1));
    }
    Supplier<List<ValueGroup>> solver =
        () -> createAssigner(listRestrictions(problem), minRegionSize).solve();
    return hasOnlyKnownValues(problem)
        ? solver.get()
        : getCached(solutionsByProblem, new IntArrayKey(minRegionSize, 0, problem), solver);
  }

  /** For a problem that has a solution only without a region size, the values to choose from. */
  public DataClause findValueChoice(int[] problem, int minRegionSize) {
    return getCached(
        choicesByProblem,
        new IntArrayKey(minRegionSize, 0, problem),
        () -> computeValueChoice(problem, minRegionSize));
  }

  private DataClause computeValueChoice(int[] problem, int minRegionSize) {
    List<DataRestriction> restrictions = listRestrictions(problem);
    ValueAssigner assigner = createAssigner(restrictions, minRegionSize);
    assigner.solve();
    DataClause clause = createClause(restrictions);
    assigner.addExcludedValues(clause);
    return clause;
  }

  /** Whether each demand of the problem names its value. */
  public boolean hasOnlyKnownValues(int[] problem) {
    for (int atom : problem) {
      if (restrictionsByAtom[atom].type == DataRestriction.Type.DEMAND
          && restrictionsByAtom[atom].value == null) {
        return false;
      }
    }
    return true;
  }

  /** The usual case in data: the problem's one known value, if that alone is a solution. */
  private DataRestriction findOnlyValue(int[] problem) {
    DataRestriction only = null;
    for (int atom : problem) {
      if (restrictionsByAtom[atom].value != null) {
        if (only != null) {
          return null;
        }
        only = restrictionsByAtom[atom];
      }
    }
    if (only == null) {
      return null;
    }
    BitSet closure = properties.getClosure(only.properties[0]);
    for (int atom : problem) {
      DataRestriction other = restrictionsByAtom[atom];
      boolean isViolated =
          other.type == DataRestriction.Type.LIMIT
              ? other.count == 0 && other.appliesTo(closure) && other.contains(only.value)
              : other.type == DataRestriction.Type.DEMAND
                  && other != only
                  && !(other.count == 1 && other.appliesTo(closure) && other.contains(only.value));
      if (isViolated) {
        return null;
      }
    }
    for (DataRestriction test : findTests(only)) {
      if (Arrays.binarySearch(problem, test.atom) < 0
          && test.appliesTo(closure)
          && test.contains(only.value)) {
        return null;
      }
    }
    return properties.hasDisjointMembers(closure) ? null : only;
  }

  private void store(DataRestriction restriction) {
    if (restriction.atom >= restrictionsByAtom.length) {
      restrictionsByAtom = Arrays.copyOf(restrictionsByAtom, 2 * restriction.atom);
    }
    restrictionsByAtom[restriction.atom] = restriction;
    knownValues.set(restriction.atom, restriction.value != null);
    if (restriction.type == DataRestriction.Type.DEMAND && !undoLog.isRecording()) {
      familiesWithDemands.set(restriction.family);
    }
  }

  private List<DataClause> computeViolatedClauses(int[] problem) {
    List<DataClause> violated = new ArrayList<>();
    for (int atom : problem) {
      DataRestriction demand = restrictionsByAtom[atom];
      if (demand.type == DataRestriction.Type.DEMAND) {
        for (DataClause clause :
            demand.value != null ? findTestsOfValue(demand) : findImpliedTests(demand, problem)) {
          if (Arrays.binarySearch(problem, clause.tests[0]) < 0) {
            violated.add(clause);
          }
        }
      }
    }
    if (!violated.isEmpty() || findValues(problem, 0) != null) {
      return violated;
    }
    List<DataRestriction> restrictions = listRestrictions(problem);
    IntList core =
        QuickXplain.findMinimalSubset(
            IntList.of(restrictions.stream().mapToInt(restriction -> restriction.atom).toArray()),
            atoms -> createAssigner(toRestrictions(atoms), 0).solve() == null);
    return List.of(createClause(toRestrictions(core)));
  }

  /** Reports the tests that the demand for one value implies. */
  public void forEachTestOfValue(int demandAtom, IntConsumer action) {
    DataRestriction demand = restrictionsByAtom[demandAtom];
    for (DataRestriction test : findTests(demand)) {
      if (test.appliesTo(properties.getClosure(demand.properties[0]))
          && test.contains(demand.value)) {
        action.accept(test.atom);
      }
    }
  }

  private List<DataClause> findTestsOfValue(DataRestriction demand) {
    List<DataClause> clauses = new ArrayList<>();
    forEachTestOfValue(
        demand.atom, test -> clauses.add(new DataClause(new int[] {demand.atom}, test)));
    return clauses;
  }

  /** The Horn clauses by which a demand and the universal restrictions on it imply tests. */
  private List<DataClause> findImpliedTests(DataRestriction demand, int[] problem) {
    BitSet closure = properties.getClosure(demand.properties[0]);
    IntList premises = IntList.of(problem);
    premises.retainIf(atom ->
        restrictionsByAtom[atom] == demand
            || restrictionsByAtom[atom].type == DataRestriction.Type.LIMIT
                && restrictionsByAtom[atom].count == 0
                && restrictionsByAtom[atom].appliesTo(closure));
    return getCached(
        clausesByDemand,
        new IntArrayKey(premises.toArray()),
        () -> {
          ValueSet allowed = demand.getRange();
          for (DataRestriction limit : toRestrictions(premises)) {
            allowed = limit == demand ? allowed : allowed.subtract(limit.getRange());
          }
          List<DataClause> clauses = new ArrayList<>();
          for (DataRestriction test :
              allowed.hasAtLeast(demand.count) ? findTests(demand) : List.<DataRestriction>of()) {
            if (test.appliesTo(closure)
                && !allowed.subtract(test.getRange()).hasAtLeast(demand.count)) {
              boolean needsLimits =
                  premises.size() > 1
                      && demand.getRange().subtract(test.getRange()).hasAtLeast(demand.count);
              clauses.add(
                  new DataClause(
                      needsLimits ? premises.toArray() : new int[] {demand.atom}, test.atom));
            }
          }
          return clauses;
        });
  }

  /** The demands and limits, and then the false tests that a value could satisfy. */
  private List<DataRestriction> listRestrictions(int[] problem) {
    IntSet atoms = new IntSet();
    Arrays.stream(problem)
        .filter(atom -> restrictionsByAtom[atom].type != DataRestriction.Type.TEST)
        .forEach(atoms::insert);
    for (int atom : problem) {
      DataRestriction demand = restrictionsByAtom[atom];
      for (DataRestriction test :
          demand.type == DataRestriction.Type.DEMAND
              ? findTests(demand)
              : List.<DataRestriction>of()) {
        if (Arrays.binarySearch(problem, test.atom) < 0) {
          atoms.insert(test.atom);
        }
      }
    }
    return toRestrictions(atoms);
  }

  private List<DataRestriction> toRestrictions(IntList atoms) {
    List<DataRestriction> restrictions = new ArrayList<>(atoms.size());
    for (int i = 0; i < atoms.size(); i++) {
      restrictions.add(restrictionsByAtom[atoms.get(i)]);
    }
    return restrictions;
  }

  private static DataClause createClause(List<DataRestriction> conflicting) {
    IntList premises = new IntList();
    IntList tests = new IntList();
    conflicting.forEach(restriction ->
        (restriction.type == DataRestriction.Type.TEST ? tests : premises).add(restriction.atom));
    return new DataClause(premises.toArray(), tests.toArray());
  }

  private ValueAssigner createAssigner(List<DataRestriction> restrictions, int minRegionSize) {
    ValueAssigner assigner = new ValueAssigner(restrictions, properties, onStep);
    return minRegionSize == 0
        ? assigner
        : assigner.requireDistinctValues(comparedProperties, minRegionSize);
  }

  private <T> T getCached(Map<IntArrayKey, T> cache, IntArrayKey key, Supplier<T> compute) {
    T result = cache.get(key);
    if (result == null && !cache.containsKey(key)) {
      result = compute.get();
      undoLog.put(cache, key, result);
    }
    return result;
  }
}
