package org.r2o2.bridge;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.r2o2.R2O2Configuration;
import org.r2o2.core.util.CrashLog;
import org.r2o2.io.OntologyLoader;
import org.r2o2.io.TripleEditor;
import org.r2o2.owlapi.InterruptibleExecutor;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * Python's handle on one ontology: loads it, and creates the objects that query and edit it.
 *
 * <p>Those objects are not thread-safe. Concurrent callers hold the lock of {@link
 * #getRequestExecutor}; only {@link #interrupt} and {@link #activity} need none.
 */
public final class Workspace {
  static {
    // Java logging is disabled under Python, and a crash is otherwise invisible when another
    // component answers.
    CrashLog.addListener((component, failure) ->
        System.err.println(
            "r2o2: the component " + component + " failed unexpectedly: " + failure));
  }

  private final R2O2Configuration configuration;
  private final InterruptibleExecutor executor = new InterruptibleExecutor();
  private final RequestExecutor requestExecutor = new RequestExecutor(this::interrupt);
  private volatile ReasonerSession session;
  private volatile EmbeddingQueries embeddingQueries;
  private ExplanationQueries explanationQueries;
  private Consumer<List<Path>> dataLoader;
  private int editCount;

  /** Loading is a separate call, so that {@link #interrupt} can cancel it. */
  public Workspace(R2O2Configuration configuration) {
    this.configuration = configuration;
  }

  /** Must be called once, before any query. {@code catalog} may be null. */
  public void load(Path file, Path catalog, boolean offline, boolean lenient) {
    load(file, new Path[0], catalog, offline, lenient);
  }

  /** As the other overload, with data files that are read with the declarations of {@code file}. */
  public void load(Path file, Path[] dataFiles, Path catalog, boolean offline, boolean lenient) {
    OntologyLoader loader = createLoader(catalog, offline, lenient);
    startSession(executor.run(() -> loader.load(file, List.of(dataFiles))), lenient);
  }

  /** Replaces {@link #load} where one schema serves many calls of {@link #loadData}. */
  public void parseSchema(Path file, Path catalog, boolean offline, boolean lenient) {
    OntologyLoader loader = createLoader(catalog, offline, lenient);
    Function<List<Path>, OWLOntology> schema = executor.run(() -> loader.parseSchema(file));
    dataLoader = files -> startSession(executor.run(() -> schema.apply(files)), lenient);
  }

  /**
   * Loads the parsed schema with {@code dataFiles}. It discards the earlier data and edits even if
   * it fails, and invalidates the query objects that this workspace has returned.
   */
  public void loadData(Path[] dataFiles) {
    dispose();
    session = null;
    explanationQueries = null;
    invalidateCaches();
    dataLoader.accept(List.of(dataFiles));
  }

  /** See {@link TripleEditor#addTriples}. */
  public int addTriples(String text) {
    return editTriples(text, editor -> editor.addTriples(text));
  }

  /** See {@link TripleEditor#removeTriples}. */
  public int removeTriples(String text) {
    return editTriples(text, editor -> editor.removeTriples(text));
  }

  /** Increases whenever the ontology may have changed. */
  public int getEditCount() {
    return editCount;
  }

  ReasonerSession getSession() {
    return session;
  }

  /** A short edit ends sooner than a thread that can be interrupted would start. */
  private int editTriples(String text, Function<TripleEditor, Integer> edit) {
    invalidateCaches();
    TripleEditor editor = session.getTripleEditor();
    return text.length() <= TripleEditor.MAX_INLINE_LENGTH
        ? edit.apply(editor)
        : executor.run(() -> edit.apply(editor));
  }

  private static OntologyLoader createLoader(Path catalog, boolean offline, boolean lenient) {
    return new OntologyLoader().catalog(catalog).offline(offline).lenient(lenient).lazy(true);
  }

  private void startSession(OWLOntology ontology, boolean lenient) {
    session =
        new ReasonerSession(ontology, configuration, lenient, executor, this::invalidateCaches);
  }

  public RequestExecutor getRequestExecutor() {
    return requestExecutor;
  }

  /** Entity ids are local to the returned object. */
  public RequestHandler createRequestHandler() {
    return new RequestHandler(session, requestExecutor);
  }

  public void bindPrefix(String prefix, String namespace) {
    session.editor.bindPrefix(prefix, namespace);
  }

  public OntologyQueries getOntologyQueries() {
    return new OntologyQueries(session);
  }

  public TaxonomyQueries getTaxonomyQueries() {
    return new TaxonomyQueries(session);
  }

  public ExplanationQueries getExplanationQueries() {
    if (explanationQueries == null) {
      explanationQueries = new ExplanationQueries(session);
    }
    return explanationQueries;
  }

  /** The result is valid until the next edit. */
  public EmbeddingQueries getEmbeddingQueries() {
    if (embeddingQueries == null) {
      embeddingQueries =
          session.runQuery(() ->
              new EmbeddingQueries(
                  session.reasoner,
                  session::createAuxiliaryReasoner,
                  session.labels,
                  session.editor.vocabulary));
    }
    return embeddingQueries;
  }

  /** Returns the names of the running components, as {@code R2O2Reasoner} does. */
  public String activity() {
    ReasonerSession current = session;
    return current == null ? "" : current.reasoner.activity();
  }

  /** Cancels the running call. An interrupt between two of its steps may be lost. */
  public void interrupt() {
    executor.interrupt();
    Stream.ofNullable(session).forEach(ReasonerSession::interruptReasoners);
    Stream.ofNullable(embeddingQueries).forEach(EmbeddingQueries::interrupt);
  }

  public void dispose() {
    Stream.ofNullable(session).forEach(current -> current.reasoner.dispose());
  }

  private void invalidateCaches() {
    editCount++;
    Stream.ofNullable(explanationQueries).forEach(ExplanationQueries::invalidateJustifier);
    embeddingQueries = null;
  }
}
