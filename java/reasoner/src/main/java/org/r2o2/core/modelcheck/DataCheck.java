package org.r2o2.core.modelcheck;

import static org.r2o2.core.modelcheck.InvalidModelException.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.data.DataRestriction;
import org.r2o2.core.data.DataTheory;
import org.r2o2.core.data.ValueGroup;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/**
 * Confirms that a label's data restrictions hold of the values that the theory proposes. Groups
 * with one region object hold different values; other groups may coincide where their regions
 * overlap.
 */
final class DataCheck {
  private final DataTheory theory;

  /** The solutions with unknown values that have passed, which many labels share. */
  private final Set<List<ValueGroup>> passed = Collections.newSetFromMap(new IdentityHashMap<>());

  private final UndoLog undoLog;

  DataCheck(ClauseIndex clauses) {
    theory = clauses.getData().theory;
    undoLog = clauses.undoLog;
  }

  /** Takes all data atoms of a label, and returns its values. See {@link DataTheory#findValues}. */
  List<ValueGroup> check(int[] atoms, int minRegionSize) {
    long[] keys = new long[atoms.length];
    for (int i = 0; i < atoms.length; i++) {
      keys[i] = LongIntMap.packPair(theory.getRestriction(atoms[i]).family, atoms[i]);
    }
    Arrays.sort(keys);
    List<ValueGroup> all = new ArrayList<>();
    IntList members = new IntList();
    boolean hasDemand = false;
    for (int i = 0; i < keys.length; i++) {
      members.add((int) keys[i]);
      hasDemand |= theory.getRestriction((int) keys[i]).type == DataRestriction.Type.DEMAND;
      if (i + 1 == keys.length || keys[i + 1] >> Integer.SIZE != keys[i] >> Integer.SIZE) {
        if (hasDemand) {
          all.addAll(checkProblem(members.toSortedSet(), minRegionSize));
        }
        members.truncate(0);
        hasDemand = false;
      }
    }
    return all;
  }

  private List<ValueGroup> checkProblem(int[] problem, int minRegionSize) {
    DataRestriction first = theory.getRestriction(problem[0]);
    if (problem.length == 1 && first.value != null && theory.findTests(first).isEmpty()) {
      // Most data is a value that nothing restricts.
      BitSet properties = theory.properties.getClosure(first.properties[0]);
      require(!theory.properties.hasDisjointMembers(properties), "a value has disjoint properties");
      return List.of(new ValueGroup(first.value, null, properties, 1));
    }
    List<ValueGroup> groups = theory.findValues(problem, minRegionSize);
    require(groups != null, "the data restrictions have no solution");
    if (passed.isEmpty() || !passed.contains(groups)) {
      checkValues(problem, groups, minRegionSize);
      if (groups.stream().anyMatch(group -> group.value == null)) {
        passed.add(groups);
        undoLog.record(() -> passed.remove(groups));
      }
    }
    return groups;
  }

  void checkValues(int[] problem, List<ValueGroup> groups, int minRegionSize) {
    Map<DataValue, ValueGroup> known = new HashMap<>();
    for (ValueGroup group : groups) {
      require(
          !theory.properties.hasDisjointMembers(group.properties),
          "a value has disjoint properties");
      if (group.value != null) {
        require(
            group.count == 1 && known.put(group.value, group) == null, "a value is listed twice");
      } else {
        checkRegion(group, groups, minRegionSize);
      }
    }
    Set<DataRestriction> falseTests = new HashSet<>();
    for (int atom : problem) {
      DataRestriction restriction = theory.getRestriction(atom);
      if (restriction.type == DataRestriction.Type.LIMIT) {
        checkLimit(restriction, groups);
      } else if (restriction.type == DataRestriction.Type.DEMAND) {
        ValueGroup group = known.get(restriction.value);
        checkDemand(restriction, group == null ? groups : List.of(group));
        falseTests.addAll(theory.findTests(restriction));
      }
    }
    falseTests.removeIf(test -> Arrays.binarySearch(problem, test.atom) >= 0);
    falseTests.forEach(test -> checkLimit(test, groups));
  }

  private void checkRegion(ValueGroup group, List<ValueGroup> groups, int minRegionSize) {
    long neededCount =
        groups.stream()
            .filter(other -> other.region == group.region)
            .mapToLong(other -> other.count)
            .sum();
    long comparedCount =
        groups.stream()
            .filter(other -> other.value == null && isCompared(other))
            .mapToLong(other -> other.count)
            .sum();
    require(
        group.region.hasAtLeast(
            Math.max(neededCount, isCompared(group) ? minRegionSize * comparedCount : 0)),
        "a region has too few values");
    for (ValueGroup other : groups) {
      require(
          other == group
              || !theory.properties.hasDisjointMembers(uniteProperties(group, other))
              || areDistinct(group, other),
          "a value may have disjoint properties");
    }
  }

  private boolean isCompared(ValueGroup group) {
    return group.properties.intersects(theory.comparedProperties);
  }

  private void checkDemand(DataRestriction demand, List<ValueGroup> groups) {
    BitSet missing = new BitSet();
    List<ValueGroup> matching = new ArrayList<>();
    for (ValueGroup group : groups) {
      missing.or(theory.properties.getClosure(demand.properties[0]));
      missing.andNot(group.properties);
      if (missing.isEmpty()
          && (group.value != null
              ? demand.contains(group.value)
              : group.region.isSubsetOf(demand.getRange()))) {
        if (group.count >= demand.count) {
          return;
        }
        matching.add(group);
      }
    }
    require(
        matching.stream().mapToLong(group -> group.count).sum() >= demand.count
            && matching.stream()
                .allMatch(group ->
                    group.value != null
                        || matching.stream()
                            .allMatch(other -> other == group || areDistinct(group, other))),
        "a demand for data values is violated");
  }

  private void checkLimit(DataRestriction limit, List<ValueGroup> groups) {
    long count = 0;
    for (ValueGroup group : groups) {
      // A value that two groups share has the properties of both.
      BitSet properties = (BitSet) group.properties.clone();
      for (ValueGroup other : limit.properties.length > 1 ? groups : List.<ValueGroup>of()) {
        if (other != group && !areDistinct(group, other)) {
          properties.or(other.properties);
        }
      }
      if (limit.appliesTo(properties)
          && (group.value != null
              ? limit.contains(group.value)
              : !group.region.intersect(limit.getRange()).isEmpty())) {
        count += group.count;
      }
    }
    require(count <= limit.count, "a limit on data values is violated");
  }

  private static boolean areDistinct(ValueGroup first, ValueGroup second) {
    if (first.region == second.region) {
      return true;
    }
    if (first.region == null || second.region == null) {
      return first.region == null
          ? !second.region.contains(first.value)
          : !first.region.contains(second.value);
    }
    return first.region.intersect(second.region).isEmpty();
  }

  private static BitSet uniteProperties(ValueGroup first, ValueGroup second) {
    BitSet union = (BitSet) first.properties.clone();
    union.or(second.properties);
    return union;
  }
}
