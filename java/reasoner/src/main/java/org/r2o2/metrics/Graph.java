package org.r2o2.metrics;

import java.util.ArrayList;
import java.util.List;

/** A directed graph in which a (source, label, target) triple occurs once. */
final class Graph {
  /** The pairs of an n-ary axiom with at most this many operands are stored and deduplicated. */
  static final int MAX_STORED_CLIQUE_SIZE = 32;

  private static final int FIXED_LABEL_COUNT = EdgeLabel.values().length;

  final List<Node> nodes = new ArrayList<>();
  final Node root = add(new Node(Node.Kind.ROOT, true));

  private final long[] edgeCountsByLabel = new long[FIXED_LABEL_COUNT];

  <N extends Node> N add(N node) {
    node.id = nodes.size();
    nodes.add(node);
    return node;
  }

  void addEdge(Node source, EdgeLabel label, Node target) {
    source.addEdge(label.ordinal(), target);
  }

  void addEdge(Node source, PropertyNode property, boolean inverse, Node target) {
    source.addEdge(FIXED_LABEL_COUNT + 2 * property.id + (inverse ? 1 : 0), target);
  }

  /**
   * Adds an edge from each member to every later one. For a large clique only the path through its
   * members is stored, which preserves reachability; the other edges are only counted.
   */
  void addClique(List<? extends Node> members, EdgeLabel label) {
    int size = members.size();
    int maxDistance = size <= MAX_STORED_CLIQUE_SIZE ? size : 1;
    for (int i = 0; i < size; i++) {
      Node member = members.get(i);
      int lastStored = Math.min(size - 1, i + maxDistance);
      for (int later = i + 1; later <= lastStored; later++) {
        addEdge(member, label, members.get(later));
      }
      int unstoredCount = size - 1 - lastStored;
      member.outDegree += unstoredCount;
      member.inDegree += Math.max(0, i - maxDistance);
      edgeCountsByLabel[label.ordinal()] += unstoredCount;
    }
  }

  /** Computes the degrees and edge counts. Call once, after the last edge is added. */
  void computeDegrees() {
    for (Node node : nodes) {
      Interrupts.throwIfInterrupted();
      node.removeDuplicateEdges();
      node.outDegree += node.edgeCount();
      for (int edge = 0; edge < node.edgeCount(); edge++) {
        Node target = nodes.get(node.getEdgeTarget(edge));
        int label = node.getEdgeLabel(edge);
        target.inDegree++;
        if (!isProperty(label)) {
          edgeCountsByLabel[label]++;
        }
        if (label == EdgeLabel.SUB_CLASS.ordinal()) {
          node.superclassCount++;
          target.subclassCount++;
        }
      }
    }
  }

  static boolean isProperty(int label) {
    return label >= FIXED_LABEL_COUNT;
  }

  long countEdges(EdgeLabel label) {
    return edgeCountsByLabel[label.ordinal()];
  }
}
