package org.r2o2.metrics;

import java.util.Arrays;

/** A node of the ontology's graph, with its outgoing edges. */
class Node {
  /** The kinds of node that the metrics count separately. */
  enum Kind {
    ROOT,
    CLASS,
    OBJECT_PROPERTY,
    DATA_PROPERTY,
    INDIVIDUAL,
    DATA
  }

  private static final long[] NO_EDGES = {};

  final Kind kind;
  final boolean named;

  /** The index in {@link Graph#nodes}. */
  int id;

  long inDegree;
  long outDegree;
  int subclassCount;
  int superclassCount;

  /** Each edge packs its label above its target id, so that sorting groups duplicates. */
  private long[] edges = NO_EDGES;

  private int edgeCount;

  Node(Kind kind, boolean named) {
    this.kind = kind;
    this.named = named;
  }

  void addEdge(int label, Node target) {
    if (edgeCount == edges.length) {
      edges = Arrays.copyOf(edges, Math.max(2, 2 * edgeCount));
    }
    edges[edgeCount++] = (long) label << Integer.SIZE | target.id;
  }

  void removeDuplicateEdges() {
    Arrays.sort(edges, 0, edgeCount);
    int distinctCount = 0;
    for (int i = 0; i < edgeCount; i++) {
      if (distinctCount == 0 || edges[i] != edges[distinctCount - 1]) {
        edges[distinctCount++] = edges[i];
      }
    }
    edgeCount = distinctCount;
  }

  int edgeCount() {
    return edgeCount;
  }

  int getEdgeLabel(int edge) {
    return (int) (edges[edge] >>> Integer.SIZE);
  }

  int getEdgeTarget(int edge) {
    return (int) edges[edge];
  }
}
