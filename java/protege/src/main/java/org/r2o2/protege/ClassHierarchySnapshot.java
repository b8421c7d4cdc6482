package org.r2o2.protege;

import java.util.HashSet;
import java.util.List;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.Node;
import org.semanticweb.owlapi.reasoner.NodeSet;
import org.semanticweb.owlapi.reasoner.impl.OWLClassNode;
import org.semanticweb.owlapi.reasoner.impl.OWLClassNodeSet;

/** Answers queries about named classes from one classification, without the reasoner's lock. */
final class ClassHierarchySnapshot {
  private final Taxonomy<OWLClass> taxonomy;

  ClassHierarchySnapshot(Taxonomy<OWLClass> taxonomy) {
    this.taxonomy = taxonomy;
  }

  boolean isConsistent() {
    return taxonomy.isConsistent();
  }

  /** Returns the result of {@code query}, or null if the class hierarchy does not determine it. */
  Object findResult(Query query) {
    if (query.getName().equals("isConsistent")) {
      return isConsistent();
    }
    if (!isConsistent()) {
      throw new InconsistentOntologyException();
    }
    switch (query.getName()) {
      case "getTopClassNode":
        return getNode(taxonomy.top());
      case "getBottomClassNode":
      case "getUnsatisfiableClasses":
        return getNode(taxonomy.bottom());
      default:
        Object subject = query.getArgument(0);
        return subject instanceof OWLClass ? findResult(query, (OWLClass) subject) : null;
    }
  }

  /** A class that was created after the classification lies directly between top and bottom. */
  private Object findResult(Query query, OWLClass subject) {
    boolean isFresh = !taxonomy.contains(subject);
    boolean isDirect = Boolean.TRUE.equals(query.getArgument(1));
    switch (query.getName()) {
      case "isSatisfiable":
        return isFresh || !taxonomy.isSubsumed(subject, taxonomy.bottom());
      case "getEquivalentClasses":
        return isFresh ? new OWLClassNode(subject) : getNode(subject);
      case "getSuperClasses":
        return isFresh
            ? new OWLClassNodeSet(getNode(taxonomy.top()))
            : toNodeSet(taxonomy.above(subject, isDirect));
      case "getSubClasses":
        return isFresh
            ? new OWLClassNodeSet(getNode(taxonomy.bottom()))
            : toNodeSet(taxonomy.below(subject, isDirect));
      default:
        return null;
    }
  }

  private Node<OWLClass> getNode(OWLClass member) {
    return new OWLClassNode(new HashSet<>(taxonomy.equivalents(member)));
  }

  private static NodeSet<OWLClass> toNodeSet(List<List<OWLClass>> groups) {
    OWLClassNodeSet nodes = new OWLClassNodeSet();
    groups.forEach(group -> nodes.addNode(new OWLClassNode(new HashSet<>(group))));
    return nodes;
  }
}
