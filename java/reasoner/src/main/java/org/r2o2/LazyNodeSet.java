package org.r2o2;

import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.reasoner.Node;
import org.semanticweb.owlapi.reasoner.NodeSet;

/**
 * Creates its nodes on first use. An answer can have most entities of an ontology, and most callers
 * only flatten it, which costs far less than a node for each.
 */
final class LazyNodeSet<E extends OWLObject> implements NodeSet<E> {
  private final List<? extends Collection<E>> groups;
  private final Function<List<? extends Collection<E>>, NodeSet<E>> createNodeSet;
  private NodeSet<E> nodeSet;

  /** Takes disjoint groups of equivalent entities, which must not change afterwards. */
  LazyNodeSet(
      List<? extends Collection<E>> groups,
      Function<List<? extends Collection<E>>, NodeSet<E>> createNodeSet) {
    this.groups = groups;
    this.createNodeSet = createNodeSet;
  }

  @Override
  public Set<E> getFlattened() {
    int entityCount = 0;
    for (Collection<E> group : groups) {
      entityCount += group.size();
    }
    Set<E> entities = new HashSet<>(2 * entityCount);
    for (Collection<E> group : groups) {
      entities.addAll(group);
    }
    return entities;
  }

  /** OWL API 5 declares this method. */
  public Stream<E> entities() {
    return groups.stream().flatMap(Collection::stream);
  }

  /** OWL API 5 declares this method. */
  public Stream<Node<E>> nodes() {
    return getNodes().stream();
  }

  @Override
  public boolean isEmpty() {
    return groups.isEmpty();
  }

  @Override
  public boolean isSingleton() {
    return groups.size() == 1;
  }

  @Override
  public boolean containsEntity(E entity) {
    return groups.stream().anyMatch(group -> group.contains(entity));
  }

  @Override
  public boolean isTopSingleton() {
    return isSingleton() && getNodeSet().isTopSingleton();
  }

  @Override
  public boolean isBottomSingleton() {
    return isSingleton() && getNodeSet().isBottomSingleton();
  }

  @Override
  public Set<Node<E>> getNodes() {
    return getNodeSet().getNodes();
  }

  @Override
  public Iterator<Node<E>> iterator() {
    return getNodeSet().iterator();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof NodeSet && getNodes().equals(((NodeSet<?>) other).getNodes());
  }

  @Override
  public int hashCode() {
    return getNodeSet().hashCode();
  }

  @Override
  public String toString() {
    return getNodeSet().toString();
  }

  private synchronized NodeSet<E> getNodeSet() {
    if (nodeSet == null) {
      nodeSet = createNodeSet.apply(groups);
    }
    return nodeSet;
  }
}
