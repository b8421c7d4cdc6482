package org.r2o2.bridge.sparql;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.r2o2.bridge.triples.TermColumns;

/**
 * The distinct rows of a table of triples, sorted in the orders SPO, POS and OSP in linear time.
 */
final class TripleIndex {
  /** In a pattern, matches every term. */
  static final int ANY = -1;

  private final TermColumns triples;

  /** By column: the rows, sorted by that column and then by the cyclically following ones. */
  private final int[][] orders = new int[3][];

  /** By column and term id: the index in {@link #orders} of the first row with that term. */
  private final int[][] offsets = new int[3][];

  /** The rows from {@code start} to before {@code end} in {@code rows}. */
  record Range(int[] rows, int start, int end) {}

  TripleIndex(TermColumns triples) {
    this.triples = triples;
    int[] rows = IntStream.range(0, triples.getRowCount()).toArray();
    orders[0] = sortRows(removeDuplicates(sortRows(sortRows(sortRows(rows, 2), 1), 0)), 0);
    orders[2] = sortRows(orders[0], 2);
    orders[1] = sortRows(orders[2], 1);
  }

  /** The rows that match {@code pattern}, which has three term ids or {@link #ANY}. */
  Range findRows(int... pattern) {
    // In some order the bound columns come first.
    int first = 0;
    while (first < 3 && (pattern[first] == ANY || pattern[(first + 2) % 3] != ANY)) {
      first++;
    }
    first %= 3;
    int[] rows = orders[first];
    if (pattern[first] == ANY) {
      return new Range(rows, 0, rows.length);
    }
    Range range =
        new Range(rows, offsets[first][pattern[first]], offsets[first][pattern[first] + 1]);
    for (int step = 1; step < 3 && pattern[(first + step) % 3] != ANY; step++) {
      int column = (first + step) % 3;
      range =
          new Range(
              rows,
              findLowerBound(range, column, pattern[column]),
              findLowerBound(range, column, pattern[column] + 1));
    }
    return range;
  }

  private int findLowerBound(Range range, int column, int id) {
    int low = range.start;
    int high = range.end;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (triples.getId(range.rows[middle], column) < id) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** A stable counting sort, which also sets the offsets of {@code column}. */
  private int[] sortRows(int[] rows, int column) {
    int[] starts = new int[triples.getTerms().size() + 1];
    for (int row : rows) {
      starts[triples.getId(row, column) + 1]++;
    }
    for (int id = 1; id < starts.length; id++) {
      starts[id] += starts[id - 1];
    }
    offsets[column] = starts.clone();
    int[] sorted = new int[rows.length];
    for (int row : rows) {
      sorted[starts[triples.getId(row, column)]++] = row;
    }
    return sorted;
  }

  private int[] removeDuplicates(int[] sortedRows) {
    int count = 0;
    for (int row : sortedRows) {
      if (count == 0 || !isSameTriple(row, sortedRows[count - 1])) {
        sortedRows[count++] = row;
      }
    }
    return Arrays.copyOf(sortedRows, count);
  }

  private boolean isSameTriple(int row, int otherRow) {
    return triples.getId(row, 2) == triples.getId(otherRow, 2)
        && triples.getId(row, 1) == triples.getId(otherRow, 1)
        && triples.getId(row, 0) == triples.getId(otherRow, 0);
  }
}
