package org.r2o2.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.Messages;
import org.r2o2.io.imports.ImportsClosureLoader;
import org.r2o2.io.resolver.DocumentResolver;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * Loads an ontology file with its imports, completely or not at all. See docs/files.md for what is
 * accepted.
 */
public final class OntologyLoader {

  private Path catalog;
  private boolean offline;
  private boolean lenient;
  private boolean lazy;
  private Map<String, String> environment = System.getenv();
  private Duration importTimeLimit = Duration.ofSeconds(60);

  /** The XML catalog for imports. Null, the default, means catalog-v001.xml beside the file. */
  public OntologyLoader catalog(Path file) {
    catalog = file;
    return this;
  }

  /** Whether to forbid all use of the network. The default is false. */
  public OntologyLoader offline(boolean forbidNetwork) {
    offline = forbidNetwork;
    return this;
  }

  /**
   * Whether to skip the statements and imports that would be refused. {@link LoadReport} lists
   * them. The default is false.
   */
  public OntologyLoader lenient(boolean skipErrors) {
    lenient = skipErrors;
    return this;
  }

  /**
   * Whether to keep the axioms in R2O2's own representation until a call needs them as objects.
   * That is much faster and smaller where only R2O2 reads the ontology. The default is false.
   */
  public OntologyLoader lazy(boolean deferAxioms) {
    lazy = deferAxioms;
    return this;
  }

  /** Replaces the process's environment as the source of the proxy variables. */
  OntologyLoader environment(Map<String, String> variables) {
    environment = variables;
    return this;
  }

  /** The timeout for each remote import or JSON-LD context. The default is 60 seconds. */
  public OntologyLoader importTimeLimit(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("importTimeLimit must be positive, but is " + timeout);
    }
    importTimeLimit = timeout;
    return this;
  }

  /**
   * The file's ontology, in a new manager that also holds its imports.
   *
   * @throws BadInputException if the file or an import cannot be read without loss
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  public OWLOntology load(Path file) {
    return load(file, List.of());
  }

  /**
   * As {@link #load(Path)}, with data files that become imports of the schema. Their triples are
   * read with the schema's declarations, and each file has its own blank nodes.
   */
  public OWLOntology load(Path schema, List<Path> data) {
    DocumentResolver resolver = createResolver(schema);
    return LargeStack.call(() -> addData(readSchema(schema, resolver), data));
  }

  /**
   * Parses {@code schema} once, and returns a function that loads data files against it. Each
   * result is independent of the others, and equals that of {@link #load(Path, List)}.
   */
  public Function<List<Path>, OWLOntology> parseSchema(Path schema) {
    DocumentResolver resolver = createResolver(schema);
    ImportsClosureLoader parsed = LargeStack.call(() -> readSchema(schema, resolver));
    return data -> LargeStack.call(() -> addData(parsed.copy(createResolver(schema)), data));
  }

  private ImportsClosureLoader readSchema(Path schema, DocumentResolver resolver) {
    ImportsClosureLoader loader = new ImportsClosureLoader(resolver, lazy);
    loader.readSchema(Document.open(schema));
    return loader;
  }

  private static OWLOntology addData(ImportsClosureLoader loader, List<Path> data) {
    data.forEach(file -> loader.readData(Document.open(file)));
    return loader.finishLoading();
  }

  private DocumentResolver createResolver(Path file) {
    return new DocumentResolver(
        findCatalog(file), offline, importTimeLimit, environment, new Diagnostics(lenient));
  }

  private Path findCatalog(Path file) {
    if (catalog == null) {
      Path defaultCatalog = file.resolveSibling("catalog-v001.xml");
      return Files.isRegularFile(defaultCatalog) ? defaultCatalog : null;
    }
    if (!Files.isRegularFile(catalog)) {
      throw new BadInputException(Messages.formatPath(catalog) + ": no such catalog file");
    }
    return catalog;
  }
}
