package org.r2o2.metrics;

import java.util.List;
import org.semanticweb.owlapi.model.ClassExpressionType;

/** A distinct class expression, with attributes aggregated over its subexpressions. */
final class ClassNode extends Node {
  final ClassExpressionType type;

  /** The class expressions directly inside this one. */
  List<ClassNode> subexpressions = List.of();

  /** The object property that this expression restricts, or null. */
  PropertyNode property;

  boolean containsExistential;
  boolean containsUnion;

  /** Built from named classes, intersections and object existentials alone. */
  boolean inEl;

  /** An intersection that, once flattened, has an anonymous conjunct. */
  boolean hasAnonymousConjunct;

  /** The unions reachable through intersections and restrictions: u(D) in HLC. */
  double unionCount;

  boolean isSubclass;
  boolean inEquivalence;

  /** The id of the last traversal that visited this node. */
  int lastTraversal;

  ClassNode(ClassExpressionType type) {
    super(Kind.CLASS, type == ClassExpressionType.OWL_CLASS);
    this.type = type;
  }

  boolean hasElConstructor() {
    return named
        || type == ClassExpressionType.OBJECT_INTERSECTION_OF
        || type == ClassExpressionType.OBJECT_SOME_VALUES_FROM;
  }

  /** Aggregates the attributes of the subexpressions, which must already be computed. */
  void computeAttributes() {
    boolean intersection = type == ClassExpressionType.OBJECT_INTERSECTION_OF;
    containsExistential = type == ClassExpressionType.OBJECT_SOME_VALUES_FROM;
    containsUnion = type == ClassExpressionType.OBJECT_UNION_OF;
    inEl = hasElConstructor();
    unionCount = containsUnion ? 1 : 0;
    for (ClassNode subexpression : subexpressions) {
      containsExistential |= subexpression.containsExistential;
      containsUnion |= subexpression.containsUnion;
      inEl &= subexpression.inEl;
      if (intersection) {
        hasAnonymousConjunct |=
            subexpression.type == type ? subexpression.hasAnonymousConjunct : !subexpression.named;
      }
      if (propagatesUnionCount()) {
        unionCount += subexpression.unionCount;
      }
    }
  }

  private boolean propagatesUnionCount() {
    switch (type) {
      case OBJECT_INTERSECTION_OF:
      case OBJECT_SOME_VALUES_FROM:
      case OBJECT_ALL_VALUES_FROM:
      case OBJECT_MIN_CARDINALITY:
      case OBJECT_MAX_CARDINALITY:
        return true;
      default:
        return false;
    }
  }
}
