package org.r2o2.core.preprocess.data;

import static org.r2o2.core.ir.TermTable.ABSENT;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.datatypes.ValueSet;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.Literal;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * Finds the data values that cannot affect an answer. A demand is <em>harmless</em> if the ranges
 * of its property can satisfy it and nothing observes the property; it then only implies the
 * domains.
 */
public final class DataRelevance {
  private static final int MAX_FORCIBLE_VALUES = 100_000;

  final DataRanges ranges;

  private final TermTable terms;
  private final Demands demands;
  private final DataUsage usage;
  private final BitSet harmlessDemands = new BitSet();

  /** The properties with a demand or rule that is not harmless, on them or on a subproperty. */
  private final BitSet propertiesWithValues = new BitSet();

  /** The properties with a harmless demand, on them or on a subproperty. */
  private final BitSet propertiesWithErasedValues = new BitSet();

  /** The values that the ranges of each property allow; null where they cannot be computed. */
  private final Map<Integer, ValueSet> allowedValuesByProperty = new HashMap<>();

  /** By unknown literal, the one value that the ranges of its properties leave for it. */
  private final Map<Integer, ValueSet> determinedValues = new HashMap<>();

  /** Analyzes a problem in the core language. */
  public DataRelevance(Problem problem, CancellationToken cancellation) {
    terms = problem.getTerms();
    demands = new Demands(terms);
    usage = new DataUsage(problem, cancellation);
    ranges = usage.ranges;
    Map<Integer, IntList> demandsByUnknownValue = new HashMap<>();
    for (PropertyUsage property : usage.getPropertyUsages()) {
      ValueSet allowed = ranges.tryIntersect(property.getInheritedRanges(), this::isUniversal);
      allowedValuesByProperty.put(property.property, allowed);
      if (allowed == null || property.isObserved()) {
        continue;
      }
      for (int demand : property.demands.toArray()) {
        cancellation.throwIfCancelled();
        int literal = demands.findSingleValue(demand);
        if (literal != ABSENT && ranges.parseLiteral(literal) == null) {
          demandsByUnknownValue.computeIfAbsent(literal, key -> new IntList()).add(demand);
        } else if (isSatisfiable(demand)) {
          harmlessDemands.set(demand);
        }
      }
    }
    demandsByUnknownValue.forEach(this::markHarmlessDemands);
    for (PropertyUsage property : usage.getPropertyUsages()) {
      if (property.derived || !property.demands.stream().allMatch(harmlessDemands::get)) {
        property.getAncestors().forEach(ancestor -> propertiesWithValues.set(ancestor.property));
      }
      if (property.demands.stream().anyMatch(harmlessDemands::get)) {
        property
            .getAncestors()
            .forEach(ancestor -> propertiesWithErasedValues.set(ancestor.property));
      }
    }
  }

  /** For each source axiom that has any, the literals that their own datatypes reject. */
  public Map<Integer, IntSet> getIllFormedLiterals() {
    return Collections.unmodifiableMap(usage.getIllFormedLiterals());
  }

  /** Whether there is an unknown value or datatype. */
  public boolean hasUnknowns() {
    return usage.hasUnknowns();
  }

  /**
   * The literals of the values that a restriction on the property or a subproperty leaves no choice
   * about.
   */
  public int[] getDemandedConstants(int property) {
    IntList constants = new IntList();
    for (PropertyUsage member : listFamily(property)) {
      if (member.getAncestors().stream().anyMatch(ancestor -> ancestor.property == property)) {
        for (int demand : member.demands.toSortedSet()) {
          int literal =
              terms.getKind(demand) == Kind.DATA_ASSERTION
                  ? ABSENT
                  : demands.findSingleValue(demand);
          constants.addAll(literal != ABSENT ? new int[] {literal} : internExhaustedValues(demand));
          constants.addAll(internDeterminedValue(demand));
        }
      }
    }
    return constants.toSortedSet();
  }

  /** Whether the simplified problem has every value of the property, now and after an edit. */
  public boolean keepsAllValues(int property) {
    return listFamily(property).stream().noneMatch(usage::hasUnknowns)
        && usage.getUsage(property).isObserved()
        && !acceptsSharedValue(property);
  }

  /** The literals of this property's family that an individual may have without being told so. */
  public int[] getConstants(int property, CancellationToken cancellation) {
    IntList constants = new IntList();
    List<PropertyUsage> family = listFamily(property);
    family.forEach(member -> constants.addAll(member.constants));
    Set<DataValue> spelled =
        constants.stream().mapToObj(ranges::parseLiteral).collect(Collectors.toSet());
    if (family.stream().anyMatch(this::demandsUnknownValue)) {
      new DataFamily(terms, ranges, family, false, cancellation)
          .findForcibleValues(spelled.size())
          .forEach(values -> constants.addAll(internValues(values, spelled)));
    }
    // An unknown value that one individual identifies passes the literal on to its other
    // occurrences.
    if (family.stream()
        .anyMatch(member ->
            member.isObserved()
                && member.literals.stream()
                    .anyMatch(literal -> usage.countOccurrences(literal) > 1))) {
      family.forEach(member -> constants.addAll(member.literals));
    }
    return constants.toSortedSet();
  }

  /** The property and its told superproperties. */
  public int[] listSuperProperties(int property) {
    return usage.getUsage(property).getAncestors().stream()
        .mapToInt(ancestor -> ancestor.property)
        .toArray();
  }

  PropertyUsage getUsage(int property) {
    return usage.getUsage(property);
  }

  /** Whether a demand of the analyzed problem is harmless. */
  boolean isHarmless(int demand) {
    return harmlessDemands.get(demand);
  }

  boolean hasValues(int property) {
    return propertiesWithValues.get(property);
  }

  boolean hasErasedValues(int property) {
    return propertiesWithErasedValues.get(property);
  }

  /** Whether the ranges are known to allow enough values for a demand without unknown values. */
  boolean isSatisfiable(int demand) {
    int literal = demands.findSingleValue(demand);
    if (literal != ABSENT) {
      ValueSet allowed = getAllowedValues(terms.getOperand(demand, 0));
      return allowed != null && allowed.contains(ranges.parseLiteral(literal));
    }
    ValueSet candidates = findCandidates(demand);
    return candidates != null && candidates.hasAtLeast(demands.countValues(demand));
  }

  /** Whether the ranges are known to allow too few values for a restriction as a demand. */
  boolean isUnsatisfiable(int restriction) {
    ValueSet candidates = findCandidates(restriction);
    return candidates != null && !candidates.hasAtLeast(demands.countValues(restriction));
  }

  /**
   * Whether all properties of this property's family can be given one shared value without any
   * effect beyond their domains: they have no values, are at most counted, and their ranges
   * overlap.
   */
  boolean acceptsSharedValue(int property) {
    ValueSet shared = ValueSet.ALL;
    for (PropertyUsage member : listFamily(property)) {
      if (member.tested || hasValues(member.property)) {
        return false;
      }
      shared = DataRanges.tryIntersect(shared, getAllowedValues(member.property));
    }
    return shared != null && !shared.isEmpty();
  }

  /**
   * An unknown datatype may be any set of values, so it is taken as all unless it is a condition.
   */
  boolean isUniversal(int datatype) {
    return ranges.isUnknownDatatype(datatype) && !usage.isTested(datatype);
  }

  /**
   * Whether a literal is an unknown value about which no other occurrence or condition says more.
   */
  boolean isUnconstrained(int literal) {
    return usage.countOccurrences(literal) == 1
        && !usage.isTested(terms.getLiteral(literal).getDatatype());
  }

  private boolean demandsUnknownValue(PropertyUsage property) {
    return property.demands.stream()
        .map(demands::findSingleValue)
        .anyMatch(literal -> literal == ABSENT || ranges.parseLiteral(literal) == null);
  }

  private int[] internDeterminedValue(int demand) {
    ValueSet value =
        determinedValues.isEmpty() ? null : determinedValues.get(demands.findSingleValue(demand));
    return value == null ? IntList.NONE : internValues(value, Set.of());
  }

  /** Literals for the values of a range that a demand exhausts. */
  private int[] internExhaustedValues(int demand) {
    ValueSet candidates = demands.findSingleValue(demand) == ABSENT ? findCandidates(demand) : null;
    return candidates == null || candidates.hasAtLeast(demands.countValues(demand) + 1)
        ? IntList.NONE
        : internValues(candidates, Set.of());
  }

  private int[] internValues(ValueSet set, Set<DataValue> spelled) {
    List<DataValue> values = set.listValues(MAX_FORCIBLE_VALUES);
    if (values == null) {
      throw new UnsupportedAxiomsException(
          "cardinalities may force more than "
              + MAX_FORCIBLE_VALUES
              + " values of one data property, which is the limit for listing them",
          terms);
    }
    return values.stream()
        .filter(value -> !spelled.contains(value))
        .mapToInt(value ->
            terms.internLeaf(
                Kind.LITERAL,
                new Literal(
                    value.getLexicalForm(),
                    value.getLanguage(),
                    ranges.internDatatype(value.getDatatype()),
                    null)))
        .toArray();
  }

  private List<PropertyUsage> listFamily(int property) {
    PropertyUsage family = usage.getUsage(property).findFamily();
    List<PropertyUsage> members = new ArrayList<>(usage.getPropertyUsages());
    members.add(usage.getRuleUsage());
    members.removeIf(member -> member.findFamily() != family);
    return members;
  }

  private ValueSet getAllowedValues(int property) {
    return allowedValuesByProperty.getOrDefault(property, ValueSet.ALL);
  }

  /** The values within the ranges that can satisfy a restriction, or null if they are not known. */
  private ValueSet findCandidates(int restriction) {
    return DataRanges.tryIntersect(
        getAllowedValues(terms.getOperand(restriction, 0)),
        ranges.tryIntersect(new int[] {demands.getRange(restriction)}, this::isUniversal));
  }

  /** An unknown value that occurs nowhere else can be any value that all these properties allow. */
  private void markHarmlessDemands(int unknownValue, IntList valueDemands) {
    ValueSet shared = ValueSet.ALL;
    Set<ValueSet> seen = new HashSet<>();
    for (int demand : valueDemands.toArray()) {
      ValueSet allowed = getAllowedValues(terms.getOperand(demand, 0));
      if (allowed == ValueSet.ALL) {
        harmlessDemands.set(demand);
      } else if (seen.add(allowed)) {
        shared = DataRanges.tryIntersect(shared, allowed);
      }
    }
    if (shared != null && !shared.isEmpty() && !shared.hasAtLeast(2)) {
      determinedValues.put(unknownValue, shared);
    }
    if (valueDemands.size() == usage.countOccurrences(unknownValue)
        && shared != null
        && !shared.isEmpty()) {
      valueDemands.stream().forEach(harmlessDemands::set);
    }
  }
}
