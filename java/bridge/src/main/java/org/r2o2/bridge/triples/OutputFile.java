package org.r2o2.bridge.triples;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.r2o2.io.BadInputException;
import org.r2o2.io.OutputFiles;

/** A file for triples or a table, which is replaced atomically or left as it was. */
public record OutputFile(Path path, OutputFormat format) {
  /**
   * Validates {@code path}, so that a long computation does not end in a write error.
   *
   * @param formatName an extension without its dot, or null for that of {@code path}
   * @param streamFormat for a pipe or a device without an extension
   * @throws BadInputException if the format is not in {@code formats} or the path is not writable
   */
  public static OutputFile check(
      Path path, String formatName, Set<OutputFormat> formats, OutputFormat streamFormat) {
    OutputFiles.requireWritable(path);
    List<String> extensions = formats.stream().map(OutputFormat::getExtension).toList();
    String extension =
        formatName == null
            ? OutputFiles.getExtension(path, extensions, streamFormat.getExtension())
            : "." + formatName;
    if (!extensions.contains(extension)) {
      throw new BadInputException(
          "the format is " + extension + ", but must be one of " + String.join(", ", extensions));
    }
    return new OutputFile(
        path, OutputFormat.valueOf(extension.substring(1).toUpperCase(Locale.ROOT)));
  }

  /** Streams what {@code producer} gives to its writer. {@code namespaces} are by prefix. */
  public void writeTriples(Map<String, String> namespaces, Consumer<TripleWriter> producer) {
    OutputFiles.write(
        path,
        output -> {
          TripleWriter writer = format.createWriter(output, namespaces);
          producer.accept(writer);
          writer.finish();
        });
  }

  /** The format must be one of {@link OutputFormat#TABLES}. */
  public void writeTable(TermColumns table) {
    OutputFiles.write(
        path, output -> TripleTableWriter.writeColumns(output, format.getExtension(), table));
  }
}
