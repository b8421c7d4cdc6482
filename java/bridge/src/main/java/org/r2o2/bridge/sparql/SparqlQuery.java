package org.r2o2.bridge.sparql;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.ARQ;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.Syntax;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.exec.RowSet;
import org.r2o2.bridge.triples.RdfTerm;
import org.r2o2.bridge.triples.TermColumns;
import org.r2o2.core.util.Threads;
import org.r2o2.io.BadInputException;
import org.r2o2.io.document.Messages;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;

/** A SPARQL 1.1 query that reads nothing but the graph that it is given. */
public final class SparqlQuery {
  private final Query query = QueryFactory.create();
  private final Set<GraphPart> parts;

  /**
   * Parses {@code text}, in which the prefixes of {@code namespaces} are predefined.
   *
   * @throws BadInputException if it is not a query, or is refused
   */
  public SparqlQuery(String text, Map<String, String> namespaces) {
    try {
      namespaces.forEach(query::setPrefix);
      QueryFactory.parse(query, text, null, Syntax.syntaxSPARQL_11);
      parts = QueryAnalysis.findParts(query);
    } catch (JenaException e) {
      throw createQueryError("not a SPARQL 1.1 SELECT, ASK, CONSTRUCT or DESCRIBE query", e);
    }
  }

  /** "select", "ask", "construct" or "describe". */
  public String getForm() {
    return query.queryType().name().toLowerCase(Locale.ROOT);
  }

  public boolean returnsTriples() {
    return query.isConstructType() || query.isDescribeType();
  }

  /** The parts that the graph must have. */
  public Set<GraphPart> getParts() {
    return parts;
  }

  /**
   * Returns the solutions, the triples, or for ASK one cell with a Boolean. An interrupt ends the
   * call at once, even while Jena is in a step that does not check for one.
   */
  public TermColumns evaluate(IndexedGraph graph) {
    QueryExec execution =
        QueryExec.graph(graph)
            .query(query)
            .set(ARQ.httpServiceAllowed, false)
            // Jena would read some predicates as procedures, and load classes for them.
            .set(ARQ.enablePropertyFunctions, false)
            .set(ARQ.propertyFunctions, false)
            .build();
    try {
      return Threads.start(() -> collectResults(execution)).get();
    } catch (InterruptedException e) {
      execution.abort();
      throw new ReasonerInterruptedException("interrupted", e);
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case Error error -> throw error;
        case JenaException error -> throw createQueryError("cannot evaluate the query", error);
        default -> throw (RuntimeException) e.getCause();
      }
    }
  }

  private TermColumns collectResults(QueryExec execution) {
    try (execution) {
      if (query.isAskType()) {
        TermColumns table = new TermColumns(List.of("result"));
        table.addRow(RdfTerm.ofLiteral("" + execution.ask(), RdfTerm.XSD + "boolean", ""));
        return table;
      }
      if (query.isSelectType()) {
        return collectSolutions(execution.select());
      }
      return collectTriples(
          query.isConstructType() ? execution.constructTriples() : execution.describeTriples());
    }
  }

  private static TermColumns collectSolutions(RowSet solutions) {
    List<Var> variables = solutions.getResultVars();
    TermColumns table = new TermColumns(Var.varNames(variables));
    Map<Node, RdfTerm> blankNodes = new HashMap<>();
    RdfTerm[] row = new RdfTerm[variables.size()];
    solutions.forEachRemaining(solution -> {
      for (int column = 0; column < row.length; column++) {
        Node node = solution.get(variables.get(column));
        row[column] = node == null ? null : toResultTerm(node, blankNodes);
      }
      table.addRow(row);
    });
    return table;
  }

  private static TermColumns collectTriples(Iterator<Triple> triples) {
    TermColumns table = TermColumns.createForTriples();
    Map<Node, RdfTerm> blankNodes = new HashMap<>();
    Set<Triple> distinctTriples = new HashSet<>();
    triples.forEachRemaining(triple -> {
      if (distinctTriples.add(triple)) {
        table.addRow(
            toResultTerm(triple.getSubject(), blankNodes),
            toResultTerm(triple.getPredicate(), blankNodes),
            toResultTerm(triple.getObject(), blankNodes));
      }
    });
    return table;
  }

  /** Numbers the blank nodes, because their own labels are not valid in every syntax. */
  private static RdfTerm toResultTerm(Node node, Map<Node, RdfTerm> blankNodes) {
    return node.isBlank()
        ? blankNodes.computeIfAbsent(node, _ -> RdfTerm.ofBlankNode("b" + blankNodes.size()))
        : IndexedGraph.toTerm(node);
  }

  private static BadInputException createQueryError(String summary, JenaException error) {
    // Further lines list every token that the parser expected.
    String cause = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    return new BadInputException(summary + ": " + Messages.abbreviate(cause), error);
  }
}
