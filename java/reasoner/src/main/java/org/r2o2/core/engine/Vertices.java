package org.r2o2.core.engine;

import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.search.SatisfiabilityNode;

/** Numbers contexts, unnamed elements and individuals in one range, so that a set is a bit set. */
final class Vertices {
  static final int CONTEXT = 0;
  static final int UNNAMED = 1;
  static final int INDIVIDUAL = 2;

  private static final int KIND_COUNT = 3;

  private Vertices() {}

  static int toVertex(int kind, int index) {
    return KIND_COUNT * index + kind;
  }

  static int toVertex(Element element) {
    return element instanceof Individual
        ? toVertex(INDIVIDUAL, ((Individual) element).representative.index)
        : toVertex(UNNAMED, ((SatisfiabilityNode) element).id);
  }

  static int getKind(int vertex) {
    return vertex % KIND_COUNT;
  }

  static int getIndex(int vertex) {
    return vertex / KIND_COUNT;
  }
}
