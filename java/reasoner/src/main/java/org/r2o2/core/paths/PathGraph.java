package org.r2o2.core.paths;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.abox.AboxAbstraction;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.search.ModelBuilder;
import org.r2o2.core.search.RequiredEdges;
import org.r2o2.core.util.IntList;

/**
 * The individuals with their edges and their trees of unnamed elements. As a lower bound it has
 * only what every model has; as an upper bound it is one model. It is valid until the next edit.
 */
public abstract class PathGraph {
  final ClauseIndex clauses;
  private final ModelBuilder builder;
  private final List<Vertex> vertices = new ArrayList<>();
  private final Map<Object, Vertex> roots = new IdentityHashMap<>();
  private final Map<Object, Vertex> successors = new IdentityHashMap<>();
  private final Map<Integer, RoleWalker> walkers = new HashMap<>();

  /** By representative, the links to the unnamed elements that lead to it; null until needed. */
  private List<List<Vertex.Link>> unnamedPredecessors;

  private PathGraph(ModelBuilder builder) {
    this.builder = builder;
    clauses = builder.saturator.clauses;
  }

  /** One bound of an abstraction. */
  public static PathGraph of(
      AboxAbstraction abstraction, ModelBuilder builder, boolean isUpperBound) {
    return new PathGraph(builder) {
      private int lastSubject = ClauseIndex.NONE;
      private IntList lastEdges;

      @Override
      int findRepresentative(int individual) {
        return abstraction.graph.findRepresentative(individual);
      }

      @Override
      int[] getMembers(int representative) {
        return abstraction.graph.getMembers(representative);
      }

      @Override
      IntList getEdges(int representative) {
        // Callers mostly ask about one subject's properties in turn.
        if (representative != lastSubject) {
          lastEdges = abstraction.graph.getEdges(representative);
          lastSubject = representative;
        }
        return lastEdges;
      }

      @Override
      Object getRootSource(int representative) {
        return isUpperBound
            ? abstraction.getElement(representative)
            : abstraction.getCertainLabel(representative);
      }
    };
  }

  /** One bound of the builder's full model. In the lower one, equal individuals stay apart. */
  public static PathGraph of(ModelBuilder builder, boolean isUpperBound) {
    return new PathGraph(builder) {
      @Override
      int findRepresentative(int individual) {
        return isUpperBound
            ? builder.model.getIndividual(individual).representative.index
            : individual;
      }

      @Override
      int[] getMembers(int representative) {
        Individual individual = builder.model.getIndividual(representative);
        return !individual.isMerged
            ? new int[] {representative}
            : (isUpperBound ? individual.label : individual.certainLabel)
                .findNominals(clauses).stream().map(clauses::getIndividual).toArray();
      }

      @Override
      IntList getEdges(int representative) {
        return getRoot(representative).namedEdges;
      }

      @Override
      Object getRootSource(int representative) {
        Individual individual = builder.model.getIndividual(representative);
        return isUpperBound ? individual : individual.certainLabel;
      }
    };
  }

  abstract int findRepresentative(int individual);

  abstract int[] getMembers(int representative);

  /** Pairs of a letter and an individual, which need not be a representative. */
  abstract IntList getEdges(int representative);

  abstract Object getRootSource(int representative);

  final RoleWalker getWalker(int role) {
    return walkers.computeIfAbsent(role, unused -> new RoleWalker(this, role));
  }

  final void poll() {
    builder.saturator.budget.countLinearStep();
  }

  /**
   * The individual's loops and successors. Its named edges count only if {@link #getEdges} has
   * them.
   */
  final Vertex getRoot(int representative) {
    return expand(intern(getRootSource(representative), true));
  }

  final Vertex getVertex(int id) {
    return vertices.get(id);
  }

  /** Reads the edges of a vertex if that has not happened yet, and returns it. */
  final Vertex expand(Vertex vertex) {
    if (!vertex.isExpanded) {
      poll();
      Expansion expansion = new Expansion(vertex);
      if (vertex.source instanceof ConceptSet) {
        RequiredEdges.visitEdges(builder, (ConceptSet) vertex.source, expansion);
      } else {
        ((Element) vertex.source).edges.forEach(expansion::visitEdge);
      }
      vertex.isExpanded = true;
    }
    return vertex;
  }

  /** The edges by which a path can leave an individual into the tree of another. */
  final List<Vertex.Link> getUnnamedPredecessors(int representative) {
    if (!clauses.hasNominalConcepts()) {
      return List.of();
    }
    if (unnamedPredecessors == null) {
      indexPredecessors();
    }
    return unnamedPredecessors.get(representative);
  }

  private void indexPredecessors() {
    for (int individual = 0; individual < clauses.nominals.size(); individual++) {
      if (findRepresentative(individual) == individual) {
        getRoot(individual).individuals.add(individual);
      }
    }
    unnamedPredecessors = new ArrayList<>(Collections.nCopies(clauses.nominals.size(), List.of()));
    for (int id = 0; id < vertices.size(); id++) {
      Vertex vertex = expand(vertices.get(id));
      for (Vertex.Link child : vertex.children) {
        child.target.parents.add(new Vertex.Link(child.label.getInverse(), vertex));
      }
      for (int i = 0; !vertex.isRoot() && i < vertex.namedEdges.size(); i += 2) {
        EdgeLabel inverse = clauses.roles.getLabel(vertex.namedEdges.get(i)).getInverse();
        int target = findRepresentative(vertex.namedEdges.get(i + 1));
        if (unnamedPredecessors.get(target).isEmpty()) {
          unnamedPredecessors.set(target, new ArrayList<>());
        }
        unnamedPredecessors.get(target).add(new Vertex.Link(inverse, vertex));
      }
    }
  }

  private Vertex intern(Object source, boolean isRoot) {
    boolean isSaturated = source instanceof Element && ((Element) source).isSaturated;
    Object key = isSaturated ? ((Element) source).label : source;
    Map<Object, Vertex> known = isRoot ? roots : successors;
    Vertex vertex = known.get(key);
    if (vertex == null) {
      vertex = new Vertex(vertices.size(), key, isRoot);
      vertices.add(vertex);
      known.put(key, vertex);
    }
    return vertex;
  }

  private final class Expansion implements RequiredEdges.Visitor {
    private final Vertex vertex;

    Expansion(Vertex vertex) {
      this.vertex = vertex;
    }

    void visitEdge(Element.Edge edge) {
      if (edge.target == null) {
        visitLoop(edge.label);
      } else if (edge.target instanceof Individual) {
        visitIndividual(edge.label, ((Individual) edge.target).index);
      } else {
        vertex.children.add(new Vertex.Link(edge.label, intern(edge.target, false)));
      }
    }

    @Override
    public void visitLoop(EdgeLabel label) {
      vertex.loops.addAll(label.letters).addAll(label.getInverse().letters);
    }

    @Override
    public void visitIndividual(EdgeLabel label, int individual) {
      for (int letter : label.letters) {
        vertex.namedEdges.add(letter).add(individual);
      }
    }

    @Override
    public void visitSuccessor(EdgeLabel label, Context successor) {
      vertex.children.add(new Vertex.Link(label, intern(successor, false)));
    }
  }
}
