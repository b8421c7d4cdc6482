package org.r2o2.bridge.triples;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.r2o2.core.util.IntList;

/** A table of RDF terms, dictionary-encoded. As a handler it takes triples as rows. */
public final class TermColumns implements TripleHandler {
  /** The id in a cell without a term. */
  public static final int UNBOUND = -1;

  private final List<String> names;
  private final List<IntList> columns;
  private final List<RdfTerm> terms = new ArrayList<>();
  private final Map<RdfTerm, Integer> ids = new HashMap<>();
  private int rowCount;

  public TermColumns(List<String> names) {
    this.names = List.copyOf(names);
    columns = Stream.generate(IntList::new).limit(names.size()).toList();
  }

  public static TermColumns createForTriples() {
    return new TermColumns(List.of("subject", "predicate", "object"));
  }

  @Override
  public void handleTriple(RdfTerm subject, RdfTerm predicate, RdfTerm object) {
    addRow(subject, predicate, object);
  }

  /** A null in {@code row} is an unbound cell. */
  public void addRow(RdfTerm... row) {
    for (int column = 0; column < row.length; column++) {
      columns.get(column).add(row[column] == null ? UNBOUND : internTerm(row[column]));
    }
    rowCount++;
  }

  public List<String> getNames() {
    return names;
  }

  public int getRowCount() {
    return rowCount;
  }

  /** The terms, by id. */
  public List<RdfTerm> getTerms() {
    return terms;
  }

  /** The id of {@code term}, or {@link #UNBOUND} if no cell has it. */
  public int findId(RdfTerm term) {
    return ids.getOrDefault(term, UNBOUND);
  }

  public int getId(int row, int column) {
    return columns.get(column).get(row);
  }

  /** The cell must not be unbound. */
  public RdfTerm getTerm(int row, int column) {
    return terms.get(getId(row, column));
  }

  public int[] copyColumn(int column) {
    return columns.get(column).toArray();
  }

  private int internTerm(RdfTerm term) {
    Integer id = ids.get(term);
    if (id == null) {
      id = terms.size();
      ids.put(term, id);
      terms.add(term);
    }
    return id;
  }
}
