package org.r2o2.core.model;

import java.util.List;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.saturation.ConceptSet;

/** An element of a model. Unless it is an individual, each edge to it leads to a separate copy. */
public class Element {
  public ConceptSet label;
  public List<? extends Edge> edges = List.of();

  /** Whether the label is a context that needs no search. Its edges are then implicit. */
  public boolean isSaturated;

  /** The model checker's notes on this element, which nothing else reads. */
  public int checkerFlags;

  /** Edges from one element to {@code count} distinct neighbours with the same label. */
  public static class Edge {
    public EdgeLabel label;
    public long count;

    /** Null for a loop. */
    public Element target;
  }
}
