package org.r2o2.core.paths;

import java.util.ArrayList;
import java.util.List;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.util.IntList;

/**
 * An element with its outgoing edges. Unless it is a root, each edge to it leads to a separate
 * copy.
 */
final class Vertex {
  final int id;

  /** The element, or the label whose required edges it has. */
  final Object source;

  /** The letters of its loops. */
  final IntList loops = new IntList();

  /** Pairs of a letter and an individual. */
  final IntList namedEdges = new IntList();

  final List<Link> children = new ArrayList<>(0);

  /** The links to its predecessors, with the labels that lead there; filled only if needed. */
  final List<Link> parents = new ArrayList<>(0);

  /** For a root, the individuals that are copies of it, filled with the parents; otherwise null. */
  final IntList individuals;

  boolean isExpanded;

  /** An edge to an unnamed element, or back from one. */
  static final class Link {
    final EdgeLabel label;
    final Vertex target;

    Link(EdgeLabel label, Vertex target) {
      this.label = label;
      this.target = target;
    }
  }

  Vertex(int id, Object source, boolean isRoot) {
    this.id = id;
    this.source = source;
    individuals = isRoot ? new IntList() : null;
  }

  boolean isRoot() {
    return individuals != null;
  }
}
