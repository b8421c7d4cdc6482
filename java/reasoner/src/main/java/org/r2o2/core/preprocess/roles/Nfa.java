package org.r2o2.core.preprocess.roles;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.Digraph;

/** A non-deterministic automaton under construction. */
final class Nfa {
  static final int START = 0;
  static final int END = 1;

  /** Role boxes can need exponentially many states; real ones need a few hundred. */
  private static final int MAX_STATES = 20_000;

  private final int letterCount;
  private final List<List<int[]>> transitions = new ArrayList<>();
  private final Digraph epsilonTransitions = new Digraph(0);

  /** Thrown when an automaton exceeds {@link #MAX_STATES}. */
  static final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  Nfa(int letterCount) {
    this.letterCount = letterCount;
    addState();
    addState();
  }

  int addState() {
    int state = transitions.size();
    transitions.add(new ArrayList<>());
    epsilonTransitions.addEdge(state, state);
    return state;
  }

  void addTransition(int from, int letter, int to) {
    transitions.get(from).add(new int[] {letter, to});
  }

  /** Adds an epsilon transition. */
  void addEpsilonTransition(int from, int to) {
    epsilonTransitions.addEdge(from, to);
  }

  /**
   * Copies an automaton in between two states, and returns the index of its first state. Nothing
   * leads into the copy if {@code from} is {@link Dfa#NONE}.
   */
  int embed(Dfa dfa, int from, int to) {
    int offset = transitions.size();
    for (int state = 0; state < dfa.size(); state++) {
      addState();
      for (int letter = 0; letter < letterCount; letter++) {
        if (dfa.transitions[state][letter] != Dfa.NONE) {
          addTransition(offset + state, letter, offset + dfa.transitions[state][letter]);
        }
      }
    }
    if (from != Dfa.NONE) {
      addEpsilonTransition(from, offset);
    }
    dfa.acceptingStates.stream().forEach(state -> addEpsilonTransition(offset + state, to));
    return offset;
  }

  /** The minimal automaton for the words that lead from one state to another. */
  Dfa determinize(int start, int end, CancellationToken cancellation) {
    BitSet live = findCoreachableStates(end);
    BitSet[] closures = new BitSet[transitions.size()];
    List<BitSet> subsets = new ArrayList<>(List.of(epsilonTransitions.findReachable(start)));
    Map<BitSet, Integer> indexesBySubset = new HashMap<>();
    List<int[]> rows = new ArrayList<>();
    BitSet accepting = new BitSet();
    while (rows.size() < subsets.size()) {
      cancellation.throwIfCancelled();
      if (subsets.size() > MAX_STATES) {
        throw new TooLargeException();
      }
      BitSet subset = subsets.get(rows.size());
      accepting.set(rows.size(), subset.get(end));
      BitSet[] reached = new BitSet[letterCount];
      for (int state : subset.stream().toArray()) {
        for (int[] transition : transitions.get(state)) {
          int letter = transition[0];
          int target = transition[1];
          if (live.get(target)) {
            if (closures[target] == null) {
              closures[target] = epsilonTransitions.findReachable(target);
            }
            reached[letter] = reached[letter] == null ? new BitSet() : reached[letter];
            reached[letter].or(closures[target]);
          }
        }
      }
      int[] row = new int[letterCount];
      for (int letter = 0; letter < letterCount; letter++) {
        if (reached[letter] != null
            && indexesBySubset.putIfAbsent(reached[letter], subsets.size()) == null) {
          subsets.add(reached[letter]);
        }
        row[letter] = reached[letter] == null ? Dfa.NONE : indexesBySubset.get(reached[letter]);
      }
      rows.add(row);
    }
    return new Dfa(rows.toArray(new int[0][]), accepting).minimize(cancellation);
  }

  private BitSet findCoreachableStates(int end) {
    Digraph backward = new Digraph(transitions.size());
    for (int state = 0; state < transitions.size(); state++) {
      int source = state;
      transitions.get(state).forEach(transition -> backward.addEdge(transition[1], source));
      epsilonTransitions.forEachSuccessor(state, target -> backward.addEdge(target, source));
    }
    return backward.findReachable(end);
  }
}
