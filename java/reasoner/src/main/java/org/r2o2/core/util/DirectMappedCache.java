package org.r2o2.core.util;

import java.util.function.Function;

/**
 * Memoises a function for recently used keys, in constant memory. Each hash code has one slot,
 * which keeps the latest key. It is not thread-safe.
 */
public final class DirectMappedCache<K, V> {
  private final Function<K, V> function;
  private final int shift;
  private final int[] hashes;

  /** A key and its value for each slot. */
  private final Object[] entries;

  /** The cache has 2 to the power of {@code slotBits} slots. */
  public DirectMappedCache(int slotBits, Function<K, V> function) {
    this.function = function;
    shift = Integer.SIZE - slotBits;
    hashes = new int[1 << slotBits];
    entries = new Object[2 << slotBits];
  }

  @SuppressWarnings("unchecked")
  public V get(K key) {
    int hash = key.hashCode();
    int slot = IntSet.mixBits(hash) >>> shift;
    Object cachedKey = entries[2 * slot];
    if (hashes[slot] != hash || key != cachedKey && !key.equals(cachedKey)) {
      entries[2 * slot + 1] = function.apply(key);
      entries[2 * slot] = key;
      hashes[slot] = hash;
    }
    return (V) entries[2 * slot + 1];
  }
}
