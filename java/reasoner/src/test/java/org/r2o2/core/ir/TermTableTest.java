package org.r2o2.core.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TermTableTest {
  /** A key whose hash codes collide often. */
  private record Key(int value) {
    @Override
    public int hashCode() {
      return value % 50;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && key.value == value;
    }
  }

  @Test
  void findsExactlyTheTermsThatSurviveTruncationAndCopying() {
    Random random = new Random(1);
    TermTable terms = new TermTable();
    Map<Object, Integer> expected = new HashMap<>();
    for (int step = 0; step < 20_000; step++) {
      int size = terms.size();
      if (step % 500 == 499) {
        int newSize = size - random.nextInt(size / 4);
        terms.truncate(newSize);
        expected.values().removeIf(term -> term >= newSize);
        terms = terms.copy();
      } else if (step % 10 == 0) {
        assertEquals(size, terms.createFresh(Kind.CLASS));
      } else if (random.nextBoolean()) {
        Key key = new Key(random.nextInt(2000));
        assertEquals(expected.getOrDefault(key, TermTable.ABSENT), terms.findLeaf(key));
        assertEquals(expected.computeIfAbsent(key, _ -> size), terms.internLeaf(Kind.CLASS, key));
      } else {
        int first = random.nextInt(Math.min(size, 60));
        int second = random.nextInt(Math.min(size, 60));
        List<Integer> row = List.of(first, second);
        assertEquals(
            expected.getOrDefault(row, TermTable.ABSENT), terms.find(Kind.SOME, first, second));
        assertEquals(
            expected.computeIfAbsent(row, _ -> size), terms.intern(Kind.SOME, first, second));
      }
    }
  }
}
