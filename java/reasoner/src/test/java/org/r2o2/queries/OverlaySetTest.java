package org.r2o2.queries;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OverlaySetTest {
  @Test
  void followsEditsAcrossMergesOfItsLayers() {
    Random random = new Random(1);
    List<Integer> base = IntStream.range(0, 300).boxed().toList();
    Set<Integer> expected = new HashSet<>(base);
    OverlaySet<Integer> actual = new OverlaySet<>(base);
    for (int step = 0; step < 2000; step++) {
      Integer element = random.nextInt(600);
      boolean wasPresent = !expected.add(element) && expected.remove(element);
      assertEquals(wasPresent, actual.contains(element));
      SetChange<Integer> change = new SetChange<>();
      change.record(element, wasPresent, !wasPresent);
      actual = actual.apply(change);
      assertEquals(expected.size(), actual.size());
      assertEquals(expected, new HashSet<>(actual));
    }
  }
}
