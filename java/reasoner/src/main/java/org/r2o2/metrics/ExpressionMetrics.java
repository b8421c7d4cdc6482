package org.r2o2.metrics;

import static org.semanticweb.owlapi.model.ClassExpressionType.OBJECT_INTERSECTION_OF;
import static org.semanticweb.owlapi.model.ClassExpressionType.OBJECT_SOME_VALUES_FROM;
import static org.semanticweb.owlapi.model.ClassExpressionType.OBJECT_UNION_OF;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.semanticweb.owlapi.model.ClassExpressionType;

/** The metrics of class expressions and of the axioms that relate them. */
final class ExpressionMetrics {
  private ExpressionMetrics() {}

  static void measure(AxiomReader axioms, MetricValues values) {
    measureConstructors(axioms.terms.classes, values);
    measureInclusions(axioms, values);
    measureDepths(axioms, values);
  }

  private static void measureConstructors(List<ClassNode> classes, MetricValues values) {
    Map<String, Integer> counts = new HashMap<>();
    int anonymousCount = 0;
    int elCount = 0;
    int hiddenGciCount = 0;
    for (ClassNode node : classes) {
      Interrupts.throwIfInterrupted();
      elCount += node.hasElConstructor() ? 1 : 0;
      if (!node.named) {
        anonymousCount++;
        counts.merge(getMetricName(node.type), 1, Integer::sum);
      } else if (node.isSubclass && node.inEquivalence) {
        hiddenGciCount++;
      }
    }
    for (ClassExpressionType type : ClassExpressionType.values()) {
      if (type != ClassExpressionType.OWL_CLASS) {
        values.putCountAndRatio(
            getMetricName(type), counts.getOrDefault(getMetricName(type), 0), anonymousCount);
      }
    }
    values.putRatio("RCH", anonymousCount, classes.size() + 1);
    values.putRatio("ELCLSPRT", elCount, classes.size());
    values.put("HGCI", hiddenGciCount);
  }

  private static String getMetricName(ClassExpressionType type) {
    switch (type) {
      case OBJECT_ONE_OF:
        return "ENUM";
      case OBJECT_COMPLEMENT_OF:
        return "NEG";
      case OBJECT_INTERSECTION_OF:
        return "CONJ";
      case OBJECT_UNION_OF:
        return "DISJ";
      case OBJECT_ALL_VALUES_FROM:
      case DATA_ALL_VALUES_FROM:
        return "UF";
      case OBJECT_SOME_VALUES_FROM:
      case DATA_SOME_VALUES_FROM:
        return "EF";
      case OBJECT_HAS_VALUE:
      case DATA_HAS_VALUE:
        return "VALUE";
      case OBJECT_HAS_SELF:
        return "SELF";
      case OBJECT_MIN_CARDINALITY:
      case DATA_MIN_CARDINALITY:
        return "MNCAR";
      case OBJECT_MAX_CARDINALITY:
      case DATA_MAX_CARDINALITY:
        return "MXCAR";
      case OBJECT_EXACT_CARDINALITY:
      case DATA_EXACT_CARDINALITY:
        return "CAR";
      default:
        throw new IllegalArgumentException("not a constructor: " + type);
    }
  }

  private static void measureInclusions(AxiomReader axioms, MetricValues values) {
    int inclusionCount = axioms.subclasses.size();
    int existentialCount = 0;
    int disjunctiveCount = 0;
    int conjunctiveCount = 0;
    double hardConstructs = 0;
    for (int i = 0; i < inclusionCount; i++) {
      Interrupts.throwIfInterrupted();
      ClassNode subclass = axioms.subclasses.get(i);
      ClassNode superclass = axioms.superclasses.get(i);
      existentialCount += subclass.containsExistential || superclass.containsExistential ? 1 : 0;
      disjunctiveCount += subclass.containsUnion || superclass.containsUnion ? 1 : 0;
      conjunctiveCount += subclass.hasAnonymousConjunct ? 1 : 0;
      hardConstructs += subclass.named ? superclass.unionCount : 0;
    }
    for (PropertyNode property : axioms.terms.properties) {
      long hardCharacteristicCount =
          (property.characteristics.contains(PropertyNode.Characteristic.TRN) ? 1 : 0)
              + (property.hasInverse ? 1 : 0)
              + (property.hasSubproperty || property.hasSuperproperty ? 1 : 0);
      hardConstructs += hardCharacteristicCount * property.superclassUseCount;
    }
    values.put("GCI", axioms.gciCount);
    values.putRatio("ESUB", existentialCount, inclusionCount);
    values.putRatio("DSUB", disjunctiveCount, inclusionCount);
    values.putRatio("CSUB", conjunctiveCount, inclusionCount);
    values.putRatio("ELAXPRT", axioms.elAxiomCount, axioms.terminologicalAxiomCount);
    values.put("HLC", hardConstructs);
    values.putRatio("RHLC", hardConstructs, axioms.logicalAxiomCount);
  }

  private static void measureDepths(AxiomReader axioms, MetricValues values) {
    Condensation unfolding =
        new Condensation(axioms.terms.graph, ExpressionMetrics::isUnfoldingEdge);
    int[] existentialDepths = computeDepths(unfolding, OBJECT_SOME_VALUES_FROM);
    putChains(values, "SUPECHN", axioms.superclasses, existentialDepths);
    putChains(values, "SUBECHN", axioms.subclasses, existentialDepths);
    putChains(
        values, "SUBCCHN", axioms.subclasses, computeDepths(unfolding, OBJECT_INTERSECTION_OF));
    putChains(values, "SUPDCHN", axioms.superclasses, computeDepths(unfolding, OBJECT_UNION_OF));
  }

  /** From a named class to its superclasses, and from ∃, ⊓ and ⊔ to their parts. */
  private static boolean isUnfoldingEdge(Node source, int label, Node target) {
    if (source.kind != Node.Kind.CLASS || target.kind != Node.Kind.CLASS) {
      return false;
    }
    if (source.named) {
      return label == EdgeLabel.SUB_CLASS.ordinal();
    }
    if (hasType(source, OBJECT_SOME_VALUES_FROM)) {
      return Graph.isProperty(label);
    }
    return label == EdgeLabel.OPERAND.ordinal()
        && (hasType(source, OBJECT_INTERSECTION_OF) || hasType(source, OBJECT_UNION_OF));
  }

  private static int[] computeDepths(Condensation unfolding, ClassExpressionType type) {
    // Directly nested intersections, or unions, count as one level.
    boolean flattens = type != OBJECT_SOME_VALUES_FROM;
    return unfolding.computeLongestPaths(
        node -> hasType(node, type),
        (source, target) -> flattens && hasType(source, type) && hasType(target, type) ? -1 : 0);
  }

  private static boolean hasType(Node node, ClassExpressionType type) {
    return node instanceof ClassNode && ((ClassNode) node).type == type;
  }

  private static void putChains(
      MetricValues values, String name, List<ClassNode> sides, int[] depths) {
    int chainCount = 0;
    int maxDepth = 0;
    for (ClassNode side : sides) {
      if (depths[side.id] > 1) {
        chainCount++;
        maxDepth = Math.max(maxDepth, depths[side.id]);
      }
    }
    values.put(name, chainCount);
    values.put("D" + name, maxDepth);
  }
}
