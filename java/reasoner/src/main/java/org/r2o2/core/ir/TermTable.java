package org.r2o2.core.ir;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * Interns terms by hash consing. Terms are rows of primitive columns, so a property assertion takes
 * about 25 bytes. Operands always have lower ids than the term that contains them.
 *
 * <p>Only one thread may add terms. Others may read the terms that existed when they started, and
 * need a {@link #copy} to add their own.
 */
public final class TermTable {
  public static final int ABSENT = -1;

  public static final int THING = 0;
  public static final int NOTHING = 1;
  public static final int TOP_OBJECT_PROPERTY = 2;
  public static final int BOTTOM_OBJECT_PROPERTY = 3;
  public static final int TOP_DATA_PROPERTY = 4;
  public static final int BOTTOM_DATA_PROPERTY = 5;
  public static final int TOP_DATATYPE = 6;

  private static final Kind[] KINDS = Kind.values();
  private static final int INITIAL_CAPACITY = 64;

  private static final int DATA_FLAG = 0x80;
  private static final int KIND_MASK = DATA_FLAG - 1;

  /** The ordinal of each term's kind, with {@link #DATA_FLAG} if it {@link #containsData}. */
  private byte[] kinds = new byte[INITIAL_CAPACITY];

  /** The row of term t is {@code cells[offsets[t]]} up to {@code cells[offsets[t + 1]]}. */
  private int[] offsets = new int[INITIAL_CAPACITY + 1];

  private int[] cells = new int[2 * INITIAL_CAPACITY];

  /** The key of each leaf, whose single cell is an index into this array. */
  private Object[] keys = new Object[INITIAL_CAPACITY];

  /**
   * Linear probing over the compound terms and the leaves with keys. The low bits of a slot hold a
   * term, or 0 if it is free. The bits above the mask hold part of the term's hash, so that a probe
   * rarely has to read another term.
   */
  private int[] slots = new int[INITIAL_CAPACITY];

  private int size;
  private int leafCount;

  /** Creates a table with the built-in entities, which have no keys. */
  public TermTable() {
    for (Kind kind : List.of(Kind.CLASS, Kind.OBJECT_PROPERTY, Kind.DATA_PROPERTY)) {
      createFresh(kind);
      createFresh(kind);
    }
    createFresh(Kind.DATATYPE);
  }

  private TermTable(TermTable source) {
    kinds = Arrays.copyOf(source.kinds, addHeadroom(source.size));
    offsets = Arrays.copyOf(source.offsets, kinds.length + 1);
    cells = Arrays.copyOf(source.cells, addHeadroom(source.offsets[source.size]));
    keys = Arrays.copyOf(source.keys, addHeadroom(source.leafCount));
    slots = source.slots.clone();
    size = source.size;
    leafCount = source.leafCount;
  }

  /** Returns an independent table in which the existing terms keep their ids. */
  public TermTable copy() {
    return new TermTable(this);
  }

  /** The number of terms, which is also the id of the next one. */
  public int size() {
    return size;
  }

  public Kind getKind(int term) {
    return KINDS[kinds[term] & KIND_MASK];
  }

  /** Whether a data property, datatype or literal occurs in the term. Takes constant time. */
  public boolean containsData(int term) {
    return (kinds[term] & DATA_FLAG) != 0;
  }

  /** Calls the action for each occurrence of a subterm, the term itself first. */
  public void forEachSubterm(int term, IntConsumer action) {
    action.accept(term);
    for (int i = 0, count = getOperandCount(term); i < count; i++) {
      forEachSubterm(getOperand(term, i), action);
    }
  }

  /** Whether the term or one of its subterms satisfies the predicate. */
  public boolean hasSubterm(int term, IntPredicate predicate) {
    boolean found = predicate.test(term);
    for (int i = 0, count = getOperandCount(term); i < count && !found; i++) {
      found = hasSubterm(getOperand(term, i), predicate);
    }
    return found;
  }

  public int getOperandCount(int term) {
    Kind.Layout layout = getKind(term).layout;
    int cellCount = offsets[term + 1] - offsets[term];
    return layout == Kind.Layout.LEAF || layout == Kind.Layout.COUNTED ? cellCount - 1 : cellCount;
  }

  public int getOperand(int term, int index) {
    return cells[offsets[term] + index];
  }

  public int[] getOperands(int term) {
    return getOperandsFrom(term, 0);
  }

  /** The operands from an index on. */
  public int[] getOperandsFrom(int term, int firstIndex) {
    int offset = offsets[term];
    return Arrays.copyOfRange(cells, offset + firstIndex, offset + getOperandCount(term));
  }

  /** The cardinality of a cardinality restriction. */
  public int getCardinality(int term) {
    return cells[offsets[term + 1] - 1];
  }

  /** The key with which a leaf was interned; null for a built-in or fresh one. */
  public Object getKey(int leaf) {
    Object key = keys[cells[offsets[leaf]]];
    return key instanceof Integer ? null : key;
  }

  /** The key of a leaf of kind {@link Kind#LITERAL}. */
  public Literal getLiteral(int literal) {
    return (Literal) getKey(literal);
  }

  /** The IRI of a datatype, facet or built-in; null for a fresh datatype and for rdfs:Literal. */
  public String getIri(int leaf) {
    IriKey key = (IriKey) getKey(leaf);
    return key == null ? null : key.getIri();
  }

  /** Prepares for {@code termCount} more terms, so that adding them rarely copies or rehashes. */
  public void reserve(int termCount) {
    if (size + termCount > kinds.length) {
      kinds = Arrays.copyOf(kinds, size + termCount);
      offsets = Arrays.copyOf(offsets, kinds.length + 1);
      // A property assertion has three cells, and a leaf has one.
      cells = Arrays.copyOf(cells, Math.max(cells.length, offsets[size] + termCount / 2 * 5));
    }
    ensureSlotCapacity(size + termCount);
  }

  /** The leaf with this key, or {@link #ABSENT}. */
  public int findLeaf(Object key) {
    return getTermAt(findLeafSlot(key, hashKey(key)));
  }

  /** Interns a leaf. Leaves of different kinds must have different keys; integers are reserved. */
  public int internLeaf(Kind kind, Object key) {
    int hash = hashKey(key);
    int slot = findLeafSlot(key, hash);
    return slots[slot] != 0 ? getTermAt(slot) : fillSlot(slot, hash, appendLeaf(kind, key));
  }

  /** Creates a leaf that differs from every other, such as an auxiliary class. */
  public int createFresh(Kind kind) {
    int leaf = appendLeaf(kind, null);
    ensureSlotCapacity(size);
    return leaf;
  }

  /** A fresh class that is the same in each call for the term, so that rewritings can repeat it. */
  public int internMarkerClass(int term) {
    return internLeaf(Kind.CLASS, term);
  }

  /** The fresh class by which rewritings and the engine restrict rules to named individuals. */
  public int internNamedIndividualsClass() {
    return internMarkerClass(THING);
  }

  /** The term that {@link #intern} would return, or {@link #ABSENT} if it would have to add one. */
  public int find(Kind kind, int... operands) {
    int[] row = toRow(kind, operands);
    return getTermAt(findRowSlot(kind.ordinal(), row, hashRow(kind.ordinal(), row, 0, row.length)));
  }

  /** Interns a compound term without simplifying it. A cardinality follows the operands. */
  public int intern(Kind kind, int... operands) {
    int[] row = toRow(kind, operands);
    int hash = hashRow(kind.ordinal(), row, 0, row.length);
    int slot = findRowSlot(kind.ordinal(), row, hash);
    return slots[slot] != 0 ? getTermAt(slot) : fillSlot(slot, hash, append(kind, row));
  }

  /** Removes the terms from this id on, which rolls back the terms of a query. */
  public void truncate(int newSize) {
    // Slots are filled in the order of ids, so clearing them in reverse breaks no probe sequence.
    for (; size > newSize; size--) {
      int term = size - 1;
      if (hasSlot(term)) {
        int slot = getFirstSlot(hashTerm(term));
        while (getTermAt(slot) != term) {
          slot = getNextSlot(slot);
        }
        slots[slot] = 0;
      }
      if (getKind(term).isLeaf()) {
        keys[--leafCount] = null;
      }
    }
  }

  private static int addHeadroom(int count) {
    return count + count / 8 + INITIAL_CAPACITY;
  }

  private int appendLeaf(Kind kind, Object key) {
    if (leafCount == keys.length) {
      keys = Arrays.copyOf(keys, 2 * leafCount);
    }
    keys[leafCount] = key;
    return append(kind, new int[] {leafCount++});
  }

  private static int[] toRow(Kind kind, int[] operands) {
    if (kind.layout == Kind.Layout.HEADED_SET) {
      int[] tail = IntList.of(Arrays.copyOfRange(operands, 1, operands.length)).toSortedSet();
      return IntList.of(operands[0]).addAll(tail).toArray();
    }
    return kind.layout == Kind.Layout.SET ? IntList.of(operands).toSortedSet() : operands;
  }

  private int append(Kind kind, int[] row) {
    if (size == kinds.length) {
      kinds = Arrays.copyOf(kinds, 2 * size);
      offsets = Arrays.copyOf(offsets, 2 * size + 1);
    }
    int offset = offsets[size];
    if (offset + row.length > cells.length) {
      cells = Arrays.copyOf(cells, Math.max(offset + row.length, 2 * cells.length));
    }
    System.arraycopy(row, 0, cells, offset, row.length);
    kinds[size] = (byte) kind.ordinal();
    offsets[size + 1] = offset + row.length;
    boolean hasData = kind == Kind.DATA_PROPERTY || kind == Kind.DATATYPE || kind == Kind.LITERAL;
    for (int i = getOperandCount(size) - 1; i >= 0; i--) {
      hasData |= containsData(row[i]);
    }
    kinds[size] |= (byte) (hasData ? DATA_FLAG : 0);
    return size++;
  }

  private int fillSlot(int slot, int hash, int term) {
    slots[slot] = getTag(hash) | term;
    ensureSlotCapacity(size);
    return term;
  }

  private void ensureSlotCapacity(int termCount) {
    int slotCount = slots.length;
    while (termCount > slotCount / 2 + slotCount / 8) {
      slotCount = Math.multiplyExact(2, slotCount);
    }
    if (slotCount > slots.length) {
      rehash(slotCount);
    }
  }

  private void rehash(int slotCount) {
    slots = new int[slotCount];
    for (int term = 0; term < size; term++) {
      if (hasSlot(term)) {
        int hash = hashTerm(term);
        int slot = getFirstSlot(hash);
        while (slots[slot] != 0) {
          slot = getNextSlot(slot);
        }
        slots[slot] = getTag(hash) | term;
      }
    }
  }

  private int findLeafSlot(Object key, int hash) {
    int slot = getFirstSlot(hash);
    for (int tag = getTag(hash); slots[slot] != 0; slot = getNextSlot(slot)) {
      int term = slots[slot] ^ tag;
      if (isUntagged(term) && getKind(term).isLeaf() && key.equals(keys[cells[offsets[term]]])) {
        break;
      }
    }
    return slot;
  }

  private int findRowSlot(int kind, int[] row, int hash) {
    int slot = getFirstSlot(hash);
    for (int tag = getTag(hash); slots[slot] != 0; slot = getNextSlot(slot)) {
      int term = slots[slot] ^ tag;
      if (isUntagged(term)
          && (kinds[term] & KIND_MASK) == kind
          && Arrays.equals(cells, offsets[term], offsets[term + 1], row, 0, row.length)) {
        break;
      }
    }
    return slot;
  }

  private boolean hasSlot(int term) {
    return !getKind(term).isLeaf() || keys[cells[offsets[term]]] != null;
  }

  private int getTermAt(int slot) {
    return slots[slot] == 0 ? ABSENT : slots[slot] & (slots.length - 1);
  }

  private int getFirstSlot(int hash) {
    return hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
  }

  private int getNextSlot(int slot) {
    return (slot + 1) & (slots.length - 1);
  }

  /** The bits of the hash that {@link #getFirstSlot} discards, shifted above the mask. */
  private int getTag(int hash) {
    return hash * slots.length;
  }

  private boolean isUntagged(int value) {
    return (value & -slots.length) == 0;
  }

  private int hashTerm(int term) {
    return getKind(term).isLeaf()
        ? hashKey(keys[cells[offsets[term]]])
        : hashRow(kinds[term] & KIND_MASK, cells, offsets[term], offsets[term + 1]);
  }

  private static int hashKey(Object key) {
    return mixHash(key.hashCode());
  }

  private static int hashRow(int kind, int[] row, int from, int to) {
    int hash = kind;
    for (int i = from; i < to; i++) {
      hash = IntSet.mixBits(hash) + row[i];
    }
    return mixHash(hash);
  }

  /** One multiplication alone leaves clusters when keys form several arithmetic progressions. */
  private static int mixHash(int hash) {
    int product = IntSet.mixBits(hash);
    return IntSet.mixBits(product ^ product >>> 16);
  }
}
