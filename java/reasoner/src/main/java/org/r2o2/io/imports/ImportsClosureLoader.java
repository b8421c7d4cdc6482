package org.r2o2.io.imports;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Locations;
import org.r2o2.io.document.Messages;
import org.r2o2.io.document.NestingLimit;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfHeader;
import org.r2o2.io.rdfmapping.AxiomTranslator;
import org.r2o2.io.rdfmapping.TermValidator;
import org.r2o2.io.resolver.DocumentResolver;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * Reads a document and, through the parsers' import requests, its imports closure. RDF graphs are
 * translated last, because the meaning of a triple depends on declarations anywhere in the closure.
 */
public final class ImportsClosureLoader {
  private static final int MAX_IMPORT_DEPTH = 200;
  private static final String INVALID_TRIPLES = "its triples are not valid OWL";

  /** These documents only describe terms whose meaning is built in. */
  private static final Pattern BUILT_IN_VOCABULARY =
      Pattern.compile(
          "https?://(www\\.w3\\.org/(1999/02/22-rdf-syntax-ns|2000/01/rdf-schema|2002/07/owl"
              + "|2001/XMLSchema|2003/11/swrlb?)|www\\.daml\\.org/rules/proposal/swrlb?\\.owl"
              + "|swrl\\.stanford\\.edu/ontologies/3\\.3/swrla\\.owl"
              + "|sqwrl\\.stanford\\.edu/ontologies/built-ins/3\\.4/sqwrl\\.owl)(\\.owl|\\.rdf)?#?");

  private final DocumentResolver resolver;
  private final SiblingFinder siblings;
  private final Diagnostics diagnostics;
  private final LoaderManager manager;
  private final Map<URI, OWLOntology> ontologiesByLocation = new HashMap<>();
  private final Deque<Document> importStack = new ArrayDeque<>();

  /** Imports come before their importers. */
  private final List<RdfGraph> graphs = new ArrayList<>();

  private OWLOntology root;

  /** Shared by a lazy loader and its copies, and created with the first of those. */
  private SchemaTranslationCache schemaCache;

  /** See {@link LoaderManager#LoaderManager(boolean)} for {@code lazy}. */
  public ImportsClosureLoader(DocumentResolver resolver, boolean lazy) {
    manager = new LoaderManager(lazy);
    this.resolver = resolver;
    siblings = new SiblingFinder(resolver);
    diagnostics = resolver.getDiagnostics();
    manager.setDiagnostics(diagnostics);
  }

  /** Parses the main document and its imports. Call it once, before the other methods. */
  public void readSchema(Document document) {
    manager.setImportCallback(this::readImport);
    root = read(document, document.getLocation(), true);
  }

  /** A loader that continues independently from the documents that this one has parsed. */
  public synchronized ImportsClosureLoader copy(DocumentResolver newResolver) {
    ImportsClosureLoader copy = new ImportsClosureLoader(newResolver, manager.isLazy());
    if (schemaCache == null && manager.isLazy() && !graphs.isEmpty()) {
      schemaCache = new SchemaTranslationCache(graphs);
    }
    copy.schemaCache = schemaCache;
    copy.diagnostics.addAll(diagnostics);
    copy.manager.setImportCallback(copy::readImport);
    Map<OWLOntology, OWLOntology> copies = copy.manager.copyOntologies(manager);
    copy.root = copies.get(root);
    ontologiesByLocation.forEach(
        (location, ontology) -> copy.ontologiesByLocation.put(location, copies.get(ontology)));
    graphs.forEach(graph -> copy.graphs.add(graph.copy(copies.get(graph.getOntology()))));
    return copy;
  }

  /** Parses a data file and makes it an import of the main document. */
  public void readData(Document document) {
    URI location = document.getLocation();
    if (!ontologiesByLocation.containsKey(location.normalize())) {
      OWLOntology data = read(document, location, false);
      manager.addImport(root, IRI.create(location), data);
      graphs.stream().filter(graph -> graph.getOntology() == data).forEach(RdfGraph::markAsData);
    }
  }

  /** Translates the RDF graphs, and returns the main document's ontology. */
  public OWLOntology finishLoading() {
    if (!graphs.isEmpty()) {
      translateGraphs();
    }
    manager.setImportCallback(null);
    return root;
  }

  private void translateGraphs() {
    Document document = graphs.get(graphs.size() - 1).getDocument();
    Set<OWLOntology> closure = root.getImportsClosure();
    try {
      AxiomTranslator translator = new AxiomTranslator(manager, closure, graphs);
      Consumer<RdfGraph> translateGraph = graph -> translateGraph(translator, graph);
      List<RdfGraph> remainingGraphs =
          schemaCache == null
              ? graphs
              : schemaCache.translateSchema(graphs, manager, translator, translateGraph);
      remainingGraphs.forEach(translateGraph);
      translator.addLinkAxioms(root);
    } catch (RuntimeException | StackOverflowError e) {
      throw translateError(document, INVALID_TRIPLES, e);
    }
  }

  private static void translateGraph(AxiomTranslator translator, RdfGraph graph) {
    try {
      translator.translateGraph(graph);
    } catch (RuntimeException | StackOverflowError e) {
      throw translateError(graph.getDocument(), INVALID_TRIPLES, e);
    }
  }

  private OWLOntology read(Document document, URI location, boolean isMain) {
    OWLOntology ontology = manager.createAnonymousOntology();
    ontologiesByLocation.put(location.normalize(), ontology);
    importStack.push(document);
    DocumentSyntax syntax = null;
    try {
      syntax = DocumentSyntax.detect(document);
      RdfGraph graph = DocumentParser.parse(document, syntax, ontology, resolver);
      if (graph != null) {
        addGraph(graph, isMain);
      }
    } catch (IOException | RuntimeException | StackOverflowError e) {
      // A lenient load continues, and must not resolve the import to the partial ontology.
      ontologiesByLocation.remove(location.normalize());
      graphs.removeIf(graph -> graph.getOntology() == ontology);
      manager.removeOntology(ontology);
      throw translateError(document, syntax == null ? "cannot read it" : "not valid " + syntax, e);
    } finally {
      importStack.pop();
    }
    manager.setOntologyDocumentIRI(ontology, IRI.create(document.getLocation()));
    return ontology;
  }

  private void addGraph(RdfGraph graph, boolean isMain) {
    TermValidator.checkGraph(graph, diagnostics);
    if (graph.getTriples().isEmpty() || isMain && !graph.usesVocabulary()) {
      throw graph
          .getDocument()
          .createError("it is not an ontology: it holds no OWL or RDFS statement");
    }
    RdfHeader.read(graph, manager);
    graphs.add(graph);
  }

  private OWLOntology readImport(IRI iri, boolean optional) {
    Document importer = importStack.peek();
    try {
      return findImport(iri, importer);
    } catch (DocumentException e) {
      DocumentException error =
          importer.createError(
              "cannot load the import <"
                  + Messages.abbreviate(iri)
                  + ">\n"
                  + keepLastLines(e.getMessage()),
              e);
      if (optional) {
        diagnostics.addOmission(error);
      } else {
        diagnostics.omitOrThrow(error);
      }
      return manager.createAnonymousOntology();
    }
  }

  private OWLOntology findImport(IRI iri, Document importer) {
    if (importStack.size() > MAX_IMPORT_DEPTH) {
      throw new DocumentException("imports are nested deeper than " + MAX_IMPORT_DEPTH);
    }
    URI location = resolver.locate(iri.toString(), importer);
    // A catalog entry takes precedence over an ontology IRI, which two files may share.
    if (!ontologiesByLocation.containsKey(location.normalize())
        && !(Locations.isFile(location) && Files.exists(Locations.toPath(location)))) {
      OWLOntology loaded = manager.getOntology(iri);
      if (loaded != null) {
        return loaded;
      }
      if (BUILT_IN_VOCABULARY.matcher(iri).matches()) {
        return manager.createAnonymousOntology();
      }
      location = siblings.locate(iri.toString(), importer, importStack.getLast(), location);
    }
    OWLOntology cached = ontologiesByLocation.get(location.normalize());
    return cached != null
        ? cached
        : read(resolver.open(location, DocumentResolver.ONTOLOGY_MEDIA_TYPES), location, false);
  }

  /** Keeps the message short under a long chain of imports; the cause is at its end. */
  private static String keepLastLines(String message) {
    List<String> lines = message.lines().collect(Collectors.toList());
    return String.join("\n", lines.subList(Math.max(0, lines.size() - 4), lines.size()));
  }

  static RuntimeException translateError(Document document, String summary, Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof DocumentException || cause instanceof CancellationException) {
        return (RuntimeException) cause;
      }
      if (cause instanceof StackOverflowError
          || String.valueOf(cause.getMessage()).startsWith(NestingLimit.ERROR_MESSAGE)) {
        return document.createError(NestingLimit.ERROR_MESSAGE);
      }
    }
    return document.createError(summary + ": " + Messages.describeCause(error), error);
  }
}
