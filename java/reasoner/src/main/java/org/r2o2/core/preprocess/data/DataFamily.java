package org.r2o2.core.preprocess.data;

import static org.r2o2.core.ir.TermTable.ABSENT;
import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.datatypes.Cardinality;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.datatypes.DatatypeException;
import org.r2o2.core.datatypes.ValueSet;
import org.r2o2.core.datatypes.ValueSpace;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntSet;

/** The data properties whose values can be compared, and the partition of their values. */
final class DataFamily {
  final DataRanges ranges;
  final Map<ValueSpace, Partition> partitions = new EnumMap<>(ValueSpace.class);
  final IntSet unknownDatatypes = new IntSet();

  /**
   * The unknown datatypes that a stronger bound takes to lack all known values, and not to have
   * them.
   */
  final IntSet emptyGuesses = new IntSet();

  /** Each unknown value, with the values that the ranges of its properties allow for it. */
  final Map<Integer, ValueSet> unknownValues = new LinkedHashMap<>();

  private final Demands demands;

  /** The distinct demands that are not for a single value. */
  private final IntSet rangeDemands = new IntSet();

  private long demandedValueCount;
  private boolean counting;

  /** Partitions may be sampled if the caller accepts bounds. */
  DataFamily(
      TermTable terms,
      DataRanges ranges,
      List<PropertyUsage> members,
      boolean acceptsBounds,
      CancellationToken cancellation) {
    this.ranges = ranges;
    demands = new Demands(terms);
    Map<ValueSpace, Set<DataValue>> valuesBySpace = new EnumMap<>(ValueSpace.class);
    Map<Integer, Integer> sourcesByAtom = new LinkedHashMap<>();
    for (PropertyUsage member : members) {
      sourcesByAtom.putAll(member.sourcesByAtom);
      IntSet unknownLiterals = new IntSet();
      for (int literal : member.literals.toArray()) {
        DataValue value = ranges.parseLiteral(literal);
        if (value == null) {
          unknownLiterals.insert(literal);
        } else {
          valuesBySpace.computeIfAbsent(value.getSpace(), key -> new LinkedHashSet<>()).add(value);
        }
      }
      addUnknownValues(unknownLiterals, member);
      for (int demand : member.demands.toArray()) {
        if (demands.findSingleValue(demand) == ABSENT && rangeDemands.insert(demand)) {
          demandedValueCount += demands.countValues(demand);
          counting |= terms.getKind(demand).hasCardinality();
        }
      }
    }
    sourcesByAtom.remove(TOP_DATATYPE);
    sourcesByAtom.keySet().stream()
        .filter(ranges::isUnknownDatatype)
        .forEach(unknownDatatypes::insert);
    sourcesByAtom.keySet().removeIf(unknownDatatypes::contains);

    boolean maySample =
        acceptsBounds && !counting && unknownValues.isEmpty() && unknownDatatypes.isEmpty();
    Function<ValueSpace, Partition> getPartition =
        space ->
            partitions.computeIfAbsent(space, key -> new Partition(space, maySample, cancellation));
    sourcesByAtom.forEach((atom, source) -> {
      try {
        getPartition.apply(ranges.getSpace(atom)).addAtom(atom, ranges.evaluateAtom(atom));
      } catch (DatatypeException e) {
        throw new UnsupportedAxiomsException(e.getMessage(), terms, source);
      }
    });
    partitions.forEach((space, partition) -> {
      if (partition.isSampled()) {
        addSamples(partition, members, valuesBySpace.getOrDefault(space, Set.of()).size());
      }
    });
    valuesBySpace.forEach((space, values) -> getPartition.apply(space).addMembers(values));
  }

  /** The partition that contains a known atom other than rdfs:Literal. */
  Partition getPartition(int atom) {
    return partitions.get(ranges.getSpace(atom));
  }

  /** Guesses that a datatype has no known value unless it is the range of a property with one. */
  void preferEmptyGuesses(List<PropertyUsage> members) {
    unknownDatatypes.stream()
        .filter(datatype ->
            members.stream()
                .noneMatch(member ->
                    Arrays.binarySearch(member.getInheritedRanges(), datatype) >= 0
                        && member.literals.stream()
                            .anyMatch(literal -> ranges.parseLiteral(literal) != null)))
        .filter(datatype -> unknownValues.isEmpty())
        .forEach(emptyGuesses::insert);
  }

  boolean isSampled() {
    return partitions.values().stream().anyMatch(Partition::isSampled);
  }

  /** Whether some restriction demands several different values. */
  boolean isCounting() {
    return counting;
  }

  /**
   * A region with this many anonymous values behaves as any larger one does. An element needs at
   * most one value for each demand, and each unknown datatype can split the region in two.
   *
   * @param elementCount the number of elements whose values may have to differ from each other's
   */
  Cardinality getSufficientSize(long elementCount) {
    return Cardinality.of(
        BigInteger.valueOf(Math.max(1, demandedValueCount))
            .multiply(BigInteger.valueOf(elementCount))
            .shiftLeft(unknownDatatypes.size()));
  }

  /**
   * The values, beside the constants, that the demands may be unable to avoid. No range tells the
   * values of a region apart, so an element that needs one of them needs them all. Not for a
   * sample.
   */
  List<ValueSet> findForcibleValues(int constantCount) {
    long demandedCount = demandedValueCount + unknownValues.size();
    List<ValueSet> forcible = new ArrayList<>();
    for (Partition partition : demandedCount == 0 ? List.<Partition>of() : partitions.values()) {
      for (Region region : partition.getRegions()) {
        if (!region.values.hasAtLeast(demandedCount + constantCount + 1)) {
          forcible.add(region.values);
        } else if (!region.values.hasAtLeast(demandedCount + region.members.size() + 1)) {
          // A key can rule out the values of other individuals.
          forcible.add(region.values.subtract(ValueSet.of(region.members)));
        }
      }
    }
    return forcible;
  }

  private void addSamples(Partition partition, List<PropertyUsage> members, int valueCount) {
    for (PropertyUsage member : members) {
      ValueSet allowed = ranges.tryIntersect(member.getInheritedRanges(), datatype -> false);
      for (int demand :
          member.demands.stream().filter(rangeDemands::contains).distinct().toArray()) {
        ValueSet demanded = ranges.tryEvaluate(demands.getRange(demand));
        try {
          if (allowed != null && demanded != null) {
            partition.addSample(allowed.intersect(demanded), valueCount);
          }
        } catch (DatatypeException e) {
          // Fewer samples only make the stronger bound stronger.
          continue;
        }
      }
    }
  }

  private void addUnknownValues(IntSet literals, PropertyUsage member) {
    ValueSet allowed =
        literals.isEmpty()
            ? null
            : ranges.tryIntersect(member.getInheritedRanges(), datatype -> true);
    for (int literal : literals.toArray()) {
      // Only a guess depends on this set, so the first property that has ranges suffices.
      unknownValues.merge(
          literal,
          allowed == null ? ValueSet.ALL : allowed,
          (earlier, later) -> earlier == ValueSet.ALL ? later : earlier);
    }
  }
}
