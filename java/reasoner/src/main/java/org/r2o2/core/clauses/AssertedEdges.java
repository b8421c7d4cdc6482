package org.r2o2.core.clauses;

import java.util.Arrays;
import org.r2o2.core.util.IntList;

/** The property assertions as adjacency lists. Each is stored at both ends, and may repeat. */
public final class AssertedEdges {
  private static final IntList EMPTY = new IntList();

  private final RoleHierarchy roles;
  private IntList[] adjacency = {};
  private int size;

  public AssertedEdges(RoleHierarchy roles) {
    this.roles = roles;
  }

  public int size() {
    return size;
  }

  /** Pairs of a role and the individual that it leads to; callers must not change the list. */
  public IntList getEdges(int individual) {
    return individual < adjacency.length && adjacency[individual] != null
        ? adjacency[individual]
        : EMPTY;
  }

  public void add(int subject, int role, int object) {
    append(subject, role, object);
    append(object, roles.getInverse(role), subject);
    size++;
  }

  void remove(int subject, int role, int object) {
    delete(subject, role, object);
    delete(object, roles.getInverse(role), subject);
    size--;
  }

  private void append(int source, int role, int target) {
    if (source >= adjacency.length) {
      adjacency = Arrays.copyOf(adjacency, 2 * source + 8);
    }
    if (adjacency[source] == null) {
      adjacency[source] = new IntList();
    }
    adjacency[source].add(role).add(target);
  }

  private void delete(int source, int role, int target) {
    IntList edges = getEdges(source);
    for (int i = 0; i < edges.size(); i += 2) {
      if (edges.get(i) == role && edges.get(i + 1) == target) {
        edges.set(i, edges.get(edges.size() - 2));
        edges.set(i + 1, edges.getLast());
        edges.truncate(edges.size() - 2);
        return;
      }
    }
    throw new RecompileException("a removed property assertion has no edge");
  }
}
