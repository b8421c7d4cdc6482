package org.r2o2.core.preprocess.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;

/** Groups the data properties of a problem into families, for the two encodings of data. */
public final class DataFamilies {
  private final DataUsage usage;
  private final Map<PropertyUsage, DataFamily> familiesByRepresentative = new LinkedHashMap<>();

  /**
   * Analyzes a problem that {@link DataSimplifier} has produced.
   *
   * @param acceptsBounds whether partitions may be sampled, which only {@link DataAsObjects}
   *     supports
   */
  public DataFamilies(Problem problem, boolean acceptsBounds, CancellationToken cancellation) {
    this(problem, acceptsBounds, false, cancellation);
  }

  private DataFamilies(
      Problem problem, boolean acceptsBounds, boolean onlyUnknown, CancellationToken cancellation) {
    usage = new DataUsage(problem, cancellation);
    Map<PropertyUsage, List<PropertyUsage>> groups = new LinkedHashMap<>();
    Stream.concat(Stream.of(usage.getRuleUsage()), usage.getPropertyUsages().stream())
        .forEach(member ->
            groups.computeIfAbsent(member.findFamily(), key -> new ArrayList<>()).add(member));
    groups
        .values()
        .removeIf(members -> onlyUnknown && members.stream().noneMatch(usage::hasUnknowns));
    groups.forEach((representative, members) ->
        familiesByRepresentative.put(
            representative,
            new DataFamily(
                problem.getTerms(), usage.ranges, members, acceptsBounds, cancellation)));
    if (onlyUnknown) {
      // The encoding for the next target makes the other guess.
      groups.forEach((representative, members) ->
          familiesByRepresentative.get(representative).preferEmptyGuesses(members));
    }
  }

  /** Only the families with an unknown value or datatype. */
  public static DataFamilies withUnknowns(Problem problem, CancellationToken cancellation) {
    return new DataFamilies(problem, true, true, cancellation);
  }

  /** Whether the property is in one of these families. */
  public boolean contains(int property) {
    return getFamily(property) != null;
  }

  /** Whether a rule, a key or a disjointness could tell two elements for one value apart. */
  boolean hasComparedValues(Problem problem) {
    TermTable terms = problem.getTerms();
    for (int axiom : problem.getAxioms()) {
      Kind kind = terms.getKind(axiom);
      if ((kind == Kind.HAS_KEY || kind == Kind.DISJOINT_DATA_PROPERTIES)
          && Arrays.stream(terms.getOperands(axiom))
              .anyMatch(
                  operand -> terms.getKind(operand) == Kind.DATA_PROPERTY && contains(operand))) {
        return true;
      }
    }
    return getFamilyOfRules() != null;
  }

  public boolean isSampled() {
    return familiesByRepresentative.values().stream().anyMatch(DataFamily::isSampled);
  }

  public boolean hasUnknownValues() {
    return familiesByRepresentative.values().stream()
        .anyMatch(family -> !family.unknownValues.isEmpty());
  }

  DataRanges getRanges() {
    return usage.ranges;
  }

  DataFamily getFamily(int property) {
    return familiesByRepresentative.get(usage.getUsage(property).findFamily());
  }

  DataFamily getFamilyOfUnknownValue(int literal) {
    return familiesByRepresentative.get(usage.getUsageOfUnknownValue(literal).findFamily());
  }

  DataFamily getFamilyOfRules() {
    return familiesByRepresentative.get(usage.getRuleUsage().findFamily());
  }
}
