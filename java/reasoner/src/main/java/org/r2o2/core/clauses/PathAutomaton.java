package org.r2o2.core.clauses;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * A deterministic automaton for the edge sequences that imply a role. State 0 is the start. The
 * accepting state without transitions has no row, and is numbered {@link #getStateCount()}.
 */
public final class PathAutomaton {
  /** In a row: the letter has no transition. */
  static final int NO_TRANSITION = Integer.MIN_VALUE;

  /** In a row: the letter leads to the accepting state that has no row. */
  static final int FINAL_TRANSITION = Integer.MAX_VALUE;

  private static final int MAX_COMPARED_PAIRS = 200;

  /** By state and letter, the target minus the state. The one row of a simple role is null. */
  final int[][] rows;

  private final BitSet accepting;
  private final RoleHierarchy roles;
  private final int role;
  private final Supplier<CancellationToken> cancellation;

  // Computed on first use.
  private BitSet letters;
  private BitSet enteredStates;
  private boolean hasTwoWayLoop;
  private int[][] detours;
  private int usageVersion = -1;

  PathAutomaton(
      RoleHierarchy roles,
      int role,
      int[][] rows,
      BitSet accepting,
      Supplier<CancellationToken> cancellation) {
    this.cancellation = cancellation;
    this.roles = roles;
    this.role = role;
    this.rows = rows;
    this.accepting = accepting;
  }

  /** Whether no chain implies the role. */
  public boolean isSimple() {
    return rows[0] == null;
  }

  public int getStateCount() {
    return rows.length;
  }

  public boolean isAccepting(int state) {
    return state == rows.length || accepting.get(state);
  }

  /** The target of a transition, or {@link ClauseIndex#NONE}. */
  public int getTarget(int state, int letter) {
    int[] row = rows[state];
    if (row == null) {
      return roles.implies(letter, role) ? rows.length : ClauseIndex.NONE;
    }
    if (letter >= row.length || row[letter] == NO_TRANSITION) {
      return ClauseIndex.NONE;
    }
    return row[letter] == FINAL_TRANSITION ? rows.length : state + row[letter];
  }

  /** The letters that have a transition from some state; callers must not change the set. */
  public BitSet getLetters() {
    if (letters == null) {
      analyzeTransitions();
    }
    return letters;
  }

  public boolean hasIncomingTransition(int state) {
    if (letters == null) {
      analyzeTransitions();
    }
    return enteredStates.get(state);
  }

  /** Whether the edge with this letter may also carry others, because an at-most rule merges it. */
  public boolean isMergeable(int letter) {
    EdgeLabel label = roles.getLabel(letter);
    return label.isCounted() || label.getInverse().isCounted();
  }

  /**
   * A superset of the other states in which a walk can return to an element after it has descended
   * into the tree of the element's successors.
   */
  public int[] getDetourTargets(int state) {
    if (rows[0] == null) {
      return IntList.NONE;
    }
    if (usageVersion != roles.getUsageVersion()) {
      detours = computeDetours();
      usageVersion = roles.getUsageVersion();
    }
    return detours[state];
  }

  /** Whether a state is kept along both directions of some role. */
  boolean hasTwoWayLoop() {
    getLetters();
    return hasTwoWayLoop;
  }

  /** Whether the start accepts each word that the state does; false if that takes long to show. */
  boolean isImpliedByStart(int state) {
    int[] alphabet = getLetters().stream().toArray();
    int stride = rows.length + 1;
    IntSet pairs = new IntSet();
    pairs.insert(state * stride);
    cancellation.get().throwIfCancelled();
    for (int i = 0; i < pairs.size(); i++) {
      int weaker = pairs.get(i) / stride;
      int stronger = pairs.get(i) % stride;
      if (isAccepting(weaker) && !isAccepting(stronger) || i > MAX_COMPARED_PAIRS) {
        return false;
      }
      for (int letter : weaker == stronger || weaker == rows.length ? IntList.NONE : alphabet) {
        int weakerTarget = getTarget(weaker, letter);
        if (weakerTarget != ClauseIndex.NONE) {
          if (stronger == rows.length || getTarget(stronger, letter) == ClauseIndex.NONE) {
            return false;
          }
          pairs.insert(weakerTarget * stride + getTarget(stronger, letter));
        }
      }
    }
    return true;
  }

  private void analyzeTransitions() {
    BitSet usedLetters = new BitSet();
    enteredStates = new BitSet();
    for (int state = 0; state < rows.length; state++) {
      cancellation.get().throwIfCancelled();
      for (int letter = 0; letter < roles.size(); letter++) {
        int target = getTarget(state, letter);
        if (target != ClauseIndex.NONE) {
          usedLetters.set(letter);
          enteredStates.set(target);
          hasTwoWayLoop |= target == state && getTarget(state, roles.getInverse(letter)) == state;
        }
      }
    }
    letters = usedLetters;
  }

  private int[][] computeDetours() {
    int[] alphabet = getLetters().stream().toArray();
    boolean hasMergeableLoop = roles.getLoopRoles().stream().anyMatch(this::isMergeable);
    int[] loops =
        Arrays.stream(alphabet)
            .filter(letter ->
                roles.getLoopRoles().get(letter) || hasMergeableLoop && isMergeable(letter))
            .toArray();
    // A successor is reached again after a detour of its own, or after a loop.
    IntSet[] reachable = createReflexiveSets();
    for (boolean hasChanged = true; hasChanged; ) {
      hasChanged = addAllDetours(reachable, reachable, alphabet);
      for (int state = 0; state < rows.length; state++) {
        for (int loop : loops) {
          int target = getTarget(state, loop);
          for (int i = 0; target != ClauseIndex.NONE && i < reachable[target].size(); i++) {
            hasChanged |= reachable[state].insert(reachable[target].get(i));
          }
        }
      }
    }
    IntSet[] found = loops.length == 0 ? reachable : createReflexiveSets();
    if (found != reachable) {
      addAllDetours(found, reachable, alphabet);
    }
    int[][] targets = new int[rows.length][];
    Arrays.setAll(targets, state -> found[state].toArrayFrom(1));
    return targets;
  }

  private IntSet[] createReflexiveSets() {
    IntSet[] sets = new IntSet[rows.length + 1];
    for (int state = 0; state <= rows.length; state++) {
      sets[state] = new IntSet();
      sets[state].insert(state);
    }
    return sets;
  }

  private boolean addAllDetours(IntSet[] found, IntSet[] reachable, int[] alphabet) {
    int[] mergeable = Arrays.stream(alphabet).filter(this::isMergeable).toArray();
    boolean hasChanged = false;
    for (int state = 0; state < rows.length; state++) {
      for (int down : alphabet) {
        int[] ups = isMergeable(down) ? mergeable : new int[] {roles.getInverse(down)};
        hasChanged |= addDetours(found[state], reachable, getTarget(state, down), ups);
      }
    }
    return hasChanged;
  }

  private boolean addDetours(IntSet found, IntSet[] reachable, int stateBelow, int[] upLetters) {
    boolean hasChanged = false;
    for (int i = 0; stateBelow != ClauseIndex.NONE && i < reachable[stateBelow].size(); i++) {
      cancellation.get().throwIfCancelled();
      int turningState = reachable[stateBelow].get(i);
      for (int up : upLetters) {
        int target = turningState == rows.length ? ClauseIndex.NONE : getTarget(turningState, up);
        for (int j = 0; target != ClauseIndex.NONE && j < reachable[target].size(); j++) {
          hasChanged |= found.insert(reachable[target].get(j));
        }
      }
    }
    return hasChanged;
  }
}
