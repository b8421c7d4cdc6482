package org.r2o2.taxonomy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.util.PartialOrder;
import org.semanticweb.owlapi.model.OWLClass;

/**
 * Numbers the groups of equivalent satisfiable classes in a hierarchy, for algorithms that visit
 * all of them. Parents come before their children, so owl:Thing is in group 0. Not thread-safe.
 */
public final class GroupIndex {
  /** The group of an unsatisfiable class, and of one that the hierarchy lacks. */
  public static final int ABSENT = -1;

  private final List<List<OWLClass>> groups;
  private final Map<OWLClass, Integer> groupsByClass = new HashMap<>();
  private final PartialOrder order;

  public GroupIndex(Taxonomy<OWLClass> taxonomy) {
    groups = new ArrayList<>(taxonomy.groups().subList(0, taxonomy.groups().size() - 1));
    int[][] parents = new int[groups.size()][];
    for (int group = 0; group < groups.size(); group++) {
      for (OWLClass member : groups.get(group)) {
        groupsByClass.put(member, group);
      }
      parents[group] =
          taxonomy.above(groups.get(group).get(0), true).stream()
              .mapToInt(parent -> groupsByClass.get(parent.get(0)))
              .toArray();
    }
    order = new PartialOrder(parents);
  }

  public int size() {
    return groups.size();
  }

  public PartialOrder getOrder() {
    return order;
  }

  public List<OWLClass> getMembers(int group) {
    return groups.get(group);
  }

  public int getGroup(OWLClass member) {
    return groupsByClass.getOrDefault(member, ABSENT);
  }

  /** The members of the groups and of all their ancestors. */
  public List<OWLClass> findSubsumers(int... lowestGroups) {
    List<OWLClass> subsumers = new ArrayList<>();
    Arrays.stream(order.findClosure(lowestGroups))
        .forEach(group -> subsumers.addAll(groups.get(group)));
    return subsumers;
  }
}
