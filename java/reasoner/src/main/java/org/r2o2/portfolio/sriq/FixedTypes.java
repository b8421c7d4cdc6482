package org.r2o2.portfolio.sriq;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.IntList;

/** Axioms which state that the members of each of some disjoint groups have exactly given types. */
final class FixedTypes {
  private FixedTypes() {}

  /**
   * Creates the axioms, whose size is linear in that of the arguments.
   *
   * @param typesByGroup the types for the class of each group
   * @param classes the classes that a member does not have unless they are among its types
   * @param anyGroup a fresh class, which is made a superclass of each group
   */
  static AxiomList createAxioms(
      TermTable terms, Map<Integer, int[]> typesByGroup, int[] classes, int anyGroup) {
    TermFactory factory = new TermFactory(terms);
    AxiomList.Builder axioms = new AxiomList.Builder();
    Map<Integer, IntList> groupsByType = new HashMap<>();
    typesByGroup.forEach((group, types) -> {
      axioms.add(factory.subClassOf(group, anyGroup));
      for (int type : types) {
        groupsByType.computeIfAbsent(type, key -> new IntList()).add(group);
      }
    });
    if (typesByGroup.size() > 1) {
      int[] groups = typesByGroup.keySet().stream().mapToInt(Integer::intValue).toArray();
      axioms.add(terms.intern(Kind.DISJOINT_CLASSES, groups));
    }
    for (int type : classes) {
      if (typesByGroup.containsKey(type)) {
        continue;
      }
      int[] groups = groupsByType.getOrDefault(type, new IntList()).toArray();
      Arrays.stream(groups).forEach(group -> axioms.add(factory.subClassOf(group, type)));
      if (groups.length == 0) {
        axioms.add(factory.subClassOf(type, factory.not(anyGroup)));
      } else if (groups.length < typesByGroup.size()) {
        axioms.add(factory.subClassOf(factory.and(type, anyGroup), factory.or(groups)));
      }
    }
    return axioms.build();
  }
}
