package org.r2o2.taxonomy;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.semanticweb.owlapi.model.HasIRI;
import org.semanticweb.owlapi.model.OWLObject;

/**
 * An immutable hierarchy of classes or properties: groups of equivalent members, each with its
 * direct parents and children. Queries take members of the hierarchy only.
 */
public final class Taxonomy<E extends OWLObject> {
  private static final int TOP = 0;

  private final E top;
  private final E bottom;

  /** The ids of members are below the length of {@link #groupByNode}; other keys are auxiliary. */
  private final Map<E, Integer> nodeIds;

  private final int[] groupByNode;

  /** The top group is first and the bottom group last; parents come before their children. */
  private final List<List<E>> groups;

  private final int[][] parents;
  private final int[][] children;

  Taxonomy(
      E top,
      E bottom,
      Map<E, Integer> nodeIds,
      int[] groupByNode,
      List<List<E>> groups,
      int[][] parents) {
    this.top = top;
    this.bottom = bottom;
    this.nodeIds = nodeIds;
    this.groupByNode = groupByNode;
    this.groups = groups;
    this.parents = parents;
    this.children = reverseEdges(parents);
  }

  public E top() {
    return top;
  }

  public E bottom() {
    return bottom;
  }

  /** An inconsistent ontology makes everything equivalent. */
  public boolean isConsistent() {
    return groups.size() > 1;
  }

  /** The number of members other than top and bottom. */
  public int size() {
    return groupByNode.length - 2;
  }

  public boolean contains(Object member) {
    return nodeIds.getOrDefault(member, groupByNode.length) < groupByNode.length;
  }

  /** All groups, parents before children. */
  public List<List<E>> groups() {
    return Collections.unmodifiableList(groups);
  }

  /** The member's group. */
  public List<E> equivalents(E member) {
    return groups.get(groupByNode[nodeIds.get(member)]);
  }

  /** The members that are equivalent to bottom, without bottom itself. */
  public Set<E> unsatisfiable() {
    Set<E> members = new TreeSet<>(equivalents(bottom));
    members.remove(bottom);
    members.remove(top);
    return members;
  }

  /** The groups strictly above the member. */
  public List<List<E>> above(E member, boolean direct) {
    return findReachableGroups(parents, member, direct);
  }

  /** The indexes in {@link #groups} of the direct parents of the group at {@code groupIndex}. */
  public int[] getParentIndexes(int groupIndex) {
    return parents[groupIndex].clone();
  }

  /** The groups strictly below the member. */
  public List<List<E>> below(E member, boolean direct) {
    return findReachableGroups(children, member, direct);
  }

  /** The member's equivalents and everything above them. */
  public Set<E> subsumers(E member) {
    Set<E> subsumers = new HashSet<>(equivalents(member));
    above(member, false).forEach(subsumers::addAll);
    return subsumers;
  }

  public boolean isSubsumed(E sub, E sup) {
    int from = groupByNode[nodeIds.get(sub)];
    int to = groupByNode[nodeIds.get(sup)];
    if (from == to || to == TOP || from == groups.size() - 1) {
      return true;
    }
    return to < from && computeClosure(parents, from).get(to);
  }

  /** The groups of these members that have no child among them; the set must be upward closed. */
  public List<List<E>> lowest(Collection<E> members) {
    Set<Integer> lowest = new TreeSet<>();
    members.forEach(member -> lowest.add(groupByNode[nodeIds.get(member)]));
    for (int group : new ArrayList<>(lowest)) {
      Arrays.stream(parents[group]).forEach(lowest::remove);
    }
    return lowest.stream().map(groups::get).collect(Collectors.toList());
  }

  /** Reports subsumptions whose transitive closure is the hierarchy. */
  public void forEachLink(BiConsumer<E, E> subsumption) {
    for (int group = 0; group < groups.size(); group++) {
      List<E> members = groups.get(group);
      for (int i = 0; members.size() > 1 && i < members.size(); i++) {
        subsumption.accept(members.get(i), members.get((i + 1) % members.size()));
      }
      for (int parent : parents[group]) {
        subsumption.accept(members.get(0), groups.get(parent).get(0));
      }
    }
  }

  /** A hash of the hierarchy that is independent of the component and the order of insertion. */
  public String digest() {
    List<String> names = new ArrayList<>();
    for (List<E> group : groups) {
      names.add(
          group.stream().map(Taxonomy::formatMember).sorted().collect(Collectors.joining(" ")));
    }
    List<String> lines = new ArrayList<>();
    int[] order =
        IntStream.range(0, names.size())
            .boxed()
            .sorted(Comparator.comparing(names::get))
            .mapToInt(Integer::intValue)
            .toArray();
    int[] rank = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      rank[order[i]] = i;
    }
    Arrays.stream(order).forEach(group -> lines.add(names.get(group)));
    for (int group : order) {
      lines.add(
          Arrays.toString(Arrays.stream(parents[group]).map(p -> rank[p]).sorted().toArray()));
    }
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      lines.forEach(line -> sha.update((line + "\n").getBytes(StandardCharsets.UTF_8)));
      return String.format("%064x", new BigInteger(1, sha.digest())).substring(0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Returns an entity's IRI. {@code toString} is unsuitable, because hosts replace the renderer.
   */
  static String formatMember(OWLObject member) {
    return member instanceof HasIRI ? ((HasIRI) member).getIRI().toString() : member.toString();
  }

  private List<List<E>> findReachableGroups(int[][] edges, E member, boolean direct) {
    int group = groupByNode[nodeIds.get(member)];
    IntStream reachable =
        direct ? Arrays.stream(edges[group]) : computeClosure(edges, group).stream();
    return reachable.mapToObj(groups::get).collect(Collectors.toList());
  }

  private static BitSet computeClosure(int[][] edges, int start) {
    BitSet visited = new BitSet();
    Deque<int[]> stack = new ArrayDeque<>();
    stack.push(edges[start]);
    while (!stack.isEmpty()) {
      for (int next : stack.pop()) {
        if (!visited.get(next)) {
          visited.set(next);
          stack.push(edges[next]);
        }
      }
    }
    return visited;
  }

  private static int[][] reverseEdges(int[][] edges) {
    int[] counts = new int[edges.length];
    for (int[] targets : edges) {
      for (int target : targets) {
        counts[target]++;
      }
    }
    int[][] reversed = new int[edges.length][];
    Arrays.setAll(reversed, node -> new int[counts[node]]);
    for (int source = edges.length - 1; source >= 0; source--) {
      for (int target : edges[source]) {
        reversed[target][--counts[target]] = source;
      }
    }
    return reversed;
  }
}
