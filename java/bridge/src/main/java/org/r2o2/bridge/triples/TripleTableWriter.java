package org.r2o2.bridge.triples;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.r2o2.io.TableWriter;
import org.r2o2.io.output.TextOutput;
import org.semanticweb.owlapi.model.EntityType;

/** Writes CSV or TSV, with a row for each triple. */
final class TripleTableWriter extends TripleWriter {
  private static final List<String> HEADER =
      List.of("subject", "predicate", "object", "datatype", "language");
  private static final byte[] EMPTY_CELL = {};

  /** The datatypes whose values a spreadsheet may read as numbers, Booleans or dates. */
  private static final Pattern VALUE_DATATYPE =
      Pattern.compile(
          Pattern.quote(RdfTerm.XSD)
              + "(?i:boolean|decimal|double|float|\\w*integer|(unsigned)?(long|int|short|byte)"
              + "|date\\w*|time|gYear)");

  private final TableWriter table;
  private final Function<RdfTerm, byte[]> schemaCells;
  private byte[] subjectCell;

  TripleTableWriter(TextOutput output, String extension) {
    super(output);
    table = new TableWriter(output, extension, HEADER);
    schemaCells = memoizeBytes(term -> encodeTerm(table, term));
  }

  /** Writes a table with any columns, in which a literal is only its lexical form. */
  static void writeColumns(TextOutput output, String extension, TermColumns columns) {
    TableWriter table = new TableWriter(output, extension, columns.getNames());
    List<byte[]> cellsById = columns.getTerms().stream().map(t -> encodeTerm(table, t)).toList();
    byte[][] cells = new byte[columns.getNames().size()][];
    for (int row = 0; row < columns.getRowCount(); row++) {
      for (int column = 0; column < cells.length; column++) {
        int id = columns.getId(row, column);
        cells[column] = id == TermColumns.UNBOUND ? EMPTY_CELL : cellsById.get(id);
      }
      table.writeRow(cells);
    }
  }

  @Override
  public void writeOntologyHeader() {}

  @Override
  public void handleDeclaration(RdfTerm entity, EntityType<?> type) {}

  @Override
  void startSubject(RdfTerm subject) {
    subjectCell = encodeTerm(table, subject);
  }

  @Override
  void writeStatement(RdfTerm predicate, RdfTerm object) {
    table.writeRow(
        subjectCell,
        schemaCells.apply(predicate),
        predicate == RdfTerm.TYPE ? schemaCells.apply(object) : encodeTerm(table, object),
        object.isLiteral() ? table.encodeCell(object.datatype()) : EMPTY_CELL,
        object.isLiteral() ? table.encodeCell(object.language()) : EMPTY_CELL);
  }

  private static byte[] encodeTerm(TableWriter table, RdfTerm term) {
    if (term.kind() == RdfTerm.Kind.BLANK_NODE) {
      return table.encodeCell("_:" + term.text());
    }
    return term.hasExplicitDatatype() && VALUE_DATATYPE.matcher(term.datatype()).matches()
        ? table.encodeValueCell(term.text())
        : table.encodeCell(term.text());
  }
}
