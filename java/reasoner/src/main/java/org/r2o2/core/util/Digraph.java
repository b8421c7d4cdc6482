package org.r2o2.core.util;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;

/** A directed graph whose nodes are the integers from 0, built edge by edge. */
public final class Digraph {
  private int[] firstEdge = new int[16];
  // Edges are numbered from 1, so that 0 ends a list.
  private int[] nextEdge = new int[16];
  private int[] targets = new int[16];
  private int edgeCount;
  private int size;

  /** A graph with at least this many nodes. */
  public Digraph(int size) {
    ensureNode(size - 1);
  }

  public int size() {
    return size;
  }

  public void addEdge(int from, int to) {
    ensureNode(Math.max(from, to));
    if (++edgeCount == targets.length) {
      targets = Arrays.copyOf(targets, 2 * edgeCount);
      nextEdge = Arrays.copyOf(nextEdge, 2 * edgeCount);
    }
    targets[edgeCount] = to;
    nextEdge[edgeCount] = firstEdge[from];
    firstEdge[from] = edgeCount;
  }

  public void forEachSuccessor(int node, IntConsumer action) {
    for (int edge = firstEdge[node]; edge != 0; edge = nextEdge[edge]) {
      action.accept(targets[edge]);
    }
  }

  /** The nodes that can be reached from the start, itself included. */
  public BitSet findReachable(int start) {
    BitSet visited = new BitSet();
    visited.set(start);
    Deque<Integer> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      for (int edge = firstEdge[pending.pop()]; edge != 0; edge = nextEdge[edge]) {
        if (!visited.get(targets[edge])) {
          visited.set(targets[edge]);
          pending.push(targets[edge]);
        }
      }
    }
    return visited;
  }

  /**
   * Each node's strongly connected component, numbered from 0 so that no edge leads to a higher
   * number. This is Tarjan's algorithm without recursion, because hierarchies can be very deep.
   */
  public int[] findComponents() {
    int[] component = new int[size];
    Arrays.fill(component, -1);
    int[] discoveryTimes = new int[size];
    int[] low = new int[size];
    int[] pendingEdge = Arrays.copyOf(firstEdge, size);
    int[] path = new int[size];
    int[] unassigned = new int[size];
    int clock = 0;
    int componentCount = 0;
    int unassignedCount = 0;
    for (int root = 0; root < size; root++) {
      int depth = 0;
      if (discoveryTimes[root] == 0) {
        path[depth++] = root;
      }
      while (depth > 0) {
        int node = path[depth - 1];
        if (discoveryTimes[node] == 0) {
          discoveryTimes[node] = ++clock;
          low[node] = clock;
          unassigned[unassignedCount++] = node;
        }
        int edge = pendingEdge[node];
        if (edge == 0) {
          depth--;
          if (low[node] == discoveryTimes[node]) {
            do {
              component[unassigned[--unassignedCount]] = componentCount;
            } while (unassigned[unassignedCount] != node);
            componentCount++;
          }
        } else if (discoveryTimes[targets[edge]] == 0) {
          path[depth++] = targets[edge];
        } else {
          if (component[targets[edge]] < 0) {
            low[node] = Math.min(low[node], low[targets[edge]]);
          }
          pendingEdge[node] = nextEdge[edge];
        }
      }
    }
    return component;
  }

  private void ensureNode(int node) {
    if (node >= firstEdge.length) {
      firstEdge = Arrays.copyOf(firstEdge, Math.max(node + 1, 2 * firstEdge.length));
    }
    size = Math.max(size, node + 1);
  }
}
