package org.r2o2.core.preprocess.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.r2o2.core.datatypes.Cardinality;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.datatypes.ValueSet;
import org.r2o2.core.datatypes.ValueSpace;
import org.r2o2.core.util.CancellationToken;

/**
 * Fixes each unknown value of a family, which gives a stronger ontology. Where it can, it picks an
 * anonymous value within the property's ranges, different from all other picks.
 */
final class ValueGuess {
  private final Map<Region, List<Integer>> literalsByRegion = new HashMap<>();
  private final Map<Integer, DataValue> aliases = new HashMap<>();
  private final List<Integer> unpartitionedLiterals = new ArrayList<>();
  private final DataRanges ranges;

  /** Unless it is enabled, every unknown value stays without a guess. */
  ValueGuess(DataFamily family, boolean enabled, CancellationToken cancellation) {
    ranges = family.ranges;
    if (!enabled) {
      return;
    }
    List<Region> regions = new ArrayList<>();
    family.partitions.values().forEach(partition -> regions.addAll(partition.getRegions()));
    Map<ValueSet, List<Integer>> literalsByRange = new LinkedHashMap<>();
    family.unknownValues.forEach((literal, range) ->
        literalsByRange.computeIfAbsent(range, unused -> new ArrayList<>()).add(literal));
    literalsByRange.forEach((range, literals) -> {
      cancellation.throwIfCancelled();
      boolean fitsOutside = !range.intersect(ValueSet.of(ValueSpace.OTHER)).isEmpty();
      if (fitsOutside
          || !assignRegion(literals, range, regions) && !assignAlias(literals, range, regions)) {
        unpartitionedLiterals.addAll(literals);
      }
    });
  }

  private boolean assignRegion(List<Integer> literals, ValueSet range, List<Region> regions) {
    for (Region region : regions) {
      int neededCount = getLiterals(region).size() + literals.size();
      if (region
          .values
          .subtract(ValueSet.of(region.members))
          .intersect(range)
          .hasAtLeast(neededCount)) {
        literalsByRegion.computeIfAbsent(region, unused -> new ArrayList<>()).addAll(literals);
        return true;
      }
    }
    return false;
  }

  private boolean assignAlias(List<Integer> literals, ValueSet range, List<Region> regions) {
    Optional<DataValue> member =
        regions.stream()
            .flatMap(region -> region.members.stream())
            .filter(range::contains)
            .findFirst();
    member.ifPresent(value -> literals.forEach(literal -> aliases.put(literal, value)));
    return member.isPresent();
  }

  /** The literals that stand for anonymous values of the region. */
  List<Integer> getLiterals(Region region) {
    return literalsByRegion.getOrDefault(region, List.of());
  }

  /** The literals whose values lie outside all partitions. */
  List<Integer> getUnpartitionedLiterals() {
    return unpartitionedLiterals;
  }

  /** What identifies a literal's value: a {@link DataValue}, or else the literal's term. */
  Object identifyValue(int literal) {
    DataValue value = ranges.parseLiteral(literal);
    value = value == null ? aliases.get(literal) : value;
    return value == null ? Integer.valueOf(literal) : value;
  }

  /** The identifiers of the values in the region that literals denote. */
  List<Object> listMembers(Region region) {
    List<Object> members = new ArrayList<>(region.members);
    members.addAll(getLiterals(region));
    return members;
  }

  /** The number of the region's other values, up to a limit. */
  Cardinality countAnonymousValues(Region region, Cardinality limit) {
    int guessCount = getLiterals(region).size();
    return region.countAnonymousValues(limit.add(Cardinality.of(guessCount))).subtract(guessCount);
  }
}
