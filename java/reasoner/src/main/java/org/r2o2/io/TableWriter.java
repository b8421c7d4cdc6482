package org.r2o2.io;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.r2o2.io.output.TableCells;
import org.r2o2.io.output.TextOutput;

/** Streams the rows of a CSV or TSV file, in which text stays text in a spreadsheet. */
public final class TableWriter {
  private static final List<String> EXTENSIONS = List.of(".csv", ".tsv");
  private static final byte[] LINE_END = {'\n'};

  private final TextOutput output;
  private final byte[] separator;

  /** Writes the {@code header} row. {@code extension} is ".csv" or ".tsv". */
  public TableWriter(TextOutput output, String extension, List<String> header) {
    this.output = output;
    separator = TextOutput.encode(extension.equals(".csv") ? "," : "\t");
    writeRow(header.stream().map(this::encodeCell).toArray(byte[][]::new));
  }

  /** As {@link OntologyWriter#check}. */
  public static void check(Path outputFile) {
    OutputFiles.requireWritable(outputFile);
    getExtension(outputFile);
  }

  /** As {@link OutputFiles#write}. A pipe or a device without an extension gets TSV. */
  public static void write(Path outputFile, List<String> header, Consumer<TableWriter> producer) {
    check(outputFile);
    OutputFiles.write(
        outputFile,
        output -> producer.accept(new TableWriter(output, getExtension(outputFile), header)));
  }

  /** Encodes {@code text} for any number of calls of {@link #writeRow}. */
  public byte[] encodeCell(String text) {
    return TextOutput.encode(TableCells.formatText(text));
  }

  /** As {@link #encodeCell}, for a number, a date or a Boolean that a spreadsheet may convert. */
  public byte[] encodeValueCell(String lexicalForm) {
    return TextOutput.encode(TableCells.formatValue(lexicalForm));
  }

  public void writeRow(byte[]... cells) {
    for (int column = 0; column < cells.length; column++) {
      if (column > 0) {
        output.append(separator);
      }
      output.append(cells[column]);
    }
    if (cells.length == 1 && cells[0].length == 0) {
      // Readers skip an empty line, which would lose the row.
      output.append("\"\"");
    }
    output.append(LINE_END);
  }

  private static String getExtension(Path outputFile) {
    return OutputFiles.getExtension(outputFile, EXTENSIONS, ".tsv");
  }
}
