package org.r2o2.qtableau;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.util.IntArrayKey;

/**
 * Caches the satisfiability of labels. A label is assumed satisfiable while its node is being
 * expanded, which blocks later nodes with the same label. If it proves unsatisfiable after the
 * assumption was used, the satisfiable results cached since are invalidated. Unsatisfiable results
 * never depend on such an assumption.
 */
final class SatisfiabilityCache {
  private static final int BYTES_PER_ENTRY = 150;

  private final long maxBytes;
  private final Map<IntArrayKey, Entry> entries = new HashMap<>();

  /** The satisfiable labels, in the order in which their nodes were finished. */
  private final List<Entry> satisfiableEntries = new ArrayList<>();

  private long usedBytes;
  private long nextSequenceNumber;

  /** The cached result for one label. */
  static final class Entry {
    /** An unsatisfiable subset of the label in ascending order, or null. */
    int[] core;

    private final IntArrayKey key;
    private final long sequenceNumber;
    private boolean finished;
    private boolean wasRead;

    private Entry(IntArrayKey key, long sequenceNumber) {
      this.key = key;
      this.sequenceNumber = sequenceNumber;
    }
  }

  SatisfiabilityCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  Entry lookUp(int[] label) {
    Entry entry = entries.get(new IntArrayKey(label));
    if (entry != null) {
      entry.wasRead = true;
    }
    return entry;
  }

  Entry beginEntry(int[] label) {
    usedBytes += BYTES_PER_ENTRY + (long) Integer.BYTES * label.length;
    if (usedBytes > maxBytes) {
      // Unfinished entries are kept, because blocking needs them.
      entries.values().removeIf(entry -> entry.finished);
      satisfiableEntries.clear();
      usedBytes = 0;
    }
    Entry entry = new Entry(new IntArrayKey(label), nextSequenceNumber++);
    entries.put(entry.key, entry);
    return entry;
  }

  void finishEntry(Entry entry, int[] core) {
    entry.core = core;
    entry.finished = true;
    if (core == null) {
      satisfiableEntries.add(entry);
    } else if (entry.wasRead) {
      while (!satisfiableEntries.isEmpty()
          && satisfiableEntries.get(satisfiableEntries.size() - 1).sequenceNumber
              > entry.sequenceNumber) {
        entries.remove(satisfiableEntries.remove(satisfiableEntries.size() - 1).key);
      }
    }
  }
}
