package org.r2o2.core.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.search.SatisfiabilityNode;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.PartialOrder;

/**
 * A copy of contexts and unnamed elements as a graph with explicit forward edges and minimal
 * classes. The unravelling of a context's vertex maps into every model; that of an element's
 * vertex, or of a context that needs no search, is part of a model. No scope may be open.
 */
final class ElementGraph {
  /** As the target of an edge, the source itself. */
  static final int LOOP = -1;

  /** As the target of an edge, an individual. The graph omits the model of the individuals. */
  static final int INDIVIDUAL = -2;

  private final Saturator saturator;
  private final ClauseIndex clauses;
  private final PartialOrder order;
  private final int[] groupsByAtom;

  /** By the number that {@link Vertices} assigns, the index in this graph. */
  private final LongIntMap indexes = new LongIntMap();

  /** By vertex, a context or a node. */
  private final List<Object> origins = new ArrayList<>();

  private final List<int[]> edges = new ArrayList<>();
  private final List<int[]> groups = new ArrayList<>();
  private final Map<ConceptSet, int[]> groupsByLayer = new IdentityHashMap<>();
  private final List<EdgeLabel> labels = new ArrayList<>();
  private final LongIntMap labelIds = new LongIntMap();
  private final List<IntList> sourcesByLabel = new ArrayList<>();
  private final BitSet verticesWithLoops = new BitSet();

  /** {@code groupsByAtom} maps each declared class to its node in {@code order}. */
  ElementGraph(Engine engine, PartialOrder order, int[] groupsByAtom) {
    saturator = engine.saturator;
    clauses = engine.clauses;
    this.order = order;
    this.groupsByAtom = groupsByAtom;
  }

  /** Adds the context with all that it leads to, and returns its vertex. */
  int addContext(Context context) {
    return expandPendingVertices(internContext(context));
  }

  /** Adds the element with all that it leads to, and returns its vertex. */
  int addElement(SatisfiabilityNode node) {
    return expandPendingVertices(internElement(node));
  }

  /** Pairs of a label id and a target, in ascending order. */
  int[] getEdges(int vertex) {
    return edges.get(vertex);
  }

  /** The minimal classes of the vertex, as nodes of the order. */
  int[] getGroups(int vertex) {
    return groups.get(vertex);
  }

  /** The vertices with a loop, or with an edge whose label id passes the test. */
  BitSet findSources(IntPredicate isSelected) {
    BitSet found = (BitSet) verticesWithLoops.clone();
    for (int labelId = 0; labelId < labels.size(); labelId++) {
      if (isSelected.test(labelId)) {
        sourcesByLabel.get(labelId).stream().forEach(found::set);
      }
    }
    return found;
  }

  int getLabelCount() {
    return labels.size();
  }

  EdgeLabel getLabel(int labelId) {
    return labels.get(labelId);
  }

  private int expandPendingVertices(int root) {
    while (edges.size() < origins.size()) {
      saturator.budget.checkLimits();
      Object origin = origins.get(edges.size());
      IntList pairs = new IntList();
      if (origin instanceof Context) {
        collectContextEdges((Context) origin, pairs);
        groups.add(findMinimalGroups((Context) origin));
      } else {
        collectElementEdges((Element) origin, pairs);
        groups.add(findMinimalGroups(((Element) origin).label));
      }
      for (int i = 0; i < pairs.size(); i += 2) {
        sourcesByLabel.get(pairs.get(i)).add(edges.size());
        if (pairs.get(i + 1) == LOOP) {
          verticesWithLoops.set(edges.size());
        }
      }
      edges.add(toSortedPairSet(pairs));
    }
    return root;
  }

  private void collectContextEdges(Context context, IntList pairs) {
    for (ConceptSet layer = context; layer != null; layer = layer.base) {
      IntList existentials = layer.getOwnExistentials();
      for (int i = 0; i < existentials.size(); i++) {
        if (!layer.isExistentialRedundant(i)) {
          int some = existentials.get(i);
          EdgeLabel label = clauses.roles.getLabel(clauses.getRole(some));
          pairs.add(internLabel(label)).add(findSuccessor(context, label, clauses.getFiller(some)));
        }
      }
    }
  }

  private int findSuccessor(Context context, EdgeLabel label, int filler) {
    if (filler == ClauseIndex.SELF) {
      return LOOP;
    }
    Context successor = saturator.getContext(filler);
    return internContext(
        clauses.sendsForward()
            ? saturator.getReceiver(successor, saturator.getMessage(context, label))
            : successor);
  }

  private void collectElementEdges(Element element, IntList pairs) {
    for (Element.Edge edge : element.edges) {
      pairs.add(internLabel(edge.label));
      if (edge.target == null || edge.target instanceof Individual) {
        pairs.add(edge.target == null ? LOOP : INDIVIDUAL);
      } else {
        pairs.add(internElement((SatisfiabilityNode) edge.target));
      }
    }
  }

  private int[] findMinimalGroups(ConceptSet layer) {
    int[] minimal = groupsByLayer.get(layer);
    if (minimal == null) {
      IntList classes = layer.findClasses(layer.base, clauses);
      classes.retainIf(atom -> groupsByAtom[atom] != ClauseIndex.NONE);
      minimal =
          layer.base == null
              ? new int[] {groupsByAtom[ClauseIndex.TOP]}
              : findMinimalGroups(layer.base);
      if (!classes.isEmpty()) {
        for (int i = 0; i < classes.size(); i++) {
          classes.set(i, groupsByAtom[classes.get(i)]);
        }
        minimal = order.findMinimal(classes.addAll(minimal));
      }
      groupsByLayer.put(layer, minimal);
    }
    return minimal;
  }

  private static int[] toSortedPairSet(IntList pairs) {
    long[] packed = new long[pairs.size() / 2];
    for (int i = 0; i < packed.length; i++) {
      packed[i] = LongIntMap.packPair(pairs.get(2 * i), pairs.get(2 * i + 1));
    }
    Arrays.sort(packed);
    pairs.truncate(0);
    for (int i = 0; i < packed.length; i++) {
      if (i == 0 || packed[i] != packed[i - 1]) {
        pairs.add((int) (packed[i] >>> Integer.SIZE)).add((int) packed[i]);
      }
    }
    return pairs.toArray();
  }

  private int internLabel(EdgeLabel label) {
    if (labelIds.get(label.id) == LongIntMap.ABSENT) {
      labelIds.put(label.id, labels.size());
      labels.add(label);
      sourcesByLabel.add(new IntList());
    }
    return labelIds.get(label.id);
  }

  private int internContext(Context context) {
    return internVertex(Vertices.toVertex(Vertices.CONTEXT, context.id), context);
  }

  private int internElement(SatisfiabilityNode node) {
    return node.isSaturated
        ? internContext(node.core)
        : internVertex(Vertices.toVertex(node), node);
  }

  private int internVertex(int key, Object origin) {
    int index = indexes.get(key);
    if (index == LongIntMap.ABSENT) {
      index = origins.size();
      indexes.put(key, index);
      origins.add(origin);
    }
    return index;
  }
}
