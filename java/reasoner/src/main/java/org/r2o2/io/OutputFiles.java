package org.r2o2.io;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.r2o2.io.document.Messages;
import org.r2o2.io.output.AtomicFile;
import org.r2o2.io.output.TextOutput;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;

/** Validates output files and replaces them atomically, compressed if the name ends in ".gz". */
public final class OutputFiles {
  private OutputFiles() {}

  /** Validates {@code outputFile}, so that a long computation does not end in a write error. */
  public static void requireWritable(Path outputFile) {
    try {
      AtomicFile.check(outputFile);
    } catch (IOException e) {
      throw createWriteError(outputFile, e);
    }
  }

  /**
   * Returns the one of {@code extensions} that {@code outputFile} has, before any ".gz".
   *
   * @param streamExtension the result for a pipe or a device without such an extension
   * @throws BadInputException if it has none of them
   */
  public static String getExtension(
      Path outputFile, List<String> extensions, String streamExtension) {
    String name = getLowerCasePath(outputFile).replaceFirst("\\.gz$", "");
    for (String extension : extensions) {
      if (name.endsWith(extension)) {
        return extension;
      }
    }
    if (AtomicFile.isStream(outputFile)) {
      return streamExtension;
    }
    throw new BadInputException(
        Messages.formatPath(outputFile)
            + ": unknown extension; use one of "
            + String.join(", ", extensions)
            + ", with .gz to compress");
  }

  /** As {@link #write}. */
  public static void writeBytes(Path outputFile, byte[] content) {
    write(outputFile, output -> output.append(content));
  }

  /**
   * Replaces the file with what {@code producer} appends, or leaves it as it was if that throws.
   *
   * @throws BadInputException for an I/O error, also for an unchecked one from {@code producer}
   */
  public static void write(Path outputFile, Consumer<TextOutput> producer) {
    boolean isCompressed = getLowerCasePath(outputFile).endsWith(".gz");
    try {
      AtomicFile.write(
          outputFile,
          stream -> {
            FastGzipStream compressor = isCompressed ? new FastGzipStream(stream) : null;
            TextOutput output = new TextOutput(isCompressed ? compressor : stream);
            producer.accept(output);
            output.flush();
            if (isCompressed) {
              compressor.finish();
            }
          });
    } catch (IOException | UncheckedIOException e) {
      if (e instanceof ClosedByInterruptException
          || e.getCause() instanceof ClosedByInterruptException) {
        throw new ReasonerInterruptedException("interrupted", e);
      }
      throw createWriteError(outputFile, e);
    }
  }

  static BadInputException createWriteError(Path outputFile, Exception error) {
    return new BadInputException(
        Messages.formatPath(outputFile) + ": cannot write it: " + Messages.describeCause(error),
        error);
  }

  private static String getLowerCasePath(Path outputFile) {
    return outputFile.toString().toLowerCase(Locale.ROOT);
  }

  /** At the default level, compression would take longer than reasoning. */
  private static final class FastGzipStream extends GZIPOutputStream {
    FastGzipStream(OutputStream stream) throws IOException {
      super(stream, 1 << 16);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
