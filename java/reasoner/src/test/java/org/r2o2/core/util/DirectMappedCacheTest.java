package org.r2o2.core.util;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DirectMappedCacheTest {
  @Test
  void keysWithEqualHashCodesReplaceEachOther() {
    List<String> computedKeys = new ArrayList<>();
    DirectMappedCache<String, String> cache =
        new DirectMappedCache<>(
            4,
            key -> {
              computedKeys.add(key);
              return "<" + key + ">";
            });
    for (String key : List.of("", "Aa", "Aa", "BB", "Aa")) {
      assertEquals("<" + key + ">", cache.get(key));
    }
    assertEquals(List.of("", "Aa", "BB", "Aa"), computedKeys);
  }
}
