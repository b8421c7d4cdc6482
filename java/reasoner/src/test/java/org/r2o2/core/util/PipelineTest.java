package org.r2o2.core.util;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PipelineTest {
  @Test
  void twoThreadsGiveTheItemsInTheOrderOfOne() {
    Random random = new Random(0);
    for (int trial = 0; trial < 100; trial++) {
      List<Integer> expected = random.ints(random.nextInt(200)).boxed().toList();
      List<Integer> actual = new ArrayList<>();
      try (Pipeline<Integer> pipeline = new Pipeline<>(1 + random.nextInt(20), actual::add)) {
        for (int item : expected) {
          pipeline.add(item);
          if (item % 50 == 0) {
            pipeline.flush();
          }
        }
        pipeline.flush();
      }
      assertEquals(expected, actual);
    }
  }

  @Test
  void aFailureOfTheSecondThreadReachesTheCaller() {
    RuntimeException failure = new IllegalStateException();
    try (Pipeline<Integer> pipeline =
        new Pipeline<>(
            1,
            _ -> {
              throw failure;
            })) {
      pipeline.add(0);
      assertSame(failure, assertThrows(IllegalStateException.class, pipeline::flush));
    }
  }
}
