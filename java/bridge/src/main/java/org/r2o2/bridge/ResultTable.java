package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.bridge.triples.RdfTerm;
import org.r2o2.bridge.triples.TermColumns;

/** A table of RDF terms, in a form that Python fetches with a few calls. It is immutable. */
public final class ResultTable {
  final TermColumns columns;

  private final String form;

  ResultTable(String form, TermColumns columns) {
    this.form = form;
    this.columns = columns;
  }

  /**
   * "select" for a column for each variable; "ask" for one cell with a Boolean; "construct" and
   * "describe" for the columns subject, predicate and object.
   */
  public String getForm() {
    return form;
  }

  /** Returns a JSON array. */
  public String getColumnNames() {
    return Json.of(columns.getNames(), null);
  }

  public int getRowCount() {
    return columns.getRowCount();
  }

  /** The id of each row's term, or -1 where the variable is unbound. */
  public int[] getColumn(int column) {
    return columns.copyColumn(column);
  }

  /**
   * Returns the dictionary, as the JSON array [texts, type indices, types]. The first two are by
   * id. A type is [kind, datatype, language], and a kind is "uri", "bnode" or "literal".
   */
  public String getTerms() {
    Map<List<String>, Integer> types = new LinkedHashMap<>();
    List<String> texts = new ArrayList<>();
    List<Integer> typeIndices = new ArrayList<>();
    for (RdfTerm term : columns.getTerms()) {
      String kind =
          switch (term.kind()) {
            case IRI -> "uri";
            case BLANK_NODE -> "bnode";
            case LITERAL -> "literal";
          };
      texts.add(term.text());
      typeIndices.add(
          types.computeIfAbsent(
              List.of(kind, term.datatype(), term.language()), _ -> types.size()));
    }
    return Json.of(List.of(texts, typeIndices, types.keySet()), null);
  }
}
