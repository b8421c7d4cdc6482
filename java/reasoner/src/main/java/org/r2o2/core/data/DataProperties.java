package org.r2o2.core.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.Digraph;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/**
 * The hierarchy and disjointness of data properties. A <em>family</em> is a connected component of
 * both; values of different families never interact on one element.
 */
public final class DataProperties {
  private final UndoLog undoLog;
  private final LongIntMap propertiesByTerm = new LongIntMap();
  private final List<BitSet> closures = new ArrayList<>();
  private final IntList terms = new IntList();
  private final IntList families = new IntList();
  private final List<BitSet> disjointGroups = new ArrayList<>();

  /** Reads the inclusions and the disjointness of data properties among the axioms. */
  public DataProperties(TermTable terms, int[] axioms, UndoLog undoLog) {
    this.undoLog = undoLog;
    IntList inclusions = new IntList();
    for (int axiom : axioms) {
      Kind kind = terms.getKind(axiom);
      if (kind == Kind.SUB_DATA_PROPERTY || kind == Kind.DISJOINT_DATA_PROPERTIES) {
        int[] members = Arrays.stream(terms.getOperands(axiom)).map(this::intern).toArray();
        Arrays.stream(members)
            .forEach(member -> families.set(getFamily(member), getFamily(members[0])));
        if (kind == Kind.SUB_DATA_PROPERTY) {
          inclusions.addAll(members);
        } else {
          disjointGroups.add(toBitSet(members));
        }
      }
    }
    computeClosures(inclusions);
  }

  static BitSet toBitSet(int... properties) {
    BitSet set = new BitSet();
    Arrays.stream(properties).forEach(set::set);
    return set;
  }

  /** Returns the number of a property; a new one is unrelated to all others. */
  public int intern(int term) {
    int property = propertiesByTerm.get(term);
    if (property == LongIntMap.ABSENT) {
      property = closures.size();
      undoLog.put(propertiesByTerm, term, property);
      undoLog.add(closures, toBitSet(property));
      undoLog.add(families, property);
      undoLog.add(terms, term);
    }
    return property;
  }

  /** The number of a property, or {@link LongIntMap#ABSENT} if no clause mentions it. */
  public int find(int term) {
    return propertiesByTerm.get(term);
  }

  public int getTerm(int property) {
    return terms.get(property);
  }

  /** The property and its superproperties; callers must not change the set. */
  public BitSet getClosure(int property) {
    return closures.get(property);
  }

  public int getFamily(int property) {
    int root = property;
    while (families.get(root) != root) {
      families.set(root, families.get(families.get(root)));
      root = families.get(root);
    }
    return root;
  }

  /** Whether no value can have all these properties. */
  public boolean hasDisjointMembers(BitSet properties) {
    for (BitSet group : disjointGroups) {
      if (group.intersects(properties) && properties.stream().filter(group::get).count() > 1) {
        return true;
      }
    }
    return false;
  }

  private void computeClosures(IntList inclusions) {
    Digraph parents = new Digraph(closures.size());
    for (int i = 0; i < inclusions.size(); i += 2) {
      parents.addEdge(inclusions.get(i), inclusions.get(i + 1));
    }
    for (int property = 0; property < closures.size(); property++) {
      IntSet reached = new IntSet();
      reached.insert(property);
      for (int i = 0; i < reached.size(); i++) {
        parents.forEachSuccessor(reached.get(i), reached::insert);
      }
      closures.set(property, toBitSet(reached.toArray()));
    }
  }
}
