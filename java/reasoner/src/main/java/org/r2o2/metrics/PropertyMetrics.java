package org.r2o2.metrics;

import org.r2o2.metrics.PropertyNode.Characteristic;

/** The metrics of properties: their declared characteristics and their use counts. */
final class PropertyMetrics {
  private PropertyMetrics() {}

  static void measure(TermGraph terms, MetricValues values) {
    measureUses(terms, values);
    measureKinds(terms, values);
    Graph graph = terms.graph;
    values.put("SUBP", graph.countEdges(EdgeLabel.SUB_PROPERTY));
    values.put("EQVP", graph.countEdges(EdgeLabel.EQUIVALENT_PROPERTY));
    values.put("DISP", graph.countEdges(EdgeLabel.DISJOINT_PROPERTY));
    values.put("INV", graph.countEdges(EdgeLabel.INVERSE));
    values.put("DOMN", graph.countEdges(EdgeLabel.DOMAIN));
    values.put("RANG", graph.countEdges(EdgeLabel.RANGE));
    values.put("CHN", graph.countEdges(EdgeLabel.CHAIN_MEMBER));
    values.putRatio("CHNP", graph.countEdges(EdgeLabel.CHAIN_MEMBER), terms.properties.size());
    double elCount = sumMetrics(values, "FUN", "TRN", "REFLE", "SUBP", "CHN", "DOMN", "RANG");
    double nonElCount =
        sumMetrics(values, "SYM", "IFUN", "ASYM", "IRREF", "DISP", "INV") + 2 * values.get("EQVP");
    values.putRatio("ELPROP", elCount, elCount + nonElCount);
  }

  private static void measureUses(TermGraph terms, MetricValues values) {
    long inHierarchy = 0;
    long withInverse = 0;
    long transitive = 0;
    for (PropertyNode property : terms.properties) {
      if (property.kind == Node.Kind.OBJECT_PROPERTY) {
        inHierarchy += property.hasSuperproperty ? property.useCount : 0;
        withInverse += property.hasInverse ? property.useCount : 0;
        transitive += property.characteristics.contains(Characteristic.TRN) ? property.useCount : 0;
      }
    }
    values.put("IHR", inHierarchy);
    values.put("IIR", withInverse);
    values.put("ITR", transitive);
  }

  private static void measureKinds(TermGraph terms, MetricValues values) {
    int propertyCount = terms.properties.size();
    int dataPropertyCount = 0;
    int[] counts = new int[Characteristic.values().length];
    for (PropertyNode property : terms.properties) {
      dataPropertyCount += property.kind == Node.Kind.DATA_PROPERTY ? 1 : 0;
      if (!property.characteristics.isEmpty()) {
        // As published, a property counts only for its first characteristic.
        counts[property.characteristics.iterator().next().ordinal()]++;
      }
    }
    values.putCountAndRatio("OBP", propertyCount - dataPropertyCount, propertyCount);
    values.putCountAndRatio("DTP", dataPropertyCount, propertyCount);
    for (Characteristic characteristic : Characteristic.values()) {
      values.putCountAndRatio(
          characteristic.name(), counts[characteristic.ordinal()], propertyCount);
    }
  }

  private static double sumMetrics(MetricValues values, String... names) {
    double sum = 0;
    for (String name : names) {
      sum += values.get(name);
    }
    return sum;
  }
}
