package org.r2o2;

import java.util.ArrayList;
import java.util.List;
import org.r2o2.owlapi.Owl;
import org.r2o2.queries.ClassQueries;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.reasoner.NodeSet;

/**
 * Converts groups of classes to nodes, for one snapshot. The bottom node and its parents can have
 * most classes of an ontology and occur in many answers, so they are converted once.
 */
final class ClassNodes {
  private final ClassQueries classes;
  private List<OWLClass> unsatisfiableClasses;
  private List<List<OWLClass>> lastGroups;
  private NodeSet<OWLClass> lastNodeSet;

  ClassNodes(ClassQueries classes) {
    this.classes = classes;
  }

  /** A group that starts with owl:Nothing stands for all unsatisfiable classes. */
  NodeSet<OWLClass> toNodeSet(List<List<OWLClass>> groups) {
    if (groups == lastGroups) {
      return lastNodeSet;
    }
    List<List<OWLClass>> completeGroups = new ArrayList<>(groups.size());
    for (List<OWLClass> group : groups) {
      completeGroups.add(group.get(0).isOWLNothing() ? getUnsatisfiableClasses() : group);
    }
    NodeSet<OWLClass> nodes = Nodes.toClassNodeSet(completeGroups);
    if (classes.isCached(groups)) {
      lastGroups = groups;
      lastNodeSet = nodes;
    }
    return nodes;
  }

  private List<OWLClass> getUnsatisfiableClasses() {
    if (unsatisfiableClasses == null) {
      unsatisfiableClasses = classes.getEquivalentClasses(Owl.NOTHING);
    }
    return unsatisfiableClasses;
  }
}
