package org.r2o2.bridge;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.r2o2.bridge.sparql.GraphPart;
import org.r2o2.bridge.sparql.IndexedGraph;
import org.r2o2.bridge.sparql.SparqlQuery;
import org.r2o2.bridge.triples.OutputFile;
import org.r2o2.bridge.triples.OutputFormat;
import org.r2o2.bridge.triples.TermColumns;

/**
 * Answers SPARQL queries over the entailed graph, which it keeps until the next edit. {@link
 * Workspace#interrupt} cancels a call.
 */
public final class SparqlQueries {
  private final Workspace workspace;
  private CachedGraph cache;

  private record CachedGraph(
      ReasonerSession session, int editCount, Set<GraphPart> parts, IndexedGraph graph) {}

  public SparqlQueries(Workspace workspace) {
    this.workspace = workspace;
  }

  public ResultTable evaluateQuery(String text) {
    return evaluateQuery(new SparqlQuery(text, getNamespaces()));
  }

  /**
   * Also writes the result: solutions as a table, and triples as RDF or a table.
   *
   * @param formatName an extension without its dot, or null for that of {@code path}
   */
  public ResultTable writeQueryResult(String text, Path path, String formatName) {
    SparqlQuery query = new SparqlQuery(text, getNamespaces());
    OutputFile file =
        query.returnsTriples()
            ? OutputFile.check(path, formatName, OutputFormat.GRAPHS, OutputFormat.NT)
            : OutputFile.check(path, formatName, OutputFormat.TABLES, OutputFormat.CSV);
    ResultTable result = evaluateQuery(query);
    return workspace
        .getSession()
        .executor
        .run(() -> {
          if (query.returnsTriples()) {
            writeTriples(result.columns, file);
          } else {
            file.writeTable(result.columns);
          }
          return result;
        });
  }

  private ResultTable evaluateQuery(SparqlQuery query) {
    ReasonerSession session = workspace.getSession();
    return session.runQuery(() ->
        session.executor.run(
            () -> new ResultTable(query.getForm(), query.evaluate(getGraph(query.getParts())))));
  }

  private IndexedGraph getGraph(Set<GraphPart> requiredParts) {
    ReasonerSession session = workspace.getSession();
    Set<GraphPart> parts = EnumSet.noneOf(GraphPart.class);
    if (cache != null && cache.session == session && cache.editCount == workspace.getEditCount()) {
      if (cache.parts.containsAll(requiredParts)) {
        return cache.graph;
      }
      parts.addAll(cache.parts);
    }
    parts.addAll(requiredParts);
    // Frees the old graph before the new one is built.
    cache = null;
    IndexedGraph graph = new IndexedGraph(GraphBuilder.collectTriples(session, parts));
    cache = new CachedGraph(session, workspace.getEditCount(), parts, graph);
    return graph;
  }

  private void writeTriples(TermColumns triples, OutputFile file) {
    file.writeTriples(
        getNamespaces(),
        writer -> {
          for (int row = 0; row < triples.getRowCount(); row++) {
            writer.handleTriple(
                triples.getTerm(row, 0), triples.getTerm(row, 1), triples.getTerm(row, 2));
          }
        });
  }

  private Map<String, String> getNamespaces() {
    return Namespaces.collectNamespaces(workspace.getSession().ontology);
  }
}
