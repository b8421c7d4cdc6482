package org.r2o2.core.paths;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.r2o2.core.util.IntList;

class PositionGraphTest {
  private static int[] findReachable(PositionGraph graph, int start) {
    IntList reached = new IntList();
    graph.forEachReachable(start, reached::add);
    return reached.stream().sorted().toArray();
  }

  @Test
  void overlappingTraversalsExpandEachPositionOnce() {
    IntList expanded = new IntList();
    PositionGraph cycle =
        new PositionGraph(position -> {
          expanded.add(position);
          return IntList.of((position + 1) % 4, position);
        });
    assertArrayEquals(new int[] {0, 1, 2, 3}, findReachable(cycle, 2));
    assertArrayEquals(new int[] {0, 1, 2, 3, 5}, findReachable(cycle, 5));
    assertEquals(5, expanded.size());
  }

  @Test
  void traversalsStayCompleteWhenTheCacheOverflows() {
    int length = 300_000;
    PositionGraph chain =
        new PositionGraph(position -> position < length ? IntList.of(position + 1) : IntList.of());
    for (int start : new int[] {0, 7, length - 1, 3}) {
      assertArrayEquals(
          IntStream.rangeClosed(start, length).toArray(), findReachable(chain, start));
    }
  }
}
