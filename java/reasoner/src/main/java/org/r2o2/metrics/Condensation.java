package org.r2o2.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.r2o2.core.util.Digraph;

/** The strongly connected components of a subgraph. */
final class Condensation {
  /** Selects the edges of the subgraph. */
  interface EdgeFilter {
    boolean accepts(Node source, int label, Node target);
  }

  /** The length of an edge between two components. */
  interface EdgeLength {
    int getLength(Node source, Node target);
  }

  private final List<Node> nodes;
  private final EdgeFilter filter;

  /** Each node's component, numbered so that edges lead to equal or lower numbers. */
  private final int[] component;

  /** The node ids in ascending order of component. */
  private final int[] order;

  private final int componentCount;
  private final int cycleCount;

  Condensation(Graph graph, EdgeFilter filter) {
    this.nodes = graph.nodes;
    this.filter = filter;
    Digraph subgraph = new Digraph(nodes.size());
    for (int id = 0; id < nodes.size(); id++) {
      Interrupts.throwIfInterrupted();
      Node node = nodes.get(id);
      for (int edge = 0; edge < node.edgeCount(); edge++) {
        if (accepts(node, edge)) {
          subgraph.addEdge(id, node.getEdgeTarget(edge));
        }
      }
    }
    component = subgraph.findComponents();
    componentCount = Arrays.stream(component).max().orElse(-1) + 1;
    int[] endOffsets = new int[componentCount];
    Arrays.stream(component).forEach(member -> endOffsets[member]++);
    cycleCount = (int) Arrays.stream(endOffsets).filter(size -> size > 1).count();
    for (int i = 1; i < componentCount; i++) {
      endOffsets[i] += endOffsets[i - 1];
    }
    order = new int[nodes.size()];
    for (int id = 0; id < order.length; id++) {
      order[--endOffsets[component[id]]] = id;
    }
  }

  /** The number of components with more than one node. */
  int countCycles() {
    return cycleCount;
  }

  /**
   * By node id, the weight of the longest path that starts there. A component weighs 1 if any of
   * its nodes satisfies {@code isCounted}, and each edge between components adds its {@code
   * length}.
   */
  int[] computeLongestPaths(Predicate<Node> isCounted, EdgeLength length) {
    int[] weight = new int[componentCount];
    int[] longestSuffix = new int[componentCount];
    for (int id : order) {
      Interrupts.throwIfInterrupted();
      Node node = nodes.get(id);
      int sourceComponent = component[id];
      if (isCounted.test(node)) {
        weight[sourceComponent] = 1;
      }
      for (int edge = 0; edge < node.edgeCount(); edge++) {
        int targetComponent = component[node.getEdgeTarget(edge)];
        if (targetComponent != sourceComponent && accepts(node, edge)) {
          int edgeLength = length.getLength(node, nodes.get(node.getEdgeTarget(edge)));
          longestSuffix[sourceComponent] =
              Math.max(
                  longestSuffix[sourceComponent],
                  edgeLength + weight[targetComponent] + longestSuffix[targetComponent]);
        }
      }
    }
    int[] paths = new int[nodes.size()];
    for (int id = 0; id < paths.length; id++) {
      paths[id] = weight[component[id]] + longestSuffix[component[id]];
    }
    return paths;
  }

  private boolean accepts(Node node, int edge) {
    return filter.accepts(node, node.getEdgeLabel(edge), nodes.get(node.getEdgeTarget(edge)));
  }
}
