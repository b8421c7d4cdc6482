package org.r2o2.release;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.GroupIndex;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;

/**
 * What holds in one consistent class hierarchy and not in another. A class that one of them lacks
 * is satisfiable there, and has only the superclasses of owl:Thing.
 */
public final class HierarchyDifference {
  private final Taxonomy<OWLClass> source;
  private final Set<OWLClass> otherUnsatisfiable;
  private final GroupIndex index;
  private final GroupIndex otherIndex;

  public HierarchyDifference(Taxonomy<OWLClass> source, Taxonomy<OWLClass> other) {
    this.source = source;
    otherUnsatisfiable = new HashSet<>(other.unsatisfiable());
    index = new GroupIndex(source);
    otherIndex = new GroupIndex(other);
  }

  /** The classes that are unsatisfiable only in the source, sorted. */
  public Set<OWLClass> findUnsatisfiableClasses() {
    Set<OWLClass> classes = new TreeSet<>(source.unsatisfiable());
    classes.removeIf(otherUnsatisfiable::contains);
    return classes;
  }

  /**
   * The subsumptions that hold only in the source, of classes that are satisfiable in both, sorted.
   *
   * @param isDirect whether to list only equivalent classes and direct superclasses
   */
  public List<OWLSubClassOfAxiom> findSubsumptions(boolean isDirect) {
    List<OWLSubClassOfAxiom> subsumptions = new ArrayList<>();
    for (int group = 0; group < index.size(); group++) {
      List<OWLClass> superClasses =
          isDirect ? findNearestSubsumers(index, group) : index.findSubsumers(group);
      for (OWLClass subClass : group == 0 ? listTopAndAbsentClasses() : index.getMembers(group)) {
        if (!otherUnsatisfiable.contains(subClass)) {
          for (OWLClass superClass : findMissingSubsumers(subClass, superClasses)) {
            subsumptions.add(Owl.FACTORY.getOWLSubClassOfAxiom(subClass, superClass));
          }
        }
      }
    }
    subsumptions.sort(null);
    return subsumptions;
  }

  private List<OWLClass> listTopAndAbsentClasses() {
    List<OWLClass> classes = new ArrayList<>(index.getMembers(0));
    for (int group = 0; group < otherIndex.size(); group++) {
      otherIndex.getMembers(group).stream()
          .filter(member -> !source.contains(member))
          .forEach(classes::add);
    }
    return classes;
  }

  private Set<OWLClass> findMissingSubsumers(OWLClass subClass, List<OWLClass> superClasses) {
    int group = otherIndex.getGroup(subClass);
    group = group == GroupIndex.ABSENT ? otherIndex.getGroup(Owl.THING) : group;
    Set<OWLClass> missing = new HashSet<>(superClasses);
    missing.remove(subClass);
    // Most classes keep their parents, and then the other ancestors need not be visited.
    findNearestSubsumers(otherIndex, group).forEach(missing::remove);
    if (!missing.isEmpty()) {
      otherIndex.findSubsumers(group).forEach(missing::remove);
    }
    return missing;
  }

  private static List<OWLClass> findNearestSubsumers(GroupIndex groups, int group) {
    List<OWLClass> subsumers = new ArrayList<>(groups.getMembers(group));
    for (int parent : groups.getOrder().getParents(group)) {
      subsumers.addAll(groups.getMembers(parent));
    }
    return subsumers;
  }
}
