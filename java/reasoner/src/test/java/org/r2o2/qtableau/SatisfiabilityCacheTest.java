package org.r2o2.qtableau;

import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.api.Test;

class SatisfiabilityCacheTest {
  private static final int[] ANCESTOR = {2};
  private static final int[] DESCENDANT = {4};

  @Test
  void unsatisfiableBlockerInvalidatesDependentEntries() {
    SatisfiabilityCache cache = new SatisfiabilityCache(Long.MAX_VALUE);
    int[] earlier = {6};
    cache.finishEntry(cache.beginEntry(earlier), null);
    SatisfiabilityCache.Entry ancestor = cache.beginEntry(ANCESTOR);
    SatisfiabilityCache.Entry descendant = cache.beginEntry(DESCENDANT);
    assertNull(cache.lookUp(ANCESTOR).core);
    cache.finishEntry(descendant, null);
    cache.finishEntry(ancestor, ANCESTOR);

    assertNull(cache.lookUp(DESCENDANT));
    assertNotNull(cache.lookUp(ANCESTOR).core);
    assertNotNull(cache.lookUp(earlier));
  }

  @Test
  void evictionKeepsUnfinishedEntries() {
    SatisfiabilityCache cache = new SatisfiabilityCache(0);
    cache.beginEntry(ANCESTOR);
    cache.finishEntry(cache.beginEntry(DESCENDANT), null);
    cache.beginEntry(new int[] {6});

    assertNotNull(cache.lookUp(ANCESTOR));
    assertNull(cache.lookUp(DESCENDANT));
  }
}
