package org.r2o2.core.clauses;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/**
 * The roles of the engine, and the edge labels over them. A property that the {@link RoleBox} does
 * not know is unrelated to all others, and gets a pair of roles on first use.
 */
public final class RoleHierarchy {
  private final RoleBox box;
  private final TermTable terms;
  private final UndoLog undoLog;
  private final int[] inverses;
  private final BitSet[] superRoles;
  private final LongIntMap unrelatedRoles = new LongIntMap();
  private final IntList unrelatedProperties = new IntList();
  private final BitSet countedRoles = new BitSet();
  private final BitSet loopRoles = new BitSet();
  private final List<int[]> disjointGroups = new ArrayList<>();
  private final Map<IntArrayKey, EdgeLabel> labels = new HashMap<>();
  private EdgeLabel[] labelsByRole;
  private int usageVersion;

  RoleHierarchy(RoleBox box, TermTable terms, UndoLog undoLog) {
    this.box = box;
    this.terms = terms;
    this.undoLog = undoLog;
    inverses = new int[box.size()];
    superRoles = new BitSet[box.size()];
    labelsByRole = new EdgeLabel[box.size()];
    Arrays.setAll(inverses, box::getInverse);
    Arrays.setAll(superRoles, box::getSuperRoles);
  }

  public int size() {
    return inverses.length + 2 * unrelatedProperties.size();
  }

  /** The role of a property expression, or {@link ClauseIndex#NONE} if no clause mentions it. */
  public int findRole(int property) {
    int role = box.getRole(property);
    if (role >= 0) {
      return role;
    }
    boolean isInverse = terms.getKind(property) == Kind.INVERSE;
    role = unrelatedRoles.get(isInverse ? terms.getOperand(property, 0) : property);
    return role == LongIntMap.ABSENT ? ClauseIndex.NONE : role + (isInverse ? 1 : 0);
  }

  int internRole(int property) {
    if (findRole(property) == ClauseIndex.NONE) {
      int named =
          terms.getKind(property) == Kind.INVERSE ? terms.getOperand(property, 0) : property;
      undoLog.put(unrelatedRoles, named, size());
      undoLog.add(unrelatedProperties, named);
    }
    return findRole(property);
  }

  public int getInverse(int role) {
    return role < inverses.length
        ? inverses[role]
        : inverses.length + ((role - inverses.length) ^ 1);
  }

  public boolean implies(int subRole, int superRole) {
    return subRole < superRoles.length ? superRoles[subRole].get(superRole) : subRole == superRole;
  }

  public boolean hasDisjointRoles() {
    return !disjointGroups.isEmpty();
  }

  /** Changes when the ontology or an edit counts another role, or gives one a loop. */
  int getUsageVersion() {
    return usageVersion;
  }

  /** The roles of the ontology's loops, in both directions; callers must not change the set. */
  BitSet getLoopRoles() {
    return loopRoles;
  }

  void markLoop(int role) {
    if (!undoLog.isRecording() && !loopRoles.get(role)) {
      loopRoles.set(role);
      loopRoles.set(getInverse(role));
      usageVersion++;
    }
  }

  void markCounted(int role) {
    if (!countedRoles.get(role)) {
      setCounted(role, true);
      usageVersion += undoLog.isRecording() ? 0 : 1;
      undoLog.record(() -> setCounted(role, false));
    }
  }

  /** Must precede the creation of the first label. */
  void addDisjointGroup(int[] roles) {
    disjointGroups.add(roles);
  }

  public EdgeLabel getLabel(int role) {
    if (role >= labelsByRole.length) {
      labelsByRole = Arrays.copyOf(labelsByRole, size());
    }
    if (labelsByRole[role] == null) {
      labelsByRole[role] = internLabel(new int[] {role});
    }
    return labelsByRole[role];
  }

  public EdgeLabel merge(EdgeLabel first, EdgeLabel second) {
    if (first.implies(second)) {
      return first;
    }
    return second.implies(first)
        ? second
        : internLabel(IntList.of(first.letters).addAll(second.letters).toSortedSet());
  }

  private void setCounted(int role, boolean value) {
    countedRoles.set(role, value);
    labels.values().forEach(label -> label.isCounted = label.roles.intersects(countedRoles));
  }

  private EdgeLabel internLabel(int[] letters) {
    IntArrayKey key = new IntArrayKey(letters);
    EdgeLabel label = labels.get(key);
    if (label == null) {
      int[] inverseLetters = Arrays.stream(letters).map(this::getInverse).sorted().toArray();
      BitSet roles = collectSuperRoles(letters);
      boolean isContradictory =
          containsDisjointRoles(roles) || containsDisjointRoles(collectSuperRoles(inverseLetters));
      label = new EdgeLabel(labels.size(), letters, roles, isContradictory);
      label.isCounted = roles.intersects(countedRoles);
      labels.put(key, label);
      label.inverse = internLabel(inverseLetters);
    }
    return label;
  }

  private BitSet collectSuperRoles(int[] letters) {
    BitSet roles = new BitSet();
    for (int letter : letters) {
      roles.set(letter);
      if (letter < superRoles.length) {
        roles.or(superRoles[letter]);
      }
    }
    return roles;
  }

  private boolean containsDisjointRoles(BitSet roles) {
    for (int[] group : disjointGroups) {
      int memberCount = 0;
      for (int role : group) {
        memberCount += roles.get(role) ? 1 : 0;
      }
      if (memberCount > 1) {
        return true;
      }
    }
    return false;
  }
}
