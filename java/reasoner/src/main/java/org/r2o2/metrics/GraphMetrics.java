package org.r2o2.metrics;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The metrics of the graph's shape: size, degrees, cycles and the class hierarchy. */
final class GraphMetrics {
  private GraphMetrics() {}

  static void measure(TermGraph terms, MetricValues values) {
    Graph graph = terms.graph;
    long edgeCount = 0;
    int namedCount = 0;
    int individualCount = 0;
    for (Node node : graph.nodes) {
      edgeCount += node.outDegree;
      namedCount += node.named ? 1 : 0;
      individualCount += node.kind == Node.Kind.INDIVIDUAL ? 1 : 0;
    }
    int cycleCount = new Condensation(graph, (source, label, target) -> true).countCycles();
    values.put("SOV", namedCount);
    values.putRatio("ENR", edgeCount, graph.nodes.size());
    values.put("TIP", graph.countEdges(EdgeLabel.SUB_CLASS) - terms.classes.size());
    values.put("EOG", computeDegreeEntropy(graph));
    values.put("CYC", Math.max(0, edgeCount - graph.nodes.size() + 2L * cycleCount));
    values.put("IND", individualCount);

    int[] depths =
        new Condensation(graph, (source, label, target) -> label == EdgeLabel.SUB_CLASS.ordinal())
            .computeLongestPaths(node -> node != graph.root, (source, target) -> 0);
    putPerClass(values, "NOC", terms.classes, node -> node.subclassCount);
    putPerClass(values, "CID", terms.classes, node -> node.inDegree);
    putPerClass(values, "COD", terms.classes, node -> node.outDegree);
    putPerClass(values, "DIT", terms.classes, node -> depths[node.id]);
    putPerClass(values, "NOP", terms.classes, node -> node.superclassCount);
  }

  private static double computeDegreeEntropy(Graph graph) {
    // Sorted, so that the sum's rounding does not depend on the order of the axioms.
    Map<Long, Integer> nodesByDegree = new TreeMap<>();
    double connectedCount = 0;
    for (Node node : graph.nodes) {
      Interrupts.throwIfInterrupted();
      long degree = node.inDegree + node.outDegree;
      if (degree > 0) {
        nodesByDegree.merge(degree, 1, Integer::sum);
        connectedCount++;
      }
    }
    double entropy = 0;
    for (int count : nodesByDegree.values()) {
      entropy -= count / connectedCount * StrictMath.log(count / connectedCount);
    }
    return entropy / StrictMath.log(2);
  }

  private static void putPerClass(
      MetricValues values, String name, List<ClassNode> classes, ToLongFunction<Node> measure) {
    Interrupts.throwIfInterrupted();
    long total = 0;
    long maximum = 0;
    for (ClassNode node : classes) {
      long value = measure.applyAsLong(node);
      total += value;
      maximum = Math.max(maximum, value);
    }
    // The root counts as a class in the average, though it is not measured.
    values.putRatio("a" + name, total, classes.size() + 1);
    values.put("m" + name, maximum);
    values.put("t" + name, total);
  }
}
