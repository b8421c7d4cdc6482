package org.r2o2.io;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.r2o2.io.output.OntologySerializer;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLRuntimeException;

/** Writes axioms as an ontology, in the syntax that the file's extension names. */
public final class OntologyWriter {
  private static final List<String> EXTENSIONS =
      List.of(".owl", ".rdf", ".ttl", ".owx", ".ofn", ".omn");

  private OntologyWriter() {}

  /**
   * Validates {@code outputFile}, so that a long computation does not end in a write error.
   *
   * @throws BadInputException if the extension is unknown or the path is not writable
   */
  public static void check(Path outputFile) {
    OutputFiles.requireWritable(outputFile);
    getExtension(outputFile);
  }

  /**
   * Replaces the file with the axioms and declarations of their entities, or leaves it as it was.
   *
   * @throws BadInputException if the file cannot be written, or its syntax cannot represent the
   *     axioms
   */
  public static void write(Collection<? extends OWLAxiom> axioms, Path outputFile) {
    writeSerialized(outputFile, extension -> OntologySerializer.serialize(axioms, extension));
  }

  /**
   * As {@link #write(Collection, Path)}, with the IRI, annotations and import declarations of
   * {@code ontology}, to which it may add missing declarations.
   *
   * @param prefixes each prefix, without its colon, and its namespace
   */
  public static void write(OWLOntology ontology, Map<String, String> prefixes, Path outputFile) {
    writeSerialized(
        outputFile, extension -> OntologySerializer.serialize(ontology, extension, prefixes));
  }

  private static void writeSerialized(Path outputFile, Function<String, byte[]> serializer) {
    check(outputFile);
    byte[] text;
    try {
      // Rendering in memory shortens the temporary file's lifetime, and the OWL API's renderers
      // would suppress I/O errors.
      text = LargeStack.call(() -> serializer.apply(getExtension(outputFile)));
    } catch (UncheckedIOException | OWLRuntimeException e) {
      throw OutputFiles.createWriteError(outputFile, e);
    }
    OutputFiles.writeBytes(outputFile, text);
  }

  private static String getExtension(Path outputFile) {
    return OutputFiles.getExtension(outputFile, EXTENSIONS, ".ofn");
  }
}
