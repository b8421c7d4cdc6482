package org.r2o2.core.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.util.Digraph;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/** The hierarchy within a set of classes that is closed upwards or downwards. */
final class ClassOrder {
  private final Classifier classifier;
  private final int[] atoms;
  private final Digraph parents;

  /** By index into {@link #atoms}, its group of equivalent classes. */
  private final int[] groups;

  private final int groupCount;
  private int excludedGroup = ClauseIndex.NONE;

  /** Takes distinct atoms, each of which is declared or is the bottom atom. */
  ClassOrder(Engine engine, int[] atoms) {
    this(
        engine,
        atoms,
        (atom, action) ->
            engine.store.forEachParent(atom, engine.classifier.getSubsumers(atom).context, action));
  }

  /** Also takes what reports at least the direct superclasses of an atom. */
  ClassOrder(Engine engine, int[] atoms, BiConsumer<Integer, IntConsumer> forEachParent) {
    this.classifier = engine.classifier;
    this.atoms = atoms;
    LongIntMap indexes = new LongIntMap();
    for (int i = 0; i < atoms.length; i++) {
      indexes.put(atoms[i], i);
    }
    parents = new Digraph(atoms.length);
    for (int i = 0; i < atoms.length; i++) {
      int index = i;
      IntConsumer addParent =
          parent -> {
            if (indexes.get(parent) != LongIntMap.ABSENT) {
              parents.addEdge(index, indexes.get(parent));
            }
          };
      addParent.accept(ClauseIndex.TOP);
      if (atoms[i] == ClauseIndex.BOTTOM) {
        Arrays.stream(atoms).forEach(addParent);
      } else {
        forEachParent.accept(atoms[i], addParent);
      }
    }
    groups = parents.findComponents();
    groupCount = Arrays.stream(groups).max().orElse(-1) + 1;
  }

  /** Leaves out the lowest or the highest group, if it is unique and a member passes the test. */
  int[] excludeExtremeGroup(boolean isLowest, IntPredicate isEquivalent) {
    BitSet extremes = findExtremeGroups(isLowest);
    if (extremes.cardinality() == 1) {
      int index = 0;
      while (!extremes.get(groups[index])) {
        index++;
      }
      if (isEquivalent.test(atoms[index])) {
        excludedGroup = groups[index];
        return toTerms(extremes).get(0);
      }
    }
    return IntList.NONE;
  }

  /** The groups as terms: all, or if {@code isDirect} only the lowest or the highest. */
  List<int[]> getGroups(boolean isDirect, boolean isLowest) {
    return toTerms(isDirect ? findExtremeGroups(isLowest) : getIncludedGroups());
  }

  private BitSet getIncludedGroups() {
    BitSet included = new BitSet();
    included.set(0, groupCount);
    if (excludedGroup != ClauseIndex.NONE) {
      included.clear(excludedGroup);
    }
    return included;
  }

  private BitSet findExtremeGroups(boolean isLowest) {
    BitSet extremes = getIncludedGroups();
    for (int index = 0; index < atoms.length; index++) {
      int group = groups[index];
      parents.forEachSuccessor(
          index,
          parent -> {
            if (groups[parent] != group
                && group != excludedGroup
                && groups[parent] != excludedGroup) {
              extremes.clear(isLowest ? groups[parent] : group);
            }
          });
    }
    return extremes;
  }

  private List<int[]> toTerms(BitSet selectedGroups) {
    IntList[] members = new IntList[groupCount];
    for (int index = 0; index < atoms.length; index++) {
      if (selectedGroups.get(groups[index])) {
        members[groups[index]] =
            (members[groups[index]] == null ? new IntList() : members[groups[index]])
                .add(classifier.toTerm(atoms[index]));
      }
    }
    return selectedGroups.stream()
        .mapToObj(group -> members[group].toArray())
        .collect(Collectors.toList());
  }
}
