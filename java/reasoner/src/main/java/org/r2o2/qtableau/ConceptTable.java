package org.r2o2.qtableau;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * Interns ALCH concepts in negation normal form, so that equal concepts have equal ids. The ids of
 * a concept and its complement differ in the lowest bit.
 */
final class ConceptTable {
  static final int TOP = 0;
  static final int BOTTOM = 1;
  static final int NO_OWNER = -1;

  static final int ATOM = 0;
  static final int NEGATED_ATOM = 1;
  static final int AND = 2;
  static final int OR = 3;
  static final int SOME = 4;
  static final int ONLY = 5;

  // These describe the even concept of each pair.
  private final IntList kinds = new IntList();
  private final IntList roles = new IntList();
  private final IntList owners = new IntList();
  private final IntList originals = new IntList();
  private final List<int[]> operands = new ArrayList<>();

  private final Map<IntArrayKey, Integer> conjunctions = new HashMap<>();
  private final LongIntMap existentials = new LongIntMap();
  private final LongIntMap assertions = new LongIntMap();

  ConceptTable() {
    create(AND, 0, IntList.NONE);
  }

  static int not(int concept) {
    return concept ^ 1;
  }

  static int[] not(int[] concepts) {
    int[] complements = new int[concepts.length];
    Arrays.setAll(complements, i -> not(concepts[i]));
    return complements;
  }

  int size() {
    return 2 * kinds.size();
  }

  int kind(int concept) {
    return kinds.get(concept >> 1) | concept & 1;
  }

  int role(int restriction) {
    return roles.get(restriction >> 1);
  }

  int filler(int restriction) {
    return operands.get(restriction >> 1)[0] ^ restriction & 1;
  }

  /** The operands in their original order. Callers must not modify the array. */
  int[] operands(int junction) {
    int[] even = operands.get(junction >> 1);
    return (junction & 1) == 0 ? even : not(even);
  }

  /** The individual that the concept is asserted of, or {@link #NO_OWNER}. */
  int getOwner(int concept) {
    return owners.get(concept >> 1);
  }

  /** The concept without its owner. */
  int getOriginal(int concept) {
    return originals.get(concept >> 1) | concept & 1;
  }

  int createAtom() {
    return create(ATOM, 0, IntList.NONE);
  }

  int and(int... conjuncts) {
    IntSet flat = new IntSet();
    for (int conjunct : conjuncts) {
      for (int part : kind(conjunct) == AND ? operands(conjunct) : new int[] {conjunct}) {
        if (part == BOTTOM || flat.contains(not(part))) {
          return BOTTOM;
        }
        flat.insert(part);
      }
    }
    if (flat.size() < 2) {
      return flat.isEmpty() ? TOP : flat.get(0);
    }
    return conjunctions.computeIfAbsent(
        new IntArrayKey(flat.toSortedSet()), unused -> create(AND, 0, flat.toArray()));
  }

  int or(int... disjuncts) {
    return not(and(not(disjuncts)));
  }

  int some(int role, int filler) {
    if (filler == BOTTOM) {
      return BOTTOM;
    }
    long key = LongIntMap.packPair(role, filler);
    if (existentials.get(key) == LongIntMap.ABSENT) {
      existentials.put(key, create(SOME, role, new int[] {filler}));
    }
    return existentials.get(key);
  }

  int only(int role, int filler) {
    return not(some(role, not(filler)));
  }

  /**
   * Interns the assertion of {@code concept} for {@code individual} as a concept, so that connected
   * individuals can share one label and be searched like any other node.
   */
  int internAssertion(int individual, int concept) {
    if (concept == TOP || concept == BOTTOM) {
      return concept;
    }
    int even = concept & ~1;
    long key = LongIntMap.packPair(individual, even);
    if (assertions.get(key) == LongIntMap.ABSENT) {
      int created = create(kind(even), role(even), operands(even));
      owners.set(created >> 1, individual);
      originals.set(created >> 1, even);
      assertions.put(key, created);
    }
    return assertions.get(key) | concept & 1;
  }

  private int create(int kind, int role, int[] parts) {
    int concept = size();
    kinds.add(kind);
    roles.add(role);
    owners.add(NO_OWNER);
    originals.add(concept);
    operands.add(parts);
    return concept;
  }
}
