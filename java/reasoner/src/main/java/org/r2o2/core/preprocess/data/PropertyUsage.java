package org.r2o2.core.preprocess.data;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/** What the axioms state about one data property. */
final class PropertyUsage {
  final int property;
  final List<PropertyUsage> parents = new ArrayList<>();
  final IntList ranges = new IntList();
  final IntList domains = new IntList();

  /** Each occurrence of a literal as a value. */
  final IntList literals = new IntList();

  /** The literals outside assertions, including the values of facets. */
  final IntSet constants = new IntSet();

  /** Its datatypes and datatype restrictions, each with a source axiom that mentions it. */
  final Map<Integer, Integer> sourcesByAtom = new LinkedHashMap<>();

  /** Each occurrence of one of its {@link Demands}. */
  final IntList demands = new IntList();

  /** Whether an axiom limits the number of its values. */
  boolean counted;

  /** Whether an axiom depends on its values in another way, apart from a domain or a range. */
  boolean tested;

  /** Whether a rule gives it values. */
  boolean derived;

  private PropertyUsage familyParent = this;
  private Set<PropertyUsage> ancestors;

  PropertyUsage(int property) {
    this.property = property;
  }

  /** The property and its superproperties. */
  Set<PropertyUsage> getAncestors() {
    if (ancestors == null) {
      ancestors = new LinkedHashSet<>();
      for (Deque<PropertyUsage> pending = new ArrayDeque<>(List.of(this)); !pending.isEmpty(); ) {
        PropertyUsage next = pending.pop();
        if (ancestors.add(next)) {
          pending.addAll(next.parents);
        }
      }
    }
    return ancestors;
  }

  /** Whether anything but a domain or a range depends on the property's values. */
  boolean isObserved() {
    return getAncestors().stream().anyMatch(ancestor -> ancestor.counted || ancestor.tested);
  }

  /** The ranges of the property and its superproperties. */
  int[] getInheritedRanges() {
    IntList inherited = new IntList();
    getAncestors().forEach(ancestor -> inherited.addAll(ancestor.ranges));
    return inherited.toSortedSet();
  }

  /** The representative of its <em>family</em>: the properties whose values can be compared. */
  PropertyUsage findFamily() {
    while (familyParent != familyParent.familyParent) {
      familyParent = familyParent.familyParent;
    }
    return familyParent;
  }

  void joinFamily(PropertyUsage other) {
    findFamily().familyParent = other.findFamily();
  }
}
