package org.r2o2.core.datatypes;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Transition;

/**
 * Counts the texts that a deterministic automaton accepts within an interval of lengths, by powers
 * of its sparse transition matrix. The arithmetic saturates at a limit.
 */
final class WordCounter {
  /** Beyond this many single steps, repeated squaring of the matrix is cheaper. */
  private static final int MAX_SINGLE_STEPS = 100_000;

  private final Cardinality limit;

  /** For each state, the number of characters that lead to each other state. */
  private final List<Map<Integer, Cardinality>> matrix = new ArrayList<>();

  /** An extra state that receives the accepted texts and keeps them. */
  private final int accumulator;

  WordCounter(Automaton automaton, Cardinality limit) {
    this.limit = limit;
    accumulator = automaton.getNumStates();
    Transition transition = new Transition();
    for (int state = 0; state < accumulator; state++) {
      Map<Integer, Cardinality> row = new HashMap<>();
      boolean endsText = automaton.isAccept(state);
      for (int left = automaton.initTransition(state, transition); left > 0; left--) {
        automaton.getNextTransition(transition);
        if (transition.min == Language.TAG_SEPARATOR) {
          endsText = true;
        } else {
          int width = transition.max - transition.min + 1;
          row.merge(transition.dest, Cardinality.of(width), Cardinality::add);
        }
      }
      if (endsText) {
        row.put(accumulator, Cardinality.ONE);
      }
      matrix.add(row);
    }
    matrix.add(Map.of(accumulator, Cardinality.ONE));
  }

  /** The number of all words over an alphabet of at least two symbols, up to the limit. */
  static Cardinality countAllWords(int alphabetSize, Interval lengths, Cardinality limit) {
    if (lengths.countIntegers().isZero()) {
      return Cardinality.ZERO;
    }
    BigInteger longest = lengths.getLastInteger();
    if (longest == null
        || !limit.isInfinite()
            && longest.compareTo(BigInteger.valueOf(limit.toBigInteger().bitLength())) >= 0) {
      return limit;
    }
    BigInteger base = BigInteger.valueOf(alphabetSize);
    return Cardinality.of(
        base.pow(longest.intValueExact() + 1)
            .subtract(base.pow(lengths.getFirstInteger().intValueExact()))
            .divide(base.subtract(BigInteger.ONE)));
  }

  /** The interval must contain no negative length. */
  Cardinality count(Interval lengths) {
    if (lengths.countIntegers().isZero()) {
      return Cardinality.ZERO;
    }
    if (lengths.upper == null && hasCycle()) {
      return limit;
    }
    // Without a cycle no text is longer than the number of states.
    BigInteger lengthCount =
        lengths.upper == null
            ? BigInteger.valueOf(accumulator)
            : lengths.countIntegers().toBigInteger();
    Map<Integer, Cardinality> vector =
        new HashMap<>(advance(Map.of(0, Cardinality.ONE), lengths.getFirstInteger(), false));
    vector.remove(accumulator);
    return getTotal(advance(vector, lengthCount, true));
  }

  private Cardinality getTotal(Map<Integer, Cardinality> vector) {
    return vector.getOrDefault(accumulator, Cardinality.ZERO);
  }

  private Map<Integer, Cardinality> advance(
      Map<Integer, Cardinality> start, BigInteger stepCount, boolean stopAtLimit) {
    Map<Integer, Cardinality> vector = start;
    BigInteger singleSteps = stepCount.min(BigInteger.valueOf(MAX_SINGLE_STEPS));
    for (int left = singleSteps.intValue(); left > 0; left--) {
      Map<Integer, Cardinality> next = multiply(vector, matrix);
      if (next.equals(vector) || stopAtLimit && getTotal(next).isAtLeast(limit)) {
        return next;
      }
      vector = next;
    }
    BigInteger remaining = stepCount.subtract(singleSteps);
    List<Map<Integer, Cardinality>> power = matrix;
    for (int bit = 0; bit < remaining.bitLength(); bit++) {
      power = bit == 0 ? power : square(power);
      vector = remaining.testBit(bit) ? multiply(vector, power) : vector;
    }
    return vector;
  }

  private List<Map<Integer, Cardinality>> square(List<Map<Integer, Cardinality>> rows) {
    List<Map<Integer, Cardinality>> product = new ArrayList<>();
    rows.forEach(row -> product.add(multiply(row, rows)));
    return product;
  }

  private Map<Integer, Cardinality> multiply(
      Map<Integer, Cardinality> vector, List<Map<Integer, Cardinality>> rows) {
    Map<Integer, Cardinality> product = new HashMap<>();
    vector.forEach((state, count) ->
        rows.get(state)
            .forEach((target, weight) ->
                product.merge(target, count.multiply(weight), Cardinality::add)));
    product.replaceAll((state, count) -> count.min(limit));
    return product;
  }

  /** Whether the part before any tag has a cycle, by Kahn's algorithm. */
  private boolean hasCycle() {
    int[] inDegrees = new int[accumulator + 1];
    Deque<Integer> queue = new ArrayDeque<>(List.of(0));
    int unorderedCount = 1;
    while (!queue.isEmpty()) {
      for (int target : matrix.get(queue.pop()).keySet()) {
        if (target != accumulator && inDegrees[target]++ == 0 && target != 0) {
          queue.add(target);
          unorderedCount++;
        }
      }
    }
    if (inDegrees[0] == 0) {
      queue.add(0);
    }
    for (; !queue.isEmpty(); unorderedCount--) {
      for (int target : matrix.get(queue.pop()).keySet()) {
        if (target != accumulator && --inDegrees[target] == 0) {
          queue.add(target);
        }
      }
    }
    return unorderedCount > 0;
  }
}
